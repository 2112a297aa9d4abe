"""What the home page shows and can ask for. The application provides it."""

from typing import NamedTuple, Protocol

from agent.models.store import ModelProgress
from agent.ui.web.messages import Order


class NewGame(NamedTuple):
    title: str
    about: str


class SavedGame(NamedTuple):
    name: str
    played: str
    game: str = ""  # its title
    status: str = ""
    cast: tuple[str, ...] = ()
    over: bool = False
    printable: str = ""  # what there is to print for it
    backups: tuple[str, ...] = ()
    fault: str = ""  # why it can't be opened
    repairable: bool = False  # it is damaged, and `fault` says what is still good


class DeviceChoice(NamedTuple):
    names: tuple[str, ...]
    chosen: str  # empty for the default
    working: bool


class Sound(NamedTuple):
    microphone: DeviceChoice
    speaker: DeviceChoice
    opening: bool
    level: float | None  # from 0 to 1, while the microphone is being tested
    heard: str  # in that test


class LanguageChoice(NamedTuple):
    where: str  # as --llm has it
    model: str
    described: str


class Contents(NamedTuple):
    games: tuple[NewGame, ...]
    printables: tuple[tuple[str, str], ...]  # each game that has something to print, and what
    saves: tuple[SavedGame, ...] | None  # None until they have been read
    sound: Sound | None  # None in a typed game
    language: LanguageChoice
    news: str  # what was last done
    notices: tuple[str, ...]
    starting: bool  # a game has been chosen


class Status(NamedTuple):
    """What the terminal is told. The board shows it during a game too."""

    downloads: tuple[ModelProgress, ...] = ()
    notices: tuple[str, ...] = ()


class File(NamedTuple):
    name: str
    contents: bytes


class Home(Protocol):
    def contents(self) -> Contents:
        """It is asked for ten times a second."""

    def status(self) -> Status: ...

    async def do(self, order: Order) -> None:
        """Raises BadInput."""

    async def keepsake(self, save: str) -> File:
        """Raises BadInput."""

    async def printable(self, game: str, save: str, players: int) -> File:
        """For a saved game's table, or else for any. Raises BadInput."""
