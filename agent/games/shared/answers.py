"""What can be asked in every game: its rules, as its answers/ folder has them, and whether we are there."""

from functools import cache

from agent.dialogue.common_intents import Hello, Rule, Thanks
from agent.dialogue.intent import handler
from agent.language.examples import paths_in
from agent.session.transaction import PublicTransaction, Script
from prompts import load


def script(folder: str) -> Script:
    found = (answer for path in paths_in(f"{folder}/answers") for answer in load(path)["answer"])
    return {f"answer.{answer['name']}": [answer["text"]] for answer in found}


@cache
def phases(folder: str) -> dict[str, list[str]]:
    """For each answer, the phases of play that its file is about."""
    books = map(load, paths_in(f"{folder}/answers"))
    return {answer["name"]: book.get("phases", []) for book in books for answer in book["answer"]}


@handler
def rule(tx: PublicTransaction, view: object, intent: Rule) -> None:
    if intent.polarity != "open":
        tx.say(f"rule_{intent.polarity}")
    tx.say(f"answer.{intent.name}")


@handler
def hello(tx: PublicTransaction, view: object, intent: Hello) -> None:
    tx.say("listening")


@handler
def thanks(tx: PublicTransaction, view: object, intent: Thanks) -> None:
    tx.say("thanked")
