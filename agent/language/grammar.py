"""The notation of phrases.

A template has `[optional words]`, `(one|or another)`, `<macro>` and `{slot}` or `{slot:list}`. The lists `number`
and `text` are built in; the game supplies the others as it goes. `{slot:list+}` takes several values, each of which
may have a count: "Hate and two Confidence".
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from agent.language.words import texts


@dataclass(frozen=True)
class Slot:
    name: str
    values: str


@dataclass(frozen=True, eq=False)
class Choice:
    """Equal choices are one object, so that a macro is matched once a line and not once a phrase."""

    options: tuple["Pattern", ...]


Run = tuple[str, ...]
Pattern = tuple[Run | Slot | Choice, ...]


def parse(template: str, macros: Mapping[str, str]) -> Pattern:
    while "<" in template:
        template = re.sub(r"<(\w+)>", lambda name: f"({macros[name[1]]})", template)
    return (_choice(iter(re.findall(r"[][()|]|\{[^}]*\}|[^][()|{]+", template)), closer=None),)


_shared_choice = cache(Choice)


def _choice(parts: Iterator[str], closer: str | None) -> Choice:
    options: list[list[Run | Slot | Choice]] = [[]]
    for part in parts:
        if part == closer:
            break
        if part == "|":
            options.append([])
        elif part in ("(", "["):
            options[-1].append(_choice(parts, ")" if part == "(" else "]"))
        elif part in (")", "]"):
            raise ValueError(f"a phrase closes a {part} that it never opened")
        elif part.startswith("{"):
            name, _, values = part[1:-1].partition(":")
            options[-1].append(Slot(name, values or name))
        elif run := texts(part):
            options[-1].append(run)
    else:
        if closer:
            raise ValueError(f"a phrase lacks its {closer}")
    return _shared_choice(tuple(map(tuple, [*options, []] if closer == "]" else options)))
