"""Reads a phrase file.

A template has `[optional words]`, `(one|or another)`, `<macro>` and `{slot}` or `{slot:list}`. The lists `number`
and `text` are built in; the game supplies the others as it goes. `{slot:list+}` takes several values, each of which
may have a count: "Hate and two Confidence".
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import JsonValue

from agent.language.words import texts
from prompts import load

Reach = Literal["anywhere", "awaited", "addressed"]
"""When a phrase counts: whenever it is all that is said; only when it fits the moment; only when said to us."""
REACHES: tuple[Reach, ...] = ("anywhere", "awaited", "addressed")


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


@dataclass(frozen=True)
class Phrase:
    means: str
    slots: Mapping[str, JsonValue]
    reach: Reach
    pattern: Pattern
    gloss: str  # what it does, in everyday words; without one, a model is never offered it
    informs: bool = False  # it asks for information, and changes nothing
    distinct: bool = False  # out of its moment it is refused with the reason, if it was said to us
    from_anyone: bool = False  # even from a speaker who is not in the game
    polite: bool = False  # it is usually put as a question, and meant all the same
    urgent: bool = False  # it counts in any clause of any line
    ends_narration: bool = False  # it counts at the end of other talk, as "your move" does
    wary: bool = False  # it is listened for amid ordinary talk, where one badly heard word is usually another word
    unguessed: bool = False  # too slight to ask about: it is heard clearly or not at all


@cache
def grammar(*paths: str) -> tuple[Phrase, ...]:
    macros = {name: text for path in paths for name, text in load(path).get("macros", {}).items()}
    return tuple(
        Phrase(
            group["means"],
            group.get("slots", {}),
            reach,
            parse(template, macros),
            load(path).get("glosses", {}).get(group["means"], ""),
            **_traits(path, group),
        )
        for path in paths
        for group in load(path)["phrase"]
        for reach in REACHES
        for template in group.get(reach, ())
    )


def _traits(path: str, group: Mapping[str, Any]) -> dict[str, bool]:
    """A file's own `traits` are those of all its phrases."""
    return {**load(path).get("traits", {}), **group.get("traits", {})}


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
