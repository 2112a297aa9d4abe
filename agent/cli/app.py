"""The commands. Each imports what it needs when it runs, so that --help is quick."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agent.app import error_reports
from agent.cli.doctor import doctor
from agent.cli.help_text import App, Root, save_names, show_version
from agent.cli.options import Json, Llm, Model, Offers, Options, Phones, Silence, Web, with_options
from agent.storage.errors import BadInput
from agent.storage.text import harmless

app = App(
    cls=Root,
    help="Spare Chair takes the empty seat at a story-game table. Start with: sparechair duel",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Format(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"
    TEXT = "text"


class Kind(StrEnum):
    VIRTUAL = "virtual"
    PHYSICAL = "physical"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Suggestions(StrEnum):
    ALWAYS = "always"
    ASKED = "asked"
    OFF = "off"


class Talk(StrEnum):
    QUIET = "quiet"
    NORMAL = "normal"
    CHATTY = "chatty"


Table = Annotated[Path | None, typer.Option("--table", metavar="FILE", help="A game prepared ahead, in TOML.")]
Save = Annotated[str | None, typer.Option("--save", metavar="NAME", help="What to call the saved game.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Fix the dice, the cards, the plan and the wording.")
]
DiceOption = Annotated[Kind | None, typer.Option("--dice", help="Whether it rolls, or you call out real dice.")]
TalkOption = Annotated[Talk | None, typer.Option("--talk", help="How much it says unprompted.")]
Duels = Annotated[int | None, typer.Option("--duels", metavar="N", min=1, max=12, help="Duels to plan.  [default: 4]")]
Mix = Annotated[
    str | None,
    typer.Option("--mix", metavar="MIX", help="classic, beginner, friendship, backstabbing, or as Love=3,Anger=2."),
]
SaveName = Annotated[
    str, typer.Argument(metavar="NAME", help="A name that `sparechair games` lists.", autocompletion=save_names)
]
Version = Annotated[bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version.")]


@app.callback(invoke_without_command=True)
def choose(context: typer.Context, web: Web = False, phones: Phones = False, version: Version = False) -> None:
    if context.invoked_subcommand is None:
        from agent.app.menu import menu

        menu(Options(web=web, phones=phones))
    elif web or phones:
        raise BadInput(f"Put {'--phones' if phones else '--web'} after the command.")


@app.command()
@with_options(without="headphones")
def duel(options: Options, table: Table = None, save: Save = None, dice: DiceOption = None, seed: Seed = None) -> None:
    """Play a practice Duel of These Cards Have Hearts."""
    from agent.app.live_game import new_game

    new_game("hearts", "duel", table, save, seed, options, dice=dice)


@app.command()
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
    from agent.app.live_game import new_game

    new_game("hearts", "hearts", table, save, seed, options, dice=dice, duel_count=duels, talk=talk)


@app.command()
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
    from agent.app.live_game import new_game

    mode = "practice" if practice else "decade"
    settings = {"practice": practice, "cards": cards, "mix": mix, "minutes": minutes, "suggestions": suggestions}
    new_game("decade", mode, table, save, seed, options, **settings)


@app.command("cards")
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
        Paper | None, typer.Option("--paper", case_sensitive=False, help="Without it, your country's.")
    ] = None,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Outlines instead of blocks of colour.")] = False,
) -> None:
    """Write a PDF to print for Decade: the deck, character sheets and a crib."""
    from agent.cli.cards import print_kit

    print_kit(out, table, mix, players, paper, save_ink=save_ink)


@app.command()
@with_options()
def resume(
    options: Options,
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="Without it, the last game played.", autocompletion=save_names),
    ] = None,
    seed: Annotated[int | None, typer.Option("--seed", hidden=True)] = None,  # A save keeps its own.
) -> None:
    """Go on with a saved game."""
    from agent.app.live_game import resume_game

    resume_game(name, options)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A transcript (Name: words) or a recording.")],
    table: Annotated[Path, typer.Option("--table", metavar="FILE", help="The game that it is a record of.")],
    save: Save = None,
    json: Json = False,
    seed: Seed = None,
    llm: Llm = Options.llm,
    model: Model = None,
    silence: Silence = Options.silence,
    offers: Offers = True,
) -> None:
    """Run a transcript or a recording through a game, silently."""
    from agent.app.replay import replay_file

    replay_file(
        file, table, save, seed, Options(typed=True, json=json, llm=llm, model=model, silence=silence, offers=offers)
    )


@app.command()
def judge(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="JSON Lines, each with a player, an emotion and a scene.")
    ],
    json: Json = False,
    seed: Annotated[int | None, typer.Option("--seed", hidden=True)] = None,  # Nothing here is left to chance.
    llm: Llm = Options.llm,
    model: Model = None,
) -> None:
    """Suggest keep, doubt or unsure for each Decade claim in a file."""
    from agent.cli.judge import judge_file

    judge_file(file, Options(typed=True, json=True, llm=llm, model=model))


app.command()(doctor)


@app.command("settings")
def list_settings(json: Json = False) -> None:
    """Show the settings, and where things are kept."""
    from agent.cli.settings import show_settings

    show_settings(json)


@app.command()
def games(json: Json = False) -> None:
    """List the saved games."""
    from agent.cli.saves import list_games

    list_games(json)


@app.command()
def show(name: SaveName, json: Json = False) -> None:
    """Print a saved game's transcript and where it stands. With --json, its bare state."""
    from agent.cli.saves import show_game

    show_game(name, json)


@app.command()
def rename(
    name: SaveName,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME", help="A name that no other game has.")],
    json: Json = False,
) -> None:
    """Rename a saved game."""
    from agent.cli.save_management import rename_game

    rename_game(name, new_name, json)


@app.command()
def delete(
    name: SaveName, yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False, json: Json = False
) -> None:
    """Delete a saved game and its backups."""
    from agent.cli.save_management import delete_game

    delete_game(name, yes, json)


@app.command()
def restore(
    name: SaveName,
    backup: Annotated[
        str | None, typer.Argument(metavar="[BACKUP]", help="Such as year-3 or duel-2. Without it, they are listed.")
    ] = None,
    save: Save = None,
    json: Json = False,
) -> None:
    """Go back to the end of a year or a Duel, as a new game."""
    from agent.cli.save_management import restore_game

    restore_game(name, backup, save, json)


@app.command()
def export(
    name: SaveName,
    to: Annotated[Path, typer.Option("--to", metavar="FOLDER", help="Where to write.")] = Path(),
    formats: Annotated[
        list[Format] | None,
        typer.Option("--format", metavar="KIND", help="Only html, markdown or text (the transcript). May be repeated."),
    ] = None,
    json: Json = False,
) -> None:
    """Write a saved game's keepsake, as a page to print and as Markdown, and its transcript."""
    from agent.cli.export import export_game

    export_game(name, to, [each.value for each in formats or Format], json)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # A name that the terminal can't show is no reason to stop.
    error_reports.catch_elsewhere()
    try:
        app()
    except BadInput as fault:
        print(harmless(str(fault)), file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        error_reports.report(error)
        sys.exit(1)
