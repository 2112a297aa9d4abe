import pytest

from agent.games.hearts.npc_speech import NARRATED_AS
from prompts import load
from rules.hearts.moves import ROLLED_MOVES


@pytest.mark.parametrize("move", ROLLED_MOVES)
def test_every_rolled_move_can_be_narrated(move):
    assert move in NARRATED_AS, f"{move} needs a name in NARRATED_AS, in agent/games/hearts/npc_speech.py"
    places = {
        "[directions] in prompts/hearts/storyteller.toml": load("hearts/storyteller")["directions"],
        "prompts/hearts/story.toml": load("hearts/story"),
    }
    occasions = [f"{NARRATED_AS[move]}_{tier}" for tier in ("partial", "failure")]
    missing = [f"{each} in {place}" for place, found in places.items() for each in occasions if not found.get(each)]
    assert not missing, f"{move} needs {', '.join(missing)}"
