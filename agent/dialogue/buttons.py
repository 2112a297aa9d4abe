"""A legal command as something to press, with a field for each choice that it leaves open."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import JsonValue

from agent.language.dictation import LONGEST_ANSWER
from agent.refusals import Cause
from agent.storage.text import tidy
from prompts import fill
from rules.game import Refused, listed

if TYPE_CHECKING:
    from agent.dialogue.intent import Intent

Look = Literal["plain", "big", "minor", "form"]
Answers = Mapping[str, Sequence[str]]
"""As a form gives them: for each field its words, or the places of the options that were chosen."""


class Option(NamedTuple):
    value: JsonValue
    label: str


@dataclass(frozen=True)
class Field:
    slot: str
    label: str
    options: tuple[Option, ...] = ()  # without any, it takes words
    least: int = 1
    most: int | None = None  # with it, the slot holds a list
    group: str = ""
    preset: JsonValue = None

    def read(self, given: Sequence[str]) -> list[Option]:
        if not self.options:
            found = [Option(words, words) for words in map(tidy, given[:1]) if words]
            if any(len(each.label) > LONGEST_ANSWER for each in found):
                raise Refused(f"{self.label} can be {LONGEST_ANSWER} characters at most.", Cause.OUT_OF_RANGE)
        else:
            found = [each for place, each in enumerate(self.options) if str(place) in given]
        most = self.most or 1
        if not self.least <= len(found) <= most:
            count = f"{self.least} to {most}" if self.least < most else most
            raise Refused(
                f"{self.label}: {f'choose {count}' if self.options else 'this needs some words'}.", Cause.OUT_OF_RANGE
            )
        return found


@dataclass(frozen=True)
class Button:
    label: str
    says: str  # the line that it stands for, with `{slot}` for what is chosen
    intent: "Intent | None" = None  # without one, that line is read as if it had been typed
    fields: tuple[Field, ...] = ()
    about: str = ""  # tells it from a like button of another moment, so that a late tap can't reach that one
    look: Look = "plain"
    hint: str = ""

    def pressed(self, answers: Answers) -> "tuple[str, Intent | None]":
        """Raises Refused for answers that it doesn't offer."""
        slots: dict[str, JsonValue] = {}
        words = {}
        for field in self.fields:
            found = field.read(answers.get(field.slot, ()))
            words[field.slot] = listed([each.label for each in found])
            if found:
                slots[field.slot] = [each.value for each in found] if field.most else found[0].value
        return fill(self.says, words), self.intent and self.intent.given(slots)


def choice(slot: str, label: str, values: Iterable[JsonValue], **details: Any) -> Field:
    return Field(slot, label, tuple(Option(value, str(value)) for value in values), **details)


def menu(slot: str, label: str, labels: Mapping[Any, str], **details: Any) -> Field:
    return Field(slot, label, tuple(Option(*each) for each in labels.items()), **details)


def literally(name: object) -> str:
    """For a name that goes into `says`."""
    return str(name).replace("{", "{{").replace("}", "}}")
