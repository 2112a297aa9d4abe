"""Build an int8 CTranslate2 model from Whisper's published weights, without PyTorch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray

from agent.models.weights import Weights


def build_whisper(files: dict[str, Path], folder: Path, on_fraction: Callable[[float], None]) -> None:
    config, generation, tokenizer = (
        json.loads(files[f"{name}.json"].read_bytes()) for name in ("config", "generation_config", "tokenizer")
    )
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    filler = _Filler(Weights(files["model.safetensors"]))
    filler.encoder(spec.encoder)
    on_fraction(0.2)
    filler.decoder(spec.decoder)
    on_fraction(0.5)

    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    on_fraction(0.9)
    spec.save(str(folder))
    shutil.copyfile(files["tokenizer.json"], folder / "tokenizer.json")  # Without it, faster-whisper asks the hub.


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    by_id = {number: token for token, number in tokenizer["model"]["vocab"].items()}
    by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    return [by_id[number] for number in range(size)]


class _Filler:
    """Puts each published tensor in its place in the specification."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def encoder(self, spec: Any) -> None:
        self._linear(spec.conv1, "encoder.conv1")
        self._linear(spec.conv2, "encoder.conv2")
        self._stack(spec, "encoder")

    def decoder(self, spec: Any) -> None:
        spec.embeddings.weight = spec.projection.weight = self._read("decoder.embed_tokens.weight")
        self._stack(spec, "decoder")
        for number, layer in enumerate(spec.layer):
            self._attention(layer.attention, f"decoder.layers.{number}.encoder_attn", ("q", "kv"))

    def _stack(self, spec: Any, side: str) -> None:
        spec.position_encodings.encodings = self._read(f"{side}.embed_positions.weight")
        self._norm(spec.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(spec.layer):
            name = f"{side}.layers.{number}"
            self._attention(layer.self_attention, f"{name}.self_attn", ("qkv",))
            self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            self._linear(layer.ffn.linear_0, f"{name}.fc1")
            self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _attention(self, spec: Any, name: str, groups: tuple[str, ...]) -> None:
        """CTranslate2 wants projections of the same input stacked into one matrix: one for each of `groups`."""
        for linear, group in zip(spec.linear, groups, strict=False):
            self._linear(linear, *(f"{name}.{letter}_proj" for letter in group))
        self._linear(spec.linear[-1], f"{name}.out_proj")
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        matrices = [self._read(f"{name}.weight") for name in names]
        spec.weight = np.concatenate(matrices)
        spec.bias = np.concatenate(
            [
                np.zeros(len(matrix), np.float32) if name.endswith("k_proj") else self._read(f"{name}.bias")
                for name, matrix in zip(names, matrices, strict=True)  # Whisper's keys have no bias.
            ]
        )

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._read(f"{name}.weight"), self._read(f"{name}.bias")

    def _read(self, name: str) -> NDArray[np.float32]:
        return self._weights.read(f"model.{name}").astype(np.float32, copy=False)
