"""The real Piper, and the real speech detector."""

from typing import get_args

import numpy as np
import pytest

from agent.audio.stt.detector import FRAME_SECONDS, RATE, Detector
from agent.audio.stt.turns import BEGINS
from agent.audio.tts.sounds import Blip, blip
from agent.audio.tts.synthesiser import Abandoned, Attempt, Synthesiser
from agent.models.store import prepare

pytestmark = pytest.mark.real


def test_a_slower_pace_takes_longer_and_a_piece_can_be_called_off():
    voice, attempt, line = Synthesiser(prepare("voice-kristin")), Attempt(), "Mira takes control of the Duel."
    attempt.abandon()
    with pytest.raises(Abandoned):
        voice.speak_piece(line, attempt=attempt)
    assert len(voice.speak_piece(line, 0.6)) > 1.3 * len(voice.speak_piece(line, 1.4))


@pytest.mark.parametrize("kind", get_args(Blip))
def test_a_blip_is_not_taken_for_speech(kind):
    detector, size = Detector(), round(FRAME_SECONDS * RATE)
    sound = np.pad(blip(kind, RATE), (4 * size, 20 * size))[: 20 * size]
    assert max(detector.score(frame) for frame in sound.reshape(-1, size)) < BEGINS
