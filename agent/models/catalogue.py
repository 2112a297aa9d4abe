"""What each model is and where it comes from, read from catalogue.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

Kind = Literal["hearing", "language", "meaning", "speakers", "voice"]

DEFAULT_HEARING = "whisper-base.en"
DEFAULT_LANGUAGE = "smollm3-3b"
SMALLER_LANGUAGE = "smollm2-1.7b"
DEFAULT_MEANING = "minilm"
DEFAULT_READER = "minilm-weights"
DEFAULT_ENTAILMENT = "deberta-base"
DEFAULT_SEGMENTATION = "segmentation"
MEGABYTE = 1_000_000

# Clearest first. The Facilitator talks most, so it gets the one that is both clear and brisk.
FACILITATOR_VOICE = "voice-kristin"
COMMENTATOR_VOICE = "voice-john"
LOW_VOICES = ("voice-bryce", "voice-john")
RECAST = {"voice-norman": "voice-john"}  # A save may name Norman, who babbles on a sentence of one or two words.
HIGH_VOICES = ("voice-ljspeech",)
FIRST_VOICES = (FACILITATOR_VOICE, LOW_VOICES[0], HIGH_VOICES[0])
"""Enough for any practice Duel. The rest are fetched when a cast needs them."""


class ModelUnavailable(Exception):
    """A model can't be prepared. The message is one line: the cause, then the fix."""


@dataclass(frozen=True)
class HubFiles:
    """Files under one folder of one repository on the hub, and roughly how many bytes they make."""

    repo: str
    folder: str
    files: tuple[str, ...]
    size: int


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    kind: Kind
    licence: str
    ready_made: HubFiles | None
    publisher: HubFiles | None
    built_size: int
    quantisation: str
    billions: float = 0.0  # of a language model's parameters
    adapter: str = ""  # a file in prompts, fitted to this model
    chat_template: str = ""  # in place of its own

    @property
    def download_size(self) -> int:
        """Roughly the bytes to fetch from the first source that is tried."""
        return next(source.size for source in (self.ready_made, self.publisher) if source)

    @property
    def files(self) -> tuple[str, ...]:
        """What a prepared folder holds, wherever it came from. The weights come last."""
        if self.kind == "hearing":
            return ("config.json", "tokenizer.json", "model.bin")
        if self.kind in ("meaning", "speakers", "voice") and self.ready_made:
            return tuple(Path(name).name for name in self.ready_made.files)
        return (f"{self.name}.gguf",)


def lookup(name: str) -> Model:
    try:
        return _catalogue()[name]
    except KeyError:
        raise ModelUnavailable(f"There is no model called {name!r}. Choose from {', '.join(names())}.") from None


def names(kind: Kind | None = None) -> list[str]:
    return [model.name for model in _catalogue().values() if kind in (None, model.kind)]


@cache
def _catalogue() -> dict[str, Model]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Model(
            name=name,
            title=table["title"],
            kind=table["kind"],
            licence=table["licence"],
            ready_made=_source(table.get("ready_made")),
            publisher=_source(table.get("publisher")),
            built_size=table.get("built_megabytes", 0) * MEGABYTE,
            quantisation=table.get("quantisation", ""),
            billions=table.get("billions", 0.0),
            adapter=table.get("adapter", ""),
            chat_template=table.get("chat_template", ""),
        )
        for name, table in tables.items()
    }


def _source(table: dict[str, Any] | None) -> HubFiles | None:
    if table is None:
        return None
    return HubFiles(table["repo"], table.get("folder", ""), tuple(table["files"]), table["megabytes"] * MEGABYTE)
