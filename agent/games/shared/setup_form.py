"""What a game puts on its set-up forms, and how the answers are read back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Generic, NamedTuple, TypeVar

from agent.dialogue.buttons import Field
from agent.games.shared.progress import P
from agent.language.words import texts
from agent.refusals import FieldFaults
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.game import Refused

T = TypeVar("T")


class Page(NamedTuple):
    title: str
    fields: Sequence[Field] = ()
    hint: str = ""
    label: str = ""  # on its button, in place of the usual


def worded(path: str, slot: str, **details: Any) -> Field:
    """A field that may be left blank, with the label, group and hint that it has in a file under prompts/."""
    return Field(slot, **{"least": 0} | load(path)["fields"][slot] | details)


class Filling:
    """A form as it was sent. Faults are gathered, so that all of them are shown at once."""

    def __init__(self, answers: Mapping[str, Any]) -> None:
        self._answers, self._prefix = answers, ""
        self.faults: dict[str, str] = {}
        self.own_words: list[str] = []  # for the X-card

    def get(self, slot: str) -> Any:
        return self._answers.get(self._prefix + slot)

    def part(self, prefix: str) -> "Filling":
        """The fields whose slots begin so. Their faults and words are still this form's."""
        part = copy(self)
        part._prefix += prefix
        return part

    @property
    def filled(self) -> list[str]:
        given = (slot for slot, answer in self._answers.items() if answer is not None)
        return [slot.removeprefix(self._prefix) for slot in given if slot.startswith(self._prefix)]

    def words(self, slot: str, tidied: Callable[[str], T], was: T | None = None) -> T | None:
        """None if it is blank or at fault. What `was` there already is left as it is."""
        if (typed := self.get(slot)) in (None, was):
            return None if typed is None else was
        if not texts(typed):
            self.fault(slot, "This needs a word or two.")
            return None
        with self.beside(slot):
            if isinstance(value := tidied(typed), str):
                self.own_words.append(value)
            return value
        return None

    def fault(self, slot: str, cause: str) -> None:
        self.faults.setdefault(self._prefix + slot, cause)

    @contextmanager
    def beside(self, slot: str) -> Iterator[None]:
        """A refusal becomes this field's fault."""
        try:
            yield
        except Refused as refusal:
            self.fault(slot, str(refusal))

    def check(self) -> None:
        if self.faults:
            raise FieldFaults(self.faults)


class Forms(Generic[P]):
    """As they stand, these suit a game that needs only its players' names. Fields are preset from the draft."""

    def has_sheets(self, now: P) -> bool:
        """Whether each player has a form of their own."""
        return False

    def is_practice(self, now: P) -> bool:
        """If so, one player can give their name and start in one press."""
        return False

    def room(self, now: P) -> int | None:
        """For how many players, if that is fewer than the game's roster allows."""
        return None

    def characters(self, now: P) -> Mapping[str, str | None]:
        """The other names that are in use, each with the player whose it is, if anyone's."""
        return {}

    def seated(self, tx: PublicTransaction, now: P, names: Sequence[str]) -> P:
        """With just these players, in this order. Those who were seated keep what they have."""
        return now.with_players(names)

    def can_start(self, now: P) -> bool:
        return bool(now.people)

    def about(self, now: P, player: str) -> str:
        """Under their name in the lobby."""
        return ""

    def sheet(self, tx: PublicTransaction, now: P, player: str) -> Page:
        return Page(player)

    def read_sheet(self, tx: PublicTransaction, now: P, player: str, form: Filling) -> P:
        """It changes nothing that is another player's."""
        return now

    def table(self, tx: PublicTransaction, now: P) -> Page:
        return Page("A new game")

    def read_table(self, tx: PublicTransaction, now: P, form: Filling) -> P:
        return now

    def completed(self, tx: PublicTransaction, now: P) -> P:
        """With whatever is still blank dealt. Any question that is due even so is asked."""
        return now
