"""Every prompt, phrase and written line, as data files. `{name}` marks a value to fill in."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any


class MissingVariable(KeyError):
    """A template needs a value that it wasn't given."""


@cache
def load(path: str) -> dict[str, Any]:
    """A TOML file in this folder, named without its suffix, such as "hearts/phrases"."""
    return tomllib.loads(files(__name__).joinpath(f"{path}.toml").read_text(encoding="utf-8"))


@cache
def variables(template: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(template) if name)


def fill(template: str, values: Mapping[str, object]) -> str:
    """
    >>> fill("I summon {card}!", {"card": "{anything}"})
    'I summon {anything}!'
    """
    if missing := variables(template) - values.keys():
        raise MissingVariable(f"{', '.join(sorted(missing))} in {template!r}")
    return template.format_map(values)


def fits(template: str, values: Mapping[str, object]) -> bool:
    """False if the template would have a blank in it, as when a character has no song."""
    return all(values.get(name) != "" for name in variables(template))


@cache
def script(*paths: str) -> dict[str, list[str]]:
    """Every list of lines in the files, by occasion. One inside a table is named `table.occasion`."""
    lines: dict[str, list[str]] = {}
    for path in paths:
        for name, value in load(path).items():
            found = {f"{name}.{key}": ways for key, ways in value.items()} if isinstance(value, dict) else {name: value}
            if twice := found.keys() & lines.keys():
                raise ValueError(f"{path} repeats {', '.join(twice)}")
            lines |= {occasion: ways for occasion, ways in found.items() if _is_lines(ways)}
    return lines


def _is_lines(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
