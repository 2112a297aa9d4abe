"""Build a quantised GGUF file from SmolLM's published weights, one tensor at a time, without PyTorch."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision
from numpy.typing import NDArray

from agent.models.weights import Weights

_ROWS_AT_ONCE = 512  # The quantiser makes several float32 copies of whatever it is given.
# By the published `model_type`: llama.cpp's names for the network, and for how text is split before tokenising.
_FAMILIES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe")}


def build_gguf(files: dict[str, Path], path: Path, quantisation: str, on_fraction: Callable[[float], None]) -> None:
    config, tokenizer, chat = (
        json.loads(files[f"{name}.json"].read_bytes()) for name in ("config", "tokenizer", "tokenizer_config")
    )
    parts = [Weights(file) for name, file in sorted(files.items()) if name.endswith(".safetensors")]
    holders = {name: part for part in parts for name in part.shapes}
    shapes = {name: part.shapes[name] for name, part in holders.items()}
    network, splitting = _FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(path, gguf.MODEL_ARCH_NAMES[network])
    writer.add_name(path.stem)
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantisation}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    _describe_network(writer, config)
    _describe_tokenizer(writer, config, tokenizer, splitting)
    if "chat_template" in chat:  # Otherwise the catalogue has one.
        writer.add_chat_template(chat["chat_template"])

    # The header lists every tensor's size, so it is written from the shapes alone.
    gguf_names = gguf.get_tensor_name_map(network, config["num_hidden_layers"])
    precisions = {name: _precision(name, shape, Precision[quantisation]) for name, shape in shapes.items()}
    for name, shape in shapes.items():
        size = math.prod(gguf.quant_shape_to_byte_shape(shape, precisions[name]))
        gguf_name = gguf_names[name.removesuffix(".weight")] + ".weight"
        writer.add_tensor_info(gguf_name, shape, np.dtype(np.float32), size, precisions[name])
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        done, total = 0, sum(map(math.prod, shapes.values()))
        for name, precision in precisions.items():
            tensor = holders[name].read(name)
            if name.endswith("q_proj.weight"):
                tensor = _interleave(tensor, config["num_attention_heads"])
            elif name.endswith("k_proj.weight"):
                tensor = _interleave(tensor, config["num_key_value_heads"])
            writer.write_tensor_data(_quantise(tensor, precision))
            done += tensor.size
            on_fraction(done / total)
    finally:
        writer.close()


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any], splitting: str
) -> None:
    added = tokenizer["added_tokens"]
    vocabulary: dict[str, int] = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    kinds = {it["content"]: gguf.TokenType.CONTROL if it["special"] else gguf.TokenType.USER_DEFINED for it in added}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitting)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges(
        [pair if isinstance(pair, str) else " ".join(pair) for pair in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)  # The chat template begins with it already.


def _precision(name: str, shape: tuple[int, ...], usual: Precision) -> Precision:
    if len(shape) == 1:
        return Precision.F32
    # The embeddings double as the output layer, where rounding errors pick the wrong word.
    return Precision.Q8_0 if "embed_tokens" in name else usual


def _interleave(matrix: NDArray[Any], heads: int) -> NDArray[Any]:
    """The published weights rotate row i of a head with row i + half; llama.cpp rotates neighbours."""
    order = np.arange(len(matrix)).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()
    return matrix[order]


def _quantise(tensor: NDArray[Any], precision: Precision) -> NDArray[Any]:
    pieces = (tensor[start : start + _ROWS_AT_ONCE] for start in range(0, len(tensor), _ROWS_AT_ONCE))
    return np.concatenate([gguf.quantize(piece.astype(np.float32), precision) for piece in pieces])
