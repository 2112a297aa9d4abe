"""The options of `sparechair doctor`."""

from typing import Annotated

from typer import Exit, Option

from agent.app.doctor import run_doctor
from agent.cli.options import Llm, Model, Options, WhisperSize

_DEVICE = "Check it, and remember it for games. Part of its name, or default."


def doctor(
    json: Annotated[bool, Option("--json", help="Print one line of JSON on standard output.")] = False,
    plain: Annotated[bool, Option("--plain", help="No redrawing, for screen readers.")] = False,
    sound: Annotated[bool, Option("--sound", help="Check only the sound. A fault makes the status 1.")] = False,
    microphone: Annotated[str | None, Option("--microphone", metavar="NAME", help=_DEVICE)] = None,
    speaker: Annotated[str | None, Option("--speaker", metavar="NAME", help=_DEVICE)] = None,
    whisper: Annotated[WhisperSize, Option("--whisper", help="The size of the model that hears.")] = WhisperSize.AUTO,
    llm: Llm = None,
    model: Model = None,
) -> None:
    """Check the microphone and the speaker, then grade a language model.

    --sound, --microphone and --speaker run only the first part, and --llm and --model only the second.
    """
    options = Options(
        json=json, plain=plain, llm=llm, model=model, microphone=microphone, speaker=speaker, whisper=whisper
    )
    if not run_doctor(options, sound=sound):
        raise Exit(1)
