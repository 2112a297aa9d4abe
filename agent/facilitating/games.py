"""Every game that can be played, by the name that table files and saves use."""

from typing import Any

from agent.facilitating.decade.facilitator import Decade
from agent.facilitating.game import Game
from agent.facilitating.hearts.facilitator import Hearts

GAMES: dict[str, Game[Any]] = {Hearts.name: Hearts(), Decade.name: Decade()}
