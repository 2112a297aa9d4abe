"""A line being dealt with. A `PublicTransaction` holds no game state, so whatever is given one can leak no secret."""

import re
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Generic, cast

from pydantic import JsonValue

from agent.language.address import ADDRESS_WORD, address_word, taught
from agent.language.topics import mentions
from agent.llm.profiles import SMALL, Profile
from agent.llm.speech import Speech
from agent.refusals import Private
from agent.session.history import History, Moment
from agent.session.memory import DICTATED, SETUP, Held, Note, T
from agent.session.topic_filter import veiled
from agent.storage.entries import FACILITATOR, Entry, Heard, Line, Outcome, Question
from prompts import fill, fits, variables
from rules.game import Form, Frozen, State

if TYPE_CHECKING:
    from agent.dialogue.intent import Intent

_SPARE_ARTICLE = re.compile(r"\b([Yy]our|[Mm]y|[Tt]hat|little|[Pp]oor|beautiful|\w+'s) The ")  # your The Final Audit
_SPARE_STOP = re.compile(r"(?<=\b[A-Z]\.)\.(?!\.)")  # against J.R..

Script = Mapping[str, list[str]]
"""Written lines: for each occasion, the ways to say it."""


@dataclass(frozen=True)
class Improvisation:
    speech: Speech
    written: tuple[Line, ...]  # said if the model says nothing. The last also finishes what it leaves unfinished.

    def line(self, sentence: str) -> Line:
        return self.written[0].but(text=sentence, key="")

    def after(self, said: Sequence[str]) -> tuple[Line, ...]:
        if self.speech.is_whole(said) or (said and self.speech.opening_in(said[0])):
            return ()
        return self.written[-1:] if said else self.written


class Ruled(Line):
    """A line that is still said when the narration before it is cut short."""


class Unclear(Exception):
    """An intent lacks one slot, which the table can be asked for. `so_far`: if it isn't the intent being handled."""

    def __init__(self, question: str, slot: str, values: str, so_far: "Intent | None" = None) -> None:
        self.question, self.slot, self.values, self.so_far = question, slot, values, so_far


@dataclass(frozen=True)
class Setting:
    """What stays the same from line to line."""

    seed: int
    script: Script
    aloud: bool = False  # the players speak, as opposed to typing
    replayed: bool = False  # they spoke earlier, and no microphone is on
    board: bool = False  # a browser shows the game
    phones: frozenset[str] = frozenset()  # the players who have it on a phone
    server: str = ""  # where narration is sent, if it leaves this program
    profile: Profile = SMALL  # of the language model
    models: Mapping[str, Any] = field(default_factory=dict)  # those of `Game.models` that have been loaded
    fetchers: Mapping[str, Callable[[], Coroutine[Any, Any, None]]] = field(default_factory=dict)  # until each is tried
    fetch_entailer: Callable[[], Coroutine[Any, Any, None]] | None = None  # likewise, for the guard on topics


@dataclass
class Reply:
    entry: Entry
    position: int | None = None  # None if it was not journalled
    rest: list[Line | Improvisation] = field(default_factory=list)  # still to be said, starting with a model's part
    private: list[Private] = field(default_factory=list)
    puzzle: str = ""  # a request that no phrase matched
    hush: bool = False
    redraw: bool = False  # a screen may be showing words that the journal no longer has
    quit: bool = False


def with_address_word(entry: Entry) -> Entry:
    """Our lines are written with the usual address word, and teach the table's own."""
    if address_word() == ADDRESS_WORD:
        return entry
    said = tuple(line if line.story else line.but(text=taught(line.text)) for line in entry.said)
    return entry.but(said=said, question=entry.question and entry.question.but(text=taught(entry.question.text)))


