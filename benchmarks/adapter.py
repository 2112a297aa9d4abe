"""Fit the storyteller's adapter to prompts/exchanges: python -m benchmarks.adapter. It needs the `tuning` extra.

The model's own weights stay as they are. What is learnt is a change of low rank to its upper layers.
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

MODEL = catalogue.lookup(catalogue.DEFAULT_LANGUAGE)
RANK, ALPHA = 8, 16.0
ADAPTED = ("attn_q", "attn_v", "attn_output", "ffn_up", "ffn_down")
HELD_OUT = 27  # one conversation in so many
WARM_UP = 5  # steps
NO_REASONING = "<think>\n\n</think>\n"


class Network:
    """SmolLM3. The lower half of the layers is left alone, so its output is worked out once."""

    def __init__(self, path):
        file = gguf.GGUFReader(path)
        self.tensors, self.base = {it.name.removesuffix(".weight"): it for it in file.tensors}, {}
        self.layers, self.theta, self.epsilon, self.width = (
            file.get_field(f"smollm3.{name}").contents()
            for name in ("block_count", "rope.freq_base", "attention.layer_norm_rms_epsilon", "rope.dimension_count")
        )
        self.frozen, self.own = self.layers // 2, {}
        for name in (f"blk.{layer}.{part}" for layer in range(self.frozen, self.layers) for part in ADAPTED):
            columns, rows = map(int, self.tensors[name].shape)
            self.own[f"{name}.weight.lora_a"] = (torch.randn(RANK, columns) * (3 * columns) ** -0.5).requires_grad_()
            self.own[f"{name}.weight.lora_b"] = torch.zeros(rows, RANK).requires_grad_()

    @torch.no_grad()
    def lower(self, conversations):
        """A layer at a time, since the whole model would not fit in memory."""
        states = [self._weight("token_embd")[ids] for ids in conversations]
        for layer in range(self.frozen):
            self.base.clear()
            states = [self._through(state, layer) for state in states]
        return states

    def scores(self, state, replies):
        for layer in range(self.frozen, self.layers):
            state = self._through(state, layer)
        return self._normalised(state[:-1][replies[1:]], "output_norm") @ self._weight("token_embd").T

    def _through(self, state, number):
        layer = f"blk.{number}"
        read = self._normalised(state, f"{layer}.attn_norm")
        queries, keys, values = (
            self._linear(read, f"{layer}.attn_{part}").view(1, len(state), -1, self.width).transpose(1, 2)
            for part in "qkv"
        )
        if (number + 1) % 4:  # Every fourth layer ignores position.
            queries, keys = self._rotated(queries), self._rotated(keys)
        mixed = functional.scaled_dot_product_attention(queries, keys, values, is_causal=True, enable_gqa=True)
        state = state + self._linear(mixed.transpose(1, 2).reshape(state.shape), f"{layer}.attn_output")
        read = self._normalised(state, f"{layer}.ffn_norm")
        gated = functional.silu(self._linear(read, f"{layer}.ffn_gate")) * self._linear(read, f"{layer}.ffn_up")
        return state + self._linear(gated, f"{layer}.ffn_down")

    def _weight(self, name):
        if name not in self.base:
            stored = self.tensors[name]
            self.base[name] = torch.from_numpy(gguf.dequantize(stored.data, stored.tensor_type).copy())
        return self.base[name]

    def _linear(self, state, name):
        fixed = functional.linear(state, self._weight(name))
        if (down := self.own.get(f"{name}.weight.lora_a")) is None:
            return fixed
        return torch.addmm(fixed, state @ down.T, self.own[f"{name}.weight.lora_b"].T, alpha=ALPHA / RANK)

    def _normalised(self, state, name):
        return functional.rms_norm(state, state.shape[-1:], self._weight(name), self.epsilon)

    def _rotated(self, state):
        """By position, in neighbouring pairs, as llama.cpp does."""
        length, width = state.shape[-2:]
        angles = torch.outer(torch.arange(length), self.theta ** (-torch.arange(0, width, 2) / width))
        pairs = torch.view_as_complex(state.contiguous().unflatten(-1, (-1, 2)))
        return torch.view_as_real(pairs * torch.polar(torch.ones_like(angles), angles)).flatten(-2)

    def save(self, path):
        writer = gguf.GGUFWriter(path, "smollm3")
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
        own = role == "assistant"
        header = f"<|im_start|>{role}\n" + NO_REASONING * own
        for piece, written in ((header, False), (f"{text}<|im_end|>", own), ("\n", False)):
            ids += (tokens := tokenizer.encode(piece, add_special_tokens=False).ids)
            replies += [written] * len(tokens)
    return torch.tensor(ids), torch.tensor(replies)


def fetch_tokenizer():
    [file] = hub.describe(catalogue.HubFiles(MODEL.publisher.repo, "", ("tokenizer.json",), 0))
    with tempfile.TemporaryDirectory() as folder:
        return Tokenizer.from_file(str(hub.download(file, Path(folder), lambda _: None)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--out", type=Path, default=Path(prompts.__file__).parent / MODEL.adapter)
    options = parser.parse_args()
    torch.manual_seed(1)
    began = time.monotonic()
    network, tokenizer = Network(prepare(MODEL.name)), fetch_tokenizer()
    everything = [encoded(tokenizer, messages) for messages in conversations()]
    held_out = range(HELD_OUT // 2, len(everything), HELD_OUT)
    fitted = [at for at in range(len(everything)) if at not in held_out]
    print(f"{len(everything)} conversations, {sum(len(ids) for ids, _ in everything)} tokens", flush=True)
    states = network.lower([ids for ids, _ in everything])

    def loss(at):
        ids, replies = everything[at]
        return functional.cross_entropy(network.scores(states[at], replies), ids[1:][replies[1:]])

    optimiser = torch.optim.AdamW(network.own.values(), betas=(0.8, 0.98), weight_decay=0)
    for step, at in enumerate(Random(1).sample(fitted, len(fitted)), 1):
        optimiser.param_groups[0]["lr"] = options.rate * min(step / WARM_UP, 1.5 * (1.05 - step / len(fitted)), 1)
        optimiser.zero_grad()
        (found := loss(at)).backward()
        torch.nn.utils.clip_grad_norm_(network.own.values(), 1.0)
        optimiser.step()
        print(f"{step} of {len(fitted)}: {found.item():.2f}, {time.monotonic() - began:.0f} s", flush=True)
        network.save(options.out)
    with torch.no_grad():
        print(f"Held-out loss {np.mean([loss(at).item() for at in held_out]):.3f}")


if __name__ == "__main__":
    main()
