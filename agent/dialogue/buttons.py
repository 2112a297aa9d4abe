"""A legal command as something to press, with a field for each choice that it leaves open."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import JsonValue

from agent.language.dictation import LONGEST_ANSWER
from agent.refusals import Cause, FieldFaults
from agent.storage.text import tidy
from prompts import fill
from rules.game import Refused, listed

if TYPE_CHECKING:
    from agent.dialogue.intent import Intent
    from agent.session.transaction import Transaction

Look = Literal["big", "plain", "minor", "form"]
"""What is awaited, and so in view without scrolling; what else may be wanted now; in the menu; a set-up form."""
Answers = Mapping[str, Sequence[str]]
"""As a form gives them: for each field its words, or the places of the options that were chosen."""
_LONGEST_NUMBER = 7  # digits


class Option(NamedTuple):
    value: JsonValue
    label: str
    hint: str = ""


@dataclass(frozen=True)
class Field:
    slot: str
    label: str
    options: tuple[Option, ...] = ()  # without any, it takes words
    least: int = 1
    most: int | None = None  # with it, the slot holds a list
    group: str = ""
    preset: JsonValue = None  # its words, or the value of an option, or a list of those
    hint: str = ""
    number: bool = False  # it takes a whole number in place of words

    def read(self, given: Sequence[str]) -> list[Option]:
        if self.options:
            found = [each for place, each in enumerate(self.options) if str(place) in given]
        else:
            found = [Option(self._value(words), words) for words in map(tidy, given[:1]) if words]
        most = self.most or 1
        if not self.least <= len(found) <= most:
            count = f"{self.least} to {most}" if self.least < most else "one of these" if most == 1 else most
            raise Refused(f"Choose {count}." if self.options else "Fill this in.", Cause.OUT_OF_RANGE)
        return found

    def _value(self, words: str) -> JsonValue:
        if len(words) > LONGEST_ANSWER:
            raise Refused(f"This can be {LONGEST_ANSWER} characters at most.", Cause.OUT_OF_RANGE)
        if self.number and not (words.isdecimal() and len(words) <= _LONGEST_NUMBER):
            raise Refused("Give a whole number, in figures.", Cause.OUT_OF_RANGE)
        return int(words) if self.number else words


@dataclass(frozen=True)
class Button:
    """A page keeps what is typed or ticked in it for as long as its `identity` is the same."""

    label: str
    says: str  # the line that it stands for, with `{slot}` for what is chosen
    intent: "Intent | None" = None  # without one, that line is read as if it had been typed
    fields: tuple[Field, ...] = ()
    about: str = ""  # tells it from a like button of another moment, so that a late tap can't reach that one
    look: Look = "plain"
    hint: str = ""
    title: str = ""  # over a form, or of its section in the menu
    secret: bool = False  # it shows a hidden hand, so the board has it only while its owner is looking

    @property
    def identity(self) -> str:
        return repr((self.title if self.look == "form" else self.label, self.says, self.intent))

    def pressed(self, answers: Answers) -> "tuple[str, Intent | None]":
        """Raises FieldFaults for answers that it doesn't offer."""
        slots: dict[str, JsonValue] = {}
        words, faults = {}, {}
        for each in self.fields:
            try:
                found = each.read(answers.get(each.slot, ()))
            except Refused as refusal:
                faults[each.slot] = str(refusal)
                continue
            words[each.slot] = listed([option.label for option in found])
            if found:
                slots[each.slot] = [option.value for option in found] if each.most else found[0].value
        if faults:
            raise FieldFaults(faults)
        return fill(self.says, words), self.intent and self.intent.given(slots)


@dataclass(frozen=True)
class Listing:
    """An intent's entry in the pages' menu. It is shown unless the intent, without its `fields`, is refused."""

    section: str
    label: str
    says: str = ""  # the line that it stands for, if that isn't the label
    fields: Mapping[str, str] = field(default_factory=dict)  # each slot's label. Its choices are its phrases' list.
    optional: tuple[str, ...] = ()  # those of them that may be left blank
    fixed: Mapping[str, JsonValue] = field(default_factory=dict)
    when: "Callable[[Transaction[Any]], bool] | None" = None  # decides instead. Only a phone's `tx.heard` has a seat.


def choice(slot: str, label: str, values: Iterable[JsonValue], **details: Any) -> Field:
    return Field(slot, label, tuple(Option(value, str(value)) for value in values), **details)


def menu(slot: str, label: str, labels: Mapping[Any, str], **details: Any) -> Field:
    return Field(slot, label, tuple(Option(*each) for each in labels.items()), **details)


def literally(name: object) -> str:
    """For a name that goes into `says`."""
    return str(name).replace("{", "{{").replace("}", "}}")
