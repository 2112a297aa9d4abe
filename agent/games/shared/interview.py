"""Sets up any game by asking its declared questions. The next follows from the draft, so "go back" is simply undo."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, NoReturn

from pydantic import ValidationError

from agent.dialogue.buttons import Button
from agent.dialogue.common_intents import Avoid, Declined, Help, Where
from agent.dialogue.intent import Handlers, Intent, handler, handlers_in
from agent.games.shared import our_name, safety, setup_reading
from agent.games.shared.lobby import Lobby, Place
from agent.games.shared.progress import P, Progress
from agent.games.shared.roster import Roster, Seating
from agent.games.shared.setup_form import Forms
from agent.games.shared.setup_intents import (
    Answer,
    Choose,
    Confer,
    Describe,
    Reseat,
    Spell,
    TakeSeat,
    Tell,
    Unplaced,
    Value,
)
from agent.games.shared.setup_reading import MISNAMED, Expected, Reply
from agent.language import dictation
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.memory import SETUP, Note
from agent.session.transaction import PublicTransaction, Transaction
from agent.storage.entries import Line
from prompts import load
from rules.game import Refused, listed

_SKIPS = ("skip", "no", "none")
_GO = ("yes", "ready", "start", "begin")
_REGARDLESS = {"anyway", "without"}
_ONESELF = (("me",), ("myself",), ("i",))
_ASKS_BACK = re.compile(r"(?i)wh(?:at|ich)(?:['’]?s| is| are| does| do)\b")


class _ProgressNote(Note[P | None]):
    def dump(self, value: P | None) -> Any:
        """Questions that have not been asked are left out, and so is whatever the pages haven't used."""
        unused = {name for name in value.for_the_pages if not getattr(value, name)} if value else set()
        return value and value.model_dump(mode="json", exclude_none=True, exclude=unused)


@dataclass(frozen=True)
class Ask:
    question: str
    seat: int = -1  # or the whole table
    both: bool = field(default=False, kw_only=True)  # the question after it is put in the same breath


@dataclass(frozen=True)
class Given(Ask):
    """Words of their own, or else one of the `choice`s that the phrases know, such as "yes" or "surprise"."""

    text: str = ""
    choice: str = ""
    choice_words: str = ""  # how the choice was put
    overheard: bool = False  # it may only be the table talking
    picked: bool = False  # out of a line, so that the text is the value alone

    def keyword(self, options: Mapping[str, Sequence[str]]) -> str:
        """The one option whose words it has, as in "oh, the quick one I think". Empty if that is in doubt."""
        said = {*texts(self.text), self.choice}
        found = [option for option, words in options.items() if said & set(words)]
        return found[0] if len(found) == 1 and "not" not in said else ""


Step = Callable[[PublicTransaction, P, Given], P]
"""Writes an answer into the draft, and says what it has to. It raises NotAnAnswer or Refused to be asked again."""
Due = Callable[[P, Ask], bool]
Wording = Callable[[PublicTransaction, P, Ask], Line]


def refusal(occasion: str) -> Step[Any]:
    def refuse(tx: PublicTransaction, now: Progress, answer: Given) -> NoReturn:
        raise Refused(tx.line(occasion).text, Cause.NOT_AN_ANSWER)

    return refuse


@dataclass(frozen=True)
class SetupQuestion(Generic[P]):
    name: str
    due: Due[P]
    read: Step[P]  # for words, and for any choice that has no step below
    surprise: Step[P] | None = None
    skip: Step[P] | None = None  # also for "no" and "none"
    other_choice: Step[P] | None = None
    line: Wording[P] = lambda tx, now, ask: tx.line(f"ask_{ask.question}" + "_both" * ask.both)
    help: Wording[P] = lambda tx, now, ask: tx.line("setup_help")
    describe: Callable[[str], Line] | None = None  # one option. Otherwise its help describes them all.
    has_options: bool = False  # so "what are those?" asks for help
    chatter: Callable[[str], bool] = lambda text: False  # words that are no answer, unless they were said to us
    roster: Roster | None = None  # if it asks who is playing
    hint: str = ""  # for speech recognition: words that its answer would follow on from

    def step(self, choice: str) -> Step[P]:
        declared = self.surprise if choice == "surprise" else self.skip if choice in _SKIPS else None
        return (declared or self.other_choice or self.read) if choice else self.read


