"""Example wordings, which a reader is tuned on. prompts/readers.toml says which files each reader has.

An `[[example]]` group has what it `means`, any `slots` that it fixes, and its `lines`. In those, NAME stands for anyone
at the table and `[slot:words]` marks a value. Its `context` is a few words for the open question, or a list of such,
or "any" for all that the reader's examples have.
An `[[answer]]` to a rules question has its `name`, and the questions that it answers with `yes`, `no` or neither.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, NamedTuple

import prompts
from agent.language.address import find_address
from agent.language.classifier import labelled

NAME, ANY = "NAME", "any"
POLARITIES = ("yes", "no", "open")
_MARK = re.compile(r"\[(\w+):([^\[\]]+)\]")


class Label(NamedTuple):
    game: str  # empty if it can be meant in any
    means: str
    fixed: str = "{}"  # JSON, so that it can be a key

    @property
    def slots(self) -> dict[str, Any]:
        return dict(json.loads(self.fixed))

    @property
    def polarities(self) -> list["Label"]:
        """For a rules question: those with the same answer."""
        return [self._replace(fixed=json.dumps(self.slots | {"polarity": it}, sort_keys=True)) for it in POLARITIES]

    @property
    def family(self) -> str:
        """Labels that differ only in a detail have the same."""
        return f"{self.means} {self.slots['name']}" if self.means == "rule" else self.means


class Example(NamedTuple):
    label: Label
    line: str
    contexts: tuple[str, ...] = ()

    def parts(self) -> list[tuple[str, str]]:
        """The line in pieces, each with the slot that it fills, if any.

        >>> Example(Label("", "bid"), "make it [bid:three] then").parts()
        [('make it ', ''), ('three', 'bid'), (' then', '')]
        """
        first, *rest = _MARK.split(self.line)
        marked = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
        return [(first, ""), *(part for slot, said, after in marked for part in ((said, slot), (after, "")))]


def paths_in(folder: str) -> list[str]:
    """As `prompts.load` takes them."""
    place = files(prompts).joinpath(folder)
    names = sorted(file.name for file in place.iterdir()) if place.is_dir() else []
    return [f"{folder}/{name.removesuffix('.toml')}" for name in names if name.endswith(".toml")]


def examples(reader: str) -> list[Example]:
    about = prompts.load("readers")[reader]
    own = (
        each for folder, game in about["folders"].items() for path in paths_in(folder) for each in _in_file(path, game)
    )
    found = [*own, *(each for borrowed in about.get("borrowed", ()) for each in _borrowed(**borrowed))]
    for path in about.get("shared", ()):
        found += [Example(Label("", means), line) for means, lines in labelled(path).items() for line in lines]
    every = tuple(sorted({context for each in found for context in each.contexts} - {ANY}))
    return [each._replace(contexts=every) if each.contexts == (ANY,) else each for each in found]


def digest(reader: str) -> str:
    """Changes with whatever the reader was tuned on."""
    return hashlib.sha256(json.dumps(examples(reader)).encode()).hexdigest()


def _borrowed(path: str, kinds: list[str], means: str, every: int) -> Iterator[Example]:
    """Some of a classifier's examples."""
    lines = (line for kind in kinds for line in labelled(path)[kind][::every])
    return (Example(Label("", means), found.request if (found := find_address(line)) else line) for line in lines)


def _in_file(path: str, game: str) -> Iterator[Example]:
    book = prompts.load(path)
    groups = [*book.get("example", ())]
    groups += [
        {"means": "rule", "slots": {"name": answer["name"], "polarity": polarity}, "lines": answer[polarity]}
        for answer in book.get("answer", ())
        for polarity in POLARITIES
        if polarity in answer
    ]
    for group in groups:
        label = Label(game, group["means"], json.dumps(group.get("slots", {}), sort_keys=True))
        context = group.get("context", ())
        contexts = (context,) if isinstance(context, str) else tuple(context)
        yield from (Example(label, line.strip(), contexts) for line in group["lines"].splitlines() if line.strip())
