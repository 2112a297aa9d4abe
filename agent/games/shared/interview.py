"""Sets up any game by asking its declared questions. The next follows from the draft, so "go back" is simply undo."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NoReturn, Self, TypeVar

from pydantic import ValidationError

from agent.dialogue.buttons import Button, Field
from agent.dialogue.common_intents import Avoid, Declined, Help, Where
from agent.dialogue.intent import Handlers, handler, handlers_in
from agent.games.shared import roster, safety
from agent.games.shared.draft_fields import DraftPlayer, Topics
from agent.games.shared.roster import Roster, Seating
from agent.games.shared.setup_form import FieldGroup, Layout, Table, drafted
from agent.games.shared.setup_intents import Answer, Choose, Confer, FillIn, Spell
from agent.language import dictation
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.memory import SETUP, Note
from agent.session.transaction import PublicTransaction, Transaction
from agent.storage.entries import Line
from rules.game import Frozen, Refused, Verbatim, listed

_SKIPS = ("skip", "no", "none")
_ASKS_BACK = re.compile(r"(?i)wh(?:at|ich)(?:['’]?s| is| are| does| do)\b")


class Draft(Frozen):
    """All that the simplest game's table file holds."""

    game: Verbatim = ""
    players: tuple[DraftPlayer, ...] = ()
    avoid: Topics | None = None


class Progress(Frozen):
    """The `setup` note, and so part of the save format. These methods suit a draft that has `players` and `avoid`."""

    draft: Any
    guided: bool  # we began with nobody at the table, as opposed to with a table file
    conferring: bool = False  # the table is talking it over

    @property
    def people(self) -> list[str]:
        return [player.name for player in self.draft.players]

    @property
    def seats(self) -> dict[str, str]:
        return {name: name for name in self.people}

    def drafting(self, **answers: object) -> Self:
        return self.but(draft=self.draft.but(**answers))

    def answering(self) -> Self:
        """Without what lasts only until the next answer."""
        return self.but(conferring=False)

    def expecting_topics(self, more: bool) -> Self:
        """For a game that goes on to ask whether anyone has another."""
        return self

    def spelled(self, name: str) -> str:
        """Whose name this is the spelling of."""
        if not (old := roster.respelled(name, self.people, within=1.0)):
            raise Refused('Say whose name it is, as in: "Zoe is spelled Z, O, E".', Cause.INCOMPLETE)
        return old

    def renamed(self, old: str, new: str) -> Self:
        players = (player.but(name=new) if player.name == old else player for player in self.draft.players)
        return self.drafting(players=tuple(players))


P = TypeVar("P", bound=Progress)


class _ProgressNote(Note[P | None]):
    def dump(self, value: P | None) -> Any:
        """Questions that have not been asked are left out."""
        return value and value.model_dump(mode="json", exclude_none=True)


@dataclass(frozen=True)
class Ask:
    question: str
    seat: int = -1  # or the whole table


@dataclass(frozen=True)
class Given(Ask):
    """Words of their own, or else one of the `choice`s that the phrases know, such as "yes" or "surprise"."""

    text: str = ""
    choice: str = ""
    choice_words: str = ""  # how the choice was put
    overheard: bool = False  # it may only be the table talking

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
    """One that is never due is only on the form."""

    name: str
    due: Due[P] = lambda now, ask: False
    read: Step[P] = lambda tx, now, answer: now  # for words, and for any choice that has no step below
    surprise: Step[P] | None = None
    skip: Step[P] | None = None  # also for "no" and "none"
    other_choice: Step[P] | None = None
    line: Wording[P] = lambda tx, now, ask: tx.line(f"ask_{ask.question}")
    help: Wording[P] = lambda tx, now, ask: tx.line("setup_help")
    has_options: bool = False  # so "what are those?" asks for help
    chatter: Callable[[str], bool] = lambda text: False  # words that are no answer, unless they were said to us
    field: Field | Callable[[P], Field] | None = None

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


def _as_given(tx: PublicTransaction, now: P, table: Table) -> P:
    return now.but(draft=drafted(type(now.draft), table), guided=False)


