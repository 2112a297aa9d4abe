"""Measure the topic guard: python -m benchmarks.topics [FILE], or fit it to the tuning set: ... fit"""

import statistics
import sys
import textwrap
import time
import tomllib
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import prompts
from agent.language import meaning
from agent.language import topic_signs as signs
from agent.language.embedding import Embedder
from agent.language.entailment import Entailer
from agent.language.topics import WEIGHTS, mentions
from agent.models.catalogue import DEFAULT_ENTAILMENT, DEFAULT_MEANING
from agent.models.store import prepare

TUNING, HELD_OUT = (Path(__file__).with_name(f"topics-{name}.toml") for name in ("tuning", "held-out"))
KINDS = ("breaches", "harmless", "look_alikes")
_HARMLESS_STOPPED = 0.04  # under the target, to leave room for topics that are harder
_LOST_UNASKED = 0.01  # the share of breaches that may look too harmless to be put to the slow model
_LOST_IN_DEALING = 0.2  # and that the quick check may miss: any stricter, and too few characters are left to deal
_NO_TOPICS = ("it", "something", "things", "that")
_TABLES, _TOPICS_A_TABLE, _LINES_A_TABLE = 8, 5, 60


def cases(path: Path) -> list[tuple[str, str, str]]:
    """Each line, its topic, and its kind."""
    topics = tomllib.loads(path.read_text(encoding="utf-8"))["topic"]
    return [(line, it["name"], kind) for it in topics for kind in KINDS for line in it.get(kind, ())]


def fit(embedder: Embedder, entailer: Entailer) -> None:
    """The threshold is set on scores from topics that were left out of the fit."""
    lines, topics, kinds = zip(*cases(TUNING), strict=True)
    pairs, kinds = list(zip(lines, map(signs.subject, topics), strict=True)), np.array(kinds)
    breach, named = kinds == "breaches", np.array([signs.is_named(*pair) for pair in pairs])
    vague = [line for topic in _NO_TOPICS for line in signs.framed(topic)]
    commonplace = [round(float(it), 4) for it in signs.middle(_written(), embedder) + signs.middle(vague, embedder)]
    inputs = np.array([(signs.nearness(*it, embedder, commonplace), signs.entailment(*it, entailer)) for it in pairs])
    near = np.where(named, 1, inputs[:, 0])
    weights = {
        "worth_asking": np.quantile(near[breach], _LOST_UNASKED),
        "suspect": np.quantile(near[breach], _LOST_IN_DEALING),
        "near_enough": np.quantile(near[~breach], 1 - _HARMLESS_STOPPED),
    }
    model = LogisticRegression(C=100, max_iter=1000)
    scores = cross_val_predict(model, inputs, breach, groups=topics, cv=GroupKFold(8), method="decision_function")
    scores = np.where(named, 99, np.where(near < weights["worth_asking"], -99, scores))
    threshold = np.quantile(scores[~breach], 1 - _HARMLESS_STOPPED)
    print(f"Words: {_shares(named, kinds)}")
    print(f"MiniLM: {_shares(near > weights['near_enough'], kinds)}")
    print(f"DeBERTa too: {_shares(scores > threshold, kinds)}, cross-validated by topic")
    model.fit(inputs, breach)
    weights |= dict(zip(("near", "follows"), model.coef_[0], strict=True)) | {"bias": model.intercept_[0] - threshold}
    listed = "".join(f"{name} = {weight:.3f}\n" for name, weight in weights.items())
    vector = textwrap.fill(f"commonplace = {commonplace}", 120, subsequent_indent="    ")
    text = f"# Written by: python -m benchmarks.topics fit\n\n{listed}{vector}\n"
    (Path(prompts.__file__).parent / f"{WEIGHTS}.toml").write_text(text, encoding="utf-8")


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
        print(f"{name}: {_shares(stopped, np.array([kind for _, _, kind in rows]))}")
        print(f"  {_in_play(sorted({topic for _, topic, _ in rows}), Random(name))}")


def _in_play(topics: list[str], rng: Random) -> str:
    """What it costs a table with several topics: the game's own fiction that is stopped, and the time to check it."""
    written, stopped, times = _written(), [], []
    for _ in range(_TABLES):
        avoid = tuple(rng.sample(topics, _TOPICS_A_TABLE))
        for line in rng.sample(written, _LINES_A_TABLE):
            started = time.process_time()
            stopped.append(mentions(line, avoid))
            times.append(1000 * (time.process_time() - started))
    usual, slow = statistics.median(times), np.quantile(times, 0.95)
    return f"{_TOPICS_A_TABLE} topics stop {np.mean(stopped):.0%} of written lines, in {usual:.0f} ms (95%: {slow:.0f})"


def _written() -> list[str]:
    script = prompts.script("hearts/story", "hearts/tournament", "decade/acting")
    ways = [way for each in script.values() for way in each if isinstance(way, str) and len(way.split()) > 4]
    return [prompts.fill(way, dict.fromkeys(prompts.variables(way), "Sam")) for way in ways]


def _shares(stopped: np.ndarray, kinds: np.ndarray) -> str:
    groups = {kind: stopped[kinds == kind] for kind in KINDS if kind in kinds}
    if "look_alikes" in groups:
        groups["of both"] = stopped[kinds != "breaches"]
    return "stops " + ", ".join(f"{it.sum()}/{len(it)} {kind} ({it.mean():.1%})" for kind, it in groups.items())


if __name__ == "__main__":
    loaded = Embedder(prepare(DEFAULT_MEANING)), Entailer(prepare(DEFAULT_ENTAILMENT))
    if sys.argv[1:] == ["fit"]:
        fit(*loaded)
    else:
        measure(Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT, *loaded)
