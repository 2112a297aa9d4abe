"""Fit a classifier's weights to its examples: python -m benchmarks.fitting NAME, for prompts/NAME.toml"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import prompts
from agent.language.classifier import digest, features, labelled
from agent.language.embedding import Embedder
from agent.language.move_spotter import terms
from agent.models.store import prepare

_LOOSENESS = 30.0  # the inverse of the ridge penalty


def refit(examples: str) -> None:
    rows = [(line, label) for label, lines in labelled(examples).items() for line in lines]
    counts = Counter(term for line, _ in rows for term in terms(line))
    places = {term: place for place, term in enumerate(sorted(term for term, count in counts.items() if count > 1))}
    arrays = {}
    for probe, embedder in (("words", None), ("meaning", Embedder(prepare("minilm")))):
        inputs = np.array([features(line, places, embedder) for line, _ in rows])
        model = LogisticRegression(C=_LOOSENESS, max_iter=1000).fit(inputs, [label for _, label in rows])
        weights, bias = model.coef_, model.intercept_
        if len(model.classes_) == 2:  # It gives the second label's odds against the first.
            weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
        arrays |= {probe: weights.astype(np.float16), f"{probe}_bias": bias, "labels": model.classes_}
    path = Path(prompts.__file__).parent / f"{examples}.npz"
    np.savez_compressed(path, terms=list(places), digest=digest(examples), **arrays)


if __name__ == "__main__":
    refit(sys.argv[1])
