"""The shape of --help, and what the shell completes. Both must be quick, so this imports next to nothing."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

Function = TypeVar("Function", bound=Callable[..., Any])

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
        flags = [each for each in self.get_params(ctx) if getattr(each, "is_flag", False)]
        for flag in flags:
            flag.default = bool(flag.default)
        if "--help" in args[1:] or "--version" in args:
            self.params = [each for each in self.params if each in flags or each.opts[0] in " ".join(args)]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """With each first sentence whole, where Typer would cut it at the line's end."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in self.commands.items()])

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        _write_examples(self.epilog, formatter)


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
        _write_examples(self.epilog, formatter)


class App(typer.Typer):
    def command(self, *args: Any, examples: Sequence[str] = (), **options: Any) -> Callable[[Function], Function]:
        """A test runs each of the examples."""
        return super().command(*args, cls=Command, epilog=as_epilog(examples), **options)


def as_epilog(examples: Sequence[str]) -> str:
    return "\n".join(f"sparechair {words}".rstrip() for words in examples)


def _write_examples(epilog: str | None, formatter: Any) -> None:
    if epilog:
        with formatter.section("Examples"):
            for line in epilog.splitlines():  # Unwrapped, so that each can be pasted.
                formatter.write(f"  {line}\n")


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
