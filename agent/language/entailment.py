"""Whether a statement follows from a text: DeBERTa, assembled for ONNX Runtime from its publisher's weights."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from agent.language.embedding import Vector
from agent.models.graph import MICROSOFT, Graph, quantised
from agent.models.heap import give_back_memory
from agent.models.runtime import background_session
from agent.models.weights import Weights

_MOST_TOKENS = 80  # Under 128, beyond which the model counts distances logarithmically.
_WIDTH, _HEADS, _LAYERS = 768, 12, 12
_SAME_PLACE = 256  # the row of the table of distances for a token and itself


class Entailer:
    def __init__(self, model: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(model.with_name("tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        weights = Weights(model)
        self._session = background_session(_Network(weights).model())
        self._words = weights.mapped("deberta.embeddings.word_embeddings.weight")
        give_back_memory()

    def odds(self, text: str, statement: str) -> float:
        """The logarithm of the odds that it follows."""
        ids = self._tokenizer.encode(text, statement).ids
        places = np.arange(len(ids), dtype=np.int64)
        distances = np.tile(places[:, None] - places + _MOST_TOKENS, (_HEADS, 1, 1))
        inputs = {"tokens": self._words[ids].astype(np.float32), "distances": distances}
        follows, does_not = self._session.run(None, inputs)[0][0]
        return float(follows - does_not)


class _Network(Graph):
    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self._weights = weights
        rows = self._read("deberta.encoder.rel_embeddings.weight")[_SAME_PLACE - _MOST_TOKENS :][: 2 * _MOST_TOKENS]
        rows = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
        scale, bias = self._pair("deberta.encoder.LayerNorm")
        self._by_distance = rows * scale + bias
        state, distances = self._normalise(self.input("tokens"), "deberta.embeddings"), self.input("distances", "int64")
        for layer in range(_LAYERS):
            name = f"deberta.encoder.layer.{layer}"
            attended = self._attend(state, distances, f"{name}.attention.self")
            state = self._add(state, attended, f"{name}.attention.output")
            state = self._add(state, self._gelu(state, f"{name}.intermediate.dense"), f"{name}.output")
        first = self.apply("Gather", state, np.array([0], dtype=np.int64))
        self.output(self._linear(self._gelu(first, "pooler.dense"), "classifier"))

    def _attend(self, state: str, distances: str, name: str) -> str:
        """A token heeds another by what both are, and by what each is and how far off the other lies."""

        def by_head(part: str) -> str:
            shape = np.array([-1, _HEADS, _WIDTH // _HEADS])
            split = self.apply("Reshape", self._linear(state, f"{name}.{part}"), shape)
            return self.apply("Transpose", split, perm=(1, 0, 2))

        def turned(heads: str) -> str:
            return self.apply("Transpose", heads, perm=(0, 2, 1))

        def by_distance(heads: str, part: str, picks: str) -> str:
            weight, bias = self._pair(f"{name}.{part}")
            # Not a matrix product, which could wake a pool of spinning threads.
            table = np.einsum("dw,ow->od", self._by_distance, weight) + bias[:, None]
            table = table.reshape(_HEADS, -1, 2 * _MOST_TOKENS)
            return self.apply("GatherElements", self.apply("MatMul", heads, table), picks, axis=2)

        queries, keys = by_head("query_proj"), by_head("key_proj")
        scores = self.apply(
            "Sum",
            self.apply("MatMul", queries, turned(keys)),
            by_distance(queries, "key_proj", distances),
            turned(by_distance(keys, "query_proj", turned(distances))),
        )
        scores = self.apply("Mul", scores, np.array((3 * _WIDTH // _HEADS) ** -0.5, dtype=np.float32))
        heads = self.apply("MatMul", self.apply("Softmax", scores), by_head("value_proj"))
        return self.apply("Reshape", self.apply("Transpose", heads, perm=(1, 0, 2)), np.array([-1, _WIDTH]))

    def _add(self, state: str, change: str, name: str) -> str:
        return self._normalise(self.apply("Add", state, self._linear(change, f"{name}.dense")), name)

    def _gelu(self, state: str, name: str) -> str:
        return self.apply("Gelu", self._linear(state, name), domain=MICROSOFT)

    def _linear(self, state: str, name: str) -> str:
        """Each token is scaled on its own, or one's huge activations would round all the others' away."""
        weight, bias = self._pair(name)
        peaks = self.apply("ReduceMax", self.apply("Abs", state), axes=(1,))
        levelled = self.apply("Div", state, peaks)
        product = self.apply("DynamicQuantizeMatMul", levelled, *quantised(weight), domain=MICROSOFT)
        return self.apply("Add", self.apply("Mul", product, peaks), bias)

    def _normalise(self, state: str, name: str) -> str:
        return self.apply("LayerNormalization", state, *self._pair(f"{name}.LayerNorm"))

    def _pair(self, name: str) -> tuple[Vector, Vector]:
        return self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> Vector:
        return self._weights.read(name).astype(np.float32)
