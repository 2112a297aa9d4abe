from agent.session.players.voiceprints import keep_recorded
from agent.session.session import Session
from agent.storage.journal import Journal
from prompts import load
from tests.games.decade.party import NAMES, Party
from tests.playing import Game
from tests.session.players.seated import Seated


def test_each_player_consents_and_speaks_in_four_ways_and_none_of_it_is_story():
    table = Seated(Party())
    entries = len(table.game.session.history.entries)
    assert "learn your voices" in table.idle()
    assert "Jane, may I keep" in table.say("Yes please.")
    assert "what did you eat" in table.say("Yes.")
    assert "A little more" in table.say("Toast.", voice="jane", seconds=1)
    assert "Shout this" in table.say("And then eggs.", voice="jane")
    assert "Sob this" in table.say("Who ate my sandwich?", voice="shout", seconds=1.2)
    assert "Bridie" in table.say("My ice cream fell in the sand.", voice="sob", seconds=2)
    assert "Mark, may I keep" in table.say("I am Bridie.", voice="bridie")
    assert "without Mark's" in table.say("No.")
    assert "Linda, may I keep" in table.say("Facilitator, repeat.")
    assert "I know Jane's voice" not in table.say("Skip her.")
    assert "pick up my cards" in table.say("Let's just play.")
    assert table.game.session.journal.kept("voiceprint") == {"Jane": b"jane shout sob bridie"}
    assert len(table.game.session.history.entries) == entries


def test_any_take_can_be_skipped():
    table = Seated(party := Party())
    table.say("Facilitator, learn Jane's voice.", "Yes.", "Toast.", voice="jane")
    assert "Sob this" in table.say("Skip.")
    assert "Bridie" in table.say("My ice cream.", voice="sob")
    assert table.say("No thanks.").startswith("Thank you, Jane. I know Jane's voice.")
    assert party.session.journal.kept("voiceprint") == {"Jane": b"jane sob"}


def test_no_line_to_act_is_taken_for_a_request(monkeypatch):
    table, topics = Seated(Party()), load("players")["topics"]
    for shout, sob in zip(topics["shout"], topics["sob"], strict=True):
        monkeypatch.setitem(topics, "shout", [shout])
        monkeypatch.setitem(topics, "sob", [sob])
        table.say("Facilitator, learn Jane's voice.", "Yes.", "Toast.", shout, sob, "Same voice.", voice="jane")
        assert table.game.session.journal.kept("voiceprint") == {"Jane": b"jane jane jane"}


def test_voices_from_the_table_file_are_never_offered_again(monkeypatch):
    monkeypatch.setattr("agent.session.players.voiceprints._EVENING", 0)
    keep_recorded((party := Party()).session.journal, {name: name.encode() for name in NAMES})
    assert not Seated(party).idle()
    Seated(party).type("Facilitator, forget Linda's voice.")
    assert "learn your voices" in (table := Seated(party)).idle()
    assert "Linda, may I keep" in table.say("Yes.")
    assert "I know the voices" in table.say("Yes.", "Toast.", "Skip.", "Skip.", "Skip.")
    assert "check your voices" in (table := Seated(party)).idle()
    assert table.say("Yes.") == "Linda: say any one sentence."


def test_whoever_is_in_the_scene_gets_the_benefit_of_a_doubt():
    party = Party()
    keep_recorded(party.session.journal, {name: b"low" if name in ("Mark", "Raoul") else b"high" for name in NAMES})
    table = Seated(party)
    table.say("You never loved the sea.", voice="low")
    assert table.game.reply.entry.heard.speaker is None
    party.in_scene()
    table.say("You never loved the sea.", voice="low")
    assert table.game.reply.entry.heard.speaker == "Mark"
    party.hear("Raoul: Challenge Iris, two cards.")
    assert set(party.session.game.on_stage(party.session.state)) == {"Raoul", "Iris"}


def test_the_duellists_players_are_on_stage():
    session = Game().session
    assert list(session.game.on_stage(session.state)) == ["Ana"]


def test_named_talk_is_learnt_before_the_next_line_and_saved_only_when_idle():
    table = Seated(party := Party().in_scene()).enrolled(*NAMES)
    table.say("You never loved the sea.", voice="Iriss-voice")
    table.say("I did once.", voice="more")
    assert party.session.history.story[-1].speaker == "Iris"
    assert party.session.journal.kept("voiceprint")["Iris"] == b"Iriss-voice"
    table.idle()
    assert party.session.journal.kept("voiceprint")["Iris"] == b"Iriss-voice more more"


def test_nothing_is_learnt_off_the_record_or_while_a_voice_could_be_anothers():
    table = Seated(party := Party().in_scene()).enrolled(*NAMES[1:])
    table.say("You never loved the sea.", voice="Iriss-voice")
    table.enrolled(NAMES[0]).say("Off the record.", "I never loved it either.", voice="Iriss-voice")
    table.idle()
    assert party.session.journal.kept("voiceprint")["Iris"] == b"Iriss-voice"


def test_what_was_learnt_of_a_forgotten_voice_is_not_saved():
    table = Seated(party := Party().in_scene()).enrolled(*NAMES)
    table.say("You never loved the sea.", "Facilitator, forget my voice.", voice="Iriss-voice")
    table.idle()
    assert "Iris" not in party.session.journal.kept("voiceprint")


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
    table = Seated(party.hear("Mark: Facilitator, undo."))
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


def test_a_player_whose_phone_is_listening_is_not_asked_to_enrol():
    table = Seated(Party(), phones=(phones := {"Jane"}))
    assert "need no print" in table.say("Facilitator, learn Jane's voice.")
    assert "Mark, may I keep" in table.say("Facilitator, learn our voices.")
    table.say("Yes.")
    phones.add("Mark")
    assert "Linda, may I keep" in table.say("Toast.")


def test_with_phones_enrolment_is_not_offered_until_someone_plays_without_one():
    table = Seated(Party().started(), phones={"Jane"})
    table.say("Which code is mine?")
    assert not table.idle()
    table.say("Mark stakes Shame.")
    assert "learn your voices" in table.idle()


def test_a_voice_gives_commands_once_everyone_without_a_phone_has_a_print():
    table = Seated(party := Party(), phones=set(NAMES) - {"Jane"})
    table.enrolled("Jane")
    table.say("I pick up my cards.", voice="Janes-voice")
    assert [command["by"] for command in party.commands] == ["Jane"]
