"""Settings from the environment: SPARECHAIR_PACE stands in for `pace`, and so on. They are never saved."""

import os
from typing import Any

from pydantic import ValidationError

from agent.storage.errors import BadInput
from agent.storage.settings import Settings

_SWITCHES = ("screen_reader", "push_to_talk", "sounds")
KEYS = ("llm", "model", "microphone", "speaker", *_SWITCHES, "pace")


def variable(key: str) -> str:
    return f"SPARECHAIR_{key.upper()}"


def overrides() -> dict[str, Any]:
    """By key. An empty variable counts as unset."""
    given = {key: text for key in KEYS if (text := os.environ.get(variable(key), "").strip())}
    try:
        return Settings.model_validate(given).model_dump(include=set(given))
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        wanted = "a number from 0.5 to 2" if key == "pace" else "on or off" if key in _SWITCHES else "text"
        raise BadInput(f"{variable(key)} should be {wanted}, not {given[key]!r}.") from None


def overridden_model() -> tuple[str, str | None] | None:
    """`llm` and `model` are one choice, as their options are: a model alone means the embedded server."""
    given = overrides()
    return (given.get("llm", "embedded"), given.get("model")) if given.keys() & {"llm", "model"} else None
