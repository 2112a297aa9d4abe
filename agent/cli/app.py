"""The commands that all games share. Each imports what it needs when it runs, so that --help is quick."""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from agent.app import error_reports
from agent.app.options import Options, WhisperSize
from agent.cli.games import game_commands, menu_entries
from agent.cli.help_text import App, Root, as_epilog, save_names, show_version
from agent.cli.options import (
    Address,
    Json,
    Llm,
    ModelName,
    Offers,
    Phones,
    Port,
    Save,
    Seed,
    Silence,
    Typed,
    UnusedSeed,
    Web,
    Whisper,
    with_options,
)
from agent.cli.output import watched_output
from agent.games.registry import FIRST_COMMAND, FIRST_EXAMPLES
from agent.storage.errors import BadInput
from agent.storage.text import harmless

_playing, _upkeep = App(), App()
_DEVICE = "Check it, and remember it for games. Part of its name, or default."


class Format(StrEnum):
    HTML = "html"
    MARKDOWN = "markdown"
    TEXT = "text"


SaveName = Annotated[
    str, typer.Argument(metavar="NAME", help="A name that `sparechair games` lists.", autocompletion=save_names)
]
Version = Annotated[bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version.")]


def choose(
    context: typer.Context,
    web: Web = False,
    phones: Phones = False,
    typed: Typed = False,
    address: Address = None,
    port: Port = None,
    seed: Seed = None,
    version: Version = False,
) -> None:
    given = {"phones": phones, "web": web, "typed": typed, "address": address, "port": port, "seed": seed}
    if context.invoked_subcommand is None:
        from agent.app.sitting import sit_down

        sit_down(Options(typed=typed, web=web, phones=phones, address=address, port=port), menu_entries(), seed=seed)
    elif flag := next((name for name, value in given.items() if value is not None and value is not False), None):
        raise BadInput(f"Put --{flag} after the command.")


@_playing.command(examples=("resume", "resume lighthouse --web"))
@with_options()
def resume(
    options: Options,
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="Without it, the last game played.", autocompletion=save_names),
    ] = None,
    seed: UnusedSeed = None,  # A save keeps its own.
) -> None:
    """Go on with a saved game."""
    from agent.app.live_game import resumed
    from agent.app.repair import offering_repair
    from agent.app.sitting import sit_down

    offering_repair(partial(sit_down, options, menu_entries(), partial(resumed, name)))


@_playing.command(
    examples=("replay evening.txt --table lighthouse.toml", "replay evening.txt --table lighthouse.toml --json")
)
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A transcript, a recording, or a folder of tracks.")],
    table: Annotated[Path, typer.Option("--table", metavar="FILE", help="The game that it is a record of.")],
    save: Save = None,
    json: Json = False,
    seed: Seed = None,
    llm: Llm = Options.llm,
    model: ModelName = None,
    silence: Silence = Options.silence,
    offers: Offers = True,
) -> None:
    """Run a transcript or a recording through a game, silently."""
    from agent.app.replay import replay_file

    replay_file(
        file, table, save, seed, Options(typed=True, json=json, llm=llm, model=model, silence=silence, offers=offers)
    )


@_upkeep.command(examples=("doctor", "doctor --microphone yeti", "doctor --llm ollama"))
def doctor(
    json: Annotated[bool, typer.Option("--json", help="Print one line of JSON on standard output.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="No redrawing, for screen readers.")] = False,
    sound: Annotated[bool, typer.Option("--sound", help="Check only the sound. A fault makes the status 1.")] = False,
    microphone: Annotated[str | None, typer.Option("--microphone", metavar="NAME", help=_DEVICE)] = None,
    speaker: Annotated[str | None, typer.Option("--speaker", metavar="NAME", help=_DEVICE)] = None,
    whisper: Whisper = WhisperSize.AUTO,
    llm: Llm = None,
    model: ModelName = None,
) -> None:
    """Check the microphone and the speaker, then grade a language model.

    --sound, --microphone and --speaker run only the first part, and --llm and --model only the second.
    """
    from agent.app.doctor import run_doctor

    options = Options(
        json=json, plain=plain, llm=llm, model=model, microphone=microphone, speaker=speaker, whisper=whisper
    )
    if not run_doctor(options, sound=sound):
        raise typer.Exit(1)


@_upkeep.command("settings", examples=("settings", "settings --json"))
def list_settings(json: Json = False) -> None:
    """Show the settings, and where things are kept."""
    from agent.cli.settings import show_settings

    show_settings(json)


@_upkeep.command(examples=("games", "games --json"))
def games(json: Json = False) -> None:
    """List the saved games."""
    from agent.app.saves import list_games

    list_games(json)


@_upkeep.command(examples=("show lighthouse", "show lighthouse --json"))
def show(name: SaveName, json: Json = False) -> None:
    """Print a saved game's transcript and where it stands. With --json, its bare state."""
    from agent.app.repair import offering_repair
    from agent.app.saves import show_game

    offering_repair(partial(show_game, name, json))


@_upkeep.command(examples=("rename duel-2027-01-09 friday",))
def rename(
    name: SaveName,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME", help="A name that no other game has.")],
    json: Json = False,
) -> None:
    """Rename a saved game."""
    from agent.app.saves import rename_game

    rename_game(name, new_name, json)


@_upkeep.command(examples=("delete friday", "delete lighthouse --yes"))
def delete(
    name: SaveName, yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False, json: Json = False
) -> None:
    """Delete a saved game and its backups."""
    from agent.app.saves import delete_game

    delete_game(name, yes, json)


@_upkeep.command(examples=("restore friday", "restore friday duel-1 --save again"))
def restore(
    name: SaveName,
    backup: Annotated[
        str | None, typer.Argument(metavar="[BACKUP]", help="Such as year-3 or duel-2. Without it, they are listed.")
    ] = None,
    save: Save = None,
    json: Json = False,
) -> None:
    """Go back to the end of a year or a Duel, as a new game."""
    from agent.app.saves import restore_game

    restore_game(name, backup, save, json)


@_upkeep.command(examples=("repair lighthouse",))
def repair(name: SaveName, json: Json = False) -> None:
    """Take a damaged game back to its last good point, and keep the damaged file."""
    from agent.app.repair import repair_game

    repair_game(name, json)


@_upkeep.command(examples=("export lighthouse", "export lighthouse --to keepsakes --format html"))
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
    from agent.app.export import export_game
    from agent.app.repair import offering_repair

    offering_repair(partial(export_game, name, to, [each.value for each in formats or Format], json))


def application() -> App:
    """With the commands of every game in the registry."""
    whole = App(
        cls=Root,
        help=f"Spare Chair takes the empty seat at a story-game table. Start with: sparechair {FIRST_COMMAND}",
        epilog=as_epilog(("", *FIRST_EXAMPLES, "resume", f"{FIRST_COMMAND} --help")),
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    whole.callback(invoke_without_command=True)(choose)
    own = game_commands()
    for group in (*(each.play for each in own), _playing, *(each.tools for each in own), _upkeep):
        whole.registered_commands += group.registered_commands
    return whole


app = application()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # A name that the terminal can't show is no reason to stop.
    error_reports.catch_elsewhere()
    with watched_output() as finish:
        try:
            try:
                app()
            finally:
                finish()
        except BadInput as fault:
            print(harmless(str(fault)), file=sys.stderr)
            sys.exit(2)
        except BrokenPipeError:  # Whoever was reading has had enough, as `head` does.
            sys.exit(1)
        except Exception as error:
            error_reports.report(error)
            sys.exit(1)
