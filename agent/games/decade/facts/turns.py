"""A turn of talk, with what was overheard in it."""

import re
from dataclasses import dataclass
from functools import cached_property

from agent.games.decade.facts.marks import Kind, with_apostrophes
from agent.games.decade.facts.remarks import IF_SO, ME, THEM, TOPIC, YOU, Remark
from agent.games.decade.facts.sheet_wording import name_in

NOBODY = "-"  # an NPC, or someone whose sheet is closed
UNKNOWN = ""

_BRIEF = 5  # words
_ABOUT = {YOU: "tells you", IF_SO: "tells you", ME: "tells of self", THEM: "tells of them", TOPIC: "tells of it"}
_PRONOUNS = {"you": {"you", "your"}, "he": {"he", "she", "his", "her", "him"}, "I": {"i", "my", "me"}}


@dataclass(frozen=True)
class Turn:
    position: int
    speaker: str  # a player, NOBODY for an NPC, or UNKNOWN
    text: str
    kind: Kind = "said"
    remarks: tuple[Remark, ...] = ()
    there: tuple[str, ...] = ()  # the others whom it could be said to
    hailed: str | None = None  # whom it calls by a name that was known, or who has just been announced
    at_the_door: bool = False

    @cached_property
    def strangers(self) -> list[str]:
        return [name for about, fact in self.remarks if about == YOU and (name := name_in(fact))]

    @cached_property
    def words(self) -> list[str]:
        return re.findall(r"[^\W\d]+", with_apostrophes(self.text).casefold())

    @cached_property
    def traits(self) -> list[str]:
        """What may show whom it is about, or that its speaker is the one being talked about."""
        told = {_ABOUT.get(about, "tells you") for about, fact in self.remarks if not name_in(fact)}
        signs = {name: not pronouns.isdisjoint(self.words) for name, pronouns in _PRONOUNS.items()}
        signs |= {"calls": bool(self.hailed or self.strangers), "asks": "?" in self.text, "tells nothing": not told}
        signs |= {"brief": len(self.words) <= _BRIEF, "unknown": not self.speaker}
        return ["any", self.kind, *sorted(told), *(name for name, shown in signs.items() if shown)]