@dataclass(frozen=True)
class EachSeat(Generic[P]):
    """All of these for the first seat, then all of them for the next."""

    players: Callable[[P], Sequence[str | None]]
    questions: Sequence[SetupQuestion[P]]


def _spelled(tx: PublicTransaction, now: Progress, old: str, new: str) -> None:
    tx.say("spelled", name=new)


@dataclass(frozen=True)
class Interview(Generic[P]):
    """The first question that is due is the open one. When none is, the game begins."""

    kind: type[P]
    questions: Sequence[SetupQuestion[P] | EachSeat[P]]
    begin: Callable[[Transaction[Any], P], object]
    forms: Forms[P] = field(default_factory=Forms)
    say_renamed: Callable[[PublicTransaction, P, str, str], None] = _spelled
    expected: Mapping[str, Expected] = field(default_factory=dict)  # by question, for those that are read by meaning
    out_of_turn: Mapping[str, Expected] = field(default_factory=dict)  # by slot. The game has a handler for `Tell`.
    # Values that the game picks out of a line for itself, and the words that are left for the reader.
    picked_first: Callable[[P, Ask, str], tuple[tuple[Value, ...], str]] = lambda now, ask, words: ((), words)

    @property
    def handlers(self) -> Handlers:
        """For what can be said in any game's set-up."""
        answers = self.answer, self.choose, self.unplaced, self.avoid, self.spell, self.reseat
        return handlers_in(*answers, self.confer, self.help, self.describe, self.where, *self._lobby.handlers)

    @cached_property
    def _lobby(self) -> Lobby[P]:
        return Lobby(self)

    @cached_property
    def _last_call(self) -> SetupQuestion[P]:
        def read(tx: PublicTransaction, now: P, answer: Given) -> P:
            if answer.choice not in _GO and not answer.keyword({"go": _GO}):
                raise NotAnAnswer(tx.line("decide_start").text)
            # "I'm ready" may come from the very player whose form has yet to be sent.
            regardless = now.starting and _REGARDLESS & set(texts(f"{answer.text} {answer.choice_words}"))
            return self._lobby.started(tx, now, () if regardless else self._lobby.typing(tx, now))

        return SetupQuestion("start", lambda now, _: now.gathering, read, line=lambda tx, *_: self._lobby.last_call(tx))

    @cached_property
    def note(self) -> Note[P | None]:
        return _ProgressNote(SETUP, self.kind, None)

    def progress(self, tx: PublicTransaction) -> P:
        now = tx.recall(self.note)
        assert now
        return now

    def keep(self, tx: PublicTransaction, now: P) -> None:
        """Notes how far the interview has got, unless the last answer is one that a table file couldn't hold."""
        try:
            self.kind.model_validate(self.note.dump(now))
        except ValidationError as invalid:
            cause = invalid.errors()[0]["msg"].removeprefix("Value error, ").replace("String", "An answer")
            raise Refused(re.sub(r"^\w+: ", "", cause).rstrip(".") + ". Try another.", Cause.INVALID) from None
        our_name.check_change(now, tx.recall(self.note))
        tx.note(self.note, now)

    def seats(self, tx: PublicTransaction) -> dict[str, str]:
        """Until play begins, anyone may speak: their name may be the very thing that we got wrong."""
        seats = now.seats if (now := tx.recall(self.note)) else {}
        if tx.heard and tx.heard.speaker:
            seats.setdefault(tx.heard.speaker, tx.heard.speaker)
        return seats

    def pending(self, now: P) -> Ask:
        return next(self._due(now))[1]

    def hint(self, tx: PublicTransaction) -> str:
        return next(self._due(now))[0].hint if (now := tx.recall(self.note)) else ""

    def go_on(self, tx: Transaction[Any], now: P) -> None:
        """From here: the opening draft, or one that has been changed."""
        self.keep(tx, self._with_answerers_ready(tx, now))
        self.ask_or_begin(tx)

    def _with_answerers_ready(self, tx: PublicTransaction, now: P) -> P:
        """Someone with no phone who has answered the last of their questions has no form left to send."""
        if not (now.gathering and not now.starting and (before := tx.recall(self.note))):
            return now
        asked, left = ({player for _, _, player in self._due(each)} for each in (before, now))
        done = asked - left - {*tx.setting.phones, *now.ready}
        return now.but(ready=(*now.ready, *(name for name in now.people if name in done)))

    def meaning(self, tx: PublicTransaction, words: str, *, theirs: bool) -> Intent | None:
        """None if there is no reader for the open question."""
        now = self.progress(tx)
        ask = self.pending(now)
        words = dictation.unlabelled(words) if ask.question in ("players", "more_players") else words
        values, rest = self.picked_first(now, ask, words)
        meant = self._read(tx, now, rest, theirs=theirs) if rest or not values else None
        if not values:
            return meant
        if isinstance(meant, Choose):
            values += (Value(slot="choice", text=meant.choice),)
        elif isinstance(meant, Tell):
            values = (*(each for each in meant.values if each.slot not in {it.slot for it in values}), *values)
        elif rest and not meant:
            values += (Value(slot="unread", text=rest),)
        return Tell(values=values, line=words)

    def _read(self, tx: PublicTransaction, now: P, words: str, *, theirs: bool) -> Intent | None:
        question, _, player = next(self._due(now))
        if not (expected := self._expected(question.name)):
            return None
        if now.described in expected.options.values():  # "That one" takes what we have just explained.
            expected = replace(expected, options={**expected.options, "yes": str(now.described)})
        # Whoever has a question to themself needn't announce that they have finished thinking.
        conferring = now.conferring and len(now.people) > 1 and not (player and tx.heard and tx.heard.speaker)
        return Reply(tx, words, expected, now.names, self.out_of_turn, theirs, conferring, now.unconfirmed).intent()

    def _expected(self, question: str) -> Expected | None:
        return self.expected.get(question) if setup_reading.is_ready() else None

    def take(self, tx: Transaction[Any], intent: Tell, step: Callable[[P, Value], P]) -> None:
        """Writes down each value that can be, and says why not for the others. The game's own go through `step`."""
        now, refusals = self.progress(tx), list[Refused]()
        for value in intent.values:
            said = len(tx.reply)
            try:
                taken = self._take(tx, now, value, intent) if value.slot in ("avoid", "players") else step(now, value)
                self.keep(tx, taken)
                now = taken
            except Refused as refusal:
                del tx.reply[said:]
                refusals.append(refusal)
        if len(refusals) == len(intent.values):
            raise refusals[0]
        tx.reply += [Line(text=str(refusal)) for refusal in refusals[:1] if str(refusal)]
        self.go_on(tx, now.but(conferring=False, described=None, talking=True))

    def _take(self, tx: PublicTransaction, now: P, value: Value, intent: Tell) -> P:
        if value.slot == "avoid":
            return _avoiding(tx, now, self.pending(now), safety.topics_told(tx, value.text, intent.line))
        speaker = tx.heard and tx.heard.speaker
        said = [speaker if speaker and texts(each) in _ONESELF else each for each in value.text.split(", ")]
        alone = "just " * bool({"just", "only"} & set(texts(intent.line)))
        if alone or re.search(r"(?i)\bme \(|\bi(?:['’]| a)m\b", intent.line):  # "It's me, I'm Ana" is one player.
            said = [each for each in said if texts(each) not in _ONESELF] or said
        if any(texts(each) in _ONESELF for each in said):
            raise Refused(tx.line("need_own_name").text, Cause.INCOMPLETE)
        new = [
            each
            for each in (dict.fromkeys(said) if speaker in said else said)
            if each.casefold() not in map(str.casefold, now.people)
        ]
        if intent.correcting and len(new) == 1 and now.people:
            name = dictation.name(new[0])
            meant = dictation.sounds_like(intent.whose or name, now.people, MISNAMED)
            if old := meant or (speaker if speaker in now.people else None):
                self.say_renamed(tx, now, old, name)
                return now.renamed(old, name)
        if not new and (speaker or len(said) > 1 or intent.correcting):
            raise NotAnAnswer(tx.line("seated_already", names=listed(now.people)).text)
        return self.question("players").read(tx, now, Given("players", text=alone + ", ".join(new or said)))

    @handler
    def unplaced(self, tx: PublicTransaction, view: object, intent: Unplaced) -> None:
        now = self.progress(tx)
        question, ask, _ = next(self._due(now))
        raise Refused(tx.line("not_an_answer", question=question.line(tx, now, ask).text).text, Cause.NOT_AN_ANSWER)

    @handler
    def describe(self, tx: Transaction[Any], view: object, intent: Describe) -> None:
        now = self.progress(tx)
        question, ask, _ = next(self._due(now))
        tx.reply.append(question.describe(intent.option) if question.describe else question.help(tx, now, ask))
        self.note_described(tx, intent.option)
        self.ask_or_begin(tx)

    def note_described(self, tx: PublicTransaction, option: str) -> None:
        self.keep(tx, self.progress(tx).but(described=option))
        tx.outcome = "answered"

    @handler
    def answer(self, tx: Transaction[Any], view: object, intent: Answer) -> None:
        now, text = self.progress(tx), intent.text or ""
        question, ask, _ = next(self._due(now))
        if tx.overheard and (now.conferring or question.chatter(text)):
            raise NotAnAnswer("")
        if question.has_options and _ASKS_BACK.match(text):
            self.help(tx, view, Help())
        else:
            answer = Given(ask.question, ask.seat, text, overheard=tx.overheard)
            self.go_on(tx, question.read(tx, now.answering(), answer))

    @handler
    def choose(self, tx: Transaction[Any], view: object, intent: Choose) -> None:
        now = self.progress(tx)
        question, ask, _ = next(self._due(now))
        if intent.choice == "yes" and now.described:
            answer = Given(ask.question, ask.seat, now.described, picked=True)
            self.go_on(tx, question.read(tx, now.answering(), answer))
            return
        expected = self._expected(question.name)
        if expected and intent.choice in ("yes", "no") and intent.choice not in expected.options:
            raise NotAnAnswer("")  # It is what they think of someone's idea.
        answer = Given(ask.question, ask.seat, choice=intent.choice, choice_words=intent.words)
        now = question.step(intent.choice)(tx, now.answering(), answer)
        if expected and ask.both and intent.choice in ("surprise", "skip"):
            second = self.question(expected.slots[1])
            now = second.step(intent.choice)(tx, now, replace(answer, question=second.name))
        self.go_on(tx, now)

    @handler
    def confer(self, tx: PublicTransaction, view: object, intent: Confer) -> None:
        """The question stays open while the table talks it over."""
        self.keep(tx, self.progress(tx).but(conferring=True))
        tx.say("conferring")
        tx.aside = True

    @handler
    def help(self, tx: Transaction[Any], view: object, intent: Help) -> None:
        now = self.progress(tx)
        question, ask, _ = next(self._due(now))
        tx.reply.append(question.help(tx, now, ask))
        self.ask_or_begin(tx)

    @handler
    def where(self, tx: Transaction[Any], view: object, intent: Where | Declined) -> None:
        if not (isinstance(intent, Where) and intent.asking):
            tx.say("setup_where")
            self.ask_or_begin(tx)
        elif (now := self.progress(tx)).gathering and not now.talking:
            self._leave_open(tx)

    @handler
    def avoid(self, tx: Transaction[Any], view: object, intent: Avoid) -> None:
        """At any question, which stays open."""
        now = self.progress(tx)
        go_on = self.go_on_quietly if now.gathering and tx.heard and tx.heard.page else self.go_on
        go_on(tx, _avoiding(tx, now, self.pending(now), safety.topics_to_add(tx, intent.text or "")))

    @handler
    def spell(self, tx: Transaction[Any], view: object, intent: Spell) -> None:
        new = dictation.name(intent.text or "")
        self.rename(tx, intent.who or self.progress(tx).spelled(new), new)

    @handler
    def reseat(self, tx: Transaction[Any], view: object, intent: Reseat) -> None:
        gone = [name for name in self.progress(tx).people if name not in intent.names]
        now = self.progress(tx).unseated()
        if intent.names:
            if gone:
                tx.say("unseated", names=listed(gone))
            now = self.question("players").read(tx, now, Given("players", text=", ".join(intent.names)))
        else:
            tx.say("names_again")
        self.go_on(tx, now)

    def rename(self, tx: Transaction[Any], old: str, new: str) -> None:
        now = self.progress(tx)
        self.say_renamed(tx, now, old, new)
        self.go_on(tx, now.renamed(old, new))

    def people(self, tx: PublicTransaction) -> list[str]:
        return now.people if (now := tx.recall(self.note)) else []

    def seating(self, tx: PublicTransaction, name: str) -> Intent | None:
        return TakeSeat(name=name) if tx.recall(self.note) else None

    def buttons(self, tx: PublicTransaction, player: str | None) -> Iterator[Button]:
        return self._lobby.buttons(tx, player) if tx.recall(self.note) else iter(())

    def lobby(self, tx: PublicTransaction) -> list[Place]:
        return self._lobby.places(tx) if tx.recall(self.note) else []

    def question(self, name: str) -> SetupQuestion[P]:
        groups = (each.questions if isinstance(each, EachSeat) else [each] for each in self.questions)
        return next((question for group in groups for question in group if question.name == name), self._last_call)

    def _asks_both(self, now: P, ask: Ask) -> bool:
        """Only the reader can tell two answers apart."""
        second = expected.slots[1:2] if (expected := self._expected(ask.question)) and expected.paired else ()
        return any(self.question(name).due(now, Ask(name, ask.seat)) for name in second)

    def _due(self, now: P) -> Iterator[tuple[SetupQuestion[P], Ask, str | None]]:
        """In order, each with the player whom it is for. Nobody is asked what their form has settled."""
        for each in () if now.gathering and now.starting else self.questions:
            group = each.questions if isinstance(each, EachSeat) else [each]
            seats = list(enumerate(each.players(now))) if isinstance(each, EachSeat) else [(-1, None)]
            for seat, player in seats:
                for question in group if player not in now.ready else ():
                    if question.due(now, ask := Ask(question.name, seat)):
                        yield question, replace(ask, both=self._asks_both(now, ask)), player
        if now.gathering:
            yield self._last_call, Ask(self._last_call.name), None

    def ask_or_begin(self, tx: Transaction[Any]) -> None:
        now = self.progress(tx)
        if not any(self._due(now)) and not now.starting and tx.heard and self._lobby.typing(tx, now):
            self.keep(tx, now := now.but(gathering=True, starting=True))
        if not (pending := next(self._due(now), None)):
            tx.note(self.note, None)
            self.begin(tx, now)
            return
        question, ask, player = pending
        known = tx.heard is not None and tx.heard.speaker in now.people  # Names on lines can be trusted.
        line = question.line(tx, now, ask)
        tx.ask(line, Answer(), slot="text", values="text", to=player if known else None)

    def go_on_quietly(self, tx: Transaction[Any], now: P) -> None:
        """After a press. The next question is put only if that has answered one that the table was talking about."""
        before, now = self.progress(tx), now.but(gathering=True)
        if self.pending(now) == self.pending(before):
            self.keep(tx, now)
            self._leave_open(tx)
        elif before.talking and not now.starting:
            self.go_on(tx, now.but(talking=False))
        else:  # They haven't heard it, so their chatter is no answer to it.
            self.keep(tx, now.but(conferring=True, described=None))
            self._leave_open(tx)

    def _leave_open(self, tx: Transaction[Any]) -> None:
        self.ask_or_begin(tx)
        tx.reply.pop()


