"""The X-card and "forget that" reach whatever was dictated into the game, and nothing else."""

import pytest

from agent.storage.journal import NotSaved
from tests.games.decade.party import Party, newcomers

RESOLVED = "Mark: Facilitator, one point: Lionel eats wasps."
DRAFTED = ("Mark: Raoul, you live in a cave of wasps.", "Facilitator, what did you overhear?")


@pytest.mark.parametrize("words", ["X-card.", "Forget that."])
@pytest.mark.parametrize(
    ("moment", "lines"),
    [
        ("started", ["Jane: Facilitator, fact about Mark: he eats wasps.", "Mark: I stake Envy."]),
        ("started", ["Jane: Facilitator, fact about Mark: his mother eats wasps."]),
        ("started", ["Jane: Facilitator, Mark is fond of wasps.", "Jane: Yes."]),
        ("started", ["Jane: Facilitator, Mark's character is called Wasps."]),
        ("started", ["Jane: Facilitator, let's vote on whether wasps count."]),
        ("in_scene", ["Iris: It is cold.", "Mark: Facilitator, you play Joey, who eats wasps."]),
        ("at_resolutions", [RESOLVED, "Jane: I pledge one card."]),
        ("at_resolutions", [RESOLVED, "Jane: Facilitator, settle it."]),
        ("at_resolutions", ["Mark: Facilitator, my resolution is to eat wasps."]),
        ("at_resolutions", ["Mark: Facilitator, my resolution is to eat wasps.", "Mark: Two."]),
        (
            "at_resolutions",
            ["Mark: Facilitator, one point: I swim.", "Jane: I pledge one card.", "Jane: The catch is he eats wasps."],
        ),
    ],
)
def test_dictated_words_are_deleted_and_no_undo_brings_them_back(tmp_path, moment, lines, words):
    party = getattr(Party(path=tmp_path / "save.sqlite"), moment)().hear(*lines)
    assert b"asps" in (tmp_path / "save.sqlite").read_bytes()
    party.hear(words, "Facilitator, resume.", "Facilitator, undo.", "Facilitator, what happened in year one?")
    assert "asps" not in str(party.session.state)
    assert b"asps" not in (tmp_path / "save.sqlite").read_bytes()
    assert all(fact for player in party.state["players"].values() for fact in player["facts"])


@pytest.mark.parametrize("kept", [[], ["Mark: Yes."]])
def test_a_draft_goes_too(kept):
    party = newcomers().hear(*DRAFTED, *kept, "X-card.", "Facilitator, resume.", "Mark: Yes.", DRAFTED[1])
    assert (party.player("Raoul")["facts"], party.said) == ([], "I haven't overheard any new facts.")


def test_other_sheets_and_older_words_are_left_alone():
    party = Party().hear("Mark: Facilitator, fact about Raoul: he lives in Hull.", "X-card.")
    assert ["lives in Hull" in party.player(name)["facts"] for name in ("Raoul", "Linda")] == [False, True]
    party = (
        Party().at_resolutions().hear("Mark: Facilitator, two points: I swim.", "Iris: Facilitator, two points: I fly.")
    )
    party.hear("Facilitator, next year.", "X-card.")
    assert (party.player("Mark")["facts"][-1], "flies" in party.player("Iris")["facts"]) == ("swims", False)


def test_striking_an_update_brings_back_what_it_replaced():
    party = Party().through_an_empty_year().hear("Mark: Facilitator, update Linda: she lives in Paris.", "X-card.")
    assert [fact for fact in party.player("Linda")["facts"] if "lives" in fact] == ["lives in Hull"]


def test_a_cue_that_cannot_be_saved_is_reported_once_and_comes_when_it_can(monkeypatch):
    def full(entries):
        raise NotSaved("disk full")

    party = Party().started()
    party.wait(39)
    with monkeypatch.context() as patch:
        patch.setattr(party.session.journal, "write", full)
        assert [("disk full" in party.wait(1)) for _ in range(3)] == [True, False, False]
    assert "glasses" in party.wait()
