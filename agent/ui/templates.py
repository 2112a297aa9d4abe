"""What the board's templates and the keepsake's have in common: each sees the game's own, and its values."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined

from agent.games.api import Game
from agent.games.extras import Theme
from agent.ui import artwork
from rules.game import listed


def environment_for(game: Game[Any] | None, package: str, **options: Any) -> Environment:
    """The templates of `package`, with the game's under `game/`. Every value is escaped."""
    theme = game.theme() if game else Theme()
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
    environment.globals |= {"artwork": artwork, "game_title": game and game.title, **theme.values}
    return environment
