"""The options of `sparechair doctor`."""

from typing import Annotated

import typer

from agent.cli.doctoring import run_doctor
from agent.cli.options import Options


def doctor(
    json: Annotated[bool, typer.Option("--json", help="Print one line of JSON on standard output.")] = False,
    llm: Annotated[
        str | None,
        typer.Option("--llm", metavar="WHERE", help="embedded (at first), off, openai, ollama, lmstudio, or a URL."),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="NAME", help="A server's model, or else a GGUF file or owner/repo[:QUANT]."),
    ] = None,
) -> None:
    """Grade a language model on speed, guards and judging, beside the default."""
    if not run_doctor(Options(json=json, llm=llm, model=model)):
        raise typer.Exit(1)
