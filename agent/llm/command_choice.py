"""Has a model pick the command that a request meant. It can only choose from the list, and a player confirms."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import create_model

from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from agent.llm.prompt import Prompt
from prompts import fill, load

_NONE = "none of these"
_LONGEST_REQUEST = 40  # words
_TOKENS = 40


async def choose(llm: LanguageModel, request: str, commands: Sequence[str], within: float) -> str | None:
    book, options = load("choosing"), (*commands, _NONE)
    literal: Any = Literal
    schema = create_model("Choice", command=(literal[options], ...))
    values = {
        "commands": "\n".join(f"- {each}" for each in options),
        "request": " ".join(request.split()[:_LONGEST_REQUEST]),
    }
    try:
        choice = await llm.structured(
            Prompt(book["system"], fill(book["user"], values), _TOKENS, 0.0, 1), schema, within=within
        )
    except LanguageModelUnavailable:
        return None
    return None if (command := str(dict(choice)["command"])) == _NONE else command
