"""Tune a reader on its examples: python -m benchmarks.tuning NAME. It needs PyTorch, from the `tuning` extra.

MiniLM's own weights stay as they are. What is learnt is a change of low rank to each layer, and two heads.
"""

import argparse
import json
import time
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn import functional

import prompts
from agent.language.examples import Example, digest, examples
from agent.language.reader import HEADS, LAYERS, WIDTH, Tokens, tuned
from agent.models.catalogue import DEFAULT_READER
from agent.models.store import prepare
from benchmarks.variation import Variation

RANK, BATCH, SCALE = 32, 32, 16.0
HELD_OUT = 20  # one line in so many
USUAL = 0.93  # of a label's examples, for a slot that is asked for if it is left out
RULED_OUT = -1e4


class Network(torch.nn.Module):
    def __init__(self, model: Path, labels: int, tags: int) -> None:
        super().__init__()
        self.base = load_file(model)
        own = {"label.weight": torch.zeros(labels, WIDTH), "label.bias": torch.zeros(labels)}
        own |= {"tag.weight": torch.zeros(tags, WIDTH), "tag.bias": torch.zeros(tags)}
        for name, weight in self.base.items():
            if name.startswith(("encoder", "embeddings.LayerNorm")) and weight.dim() == 1:
                own[name] = weight.clone()
            elif name.startswith("encoder"):
                layer, (rows, columns) = name.removesuffix(".weight"), weight.shape
                own[f"{layer}.down"] = torch.randn(RANK, columns) * columns**-0.5
                own[f"{layer}.up"] = torch.zeros(rows, RANK)
        self.own = {name: weight.requires_grad_() for name, weight in own.items()}

    def linear(self, state: torch.Tensor, name: str) -> torch.Tensor:
        fixed = functional.linear(state, self.base[f"{name}.weight"], self.own[f"{name}.bias"])
        return torch.addmm(fixed, state @ self.own[f"{name}.down"].T, self.own[f"{name}.up"].T)

    def normalise(self, state: torch.Tensor, name: str) -> torch.Tensor:
        scale, bias = (self.own[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(state, (WIDTH,), scale, bias)

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """A unit vector for each line, and a state for each token."""
        (lines, length), real = ids.shape, ids != 0
        state = self.base["embeddings.word_embeddings.weight"][ids]
        state = state + self.base["embeddings.position_embeddings.weight"][:length]
        state = state + self.base["embeddings.token_type_embeddings.weight"][0]
        state = self.normalise(state.view(-1, WIDTH), "embeddings")
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            heads = (
                self.linear(state, f"{name}.attention.self.{part}").view(lines, length, HEADS, -1).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            attended = functional.scaled_dot_product_attention(*heads, attn_mask=real[:, None, None, :])
            attended = self.linear(attended.transpose(1, 2).reshape(-1, WIDTH), f"{name}.attention.output.dense")
            state = self.normalise(state + attended, f"{name}.attention.output")
            wide = functional.gelu(self.linear(state, f"{name}.intermediate.dense"))
            state = self.normalise(state + self.linear(wide, f"{name}.output.dense"), f"{name}.output")
        state = state.view(lines, length, WIDTH)
        return functional.normalize((state * real[..., None]).sum(1)), state

    def head(self, state: torch.Tensor, name: str) -> torch.Tensor:
        return functional.linear(state, self.own[f"{name}.weight"], self.own[f"{name}.bias"])


class Tuning:
    def __init__(self, reader: str) -> None:
        self.reader, self.examples, self.chance = reader, examples(reader), Random(1)
        self.labels = sorted({each.label for each in self.examples})
        self.places = {label: at for at, label in enumerate(self.labels)}
        slots = defaultdict(set)
        for each in self.examples:
            slots[each.label.game, each.label.means] |= {slot for _, slot in each.parts() if slot}
        self.slots = [sorted(slots[label.game, label.means]) for label in self.labels]
        self.tags = ["", *sorted(set().union(*slots.values()))]
        self.games = sorted({label.game for label in self.labels} - {""}) or [""]
        self.in_game = {game: torch.tensor([each.game in ("", game) for each in self.labels]) for game in self.games}
        families = np.array([label.family for label in self.labels])
        self.kin = torch.tensor(families[:, None] == families)
        self.may_tag = torch.tensor([[tag in ("", *slots) for tag in self.tags] for slots in self.slots])
        model = prepare(DEFAULT_READER)
        exchanged = prompts.load("readers")[reader].get("exchanged", [])
        self.tokens, self.variation = Tokens(model), Variation(self.examples, self.chance, exchanged)
        self.network = Network(model, len(self.labels), len(self.tags))

    def batches(self, chosen: list[Example], *, varied: bool) -> list[tuple]:
        """Lines of about one length go together, since padding costs as much as words."""
        rows = []
        for each in chosen:
            words, tags = zip(*self.variation.of(each, varied=varied), strict=True)
            ids, places = self.tokens.of(words, self.chance.choice(each.contexts or [""]))
            wanted = [-100] * len(ids)
            for place, tag in zip(places, tags, strict=False):
                wanted[place] = self.tags.index(tag)
            rows.append((ids, wanted, each))
        rows.sort(key=lambda row: len(row[0]) + 1.5 * self.chance.random())
        found = []
        for at in range(0, len(rows), BATCH):
            ids, tags, each = zip(*rows[at : at + BATCH], strict=True)
            found.append((_padded(ids, 0), _padded(tags, -100), each))
        self.chance.shuffle(found)
        return found

    def scores(self, ids: torch.Tensor, batch: list[Example]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The right labels, the log chance of each of the game's, and the scores of the right one's tags."""
        right = torch.tensor([self.places[each.label] for each in batch])
        possible = torch.stack([self.in_game[each.label.game or self.chance.choice(self.games)] for each in batch])
        lines, states = self.network(ids)
        labels = self.network.head(lines, "label").masked_fill(~possible, RULED_OUT).log_softmax(1)
        return right, labels, self.network.head(states, "tag").masked_fill(~self.may_tag[right][:, None], RULED_OUT)

    @torch.no_grad()
    def start(self, chosen: list[Example], before: dict | None) -> None:
        """Each label begins as the middle of its examples, unless an earlier tuning had it."""
        own, known = self.network.own, {}
        if before:
            known = {tuple(label): at for at, (label, _) in enumerate(json.loads(str(before["labels"])))}
            for name in own.keys() - {f"{head}.{part}" for head in ("label", "tag") for part in ("weight", "bias")}:
                own[name].copy_(torch.tensor(before[name]))
            tags = {tag: at for at, tag in enumerate(before["tags"].tolist())}
            for head, names, places in (("label", self.labels, known), ("tag", self.tags, tags)):
                for at, name in enumerate(names):
                    for part in ("weight", "bias") if name in places else ():
                        own[f"{head}.{part}"][at] = torch.tensor(before[f"{head}.{part}"][places[name]])
        counts, sample = Counter(), []
        for each in self.chance.sample(chosen, len(chosen)):
            counts[each.label] += 1
            sample += [each] * (counts[each.label] <= 12 and each.label not in known)
        sums = torch.zeros(len(self.labels), WIDTH)
        for ids, _, batch in self.batches(sample, varied=False):
            sums.index_add_(0, torch.tensor([self.places[each.label] for each in batch]), self.network(ids)[0])
        new = sums.any(1)
        middles = functional.normalize(sums[new])
        own["label.weight"][new] = SCALE * functional.normalize(middles - (0 if before else 0.7 * middles.mean(0)))

    def fit(self, chosen: list[Example], epochs: int, rate: float, held_out: list[Example]) -> None:
        speeds = {"label.weight": 8, "label.bias": 2, "tag.weight": 2, "tag.bias": 1}
        groups = [
            {"params": [weight], "lr": rate * speeds.get(name, 1 if weight.dim() == 2 else 0.3)}
            for name, weight in self.network.own.items()
        ]
        optimiser, steps = torch.optim.AdamW(groups, weight_decay=0, fused=True), epochs * -(-len(chosen) // BATCH)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 100, 1 - step / steps))
        for epoch in range(epochs):
            began = time.monotonic()
            for ids, wanted, batch in self.batches(chosen, varied=True):
                right, labels, tags = self.scores(ids, batch)
                family = labels.masked_fill(~self.kin[right], RULED_OUT).logsumexp(1)
                loss = (functional.nll_loss(labels, right) - family.mean()) / 2
                loss += functional.cross_entropy(tags.transpose(1, 2), wanted, reduction="sum") / len(batch)
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(list(self.network.own.values()), 1.0)
                optimiser.step()
                schedule.step()
            print(f"Pass {epoch + 1}, {time.monotonic() - began:.0f} s. {self.measured(held_out)}", flush=True)

    @torch.no_grad()
    def measured(self, held_out: list[Example]) -> str:
        """With nothing known of the moment, which in play rules out most of what is confused here."""
        results = defaultdict(list)
        for ids, wanted, batch in self.batches(held_out, varied=False):
            right, labels, tags = self.scores(ids, batch)
            meant = self.kin[right, (labels.exp() @ self.kin.float()).argmax(1)]
            tagged = ((tags.argmax(2) == wanted) | (wanted < 0)).all(1)
            for each, is_meant, is_tagged, has_slots in zip(batch, meant, tagged, (wanted > 0).any(1), strict=True):
                results[each.label.means if each.label.means in ("rule", "talk") else "others"].append(bool(is_meant))
                results["slots"] += [bool(is_tagged)] * bool(has_slots)
        return ", ".join(f"{kind} {np.mean(each):.1%} of {len(each)}" for kind, each in sorted(results.items()) if each)

    def save(self) -> None:
        arrays = {name: weight.detach().numpy().astype(np.float16) for name, weight in self.network.own.items()}
        labels = json.dumps(list(zip(self.labels, self.slots, strict=True)))
        counts = Counter(each.label for each in self.examples)
        marks = Counter((each.label, slot) for each in self.examples for slot in {slot for _, slot in each.parts()})
        usual = [[tag for tag in self.tags[1:] if marks[label, tag] >= USUAL * counts[label]] for label in self.labels]
        arrays["usual"] = json.dumps(usual)
        path = Path(prompts.__file__).parent / prompts.load("readers")[self.reader]["weights"]
        np.savez_compressed(path, labels=labels, tags=self.tags, digest=digest(self.reader), **arrays)


def _padded(rows: tuple[list[int], ...], filler: int) -> torch.Tensor:
    return torch.tensor([row + [filler] * (max(map(len, rows)) - len(row)) for row in rows])


def options_of(parser: argparse.ArgumentParser, passes: int, rate: float) -> argparse.Namespace:
    """Also readies PyTorch by them."""
    parser.add_argument("--passes", type=int, default=passes)
    parser.add_argument("--rate", type=float, default=rate)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--again", action="store_true", help="go on from the weights that the reader has")
    options = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(options.threads)
    return options


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader")
    options = options_of(parser, passes=5, rate=1.5e-3)
    tuning, chosen, held_out = Tuning(options.reader), [], []
    counts = Counter(each.label for each in tuning.examples)
    for each in tuning.examples:
        spare = counts[each.label] > 3 and zlib.crc32(each.line.encode()) % HELD_OUT == 0
        (held_out if spare else chosen).append(each)
    print(f"{len(chosen)} examples of {len(tuning.labels)} labels, and {len(held_out)} held out.", flush=True)
    tuning.start(chosen, tuned(options.reader) if options.again else None)
    print(f"Before. {tuning.measured(held_out)}", flush=True)
    tuning.fit(chosen, options.passes, options.rate, held_out)
    tuning.save()


if __name__ == "__main__":
    main()
