"""What a game brings to the table. Everything outside a game's folder knows it only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Coroutine, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, cast

from pydantic import JsonValue

from agent.dialogue.buttons import Button
from agent.dialogue.common_intents import COMMON, Avoid, Declined, Help, Where
from agent.dialogue.intent import Handlers, Intent, handlers_in
from agent.dialogue.phrases import Phrase, Wording, known_words, phrases, wordings
from agent.games.extras import ModelTest, Theme, WantedModels
from agent.games.shared import answers, safety
from agent.games.shared.interview import Interview
from agent.games.shared.keepsake.book import Book
from agent.games.shared.keepsake.steps import Step
from agent.games.shared.roster import Roster
from agent.importers.table_file import validated
from agent.language.address import ADDRESS_WORD
from agent.language.matcher import Vocabulary
from agent.language.words import texts
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from agent.session.history import History, Past
from agent.session.memory import Key
from agent.session.redaction.own_words import Record, Redaction
from agent.session.redaction.schema import Schema
from agent.session.transaction import Improvisation, Script, Setting, Transaction
from agent.storage.entries import Entry, Line
from prompts import load, script
from rules.game import Form, Frozen, Refused, Rules, State

GAME_OVER = "Game over"
_SPOKEN: tuple[Wording, ...] = ("paraphrase", "help", "who")
_ANSWERS = handlers_in(answers)


Keeping = Callable[[Transaction[Any]], None]
"""Notes what some background work has found."""


@dataclass(frozen=True)
class BackgroundWork:
    """Slow work that will let a later reply be quick. It is done again whenever what it is about changes."""

    name: str  # one for each kind of work
    about: object
    needed: bool  # false for a head start, which a later piece would make up for
    work: Callable[[LanguageModel | None], Coroutine[Any, Any, Keeping | None]] = field(compare=False)


class Recording(NamedTuple):
    """A player's `voice` in a table file."""

    place: str  # as a person would look for it
    player: str | None
    file: str


