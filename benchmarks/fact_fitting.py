"""Fit the weights that say whom a turn of Decade's talk is about: python -m benchmarks.fact_fitting

Each development talk is played through the game, with and without speakers, and with some of its names known.
Only the turns with a labelled fact are told whom they are about. Run it again after tuning the reader.
"""

import argparse
import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer

from agent.games.decade import overheard_facts
from agent.games.decade.facts import NOBODY, Conversation, subjects
from benchmarks.facts import TALKS, Table, labels_of, load_models

_RIDGE, _RIDGE_OF_NAMES = 4.0, 0.5
_RULED_OUT = -30.0
_SHARES_KNOWN = (0.0, 0.5)  # of the characters' names
Vector = NDArray[np.float64]
Sample = tuple[Table, Conversation]


def samples(talks: Sequence[Mapping[str, Any]]) -> Iterator[Sample]:
    chance, models = Random(1), load_models()
    for talk, (named, read) in product(talks, ((True, True), (False, True), (True, False))):
        for later_year in (False, True) if read and "guests" not in talk else (False,):
            table = Table({**talk, "named": later_year}, models if read else {}, named=named)
            table.play()
            tx, view = table.session.transaction(), table.session.state.view
            turns = overheard_facts.conversation(tx, view).turns
            for share in (1.0,) if later_year or "guests" in talk else _SHARES_KNOWN:
                known = {character: name for name, character in table.cast.items() if chance.random() < share}
                nameless = [name for name in table.cast if name not in known.values()]
                # With no weights it settles no name itself.
                yield table, Conversation(turns, {name: name for name in table.cast} | known, nameless, {}, {})


def told(table: Table, talk: Conversation) -> list[set[str]]:
    """For each turn, those other than its speaker who have a fact in it."""
    about = {text: {who for who, _ in labels_of(line)} - {speaker} for speaker, text, line in table.lines}
    return [about.get(turn.text, set()) for turn in talk.turns]


def fit_turns(found: Sequence[Sample]) -> dict[str, float]:
    chains = [(talk.links(), told(table, talk)) for table, talk in found]
    rows = [signs for links, _ in chains for link in links for signs in (*link.about.values(), link.stays)]
    counter = DictVectorizer()
    inputs = csr_matrix(counter.fit_transform(dict.fromkeys(signs, 1) for signs in rows))

    def loss(weights: Vector) -> tuple[float, Vector]:
        scores, slopes, total = iter((inputs @ weights).tolist()), [], _RIDGE * (weights**2).sum() / 2
        for links, wanted in chains:
            read = [({name: next(scores) for name in link.about}, next(scores)) for link in links]
            about, stays = [each for each, _ in read], [each for _, each in read]
            right = [
                {name: each + _RULED_OUT * bool(who & now.keys() and name not in who) for name, each in now.items()}
                for now, who in zip(about, wanted, strict=True)
            ]
            free, held = subjects.smoothed(about, stays), subjects.smoothed(right, stays)
            total += free.total - held.total
            for at, now in enumerate(about):
                slopes += [free.about[at][name] - held.about[at][name] for name in now]
                slopes.append(free.stays[at] - held.stays[at])
        return total, inputs.T @ np.array(slopes) + _RIDGE * weights

    return _least(loss, counter)


def fit_names(found: Sequence[Sample], weights: subjects.Weights) -> dict[str, float]:
    choices = []
    for table, talk in found:
        talk.weights = weights
        for name, signs in talk.bearers().items():
            choices.append((signs, who if (who := table.playing(name)) in signs else NOBODY))
    counter = DictVectorizer()
    inputs = csr_matrix(counter.fit_transform(each for signs, _ in choices for each in signs.values()))
    right = np.array([name == who for signs, who in choices for name in signs])
    groups = np.array([at for at, (signs, _) in enumerate(choices) for _ in signs])

    def loss(weights: Vector) -> tuple[float, Vector]:
        odds = np.exp(inputs @ weights)
        chances = odds / np.bincount(groups, odds)[groups]
        total = _RIDGE_OF_NAMES * (weights**2).sum() / 2 - np.log(chances[right]).sum()
        return total, inputs.T @ (chances - right) + _RIDGE_OF_NAMES * weights

    return _least(loss, counter)


def _least(loss: Any, counter: DictVectorizer) -> dict[str, float]:
    signs = counter.feature_names_
    weights = minimize(loss, np.zeros(len(signs)), jac=True, method="L-BFGS-B", options={"maxiter": 40}).x
    return {sign: round(weight, 2) for sign, weight in zip(signs, weights.tolist(), strict=True) if round(weight, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--talk", type=Path, default=TALKS, help="another file of greetings and Scenes")
    found = list(samples(tomllib.loads(parser.parse_args().talk.read_text(encoding="utf-8"))["talk"]))
    weights = fit_turns(found)
    weights |= fit_names(found, weights)
    Path(str(subjects.WEIGHTS)).write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
