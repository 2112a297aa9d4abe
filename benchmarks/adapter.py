"""Fit the storyteller's adapter to prompts/exchanges: python -m benchmarks.adapter. It needs the `tuning` extra.

SmolLM2's own weights stay as they are. What is learnt is a change of low rank to its upper layers.
"""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random

import gguf
import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn import functional

import prompts
from agent.models import catalogue, hub
from agent.models.store import prepare
from benchmarks.exchanges import conversations, digest

MODEL = catalogue.lookup("smollm2-1.7b")
RANK, ALPHA = 8, 16.0
FROZEN = 10  # layers, whose output is worked out once
ADAPTED = ("attn_q", "attn_v", "attn_output", "ffn_up", "ffn_down")
HELD_OUT = 27  # one conversation in so many
WARM_UP = 5  # steps


class Network:
    def __init__(self, path):
        file = gguf.GGUFReader(path)
        self.base = {
            it.name.removesuffix(".weight"): torch.from_numpy(gguf.dequantize(it.data, it.tensor_type).copy())
            for it in file.tensors
        }
        self.layers, self.heads, self.theta, self.epsilon = (
            file.get_field(f"llama.{name}").contents()
            for name in ("block_count", "attention.head_count", "rope.freq_base", "attention.layer_norm_rms_epsilon")
        )
        self.own = {}
        for name in (f"blk.{layer}.{part}" for layer in range(FROZEN, self.layers) for part in ADAPTED):
            rows, columns = self.base[name].shape
            self.own[f"{name}.weight.lora_a"] = (torch.randn(RANK, columns) * (3 * columns) ** -0.5).requires_grad_()
            self.own[f"{name}.weight.lora_b"] = torch.zeros(rows, RANK).requires_grad_()

    def lower(self, ids):
        with torch.no_grad():
            return self._through(self.base["token_embd"][ids], range(FROZEN))

    def loss(self, state, ids, replies):
        """Summed over the tokens of the replies."""
        state = self._through(state, range(FROZEN, self.layers))[:-1][replies[1:]]
        scores = self._normalised(state, "output_norm") @ self.base["token_embd"].T
        return functional.cross_entropy(scores, ids[1:][replies[1:]], reduction="sum")

    def _through(self, state, layers):
        for layer in (f"blk.{number}" for number in layers):
            read = self._normalised(state, f"{layer}.attn_norm")
            queries, keys, values = (
                self._linear(read, f"{layer}.attn_{part}").view(1, len(state), self.heads, -1).transpose(1, 2)
                for part in "qkv"
            )
            mixed = functional.scaled_dot_product_attention(
                self._rotated(queries), self._rotated(keys), values, is_causal=True
            )
            state = state + self._linear(mixed.transpose(1, 2).reshape(state.shape), f"{layer}.attn_output")
            read = self._normalised(state, f"{layer}.ffn_norm")
            gated = functional.silu(self._linear(read, f"{layer}.ffn_gate")) * self._linear(read, f"{layer}.ffn_up")
            state = state + self._linear(gated, f"{layer}.ffn_down")
        return state

    def _linear(self, state, name):
        fixed = functional.linear(state, self.base[name])
        if (down := self.own.get(f"{name}.weight.lora_a")) is None:
            return fixed
        return torch.addmm(fixed, state @ down.T, self.own[f"{name}.weight.lora_b"].T, alpha=ALPHA / RANK)

    def _normalised(self, state, name):
        return functional.rms_norm(state, state.shape[-1:], self.base[name], self.epsilon)

    def _rotated(self, state):
        """By position, in neighbouring pairs, as llama.cpp does."""
        length, width = state.shape[-2:]
        angles = torch.outer(torch.arange(length), self.theta ** (-torch.arange(0, width, 2) / width))
        pairs = torch.view_as_complex(state.contiguous().unflatten(-1, (-1, 2)))
        return torch.view_as_real(pairs * torch.polar(torch.ones_like(angles), angles)).flatten(-2)

    def save(self, path):
        writer = gguf.GGUFWriter(path, "llama")
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
        writer.add_description(digest())
        for name, weight in self.own.items():
            writer.add_tensor(name, weight.detach().numpy().astype(np.float16))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()


def encoded(tokenizer, messages):
    """Its tokens, and which of them the model is to write."""
    ids, replies = [], []
    for role, text in messages:
        for piece, own in ((f"<|im_start|>{role}\n", False), (f"{text}<|im_end|>", role == "assistant"), ("\n", False)):
            ids += (tokens := tokenizer.encode(piece).ids)
            replies += [own] * len(tokens)
    return torch.tensor(ids), torch.tensor(replies)


def fetch_tokenizer():
    [file] = hub.describe(catalogue.HubFiles(MODEL.publisher.repo, "", ("tokenizer.json",), 0))
    with tempfile.TemporaryDirectory() as folder:
        return Tokenizer.from_file(str(hub.download(file, Path(folder), lambda _: None)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=2)
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--out", type=Path, default=Path(prompts.__file__).parent / "exchanges" / "adapter.gguf")
    options = parser.parse_args()
    torch.manual_seed(1)
    network, tokenizer, rng, states = Network(prepare(MODEL.name)), fetch_tokenizer(), Random(1), {}
    everything = [encoded(tokenizer, messages) for messages in conversations()]
    held_out = range(HELD_OUT // 2, len(everything), HELD_OUT)
    fitted = [at for at in range(len(everything)) if at not in held_out]
    print(f"{len(everything)} conversations, {sum(len(ids) for ids, _ in everything)} tokens", flush=True)

    def loss(at):
        ids, replies = everything[at]
        states[at] = states[at] if at in states else network.lower(ids)
        return network.loss(states[at], ids, replies) / replies.sum()

    optimiser, began = torch.optim.AdamW(network.own.values(), betas=(0.8, 0.98), weight_decay=0), time.monotonic()
    for number in range(1, options.passes + 1):
        for step, at in enumerate(rng.sample(fitted, len(fitted)), 1):
            # Each pass slows to a stop, so that any of them can be the last.
            pace = min(step / WARM_UP, 1.5 * (1.05 - step / len(fitted)), 1) / number
            optimiser.param_groups[0]["lr"] = options.rate * pace
            optimiser.zero_grad()
            (found := loss(at)).backward()
            torch.nn.utils.clip_grad_norm_(network.own.values(), 1.0)
            optimiser.step()
            print(f"{number}.{step} {found.item():.2f}, {time.monotonic() - began:.0f} s", flush=True)
            network.save(options.out)
        with torch.no_grad():
            print(f"Pass {number}: held-out loss {np.mean([loss(at).item() for at in held_out]):.3f}", flush=True)


if __name__ == "__main__":
    main()
