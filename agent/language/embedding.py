"""What a sentence means, as a vector: MiniLM through ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vector = NDArray[np.float32]

_MOST_TOKENS = 128


class Embedder:
    def __init__(self, model: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(model.with_name("tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        # Hearing and speaking need the cores more than this does.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])

    def embed(self, text: str) -> Vector:
        """A unit vector. One text at a time, because a quantised model's output depends on the rest of its batch."""
        mean = self._states(self._tokenizer.encode(text).ids).mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)

    def embed_each(self, words: list[str]) -> Vector:
        """A unit vector for each word, as it is meant among the others. Past the model's reach they are zero."""
        encoded = self._tokenizer.encode(words, is_pretokenized=True)
        states = self._states(encoded.ids)
        sums = np.zeros((len(words), states.shape[1]), np.float32)
        for word, state in zip(encoded.word_ids, states, strict=True):
            if word is not None:
                sums[word] += state
        return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-6), dtype=np.float32)

    def _states(self, tokens: list[int]) -> Vector:
        ids = np.array([tokens], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states: Vector = self._session.run(None, inputs)[0][0]
        return states
