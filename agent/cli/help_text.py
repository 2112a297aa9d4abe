"""The shape of --help, and what the shell completes. Both must be quick, so this imports next to nothing."""

import os
import re
from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

Function = TypeVar("Function", bound=Callable[..., Any])

# By command. A test runs each of them.
EXAMPLES = {
    "": ("", "duel", "decade --practice", "hearts --typed --llm off", "resume", "duel --help"),
    "duel": ("duel", "duel --dice physical", "duel --typed --llm off"),
    "hearts": ("hearts", "hearts --duels 3 --save friday", "hearts --table carnival.toml"),
    "decade": ("decade --practice", "decade --cards physical --minutes 30", "decade --table lighthouse.toml --phones"),
    "cards": ("cards", "cards kit.pdf --players 6 --mix beginner --save-ink"),
    "resume": ("resume", "resume lighthouse --web"),
    "replay": ("replay evening.txt --table lighthouse.toml", "replay evening.txt --table lighthouse.toml --json"),
    "judge": ("judge claims.jsonl",),
    "doctor": ("doctor", "doctor --microphone yeti", "doctor --llm ollama"),
    "games": ("games", "games --json"),
    "show": ("show lighthouse", "show lighthouse --json"),
    "rename": ("rename duel-2027-01-09 friday",),
    "delete": ("delete friday", "delete lighthouse --yes"),
    "restore": ("restore friday", "restore friday duel-1 --save again"),
    "export": ("export lighthouse", "export lighthouse --to keepsakes --format html"),
    "settings": ("settings", "settings --json"),
}
_HEADINGS = {
    "Screen and keyboard": ("--typed", "--plain", "--screen-reader", "--json"),
    "Sound": ("--microphone", "--speaker", "--headphones", "--whisper"),
    "Taking turns": ("--push-to-talk", "--patient", "--interrupting", "--silence"),
    "Models": ("--llm", "--model", "--offers"),
    "Board": ("--web", "--phones", "--address", "--port"),
}
_SHORT_LIST = 12  # options, which are easier to read without headings


class Root(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # To check a default of None, Typer loads pydantic, which doubles the time of --help.
        for flag in self.get_params(ctx):
            flag.default = bool(flag.default)
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """With each first sentence whole, where Typer would cut it at the line's end."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in self.commands.items()])

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _write_examples("", formatter)


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        shown = [(param, row) for param in self.get_params(ctx) if (row := param.get_help_record(ctx))]
        grouped = _HEADINGS if len(shown) > _SHORT_LIST else {}
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in ("Arguments", "Options", *grouped)}
        for param, row in shown:
            usual = "Arguments" if param.param_type_name == "argument" else "Options"
            sections[next((name for name, flags in grouped.items() if param.opts[0] in flags), usual)].append(row)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _write_examples(self.name or "", formatter)


class App(typer.Typer):
    def command(self, *args: Any, **options: Any) -> Callable[[Function], Function]:
        return super().command(*args, cls=Command, **options)


def _write_examples(command: str, formatter: Any) -> None:
    if examples := EXAMPLES.get(command):
        with formatter.section("Examples"):
            for words in examples:  # Unwrapped, so that each can be pasted.
                formatter.write(f"  sparechair {words}".rstrip() + "\n")


def show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sparechair {version('sparechair')}")
        raise typer.Exit


def save_names() -> list[str]:
    from agent.storage.saves import saves

    if os.environ.get("_SPARECHAIR_COMPLETE") == "complete_bash":  # Other shells do their own quoting.
        return [re.sub(r"[ ']", r"\\\g<0>", name) for name in saves()]
    return list(saves())
