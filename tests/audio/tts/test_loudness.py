from itertools import pairwise

import numpy as np

from agent.audio.tts.loudness import CEILING, at_volume
from agent.session.players.comforts import VOLUMES

RATE = 22050


def test_each_step_is_louder_and_none_clips():
    time = np.arange(RATE + 7) / RATE
    syllables = (0.9 * time**2 * np.sin(2 * np.pi * 3 * time) ** 4 * np.sin(2 * np.pi * 140 * time)).astype(np.float32)
    clips = [at_volume(syllables, RATE, volume) for volume in VOLUMES]
    assert all(louder.std() > 1.03 * softer.std() for softer, louder in pairwise(clips))
    assert np.abs(clips[-1]).max() <= CEILING + 1e-6
    assert np.mean(np.abs(clips[-1]) > CEILING - 0.001) < 0.01  # The peaks are still round.
    assert not at_volume(syllables[:0], RATE, 4).size
