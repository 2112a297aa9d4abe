"""A game before it begins: what a table file says, and what the interview adds. None means not yet asked."""

from math import inf
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from agent.games.hearts.vocabulary import vocabulary
from agent.games.shared import progress, roster
from agent.games.shared.draft_fields import (
    FileName,
    Mention,
    Name,
    Names,
    Text,
    Texts,
    Topics,
    VoiceFile,
    among,
    spelled_as,
)
from agent.language.matcher import Vocabulary
from agent.language.words import plain
from agent.refusals import Cause
from agent.storage.errors import did_you_mean
from rules.game import Frozen, OwnName, OwnWords, Refused, Verbatim
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Move, Stat
from rules.hearts.sheet import Dice, HouseRules, Role, Stats, Talk
from rules.hearts.tournament import check_names

MOST_CHARACTERS, MOST_DUELS = 50, 12
TIES = ("rivals", "friends")
_RESPELLING = 0.6  # how unlike a name its spelling may be


def _in_lower_case(rules: object) -> object:
    if not isinstance(rules, dict):
        return rules
    return {key: value.lower() if isinstance(value, str) else value for key, value in rules.items()}


class DraftPerson(Frozen):
    pronouns: Text | None = None
    look: Text | None = None
    deck: Annotated[Text | None, OwnWords("deck")] = None
    favourite_card: Annotated[Text | None, OwnWords("favourite_card")] = None
    cards: Annotated[Texts, OwnWords("cards")] = ()
    nicknames: Names | None = None


class DraftNpc(DraftPerson):
    name: Name
    manner: Text | None = None
    role: Annotated[Role | None, spelled_as(*get_args(Role))] = None
    want: Text | None = None
    secret: Text | None = None


class DraftCharacter(DraftPerson):
    name: Name | None = None
    player: Name | None = None
    voice: VoiceFile = None
    stats: Stats | None = None
    special: Annotated[Move | None, spelled_as(*SPECIAL_MOVES)] = None
    finisher: Annotated[Move | None, spelled_as(*FINISHING_MOVES)] = None
    song: Text | None = None
    song_file: FileName | None = None
    why_play: Text | None = None
    why_win: Text | None = None
    friends: Names | None = None
    rivals: Names | None = None

    @property
    def is_blank(self) -> bool:
        return self.but(player=None, voice=None) == DraftCharacter()


class DraftWorld(Frozen):
    card_game: Annotated[Text | None, OwnWords("card_game")] = None
    venue: Annotated[Text | None, OwnWords("venue")] = None
    tournament: Annotated[Text | None, OwnWords("tournament")] = None
    organiser: Annotated[Text | None, OwnWords("organiser")] = None
    prize: Annotated[Text | None, OwnWords("prize")] = None
    secret: Annotated[Text | None, OwnWords("secret")] = None

    def filled_from(self, other: Self) -> Self:
        """An empty answer is filled too, since the written lines need every one."""
        return other.but(**{key: answer for key, answer in self if answer})


class DraftDuel(Frozen):
    between: Annotated[tuple[Mention, ...], Field(min_length=2, max_length=2)]
    winner: Mention | None = None
    control: Mention | None = None


class Draft(Frozen):
    game: Annotated[Literal["hearts"], spelled_as("hearts")] = "hearts"
    dice: Annotated[Dice | None, spelled_as("virtual", "physical")] = None
    talk: Annotated[Talk, spelled_as(*get_args(Talk))] = "normal"
    duel_count: Annotated[int, Field(ge=1, le=MOST_DUELS)] = 4
    avoid: Topics | None = None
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


class Link(Frozen):
    """A tie to the character of a player who has yet to name it."""

    seat: int
    kind: Verbatim  # one of TIES
    player: Mention


class Progress(progress.Progress):
    for_the_pages = (*progress.Progress.for_the_pages, "links")

    draft: Draft
    practice: bool
    settled: tuple[Verbatim, ...] = ()  # questions that leave no mark on the draft
    own: tuple[int, ...] = ()  # seats whose player is making their own character
    offered: int = 0  # ready-made characters turned down
    ranking: tuple[Stat, ...] = ()  # so far, best first
    worst: tuple[Stat, ...] = ()
    roster: tuple[OwnName, ...] = ()  # players named so far, while more may be coming
    last_named: OwnName = ""
    links: tuple[Link, ...] = ()

    @property
    def people(self) -> list[str]:
        return list(dict.fromkeys([*self.roster, *(each.player for each in self.draft.characters if each.player)]))

    @property
    def players(self) -> dict[str, str]:
        """Each named character's player."""
        return {each.name: each.player or each.name for each in self.draft.characters if each.name}

    @property
    def seats(self) -> dict[str, str]:
        characters = self.draft.characters
        return {name: each.player for each in characters if each.player for name in (each.player, each.name) if name}

    @property
    def vocabulary(self) -> Vocabulary:
        npcs = [name for name in self.draft.cast if name not in self.players]
        return vocabulary(self.players, npcs, self.people, self.nicknames)

    @property
    def nicknames(self) -> dict[str, tuple[str, ...]]:
        return {each.name: each.nicknames or () for each in self.draft.characters if each.name}

    @property
    def names(self) -> list[str]:
        return [*self.people, *self.vocabulary["character"]]

    def character(self, seat: int, **changes: object) -> Self:
        return self.seated(seat, self.draft.characters[seat].but(**changes))

    def seated(self, seat: int, character: DraftCharacter) -> Self:
        characters = self.draft.characters
        return self.drafting(characters=(*characters[:seat], character, *characters[seat + 1 :]))

    def settle(self, *questions: str) -> Self:
        return self.but(settled=(*self.settled, *questions))

    def expecting_topics(self, more: bool) -> Self:
        return self.settle("avoid_more" if more else "avoid_done")

    def spelled(self, name: str) -> str:
        if not (names := [*self.draft.cast, *self.people]):
            raise Refused("I have no name to spell yet.", Cause.NO_SUCH_THING)
        return roster.respelled(name, names, _RESPELLING if self.last_named else inf, self.last_named)

    @property
    def unconfirmed(self) -> list[str]:
        return super().unconfirmed if all(each.is_blank for each in self.draft.characters) else []

    def unseated(self) -> Self:
        return self.drafting(characters=()).but(roster=())

    def renamed(self, old: str, new: str) -> Self:
        if self.draft.duels:
            raise Refused("Change names in the table file.", Cause.UNAVAILABLE)
        if new != old and new.casefold() in [name.casefold() for name in self.draft.cast]:
            raise Refused(f"I can't call anyone else {new}.", Cause.NAME_TAKEN)
        characters = tuple(
            each.but(
                name=new if each.name == old else each.name,
                player=new if each.player == old else each.player,
                friends=each.friends and roster.renamed(each.friends, old, new),
                rivals=each.rivals and roster.renamed(each.rivals, old, new),
            )
            for each in self.draft.characters
        )
        npcs = tuple(npc.but(name=new) if npc.name == old else npc for npc in self.draft.npcs)
        now = self.drafting(characters=characters, npcs=npcs)
        links = tuple(each.but(player=new) if each.player == old else each for each in self.links)
        now = now.but(links=links, ready=roster.renamed(self.ready, old, new))
        return now.but(roster=roster.renamed(self.roster, old, new), last_named=new)
