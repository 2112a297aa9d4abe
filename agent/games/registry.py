"""Every game that can be played, by the name that table files and saves use."""

from typing import Any

from agent.games.api import Game
from agent.games.decade.game import Decade
from agent.games.hearts.game import Hearts

GAMES: dict[str, Game[Any]] = {Hearts.name: Hearts(), Decade.name: Decade()}
