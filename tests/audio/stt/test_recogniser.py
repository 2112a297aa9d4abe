"""The ears with a scripted microphone, where any loud frame is speech."""

import queue
import threading

import numpy as np
import pytest

from agent.audio.stt import channel, listener
from agent.audio.stt.detector import RATE
from agent.audio.stt.recogniser import Recogniser
from tests.room import wait_for


class Rig:
    """Stands in for the microphone, the detector and Whisper."""

    def __init__(self, monkeypatch):
        monkeypatch.setattr(channel, "Detector", lambda: self)
        self.blocks = queue.Queue()
        self.clock = 0.0
        self.heard, self.trouble, self.hints = [], [], []
        self.our_voice = (-2, -1)
        self.closed, self.resets = False, 0
        self.may_decode = threading.Event()
        self.may_decode.set()
        self.recogniser = Recogniser(
            self,
            on_utterance=self.heard.append,
            on_trouble=self.trouble.append,
            voice_sounded=lambda at: self.our_voice[0] <= at <= self.our_voice[1],
        )

    def sound(self, seconds, loudness):
        """Returns once the ears have been through it."""
        self.clock += seconds
        self.blocks.put((np.resize(np.float32([loudness, -loudness]), round(seconds * RATE)), self.clock))
        self.blocks.put((np.zeros(0, np.float32), self.clock))
        self.blocks.join()

    def settle(self):
        wait_for(lambda: not self.recogniser.busy, "the ears")

    def read(self, timeout):
        try:
            block = self.blocks.get(timeout=timeout)
        except queue.Empty:
            return None
        self.blocks.task_done()
        return block

    def close(self):
        self.closed = True

    def score(self, frame):
        return float(frame.max() > 0.1)

    def reset(self):
        self.resets += 1

    def transcribe(self, samples, hint=""):
        self.hints.append(hint)
        self.may_decode.wait()
        if hint == "fail":
            raise MemoryError
        return f"{np.count_nonzero(samples) / RATE:.0f} s"


@pytest.fixture
def rig(monkeypatch):
    rig = Rig(monkeypatch)
    monkeypatch.setattr(listener, "_POLL_SECONDS", 0.002)
    monkeypatch.setattr(listener, "_POLLS_OF_AN_OUTAGE", 10**6)
    rig.recogniser.start(rig)
    yield rig
    rig.may_decode.set()
    rig.recogniser.close()


def texts(rig):
    rig.settle()
    return [utterance.text for utterance in rig.heard]


def test_a_whole_command_ends_the_turn_at_a_short_pause(rig):
    rig.recogniser.is_complete = lambda text: text == "1 s"
    rig.sound(1, 0.5)
    rig.sound(0.4, 0)
    assert texts(rig) == ["1 s"]
    rig.sound(2, 0)
    assert texts(rig) == ["1 s"]


def test_other_talk_waits_for_patience_and_is_decoded_once(rig):
    rig.recogniser.hint = "Mira."
    rig.sound(1, 0.5)
    rig.sound(0.4, 0)
    wait_for(lambda: rig.hints, "a decode")
    assert rig.recogniser.busy
    assert rig.heard == []
    rig.sound(0.6, 0)
    assert texts(rig) == ["1 s"]
    assert rig.hints == ["Mira."]


def test_speech_that_resumes_during_the_decode_is_one_utterance(rig):
    rig.recogniser.is_complete = lambda _text: True
    rig.may_decode.clear()
    rig.sound(1, 0.5)
    rig.sound(0.4, 0)
    wait_for(lambda: rig.hints, "a decode")
    rig.sound(1, 0.5)
    rig.may_decode.set()
    rig.sound(1, 0)
    assert texts(rig) == ["2 s"]


def test_our_own_voice_is_never_decoded_but_what_came_before_it_is(rig):
    rig.our_voice = (2, 7)
    rig.sound(7, 0.5)
    rig.sound(1, 0)
    assert texts(rig) == ["2 s"]
    assert rig.heard[0].ended <= 2


def test_a_failed_decode_is_reported_and_listening_goes_on(rig):
    for hint in ("fail", ""):
        rig.recogniser.hint = hint
        rig.sound(1, 0.5)
        rig.sound(1, 0)
        rig.settle()
    assert texts(rig) == ["1 s"]
    assert "MemoryError" in rig.trouble[0]


def test_a_hook_that_fails_is_reported_and_listening_goes_on(rig):
    for hook in (lambda _samples: 1 / 0, lambda _samples: None):
        rig.recogniser.patience_for = hook
        rig.sound(1, 0.5)
        rig.sound(1, 0)
        rig.settle()
    assert texts(rig) == ["1 s"]
    assert "(ZeroDivisionError)" in rig.trouble[0]


def test_the_last_words_from_a_microphone_that_stops_are_kept(rig, monkeypatch):
    monkeypatch.setattr(listener, "_POLLS_OF_AN_OUTAGE", 30)
    rig.sound(1, 0.5)
    assert texts(rig) == ["1 s"]
    assert rig.recogniser.level == 0


def test_when_behind_it_decodes_each_turn_once_and_loses_none(rig):
    rig.may_decode.clear()
    rig.sound(1, 0.5)
    rig.sound(1, 0)
    wait_for(lambda: rig.hints, "a decode")
    for pause in (0.5, 1, 0.5, 1):
        rig.sound(1, 0.5)
        rig.sound(pause, 0)
    assert rig.recogniser.backlog == pytest.approx(4, abs=0.2)
    rig.may_decode.set()
    assert texts(rig) == ["1 s", "2 s", "2 s"]
    assert (len(rig.hints), rig.recogniser.backlog) == (3, 0)


@pytest.mark.parametrize("mode", ["open", "push", "muted"])
def test_a_pushed_turn_lasts_from_tap_to_tap_in_any_mode(rig, mode):
    rig.recogniser.mode, rig.recogniser.is_complete = mode, lambda _text: True
    rig.recogniser.push(True)
    for loudness in (0, 0.5, 0, 0.5):
        rig.sound(2, loudness)
    assert (rig.recogniser.pushed, rig.recogniser.busy, rig.heard) == (True, True, [])
    rig.recogniser.push(False)
    assert texts(rig) == ["4 s"]
    assert rig.heard[0].pushed
    rig.sound(1, 0.5)
    rig.sound(1, 0)
    rig.settle()
    assert [utterance.pushed for utterance in rig.heard[1:]] == ([False] if mode == "open" else [])


def test_muting_drops_the_turn_in_progress_and_decodes_nothing_more(rig):
    rig.sound(2, 0.5)
    rig.recogniser.mode = "muted"
    rig.sound(2, 0.5)
    rig.sound(1, 0)
    assert (texts(rig), rig.hints, rig.recogniser.level) == ([], [], 0)
    rig.recogniser.mode = "open"
    rig.sound(1, 0.5)
    rig.sound(1, 0)
    assert texts(rig) == ["1 s"]


def test_the_detector_is_freshened_in_silence_and_never_in_speech(rig):
    rig.sound(2, 0.5)
    assert rig.resets == 0
    rig.sound(2.2, 0)
    assert rig.resets == 2


def test_the_level_follows_the_sound(rig):
    rig.sound(1, 0.5)
    assert 0.8 < rig.recogniser.level <= 1
    rig.sound(2, 0)
    assert rig.recogniser.level == 0


def test_closing_releases_the_microphone(rig):
    rig.recogniser.close()
    assert rig.closed
