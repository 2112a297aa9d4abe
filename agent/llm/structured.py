"""A flat pydantic model as a schema that every server accepts, and back from whatever the server wrote."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)

# OpenAI refuses a default, and a pattern can break llama.cpp's grammar. Validation still applies both.
_UNSENT = ("title", "default", "pattern")


def json_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Every field is required and no other allowed, as OpenAI's strict mode demands. Fields keep their order."""
    whole = model.model_json_schema()
    fields = {
        name: {key: value for key, value in field.items() if key not in _UNSENT}
        for name, field in whole.get("properties", {}).items()
    }
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return schema | {key: whole[key] for key in ("$defs",) if key in whole}


def parsed(text: str, model: type[M]) -> M | None:
    """The first object in `text` that is valid, whatever fences or chatter surround it."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for brace in re.finditer(r"\{", text):
        if brace.start() >= end:  # An object within another is not the answer.
            with suppress(ValueError, RecursionError):
                found, end = decoder.raw_decode(text, brace.start())
                if found.keys() & model.model_fields.keys():  # Or anything would pass where all have defaults.
                    return model.model_validate(found)
    return None
