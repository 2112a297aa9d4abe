"""The commands and menu entries of Hearts."""

from enum import StrEnum
from typing import Annotated

import typer

from agent.app.options import MenuEntry, Options
from agent.cli.games import GameCommands, new_game
from agent.cli.options import Kind, Save, Seed, Table, with_options

COMMANDS = GameCommands(
    menu=(
        MenuEntry(
            "hearts",
            "duel",
            title="A practice Duel of These Cards Have Hearts",
            phrase="[a|the] ([practice|practise] duel) [of hearts]",
            hint="A practice Duel",
            about="One card battle, with no cards needed. For one or two, and the best place to start.",
        ),
        MenuEntry(
            "hearts",
            "hearts",
            title="A tournament of These Cards Have Hearts",
            phrase="[a|the] (tournament [of hearts]|hearts [tournament]|these cards have hearts)",
            hint="A tournament",
            about="An evening of anime melodrama, with your own duellists, rivals and a secret.",
        ),
    )
)


class Talk(StrEnum):
    QUIET = "quiet"
    NORMAL = "normal"
    CHATTY = "chatty"


DiceOption = Annotated[Kind | None, typer.Option("--dice", help="Whether it rolls, or you call out real dice.")]
TalkOption = Annotated[Talk | None, typer.Option("--talk", help="How much it says unprompted.")]
Duels = Annotated[int | None, typer.Option("--duels", metavar="N", min=1, max=12, help="Duels to plan.  [default: 4]")]


@COMMANDS.play.command(examples=("duel", "duel --dice physical", "duel --typed --llm off"))
@with_options(without="headphones")
def duel(options: Options, table: Table = None, save: Save = None, dice: DiceOption = None, seed: Seed = None) -> None:
    """Play a practice Duel of These Cards Have Hearts."""
    new_game("hearts", "duel", table, save, seed, options, dice=dice)


@COMMANDS.play.command(examples=("hearts", "hearts --duels 3 --save friday", "hearts --table carnival.toml"))
@with_options(without="headphones")
def hearts(
    options: Options,
    table: Table = None,
    save: Save = None,
    dice: DiceOption = None,
    duels: Duels = None,
    talk: TalkOption = None,
    seed: Seed = None,
) -> None:
    """Play a whole tournament of These Cards Have Hearts."""
    new_game("hearts", "hearts", table, save, seed, options, dice=dice, duel_count=duels, talk=talk)
