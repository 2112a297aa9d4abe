"""A game before it begins: what a table file says, and what the interview adds. None means not yet asked."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from agent.games.shared.draft_fields import Name, Names, Text, Texts, among, spelled_as
from agent.language.words import plain
from agent.storage.hints import did_you_mean
from rules.game import Frozen, Refused
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Move
from rules.hearts.sheet import Dice, HouseRules, Role, Stats, Talk
from rules.hearts.tournament import check_names

MOST_CHARACTERS, MOST_DUELS = 50, 12


def _in_lower_case(rules: object) -> object:
    if not isinstance(rules, dict):
        return rules
    return {key: value.lower() if isinstance(value, str) else value for key, value in rules.items()}


class DraftPerson(Frozen):
    pronouns: Text | None = None
    look: Text | None = None
    deck: Text | None = None
    favourite_card: Text | None = None
    cards: Texts = ()


class DraftNpc(DraftPerson):
    name: Name
    manner: Text | None = None
    role: Annotated[Role | None, spelled_as(*get_args(Role))] = None


class DraftCharacter(DraftPerson):
    name: Name | None = None
    player: Name | None = None
    stats: Stats | None = None
    special: Annotated[Move | None, spelled_as(*SPECIAL_MOVES)] = None
    finisher: Annotated[Move | None, spelled_as(*FINISHING_MOVES)] = None
    song: Text | None = None
    song_file: Text | None = None
    why_play: Text | None = None
    why_win: Text | None = None
    friends: Names | None = None
    rivals: Names | None = None


class DraftWorld(Frozen):
    card_game: Text | None = None
    venue: Text | None = None
    tournament: Text | None = None
    organiser: Text | None = None
    prize: Text | None = None
    secret: Text | None = None

    def filled_from(self, other: Self) -> Self:
        """An empty answer is filled too, since the written lines need every one."""
        return other.but(**{key: answer for key, answer in self if answer})


class DraftDuel(Frozen):
    between: Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)]
    winner: Name | None = None
    control: Name | None = None


class Draft(Frozen):
    game: Annotated[Literal["hearts"], spelled_as("hearts")] = "hearts"
    dice: Annotated[Dice | None, spelled_as("virtual", "physical")] = None
    talk: Annotated[Talk, spelled_as(*get_args(Talk))] = "normal"
    duel_count: Annotated[int, Field(ge=1, le=MOST_DUELS)] = 4
    avoid: Texts | None = None
    house_rules: Annotated[HouseRules, BeforeValidator(_in_lower_case)] = HouseRules()
    world: DraftWorld = DraftWorld()
    characters: Annotated[tuple[DraftCharacter, ...], Field(max_length=MOST_CHARACTERS)] = ()
    npcs: Annotated[tuple[DraftNpc, ...], Field(max_length=MOST_CHARACTERS)] = ()
    duels: Annotated[tuple[DraftDuel, ...], Field(max_length=MOST_CHARACTERS)] = ()

    @property
    def names(self) -> list[str]:
        """Everyone with an entry of their own."""
        return [*(each.name for each in self.characters if each.name), *(npc.name for npc in self.npcs)]

    @property
    def cast(self) -> list[str]:
        """Everyone, including those who are only someone's friend or rival."""
        known = {name.casefold(): name for name in self.names}
        alike = set(map(plain, known))
        for character in self.characters:
            for name in (*(character.friends or ()), *(character.rivals or ())):
                if name.casefold() not in known and plain(name) not in alike:
                    known[name.casefold()] = name
                    alike.add(plain(name))
        return list(known.values())

    @property
    def doubts(self) -> list[str]:
        """A friend or rival with no entry is a new NPC, and so is a mistyped one."""
        hints = {name: did_you_mean(name, self.names) for name in self.cast if name not in self.names}
        return [f'"{name}" has no entry, so is a new NPC.{hint}' for name, hint in hints.items() if hint]

    def spelled(self, name: str) -> str:
        """As the character's own entry has it."""
        if found := among(name, self.cast):
            return found
        raise ValueError(f'nobody is called "{name}".{did_you_mean(name, self.cast)}')

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        try:
            check_names(self.names)
        except Refused as refusal:
            raise ValueError(str(refusal)) from None
        return self
