"""What a language model is trusted with, by its size."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from agent.llm.backend import Backend


@dataclass(frozen=True)
class Profile:
    context: int  # tokens, for a prompt and its reply
    capable: bool  # It speaks with a free rein, and is asked for facts and summaries.
    fitted: bool = False  # It has our adapter, and needs no rules or examples.

    @property
    def room(self) -> int:
        """Multiplies the room for what a speaker knows. A small model reads slowly, and is confused by more."""
        return self.context // 2048 if self.capable else 1

    @property
    def freedom(self) -> int:
        """Multiplies the length of a speech."""
        return 2 if self.capable else 1

    @property
    def temperature(self) -> float:
        return 0.9 if self.capable else 0.2


SMALL = Profile(2048, capable=False)
MEDIUM = Profile(4096, capable=False)
LARGE = Profile(16384, capable=True)

_MEDIUM_FROM, _LARGE_FROM = 2.5, 4.0  # billions of parameters
_BYTES_A_BILLION = 600_000_000  # at four bits, which is how most files come
_SIZE_IN_NAME = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z])", re.IGNORECASE)
# Ours keeps its context in memory. Another local server may have been left at its default, and would cut the prompt.
_EMBEDDED_CONTEXT, _NEARBY_CONTEXT = 8192, 4096


def profile_of(backend: Backend) -> Profile:
    """A model whose size can't be told is taken to be large, as those that are named without one mostly are.

    >>> [profile_of(Backend("ollama", name)).capable for name in ("llama3.2:1b", "llama3.1:8b", "mistral")]
    [False, True, True]
    """
    billions = _billions(backend)
    profile = LARGE if billions is None or billions >= _LARGE_FROM else MEDIUM if billions >= _MEDIUM_FROM else SMALL
    most = _EMBEDDED_CONTEXT if backend.kind == "embedded" else _NEARBY_CONTEXT if backend.nearby else profile.context
    fitted = bool(backend.catalogued and backend.catalogued.adapter)
    return replace(profile, context=min(profile.context, most), fitted=fitted)


def _billions(backend: Backend) -> float | None:
    if backend.catalogued and backend.catalogued.billions:
        return backend.catalogued.billions
    if named := _SIZE_IN_NAME.search(Path(backend.model or "").name):
        return float(named[1]) / (1000 if named[2].lower() == "m" else 1)
    if backend.kind == "embedded":
        with suppress(OSError):
            return Path(backend.model or "").stat().st_size / _BYTES_A_BILLION
    return None
