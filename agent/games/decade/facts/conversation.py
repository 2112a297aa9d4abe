"""Works out who "you" and "I" were, and who answers to a new name, from the turns around a line."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from agent.games.decade.facts.marks import Kind
from agent.games.decade.facts.remarks import IF_SO, ME, THEM, YOU, Remark, player_called
from agent.games.decade.facts.sheet_wording import name_in
from agent.language.names import is_named, places_of
from agent.language.pronouns import SOMEONE, attributed

NOBODY = "-"  # an NPC, or someone whose sheet is closed
UNKNOWN = ""

_REPLIES = ("answer", "yes")
_NEARBY = 3  # turns
_BRIEF = 5  # words
_CLEAR_LEAD = 2  # votes
_AS_SPEAKER = {"you": "me", "your": "my", "yours": "mine", "yourself": "myself"}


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

    @property
    def strangers(self) -> list[str]:
        return [name for about, fact in self.remarks if about == YOU and (name := name_in(fact))]

    @property
    def is_plain(self) -> bool:
        """It greets nobody, and invents nothing about anyone else."""
        return not (self.invents or self.hailed or self.kind == "welcome")

    @property
    def invents(self) -> bool:
        return self.kind not in _REPLIES and any(about == YOU for about, _ in self.remarks)


def _turns_to(turn: Turn, *, again: bool) -> bool:
    """Whether the greetings now move to whoever it is said to. "Thanks, Otto" doesn't bring them back to Otto."""
    if turn.kind in _REPLIES:
        return False
    tells = any(about != ME and not name_in(fact) for about, fact in turn.remarks)
    in_passing = again and len(turn.text.split()) <= _BRIEF
    return turn.kind == "welcome" or tells or (bool(turn.hailed or turn.strangers) and not in_passing)


class Placed(NamedTuple):
    position: int
    player: str  # or UNKNOWN
    fact: str


class Stranger(NamedTuple):
    """A name from the greetings that may be a Guest's."""

    name: str
    position: int  # where it was last called
    maybe: tuple[str, ...]  # the players whose it could be


