"""Nobody can be called Facilitator, by any way in."""

import pytest

from agent.games.decade.setup.draft import Draft
from agent.games.shared import our_name
from agent.refusals import FieldFaults
from tests.games.decade.party import Party, newcomers
from tests.playing import Game, table
from tests.ui.web.setting_up import Lobby

TAKEN = "Facilitator is my name, so choose another."
[MIRA] = table("practice")["characters"]


def unseated(game):
    return Game(None, source="microphone", game=game, mode=game, avoid=[]).hear(*["No."] * (game == "hearts"))


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (lambda: unseated("hearts"), "Facilitator, Ana, Facilitator and Ben"),
        (lambda: unseated("decade").hear("Ana and Ben"), "Facilitator, Ana is spelled F-A-C-I-L-I-T-A-T-O-R."),
        (lambda: Game(characters=[MIRA | {"name": None}], duels=[]), "Ana: Facilitator, the Grand Facilitator."),
        (Game, "Ana: Facilitator, add a player called Facilitator Jones."),
        (newcomers, "Mark: Facilitator, my character is called Facilitator."),
        (newcomers, "Jane: Facilitator, add a player called Facilitator."),
        (lambda: Party().in_scene(), "Mark: Facilitator, you play the Facilitator."),
    ],
)
def test_by_voice(game, line):
    heard = game().hear(line)
    assert (heard.outcome, TAKEN in heard.said) == ("refused", True)


@pytest.mark.parametrize(
    ("name", "changes", "place"),
    [
        ("practice", {"characters": [MIRA | {"name": "facilitator"}]}, "characters, entry 1, name"),
        (
            "practice",
            {"characters": [MIRA | {"friends": ["The Facilitator"]}]},
            "characters, entry 1, friends, entry 1",
        ),
        ("practice", {"npcs": [{"name": "Pip"}, {"name": "Facilitator"}]}, "npcs, entry 2, name"),
        ("lighthouse", {"players": [{"name": "Jane", "character": "Facilitator"}]}, "players, entry 1, character"),
    ],
)
def test_in_a_table_file(name, changes, place):
    with pytest.raises(ValueError, match=f"^{place}: {TAKEN}"):
        Game(name, **changes)


@pytest.mark.parametrize(("kind", "field"), [("hearts", "name"), ("hearts", "rivals"), ("decade", "character")])
def test_on_a_form(kind, field):
    with pytest.raises(FieldFaults) as raised:
        Lobby(kind, "Ana", "Ben").send("Ana", **{field: "The Facilitator"})
    assert raised.value.faults == {field: TAKEN}


def test_a_set_up_that_was_saved_with_the_name_opens_and_goes_on():
    saved = Draft.model_validate({"players": [{"name": "Jane", "character": "Facilitator"}]})
    our_name.check_change(later := saved.but(minutes=30), saved)
    assert later.players[0].character == "Facilitator"
