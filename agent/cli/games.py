"""What each game adds to the command line and the menu."""

from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from agent.app.options import MenuEntry, Options
from agent.cli.help_text import App
from agent.cli.options import Save, Seed, Table, with_options
from agent.games.registry import PACKAGES


@dataclass(frozen=True)
class GameCommands:
    """Every run imports every game's, so a command imports what it needs only when it runs."""

    menu: tuple[MenuEntry, ...]
    play: App = field(default_factory=App)  # listed first
    tools: App = field(default_factory=App)  # listed after `replay`


def game_commands() -> list[GameCommands]:
    return [
        import_module(f"{package}.cli").COMMANDS if find_spec(f"{package}.cli") else _plain_commands(name)
        for name, package in PACKAGES.items()
    ]


def menu_entries() -> list[MenuEntry]:
    return [entry for commands in game_commands() for entry in commands.menu]


def new_game(
    name: str, mode: str, table: Path | None, save: str | None, seed: int | None, options: Options, **settings: object
) -> None:
    from agent.app.live_game import begun
    from agent.app.sitting import sit_down

    sit_down(options, menu_entries(), partial(begun, name, mode, table, save, seed, **settings))


def _plain_commands(name: str) -> GameCommands:
    title = name.capitalize()
    commands = GameCommands((MenuEntry(name, name, f"A game of {title}", f"[a game of] {name}", title),))

    @commands.play.command(name, help=f"Play {title}.", examples=(name, f"{name} --typed --llm off"))
    @with_options()
    def play(options: Options, table: Table = None, save: Save = None, seed: Seed = None) -> None:
        new_game(name, name, table, save, seed, options)

    return commands
