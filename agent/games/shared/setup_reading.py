"""What a line means while a set-up question is open, going by the reader that is tuned on prompts/setup/examples."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from agent.dialogue.common_intents import Chatter, Help, OtherRequest, Undo, Where
from agent.dialogue.intent import Intent
from agent.games.shared.setup_intents import (
    Answer,
    Choose,
    Confer,
    Describe,
    Recall,
    Reseat,
    Spell,
    Tell,
    Unplaced,
    Value,
)
from agent.language import dictation, meaning
from agent.language.classifier import chances as chances_of
from agent.language.cues import everyday_words
from agent.language.hedges import is_negated
from agent.language.picked_values import picked
from agent.language.sense import Sense
from agent.language.words import contains, sentences, texts
from agent.refusals import NotAnAnswer
from agent.session.transaction import PublicTransaction

READER, ROSTER = "setup", "setup/roster"
MISNAMED = 0.6  # how unlike the name that we took the right one may be
_POSSIBLE, _LIKELY, _CHOSEN, _SURE, _DECIDED = 0.2, 0.5, 0.65, 0.8, 0.95
_SHORT = 6  # words: with no value picked out, a line as short as this may be the value itself
_ANYONE = "Sam"  # in its examples
_REPEATED = 2  # names, in a list that is given again
_SMALL = 2  # letters
_UNTIMELY = 0.3  # the weight of a label that belongs to another question, or to none
_LISTS = ("avoid", "players", "rivals", "friends", "best", "worst")
_SENTENCES = ("secret", "how", "look", "why_play", "why_win")
_PEOPLE = ("players", "rivals", "friends", "host", "whose")
_TITLES = {"card_game", "tournament", "name"}
_THEME = re.compile(r"(?i)\bsomething,? (?:about|with|to do with)\b")  # What a title might be about is no title yet.
_TELLING = ("answer", "correction")
_REACTIONS = ("yes", "no", "done")  # chatter, at a question that they don't answer
_ANYWHERE: dict[str, Intent] = {
    "surprise": Choose(choice="surprise"),
    "skip": Choose(choice="skip"),
    "go_back": Undo(),
    "confer": Confer(),
    "explain": Help(),
    "recall": Recall(),
    "request": OtherRequest(),
    "chatter": Chatter(),
}
_FOR_THE_ASKED = (Answer, Choose, Confer, Unplaced)


@dataclass(frozen=True)
class Expected:
    """What answers one question."""

    context: str  # the examples' words for it
    slots: tuple[str, ...] = ()  # those that it asks for, its own first
    options: Mapping[str, Intent | str] = field(default_factory=dict)  # by label. Words are a value of its own slot.
    listed: int = 0  # how many options were read out, so that "the second one" is one of them
    paired: bool = False  # its second slot is the next question's, which is put in the same breath
    chatter: float = 1  # how much likelier that is here than at most questions
    instead: str = ""  # the slot that may be given with a refusal of what is offered


_NONE = dict.fromkeys(("no", "done", "skip"), Choose(choice="skip"))
YES_OR_NO = {"yes": Choose(choice="yes"), "no": Choose(choice="no")}
TOPICS = Expected("topics", ("avoid",), _NONE | {"yes": Choose(choice="yes")})
PLAYERS = Expected("players", ("players",))
MORE_PLAYERS = Expected("players", ("players",), _NONE)


def is_ready() -> bool:
    return READER in meaning.readers


@dataclass(frozen=True)
class Reply:
    """One line, heard while a question is open."""

    tx: PublicTransaction
    line: str
    expected: Expected
    names: Sequence[str]
    others: Mapping[str, Expected] = field(default_factory=dict)  # by slot, all that may be given out of turn
    theirs: bool = True  # the question was put to the speaker, or to everyone
    conferring: bool = False
    people: Sequence[str] = ()  # the players whose names may yet be given again

    def intent(self) -> Intent:
        if self._respells_a_name():
            return Spell(text=self.line)
        if (everyone := self._players_afresh()) is not None:
            return Reseat(names=tuple(everyone))
        intent = self._with_their_own(self._by_its_answer(self._likeliest()))
        if self.theirs or not isinstance(intent, (*_FOR_THE_ASKED, Tell)):
            return self._unless_conferring(intent)
        # Whoever else speaks may be only suggesting, unless they say whose it is, or that we have it wrong.
        meant = isinstance(intent, Tell) and (intent.correcting or intent.whose or self._out_of_turn(intent))
        return intent if meant else Chatter()

    def _by_its_answer(self, whole: Intent) -> Intent:
        """What is said around an answer can drown it: "I just said" before it, or a question of their own after it."""
        if isinstance(whole, Unplaced | Chatter) and (bare := dictation.without_reminder(self.line)) != self.line:
            return replace(self, line=bare)._likeliest() if texts(bare) else whole
        first, *others = sentences(self.line) or [""]
        drowned = isinstance(whole, Unplaced) or (isinstance(whole, Choose) and others and others[0].endswith("?"))
        if drowned and others and not (self.expected.slots or first.endswith("?")):
            opening = replace(self, line=first)._likeliest()
            return opening if opening in self.expected.options.values() else whole
        return whole

    def _with_their_own(self, intent: Intent) -> Intent:
        """Whoever turns down our offer may give their own in the same breath."""
        if not (self.expected.instead and intent in (Choose(choice="own"), Choose(choice="no"))):
            return intent
        for start in re.finditer(r"[,.;:!—–] (?=\w)", self.line):
            rest = replace(self, line=self.line[start.end() :], expected=self.others[self.expected.instead])
            told = rest._likeliest()
            if not isinstance(told, Tell) or told.correcting:
                continue
            if any(each.slot == self.expected.instead and self._is_a_name(each.text) for each in told.values):
                return told.but(line=self.line)
        return intent

    def _is_a_name(self, words: str) -> bool:
        return words[:1].isupper() and not everyday_words().issuperset(texts(words))

    def _respells_a_name(self) -> bool:
        """As in "not Lender: L-I-N-D-A", whatever is being asked."""
        if not dictation.is_spelled(self.line) or (spelt := dictation.name(self.line)) in self.names:
            return False
        return bool(dictation.sounds_like(spelt, [name for name in self.names if contains(self.line, name)], MISNAMED))

    def _players_afresh(self) -> list[str] | None:
        """Who is playing, if the line says that we misheard. Empty if it doesn't say enough, and we must ask again."""
        if not (self.people and meaning.embedder()):
            return None
        named = [name for name in self.people if contains(self.line, name)]
        anyone = "|".join(map(re.escape, sorted(self.people, key=len, reverse=True)))
        kinds = chances_of(ROSTER, re.sub(rf"(?i)\b(?:{anyone})\b", _ANYONE, self.line))
        wrong = kinds["other"] <= 1 - (_CHOSEN if self.tx.addressed else _SURE)
        removing = wrong and kinds["remove"] > kinds["afresh"]
        if len(named) >= _REPEATED and not removing:
            afresh = replace(self, expected=PLAYERS, names=())  # The reader skips names that it knows.
            said = afresh._values({"players"}, ["players"]).get("players", [])
            bare = len(texts(self.line)) - len(texts(" ".join(said))) <= _SHORT and len(said) >= len(self.people)
            if set(self.people) <= set(said):
                return None
            if set(named) <= set(said) and (
                wrong or (bare and sum(map(afresh._labels.__getitem__, _TELLING)) >= _SURE)
            ):
                return said
        # In the story that they are making up, anyone may have gone home.
        if not (wrong and (self.tx.addressed or self.expected.slots in ((), ("players",), ("host",)))):
            return None
        if removing and len(named) == 1:
            return [name for name in self.people if name not in named]
        return [] if named or not removing else None

    def _read(self, words: str, context: str) -> Sense:
        return meaning.readers[READER].read(words.replace(";", ","), self.names, context)

    @cached_property
    def _sense(self) -> Sense:
        return self._read(self.line, self.expected.context)

    @cached_property
    def _labels(self) -> dict[str, float]:
        timely = {*_TELLING, *_REACTIONS, *_ANYWHERE, *self.expected.options}
        return _chances(self._sense, timely, _UNTIMELY, chatter=self.expected.chatter, request=_UNTIMELY)

    @property
    def _place(self) -> int | None:
        return dictation.place(self.line, self.expected.listed) if self.expected.listed else None

    def _likeliest(self) -> Intent:
        """Labels that would come to the same pool their chances."""
        options, chances = self.expected.options, defaultdict[Intent | str, float](float)
        for label, chance in self._labels.items():
            meant = Tell() if label in _TELLING else options.get(label) or _ANYWHERE.get(label, Chatter())
            chances[meant] += chance
        meant, chance = max(chances.items(), key=lambda each: each[1])
        if isinstance(meant, str) and self.line.endswith("?") and self._labels["explain"] >= _POSSIBLE:
            return Describe(option=meant)
        choosing = isinstance(meant, str | Answer | Choose | Tell) or (meant == Chatter() and chance < _SURE)
        if choosing and self._labels["correction"] < _LIKELY and (place := self._place):
            return Answer(text=f"number {place}")
        doubtful = meant == Chatter() and max(self._labels.values()) < _SURE
        if (meant == Tell() or doubtful) and self._is_a_list_of_players():
            return Answer(text=self.line)
        if meant == Tell() and chance >= _LIKELY:
            return self._told(chance)
        if meant == Chatter() and chance >= _CHOSEN and not self.tx.addressed:
            return Chatter() if self.tx.overheard else Unplaced()
        explained = isinstance(meant, str) and meant == options.get("yes")
        needed = _CHOSEN if isinstance(meant, str | Choose | Answer) and not explained else _LIKELY
        if isinstance(meant, Confer | Undo) or (
            isinstance(meant, str | Answer) and is_negated(self.line.partition(",")[0])
        ):
            needed = _SURE
        if isinstance(meant, Undo) and not (self.tx.addressed or self._is_an_undo_in_play()):
            return Chatter()
        if meant == Chatter() or chance < needed:
            return self._as_it_stands() if self.tx.addressed else Unplaced()
        if isinstance(meant, str):
            return Tell(values=(Value(slot=self.expected.slots[0], text=meant),))
        return self._with_details(meant)

    def _is_an_undo_in_play(self) -> bool:
        """It erases an answer, so both readers must think so."""
        other = meaning.readers.get("play")
        chances = other.read(self.line, self.names).chances() if other else {}
        return not other or sum(chance for label, chance in chances.items() if label.means == "undo") >= _POSSIBLE

    def _is_a_list_of_players(self) -> bool:
        """Nothing but names, one of which the reader could take for a small word, such as So, or for a repetition."""
        if self.expected.slots != ("players",) or self._labels["correction"] >= _POSSIBLE or "me" in texts(self.line):
            return False
        try:
            names = dictation.people(self.line, typed=not self.tx.aloud)
        except NotAnAnswer:
            return False
        known = texts(" ".join(self._values({"players"}, ["players"]).get("players", ())))
        others = [word for name in names for word in texts(name) if word not in known]
        return all(name in self.line for name in names) and all(len(word) <= _SMALL for word in others)

    def _with_details(self, intent: Intent) -> Intent:
        if isinstance(intent, Help) and (said := self._values({"option"}, ["option"]).get("option")):
            return Describe(option=option) if (option := self._option(said[0], self.expected)) else intent
        if "whose" in type(intent).model_fields:
            found = {slot: said[0] for slot, said in self._values({"whose", "about"}, ["about"]).items()}
            return intent.given({slot: said for slot, said in found.items() if slot in type(intent).model_fields})
        return intent

    def _as_it_stands(self) -> Intent:
        return Answer(text=self.line) if len(texts(self.line)) <= _SHORT else Unplaced()

    def _told(self, chance: float) -> Intent:
        asked, correcting = self.expected.slots, self._labels["correction"] > self._labels["answer"]
        found = self._values({*asked, *self.others, "whose", *["last"] * correcting}, () if correcting else asked)
        if "own" in self.expected.options:  # "Our own" chooses to make one, and is no part of it.
            found = {slot: said for slot, said in found.items() if texts(said[0])[-1:] != ("own",)}
        whose = found.pop("whose", [None])[0]
        if len(found) == 1 and asked and not correcting and self._is_bare(*found.values()):
            found = {slot if slot in asked else asked[0]: said for slot, said in found.items()}
        if self.tx.overheard and not self.tx.addressed and found.keys() <= _TITLES and _THEME.search(self.line):
            return Chatter() if found else Unplaced()
        if chance < _SURE:
            found = {slot: said for slot, said in found.items() if slot in asked or correcting}
        if not (correcting or whose) and asked and asked[0] in found and asked[0] in self.others:
            # Beside the answer, what was settled earlier is only being recalled: "we're pirates, so the nasty mix".
            earlier = list(self.others)[: list(self.others).index(asked[0])]
            found = {slot: said for slot, said in found.items() if slot not in earlier or slot == "avoid"}
        if dictation.is_spelled(self.line):
            found |= {slot: [self.line] for slot in ("name", "players") if slot in found}
        values = [value for slot, said in found.items() for value in self._resolved(slot, said)]
        if not values and correcting and self.names:  # The value may be part of a name that we have.
            return replace(self, names=())._told(chance)
        if not values:
            return Unplaced() if correcting else self._as_it_stands()
        if not (whose or self.theirs) and {"my", "mine"} & set(texts(self.line)):
            whose = self.tx.heard.speaker if self.tx.heard else None
        return Tell(values=tuple(values), whose=whose, correcting=correcting, line=self.line)

    def _out_of_turn(self, intent: Tell) -> bool:
        return self._labels["answer"] >= _SURE and all(each.slot not in self.expected.slots for each in intent.values)

    def _is_bare(self, said: list[str]) -> bool:
        """Then nothing in the line says that it answers some other question."""
        return len(texts(self.line)) - len(texts(" ".join(said))) <= 1

    def _resolved(self, slot: str, said: list[str]) -> list[Value]:
        """An option that is given out of turn is read again, as if its question were open."""
        other = self.others.get(slot)
        if other and any(isinstance(each, str) for each in other.options.values()):
            said = [option for each in said if (option := self._option(each, other))]
        return [Value(slot=slot, text=", ".join(dict.fromkeys(said)))] if said else []

    def _option(self, words: str, expected: Expected) -> str | None:
        options = {label: each for label, each in expected.options.items() if isinstance(each, str)}
        if named := [each for each in options.values() if texts(each) == texts(words)]:
            return named[0]
        chances = _chances(self._read(words, expected.context), options) if options else {}
        return next((options[label] for label, chance in chances.items() if chance >= _LIKELY), None)

    def _values(self, slots: Collection[str], asked: Sequence[str] = ()) -> dict[str, list[str]]:
        found = picked(self._sense, slots, asked, _LISTS, _SENTENCES)
        return found | {slot: [re.sub(r"['’]s$", "", it) for it in found[slot]] for slot in _PEOPLE if slot in found}

    def _unless_conferring(self, intent: Intent) -> Intent:
        """While the table talks it over, an idea counts once someone says that it is the one."""
        if not (self.conferring and self.tx.overheard and isinstance(intent, (*_FOR_THE_ASKED, Tell, Chatter))):
            return intent
        if _chances(self._read(self.line, "conferring"), ("done", "chatter"))["done"] < _DECIDED:
            return Chatter()
        return Where() if isinstance(intent, Chatter | Unplaced | Confer) else intent


def _chances(sense: Sense, labels: Collection[str], weight_of_others: float = 0, **weights: float) -> dict[str, float]:
    chances = sense.chances(lambda label: weights.get(label.means, 1) if label.means in labels else weight_of_others)
    return dict.fromkeys(labels, 0.0) | {each.means: chances[each] for each in chances if each.means in labels}
