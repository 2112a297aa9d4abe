"""Which question comes next. It follows from the draft alone, so "go back" is simply undo."""

from collections.abc import Iterator
from typing import NamedTuple

from agent.games.hearts.setup.draft import Draft, DraftCharacter, DraftWorld
from rules.game import Frozen
from rules.hearts.moves import Stat

FLAVOUR = ("look", "song", "why_play", "why_win")


class Progress(Frozen):
    draft: Draft
    practice: bool
    guided: bool  # we began with nobody at the table, as opposed to with a table file
    settled: tuple[str, ...] = ()  # questions that leave no mark on the draft
    own: tuple[int, ...] = ()  # seats whose player is making their own character
    offered: int = 0  # ready-made characters turned down
    ranking: tuple[Stat, ...] = ()  # so far, best first
    worst: tuple[Stat, ...] = ()
    roster: tuple[str, ...] = ()  # players named so far, while more may be coming
    last_asked: tuple[str, int] | None = None  # what "no, I meant..." corrects
    last_named: str = ""
    conferring: bool = False  # the table is talking it over

    def character(self, seat: int, **changes: object) -> "Progress":
        return self.seated(seat, self.draft.characters[seat].but(**changes))

    def seated(self, seat: int, character: DraftCharacter) -> "Progress":
        characters = self.draft.characters
        return self.but(draft=self.draft.but(characters=(*characters[:seat], character, *characters[seat + 1 :])))

    def avoiding(self, topics: tuple[str, ...]) -> "Progress":
        """If these answer the question about topics, however they were put, the others still get their say."""
        asked = next_question(self) == Ask("avoid")
        now = self.but(draft=self.draft.but(avoid=topics))
        return now.settle("avoid_more") if asked and topics else now

    def settle(self, *questions: str) -> "Progress":
        return self.but(settled=(*self.settled, *questions))

    @property
    def people(self) -> list[str]:
        return list(dict.fromkeys([*self.roster, *(each.player for each in self.draft.characters if each.player)]))

    @property
    def players(self) -> dict[str, str]:
        """Each named character's player."""
        return {each.name: each.player or each.name for each in self.draft.characters if each.name}


class Ask(NamedTuple):
    field: str
    seat: int = -1


def next_question(now: Progress) -> Ask | None:
    return next(_questions(now), None)


def is_blank(character: DraftCharacter) -> bool:
    return character.but(player=None) == DraftCharacter()


def _questions(now: Progress) -> Iterator[Ask]:
    draft = now.draft
    # A table file that fixes the Duels is a finished piece of preparation: only the sheets' rules can be lacking.
    whole_game = not now.practice and not draft.duels

    def once(question: str) -> Iterator[Ask]:
        return iter([Ask(question)] if now.guided and question not in now.settled else [])

    if whole_game:
        if draft.avoid is None:
            yield Ask("avoid")
        if "avoid_more" in now.settled and "avoid_done" not in now.settled:
            yield Ask("avoid_more")
        yield from once("explain")
        if not draft.characters:
            yield Ask("more_players" if now.roster else "players")
        if len(draft.characters) == 1:
            yield from once("second")
        yield from once("pace")
        yield from (Ask(field) for field in DraftWorld.model_fields if getattr(draft.world, field) is None)
    for seat, character in enumerate(draft.characters):
        yield from _sheet(now, seat, character)
    if whole_game:
        yield from once("flavour")
        for seat in now.own if "flavour_now" in now.settled else ():
            yield from (Ask(field, seat) for field in FLAVOUR if getattr(draft.characters[seat], field) is None)
        if len(set(now.players.values())) > 1:
            yield from once("introductions")
        for seat, character in enumerate(draft.characters):
            yield from (Ask(field, seat) for field in ("rivals", "friends") if getattr(character, field) is None)
        yield from once("ready")


def _sheet(now: Progress, seat: int, character: DraftCharacter) -> Iterator[Ask]:
    if is_blank(character) and seat not in now.own:
        yield Ask("ready_made", seat)
    pronouns = () if now.practice else ("pronouns",)
    wanted = ("name", *pronouns, "deck", "favourite_card") if seat in now.own else ("name",)
    fields = (*wanted, "stats", "special", "finisher")
    yield from (Ask(field, seat) for field in fields if getattr(character, field) is None)
