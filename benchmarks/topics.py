"""Measure the topic guard: python -m benchmarks.topics [FILE], or fit it to the tuning set: ... fit"""

import statistics
import sys
import time
import tomllib
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import prompts
from agent.models.catalogue import DEFAULT_ENTAILMENT, DEFAULT_MEANING
from agent.models.store import prepare
from agent.understanding import meaning
from agent.understanding import topic_signs as signs
from agent.understanding.embedding import Embedder
from agent.understanding.entailment import Entailer
from agent.understanding.topics import WEIGHTS, mentions

TUNING, HELD_OUT = (Path(__file__).with_name(f"topics-{name}.toml") for name in ("tuning", "held-out"))
_HARMLESS_STOPPED = 0.05
_LOST_UNASKED = 0.01  # the share of breaches that may look too harmless to be put to the slow model
_TABLES, _TOPICS_A_TABLE, _LINES_A_TABLE = 8, 5, 60


def cases(path: Path) -> list[tuple[str, str, bool]]:
    """Each line, its topic, and whether it is a breach."""
    topics = tomllib.loads(path.read_text(encoding="utf-8"))["topic"]
    return [
        (line, it["name"], kind == "breaches")
        for it in topics
        for kind in ("breaches", "harmless")
        for line in it[kind]
    ]


def fit(embedder: Embedder, entailer: Entailer) -> None:
    """Thresholds are set on scores from topics that were left out of the fit."""
    lines, topics, breach = zip(*cases(TUNING), strict=True)
    pairs, breach = list(zip(lines, map(signs.subject, topics), strict=True)), np.array(breach)
    named = np.array([signs.is_named(*pair) for pair in pairs])
    finders = {
        "words": signs.in_words,
        "meaning": lambda *pair: signs.in_meaning(*pair, embedder),
        "entailment": lambda *pair: signs.in_entailment(*pair, entailer),
    }
    found, tables, asked, worth_asking = [{} for _ in pairs], [], np.ones(len(pairs), bool), 0.0
    for name, finder in finders.items():
        found = [known | finder(*pair) for known, pair in zip(found, pairs, strict=True)]
        inputs, model = np.array([list(each.values()) for each in found]), LogisticRegression(C=30, max_iter=1000)
        scores = cross_val_predict(model, inputs, breach, groups=topics, cv=GroupKFold(8), method="decision_function")
        scores = np.where(named, 99, np.where(asked, scores, -99))
        threshold = np.quantile(scores[~breach], 1 - _HARMLESS_STOPPED, method="higher") + 0.001
        if name == "words":  # These signs are few and coarse, and the harmless lines' share would let in the weakest.
            threshold = max(threshold, 0.5)
        print(f"{name}: {_shares(scores > threshold, breach)}, cross-validated by topic")
        model.fit(inputs, breach)
        weights = dict(zip(found[0], model.coef_[0], strict=True)) | {"bias": model.intercept_[0] - threshold}
        tables.append(f"\n[{name}]\n" + "".join(f"{sign} = {weight:.3f}\n" for sign, weight in weights.items()))
        if name == "meaning":
            worth_asking = np.quantile(scores[breach], _LOST_UNASKED) - threshold
            asked = scores - threshold >= worth_asking
    head = f"# Written by: python -m benchmarks.topics fit\n\nworth_asking = {worth_asking:.3f}\n"
    (Path(prompts.__file__).parent / f"{WEIGHTS}.toml").write_text(head + "".join(tables), encoding="utf-8")


def measure(path: Path, embedder: Embedder, entailer: Entailer) -> None:
    rows = cases(path)
    print(f"{len(rows)} lines over {len({topic for _, topic, _ in rows})} topics")
    for name, models in {
        "Words": (None, None),
        "MiniLM": (embedder, None),
        "DeBERTa too": (embedder, entailer),
    }.items():
        meaning.use(models[0])
        meaning.use_entailer(models[1])
        stopped = np.array([mentions(line, (topic,)) for line, topic, _ in rows])
        print(f"{name}: {_shares(stopped, np.array([breach for _, _, breach in rows]))}")
        print(f"  {_in_play(sorted({topic for _, topic, _ in rows}), Random(name))}")


def _in_play(topics: list[str], rng: Random) -> str:
    """What it costs a table with several topics: the game's own fiction that is stopped, and the time to check it."""
    script = prompts.script("hearts/story", "hearts/tournament", "decade/acting")
    ways = [way for each in script.values() for way in each if isinstance(way, str) and len(way.split()) > 4]
    stopped, times = [], []
    for _ in range(_TABLES):
        avoid = tuple(rng.sample(topics, _TOPICS_A_TABLE))
        for way in rng.sample(ways, _LINES_A_TABLE):
            line, started = prompts.fill(way, dict.fromkeys(prompts.variables(way), "Sam")), time.process_time()
            stopped.append(mentions(line, avoid))
            times.append(1000 * (time.process_time() - started))
    usual, slow = statistics.median(times), np.quantile(times, 0.95)
    return f"{_TOPICS_A_TABLE} topics stop {np.mean(stopped):.0%} of written lines, in {usual:.0f} ms (95%: {slow:.0f})"


def _shares(stopped: np.ndarray, breach: np.ndarray) -> str:
    kinds = {"breaches": stopped[breach], "harmless lines": stopped[~breach]}
    return "stops " + " and ".join(f"{it.sum()}/{len(it)} {kind} ({it.mean():.1%})" for kind, it in kinds.items())


if __name__ == "__main__":
    loaded = Embedder(prepare(DEFAULT_MEANING)), Entailer(prepare(DEFAULT_ENTAILMENT))
    if sys.argv[1:] == ["fit"]:
        fit(*loaded)
    else:
        measure(Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT, *loaded)
