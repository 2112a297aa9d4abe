"""The real Piper, and the real speech detector."""

from typing import get_args

import numpy as np
import pytest

from agent.audio.stt.detector import FRAME_SECONDS, RATE, Detector
from agent.audio.stt.turns import BEGINS
from agent.audio.tts.sounds import Blip, blip
from agent.audio.tts.synthesiser import Abandoned, Attempt, Synthesiser
from agent.models.store import prepare
from benchmarks.pronunciation import LINES, is_right, rows

pytestmark = pytest.mark.real


def test_a_slower_pace_takes_longer_and_a_piece_can_be_called_off():
    voice, attempt, line = Synthesiser(prepare("voice-kristin")), Attempt(), "Mira takes control of the Duel."
    attempt.abandon()
    with pytest.raises(Abandoned):
        voice.speak_piece(line, attempt=attempt)
    assert len(voice.speak_piece(line, 0.6)) > 1.3 * len(voice.speak_piece(line, 1.4))


def test_lines_are_said_as_people_say_them():
    voice = Synthesiser(prepare("voice-kristin"))
    lines = [row for block in LINES["tuning"].values() for row in rows(block)]
    # Nothing but its grammar tells this "I" from the pronoun.
    assert [written for written, said in lines if not is_right(voice, written, said)] == ["Elizabeth I never married."]
    assert not is_right(voice, "It is dollar five.", "It is five dollars.")


def test_babble_on_a_short_line_is_replaced(monkeypatch):
    voice = Synthesiser(prepare("voice-kristin"))
    sound, babble = voice._sound, [np.ones(5 * voice.rate, np.float32)]
    monkeypatch.setattr(voice, "_sound", lambda *how: babble.pop() if babble else sound(*how))
    assert 0 < len(voice.speak_piece("Ha!")) < 3 * voice.rate


@pytest.mark.parametrize("kind", get_args(Blip))
def test_a_blip_is_not_taken_for_speech(kind):
    detector, size = Detector(), round(FRAME_SECONDS * RATE)
    sound = np.pad(blip(kind, RATE), (4 * size, 20 * size))[: 20 * size]
    assert max(detector.score(frame) for frame in sound.reshape(-1, size)) < BEGINS
