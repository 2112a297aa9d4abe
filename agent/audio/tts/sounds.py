"""What is played besides speech: a small, soft bell, four blips, and the opening bars of a sound file."""

from pathlib import Path
from typing import Literal

import numpy as np

from agent.audio.devices import Samples

SECONDS, PITCH = 0.8, 880
_PEAK, _ATTACK_SECONDS = 0.2, 0.008
# Ratio to the pitch, loudness, and seconds to decay. A bell's overtones are no voice's, so it isn't taken for speech.
_PARTIALS = ((1.0, 1.0, 0.25), (2.76, 0.25, 0.12), (5.4, 0.06, 0.05))

Blip = Literal["heard", "applied", "open", "close"]
# Pitches in turn. They differ in count and direction, not only in pitch, and all lie above a speaking voice's.
_BLIPS: dict[Blip, tuple[int, ...]] = {
    "heard": (1319,),
    "applied": (1568, 2093),
    "open": (784, 988, 1175),
    "close": (1175, 988, 784),
}
_BLIP_PEAK, _NOTE_SECONDS = 0.06, 0.045
# Nobody is heard while it plays, so it is a fanfare and not the whole song.
BARS_SECONDS, _FADE_SECONDS, _BARS_PEAK = 10, 2, 0.6


def chime(rate: int) -> Samples:
    at = np.arange(round(SECONDS * rate)) / rate
    tone = np.zeros(len(at))
    for ratio, loudness, decay in _PARTIALS:
        if ratio * PITCH < rate / 2:
            tone += loudness * np.exp(-at / decay) * np.sin(2 * np.pi * ratio * PITCH * at)
    tone *= np.minimum(1, at / _ATTACK_SECONDS) * np.minimum(1, 4 * (1 - at / SECONDS))  # no click at either end
    return np.asarray(tone * _PEAK / np.abs(tone).max(), np.float32)


def blip(kind: Blip, rate: int) -> Samples:
    at = np.arange(round(_NOTE_SECONDS * rate)) / rate
    swell = np.sin(np.pi * at / _NOTE_SECONDS) ** 2 * _BLIP_PEAK
    return np.concatenate([swell * np.sin(2 * np.pi * pitch * at) for pitch in _BLIPS[kind]]).astype(np.float32)


def opening_bars(path: Path, rate: int) -> Samples:
    import av

    resampler, blocks = av.AudioResampler(format="flt", layout="mono", rate=rate), [np.zeros(0, np.float32)]
    with av.open(str(path.absolute()), options={"protocol_whitelist": "file"}, metadata_errors="ignore") as file:
        for decoded in file.decode(audio=0):
            blocks += [frame.to_ndarray()[0].astype(np.float32) for frame in resampler.resample(decoded)]
            if sum(map(len, blocks)) >= BARS_SECONDS * rate:
                break
    samples = np.concatenate(blocks)[: BARS_SECONDS * rate]
    fade = np.clip((BARS_SECONDS * rate - np.arange(len(samples))) / (_FADE_SECONDS * rate), 0, 1)
    faded: Samples = (samples * fade * _BARS_PEAK / max(_BARS_PEAK, np.abs(samples).max(initial=0))).astype(np.float32)
    return faded
