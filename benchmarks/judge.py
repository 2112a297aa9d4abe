"""Fit and measure the evidence behind claim suggestions: python -m benchmarks.judge [--refit]"""

from pathlib import Path

import numpy as np

import prompts
from agent.judging.judge import JUDGE_MODEL
from agent.judging.probe import LABELS, WEIGHTS, Features
from agent.models.store import prepare
from benchmarks.spotting import _softmax_regression

FITTED = Path(prompts.__file__).parent.joinpath(*WEIGHTS)


def main() -> None:
    features = Features(prepare(JUDGE_MODEL))
    tables = [prompts.load(f"decade/feelings/{path.stem}").get("lines", {}) for path in FITTED.parent.glob("*.toml")]
    rows = [(line, label) for table in tables for label, lines in table.items() for line in lines]
    weights, bias = _softmax_regression(
        np.array([features.of(line) for line, _ in rows]),
        np.array([[label == other for other in LABELS] for _, label in rows], dtype=np.float32),
        np.full(len(rows), 0.3, dtype=np.float32),
    )
    np.savez_compressed(FITTED, weights=weights.astype(np.float16), bias=bias)


if __name__ == "__main__":
    main()
