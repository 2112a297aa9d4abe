"""Turn-taking with no thread or model. A word is a stretch of frames with a loudness of its own."""

from itertools import groupby

import numpy as np
import pytest

from agent.audio.stt.channel import Frame
from agent.audio.stt.detector import FRAME, FRAME_SECONDS, RATE
from agent.audio.stt.endpointer import Endpointer
from agent.audio.stt.hooks import Hooks


class Table(Hooks):
    def __init__(self):
        super().__init__()
        self.now, self.words = 0.0, [""]
        self.heard, self.decoded, self.cuts, self.echoes = [], [], [], []
        self.is_interruption = lambda text: "stop" in text or "facilitator" in text
        self.on_interrupt = lambda: self.cuts.append(self.now)
        self.endpointer = Endpointer(
            self,
            self,
            on_utterance=self.heard.append,
            on_trouble=pytest.fail,
            on_echo=lambda: self.echoes.append(self.now),
            more_is_coming=lambda: False,
        )

    def say(self, text, each=0.32, *, score=0.9, over=False):
        for word in text.split():
            self.words.append(word)
            self._sound(len(self.words) - 1, each, score, over)
        return self

    def wait(self, seconds, *, over=False):
        self._sound(0, seconds, 0, over)
        return self

    def transcribe(self, samples, hint=""):
        self.decoded.append((self.now, len(samples) / RATE))
        return " ".join(self.words[int(number)] for number, _ in groupby(samples[::FRAME]) if number)

    @property
    def texts(self):
        return [utterance.text for utterance in self.heard]

    def _sound(self, loudness, seconds, score, over):
        samples = np.resize(np.float32([loudness, -loudness]), FRAME)
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.endpointer.hear(Frame(samples, self.now, score, over))
            self.now += FRAME_SECONDS


@pytest.fixture
def table():
    return Table().wait(0.5)


def test_a_command_is_decoded_as_the_pause_begins_and_taken_once_it_has_lasted(table):
    table.is_complete = lambda text: text == "I yield"
    table.say("I yield").wait(0.1)
    assert len(table.decoded) == 1
    assert table.wait(0.06).texts == []
    assert table.wait(0.05).texts == ["I yield"]
    assert len(table.decoded) == 1
    assert table.transcribe(table.heard[0].samples) == "I yield"


def test_a_command_that_goes_on_after_a_breath_is_not_cut_short(table):
    table.is_complete = lambda _text: True
    assert table.say("I stake Anger").wait(0.16).say("and Love").wait(1).texts == ["I stake Anger and Love"]


def test_one_word_waits_longer_since_more_often_follows(table):
    table.is_complete = lambda _text: True
    assert table.say("yeah").wait(0.35).say("I stake Anger").wait(0.25).texts == ["yeah I stake Anger"]
    assert table.wait(1).say("yes").wait(0.5).texts[1:] == ["yes"]


@pytest.mark.parametrize(("gap", "heard"), [(0.5, ["I join", "with Anger"]), (1.5, ["I join"])])
def test_someone_who_goes_straight_on_is_heard_though_we_have_begun_to_answer(table, gap, heard):
    table.is_complete = lambda text: text == "I join"
    assert table.say("I join").wait(gap).say("with Anger", over=True).wait(2, over=True).texts == heard


def test_the_gaps_in_long_talk_are_not_all_decoded(table):
    for _ in range(20):
        table.say("word").wait(0.13)
    assert table.wait(1).texts == [" ".join(["word"] * 20)]
    assert len(table.decoded) == 5


def test_a_patient_turn_outlasts_blocks_keeps_fragments_and_loses_its_silences(table):
    table.is_complete, table.patience_for = lambda _text: True, lambda _samples: 6
    table.say("i-", FRAME_SECONDS).wait(2).say("I").wait(5).say("c-", 0.06, score=0).wait(5).say("claim Envy")
    assert table.wait(5.8).texts == []
    assert table.wait(0.4).texts == ["i- I c- claim Envy"]
    assert len(table.heard[0].samples) < 3.5 * RATE


def test_patience_is_for_one_turn_and_noise_cannot_hold_it_for_ever(table):
    table.patience_for = lambda _samples: 2
    table.say("well")
    for _ in range(7):
        table.wait(0.9).say("clatter", 0.06, score=0)
    assert table.texts == ["well"]
    table.patience_for = lambda _samples: None
    assert table.wait(0.5).say("next").wait(0.9).texts == ["well", "next"]


def test_a_safety_word_does_not_wait_for_patience(table):
    table.patience_for, table.is_urgent = lambda _samples: 6, lambda text: "card" in text
    assert table.say("X").wait(3).say("card").wait(0.15).texts == ["X card"]


