"""The one model of meaning that a process has, once it is loaded. Whatever asks for it can also do without."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.understanding.embedding import Embedder

_embedder: "Embedder | None" = None


def embedder() -> "Embedder | None":
    return _embedder


def use(loaded: "Embedder | None") -> None:
    global _embedder
    _embedder = loaded