# The questions that any game may ask.


def read_topics(tx: PublicTransaction, now: P, answer: Given) -> P:
    if topics := safety.topics_answered(tx, answer.text, answer.choice, overheard=answer.overheard):
        return _avoiding(tx, now, answer, topics)
    return now.drafting(avoid=tx.avoid).expecting_topics(more=False)


def _avoiding(tx: PublicTransaction, now: P, ask: Ask, topics: list[str]) -> P:
    """If these answer the question about topics, however they were put, the others still get their say."""
    now = now.drafting(avoid=safety.add(tx, topics))
    return now.expecting_topics(more=True) if ask.question == "avoid" else now


def topics(name: str, due: Due[P], read: Step[P] = read_topics) -> SetupQuestion[P]:
    """`name` is "avoid", or "avoid_more" for the question that follows it."""
    return SetupQuestion(name, due, read, surprise=read, skip=read, other_choice=refusal("avoid_which"))


def players(
    limits: Roster,
    name: str = "players",
    due: Due[P] = lambda now, ask: not now.people,
    seat: Callable[[PublicTransaction, P, Seating], P] | None = None,
    **details: Any,
) -> SetupQuestion[P]:
    """Who is playing? A game that has more to its seats than names, or takes them one at a time, gives `seat`."""

    def read(tx: PublicTransaction, now: P, answer: Given) -> P:
        seating = limits.add(tx, now.people, None if answer.choice else answer.text)
        now = now.but(more_coming=now.more_coming and seating.more)
        if seat:
            return seat(tx, now, seating)
        limits.check(seating.names)
        tx.say("players", names=listed(seating.new))
        return now.with_players(seating.names)

    details.setdefault("hint", load("interview")["hint_players"])
    details.setdefault("other_choice", refusal("need_names"))
    return SetupQuestion(name, due, read, surprise=read, skip=read, roster=limits, **details)
