"""Seeded random lines through the whole session: every reply can be worded, and the journal rebuilds the game."""

import random

import pytest

from agent.session.session import Session
from prompts import load
from tests.playing import Game
from tests.sweeping import sweep

PLAIN = [group["say"] for path in ("phrases", "hearts/phrases") for group in load(path)["phrase"] if "say" in group]
OTHERS = [
    "Yes.",
    "No.",
    "Done.",
    "Kai.",
    "Luck.",
    "I summon Big Otter!",
    "Facilitator, special move.",
    "Strike fear.",
    "The friend.",
]
RARE = ("Pause", "X-card", "Off the", "quit")


@pytest.mark.parametrize("seed", sweep(range(4)))
def test_random_lines_break_nothing(seed):
    rng = random.Random(seed)
    game = Game(
        rng.choice(["carnival", "practice"]),
        seed=seed,
        **rng.choice([{}, {"duels": []}]),
        dice=rng.choice(["virtual", "physical"]),
        source="microphone",
    )
    game.session.adjust(models={"spot": lambda line, allowed: rng.choice([None, *allowed])})
    game.session.improvising = seed % 2 == 0
    lines = [line for line in PLAIN if not any(word in line for word in RARE)] + OTHERS
    for _ in range(150):
        waiting = (game.state["waiting"] or {}).get("for")
        awaited = {"dice": f"{rng.randint(1, 6)} and {rng.randint(1, 6)}", "drive": "No.", "gift": "Mira."}.get(waiting)
        before = game.state
        game.hear(awaited if awaited and rng.random() < 0.8 else rng.choice(lines))
        if rng.random() < 0.1 and game.session.lull_after():
            before = game.lull().state
        assert game.outcome in ("applied", "cue") or game.state == before
        assert "{" not in game.said
    assert Session(game.session.game, game.session.journal).state == game.session.state
