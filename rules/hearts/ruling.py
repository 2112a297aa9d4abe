"""The steps that every move rules with: Drive, consequences, fate and the end of a Duel."""

from rules.game import Decision
from rules.hearts import events as e
from rules.hearts.moves import Mark
from rules.hearts.state import Consequence, Duel, State, View


class Ruling(Decision[State, e.Event]):
    @property
    def view(self) -> View:
        return self.state.view

    @property
    def duel(self) -> Duel:
        assert self.view.duel
        return self.view.duel

    def change_drive(self, who: str, change: int, *, paid: bool = False) -> int:
        """Drive stops at zero (TR3). Returns the change that was possible."""
        change = max(change, -self.view.drive[who])
        if change:
            self.emit(e.DriveChanged(who=who, change=change, paid=paid))
        return change

    def note(self, mark: Mark, by: str, to: str, what: str = "") -> None:
        consequence = Consequence(mark=mark, by=by, to=to, what=what, duel=len(self.view.finished))
        self.emit(e.ConsequenceNoted(number=len(self.view.consequences), consequence=consequence))

    def set_fate(self, **changes: object) -> None:
        self.emit(e.FateSet(fate=self.state.fate.but(**changes)))

    def end_duel(self, winner: str | None) -> None:
        self.emit(e.DuelEnded(winner=winner, last=not self.state.fate.plan))
