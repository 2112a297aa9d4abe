"""A Scene needs few words beside the acting."""

from types import SimpleNamespace

import pytest

from agent.dialogue.interpreter import Interpreter
from agent.games.decade import intents as i
from agent.games.decade import npc_context
from agent.language import meaning
from agent.language.examples import Label
from tests.dialogue.moments import at
from tests.games.decade.party import Party

ACTING = "You came back, after all these years."
DOWN = ("Mark: I stake Envy and invite Iris.", "Iris: I stake Love.")


@pytest.fixture(autouse=True)
def _reader(monkeypatch):
    """In place of the reader: one line sounds like acting, and no other means anything."""
    acting = {Label("", "talk", '{"kind": "acting"}'): 1.0}
    monkeypatch.setitem(meaning.readers, "play", SimpleNamespace())
    monkeypatch.setattr(Interpreter, "sense", None)
    monkeypatch.setattr(Interpreter, "chances", property(lambda self: acting if self.line == ACTING else {}))


def test_a_scene_for_two_takes_six_lines_beside_the_acting():
    party = at("party")
    afterwards = ("Mark: End scene.", "Mark: I claim Envy.", "Iris: I claim Love.", "Jane: Yeah.")
    for line in (*DOWN, f"Mark: {ACTING}", *afterwards):
        assert party.hear(line).commands, line
    assert len((*DOWN, *afterwards)) == 6
    assert [party.view.players[name].kept for name in ("Mark", "Iris")] == [("Envy",), ("Love",)]
    assert (party.view.phase, party.view.turn) == ("party", "Linda")


@pytest.mark.parametrize("speaker", ["Iris: ", ""])
def test_the_acting_starts_the_scene_and_undo_takes_it_back(speaker):
    party = at("party").hear(*DOWN)
    assert "just start acting" in party.said
    before = party.state
    assert party.hear(speaker + ACTING).view.phase == "scene"
    assert len(party.said.split()) <= 14
    assert npc_context.said_in_scene(party.session.transaction())[0].text == ACTING
    assert party.hear("Mark: Undo.").state == before
    assert party.hear(speaker + ACTING).said == "Scene on until 23:06."


def test_a_scene_that_was_acted_unnoticed_can_still_be_ended():
    assert at("party").hear(*DOWN, "Mark: End scene.").outcome == "refused"
    assert at("party").hear(*DOWN, "Iris: Cold in here.", "Mark: End scene.").view.phase == "claims"


@pytest.mark.parametrize(
    ("lines", "starts"),
    [
        (["Mark: I stake Envy."], False),
        (["Mark: I invite Iris.", "Iris: I stake Love."], False),
        ([DOWN[0]], False),
        ([DOWN[0], "Iris: I join."], False),
        ([*DOWN, "Jane: Facilitator, add Linda to the scene."], False),
        (
            [DOWN[0], "Iris: I stake nothing.", "Mark: I pass.", "Linda: I stake Fear and invite Iris.", "I join."],
            False,
        ),
        ([DOWN[0], "Iris: I join.", "I stake nothing."], True),
        ([DOWN[0], "Iris: I stake nothing."], True),
        ([DOWN[0], "Iris: I decline."], True),
    ],
)
def test_it_waits_until_the_stakes_are_down(lines, starts):
    assert (at("party").hear(*lines, ACTING).view.phase == "scene") == starts


@pytest.mark.parametrize("line", [f"Linda: {ACTING}", "Mark: Shall we do this in the kitchen?"])
def test_other_talk_starts_nothing(line):
    party = at("party").hear(*DOWN, line)
    assert (party.view.phase, party.said) == ("party", "")


def test_without_a_reader_the_phrase_is_taught(monkeypatch):
    monkeypatch.delitem(meaning.readers, "play")
    assert "Facilitator, start the scene" in at("party").hear(*DOWN).said


@pytest.mark.parametrize(
    ("answer", "joined", "declined"),
    [
        ("Iris: Iris and Raoul join.", ("Iris", "Raoul"), ()),
        ("Iris: Raoul and I are in.", ("Raoul", "Iris"), ()),
        ("Iris: Linda and Raoul decline.", (), ("Linda", "Raoul")),
        ("Iris: We all decline.", (), ("Linda", "Raoul", "Iris")),
    ],
)
def test_several_answer_at_once(answer, joined, declined):
    scene = at("staked").hear("Mark: I invite Linda, Raoul and Iris.", answer).view.scene
    assert (scene.joined, scene.declined) == (joined, declined)


@pytest.mark.parametrize("line", ["Jane: Sure.", "Mark: Fair enough.", "Linda: I stake Fear and invite Jane."])
def test_assent_or_the_next_stake_confirms_a_claim(line):
    party = at("claims").hear("Mark: I claim them all.", "Iris: I claim them all.", line)
    assert len(party.view.players["Iris"].kept) == len(party.view.players["Mark"].kept) == 2


def test_a_kiss_confirms_the_last_claim():
    party = Party().in_scene()
    party.wait(59)
    party.hear("Mark: I claim them all.", "Iris: I claim them all.").mean("Mark", i.Kiss(text="Iris"))
    assert (party.view.phase, len(party.view.players["Iris"].kept)) == ("midnight", 2)
