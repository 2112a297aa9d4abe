"""Finds and rewrites the marked strings in the JSON of a command, an event or any other `Frozen`."""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from rules.game import Frozen, OwnWords, Text

Marker = OwnWords | Text
Path = tuple[str | int, ...]


class Marked(NamedTuple):
    path: Path  # of a key, it is the path of that key's value
    marker: Marker
    text: str


def marked(hint: Any, dump: Any) -> list[Marked]:
    """Each marked string in `dump`, which is the JSON of a value of the type `hint`."""
    found = []

    def note(each: Marked) -> str:
        found.append(each)
        return each.text

    rewritten(hint, dump, note)
    return found


def rewritten(hint: Any, dump: Any, change: Callable[[Marked], str], path: Path = ()) -> Any:
    """A copy of `dump`, with what `change` gives for each marked string, be it a value or a key."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        marker = next((each for each in args[1:] if isinstance(each, Marker)), None)
        return change(Marked(path, marker, dump)) if marker else rewritten(args[0], dump, change, path)
    if origin in (Union, UnionType):
        for arm in args:
            if _could_be(arm, dump):
                return rewritten(arm, dump, change, path)
        raise ValueError(f"the value at {path} is none of the types that it may be")
    if origin in (tuple, list):
        hints = args[:1] * len(dump) if origin is list or ... in args else args
        items = enumerate(zip(hints, dump, strict=True))
        return type(dump)(rewritten(each, item, change, (*path, at)) for at, (each, item) in items)
    if origin is dict:
        return {
            rewritten(args[0], key, change, (*path, key)): rewritten(args[1], item, change, (*path, key))
            for key, item in dump.items()
        }
    if _is_model(hint):
        return {name: rewritten(hints_of(hint)[name], item, change, (*path, name)) for name, item in dump.items()}
    return dump


@cache
def hints_of(model: type[Frozen]) -> dict[str, Any]:
    """Each field's type, with its markers."""
    model.model_rebuild()  # A model that refers to itself has no types until it is built.
    return {name: field.rebuild_annotation() for name, field in model.model_fields.items()}


def _is_model(hint: Any) -> bool:
    return get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Frozen)


def _could_be(hint: Any, dump: Any) -> bool:
    """Which arm of a union it is: models are told apart by their fields and `kind`, and the rest by their shape."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _could_be(args[0], dump)
    if origin in (Union, UnionType):
        return any(_could_be(arm, dump) for arm in args)
    if origin is Literal:
        return dump in args
    if _is_model(hint):
        hints = hints_of(hint)
        fits = isinstance(dump, dict) and dump.keys() <= hints.keys()
        return fits and ("kind" not in dump or _could_be(hints["kind"], dump["kind"]))
    shape = origin or hint
    if shape in (tuple, list):
        return isinstance(dump, tuple | list)
    return isinstance(dump, shape) or issubclass(shape, type(dump))  # An enum's JSON is its value.
