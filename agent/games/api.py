"""What a game brings to the table. The loop and the session know games only through this."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from agent.dialogue.buttons import Pages
from agent.dialogue.reading import Intent, known_words
from agent.language.address import ADDRESS_WORD
from agent.language.grammar import Phrase
from agent.language.matcher import Vocabulary
from agent.language.words import texts
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from agent.session.history import History
from agent.session.redaction.own_words import OwnWords, Record
from agent.session.transaction import Script, Setting, Transaction
from agent.storage.entries import Entry, Line
from rules.game import Rules, State

GAME_OVER = "Game over"


@dataclass(frozen=True)
class BackgroundWork:
    """Slow work that will let a later reply be quick. It is done again whenever what it is about changes."""

    about: object
    needed: bool  # false for a head start, which a later piece would make up for
    work: Callable[[LanguageModel | None], Coroutine[Any, Any, None]] = field(compare=False)


class Game(Protocol[State]):
    name: str
    rules: Rules[State]
    pages: Pages[State]
    own_words: OwnWords
    triggers: str
    """The file of narration that triggers its moves, if any does."""
    has_claims: bool
    """Whether it needs the judge."""
    reserved_phrase: str
    """What a key says for a player who can't get it out in time, if the game has a race to speak."""
    waits: tuple[str, ...]
    """The kinds of command that the rules stop and wait for."""

    @property
    def script(self) -> Script: ...

    def prepare(self, table: dict[str, Any], mode: str | None, folder: Path) -> Any:
        """Checks a table file's contents for `open`. `mode` is the command that was run. Raises ValueError."""

    def doubts(self, prepared: Any) -> list[str]:
        """What a table file may say, but probably doesn't mean."""

    def open(self, tx: Transaction[State], prepared: Any) -> None:
        """The first words of a new game."""

    def perform(self, tx: Transaction[State], intent: Intent) -> None:
        """Carries out or answers an intent, or raises Refused or Unclear. Every game answers "where" and "help"."""

    def paraphrase(self, tx: Transaction[State], intent: Intent) -> str:
        """An intent in a few words, to be confirmed."""

    def awaits(self, tx: Transaction[State], intent: Intent) -> bool:
        """Whether this is the kind of thing that the speaker is expected to say now."""

    def draws_on_secrets(self, state: State, intent: Intent) -> bool:
        """Whether choosing between two readings by which is legal would give a hand away."""

    def is_whole(self, intent: Intent) -> bool:
        """Whether nothing more could be coming in the same breath, so that we may answer at a short pause."""

    def overhear(self, tx: Transaction[State]) -> None:
        """Talk: it may be answered in the fiction, but it is no command."""

    def taken_back(self, tx: Transaction[State], was: State, events: list[Any]) -> list[Line]:
        """This turn undoes `events`, which had led to `was`. Returns what to say of the secrets that they showed."""

    def lull_after(self, tx: Transaction[State]) -> float | None:
        """After how many of the table's long silences `lull` has something to say, if it has."""

    def lull(self, tx: Transaction[State]) -> None: ...

    def deadline(self, tx: Transaction[State]) -> int | None:
        """The seconds of play until `tick` has something to do, while a clock is running."""

    def tick(self, tx: Transaction[State]) -> None:
        """Does what has fallen due, so that the next deadline is a later one."""

    def seats(self, tx: Transaction[State]) -> Mapping[str, str]:
        """The player behind each name that may speak. Empty until people have sat down."""

    def players(self, state: State) -> Mapping[str, str]:
        """The people at the table in seating order, each with their character. Empty until play begins."""

    def phrases(self, state: State) -> tuple[Phrase, ...]: ...

    def vocabulary(self, tx: Transaction[State]) -> Vocabulary: ...

    def hint(self, tx: Transaction[State]) -> str:
        """Words that speech recognition should expect."""

    def voices(self, state: State) -> Mapping[str, str]:
        """The catalogue name of each NPC's voice."""

    def prompts(self, tx: Transaction[State]) -> list[Prompt]:
        """The prompt beginnings that a model should have cached."""

    def background_work(self, tx: Transaction[State]) -> BackgroundWork | None: ...

    def status(self, tx: Transaction[State]) -> str:
        """The game in one short line: `GAME_OVER` once there is nothing left to play."""


def record_of(game: Game[Any], history: History[Any], entries: Sequence[Entry]) -> Record:
    """`entries` are those of `past`, as they are or as they were."""
    tx = Transaction(history, Setting(0, game.script))
    listed = (way for ways in game.vocabulary(tx).values() for way in ways)
    words = known_words(game.phrases(history.state)).union(texts(" ".join((*listed, *game.seats(tx), ADDRESS_WORD))))
    return Record(game.own_words, entries, history.is_undone, words, game.players(history.state))