@pytest.mark.parametrize("pushed", [True, False], ids=["pushed", "patient"])
@pytest.mark.parametrize("gap", [0, 0.4])
def test_a_held_turn_of_any_length_is_decoded_in_parts_and_reported_once(table, pushed, gap):
    table.patience_for = lambda _samples: 2
    if pushed:
        table.endpointer.push()
    table.say("so").wait(1)
    for number in range(9):
        table.say(f"w{number}", 5).say("-", 0.1, score=0.36).wait(gap)
    assert table.wait(1).texts == []
    table.endpointer.release() if pushed else table.wait(2)
    (utterance,) = table.heard
    assert list(dict.fromkeys(utterance.text.replace("-", "").split())) == ["so", *(f"w{n}" for n in range(9))]
    assert utterance.pushed == pushed
    assert utterance.ended - utterance.started > 45
    assert max(seconds for _, seconds in table.decoded) < 28


def test_talk_that_never_leaves_a_patient_pause_is_still_reported(table):
    table.patience_for = lambda _samples: 6
    for _ in range(18):
        table.say("talk", 4).wait(0.6)
    assert len(table.heard) == 1
    assert " ".join(table.wait(6).texts).split() == ["talk"] * 18


def test_talk_from_before_the_tap_is_not_pushed(table):
    table.say("idle talk of the weather").endpointer.push()
    table.say("undo").endpointer.release()
    assert [(heard.text, heard.pushed) for heard in table.heard] == [
        ("idle talk of the weather", False),
        ("undo", True),
    ]


def test_an_interruption_cuts_in_before_it_is_finished_and_is_reported_whole(table):
    table.say("facilitator what is", over=True)
    assert len(table.cuts) == 1
    assert table.say("my drive").wait(1).texts == ["facilitator what is my drive"]


def test_a_bare_stop_is_reported(table):
    assert table.say("stop", over=True).wait(1, over=True).texts == ["stop"]
    assert len(table.cuts) == 1


@pytest.mark.parametrize(("we_go_on_for", "heard"), [(0.35, ["yes"]), (2, [])])
def test_speech_over_our_voice_counts_only_at_its_end(table, we_go_on_for, heard):
    assert table.say("yes", over=True).wait(we_go_on_for, over=True).wait(1).texts == heard
    assert table.cuts == []


@pytest.mark.parametrize("echo", ["stop", "say facilitator resume", "I yelled", "grumble mumble rumble facilitator"])
def test_our_own_words_neither_interrupt_nor_are_reported(table, echo):
    table.own_words = lambda: 'To stop, say "I yield", or say "Facilitator, resume".'
    table.say(echo, over=True).wait(0.2, over=True).wait(1)
    assert (table.cuts, table.texts) == ([], [])


def test_our_words_count_from_a_player_once_we_have_finished(table):
    table.own_words = lambda: 'Say "I yield".'
    assert table.say("say", over=True).say("I yield").wait(1).texts == ["I yield"]


def test_a_run_of_our_own_words_is_evidence_against_the_canceller(table):
    table.own_words = lambda: "The sharks circle in the dark water."
    table.say("the sharks circle in the dark", over=True)
    assert table.echoes


def test_an_answer_in_our_own_words_is_not_clipped_if_it_barely_overlaps(table):
    table.own_words = lambda: 'Say "I yield".'
    assert table.say("I", 0.15, over=True).say("yield").wait(1).texts == ["I yield"]


@pytest.mark.parametrize(("second", "taken"), [("shop", "stop"), ("stockings", "stockings")])
def test_a_safety_word_that_cut_us_off_survives_a_worse_hearing_but_not_a_fuller_one(table, second, taken):
    table.is_urgent = lambda text: text == "stop"
    table.say("stop", 0.7, over=True)
    table.words[-1] = second
    assert table.wait(1).texts == [taken]


def changing_at(table, word):
    """Another speaker takes over at that word, which shows once a little of it has been said."""

    def change(samples):
        numbers = samples[::FRAME].astype(int)
        theirs = np.flatnonzero([table.words[number] == word for number in numbers])
        return int(theirs[0]) * FRAME if len(theirs) and numbers[: theirs[0]].any() else None

    table.change = change


@pytest.mark.parametrize("gap", [0, 0.15, 0.5])
def test_a_command_straight_after_anothers_talk_is_its_own_line(table, gap):
    changing_at(table, "Challenge")
    table.is_complete = lambda text: text == "Challenge"
    table.say("you never loved me").wait(gap).say("Challenge").wait(0.5)
    assert table.texts == ["you never loved me", "Challenge"]
    first, second = table.heard
    assert second.started - first.ended == pytest.approx(gap, abs=FRAME_SECONDS)


def test_what_was_decoded_at_the_pause_is_not_decoded_again_for_the_cut(table):
    changing_at(table, "liar")
    table.say("I waited").wait(0.2).say("liar").wait(1)
    assert (table.texts, len(table.decoded)) == (["I waited", "liar"], 2)


def test_unbroken_talk_is_cut_while_the_second_speaker_goes_on(table):
    changing_at(table, "b")
    table.say("a a a b c d e f g h i")
    assert table.texts == ["a a a"]


def test_a_turn_that_we_wait_for_is_never_cut(table):
    changing_at(table, "mm")
    table.patience_for = lambda _samples: 3
    assert table.say("I stake").wait(1).say("mm Anger").wait(4).texts == ["I stake mm Anger"]
