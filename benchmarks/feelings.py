"""Fits the judge's weights to the labelled lines and scenes, for python -m benchmarks.judge --refit."""

import hashlib
import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression

import prompts
from agent.games.decade.judge.context import surroundings
from agent.games.decade.judge.encoder import LAYERS
from agent.games.decade.judge.probe import LABELS, cues
from agent.games.decade.judge.stance import CUES, named
from agent.language.embedding import Vector
from rules.decade.cards import Emotion

SOURCES = ("acted", "anecdotes", "banter", "chat", "everyday", "exchanges", "hard", "loose", "remarks", "transcribed")
ENSEMBLE = Path(prompts.__file__).parent / "decade" / "feelings" / "ensemble.toml"

_LOOSENESS, _NAMING_LOOSENESS = 10.0, 30.0  # the inverse of the ridge penalty
_CONTEXT_PENALTY = 10.0
_CUE_WEIGHT = 0.3
_NONE_WEIGHT, _CARDLESS_WEIGHT = 2.5, 0.7  # As much as this many emotions.
_UNPUNCTUATED = 8  # One line in so many is also learnt as a recogniser may write it.
_WORDS_A_FRAME = 6

Features = Callable[[str], Vector]


class Example(NamedTuple):
    text: str
    label: str
    speaker: str | None = None


Scene = list[Example]


def examples() -> list[Example]:
    tables = [prompts.load(f"decade/feelings/{source}")["lines"] for source in SOURCES]
    return [Example(text, label) for table in tables for label, texts in table.items() for text in texts]


def scenes(path: Path = ENSEMBLE) -> list[Scene]:
    written = tomllib.loads(path.read_text(encoding="utf-8"))["scenes"]
    return [[Example(text, label, speaker) for speaker, label, text in scene] for scene in written]


def namings() -> tuple[list[str], list[str]]:
    """Lines that only name a feeling, and lines that name one and do more."""
    book, random = prompts.load("decade/feelings/naming"), Random(0)
    bare = [
        frame.format(word)
        for kind in (book["noun"], book["adjective"])
        for frame in kind["frames"]
        for word in random.sample(kind["words"], _WORDS_A_FRAME)
    ]
    return bare, [*book["played"], *(row.text for row in examples() if named(row.text))]


def unpunctuated(text: str) -> str:
    return re.sub(r"[^\w']+", " ", text).strip().lower()


def digest() -> str:
    """Changes with whatever the weights were fitted to."""
    sources = [examples(), scenes(), prompts.load("decade/feelings/naming"), prompts.load(CUES), LAYERS]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()


def fit(features: Features, acted: Sequence[Scene]) -> dict[str, Vector]:
    """Context is fitted to what a probe that has not seen the scenes makes of them, as it will be in play."""
    lines = examples()
    lines += [
        Example(unpunctuated(row.text), row.label) for row in lines if not crc32(row.text.encode()) % _UNPUNCTUATED
    ]
    context, usual_shift = _context(acted, features, *_feelings(lines, features))
    weights, bias = _feelings([*lines, *(row for scene in acted for row in scene)], features)
    bare, played = namings()
    inputs, targets = np.array([features(text) for text in bare + played]), [1] * len(bare) + [0] * len(played)
    last_row, last_bias = _regression(inputs, targets, np.ones(len(targets)), _NAMING_LOOSENESS)
    bias = np.append(bias - usual_shift, last_bias)  # So that context favours no label on the whole.
    return {"weights": np.vstack([weights, last_row]), "bias": bias, "context": context}


def _feelings(rows: Sequence[Example], features: Features) -> tuple[Vector, Vector]:
    """Every emotion counts alike, however many lines it has."""
    counts = Counter(row.label for row in rows)
    worth = dict.fromkeys(LABELS, _CARDLESS_WEIGHT) | dict.fromkeys(Emotion, 1.0) | {"none": _NONE_WEIGHT}
    importance = np.array([worth[row.label] / counts[row.label] for row in rows])
    inputs = np.array([features(row.text) for row in rows])
    return _regression(inputs, [LABELS.index(row.label) for row in rows], importance, _LOOSENESS)


def _regression(inputs: Vector, targets: Sequence[int], importance: Vector, looseness: float) -> tuple[Vector, Vector]:
    mean, encoded = inputs.mean(axis=0), inputs.shape[1] - len(cues(""))
    scale = np.full(inputs.shape[1], _CUE_WEIGHT, dtype=np.float32)
    scale[:encoded] = 1 / (inputs[:, :encoded].std(axis=0) * encoded**0.5)
    model = LogisticRegression(C=looseness, max_iter=1000)
    model.fit((inputs - mean) * scale, targets, sample_weight=importance / importance.mean())
    # Rounded as they are stored, before the bias makes up for the mean.
    weights = (model.coef_ * scale).astype(np.float16).astype(np.float32)
    return weights, model.intercept_ - weights @ mean


def _context(acted: Sequence[Scene], features: Features, weights: Vector, bias: Vector) -> tuple[Vector, Vector]:
    """Its weights and mean effect. The scores get a scale and offsets meanwhile, or context would mend those."""
    scored = [np.array([weights @ features(row.text) + bias for row in scene]) for scene in acted]
    figures = []
    for scene, its_scores in zip(acted, scored, strict=True):
        moods = [dict(zip(LABELS, chances, strict=True)) for chances in softmax(its_scores, axis=1)]
        figures += [surroundings(moods, [row.speaker for row in scene], at) for at in range(len(scene))]
    scores, around, count = np.vstack(scored), np.array(figures), len(LABELS)
    wanted = np.eye(count)[[LABELS.index(row.label) for scene in acted for row in scene]]

    def loss(packed: Vector) -> tuple[float, Vector]:
        scale, offsets, shifts = packed[0], packed[1 : count + 1], packed[count + 1 :].reshape(count, -1)
        logs = log_softmax(scale * scores + offsets + around @ shifts.T, axis=1)
        errors = np.exp(logs) - wanted
        slopes = [[(errors * scores).sum()], errors.sum(axis=0), errors.T @ around + _CONTEXT_PENALTY * shifts]
        return -(wanted * logs).sum() + _CONTEXT_PENALTY * (shifts**2).sum() / 2, np.concatenate(slopes, axis=None)

    best = minimize(loss, np.append(1.0, np.zeros(count * (1 + around.shape[1]))), jac=True, method="L-BFGS-B").x
    shifts = np.asarray(best[count + 1 :].reshape(count, -1) / best[0], dtype=np.float32)
    return shifts, shifts @ around.mean(axis=0)
