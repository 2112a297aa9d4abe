"""The models of meaning that a process has, once they are loaded. Whatever asks for one can also do without."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.language.embedding import Embedder
    from agent.language.entailment import Entailer
    from agent.language.reader import Reader

_embedder: "Embedder | None" = None
_entailer: "Entailer | None" = None
readers: dict[str, "Reader"] = {}
"""By their names in prompts/readers.toml."""


def embedder() -> "Embedder | None":
    return _embedder


def use(loaded: "Embedder | None") -> None:
    global _embedder
    _embedder = loaded


def entailer() -> "Entailer | None":
    """A slower and surer model, which is loaded only for topics to avoid."""
    return _entailer


def use_entailer(loaded: "Entailer | None") -> None:
    global _entailer
    _entailer = loaded
