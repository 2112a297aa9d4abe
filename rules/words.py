"""Finds and rewrites the strings in some JSON, by the markers in the type that it was dumped from."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from rules.game import Frozen, OwnWords, Text

Marker = OwnWords | Text
Path = tuple[str | int, ...]


class Marked(NamedTuple):
    path: Path  # of a key, it is the path of that key's value
    marker: Marker | None  # None: no type accounts for it, so it may be anything
    text: str


Change = Callable[[Marked], str]
Walk = Callable[[Any, Change, Path], Any]


def marked(hint: Any, dump: Any, path: Path = ()) -> list[Marked]:
    """Each string in `dump`, the JSON of a value of the type `hint`, but for those that the type itself lists."""
    found = []

    def note(each: Marked) -> str:
        found.append(each)
        return each.text

    rewritten(hint, dump, note, path)
    return found


def rewritten(hint: Any, dump: Any, change: Change, path: Path = ()) -> Any:
    """A copy of `dump`, with what `change` gives for each of those strings, be it a value or a key."""
    return _walk(hint)(dump, change, path)


@cache
def hints_of(model: type[Frozen]) -> dict[str, Any]:
    """Each field's type, with its markers, by its key in the JSON."""
    model.model_rebuild()  # A model that refers to itself has no types until it is built.
    return {field.serialization_alias or name: field.rebuild_annotation() for name, field in model.model_fields.items()}


def marker_of(hint: Any) -> Marker | None:
    """It holds for every string inside. Of two, the outer one counts."""
    extras = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    return next((each for each in reversed(extras) if isinstance(each, Marker)), None)


@cache
def _walk(hint: Any) -> Walk:
    """Worked out once for each type, since an X-card reads the whole journal."""
    if marker := marker_of(hint):
        return lambda dump, change, path: _every_string(dump, change, path, marker)
    arms = _arms(hint)
    if len(arms) == 1 and arms[0] is hint:
        fits, walk = _test(hint), _parts(hint)
        return lambda dump, change, path: (walk if fits(dump) else _every_string)(dump, change, path)
    walks = [(_test(arm), _walk(arm)) for arm in arms]
    kinds = {kind: _walk(arm) for arm in arms if _is_model(arm) for kind in get_args(hints_of(arm).get("kind"))}

    def either(dump: Any, change: Change, path: Path) -> Any:
        by_kind = kinds.get(str(dump.get("kind"))) if isinstance(dump, dict) else None
        return (by_kind or next((walk for fits, walk in walks if fits(dump)), _every_string))(dump, change, path)

    return either


def _parts(hint: Any) -> Walk:
    """For JSON that has the shape of this type, which is no union."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (tuple, list):
        items, any_length = [_walk(arg) for arg in args if arg is not ...], origin is list or ... in args
        return lambda dump, change, path: type(dump)(
            items[0 if any_length else at](item, change, (*path, at)) for at, item in enumerate(dump)
        )
    if origin is dict:
        keys, values = map(_walk, args)
        return lambda dump, change, path: {
            keys(key, change, (*path, key)): values(item, change, (*path, key)) for key, item in dump.items()
        }
    if _is_model(hint):
        fields = cache(lambda name: _walk(hints_of(hint).get(name, Any)))
        return lambda dump, change, path: {key: fields(key)(item, change, (*path, key)) for key, item in dump.items()}
    return (lambda dump, change, path: dump) if _listed(hint) else _every_string


def _every_string(dump: Any, change: Change, path: Path, marker: Marker | None = None) -> Any:
    if isinstance(dump, dict):
        return {
            change(Marked((*path, key), marker, key)): _every_string(item, change, (*path, key), marker)
            for key, item in dump.items()
        }
    if isinstance(dump, list | tuple):
        return type(dump)(_every_string(item, change, (*path, at), marker) for at, item in enumerate(dump))
    return change(Marked(path, marker, dump)) if isinstance(dump, str) else dump


def _arms(hint: Any) -> list[Any]:
    """Those of a union, however it is nested, or else the one type."""
    if get_origin(hint) is Annotated and not marker_of(hint):
        return _arms(get_args(hint)[0])
    return [arm for each in get_args(hint) for arm in _arms(each)] if get_origin(hint) in (Union, UnionType) else [hint]


def _test(hint: Any) -> Callable[[Any], bool]:
    """Whether some JSON could be of this type: a model is told by its `kind` or its keys, and the rest by shape."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Annotated, Union, UnionType):
        tests = [_test(arm) for arm in (args[:1] if origin is Annotated else args)]
        return lambda dump: any(fits(dump) for fits in tests)
    if values := _listed(hint):
        return lambda dump: dump in values
    if _is_model(hint):
        hints = hints_of(hint)
        if kinds := _listed(hints.get("kind")):
            return lambda dump: isinstance(dump, dict) and dump.get("kind") in kinds
        return lambda dump: isinstance(dump, dict) and dump.keys() <= hints.keys()
    if origin in (tuple, list):
        return lambda dump: isinstance(dump, tuple | list) and (origin is list or ... in args or len(dump) == len(args))
    shape = origin or hint
    return lambda dump: shape in (str, dict) and isinstance(dump, shape)


def _listed(hint: Any) -> tuple[object, ...]:
    """The only values that it may have, as JSON, if it lists them."""
    if isinstance(hint, type) and issubclass(hint, Enum):
        return tuple(each.value for each in hint)
    return get_args(hint) if get_origin(hint) is Literal else ()


def _is_model(hint: Any) -> bool:
    return get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Frozen)
