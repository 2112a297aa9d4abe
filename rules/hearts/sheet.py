"""What is written down before play: the world, the characters and the house rules."""

from typing import Annotated, Literal, Self

from pydantic import field_validator, model_validator

from rules.game import Frozen, Name, OwnName, OwnWords, Verbatim, Words, listed
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Move, Stat

MODIFIERS = (2, 1, 0, -1)
Role = Literal["rival", "organiser", "commentator", "friend"]
Talk = Literal["quiet", "normal", "chatty"]
Dice = Literal["virtual", "physical"]


class Stats(Frozen):
    heart: int
    skill: int
    luck: int
    money: int

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if sorted(map(self.of, Stat), reverse=True) != list(MODIFIERS):
            raise ValueError("the four stats must be -1, 0, 1 and 2, once each")
        return self

    @classmethod
    def ranked(cls, best_first: list[Stat]) -> Self:
        return cls(**{stat.lower(): value for stat, value in zip(best_first, MODIFIERS, strict=True)})

    def of(self, stat: Stat) -> int:
        return int(getattr(self, stat.lower()))

    def swapped(self, first: Stat, second: Stat) -> Self:
        return self.but(**{first.lower(): self.of(second), second.lower(): self.of(first)})


class Character(Frozen):
    name: OwnName
    pronouns: Words = ""
    look: Words = ""
    deck: Annotated[str, OwnWords("deck")] = ""
    favourite_card: Annotated[str, OwnWords("favourite_card")] = ""
    cards: tuple[Annotated[str, OwnWords("cards")], ...] = ()
    nicknames: tuple[OwnName, ...] = ()


class Npc(Character):
    manner: Words = ""
    role: Role = "rival"
    voice: Verbatim = ""
    want: Words = ""
    secret: Words = ""


class Sheet(Character):
    """A player character."""

    player: OwnName
    stats: Stats
    special: Move
    finisher: Move
    song: Words = ""
    song_file: Verbatim = ""
    why_play: Words = ""
    why_win: Words = ""
    friends: tuple[OwnName, ...] = ()
    rivals: tuple[OwnName, ...] = ()

    @field_validator("special")
    @classmethod
    def _is_special(cls, move: Move) -> Move:
        return _one_of(move, list(SPECIAL_MOVES))

    @field_validator("finisher")
    @classmethod
    def _is_finisher(cls, move: Move) -> Move:
        return _one_of(move, list(FINISHING_MOVES))


def _one_of(move: Move, moves: list[Move]) -> Move:
    if move not in moves:
        raise ValueError(f"must be {listed(moves, 'or')}")
    return move


class World(Frozen):
    card_game: Annotated[str, OwnWords("card_game")] = ""
    venue: Annotated[str, OwnWords("venue")] = ""
    tournament: Annotated[str, OwnWords("tournament")] = ""
    organiser: Annotated[str, OwnWords("organiser")] = ""
    prize: Annotated[str, OwnWords("prize")] = ""
    secret: Annotated[str, OwnWords("secret")] = ""  # a secret from the characters, not from the players (TR35)


class HouseRules(Frozen):
    spectators_gain_drive: bool = False  # TR2
    wins_are_final: bool = False  # TR12
    sideline_specials: bool = False  # TR20
    sideline_moves_once: bool = False  # TR21
    duel_length: Literal["short", "normal", "long"] = "normal"  # TR15


class PlannedDuel(Frozen):
    between: tuple[Name, Name]
    winner: Name
    control: Name
    bought: bool = False


class Setup(Frozen):
    """Everything about a game that the whole table knows from the start."""

    practice: bool = False
    talk: Talk = "normal"
    dice: Dice = "virtual"
    avoid: tuple[Verbatim, ...] = ()
    house_rules: HouseRules = HouseRules()
    world: World = World()
    characters: tuple[Sheet, ...] = ()
    npcs: tuple[Npc, ...] = ()
