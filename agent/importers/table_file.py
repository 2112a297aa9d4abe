"""Reads a table file: a game prepared ahead, in TOML."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from agent.importers.typed_toml import advice, mended
from agent.storage.errors import BadInput, did_you_mean
from agent.storage.text import read_text, tidy

Schema = TypeVar("Schema", bound=BaseModel)

LARGEST_TABLE_FILE = 1_000_000  # bytes
_QUOTED = 80  # characters of a faulty line
_ENDLESS_KEY = re.compile(r"(?:\.\w++){200}")  # The parser's time grows with the square of its length.
_CAUSES = {
    "missing": "this is missing.",
    "string_type": "this should be text, in quotes.",
    "string_too_long": "this is longer than the limit of {max_length:,} characters.",
    "too_long": "there are {actual_length:,}, and the limit is {max_length:,}.",
    "too_short": "there should be {min_length}.",
    "bool_parsing": "this should be true or false.",
    "bool_type": "this should be true or false.",
    "greater_than_equal": "this should be at least {ge}.",
    "less_than_equal": "this should be at most {le}.",
} | dict.fromkeys(("int_parsing", "int_type", "int_from_float", "finite_number"), "this should be a whole number.")


def read_table_file(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_TABLE_FILE)
    too_deep = BadInput(f"{path}: its brackets or dotted keys are nested too deeply.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        table: dict[str, Any] = _tidied(tomllib.loads(mended(text)))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: this is not valid TOML: {_explained(str(error), text)}") from error
    except RecursionError as error:
        raise too_deep from error
    except KeyError as twice:
        raise BadInput(f"{path}: {twice.args[0]}: this is given twice.") from twice
    except ValueError as error:  # Python's own limit on digits
        number = next((at for at, line in enumerate(text.split("\n"), 1) if re.search(r"[\d_]{640}", line)), 1)
        raise BadInput(f"{path}, line {number}: this number is too long.") from error
    return table


def validated(model: type[Schema], table: dict[str, Any]) -> Schema:
    """Raises ValueError, naming the place of the first fault as a person would look for it."""
    try:
        return model.model_validate(table)
    except ValidationError as invalid:
        fault = min(invalid.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    place = ", ".join(f"entry {part + 1}" if isinstance(part, int) else part[:_QUOTED] for part in fault["loc"])
    cause = _cause(model, fault)
    raise ValueError(f"{place}: {cause}" if place else cause)


def _explained(error: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    place = re.search(r"at line (\d+)", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = tidy(lines[number - 1])[:_QUOTED]
    if error.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return f"line {number}, {line}: this is given twice. Each entry needs its own [[heading]], in double brackets."
    return f"line {number}, {line}: {error.partition(' (at ')[0].lower()[:_QUOTED]}. {advice(line)}"


def _cause(model: type[BaseModel], fault: ErrorDetails) -> str:
    kind, place = fault["type"], fault["loc"]
    if kind == "extra_forbidden":
        return "there is no such key." + _elsewhere(model, place)
    if kind == "tuple_type" and isinstance(fault["input"], dict) and len(place) == 1:
        return f"head each entry [[{place[0]}]], in double brackets."
    if kind == "model_type":
        return f"this should hold keys, such as {', '.join(list(_at(model, place).model_fields)[:4])}."
    if kind == "literal_error":
        known = re.findall(r"'(\w+)'", fault["ctx"]["expected"])
        return f"this should be {fault['ctx']['expected']}.{did_you_mean(str(fault['input']), known)}"
    if kind in _CAUSES and None not in (context := fault.get("ctx", {})).values():
        return _CAUSES[kind].format(**context)
    return fault["msg"].removeprefix("Value error, ").replace("Input should", "this should").replace("tuple", "list")


def _elsewhere(model: type[BaseModel], place: tuple[int | str, ...]) -> str:
    """The key may be misspelt, or under the wrong heading."""
    key, here = str(place[-1]), _at(model, place[:-1])
    if key in model.model_fields:
        return " It belongs at the top of the file, above the first [heading]."
    if hint := did_you_mean(key, here.model_fields):
        return hint
    homes = [heading for heading, inner in _sections(model) if key in inner.model_fields]
    return f" It belongs under {' or '.join(homes)}." if homes else f" The keys are {', '.join(here.model_fields)}."


def _sections(model: type[BaseModel]) -> Iterator[tuple[str, type[BaseModel]]]:
    for key, field in model.model_fields.items():
        if inner := _inner(field.annotation):
            yield f"[[{key}]]" if get_origin(field.annotation) is tuple else f"[{key}]", inner


def _inner(annotation: Any) -> type[BaseModel] | None:
    kinds = (annotation, *get_args(annotation))
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _at(model: type[BaseModel], place: tuple[int | str, ...]) -> type[BaseModel]:
    for key in (part for part in place if isinstance(part, str)):
        model = _inner(model.model_fields[key].annotation) or model
    return model


def _tidied(value: Any) -> Any:
    """Raises KeyError for a key that is spelt in two ways."""
    if isinstance(value, dict):
        table = {}
        for spelling, item in value.items():
            if (key := re.sub(r"[ -]", "_", tidy(spelling).lower())) in table:
                raise KeyError(key)
            table[key] = _tidied(item)
        return table
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return tidy(value) if isinstance(value, str) else value
