"""Sorts a line into kinds that are given by example, with a linear probe over its words and its meaning."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

import prompts
from agent.language import meaning
from agent.language.move_spotter import Chances, terms

if TYPE_CHECKING:
    from agent.language.embedding import Embedder, Vector


def chances(examples: str, line: str) -> Chances:
    """`examples` names a TOML file in `prompts`, with its weights alongside. Safe from any thread.

    Without the model of meaning, weights that were fitted to the words alone are used.
    """
    return _chances(examples, line, meaning.embedder())


def chances_by_words(examples: str, line: str) -> Chances:
    """Less sure, but quick enough for thousands of lines, and the same whatever has been loaded."""
    return _chances.__wrapped__(examples, line, None)


def labelled(examples: str) -> dict[str, list[str]]:
    return {label: block.strip().splitlines() for label, block in prompts.load(examples)["examples"].items()}


def digest(examples: str) -> str:
    """Changes with whatever the weights were fitted to."""
    return hashlib.sha256(json.dumps(labelled(examples)).encode()).hexdigest()


def features(line: str, places: Mapping[str, int], embedder: "Embedder | None") -> "Vector":
    import numpy as np

    found, present = terms(line), np.zeros(len(places), np.float32)
    present[[places[term] for term in found if term in places]] = (len(found) + 1) ** -0.5
    return np.concatenate([present, embedder.embed(line)]) if embedder else present


@cache
def fitted(examples: str) -> tuple[dict[str, int], dict[str, "Vector"]]:
    """The place of each term, and the arrays of the file."""
    import numpy as np

    with files(prompts).joinpath(*f"{examples}.npz".split("/")).open("rb") as file, np.load(file) as arrays:
        return {term: place for place, term in enumerate(arrays["terms"].tolist())}, dict(arrays)


@lru_cache(maxsize=256)
def _chances(examples: str, line: str, embedder: "Embedder | None") -> Chances:
    import numpy as np

    (places, arrays), probe = fitted(examples), "meaning" if embedder else "words"
    found = features(line, places, embedder)
    present = np.flatnonzero(found)
    # Not a matrix product, which could wake a pool of spinning threads.
    scores = (arrays[probe][:, present] * found[present]).sum(axis=1) + arrays[f"{probe}_bias"]
    odds = np.exp(scores - scores.max())
    return dict(zip(arrays["labels"].tolist(), (odds / odds.sum()).tolist(), strict=True))
