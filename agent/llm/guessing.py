"""Has a model say which command a line meant, and fill its slots. It can only choose among what it is offered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import JsonValue, create_model

from agent.language.words import texts, words
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from prompts import fill, load

NONE = "none"
_LONGEST_LINE = 60  # words
_TOKENS, _TOKENS_A_SLOT = 24, 32


@dataclass(frozen=True)
class Slot:
    values: str | tuple[str, ...]  # "number", "text", or the choices
    several: bool = False


@dataclass(frozen=True)
class Command:
    name: str
    gloss: str
    slots: Mapping[str, Slot] = field(default_factory=dict)


class Guess(NamedTuple):
    name: str
    slots: dict[str, JsonValue]  # those that were filled


async def guess(
    llm: LanguageModel, line: str, commands: Sequence[Command], within: float, *, background: bool = False
) -> Guess | None:
    """The command first and then its slots, so that each schema is flat and short. Raises LanguageModelUnavailable."""
    book, line = load("guessing"), " ".join(line.split()[:_LONGEST_LINE])

    async def ask(step: str, fields: dict[str, Any], tokens: int, **values: str) -> dict[str, Any]:
        prompt = Prompt(book[step]["system"], fill(book[step]["user"], values | {"line": line}), tokens, 0.0, 1)
        return dict(await llm.structured(prompt, create_model("Reply", **fields), within=within, background=background))

    by_name = {command.name: command for command in commands}
    listing = "\n".join(f"- {command.name}: {command.gloss}" for command in commands)
    chosen = await ask("command", {"command": (_one_of(*by_name, NONE), ...)}, _TOKENS, commands=listing)
    if not (command := by_name.get(chosen["command"])):
        return None
    if not command.slots:
        return Guess(command.name, {})
    said = await ask(
        "slots",
        {name: _field(slot) for name, slot in command.slots.items()},
        _TOKENS + _TOKENS_A_SLOT * len(command.slots),
        command=f"{command.name}: {command.gloss}",
        slots="\n".join(f"- {name}: {_described(slot)}" for name, slot in command.slots.items()),
    )
    filled = {name: value for name, value in said.items() if value not in (None, "", NONE, [])}
    for name in (name for name in filled if command.slots[name].values == "text"):
        if not (quoted := _quoted(filled[name], line)):
            return None  # It would put words into a player's mouth.
        filled[name] = quoted
    return Guess(command.name, filled)


def _one_of(*values: str) -> Any:
    literal: Any = Literal
    return literal[values]


def _field(slot: Slot) -> tuple[Any, Any]:
    if slot.values == "text":
        return str, ""
    if slot.values == "number":
        return (list[int], []) if slot.several else (int | None, None)
    listed: Any = list
    return (listed[_one_of(*slot.values)], []) if slot.several else (_one_of(*slot.values, NONE), NONE)


def _described(slot: Slot) -> str:
    kind = slot.values if isinstance(slot.values, str) else "choice"
    return fill(load("guessing")["several" if slot.several else "one"][kind], {"values": ", ".join(slot.values)})


def _quoted(text: str, line: str) -> str:
    """As the line has them.

    >>> _quoted("she KEEPS bees", "Note that she keeps bees!"), _quoted("she loves bees", "Note that she keeps bees!")
    ('she keeps bees', '')
    """
    wanted, heard = texts(text), words(line)
    starts = (at for at in range(len(heard)) if wanted and texts(line)[at : at + len(wanted)] == wanted)
    return next((line[heard[at].start : heard[at + len(wanted) - 1].end] for at in starts), "")
