"""Fit and measure the move spotter: python -m benchmarks.spotting [--refit] [--chatter FILE]"""

import argparse
import hashlib
import json
import random
import re
import statistics
import time
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

import prompts
from agent.language.embedding import Embedder, Vector
from agent.language.move_spotter import NONE, MoveFeatures, Spotter, terms
from agent.models.store import prepare

TRIGGERS = "hearts/triggers"
WEIGHTS = Path(prompts.__file__).parent / f"{TRIGGERS}.npz"
HELD_OUT = Path(__file__).with_name("narration.toml")
ROLES = {
    "controller": ("heart", "skill", "luck", "money", "exodia"),
    "underdog": ("trap_card", "exodia"),
    "spectator": ("earth_to_joey", "worst", "another_failure", "your_plan"),
}

_PENALTY = 0.05
_WEIGHT_PER_MOVE = 45


def examples(triggers: Mapping[str, Any]) -> dict[str, list[str]]:
    return {label: block.strip().splitlines() for label, block in triggers["examples"].items()}


def digest(triggers: Mapping[str, Any]) -> str:
    """Changes with whatever the weights were fitted to."""
    return hashlib.sha256(json.dumps([triggers["examples"], triggers["cues"]]).encode()).hexdigest()


def refit(model: Embedder) -> None:
    triggers = prompts.load(TRIGGERS)
    lines = examples(triggers)
    counts = Counter(term for block in lines.values() for line in block for term in terms(line))
    vocabulary = sorted(term for term, count in counts.items() if count > 1)
    features = MoveFeatures(model, vocabulary, triggers["cues"])
    texts, labels, importance = zip(*_rows(lines, triggers["cues"]["cards"]), strict=True)
    weights, bias = _softmax_regression(
        np.array([features.of(text) for text in texts]),
        np.array([[label == other for other in lines] for label in labels], dtype=np.float32),
        np.array(importance, dtype=np.float32),
    )
    np.savez_compressed(
        WEIGHTS,
        labels=list(lines),
        vocabulary=vocabulary,
        weights=weights.astype(np.float16),
        bias=bias,
        digest=digest(triggers),
    )


def _rows(lines: Mapping[str, list[str]], about_cards: str) -> list[tuple[str, str, float]]:
    """Text, label and importance. Lines are also joined up, because people say several things in one breath."""
    chance = random.Random(0)
    plays = [line for line in lines[NONE] if re.search(rf"\b({about_cards})\b", line) and "?" not in line]
    chatter = [line for line in lines[NONE] if line not in plays]
    rows = [(line, NONE, 1.0) for line in lines[NONE]]
    for _ in range(2 * len(chatter)):
        pool = chatter if chance.random() < 0.75 else lines[NONE]
        rows.append((" ".join(chance.sample(pool, chance.choice([2, 2, 3, 4, 6]))), NONE, 1.0))
    for label, block in lines.items():
        if label != NONE:
            share = _WEIGHT_PER_MOVE / len(block)
            rows += [(line, label, share) for line in block]
            rows += [(" ".join(chance.sample([line, chance.choice(plays)], 2)), label, share / 2) for line in block]
    return rows


def _softmax_regression(inputs: Vector, targets: Vector, importance: Vector) -> tuple[Vector, Vector]:
    """Ridge-penalised, by Nesterov's method on one coefficient per example, which converges in few steps."""
    mean = inputs.mean(axis=0)
    centred = inputs - mean
    kernel = centred @ centred.T + 1
    rate = 4 / np.abs(kernel).sum(axis=1).max()
    coefficients, velocity = np.zeros_like(targets), np.zeros_like(targets)
    for _ in range(500):
        ahead = coefficients + 0.95 * velocity
        scores = kernel @ ahead
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = importance[:, None] * (odds / odds.sum(axis=1, keepdims=True) - targets)
        velocity = 0.95 * velocity - rate * (errors + _PENALTY * ahead)
        coefficients += velocity
    weights = coefficients.T @ centred
    return weights, coefficients.sum(axis=0) - weights @ mean


@dataclass
class Score:
    """Counts by the label that each line should get."""

    lines: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    silent: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)

    @property
    def spotted(self) -> float:
        return (self.right.total() - self.right[NONE]) / (self.lines.total() - self.lines[NONE])

    @property
    def false_offers(self) -> float:
        return 1 - self.right[NONE] / self.lines[NONE]


def score(spotter: Spotter) -> Score:
    result = Score()
    for line in tomllib.loads(HELD_OUT.read_text(encoding="utf-8"))["line"]:
        began = time.perf_counter()
        offer = spotter.spot(line["text"], line["allowed"]) or NONE
        result.seconds.append(time.perf_counter() - began)
        result.lines[line["label"]] += 1
        result.right[line["label"]] += offer == line["label"]
        result.silent[line["label"]] += offer == NONE
    return result


def report_held_out(spotter: Spotter) -> None:
    result = score(spotter)
    for label, count in sorted(result.lines.items()):
        print(f"{label:16} {result.right[label]:3} of {count:3} right, {result.silent[label]:3} with no offer")
    print(f"The right move for {result.spotted:.1%} of {result.lines.total() - result.lines[NONE]} triggers")
    print(f"An offer on {result.false_offers:.1%} of {result.lines[NONE]} other lines")
    print(f"Median {statistics.median(result.seconds) * 1000:.1f} ms a line")


def report_chatter(spotter: Spotter, transcript: Path) -> None:
    turns = [line.partition(": ")[2] for line in transcript.read_text(encoding="utf-8").splitlines()]
    weighed = [spotter.weigh(turn) for turn in turns if turn.strip()]
    others = [label for label in prompts.load(TRIGGERS)["thresholds"] if not any(label in r for r in ROLES.values())]
    for role, allowed in (ROLES | {f"controller + {o}": (*ROLES["controller"], o) for o in others}).items():
        offers = sum(spotter.choose(turn, allowed) is not None for turn in weighed)
        print(f"{role:29} {offers:3} offers in {len(weighed)} turns ({offers / len(weighed):.2%})")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the move spotter on held-out narration.")
    parser.add_argument("--refit", action="store_true", help="instead, fit the weights to the examples again")
    parser.add_argument("--chatter", type=Path, help="instead, count offers in a file of 'Name: words' lines")
    arguments = parser.parse_args()
    model = Embedder(prepare("minilm"))
    if arguments.refit:
        refit(model)
        return
    began = time.perf_counter()
    spotter = Spotter(model, TRIGGERS)
    print(f"Loaded in {time.perf_counter() - began:.2f} s")
    if arguments.chatter:
        report_chatter(spotter, arguments.chatter)
    else:
        report_held_out(spotter)


if __name__ == "__main__":
    main()