@dataclass
class Conversation:
    turns: Sequence[Turn]
    seats: Mapping[str, str]
    nameless: Collection[str]  # the players whose characters have no name
    answered: Mapping[int, str]  # for a turn that calls a nickname or an NPC, who the table has said that is
    _others: dict[str, str] = field(init=False, default_factory=dict)
    names: dict[str, str] = field(init=False, default_factory=dict)
    """Each new name that the talk has settled, with its player."""
    strangers: list[Stranger] = field(init=False, default_factory=list)
    """Those that it hasn't."""

    def __post_init__(self) -> None:
        self.turns = [turn for turn in self.turns if turn.kind != "aside"]
        calls: dict[str, list[int]] = {}
        for at, turn in enumerate(self.turns):
            for name in turn.strangers:
                if not player_called(name, self.seats):
                    calls.setdefault(player_called(name, {each: each for each in calls}) or name, []).append(at)
        for name, ats in list(calls.items()):
            if who := next(filter(None, (self.answered.get(self.turns[at].position) for at in ats)), None):
                self._others[name] = who
                del calls[name]
        while settled := max(filter(None, (self._lead(*each) for each in calls.items())), default=None):
            _, name, player = settled
            self.names[name] = player
            del calls[name]
        for name, ats in calls.items():
            if maybe := self._candidates(ats):
                self.strangers.append(Stranger(name, self.turns[ats[-1]].position, maybe))
                self._others[name] = NOBODY

    def placed(self) -> Iterator[Placed]:
        """In the order that they were said. What was said to a stranger waits until it is known who that is."""
        focus, speakers, offered, greeted = UNKNOWN, list[str](), set[str](), set[str]()
        for at, turn in enumerate(self.turns):
            speakers.append(speaker := turn.speaker or self._voice(at, focus))
            you = self._addressee(at, speakers, focus)
            retracted = any(each.kind == "retraction" and each.speaker == turn.speaker for each in self._after(at, 2))
            for about, fact in turn.remarks:
                if name := name_in(fact):
                    if about == YOU:  # In a Scene, a name that is nobody's may be a nickname or an NPC's.
                        you = self._owner(name) or (you if turn.at_the_door else UNKNOWN)
                    if about == YOU and name in self.names and name not in offered:
                        offered.add(name)
                        yield Placed(turn.position, you, fact)
                    if about in (YOU, ME):
                        continue
                whose = self._whose(at, about, speaker, you)
                own = whose == speaker != UNKNOWN or about == ME
                closed = turn.at_the_door and (own or whose not in (*turn.there, UNKNOWN))  # D8, D10
                if not (retracted or closed or whose == NOBODY):
                    yield Placed(turn.position, whose, self._worded(fact, speaker, you))
            if not turn.at_the_door or _turns_to(turn, again=you in greeted):
                focus = you
                greeted.add(you)

    # Names

    def _candidates(self, ats: list[int]) -> tuple[str, ...]:
        callers = {self.turns[at].speaker for at in ats}
        there = dict.fromkeys(name for at in ats for name in self.turns[at].there)
        return tuple(name for name in there if name in self.nameless and name not in (*callers, *self.names.values()))

    def _lead(self, name: str, ats: list[int]) -> tuple[int, str, str] | None:
        """By how many votes its likeliest player leads, if that is clear."""
        votes = Counter(dict.fromkeys(candidates := self._candidates(ats), 0))
        for player, count in (vote for at in ats for vote in self._votes(at, name) if vote[0] in candidates):
            votes[player] += count
        greeted = any(self.turns[at].kind == "welcome" for at in ats)
        if not votes:
            return None
        (player, most), *rest = votes.most_common(2)
        lead = most - max(0, rest[0][1]) if rest else most + _CLEAR_LEAD * greeted
        return (lead, name, player) if lead >= _CLEAR_LEAD else None

    def _votes(self, at: int, name: str) -> Iterator[tuple[str, int]]:
        turn, before = self.turns[at], self.turns[at - 1] if at else None
        if turn.hailed:
            yield turn.hailed, 3
        elif before and before.hailed and before.kind == "welcome" and not before.strangers:
            yield before.hailed, 1
        for each in self.turns:
            if Remark(ME, f"is called {name}") in each.remarks:
                yield each.speaker, 5
        for place, each in enumerate(each for each in self._after(at) if each.speaker != turn.speaker):
            if each.kind in _REPLIES:
                yield each.speaker, 2 if place else 3
                return
            if each.strangers or each.hailed or each.kind == "welcome":
                return
            yield each.speaker, -2 if each.invents else 1 if place else 2

    def _owner(self, name: str) -> str | None:
        return next(filter(None, (player_called(name, each) for each in (self.seats, self.names, self._others))), None)

    # Turns

    def _after(self, at: int, count: int = _NEARBY + 1) -> Sequence[Turn]:
        return self.turns[at + 1 : at + 1 + count]

    def _called(self, turn: Turn) -> str | None:
        return next(filter(None, map(self._owner, turn.strangers)), turn.hailed)

    def _voice(self, at: int, focus: str) -> str:
        """Who an unknown speaker is: of two Guests, the one who isn't being called, or else whoever was just asked."""
        turn = self.turns[at]
        if not turn.at_the_door and len(turn.there) == 2 and (called := self._called(turn)) in turn.there:
            return next(name for name in turn.there if name != called)
        asked = at and (self.turns[at - 1].text.endswith("?") or not turn.at_the_door)
        return focus if asked and turn.kind in _REPLIES and focus in turn.there else UNKNOWN

    def _addressee(self, at: int, speakers: Sequence[str], focus: str) -> str:
        turn, speaker = self.turns[at], speakers[at]
        others = [name for name in turn.there if name != speaker]
        if turn.hailed and not any(map(self._owner, turn.strangers)):
            return turn.hailed
        before = next((each for each in reversed(speakers[max(0, at - _NEARBY) : at]) if each != speaker), UNKNOWN)
        after = next((each for each in self._after(at, _NEARBY) if each.speaker != turn.speaker), None)
        following = after.speaker if after else UNKNOWN
        if turn.at_the_door:
            if speaker == focus != UNKNOWN and turn.kind in _REPLIES:
                return before
            greeting = turn.kind != "welcome" and focus != speaker and (focus in others or focus == NOBODY)
            if greeting and focus in (each.speaker for each in self._after(at, _NEARBY)):
                return focus
            later = (each for each in self._after(at, _NEARBY) if each.speaker != turn.speaker)
            reply = next((each for each in later if not each.invents or each.strangers or each.hailed), None)
            if reply and reply.speaker in others and (reply.kind in _REPLIES or (not greeting and reply.is_plain)):
                # Amid another's greeting, it may be only a remark from the side.
                return UNKNOWN if greeting and before == focus and reply.kind != "yes" else reply.speaker
            unsure = not speaker and turn.kind in _REPLIES
            return focus if greeting and not unsure else others[0] if len(others) == 1 and speaker else UNKNOWN
        if NOBODY in (before, following) and {before, following} <= {NOBODY, UNKNOWN}:
            return NOBODY
        if len(others) == 1 and NOBODY not in (before, following):
            return others[0]
        if turn.kind in _REPLIES and before:
            return before
        if after and after.kind in _REPLIES and following:
            return following
        if at and speakers[at - 1] == speaker != UNKNOWN and focus:
            return focus
        sides = {before, following} - {UNKNOWN}
        return sides.pop() if len(sides) == 1 and speaker else UNKNOWN

    def _whose(self, at: int, about: str, speaker: str, you: str) -> str:
        if about == IF_SO:
            reply = next(iter(self._after(at, 1)), None)
            return (reply.speaker or you) if reply and reply.kind == "yes" else NOBODY
        if about == THEM:
            return self._spoken_of(at, speaker, you)
        return {YOU: you, ME: speaker}.get(about, about)

    def _spoken_of(self, at: int, speaker: str, you: str) -> str:
        """Who "he" or "she" is: the Guest who was last mentioned, or at the door, the one who is being greeted."""
        turn = self.turns[at]
        if turn.at_the_door:
            return you if you and turn.kind not in _REPLIES else NOBODY
        for each in reversed(self.turns[max(0, at - 1) : at + 1]):
            named = {player for name, player in self.seats.items() if is_named(name, each.text)} - {speaker, you}
            if named:
                return named.pop() if len(named) == 1 else NOBODY
        return NOBODY

    def _worded(self, fact: str, speaker: str, you: str) -> str:
        """With characters' names, for the other person and for any player who is mentioned."""
        characters = {player: name for name, player in (*self.seats.items(), *self.names.items()) if name != player}
        for name, player in (*self.seats.items(), *self.names.items()):
            for start, end in reversed(places_of(name, fact) if name == player or len(name.split()) == 1 else ()):
                fact = fact[:start] + (characters.get(player, name) if name == player else name) + fact[end:]

        def called(player: str) -> str:
            return SOMEONE if player in (NOBODY, UNKNOWN) else characters.get(player, player)

        fact = attributed(fact, called(speaker), self.seats, own_sheet=True)
        fact = re.sub(r"(?i)\byou(?=')", "I", fact).replace("I're", "I'm")
        swapped = re.sub(r"(?i)\byou(?:rself|rs|r)?\b", lambda found: _AS_SPEAKER[found[0].lower()], fact)
        fact = attributed(swapped, called(you), self.seats, own_sheet=True)
        return re.sub(r"\b(\w+) \1's\b", r"\1 their", fact)  # "got Suki Suki's first agent"