class Game(ABC, Generic[State]):
    """Its state has a public `view`, whose `phase` is "setup" until play begins."""

    name: str
    rules: Rules[State]
    handlers: Handlers
    """Whatever has a handler can be said."""
    interview: Interview[Any]
    roster = Roster(most=8)
    setup_handlers: Handlers = {}
    """Beside the interview's own. A phrase of play counts during set-up too, if it has a handler here."""
    memory: Sequence[Key[Any]] = ()
    """Its own notes and gists."""
    redaction = Redaction()
    line_files: tuple[str, ...] = ("lines",)
    """In its `folder`, beside phrases.toml."""
    setup_phrases = "setup_phrases"
    reserved_phrase = ""
    """What a key says for a player who can't get it out in time, if the game has a race to speak."""

    def __init__(self) -> None:
        if missing := [kind.__name__ for kind in (Where, Help, Avoid, Declined) if kind not in self.handlers]:
            raise TypeError(f"{type(self).__name__} has no handler for {', '.join(missing)}")

    # Every game has these.

    @abstractmethod
    def players(self, state: State) -> Mapping[str, str]:
        """The people at the table in seating order, each with their character. Empty until play begins."""

    @abstractmethod
    def status(self, tx: Transaction[State]) -> str:
        """The game in one short line: `GAME_OVER` once there is nothing left to play."""

    # A game may replace these.

    @property
    def folder(self) -> str:
        """Where its phrases and lines are: under prompts/, unless it is a whole path."""
        return self.name

    def prepare(self, table: dict[str, Any], mode: str | None, folder: Path) -> Any:
        """Checks a table file's contents for `open`. `mode` is the command that was run. Raises ValueError."""
        draft: Any = validated(cast(type[Frozen], self.interview.kind.model_fields["draft"].annotation), table)
        try:
            self.roster.check([player.name for player in draft.players])
        except Refused as refusal:
            raise ValueError(f"players: {refusal}") from None
        return draft

    def open(self, tx: Transaction[State], prepared: Any) -> None:
        """The first words of a new game."""
        tx.avoid = prepared.avoid or ()
        safety.talk(tx, in_full=True)
        self.interview.go_on(tx, self.interview.kind(draft=prepared, guided=not prepared.players))

    def doubts(self, prepared: Any) -> list[str]:
        """What a table file may say, but probably doesn't mean."""
        return []

    def recordings(self, prepared: Any) -> list[Recording]:
        """The voices that a table file gives."""
        entries = enumerate(prepared.players, 1)
        return [Recording(f"players, entry {at}", each.name, each.voice) for at, each in entries if each.voice]

    def names(self, state: State) -> Mapping[str, str]:
        """The player behind each name that may speak in play."""
        return {name: player for player, character in self.players(state).items() for name in (player, character)}

    def vocabulary(self, tx: Transaction[State]) -> Vocabulary:
        """The values of each list that its phrases have slots for, by the ways to say them."""
        return {"pc": self.seats(tx)}

    def mentionable(self, vocabulary: Vocabulary) -> list[str]:
        """The ways to say the names in a vocabulary."""
        return [name for values in ("pc", "npc") for name in vocabulary.get(values, ())]

    def hint(self, tx: Transaction[State]) -> str:
        """Words that speech recognition should expect."""
        return "".join(f"{name}, " for name in self.seats(tx)) + f"{ADDRESS_WORD}."

    def carry_out(self, tx: Transaction[State], intent: Intent) -> None:
        """Calls the handler. A game extends this with whatever all its intents have in common."""
        self._handlers(tx.state)[type(intent)](tx, tx.view, intent)

    def is_acting(self, tx: Transaction[State]) -> bool:
        """Whether the table is in character, so that what isn't said to us is nearly always story."""
        return False

    def on_stage(self, state: State) -> Collection[str]:
        """The players who are likeliest to speak just now, going by the public view. Anyone else still may."""
        return ()

    def is_watching(self, tx: Transaction[State]) -> bool:
        """Whether the speaker is known to have no part in the acting, so that their questions are their own."""
        return False

    def in_conversation(self, tx: Transaction[State]) -> Collection[str]:
        """Whoever we would answer as, if a line were only talk."""
        return ()

    def calls_on_us(self, tx: Transaction[State], line: str) -> bool:
        """Whether it calls a character whom we speak for, so that any question in it is theirs to answer."""
        return False

    def answer_in(self, tx: Transaction[State], asked: Intent, words: str, *, theirs: bool) -> Intent | None:
        """What a line means while `asked` waits for words, which it may be asking of someone else.

        None takes the words as they stand.
        """
        return self.interview.meaning(tx, words, theirs=theirs) if is_setting_up(tx.state) else None

    def overhear(self, tx: Transaction[State]) -> None:
        """Talk: it may be answered in the fiction, but it is no command."""
        return

    def play_buttons(self, tx: Transaction[State], player: str | None) -> Iterator[Button]:
        """A player's, for their phone or their seat on the board. With None, the whole table's."""
        for form in tx.legal:
            yield from self.buttons_for(tx, form) if form.by in (None, player) else ()

    def awaited(self, tx: Transaction[State]) -> Sequence[str]:
        """The players whose move it is, the most pressing first. It goes by the public view."""
        seats = self.names(tx.state)
        return list(dict.fromkeys(seats[form.by] for form in tx.legal if form.by and form.by in seats))

    def latecomer(self, tx: Transaction[State], name: str) -> Intent | None:
        """What seats someone new, whose phone has joined during play. None if nobody can join."""
        return None

    def rewording(self, tx: Transaction[State], entry: Entry, player: str | None) -> Button | None:
        """What puts right the words that an earlier command left in the game, once it is too late to hear it afresh."""
        return None

    def display(self, tx: Transaction[State], player: str | None) -> dict[str, Any]:
        """The values for its pages' templates, likewise. Every page needs these two."""
        return {"view": tx.view, "waiting": self.status(tx)}

    # Secrets

    def hides_hands(self, state: State) -> bool:
        return False

    def holds_secret(self, state: State, player: str) -> bool:
        """Their page would show something now that the table may not see."""
        return False

    def taken_back(self, tx: Transaction[State], was: State, events: list[Any]) -> list[Line]:
        """`tx` undoes `events`, which had led to `was`. Returns what to say of the secrets that they showed."""
        return []

    # Silence and the clock

    def lull_after(self, tx: Transaction[State]) -> float | None:
        """After how many of the table's long silences `lull` has something to say, if it has."""
        return None

    def lull(self, tx: Transaction[State]) -> None:
        return

    def deadline(self, tx: Transaction[State]) -> int | None:
        """The seconds of play until `tick` has something to do, while a clock is running."""
        return None

    def tick(self, tx: Transaction[State]) -> None:
        """Does what has fallen due, so that the next deadline is a later one."""
        return

    # NPCs and background work

    def voices(self, state: State) -> Mapping[str, str]:
        """The catalogue name of each NPC's voice."""
        return {}

    def prompts(self, tx: Transaction[State]) -> list[Prompt]:
        """The prompt beginnings that a model should have cached."""
        return []

    def next_speech(self, tx: Transaction[State]) -> Improvisation | None:
        """One that is coming, and whose first sentence can be written before the player has spoken."""
        return None

    def background_work(self, tx: Transaction[State]) -> Sequence[BackgroundWork]:
        """The most pressing first."""
        return ()

    # Its look, its keepsake and its models

    author = ""
    unprinted_lines: tuple[str, ...] = ()
    """The occasions of lines that are said at the table, but are in no export."""

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def how_far(self, state: State) -> str:
        """For the list of saved games, where its status would say too much."""
        return ""

    def theme(self) -> Theme:
        return Theme()

    def book(self, steps: list[Step[Any]], name: str, past: Past) -> Book | None:
        """Its keepsake, called `name` if it has no title yet. Without one, a plain one is made of the story."""
        return None

    printable = ""
    """What it has to print for the table, if anything."""

    def pdf(self, state: State | None, players: int) -> bytes:
        """Of that: for a game that has begun, or else for any with so many players. Raises BadInput."""
        raise NotImplementedError

    def models(self) -> WantedModels:
        return {}

    def model_test(self) -> ModelTest | None:
        return None

    # The rest follows from its intents.

    def perform(self, tx: Transaction[State], intent: Intent) -> None:
        """Raises Refused or Unclear."""
        intent.refuse_negatives()
        self.carry_out(tx, intent)

    def seats(self, tx: Transaction[State]) -> Mapping[str, str]:
        return self.interview.seats(tx) if is_setting_up(tx.state) else self.names(tx.state)

    def people(self, tx: Transaction[State]) -> list[str]:
        """Those who have a seat, during set-up too."""
        return self.interview.people(tx) if is_setting_up(tx.state) else list(self.players(tx.state))

    def seating(self, tx: Transaction[State], name: str) -> Intent | None:
        """What gives a seat to someone new."""
        return self.interview.seating(tx, name) if is_setting_up(tx.state) else self.latecomer(tx, name)

    def buttons(self, tx: Transaction[State], player: str | None) -> Iterator[Button]:
        if not is_setting_up(tx.state):
            yield from self.play_buttons(tx, player)
        else:
            yield from self.interview.buttons(tx, player)

    def awaits(self, tx: Transaction[State], intent: Intent) -> bool:
        return is_setting_up(tx.state) or intent.is_awaited(tx, tx.view)

    def is_held_up(self, state: State) -> bool:
        """Whether the rules are waiting for someone."""
        return any(kind.holds_up_play for form in self.rules.legal(state) for kind in self.giving(form))

    def giving(self, form: Form) -> list[type[Intent]]:
        """The intents that give this kind of command."""
        return self._by_form.get(form.kind, [])

    def buttons_for(self, tx: Transaction[State], form: Form) -> list[Button]:
        return [button for kind in self.giving(form) for button in kind.buttons(tx, form)]

    def saved_intent(self, state: State, means: str, slots: Mapping[str, JsonValue]) -> Intent:
        return (COMMON | self.kinds(state))[means].saved(slots)

    def kinds(self, state: State) -> dict[str, type[Intent]]:
        """The intents that it has a handler for now, by name."""
        return {kind.means: kind for kind in self._handlers(state)}

    def phrases(self, state: State) -> tuple[Phrase, ...]:
        return self._setup_phrases if is_setting_up(state) else self._phrases

    def wordings(self, what: Wording) -> dict[str, list[str]]:
        return wordings(what, "phrases", *self.phrase_files)

    @property
    def phrase_files(self) -> tuple[str, str]:
        return self.setup_phrases, f"{self.folder}/phrases"

    @property
    def terms(self) -> list[str]:
        """Words of the rules, which show that a question is no line of the story."""
        return list(load(self.phrase_files[1]).get("terms", ()))

    @cached_property
    def script(self) -> Script:
        own = (f"{self.folder}/{name}" for name in self.line_files)
        lines = script("interview", "replies", "memory") | script("lines", *own)
        lines |= answers.script(self.folder)
        return lines | {f"{what}.{name}": ways for what in _SPOKEN for name, ways in self.wordings(what).items()}

    @cached_property
    def schema(self) -> Schema:
        intents = (*COMMON.values(), *self.all_setup_handlers, *self.handlers)
        return Schema(self.rules, (self.interview.note, *self.memory), intents)

    def _handlers(self, state: State) -> Handlers:
        return {**_ANSWERS, **(self.all_setup_handlers if is_setting_up(state) else self.handlers)}

    @cached_property
    def all_setup_handlers(self) -> Handlers:
        return {**self.interview.handlers, **self.setup_handlers}

    @cached_property
    def _by_form(self) -> dict[str, list[type[Intent]]]:
        forms = {form for kind in self.handlers for form in kind.forms}
        return {form: [kind for kind in self.handlers if form in kind.forms] for form in forms}

    @cached_property
    def _phrases(self) -> tuple[Phrase, ...]:
        own = self.phrase_files[1]
        return *phrases("phrases", COMMON.values(), macros_of=own), *phrases(own, self.handlers)

    @cached_property
    def _setup_phrases(self) -> tuple[Phrase, ...]:
        own = (phrase for path in self.phrase_files for phrase in phrases(path, self.all_setup_handlers))
        return *phrases("phrases", COMMON.values()), *own


def is_setting_up(state: Any) -> bool:
    return bool(state.view.phase == "setup")


def record_of(game: Game[Any], history: History[Any], entries: Sequence[Entry]) -> Record:
    """`entries` are those of `history`, as they are or as they were."""
    tx = Transaction(history, Setting(0, game.script))
    listed = (way for ways in game.vocabulary(tx).values() for way in ways)
    words = known_words(game.phrases(history.state)).union(texts(" ".join((*listed, *game.seats(tx), ADDRESS_WORD))))
    stand_ins, players = load("safety/stand_ins").get(game.name, {}), game.players(history.state)
    return Record(game.schema, game.redaction, stand_ins, entries, history.is_undone, words, players)
