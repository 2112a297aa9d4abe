"""In turn, each player hangs a lantern with a wish on it, or passes. The game ends when six are hanging."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Field

from rules.game import Form, Frozen, Name, OwnName, Refused, Rules, Verbatim, Words

LANTERNS = 6


class Reason(StrEnum):
    OUT_OF_TURN = auto()


class Begin(Frozen):
    kind: Literal["begin"] = "begin"
    players: tuple[OwnName, ...]


class Hang(Frozen):
    kind: Literal["hang"] = "hang"
    by: Name
    wish: Words


class Pass(Frozen):
    kind: Literal["pass"] = "pass"
    by: Name


class Avoid(Frozen):
    kind: Literal["avoid"] = "avoid"
    topics: tuple[Verbatim, ...]


Move = Annotated[Begin | Avoid | Hang | Pass, Field(discriminator="kind")]


class View(Frozen):
    phase: Literal["setup", "play", "over"] = "setup"
    players: tuple[str, ...] = ()
    turns: int = 0
    wishes: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()

    @property
    def turn(self):
        return self.players[self.turns % len(self.players)] if self.phase == "play" else None


class State(Frozen):
    view: View = View()


def decide(state, move):
    if isinstance(move, Hang | Pass) and move.by != state.view.turn:
        turn = state.view.turn
        raise Refused(f"It's {turn}'s turn." if turn else "Every lantern is lit.", Reason.OUT_OF_TURN)
    return [move]


def apply(state, move):
    view = state.view
    if isinstance(move, Begin):
        return State(view=View(phase="play", players=move.players))
    if isinstance(move, Avoid):
        return State(view=view.but(avoid=move.topics))
    wishes = (*view.wishes, move.wish) if isinstance(move, Hang) else view.wishes
    return State(view=view.but(turns=view.turns + 1, wishes=wishes, phase="play" if len(wishes) < LANTERNS else "over"))


RULES = Rules(
    start=State(),
    decide=decide,
    apply=apply,
    legal=lambda state: [Form(kind, state.view.turn) for kind in ("hang", "pass") if state.view.turn],
    public=lambda state: {"phase": state.view.phase, "turn": state.view.turn, "wishes": list(state.view.wishes)},
    avoid=lambda state: state.view.avoid,
    command=Move,
    event=Move,
)
