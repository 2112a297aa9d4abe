"""Every game that can be played. Nothing else outside a game's folder names one, and each is imported when asked for.

A game's package has `game.py`, whose `GAME` is a `Game`. It may have `cli.py`, whose `COMMANDS` is a `GameCommands`.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agent.games.api import Game

PACKAGES = {
    "hearts": "agent.games.hearts",
    "decade": "agent.games.decade",
}
"""By the name that table files and saves use, in the order of --help and the menu."""

# Where a newcomer is sent.
FIRST_COMMAND = "duel"
FIRST_EXAMPLES = (FIRST_COMMAND, "decade --practice", "hearts --typed --llm off")


class _Games(Mapping[str, "Game[Any]"]):
    def __getitem__(self, name: str) -> "Game[Any]":
        game: Game[Any] = import_module(f"{PACKAGES[name]}.game").GAME
        return game

    def __contains__(self, name: object) -> bool:
        return name in PACKAGES

    def __iter__(self) -> Iterator[str]:
        return iter(PACKAGES)

    def __len__(self) -> int:
        return len(PACKAGES)


GAMES = _Games()
