"""Measures how well a language model guesses what a line meant. One that hasn't passed is never asked to."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, NamedTuple

from agent.llm import grades
from agent.llm.backend import Backend, UnreadableReply
from agent.llm.guessing import Command, Guess, Slot, guess
from agent.llm.language_model import LanguageModel
from prompts import load

PASS_MARK = 0.85
_NAME = "guessing"
_WITHIN = 120.0  # seconds for a reply, which includes giving way to the game's own


class Trial(NamedTuple):
    line: str
    commands: list[Command]
    meant: Guess | None


def trials() -> Iterator[Trial]:
    for moment in load("guessing_exam")["moment"]:
        commands = [_command(name, *entry) for name, entry in moment["commands"].items()]
        for each in moment["lines"]:
            meant = Guess(each["means"], each.get("slots", {})) if "means" in each else None
            yield Trial(each["line"], commands, meant)


async def answers(llm: LanguageModel) -> AsyncIterator[tuple[Trial, Guess | None]]:
    """A reply that can't be read is a wrong guess. No reply at all raises LanguageModelUnavailable."""
    for trial in trials():
        try:
            found = await guess(llm, trial.line, trial.commands, _WITHIN, background=True)
        except UnreadableReply:
            found = Guess("", {})
        yield trial, found


async def sit(llm: LanguageModel) -> float:
    """The share that it gets right, slots and all, which is then remembered."""
    marks = [found == trial.meant async for trial, found in answers(llm)]
    grades.remember(llm.answering, grades.grades_path(), share := sum(marks) / len(marks), _NAME)
    return share


def shipped_share(backend: Backend) -> float | None:
    right = load("guessing_exam")["measured"].get(backend.catalogued.name) if backend.catalogued else None
    return None if right is None else right / len(list(trials()))


def known_share(backend: Backend) -> float | None:
    """As shipped for a catalogued model, or as found earlier on this computer."""
    shipped = shipped_share(backend)
    return grades.recalled(backend, grades.grades_path(), _NAME) if shipped is None else shipped


def _command(name: str, gloss: str, slots: dict[str, Any] | None = None) -> Command:
    lists = load("guessing_exam")["lists"]

    def slot(values: str) -> Slot:
        return Slot(tuple(lists[kind]) if (kind := values.rstrip("+")) in lists else kind, values.endswith("+"))

    return Command(name, gloss, {each: slot(values) for each, values in (slots or {}).items()})
