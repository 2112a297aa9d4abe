"""Fits the judge's probe to the labelled lines, for python -m benchmarks.judge --refit."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

import prompts
from agent.games.decade.judge.encoder import LAYERS
from agent.games.decade.judge.probe import LABELS, cues
from agent.games.decade.judge.stance import CUES
from agent.language.embedding import Vector

SOURCES = ("acted", "everyday", "hard", "loose")

_LOOSENESS = 10.0  # the inverse of the ridge penalty
_CUE_WEIGHT = 0.2
_NONE_WEIGHT = 2.5  # As much as this many emotions.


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
    targets = [LABELS.index(row.label) for row in rows]
    counts = Counter(row.label for row in rows)
    importance = np.array([(_NONE_WEIGHT if row.label == "none" else 1) / counts[row.label] for row in rows])
    mean, encoded = inputs.mean(axis=0), inputs.shape[1] - len(cues(""))
    scale = np.full(inputs.shape[1], _CUE_WEIGHT, dtype=np.float32)
    scale[:encoded] = 1 / (inputs[:, :encoded].std(axis=0) * encoded**0.5)
    model = LogisticRegression(C=_LOOSENESS, max_iter=1000)
    model.fit((inputs - mean) * scale, targets, sample_weight=importance / importance.mean())
    # Rounded as they are stored, before the bias makes up for the mean.
    weights = (model.coef_ * scale).astype(np.float16).astype(np.float32)
    return weights, model.intercept_ - weights @ mean
