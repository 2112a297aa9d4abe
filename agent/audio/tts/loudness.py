"""Makes a clip softer, or louder without clipping it."""

import numpy as np

from agent.audio.devices import Samples

CEILING = 0.98
_BLOCK_SECONDS = 0.01  # as long as the pitch period of a low voice, so that the gain doesn't reshape the wave


def at_volume(samples: Samples, rate: int, volume: float) -> Samples:
    """Speech already peaks near full scale, so the gain dips around each peak that would pass the ceiling."""
    if volume <= 1 or not samples.size:
        return samples * np.float32(volume)
    size = round(_BLOCK_SECONDS * rate)
    starts = np.arange(0, len(samples), size)
    peaks = np.pad(np.maximum.reduceat(np.abs(samples), starts), 1)
    # Each block allows for its neighbours, since the gain slides from one block's middle to the next.
    nearby = np.maximum.reduce([peaks[:-2], peaks[1:-1], peaks[2:]])
    gains = CEILING / np.maximum(nearby, CEILING / volume)
    return np.asarray(samples * np.interp(np.arange(len(samples)), starts + size / 2, gains), np.float32)
