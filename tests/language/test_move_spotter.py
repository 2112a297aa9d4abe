"""Spotting moves in narration, with the real embedding model."""

import subprocess
import sys

import numpy as np
import pytest

import prompts
from agent.language.embedding import Embedder
from agent.language.move_spotter import NONE, Spotter
from agent.models.store import prepare
from benchmarks.spotting import ROLES, TRIGGERS, WEIGHTS, digest, examples, score

CONTROLLER, UNDERDOG, SPECTATOR = ROLES.values()


@pytest.fixture(scope="module")
def spotter():
    return Spotter(Embedder(prepare("minilm")), TRIGGERS)


def test_the_weights_were_fitted_to_these_examples():
    triggers = prompts.load(TRIGGERS)
    with np.load(WEIGHTS) as fitted:
        assert fitted["digest"] == digest(triggers), "Run python -m benchmarks.spotting --refit"
    assert examples(triggers).keys() == {*triggers["thresholds"], NONE}


def test_importing_loads_no_heavy_library():
    code = "import sys, agent.language.move_spotter; print({'numpy', 'onnxruntime', 'tokenizers'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.real
def test_held_out_narration_meets_the_targets(spotter):
    result = score(spotter)
    assert result.lines.total() >= 150
    assert result.spotted >= 0.8
    assert result.false_offers <= 0.05


@pytest.mark.real
@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("I sacrifice my own dragon to power the cannon!", "money"),
        ("I bet it all on the next draw!", "luck"),
        ("i draw for the turn. nice weather up here. now i sacrifice my own otters to fuel the kraken", "money"),
    ],
)
def test_a_big_play_brings_its_stat(spotter, line, move):
    assert spotter.spot(line, CONTROLLER) == move


@pytest.mark.real
@pytest.mark.parametrize(
    "line",
    [
        "I summon Pancake Dragon and set two cards face down",
        "Which stat would I roll for a coin flip?",
        "Could you put the kettle on while you're up?",
        "I sacrifice it!",
        "",
        "? ! 12 … 🎲 龍",
        "and then we walked on " * 500,
    ],
    ids=lambda line: ascii(line[:20]),
)
def test_other_talk_brings_no_offer(spotter, line):
    assert [spotter.spot(line, allowed) for allowed in ROLES.values()] == [None] * len(ROLES)


@pytest.mark.real
def test_a_move_that_is_not_allowed_gives_way_to_nothing(spotter):
    line = "I sacrifice my own dragon to power the cannon!"
    assert [spotter.spot(line, allowed) for allowed in (UNDERDOG, SPECTATOR, ())] == [None, None, None]


@pytest.mark.real
def test_a_move_that_is_not_allowed_counts_towards_a_plausible_one_that_it_overlaps(spotter):
    unlikely = dict.fromkeys(examples(prompts.load(TRIGGERS)), 0.0)
    torn = [unlikely | {"take_a_chance": 0.7, "luck": 0.2, NONE: 0.1}]
    assert spotter.choose(torn, (*CONTROLLER, "take_a_chance")) == "take_a_chance"
    assert spotter.choose(torn, CONTROLLER) == "luck"
    assert spotter.choose([unlikely | {"take_a_chance": 0.99, "luck": 0.01}], CONTROLLER) is None
