import pytest

from agent.app.menu import choices, chosen
from agent.app.options import Options
from agent.app.preferences import recalled_comforts
from agent.cli.games import menu_entries
from agent.dialogue.player_requests import Stop, request_in
from agent.session.players.support import SafetyWatch
from agent.storage.settings import Comforts
from prompts import load
from tests.games.decade.party import Party, newcomers
from tests.playing import Game
from tests.session.players.seated import Sample, Seated


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        (["Facilitator, slower.", "Could you slow down, Facilitator?"], {"pace": 0.7}),
        (["Facilitator, speak up."] * 5, {"volume": 4.0}),
        (["Facilitator, softer.", "Facilitator, volume down."], {"volume": 0.4}),
        (["Facilitator, louder.", "Facilitator, normal volume."], {}),
        (["Facilitator, faster."] * 5, {"pace": 1.5}),
        (["Facilitator, slower.", "Facilitator, normal speed."], {}),
        (["Facilitator, turn the sounds on."], {"sounds": True}),
        (["Facilitator, mute the microphone."], {"muted": True}),
        (["Facilitator, screen reader."], {"screen_reader": True, "push_to_talk": True, "sounds": True}),
        (
            ["Facilitator, screen reader.", "Facilitator, I'm wearing headphones."],
            {"screen_reader": True, "sounds": True},
        ),
        (["Slow down!", "Mute.", "I need more time."], {}),
    ],
)
def test_comforts_are_changed_by_asking_for_them(lines, changes):
    (table := Seated(Game())).say(*lines)
    assert (table.support.controls.now, table.support.patience.anyone) == (Comforts(**changes), False)


def test_stop_silences_us_only_when_it_was_said_to_us():
    table = Seated(game := Game())
    for line, interrupting, hush in (
        ("Stop!", False, False),
        ("Stop!", True, True),
        ("Facilitator, stop.", False, True),
    ):
        table.say(line, interrupting=interrupting)
        assert game.reply.hush == hush
    table.say("Facilitator, stop the game.")
    assert game.session.history.listening == "paused"


@pytest.mark.parametrize(
    ("text", "cuts"),
    [
        ("Okay, stop.", True),
        ("Facilitator", True),
        ("X-card", True),
        ("Pause the game", True),
        ("Ha, nice one.", False),
    ],
)
def test_what_cuts_our_voice_off(text, cuts):
    assert SafetyWatch().is_interruption(text) == cuts


def test_patience_is_for_one_player_and_for_any_voice_that_may_be_theirs():
    table = Seated(party := Party().in_scene()).enrolled("Mark", "Iris")
    table.say("Facilitator, give Iris eight seconds.")
    party.hear("Mark: Facilitator, undo.")
    support = Seated(party).support
    assert [support.patience_for(Sample(voice)) for voice in ("Iriss-voice", "Marks-voice", "who")] == [8, None, 8]
    for voice, lulls in (("Iriss-voice", False), ("Marks-voice", True)):
        table.say("It was a cold night.", voice=voice)
        assert table.support.allows_lulls == lulls


def test_one_player_can_give_up_the_patience_that_everyone_had():
    table = Seated(Party())
    table.say("Facilitator, be patient.", "Facilitator, Mark doesn't need more time.")
    assert [table.support.patience.of(name) for name in ("Mark", "Iris")] == [None, 6]


def test_a_reserved_challenge_stays_with_whoever_was_speaking():
    party = Party().started().hear("Mark: I stake Envy.", "Mark: I invite Iris and Jane.")
    party.hear("Iris: I join.", "Jane: I join.", "Iris: I stake Anger.", "Jane: I stake Love.")
    party.hear("Mark: Facilitator, start the scene.", "Mark: You sank the ship.")
    (table := Seated(party)).type("Facilitator, give Iris more time")
    assert [reply.entry.outcome for reply in table.support.reserve()] == ["cue", "asked"]
    party.hear("Jane: Oh, take your time.", "Iris: Two.")
    assert party.state["challenge"] == {"by": "Iris", "defender": "Mark", "npc": None, "bid": 2}


def test_a_screen_reader_is_remembered_but_its_headphones_are_not():
    assert not recalled_comforts(Options(screen_reader=True, push_to_talk=False)).push_to_talk
    assert recalled_comforts(Options()) == Comforts(sounds=True, push_to_talk=True, screen_reader=True)
    assert recalled_comforts(Options(json=True)) == Comforts()
    assert recalled_comforts(Options(screen_reader=False)) == recalled_comforts(Options()) == Comforts()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("2", "hearts"),
        ("Number four, please.", "decade"),
        ("Let's play a practice dual.", "duel"),
        ("Facilitator, learn Decade.", "practice"),
        ("9", None),
        ("I think the tournament was too long last time.", None),
    ],
)
def test_the_menu_takes_a_number_or_a_name(text, kind):
    assert getattr(chosen(text, choices(menu_entries())), "kind", None) == kind


@pytest.mark.parametrize("phrase", [each["say"] for each in load("phrases")["phrase"] if "say" in each])
def test_no_phrase_of_the_games_is_taken_for_a_request(phrase):
    assert request_in(phrase, {}, bare=(Stop,)) is None


def test_a_typed_name_counts_however_it_is_capitalised():
    table = Seated(newcomers("Jane", "McCoy", "Zoë"))
    assert "give McCoy 6 seconds" in table.type("mccoy: Facilitator, I need more time.")
    assert "give Zoë 6 seconds" in table.type("zoe: Facilitator, I need more time.")
