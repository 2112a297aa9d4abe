"""Models built from their publishers' weights. tests/llm/test_embedded.py runs the language model."""

import json
import socket
import wave

import gguf
import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from agent.models.build_gguf import build_gguf
from agent.models.store import prepare


def test_a_gguf_build_keeps_the_weights_and_reorders_the_rotated_rows(tmp_path):
    random = np.random.default_rng(0)
    shapes = {"embed_tokens": (1100, 32), "layers.0.self_attn.k_proj": (8, 32), "norm": (32,)}
    tensors = {name: random.uniform(-1, 1, shape).astype(ml_dtypes.bfloat16) for name, shape in shapes.items()}
    files = {name: tmp_path / name for name in ("config.json", "tokenizer.json", "tokenizer_config.json")}
    files["model.safetensors"] = tmp_path / "weights"
    save_file({f"model.{name}.weight": tensor for name, tensor in tensors.items()}, files["model.safetensors"])
    config = {"vocab_size": 2, "max_position_embeddings": 8, "hidden_size": 32, "intermediate_size": 32}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 8, "num_key_value_heads": 2, "rms_norm_eps": 1e-5}
    config |= {"model_type": "llama", "rope_theta": 100, "bos_token_id": 0, "eos_token_id": 1}
    tokenizer = {"model": {"vocab": {"b": 1, "a": 0}, "merges": [["a", "b"]]}, "added_tokens": []}
    for path, content in zip(files.values(), (config, tokenizer, {"chat_template": "hi"}), strict=False):
        path.write_text(json.dumps(content))

    fractions = []
    build_gguf(files, tmp_path / "tiny.gguf", "Q4_0", fractions.append)

    reader = gguf.GGUFReader(tmp_path / "tiny.gguf")
    built = {tensor.name: gguf.dequantize(tensor.data, tensor.tensor_type) for tensor in reader.tensors}
    embeddings, keys, norm = (tensor.astype(np.float32) for tensor in tensors.values())
    np.testing.assert_allclose(built["token_embd.weight"], embeddings, atol=0.01)
    np.testing.assert_allclose(built["blk.0.attn_k.weight"], keys[[0, 2, 1, 3, 4, 6, 5, 7]], atol=0.13)
    np.testing.assert_array_equal(built["output_norm.weight"], norm)
    assert reader.get_field("tokenizer.ggml.tokens").contents() == ["a", "b"]
    assert fractions[-1] == 1


@pytest.mark.real
def test_a_freshly_built_whisper_hears_a_prepared_voice_without_the_network(tmp_path, monkeypatch):
    from faster_whisper import WhisperModel
    from piper import PiperVoice, SynthesisConfig

    from agent.models import hub
    from agent.models.build_whisper import build_whisper
    from agent.models.catalogue import lookup

    # Built here, since the prepared copy may be a ready-made one, or the work of an older builder.
    files = {
        file.name: hub.download(file, tmp_path, lambda _: None)
        for file in hub.describe(lookup("whisper-base.en").publisher)
    }
    built = tmp_path / "built"
    built.mkdir()
    build_whisper(files, built, lambda _: None)
    files["model.safetensors"].unlink()
    prepare("voice-john")

    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address) or [])
    with wave.open(str(tmp_path / "speech.wav"), "wb") as speech:
        steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
        PiperVoice.load(prepare("voice-john")).synthesize_wav("The dragon sleeps under the mountain.", speech, steady)
    segments, _ = WhisperModel(str(built), device="cpu").transcribe(str(tmp_path / "speech.wav"), language="en")
    assert "dragon sleeps under the mountain" in " ".join(segment.text for segment in segments).lower()
    assert attempts == []
