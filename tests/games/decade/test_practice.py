import pytest

from agent.games.decade import simulated_guests
from rules.decade.commands import Counter
from rules.decade.state import Faces
from tests.games.decade.party import Party
from tests.games.decade.tapping import awaited, find, labels, press, tap, types
from tests.session.safety.lasting import RESUME

OPENING = ("Ana", "I stake card one", "I invite Marguerite and Desmond", "start the scene")


def practice(*lines, seed=1):
    return Party(None, game="decade", practice=True, source="keyboard", seed=seed).hear(*OPENING, *lines)


def test_it_teaches_a_scene_a_challenge_from_both_sides_and_a_claim_from_both_sides():
    party = practice()
    assert "Marguerite" in party.speakers
    assert "unless you Challenge it" in party.hear("I am furious about that advert.", "And I always will be.").said
    assert "yields" in party.hear("Challenge, two cards").said
    assert party.hear("Marguerite, you never learned to play.").state["challenge"]["by"] == "Marguerite"
    party.hear("I yield", "end scene", "I claim it", "agreed", "agreed")
    assert "You're the judge" in party.said
    assert "the heart of Decade" in party.hear("I object").said
    assert (party.state["discard"], party.player("Ana")["points"]) == (1, 1)


def pair():
    opening = ("Ana: I stake card one", "Ana: I invite Ben and Marguerite", "Ben: I join", "Ana: start the scene")
    return Party(None, game="decade", practice=True, source="keyboard", seed=1).hear("Ana and Ben", *opening)


def test_of_two_players_the_one_who_was_asked_is_awaited_and_an_unknown_voice_is_theirs():
    party = pair()
    assert awaited(party) == ["Ana"]
    assert "press Challenge" in types(types(party, None, "I am furious."), None, "And I always will be.").said
    assert awaited(party.hear("Ana: Challenge Marguerite, one card")) == ["Ana"]
    assert types(party, None, "Marguerite, you never paid me back.").view.challenge.defender == "Ana"
    assert awaited(party.hear("Ana: I yield")) == ["Ana"]
    assert awaited(types(party, "Ben", "It is good to see you, Marguerite.")) == ["Ben"]


def test_a_practice_starts_without_a_form_from_each_player():
    party = Party(None, game="decade", practice=True, source="keyboard")
    for name in ("Ana", "Ben"):
        tap(party, None, "Add a player", name)
    assert not labels(party, "Ana")
    assert press(party, None, find(party, None, "Start the practice"), {}).view.phase == "party"


@pytest.mark.parametrize(
    ("line", "fact"),
    [
        ("I loved you, Marguerite, and I'm furious. You never paid me back.", "never paid Ana back"),
        ("I was never banned. And you stole my guitar, Marguerite.", "stole Ana's guitar"),
        ("Marguerite, you're a spy.", "is a spy"),
    ],
)
def test_a_fact_that_survives_a_challenge_is_on_the_sheet_until_its_line_is_forgotten(line, fact):
    party = practice("I am furious about that advert.", "And I always will be.", "Challenge, one card")
    party.hear(line, "I counter with two")
    assert party.player("Marguerite")["facts"][-1] == fact
    party.hear("X-card", RESUME)
    assert fact not in party.player("Marguerite")["facts"]


def test_so_is_one_that_a_guest_has_defended(monkeypatch):
    party = practice("I am furious about that advert.", "And I always will be.")
    assert "sold our story" in party.said
    monkeypatch.setattr(simulated_guests, "_defend", lambda _tx, _challenge, name, _hand: Counter(by=name, bid=2))
    assert party.hear("Challenge, one card").player("Ana")["facts"][-1] == "sold the band's story to the papers"


def test_the_guests_object_to_a_card_that_was_never_acted():
    party = practice("end scene", "I claim it")
    assert (party.player("Ana")["kept"], len(party.speakers - {"Facilitator"})) == ({}, 2)


def test_it_can_be_played_to_the_end_of_the_year():
    party = practice("It is a fine thing to see you.", "end scene", "I claim it", *["agreed"] * 3)
    party.hear("skip to midnight", "I kiss Desmond", "time for resolutions")
    for _ in range(4):
        party.hear("Facilitator, all my points: I get a solo album" if party.state["turn"] == "Ana" else "settle it")
    assert party.hear("end the practice").state["phase"] == "over"
    assert "Ana" in [each["player"] for each in party.state["resolutions"]]


def test_the_next_guest_waits_for_the_players_catch():
    party = practice("It is a fine thing to see you.", "end scene", "I claim it", *["agreed"] * 3)
    party.hear("skip to midnight", "I kiss Desmond", "time for resolutions", "I pledge two cards", "settle it")
    assert (party.said.endswith("Ana, what's the catch?"), party.view.resolution) == (True, None)
    assert party.hear("it is a jingle").view.resolutions[0].downside == "it is a jingle"
    assert party.view.resolution


def test_a_guest_is_shown_only_its_own_hand_and_nobody_else_is(monkeypatch):
    seen, choose = [], simulated_guests.choose
    monkeypatch.setattr(simulated_guests, "choose", lambda *given: seen.append(given) or choose(*given))
    party = practice()
    assert not any(isinstance(each, Faces) for given in seen for each in given)
    assert all(len(hand) == view.players[name].hand for _, view, name, hand in seen)
    assert party.hear("Facilitator, show Desmond's hand").outcome == "refused"
