"""Silero voice detection over a stream."""

from collections.abc import Iterator

import numpy as np

from agent.audio.devices import Samples

RATE = 16_000
FRAME = 512
FRAME_SECONDS = FRAME / RATE
_CONTEXT = 64


class Detector:
    """Scores consecutive frames. faster-whisper's own wrapper forgets its state between calls."""

    def __init__(self) -> None:
        from faster_whisper.vad import get_vad_model

        self._session = get_vad_model().session
        self.reset()

    def reset(self) -> None:
        self._context = np.zeros(_CONTEXT, np.float32)
        self._state = {name: np.zeros((1, 1, 128), np.float32) for name in "hc"}

    def score(self, frame: Samples) -> float:
        """The probability that this frame is speech."""
        window = np.concatenate([self._context, frame])[np.newaxis]
        probability, self._state["h"], self._state["c"] = self._session.run(None, {"input": window, **self._state})
        self._context = frame[-_CONTEXT:]
        return float(probability.item())


class Framer:
    """Cuts blocks of any length into the frames that the detector takes."""

    def __init__(self) -> None:
        self._rest: Samples = np.zeros(0, np.float32)

    def frames(self, block: Samples, ended: float) -> Iterator[tuple[Samples, float]]:
        """Each whole frame with the time it began, given the time this block ended."""
        self._rest = np.concatenate([self._rest, block])
        while len(self._rest) >= FRAME:
            began = ended - len(self._rest) / RATE
            frame, self._rest = self._rest[:FRAME], self._rest[FRAME:]
            yield frame, began
