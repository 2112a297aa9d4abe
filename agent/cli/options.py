"""The options that every way of playing shares."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

from typer import Option

Command = Callable[..., None]


class WhisperSize(StrEnum):
    AUTO = "auto"
    BASE = "base"
    SMALL = "small"


Json = Annotated[bool, Option("--json", help="Print JSON Lines, and nothing else, on standard output.")]
Llm = Annotated[
    str | None, Option("--llm", metavar="WHERE", help="embedded (at first), off, openai, ollama, lmstudio, or a URL.")
]
Model = Annotated[
    str | None, Option("--model", metavar="NAME", help="A server's model, or else a GGUF file or owner/repo[:QUANT].")
]
Silence = Annotated[
    float, Option("--silence", metavar="SECONDS", min=1, help="Quiet after your narration that passes the turn.")
]
Offers = Annotated[bool, Option("--offers/--no-offers", help="Whether it spots moves by their meaning.")]
Web = Annotated[bool, Option("--web", help="Show the board in a browser on this computer.")]
Phones = Annotated[bool, Option("--phones", help="The board, and a seat on each phone on the local network.")]


def _device(flag: str, purpose: str) -> Any:
    return Option(flag, metavar="NAME", help=purpose)


@dataclass(frozen=True)
class Options:
    """Where there is a None, it leaves room for a remembered choice."""

    typed: Annotated[bool, Option("--typed", help="Use no sound device: read standard input, and end with it.")] = False
    json: Json = False
    plain: Annotated[bool, Option("--plain", help="No status line, colour or redrawing.")] = False
    llm: Llm = None
    model: Model = None
    silence: Silence = 6.0  # seconds; well past a pause for thought
    offers: Offers = True
    headphones: Annotated[str | None, _device("--headphones", "The device that private hands are read to.")] = None
    microphone: Annotated[str | None, _device("--microphone", "Part of its name, or default. Remembered.")] = None
    speaker: Annotated[str | None, _device("--speaker", "Part of its name, or default. Remembered.")] = None
    push_to_talk: Annotated[
        bool | None, Option("--push-to-talk/--open-microphone", help="Whether it listens only between two Enters.")
    ] = None
    screen_reader: Annotated[
        bool | None, Option("--screen-reader/--no-screen-reader", help="Plain lines, no voice, and push-to-talk.")
    ] = None
    patient: Annotated[bool, Option("--patient", help="Wait through everyone's stammers and long pauses.")] = False
    interrupting: Annotated[
        bool, Option("--interrupting/--no-interrupting", help="Whether it listens while it speaks.")
    ] = True
    whisper: Annotated[WhisperSize, Option("--whisper", help="The size of the model that hears.")] = WhisperSize.AUTO
    web: Web = False
    phones: Phones = False
    address: Annotated[str | None, Option("--address", metavar="IP", help="This computer's, for --phones.")] = None
    port: Annotated[int | None, Option("--port", metavar="N", min=0, max=65535, help="The board's port.")] = None

    @property
    def has_board(self) -> bool:
        return self.web or self.phones


def with_options(*, without: str = "") -> Callable[[Command], Command]:
    """Gives a command these options on the command line, gathered into its first parameter."""
    shared = [
        inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default, annotation=each.type)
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
