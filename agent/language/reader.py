"""Reads a line by its meaning: MiniLM, with the small changes to its weights that benchmarks/tuning.py has found."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

import prompts
from agent.language.examples import Label
from agent.language.sense import Sense, pieces
from agent.models.graph import MICROSOFT, Graph, quantised
from agent.models.runtime import background_session
from agent.models.weights import Weights

LAYERS, WIDTH, HEADS = 6, 384, 12
MOST_TOKENS = 96
Arrays = dict[str, NDArray[Any]]


def tuned(reader: str) -> Arrays:
    with files(prompts).joinpath(*prompts.load("readers")[reader]["weights"].split("/")).open("rb") as file:
        return dict(np.load(file))


class Tokens:
    """A line as the network takes it."""

    def __init__(self, model: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(model.with_name("tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def of(self, words: Sequence[str], context: str) -> tuple[list[int], list[int]]:
        """The tokens, and where each word begins among them. A word beyond the network's reach has no place."""
        lead = [*context.split(), "[SEP]"] if context else []
        encoded = self._tokenizer.encode([*lead, *words], is_pretokenized=True)
        places: dict[int, int] = {}
        for at, word in enumerate(encoded.word_ids):
            if word is not None:
                places.setdefault(word - len(lead), at)
        return encoded.ids, [places.get(word, 0) for word in range(max(places, default=-1) + 1)]


class Reader:
    """Safe from any thread."""

    def __init__(self, model: Path, reader: str) -> None:
        weights, changes = Weights(model), tuned(reader)
        self._tokens = Tokens(model)
        self._words = weights.mapped("embeddings.word_embeddings.weight")
        self._positions = weights.read("embeddings.position_embeddings.weight")[:MOST_TOKENS]
        self._positions += weights.read("embeddings.token_type_embeddings.weight")[0]
        self._session = background_session(_Network(weights, changes).model())
        self._slots = {Label(*label): slots for label, slots in json.loads(str(changes["labels"]))}
        self._usual = dict(zip(self._slots, json.loads(str(changes.get("usual", "[]"))), strict=False))
        self._tags: list[str] = changes["tags"].tolist()
        self._read = lru_cache(64)(self._run)

    @property
    def labels(self) -> list[Label]:
        return list(self._slots)

    def read(self, line: str, names: Iterable[str] = (), context: str = "") -> Sense:
        """`names`: those of the people and characters at the table."""
        return self._read(line, tuple(names), context)

    def _run(self, line: str, names: tuple[str, ...], context: str) -> Sense:
        said = pieces(line, names)
        ids, places = self._tokens.of([piece.text for piece in said], context)
        scores, tags = self._session.run(None, {"tokens": self._words[ids] + self._positions[: len(ids)]})
        return Sense(
            line,
            dict(zip(self._slots, scores[0].tolist(), strict=True)),
            said[: len(places)],
            [dict(zip(self._tags, each, strict=True)) for each in tags[places].tolist()],
            self._slots.__getitem__,
            self._usual.__getitem__,
        )


class _Network(Graph):
    def __init__(self, weights: Weights, changes: Arrays) -> None:
        super().__init__()
        self._weights, self._changes = weights, changes
        state = self._normalise(self.input("tokens"), "embeddings")
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            attended = self._attend(state, f"{name}.attention")
            state = self._normalise(self.apply("Add", state, attended), f"{name}.attention.output")
            wide = self.apply("Gelu", self._linear(state, f"{name}.intermediate.dense"), domain=MICROSOFT)
            state = self.apply("Add", state, self._linear(wide, f"{name}.output.dense"))
            state = self._normalise(state, f"{name}.output")
        self.output(self._head(self.apply("LpNormalization", self.apply("ReduceMean", state, axes=[0])), "label"))
        self.output(self._head(state, "tag"))

    def _attend(self, state: str, name: str) -> str:
        def by_head(part: str, *order: int) -> str:
            split = self.apply("Reshape", self._linear(state, f"{name}.self.{part}"), np.array([0, HEADS, -1]))
            return self.apply("Transpose", split, perm=order)

        scores = self.apply("MatMul", by_head("query", 1, 0, 2), by_head("key", 1, 2, 0))
        attention = self.apply("Softmax", self.apply("Mul", scores, np.array((WIDTH // HEADS) ** -0.5, np.float32)))
        heads = self.apply("Transpose", self.apply("MatMul", attention, by_head("value", 1, 0, 2)), perm=(1, 0, 2))
        return self._linear(self.apply("Reshape", heads, np.array([-1, WIDTH])), f"{name}.output.dense")

    def _own(self, name: str) -> NDArray[np.float32]:
        return self._changes[name].astype(np.float32)

    def _linear(self, state: str, name: str) -> str:
        weight = self._weights.read(f"{name}.weight") + self._own(f"{name}.up") @ self._own(f"{name}.down")
        bias = self._own(f"{name}.bias")
        return self.apply("DynamicQuantizeMatMul", state, *quantised(weight), bias, domain=MICROSOFT)

    def _normalise(self, state: str, name: str) -> str:
        scale, bias = (self._own(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.apply("LayerNormalization", state, scale, bias)

    def _head(self, state: str, name: str) -> str:
        return self.apply("Gemm", state, self._own(f"{name}.weight"), self._own(f"{name}.bias"), transB=1)