class PublicTransaction:
    def __init__(self, history: History[Any], setting: Setting, heard: Heard | None, story: str) -> None:
        self.heard, self.narration, self.aloud = heard, story, setting.aloud
        self.setting, self.pending = setting, history.question
        self.owed = [line for _, line in history.owed]
        self.avoid: tuple[str, ...] = ()
        self.position, self.time = len(history.entries), history.time
        self.private: list[Private] = []
        self.reply: list[Line | Improvisation] = []
        self.gist: dict[str, JsonValue] = {}
        self.parts: list[str] = []
        self.notes: dict[str, JsonValue] = {}
        self.question: Question | None = None
        self.closes_question = False  # talk or a lull has moved the game past the open question
        self.undoable = False  # talk that moved the game on without an event
        self.addressed = False  # the line was said to us, or answers the open question
        self.answering = False  # the latter
        self.overheard = False  # it is taken as the words that we asked for, but may be the table talking it over
        self.in_character = False  # it is talk, and sounds like acting
        self.out_of_character = False  # it is talk, and is surely between the players themselves
        self.resembles: frozenset[type[Intent]] = frozenset()  # what it could have meant at another moment
        self.aside = False  # a correction, which leaves the open question open
        self.outcome: Outcome | None = None
        self.topics_added: list[str] = []
        self._used, self._story, self._recalled = history.used, history.story, history.notes
        self._addressed, self.past = history.addressed, history.past
        self._seed, self._script = setting.seed, setting.script
        self._picked: set[str] = set()
        self._wording: Random | None = None

    def chance(self, stream: str, draw: object) -> Random:
        """The same numbers for the same stream and draw, whatever else has happened."""
        return Random(f"{self._seed}/{stream}/{draw}")

    @property
    def wording(self) -> Random:
        self._wording = self._wording or self.chance("wording", self.position)
        return self._wording

    def story(self, latest: int) -> list[Moment]:
        speaker = self.heard.speaker if self.heard else None
        now = [Moment(self.position, speaker, self.narration, ours=False, gist=self.gist)] if self.narration else []
        return [*self._story[-latest:], *now][-latest:]

    def said_to(self, npc: str) -> Sequence[Moment]:
        return self._addressed.get(npc, ())

    def recall(self, note: Note[T]) -> T:
        return note.of(self._holding(note.name))

    def note(self, note: Note[T], value: T | None) -> None:
        """None forgets it."""
        saved = None if value is None else note.dump(value)
        if saved != self._holding(note.name).get(note.name):
            self.notes[note.name] = saved

    def _holding(self, name: str) -> Held:
        return self.notes if name in self.notes else self._recalled

    def note_topics(self, topics: Sequence[str]) -> None:
        """This line asked to avoid them, perhaps with reasons that are nobody's business."""
        self.topics_added = list(topics)

    def dictate(self, *words: str) -> None:
        """Words that go into the game. They count as story, so that the X-card and "forget that" can reach them."""
        DICTATED.put(self.gist, (*DICTATED.of(self.gist), *filter(None, words)))
        self.narration = self.narration or " ".join(words)

    def line(self, occasion: str, /, **values: object) -> Line:
        key, text = self._pick(occasion, values)
        return Line(text=_capitalised(text), key=key)

    def part(self, occasion: str, /, **values: object) -> str:
        """Words to go inside another line."""
        key, text = self._pick(occasion, values)
        if len(self._script[occasion]) > 1:
            self.parts.append(key)
        return text

    def _pick(self, occasion: str, values: Mapping[str, object]) -> tuple[str, str]:
        """A way to say it that hasn't been used if there is one, or else the stalest.

        It touches a topic to avoid only if every way does. Checking takes time, so it stops at the first that doesn't.
        """
        ways = {f"{occasion}/{at}": text for at, text in enumerate(self._script[occasion])}
        ways = {key: text for key, text in ways.items() if fits(text, values)} or ways  # A gap beats a fault.
        age = {key: self.position if key in self._picked else self._used.get(key, -1) for key in ways}
        while True:
            key = self.wording.choice([key for key in age if age[key] == min(age.values())])
            used = {name: values[name] for name in variables(ways[key]) if name in values}
            text = _SPARE_ARTICLE.sub(r"\1 ", fill(ways[key], veiled(used, self._script, self.avoid)))
            text = _SPARE_STOP.sub("", text)
            del age[key]
            if not age or not mentions(_capitalised(text), self.avoid):
                self._picked.add(key)
                return key, text

    def say(self, occasion: str, /, **values: object) -> None:
        self.reply.append(self.line(occasion, **values))

    def rule(self, occasion: str, /, **values: object) -> None:
        self.reply.append(Ruled(**dict(self.line(occasion, **values))))

    def narrate(self, occasion: str, speaker: str = FACILITATOR, /, **values: object) -> None:
        """Fiction that can't keep off a topic is left out, though a character must still say something."""
        line = self.line(occasion, **values)
        if speaker != FACILITATOR or not mentions(line.text, self.avoid):
            self.reply.append(self._fiction(line, speaker))

    def fiction(self, occasion: str, speaker: str, /, **values: object) -> Line:
        """A written line to stand behind a model's."""
        return self._fiction(self.line(occasion, **values), speaker)

    def _fiction(self, line: Line, speaker: str) -> Line:
        if mentions(line.text, self.avoid):
            line = self.line("neutral_narration" if speaker == FACILITATOR else "neutral_speech")
        return line.but(speaker=speaker, story=True)

    def narrate_text(self, text: str) -> None:
        """Story that the game will build on, so it is never cut."""
        self.reply.append(Ruled(text=_capitalised(text), story=True))

    def first_time(self, what: str) -> bool:
        """True once in a game for each `what`, even across an undo."""
        if first := not self.has_happened(what):
            self.parts.append(what)
        return first

    def has_happened(self, what: str) -> bool:
        return what in self._used or what in self.parts

    def has_said(self, occasion: str) -> bool:
        keys = (f"{occasion}/{at}" for at in range(len(self._script[occasion])))
        return any(key in self._picked or self._used.get(key, -1) >= 0 for key in keys)

    def say_once(self, occasion: str, /, **values: object) -> bool:
        """Coaching: said the first time that it matters, and never again."""
        if first := not self.has_said(occasion):
            self.say(occasion, **values)
        return first

    def ask(self, line: Line, intent: "Intent", **details: Any) -> None:
        self.reply.append(line)
        self.question = Question(text=line.text, means=intent.means, slots=intent.slots, **details)


class Transaction(PublicTransaction, Generic[State]):
    """With the rules and the whole state behind it. Nothing counts until the session journals it."""

    def __init__(self, history: History[State], setting: Setting, heard: Heard | None = None, story: str = "") -> None:
        super().__init__(history, setting, heard, story)
        self._rules = history.rules
        setup: Any = history.notes.get(SETUP) or {}  # It is not yet in the state.
        self.avoid = history.rules.avoid(history.state) or tuple(setup.get("draft", {}).get("avoid", ()))
        self.state = history.state
        self.commands: list[Frozen] = []
        self.events: list[Frozen] = []

    @property
    def view(self) -> Any:
        """The public half of the state."""
        return cast(Any, self.state).view

    @property
    def legal(self) -> list[Form]:
        return self._rules.legal(self.state)

    def do(self, command: Frozen) -> list[Any]:
        events = list(self._rules.decide(self.state, command))
        for event in events:
            self.state = self._rules.apply(self.state, event)
        self.commands.append(command)
        self.events += events
        return events


def _capitalised(text: str) -> str:
    """A value such as "a talking dog" may land at the start of a sentence, which an initial doesn't end."""
    return re.sub(r"(^|(?<!\.\.)(?<!\b[A-Z])\. |[!?] )([a-z])", lambda found: found[1] + found[2].upper(), text)
