"""What the board's templates and the keepsake's have in common: each sees the game's own, and its values."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined

from agent.games.api import Game
from agent.ui import artwork
from rules.game import listed


def environment_for(game: Game[Any], package: str, **options: Any) -> Environment:
    """The templates of `package`, with the game's under `game/`. Every value is escaped."""
    theme = game.theme()
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PrefixLoader({"game": FileSystemLoader(theme.templates or [])})]),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    environment.filters |= {"listed": lambda words: listed(list(words)), **theme.filters}
    environment.globals |= {"artwork": artwork, "game_title": game.title, **theme.values}
    return environment
