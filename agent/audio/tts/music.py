"""The opening bars of a sound file."""

from pathlib import Path

import numpy as np

from agent.audio.devices import Samples

# Nobody is heard while it plays, so it is a fanfare and not the whole song.
SECONDS, _FADE_SECONDS, _PEAK = 10, 2, 0.6


def opening_bars(path: Path, rate: int) -> Samples:
    import av

    resampler, blocks = av.AudioResampler(format="flt", layout="mono", rate=rate), [np.zeros(0, np.float32)]
    with av.open(str(path.absolute()), options={"protocol_whitelist": "file"}, metadata_errors="ignore") as file:
        for decoded in file.decode(audio=0):
            blocks += [frame.to_ndarray()[0].astype(np.float32) for frame in resampler.resample(decoded)]
            if sum(map(len, blocks)) >= SECONDS * rate:
                break
    samples = np.concatenate(blocks)[: SECONDS * rate]
    fade = np.clip((SECONDS * rate - np.arange(len(samples))) / (_FADE_SECONDS * rate), 0, 1)
    faded: Samples = (samples * fade * _PEAK / max(_PEAK, np.abs(samples).max(initial=0))).astype(np.float32)
    return faded
