"""A small, soft bell."""

import numpy as np

from agent.sound import Samples

SECONDS, PITCH = 0.8, 880
_PEAK, _ATTACK_SECONDS = 0.2, 0.008
# Ratio to the pitch, loudness, and seconds to decay. A bell's overtones are no voice's, so it isn't taken for speech.
_PARTIALS = ((1.0, 1.0, 0.25), (2.76, 0.25, 0.12), (5.4, 0.06, 0.05))


def chime(rate: int) -> Samples:
    at = np.arange(round(SECONDS * rate)) / rate
    tone = np.zeros(len(at))
    for ratio, loudness, decay in _PARTIALS:
        if ratio * PITCH < rate / 2:
            tone += loudness * np.exp(-at / decay) * np.sin(2 * np.pi * ratio * PITCH * at)
    tone *= np.minimum(1, at / _ATTACK_SECONDS) * np.minimum(1, 4 * (1 - at / SECONDS))  # no click at either end
    return np.asarray(tone * _PEAK / np.abs(tone).max(), np.float32)
