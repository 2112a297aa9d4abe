"""Fits the probe to the labelled lines. Nothing here runs in play."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

import prompts
from agent.games.decade.judge.encoder import LAYERS
from agent.games.decade.judge.probe import LABELS, cues
from agent.games.decade.judge.stance import CUES
from agent.language.embedding import Vector

SOURCES = ("acted", "everyday", "hard", "loose")

_PENALTY = 0.1
_CUE_WEIGHT = 0.2
_NONE_WEIGHT = 2.5  # As much as this many emotions.
_STEPS = 300


class Example(NamedTuple):
    text: str
    label: str


def examples(sources: Sequence[str] = SOURCES) -> list[Example]:
    tables = [prompts.load(f"decade/feelings/{source}")["lines"] for source in sources]
    return [Example(text, label) for table in tables for label, texts in table.items() for text in texts]


def digest() -> str:
    """Changes with whatever the weights were fitted to."""
    return hashlib.sha256(json.dumps([examples(), prompts.load(CUES), LAYERS]).encode()).hexdigest()


def fit(rows: Sequence[Example], features: Callable[[str], Vector]) -> tuple[Vector, Vector]:
    """The weights and the bias. Every emotion counts alike, however many lines it has."""
    inputs = np.array([features(row.text) for row in rows])
    targets = np.array([[row.label == label for label in LABELS] for row in rows], dtype=np.float32)
    counts = Counter(row.label for row in rows)
    importance = np.array([(_NONE_WEIGHT if row.label == "none" else 1) / counts[row.label] for row in rows])
    mean, encoded = inputs.mean(axis=0), inputs.shape[1] - len(cues(""))
    scale = np.full(inputs.shape[1], _CUE_WEIGHT, dtype=np.float32)
    scale[:encoded] = 1 / (inputs[:, :encoded].std(axis=0) * encoded**0.5)
    weights, bias = _softmax_regression((inputs - mean) * scale, targets, (importance / importance.mean()))
    # Rounded as they are stored, before the bias makes up for the mean.
    weights = (weights * scale).astype(np.float16).astype(np.float32)
    return weights, bias - weights @ mean


def _softmax_regression(inputs: Vector, targets: Vector, importance: Vector) -> tuple[Vector, Vector]:
    """Ridge-penalised, by Nesterov's method."""
    constant = 0.2
    inputs = np.column_stack([inputs, np.full(len(inputs), constant, dtype=np.float32)])
    importance = importance.astype(np.float32)[:, None]
    rate = 40 / len(inputs)
    weights = np.zeros((inputs.shape[1], targets.shape[1]), dtype=np.float32)
    velocity = np.zeros_like(weights)
    for _ in range(_STEPS):
        ahead = weights + 0.93 * velocity
        scores = inputs @ ahead
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = importance * (odds / odds.sum(axis=1, keepdims=True) - targets)
        velocity = 0.93 * velocity - rate * (inputs.T @ errors + _PENALTY * ahead)
        weights += velocity
    return weights[:-1].T, constant * weights[-1]
