from agent.session.session import Session
from agent.storage.journal import Journal
from tests.games.decade.party import NAMES, Party
from tests.playing import Game
from tests.session.players.seated import Seated


def test_each_player_consents_and_speaks_twice_and_none_of_it_is_story():
    table = Seated(Party())
    entries = len(table.game.session.history.entries)
    assert "learn your voices" in table.idle()
    assert "Jane, may I keep" in table.say("Yes please.")
    assert "what did you eat" in table.say("Yes.")
    assert "A little more" in table.say("Toast.", voice="jane", seconds=1)
    assert "Bridie" in table.say("And then eggs.", voice="jane")
    assert "Mark, may I keep" in table.say("I am Bridie.", voice="bridie")
    assert "without Mark's" in table.say("No.")
    assert "Linda, may I keep" in table.say("Facilitator, repeat.")
    assert "I know Jane's voice" not in table.say("Skip her.")
    assert "pick up my cards" in table.say("Let's just play.")
    assert table.game.session.journal.kept("voiceprint") == {"Jane": b"jane bridie"}
    assert len(table.game.session.history.entries) == entries


def test_the_offer_holds_nothing_up_and_is_not_made_again_once_declined():
    table = Seated(party := Party())
    assert table.idle()
    table.say("We all pick up our cards.", "Yes.")
    assert (party.outcome, party.hands("Jane"), table.idle()) == ("talk", [4], "")
    assert (later := Seated(party)).idle()
    assert "at any time" in later.say("No thanks.")
    assert not Seated(party).idle()


def test_nothing_is_offered_to_one_player_without_a_microphone_or_during_setup():
    assert not Seated(Game()).idle()
    assert not Seated(Party(), microphone=False).idle()
    assert not Seated(Party(None, game="decade")).idle()


def test_the_safety_words_work_during_enrolment():
    table = Seated(party := Party())
    table.say("Facilitator, learn our voices.", "Yes.", "Pause the game.", "I had toast.")
    assert (party.session.history.listening, table.support.voices.names) == ("paused", ())


def test_a_voice_only_labels_talk_while_any_player_has_no_print():
    table = Seated(party := Party().in_scene()).enrolled("Mark", "Iris")
    table.say("You never loved the sea.", voice="Iriss-voice")
    assert party.session.history.story[-1].speaker == "Iris"
    table.say("Challenge, two cards.", voice="Marks-voice")
    assert (party.outcome, party.state["challenge"]) == ("asked", None)


def test_a_known_voice_says_who_i_is_and_an_unknown_one_is_asked():
    table = Seated(party := Party().in_scene()).enrolled(*NAMES)
    table.say("You never loved the sea.", voice="Iriss-voice")
    assert party.session.history.story[-1].speaker == "Iris"
    table.say("Challenge, two cards.")
    assert (party.outcome, party.state["challenge"]) == ("asked", None)
    table.say("Challenge, two cards.", voice="Marks-voice")
    assert party.state["challenge"] == {"by": "Mark", "defender": "Iris", "npc": None, "bid": 2}


def test_the_rules_outrank_a_voice_and_teach_the_print():
    table = Seated(party := Party().in_scene()).enrolled(*NAMES)
    party.hear("Mark: Challenge Iris, two cards.")
    table.say("I yield.", voice="Marks-voice")
    assert [command["by"] for command in party.commands] == ["Iris"]
    party.hear("Mark: Facilitator, undo.")
    table.say("I yield.", voice="hoarse")
    table.idle()
    assert party.session.journal.kept("voiceprint")["Iris"] == b"Iriss-voice hoarse"


def test_no_print_is_made_of_someone_who_did_not_enrol():
    table = Seated(party := Party().in_scene()).enrolled("Mark")
    party.hear("Mark: Challenge Iris, two cards.")
    table.say("I yield.", voice="iris")
    table.idle()
    assert table.support.voices.names == ("Mark",)


def test_a_later_evening_rechecks_and_relearns_a_voice_that_has_changed(monkeypatch):
    Seated(party := Party()).enrolled("Jane", "Mark")
    assert not Seated(party).idle()
    monkeypatch.setattr("agent.session.players.voiceprints._EVENING", 0)
    assert "check your voices" in (table := Seated(party)).idle()
    assert table.say("Yes.") == "Jane: say any one sentence."
    assert "Mark: say" in table.say("Good evening.", voice="Janes-voice")
    assert "different tonight" in table.say("Good evening.", voice="cold")
    assert "I know the voices of Jane and Mark" in table.say("I have a cold.", voice="cold")
    assert party.session.journal.kept("voiceprint")["Mark"] == b"Marks-voice cold"


def test_a_print_survives_resuming_and_deleting_it_leaves_nothing_in_the_file(tmp_path):
    path = tmp_path / "game.sqlite"
    Seated(party := Party(path=path)).enrolled(*NAMES)
    party.session.journal.close()
    party.session = Session(party.session.game, Journal(path))
    table = Seated(party)
    assert "with a name" in table.say("Facilitator, forget my voice.")
    assert table.say("Facilitator, forget my voice.", voice="Janes-voice") == "Deleted from the save: Jane."
    assert (b"Janes-voice" in path.read_bytes(), b"Marks-voice" in path.read_bytes()) == (False, True)
    assert table.type("delete our voices") == "Deleted from the save: Mark, Linda, Raoul and Iris."
    assert b"s-voice" not in path.read_bytes()
