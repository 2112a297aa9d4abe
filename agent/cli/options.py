"""The options that commands share, as they are on the command line."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from agent.app.options import Options, WhisperSize

Command = Callable[..., None]


class Kind(StrEnum):
    VIRTUAL = "virtual"
    PHYSICAL = "physical"


Table = Annotated[Path | None, Option("--table", metavar="FILE", help="A game prepared ahead, in TOML.")]
Save = Annotated[str | None, Option("--save", metavar="NAME", help="What to call the saved game.")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Fix the dice, the cards, the plan and the wording.")]
UnusedSeed = Annotated[int | None, Option("--seed", hidden=True)]
Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else, on standard output.")]
Llm = Annotated[
    str | None, Option("--llm", metavar="WHERE", help="embedded (at first), off, openai, ollama, lmstudio, or a URL.")
]
ModelName = Annotated[
    str | None, Option("--model", metavar="NAME", help="A server's model, or else a GGUF file or owner/repo[:QUANT].")
]
Silence = Annotated[
    float, Option("--silence", metavar="SECONDS", min=1, help="Quiet after your narration that passes the turn.")
]
Offers = Annotated[bool, Option("--offers/--no-offers", help="Whether it goes by meaning, as well as by phrases.")]
Whisper = Annotated[WhisperSize, Option("--whisper", help="The size of the model that hears.")]
Web = Annotated[bool, Option("--web", help="Play from a browser on this computer.")]
Phones = Annotated[bool, Option("--phones", help="The board, and a seat on each phone on the local network.")]
Typed = Annotated[bool, Option("--typed", help="Use no sound device: read standard input, and end with it.")]
Address = Annotated[str | None, Option("--address", metavar="IP", help="This computer's, for --phones.")]
Port = Annotated[int | None, Option("--port", metavar="N", min=0, max=65535, help="The board's port.")]


def _device(flag: str, purpose: str) -> Any:
    return Option(flag, metavar="NAME", help=purpose)


# For each field of `Options`.
_FLAGS = {
    "typed": Typed,
    "json": Json,
    "plain": Annotated[bool, Option("--plain", help="No status line, colour or redrawing.")],
    "llm": Llm,
    "model": ModelName,
    "silence": Silence,
    "offers": Offers,
    "headphones": Annotated[str | None, _device("--headphones", "The device that private hands are read to.")],
    "microphone": Annotated[str | None, _device("--microphone", "Part of its name, or default. Remembered.")],
    "speaker": Annotated[str | None, _device("--speaker", "Part of its name, or default. Remembered.")],
    "push_to_talk": Annotated[
        bool | None, Option("--push-to-talk/--open-microphone", help="Whether it listens only between two Enters.")
    ],
    "screen_reader": Annotated[
        bool | None, Option("--screen-reader/--no-screen-reader", help="Plain lines, no voice, and push-to-talk.")
    ],
    "patient": Annotated[bool, Option("--patient", help="Wait through everyone's stammers and long pauses.")],
    "interrupting": Annotated[
        bool, Option("--interrupting/--no-interrupting", help="Whether it listens while it speaks.")
    ],
    "whisper": Whisper,
    "web": Web,
    "phones": Phones,
    "address": Address,
    "port": Port,
}


def with_options(*, without: str = "") -> Callable[[Command], Command]:
    """Gives a command these options on the command line, gathered into its first parameter."""
    shared = [
        inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default, annotation=_FLAGS[each.name])
        for each in fields(Options)
        if each.name != without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**values: Any) -> None:
            command(Options(**{each.name: values.pop(each.name) for each in shared}), **values)

        _, *own = inspect.signature(command).parameters.values()
        gathering.__dict__["__signature__"] = inspect.Signature([*own, *shared])
        gathering.__annotations__ = {each.name: each.annotation for each in (*own, *shared)}
        return gathering

    return decorate