@dataclass(frozen=True)
class Interview(Generic[P]):
    """The first question that is due is the open one. When none is, the game begins."""

    kind: type[P]
    questions: Sequence[SetupQuestion[P] | EachSeat[P]]
    begin: Callable[[Transaction[Any], P], object]
    form: Callable[[P], Layout | None] = lambda now: None
    from_form: Callable[[PublicTransaction, P, Table], P] = _as_given
    say_renamed: Callable[[PublicTransaction, P, str, str], None] = _spelled

    @property
    def handlers(self) -> Handlers:
        """For what can be said in any game's set-up."""
        return handlers_in(
            self.answer, self.choose, self.confer, self.help, self.where, self.avoid, self.spell, self.fill_in
        )

    @cached_property
    def note(self) -> Note[P | None]:
        return _ProgressNote(SETUP, self.kind, None)

    def progress(self, tx: PublicTransaction) -> P:
        now = tx.recall(self.note)
        assert now
        return now

    def _keep(self, tx: PublicTransaction, now: P) -> None:
        """Notes how far the interview has got, unless the last answer is one that a table file couldn't hold."""
        try:
            self.kind.model_validate(self.note.dump(now))
        except ValidationError as invalid:
            cause = invalid.errors()[0]["msg"].removeprefix("Value error, ").replace("String", "An answer")
            raise Refused(re.sub(r"^\w+: ", "", cause).rstrip(".") + ". Try another.", Cause.INVALID) from None
        tx.note(self.note, now)

    def seats(self, tx: PublicTransaction) -> dict[str, str]:
        """Until play begins, anyone may speak: their name may be the very thing that we got wrong."""
        seats = now.seats if (now := tx.recall(self.note)) else {}
        if tx.heard and tx.heard.speaker:
            seats.setdefault(tx.heard.speaker, tx.heard.speaker)
        return seats

    def pending(self, now: P) -> Ask:
        return next(self._due(now))[1]

    def go_on(self, tx: Transaction[Any], now: P) -> None:
        """From here: the opening draft, or one that has been changed."""
        self._keep(tx, now)
        self.ask_or_begin(tx)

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
        answer = Given(ask.question, ask.seat, choice=intent.choice, choice_words=intent.words)
        self.go_on(tx, question.step(intent.choice)(tx, now.answering(), answer))

    @handler
    def confer(self, tx: PublicTransaction, view: object, intent: Confer) -> None:
        """The question stays open while the table talks it over."""
        self._keep(tx, self.progress(tx).but(conferring=True))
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

    @handler
    def avoid(self, tx: Transaction[Any], view: object, intent: Avoid) -> None:
        """At any question, which stays open."""
        now = self.progress(tx)
        self.go_on(tx, _avoiding(tx, now, self.pending(now), safety.topics_to_add(tx, intent.text or "")))

    @handler
    def spell(self, tx: Transaction[Any], view: object, intent: Spell) -> None:
        new = dictation.name(intent.text or "")
        self.rename(tx, intent.who or self.progress(tx).spelled(new), new)

    def rename(self, tx: Transaction[Any], old: str, new: str) -> None:
        now = self.progress(tx)
        self.say_renamed(tx, now, old, new)
        self.go_on(tx, now.renamed(old, new))

    def buttons(self, tx: PublicTransaction) -> Iterator[Button]:
        if (now := tx.recall(self.note)) and (layout := self.form(now)):
            fields = tuple(field for each in layout.sections for field in each.draw(self._fields(now, each)))
            yield FillIn().button(layout.label, "The form is filled in.", *fields, look="form", hint=layout.hint)

    @handler
    def fill_in(self, tx: Transaction[Any], view: object, intent: FillIn) -> None:
        now, answers = self.progress(tx), intent.answers
        table = now.draft.model_dump(mode="json", exclude_none=True)
        if not (layout := self.form(now)):
            raise Refused("That can't be done now.", Cause.NOT_NOW)
        for section in layout.sections:
            table |= section.read(self._fields(now, section), answers, table)
        if "avoid" in type(now.draft).model_fields:
            table["avoid"] = safety.add_from_form(tx, answers.get("avoid", ""))
        self.go_on(tx, self.from_form(tx, now, table))

    def _fields(self, now: P, section: FieldGroup) -> list[Field]:
        groups = (each.questions if isinstance(each, EachSeat) else [each] for each in self.questions)
        fields = {question.name: question.field for group in groups for question in group if question.field}
        return [field(now) if callable(field := fields[name]) else field for name in section.questions]

    def _due(self, now: P) -> Iterator[tuple[SetupQuestion[P], Ask, str | None]]:
        """In order, each with the player whom it is for."""
        for each in self.questions:
            group = each.questions if isinstance(each, EachSeat) else [each]
            seats = list(enumerate(each.players(now))) if isinstance(each, EachSeat) else [(-1, None)]
            for seat, player in seats:
                for question in group:
                    if question.due(now, ask := Ask(question.name, seat)):
                        yield question, ask, player

    def ask_or_begin(self, tx: Transaction[Any]) -> None:
        now = self.progress(tx)
        if not (pending := next(self._due(now), None)):
            tx.note(self.note, None)
            self.begin(tx, now)
            return
        question, ask, player = pending
        known = tx.heard is not None and tx.heard.speaker in now.people  # Names on lines can be trusted.
        line = question.line(tx, now, ask)
        tx.ask(line, Answer(), slot="text", values="text", to=player if known else None)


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
    field = Field("avoid", "Topics to keep out", least=0)
    return SetupQuestion(name, due, read, surprise=read, skip=read, other_choice=refusal("avoid_which"), field=field)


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
        if seat:
            return seat(tx, now, seating)
        limits.check(seating.names)
        tx.say("players", names=listed(seating.new))
        return now.drafting(players=tuple(DraftPlayer(name=each) for each in seating.names))

    details.setdefault("other_choice", refusal("need_names"))
    details.setdefault("field", Field("name", "Player {seat}", least=0))
    return SetupQuestion(name, due, read, surprise=read, skip=read, **details)
