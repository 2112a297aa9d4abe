"""MPNet's middle layers, which tell feelings apart far better than its last, whose concern is the topic.

The ready-made ONNX exports give only the last, so the network is assembled here from the publisher's weights.
"""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from agent.language.embedding import Vector
from agent.models.graph import MICROSOFT, Graph, quantised
from agent.models.heap import give_back_memory
from agent.models.runtime import background_session
from agent.models.weights import Weights

LAYERS = (4, 6, 8, 10)

_MOST_TOKENS = 96
_WIDTH, _HEADS = 768, 12
_FIRST_POSITION = 2
_FIRST_SPIKY_LAYER = 6  # From here a few huge activations would round all the others away.


class Encoder:
    def __init__(self, model: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(model.with_name("tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        weights = Weights(model)
        self._words = weights.mapped("embeddings.word_embeddings.weight")
        self._positions = weights.read("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
        self._nearness = _nearness(weights)
        self._session = background_session(_Network(weights).model())
        give_back_memory()

    def encode(self, text: str) -> Vector:
        """The mean over tokens at each of `LAYERS`, end to end."""
        ids = self._tokenizer.encode(text).ids
        count = len(ids)
        inputs = {"tokens": self._words[ids] + self._positions[:count], "nearness": self._nearness[:, :count, :count]}
        means = np.mean(self._session.run(None, inputs), axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), dtype=np.float32).ravel()


def _nearness(weights: Weights) -> Vector:
    """What each head adds to its attention, by how far apart two tokens are: exact to 8, then logarithmic."""
    ahead = np.arange(_MOST_TOKENS) - np.arange(_MOST_TOKENS)[:, None]
    far = 8 + 2 * np.log2(np.maximum(8, abs(ahead)) / 8)
    buckets = 16 * (ahead > 0) + np.minimum(abs(ahead), far.astype(int))
    return np.asarray(weights.read("encoder.relative_attention_bias.weight")[buckets].transpose(2, 0, 1))


class _Network(Graph):
    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self._weights = weights
        state, nearness = self._normalise(self.input("tokens"), "embeddings"), self.input("nearness")
        for layer in range(max(LAYERS)):
            name = f"encoder.layer.{layer}"
            attended = self._attend(state, nearness, f"{name}.attention.attn")
            state = self._normalise(self.apply("Add", state, attended), f"{name}.attention")
            wide = self.apply("Gelu", self._linear(state, f"{name}.intermediate.dense"), domain=MICROSOFT)
            narrow = self._exact_linear if layer >= _FIRST_SPIKY_LAYER else self._linear
            state = self.apply("Add", state, narrow(wide, f"{name}.output.dense"))
            state = self._normalise(state, f"{name}.output")
            if layer + 1 in LAYERS:
                self.output(state)

    def _attend(self, state: str, nearness: str, name: str) -> str:
        def by_head(part: str, *order: int) -> str:
            shape = np.array([-1, _HEADS, _WIDTH // _HEADS])
            return self.apply("Transpose", self.apply("Reshape", self._linear(state, part), shape), perm=order)

        scores = self.apply("MatMul", by_head(f"{name}.q", 1, 0, 2), by_head(f"{name}.k", 1, 2, 0))
        scores = self.apply("Mul", scores, np.array((_WIDTH // _HEADS) ** -0.5, dtype=np.float32))
        attention = self.apply("Softmax", self.apply("Add", scores, nearness))
        heads = self.apply("Transpose", self.apply("MatMul", attention, by_head(f"{name}.v", 1, 0, 2)), perm=(1, 0, 2))
        return self._linear(self.apply("Reshape", heads, np.array([-1, _WIDTH])), f"{name}.o")

    def _linear(self, state: str, name: str) -> str:
        weight, bias = self._weights.read(f"{name}.weight"), self._weights.read(f"{name}.bias")
        return self.apply("DynamicQuantizeMatMul", state, *quantised(weight), bias, domain=MICROSOFT)

    def _exact_linear(self, state: str, name: str) -> str:
        weight, bias = self._weights.read(f"{name}.weight"), self._weights.read(f"{name}.bias")
        return self.apply("Add", self.apply("MatMul", state, weight.T), bias)

    def _normalise(self, state: str, name: str) -> str:
        scale, bias = (self._weights.read(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.apply("LayerNormalization", state, scale, bias)
