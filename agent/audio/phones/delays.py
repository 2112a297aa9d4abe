"""How late each microphone is. They all hear the same syllables begin, so the best match between them tells."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

MOST_LATE = 14  # frames
_FADING = 0.99  # a frame: about three seconds
# The least correlation that is believed, and how much better a new delay must fit than the one in use.
_ALIKE, _BETTER = 0.2, 1.1


class Delays:
    def __init__(self) -> None:
        self.frames: NDArray[np.intp] = np.zeros(0, np.intp)
        """Behind the promptest."""
        self._matches = np.zeros((MOST_LATE + 1, 0, 0))  # of one now, with another so long ago

    def join(self) -> None:
        self.frames = np.append(self.frames, 0)
        self._matches = np.pad(self._matches, ((0, 0), (0, 1), (0, 1)))

    def learn(self, changes: Numbers) -> None:
        """From the latest frames' changes of level: by frame, microphone and band."""
        self._matches *= _FADING
        self._matches += np.einsum("ib,ljb->lij", changes[-1], changes[: -MOST_LATE - 2 : -1])

    def settle(self, live: NDArray[np.bool_]) -> None:
        own = np.sqrt(np.diagonal(self._matches[0])) + 1.0
        # From the first being earliest to its being latest.
        fits = np.concatenate([self._matches[:0:-1].transpose(0, 2, 1), self._matches]) / np.outer(own, own)
        reference = int(np.argmax(np.where(live, fits.max(axis=0)[:, live].sum(axis=1), -1)))
        fits, each = fits[:, :, reference], np.arange(len(live))
        used = np.clip(self.frames - self.frames[reference], -MOST_LATE, MOST_LATE) + MOST_LATE
        better = fits.max(axis=0) > np.maximum(_ALIKE, _BETTER * fits[used, each])
        frames = np.where(better, fits.argmax(axis=0), used)
        self.frames = np.clip(frames - frames[live].min(), 0, MOST_LATE)
