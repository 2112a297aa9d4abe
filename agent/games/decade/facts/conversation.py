"""Works out who "you" and "I" were, and who answers to a new name, from the whole of the talk."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from agent.games.decade.facts import subjects
from agent.games.decade.facts.lexicon import word_list
from agent.games.decade.facts.remarks import IF_SO, ME, THEM, TOPIC, YOU, Remark, player_called
from agent.games.decade.facts.sheet_wording import name_in, sentence
from agent.games.decade.facts.turns import NOBODY, UNKNOWN, Turn
from agent.language.names import is_named, places_of
from agent.language.pronouns import SOMEONE, attributed

_REPLIES = ("answer", "yes")
_SURE, _SURE_OF_NAME = 0.6, 0.85
_LATELY, _A_REPLY = 4, 2  # turns
# "And Otto are cousins", "was Otto's wife", "is engaged to Otto"
_TIED = r"^and {0}\b|\b(?:is|was|be|been|as) (?:still )?{0}'s [\w -]+$|\b(?:married|divorced|to) {0}$"
_AS_SPEAKER = {"you": "me", "your": "my", "yours": "mine", "yourself": "myself"}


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
    weights: subjects.Weights = field(default_factory=subjects.fitted)
    _others: dict[str, str] = field(init=False, default_factory=dict)
    calls: dict[str, list[int]] = field(init=False, default_factory=dict)
    """Each name that was new, with the turns that call it."""
    names: dict[str, str] = field(init=False, default_factory=dict)
    """Those that the talk has settled, with their players."""
    strangers: list[Stranger] = field(init=False, default_factory=list)
    """Those that it hasn't."""

    def __post_init__(self) -> None:
        # At the door, what the players say among themselves shows whose turn it is.
        self.turns = [turn for turn in self.turns if turn.kind != "aside" or turn.at_the_door]
        for at, turn in enumerate(self.turns):
            for name in sorted(turn.strangers, key=len, reverse=True):  # "Whit! Whitney."
                if not player_called(name, self.seats):
                    first = player_called(name, {each: each for each in self.calls}) or name
                    self.calls.setdefault(first, []).append(at)
        for name, ats in self.calls.items():
            if who := next(filter(None, (self.answered.get(self.turns[at].position) for at in ats)), None):
                self._others[name] = who
        while self._settle_a_name():
            pass

    def placed(self) -> Iterator[Placed]:
        """In the order that they were said. What was said to a stranger waits until it is known who that is."""
        offered, found, you = set[str](), list[tuple[int, Placed]](), UNKNOWN
        for at, (turn, chances) in enumerate(zip(self.turns, self._subjects(), strict=True)):
            speaker = turn.speaker or self._voice(at, you)
            you = subject = _likeliest(chances, but=speaker)
            retracted = any(each.kind == "retraction" and each.speaker == turn.speaker for each in self._after(at, 2))
            for about, fact in turn.remarks:
                if name := name_in(fact):
                    if about == YOU:
                        waits = player_called(name, {each.name: NOBODY for each in self.strangers})
                        you = self._owner(name) or waits or you
                    if about == YOU and name in self.names and name not in offered:
                        offered.add(name)
                        yield Placed(turn.position, you, fact)
                    if about in (YOU, ME):
                        continue
                if about == THEM and not turn.at_the_door and len({turn.speaker, *turn.there} - {UNKNOWN}) <= 2:
                    about, fact = _done_by_another(fact)  # Two who are alone don't call each other "he".
                lately = [each for when, each in found[-_LATELY:] if at - when <= _LATELY]
                if about == TOPIC:
                    whose = _owner_of(fact, lately) or (_likeliest(chances) if turn.at_the_door else speaker)
                else:
                    whose = self._whose(at, about, {ME: speaker, YOU: you, THEM: subject})
                own = whose == speaker != UNKNOWN or about == ME
                closed = turn.at_the_door and (own or whose not in (*turn.there, UNKNOWN))  # D8, D10
                if not (retracted or closed or whose == NOBODY):
                    listener = self._listener(turn, speaker, subject) if about == THEM else you
                    found.append((at, Placed(turn.position, whose, self._worded(fact, speaker, listener))))
                    yield found[-1][1]
                    yield from self._mirrored(found[-1][1])

    def links(self) -> list[subjects.Link]:
        return subjects.links(self.turns, list(map(self._called, self.turns)), {**self.seats, **self.names})

    def bearers(self) -> dict[str, dict[str, dict[str, float]]]:
        """For each name that is not settled, the signs of whose it is."""
        unsettled = {name: self._candidates(ats) for name, ats in self.calls.items() if not self._owner(name)}
        about = self._subjects() if any(unsettled.values()) else []
        return {
            name: subjects.bearers(self.turns, about, name, self._plainest(self.calls[name]), maybe)
            for name, maybe in unsettled.items()
            if maybe
        }

    def _plainest(self, calls: list[int]) -> list[int]:
        """A turn has one subject, so one that greets two people says little about either."""
        greeted = (
            {player_called(it, {each: each for each in self.calls}) for it in self.turns[at].strangers} for at in calls
        )
        return [at for at, names in zip(calls, greeted, strict=True) if len(names) == 1] or calls

    def _subjects(self) -> list[subjects.Chances]:
        return subjects.subjects(self.links(), self.weights)

    # Names

    def _settle_a_name(self) -> bool:
        """The surest first, since it rules its player out for the rest."""
        chances = {name: subjects.choice(signs, self.weights) for name, signs in self.bearers().items()}
        ranked = [(each[who], name, who) for name, each in chances.items() for who in each if who != NOBODY]
        ranked = [(chance, name, who) for chance, name, who in ranked if self._shows_it_is(name, who)]
        if ranked and max(ranked)[0] >= _SURE_OF_NAME:
            _, name, self.names[name] = max(ranked)
            return True
        self.strangers = [
            Stranger(name, self.turns[self.calls[name][-1]].position, self._candidates(self.calls[name]))
            for name in chances
        ]
        return False

    def _shows_it_is(self, name: str, who: str) -> bool:
        """The order of the talk alone is only worth a question: they must knock, answer or be the only one left."""
        calls = self.calls[name]
        near = (turn for at in calls for turn in self.turns[max(0, at - _A_REPLY) : at + 1 + _A_REPLY])
        return (
            self._candidates(calls) == (who,)
            or any(self.turns[at].hailed == who for at in calls)
            or any(turn.speaker == who and not turn.strangers for turn in near)
            or any(turn.speaker == who and Remark(ME, f"is called {name}") in turn.remarks for turn in self.turns)
        )

    def _candidates(self, ats: list[int]) -> tuple[str, ...]:
        """Nobody calls their own name, or is told "You owe Jane rent" if they are Jane."""
        told = " ".join(fact for at in ats for _, fact in self.turns[at].remarks if not name_in(fact))
        callers = {self.turns[at].speaker for at in ats} | {name for name in self.nameless if is_named(name, told)}
        there = dict.fromkeys(name for at in ats for name in self.turns[at].there)
        return tuple(name for name in there if name in self.nameless and name not in (*callers, *self.names.values()))

    def _owner(self, name: str) -> str | None:
        return next(filter(None, (player_called(name, each) for each in (self.seats, self.names, self._others))), None)

    def _character(self, player: str) -> str:
        if player in (NOBODY, UNKNOWN):
            return SOMEONE
        known = (*self.seats.items(), *self.names.items())
        return next((name for name, each in known if each == player != name), player)

    # Turns

    def _after(self, at: int, count: int) -> Sequence[Turn]:
        return self.turns[at + 1 : at + 1 + count]

    def _called(self, turn: Turn) -> str | None:
        return next(filter(None, map(self._owner, reversed(turn.strangers))), turn.hailed)

    def _voice(self, at: int, addressed: str) -> str:
        """Who an unknown speaker is: of two Guests, the one who isn't being called, or else whoever was just asked."""
        turn = self.turns[at]
        if not turn.at_the_door and len(turn.there) == 2 and (called := self._called(turn)) in turn.there:
            return next(name for name in turn.there if name != called)
        asked = at and not turn.at_the_door
        return addressed if asked and turn.kind in _REPLIES and addressed in turn.there else UNKNOWN

    def _whose(self, at: int, about: str, people: Mapping[str, str]) -> str:
        if about == IF_SO:
            reply = next(iter(self._after(at, 1)), None)
            return (reply.speaker or people[YOU]) if reply and reply.kind == "yes" else NOBODY
        return people.get(about, about)

    def _listener(self, turn: Turn, speaker: str, subject: str) -> str:
        """Who is "you" in a line about a third person."""
        others = [name for name in turn.there if name not in (speaker, subject)]
        return others[0] if len(others) == 1 else self._called(turn) or UNKNOWN

    def _mirrored(self, draft: Placed) -> Iterator[Placed]:
        """A tie between two Guests is as much a fact about the other."""
        if draft.player and not word_list("ties").isdisjoint(re.findall(r"[\w-]+", draft.fact)):
            for other in dict.fromkeys(self.seats.values()):
                if other != draft.player and re.search(_TIED.format(re.escape(self._character(other))), draft.fact):
                    yield Placed(draft.position, other, sentence(self._character(draft.player), draft.fact))

    def _worded(self, fact: str, speaker: str, you: str) -> str:
        """With characters' names, for the other person and for any player who is mentioned."""
        for name, player in (*self.seats.items(), *self.names.items()):
            for start, end in reversed(places_of(name, fact) if name == player or len(name.split()) == 1 else ()):
                fact = fact[:start] + (self._character(player) if name == player else name) + fact[end:]

        fact = attributed(fact, self._character(speaker), self.seats, own_sheet=True)
        fact = re.sub(r"(?i)\byou(?=')", "I", fact).replace("I're", "I'm")
        swapped = re.sub(r"(?i)\byou(?:rself|rs|r)?\b", lambda found: _AS_SPEAKER[found[0].lower()], fact)
        fact = attributed(swapped, self._character(you), self.seats, own_sheet=True)
        return re.sub(r"\b(\w+) \1's\b", r"\1 their", fact)  # "got Suki Suki's first agent"


def _likeliest(chances: subjects.Chances, but: str = UNKNOWN) -> str:
    others = {name: chance for name, chance in chances.items() if name != but}
    name = max(others, key=lambda each: others[each], default=UNKNOWN)
    return name if name and others[name] >= _SURE * sum(others.values()) else UNKNOWN


def _done_by_another(fact: str) -> tuple[str, str]:
    """
    >>> _done_by_another("left you their house"), _done_by_another("is tall")[0] == NOBODY
    (('?', 'someone left you their house'), True)
    """
    done_to = re.search(r"\b(?:(your?)|me|my)\b", fact)
    return (YOU if done_to[1] else ME, f"{SOMEONE} {fact}") if done_to else (NOBODY, fact)


def _owner_of(fact: str, lately: Sequence[Placed]) -> str | None:
    """ "Their son is a thief" is about whoever was last said to have a son."""
    thing = re.match(r"their ([\w-]+)", fact)
    return next((each.player for each in reversed(lately) if thing and thing[1] in each.fact.split()), None)
