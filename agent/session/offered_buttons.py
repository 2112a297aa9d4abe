"""Every button that one page has now: answers to the open question, and the game's own."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import Any

from agent.dialogue.buttons import Button, Field, Option, choice
from agent.dialogue.common_intents import Either, SessionRequest
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter
from agent.session.session import Session
from agent.storage.entries import Heard, Question

_NUMBERS = range(31)
_STAND_INS = ("me", "everyone")


def at_a_page(session: Session[Any], player: str | None) -> Interpreter[Any]:
    """For trying what a player's page could send, or with None the board."""
    return session.wordless(Heard(text="", speaker=player, source="keyboard", page=True, seat=player))


def offered(session: Session[Any], player: str | None) -> list[Button]:
    if session.history.listening != "on":
        return []
    interpreter = at_a_page(session, player)
    own = session.game.buttons(session.transaction(interpreter.heard), player)

    def is_legal(intent: Intent) -> bool:
        return interpreter.trial(intent, answering=True).legal  # As a press is tried.

    legal = (each for each in own if each.fields or not each.intent or is_legal(each.intent))
    marked = (
        replace(each, secret=True) if each.intent and interpreter.is_secret(each.intent) else each for each in legal
    )
    return [*_answers(interpreter, player), *(each for each in marked if player or not each.secret)]


def options_in(interpreter: Interpreter[Any], values: str) -> list[Option]:
    """Each value of one of the phrases' lists, under its own name if it has one."""
    labels: dict[Any, str] = {}
    for said, value in interpreter.vocabulary.get(values, {}).items():
        if value not in _STAND_INS and (value not in labels or said == value):
            labels[value] = said[0].upper() + said[1:]
    return [Option(*each) for each in labels.items()]


def _answers(interpreter: Interpreter[Any], player: str | None) -> Iterator[Button]:
    if not (question := interpreter.question) or not (asked := interpreter.asked):
        return
    addressee = interpreter.seats.get(question.to or "")
    if question.to and (addressee != player if player else addressee in interpreter.setting.phones):
        return
    if question.slot in ("", *question.slots):
        if player and not isinstance(asked, SessionRequest) and not interpreter.trial(asked).legal:
            return
        yield Button(question.text, "{answer}", None, (choice("answer", "", ("Yes", "No")),), repr(question), "big")
    if question.values not in ("", "text") and (options := _options(interpreter, question, asked)):
        label = "Or instead" if question.slot in question.slots else question.text
        field, secret = Field("answer", "", tuple(options)), interpreter.is_secret(asked)
        yield Button(label, "{answer}", None, (field,), repr(question), "big", secret=secret)
        if interpreter.history.is_half_said:
            yield Button("Cancel", "No.", about=repr(question))


def _options(interpreter: Interpreter[Any], question: Question, asked: Intent) -> list[Option]:
    if isinstance(asked, Either):
        return [Option(name, name) for name in asked.ways]
    if interpreter.is_secret(asked) and not interpreter.heard.seat:
        return []

    def is_legal(value: Any) -> bool:
        return interpreter.trial(asked.given({question.slot: value})).legal

    if question.values == "number":  # The legal ones are a single run.
        legal = takewhile(is_legal, dropwhile(lambda number: not is_legal(number), _NUMBERS))
        return [Option(number, str(number)) for number in legal]
    return [each for each in options_in(interpreter, question.values) if is_legal(each.value)]
