"""The commands and menu entries of Decade."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agent.app.options import MenuEntry, Options
from agent.cli.games import GameCommands, new_game
from agent.cli.options import Json, Kind, Llm, ModelName, Save, Seed, Table, UnusedSeed, with_options

COMMANDS = GameCommands(
    menu=(
        MenuEntry(
            "decade",
            "practice",
            title="Learn Decade in ten minutes",
            phrase="[to] (learn|practice|practise|teach me|teach us) decade [in ten minutes]",
            hint="Learn Decade",
            settings={"practice": True},
            about="A short party with simulated Guests. For one to three.",
        ),
        MenuEntry(
            "decade",
            "decade",
            title="A campaign of Decade",
            phrase="[a|the] (campaign [of decade]|decade [campaign])",
            hint="A campaign of Decade",
            about="Ten New Year's Eves among old friends, an hour each. Best with four to eight.",
        ),
    )
)


class PaperSize(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Suggestions(StrEnum):
    ALWAYS = "always"
    ASKED = "asked"
    OFF = "off"


Mix = Annotated[
    str | None,
    typer.Option("--mix", metavar="MIX", help="classic, beginner, friendship, backstabbing, or as Love=3,Anger=2."),
]


@COMMANDS.play.command(
    examples=("decade --practice", "decade --cards physical --minutes 30", "decade --table lighthouse.toml --phones")
)
@with_options(without="offers")
def decade(
    options: Options,
    table: Table = None,
    save: Save = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Learn it in ten minutes, with simulated Guests.")
    ] = False,
    cards: Annotated[Kind | None, typer.Option("--cards", help="Whether it deals, or you hold real cards.")] = None,
    mix: Mix = None,
    minutes: Annotated[
        int | None, typer.Option("--minutes", metavar="N", min=10, max=60, help="Shorten the hour.  [default: 60]")
    ] = None,
    suggestions: Annotated[
        Suggestions | None, typer.Option("--suggestions", help="When it gives its view of a claim.  [default: always]")
    ] = None,
    seed: Seed = None,
) -> None:
    """Play Decade: ten New Year's Eves, for four to eight players, or fewer as a variant."""
    mode = "practice" if practice else "decade"
    settings = {"practice": practice, "cards": cards, "mix": mix, "minutes": minutes, "suggestions": suggestions}
    new_game("decade", mode, table, save, seed, options, **settings)


@COMMANDS.play.command("cards", examples=("cards", "cards kit.pdf --players 6 --mix beginner --save-ink"))
def print_cards(
    out: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Without it, decade-cards.pdf.")] = None,
    table: Annotated[
        Path | None, typer.Option("--table", metavar="FILE", help="Take the mix and names from it.")
    ] = None,
    mix: Mix = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", min=1, max=8, help="How many play.  [default: 4]")
    ] = None,
    paper: Annotated[
        PaperSize | None, typer.Option("--paper", case_sensitive=False, help="Without it, your country's.")
    ] = None,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Outlines instead of blocks of colour.")] = False,
) -> None:
    """Write a PDF to print for Decade: the deck, character sheets and a crib."""
    from agent.games.decade.kit.kit_file import print_kit

    print_kit(out, table, mix, players, paper, save_ink=save_ink)


@COMMANDS.tools.command(examples=("judge claims.jsonl",))
def judge(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="JSON Lines, each with a player, an emotion and a scene.")
    ],
    json: Json = False,
    seed: UnusedSeed = None,  # Nothing here is left to chance.
    llm: Llm = Options.llm,
    model: ModelName = None,
) -> None:
    """Suggest keep, doubt or unsure for each Decade claim in a file."""
    from agent.games.decade.judge.claims_file import judge_file

    judge_file(file, Options(typed=True, json=True, llm=llm, model=model))
