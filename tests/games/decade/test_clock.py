import asyncio

import pytest

from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.session.session import Session
from agent.storage.entries import CHIME
from agent.storage.journal import Journal
from tests.games.decade.party import KISSES, Party, newcomers


def test_D35_glasses_pouring_and_a_countdown_that_waits_for_the_kisses():
    party = Party().started()
    assert "glasses" not in party.wait(39, 59)
    assert party.wait(seconds=1) == "Twenty to midnight. Jane, hand out the glasses."
    assert "pour" in party.wait(10)
    assert "One minute" in party.wait(9)
    assert (party.wait(30), party.state["clock"]) == ("", "23:59")
    assert "Ten. Nine." not in party.hear(*KISSES[:-1]).said
    assert "Ten. Nine." in party.hear(KISSES[-1]).said
    assert party.state["clock"] == "00:00"


def test_the_clock_waits_for_the_party_and_stops_for_a_pause_but_not_off_the_record():
    party = Party()
    party.wait(20)
    party.started().wait(5)
    party.hear("Pause the game.").wait(30)
    party.hear("Facilitator, resume.", "Off the record.").wait(2)
    assert party.state["clock"] == "23:07"


def test_a_scene_gets_a_chime_once_and_no_word_until_it_ends():
    party = Party().started()
    party.wait(25)
    party.hear("Mark: I stake Envy.", "Mark: Facilitator, start the scene.")
    (reply,) = (reply for reply in party.session.elapse(14 * 60) if reply.entry.said)
    assert [line.sound for line in reply.entry.said] == [CHIME]
    party.hear("Mark: End scene.", "Mark: I discard Envy.")
    assert party.wait().endswith("no Scene yet for Jane, Linda, Raoul and Iris.")


def test_undo_takes_back_no_time_and_repeats_no_cue():
    party = Party().started().hear("Mark: I stake Envy.")
    party.wait(41)
    party.hear("Facilitator, undo.")
    assert (party.state["clock"], party.player("Mark")["stake"], party.wait()) == ("23:41", [], "")
    party.hear("Jane: Facilitator, skip to midnight.").wait(1)
    assert (party.hear("Facilitator, undo.").state["clock"], party.state["phase"]) == ("23:42", "party")


def test_the_last_minute_names_whose_claim_is_holding_up_the_kisses():
    party = Party().at_claims()
    assert party.wait(59).endswith("I'll hold the clock for the claims. Mark: Envy and Fear?")
    assert (party.hear("Iris: I kiss Mark.").outcome, "Mark still has" in party.said) == ("refused", True)


def test_undo_reaches_back_over_the_cut_only_for_something_just_said():
    party = Party().in_scene()
    party.wait(59)
    assert (party.hear("Facilitator, undo.").outcome, party.state["phase"]) == ("refused", "claims")
    party = Party().in_scene()
    party.wait(58, 50)
    party.hear("Linda: Facilitator, I play Joey.").wait(seconds=20)
    party.hear("Facilitator, undo.").wait()
    assert (party.state["phase"], party.hands("Linda")) == ("claims", [6])


def test_a_shortened_hour_keeps_its_shape():
    party = Party(minutes=30).started()
    assert "glasses" in party.wait(20)
    party.hear("Jane: Facilitator, make the hour sixty minutes.").wait(5)
    assert party.state["clock"] == "23:45"


def test_DR21_a_scene_that_is_still_being_set_up_is_called_off():
    party = Party().started().hear("Mark: I stake Envy.")
    assert "Mark takes back Envy" in party.wait(57)
    assert party.hear("Mark: I stake Envy.").outcome == "refused"


def test_DR21_an_unstoppable_clock_strikes_before_the_claims():
    party = Party(house_rules={"unstoppable_clock": True}).in_scene()
    assert "Happy New Year" in party.wait(60)
    party.hear("Mark: I claim them all.", "Iris: I claim them all.", *KISSES, "Facilitator, time for resolutions.")
    assert (party.state["phase"], party.player("Iris")["points"]) == ("resolutions", 2)


def test_DR24_the_last_kiss_can_still_be_challenged():
    party = Party().at_midnight().hear(*KISSES[:-1], "Raoul: I kiss the bartender.")
    assert "Happy New Year" not in party.said + party.wait(seconds=5)
    assert "Happy New Year" in party.wait(seconds=1)
    party = Party().at_midnight().hear(*KISSES[:-1], "Raoul: I kiss the bartender.", "Jane: Challenge, one card.")
    assert party.wait(1) == ""
    assert "that kiss is off" in party.hear("Raoul: I yield.").said


@pytest.mark.parametrize(("quit_cleanly", "seconds"), [(True, 640), (False, 630)])
def test_a_save_keeps_the_clock_through_silence(tmp_path, quit_cleanly, seconds):
    party = Party(path=tmp_path / "save.sqlite").started()
    for _ in range(64):
        party.wait(seconds=10)
    if quit_cleanly:
        party.session.keep_time()
    party.session.journal.close()
    assert Session(party.session.game, Journal(tmp_path / "save.sqlite")).state.view.seconds == seconds


def test_the_loop_keeps_real_time_and_skips_a_closed_lid(monkeypatch):
    class Screen:
        def update(self, status):
            self.status = status

    async def sitting():
        loop, screen, party = asyncio.get_running_loop(), Screen(), Party().started()
        real, ahead = loop.time, 0
        monkeypatch.setattr(loop, "time", lambda: real() + ahead)
        running = asyncio.create_task(
            Loop(party.session, screen, Audio(print), None, asyncio.Queue(), 6, scripted=False).run()
        )
        for jump in (*[4] * 16, 3600, 4):
            await asyncio.sleep(0.005)
            ahead += jump
        await asyncio.sleep(0.005)
        running.cancel()
        return screen.status

    assert asyncio.run(sitting()).startswith("1968 23:01 | Mark's Scene")


def test_a_kiss_goes_to_the_guest_with_the_whole_name():
    party = newcomers("Jane", "Mary", "Mary Jo").hear("We all pick up six cards.")
    party.hear("Jane: Facilitator, start the party with Jane.", "Jane: Facilitator, skip to midnight.")
    assert party.hear("Jane: I kiss Mary Jo.").view.kisses["Jane"].partner == "Mary Jo"
