"""The thirteen moves and every result, as a table."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal


class Stat(StrEnum):
    HEART = "Heart"
    SKILL = "Skill"
    LUCK = "Luck"
    MONEY = "Money"


class Move(StrEnum):
    TIME_TO_DUEL = "Time to Duel"
    TRAP_CARD = "Activated My Trap Card"
    EXODIA = "Say Goodbye to Exodia"
    EARTH_TO_JOEY = "Earth to Joey"
    WORST = "What's the Worst That Could Happen?"
    ANOTHER_FAILURE = "Another Failure"
    YOUR_PLAN = "So That's Your Plan"
    SHADOW_GAME = "Shadow Game"
    MY_FRIENDS = "My Friends Are My Power"
    STOP_AT_NOTHING = "I Will Stop At Nothing"
    TAKE_A_CHANCE = "Take a Chance"
    OVER_BEFORE = "Over Before it Even Started"
    MY_HEART = "My Heart Will Lead the Way"


class Option(StrEnum):
    """What a Special Move buys."""

    WIN = "win"
    STEAL = "steal"
    TAKE_FRIEND = "take_friend"
    RESCUE = "rescue"
    RECOVER = "recover"
    CONFRONT = "confront"
    DUEL = "duel"
    TERRIFY = "terrify"
    RESET = "reset"


Tier = Literal["failure", "partial", "full"]
Growth = Literal["swap", "special", "finisher"]
Mark = Literal[
    "card", "friend", "hurt", "price", "sacrifice", "rescue", "recovery", "confronted", "fear",
    "complication", "swap", "change",
]  # fmt: skip

PARTIAL, FULL = 7, 10
TRAP_COST, SPECIAL_COST = 1, 2


def tier(total: int) -> Tier:
    """
    >>> [tier(total) for total in (6, 7, 9, 10)]
    ['failure', 'partial', 'partial', 'full']
    """
    return "full" if total >= FULL else "partial" if total >= PARTIAL else "failure"


class Who(Enum):
    MOVER = auto()
    TARGET = auto()  # the mover's opponent, or the duellist whom a spectator cheers or taunts
    TARGETS_OPPONENT = auto()
    UNDERDOG = auto()  # the duellist without control


@dataclass(frozen=True)
class Gains:
    who: Who
    drive: int


@dataclass(frozen=True)
class Takes:
    who: Who
    drive: int
    off: Who


@dataclass(frozen=True)
class Controls:
    who: Who


@dataclass(frozen=True)
class Wins:
    who: Who


@dataclass(frozen=True)
class Stumbles:
    """Takes -1 forward."""

    who: Who
    against: Who | None = None


@dataclass(frozen=True)
class Shares:
    """The mover hands out new Drive among the duellists."""

    drive: int


@dataclass(frozen=True)
class MayChange:
    who: Who
    what: tuple[Growth, ...]


@dataclass(frozen=True)
class Story:
    """A lasting consequence with no numbers attached (TR24, TR27)."""

    mark: Mark
    by: Who
    to: Who


class Twist(Enum):
    DEPARTS = auto()
    FLIPS_FATE = auto()
    RESETS_FATE = auto()
    DRAWS = auto()
    PAYS_LEAST_RESPECTED = auto()
    BUYS_DUEL = auto()
    STEALS_FAVOURITE = auto()
    RESCUES = auto()
    RECOVERS = auto()


Effect = Gains | Takes | Controls | Wins | Stumbles | Shares | MayChange | Story | Twist


@dataclass(frozen=True)
class Rolled:
    stat: Stat | None  # None: the play decides
    full: tuple[Effect, ...]
    partial: tuple[Effect, ...]
    failure: tuple[Effect, ...]

    def effects(self, result: Tier) -> tuple[Effect, ...]:
        return {"full": self.full, "partial": self.partial, "failure": self.failure}[result]


YOU, THEM = Who.MOVER, Who.TARGET
_STATS: tuple[Growth, ...] = ("swap",)
_MOVES: tuple[Growth, ...] = ("special", "finisher")

DUEL_MOVES = {
    Move.TIME_TO_DUEL: Rolled(
        None,
        full=(Gains(YOU, 2),),
        partial=(Gains(YOU, 1), Controls(THEM)),
        # Not a Takes: the opponent gains even when there is nothing to lose.
        failure=(Gains(YOU, -1), Gains(THEM, 1), Controls(THEM)),
    ),
    Move.EXODIA: Rolled(
        Stat.MONEY,
        full=(Story("card", YOU, THEM),),
        partial=(Story("card", YOU, THEM), Wins(THEM)),
        failure=(Story("card", THEM, YOU), Wins(THEM)),
    ),
}

AIMED_MOVES = {Move.EARTH_TO_JOEY: "for", Move.ANOTHER_FAILURE: "against"}  # Each takes a duellist as its target.

SIDELINE_MOVES = {
    Move.EARTH_TO_JOEY: Rolled(
        Stat.HEART,
        full=(Wins(THEM),),
        partial=(Gains(THEM, 1), Twist.DEPARTS),
        failure=(Takes(Who.TARGETS_OPPONENT, 1, off=THEM),),
    ),
    Move.WORST: Rolled(
        Stat.LUCK,
        full=(Twist.FLIPS_FATE,),
        partial=(Controls(Who.UNDERDOG),),
        failure=(Twist.DRAWS,),
    ),
    Move.ANOTHER_FAILURE: Rolled(
        Stat.MONEY,
        full=(Stumbles(THEM), Takes(YOU, 1, off=THEM)),
        partial=(Gains(THEM, -1), Stumbles(YOU, against=THEM)),
        failure=(Story("hurt", YOU, YOU),),
    ),
    Move.YOUR_PLAN: Rolled(
        Stat.SKILL,
        full=(Shares(2),),
        partial=(Shares(1),),
        failure=(Twist.PAYS_LEAST_RESPECTED,),
    ),
}

SPECIAL_MOVES: dict[Move, dict[Option, Effect]] = {
    Move.SHADOW_GAME: {
        Option.WIN: Wins(YOU),
        Option.STEAL: Twist.STEALS_FAVOURITE,
        Option.TAKE_FRIEND: Story("friend", YOU, THEM),
    },
    Move.MY_FRIENDS: {
        Option.RESCUE: Twist.RESCUES,
        Option.RECOVER: Twist.RECOVERS,
        Option.CONFRONT: Story("confronted", YOU, THEM),
    },
    Move.STOP_AT_NOTHING: {
        Option.DUEL: Twist.BUYS_DUEL,
        Option.TERRIFY: Story("fear", YOU, THEM),
        Option.RESET: Twist.RESETS_FATE,
    },
}

FINISHING_MOVES = {
    Move.TAKE_A_CHANCE: Rolled(
        Stat.LUCK,
        full=(MayChange(YOU, _STATS), MayChange(THEM, _STATS)),
        partial=(Gains(YOU, 1), MayChange(THEM, _STATS)),
        failure=(Story("price", THEM, YOU),),
    ),
    Move.OVER_BEFORE: Rolled(
        Stat.SKILL,
        full=(Takes(YOU, 2, off=THEM),),
        partial=(Takes(YOU, 1, off=THEM),),
        failure=(Takes(THEM, 2, off=YOU),),
    ),
    Move.MY_HEART: Rolled(
        Stat.HEART,
        full=(MayChange(YOU, _MOVES), MayChange(THEM, _MOVES)),
        partial=(MayChange(THEM, _MOVES),),
        failure=(Story("sacrifice", YOU, YOU),),
    ),
}

ROLLED_MOVES = DUEL_MOVES | SIDELINE_MOVES | FINISHING_MOVES
AIMED_OPTIONS = (Option.STEAL, Option.TAKE_FRIEND, Option.CONFRONT, Option.TERRIFY)
