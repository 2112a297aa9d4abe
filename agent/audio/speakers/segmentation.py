"""Tells voices apart within a few seconds of sound, knowing none of them: pyannote's segmentation model."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agent.audio.speakers.features import Numbers
from agent.models.runtime import background_session
from agent.models.store import loading

# Each row of its output covers this many samples, and begins this many after the last.
_FIELD, _STEP = 991, 270
# Its columns are nobody, each of three voices alone, and each pair. These are the ones that hold each voice.
_HOLDING = np.array([(1, 4, 5), (2, 4, 6), (3, 5, 6)])
_DOUBT = 0.02


class Segmentation:
    def __init__(self, model: Path) -> None:
        with loading(model):
            self._session = background_session(model.read_bytes())

    def votes(self, samples: Numbers) -> tuple[Numbers, NDArray[np.intp]]:
        """For each moment and each of three voices, a log likelihood; and the sample in the middle of each moment."""
        chances = np.exp(self._session.run(None, {"input_values": samples[None, None]})[0][0])
        # Silence is no evidence against anyone.
        votes = np.log(chances[:, _HOLDING].sum(axis=2) + chances[:, :1] + _DOUBT)
        return votes, np.arange(len(votes)) * _STEP + _FIELD // 2
