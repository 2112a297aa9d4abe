"""Which emotion a text shows: a linear probe over its encoding and its cue words."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import prompts
from agent.games.decade.judge.stance import patterns, plain
from rules.decade.cards import Emotion

if TYPE_CHECKING:
    from agent.language.embedding import Vector

Chances = dict[Emotion, float]
"""What is left over is the chance that it shows none."""

LABELS = (*Emotion, "none")
WEIGHTS = ("decade", "feelings", "probe.npz")


class FeelingFeatures:
    """A text as the probe sees it, in play and in fitting."""

    def __init__(self, model: Path) -> None:
        from agent.games.decade.judge.encoder import Encoder

        self._encoder = Encoder(model)

    def of(self, text: str) -> "Vector":
        import numpy as np

        return np.concatenate([self._encoder.encode(text), cues(text)], dtype=np.float32)


def cues(text: str) -> list[float]:
    words = plain(text)
    return [
        min(2, len(cue.findall(words))) ** 0.5 for cue in (*patterns("names").values(), *patterns("signs").values())
    ]


class Probe:
    def __init__(self, model: Path) -> None:
        import numpy as np

        with files(prompts).joinpath(*WEIGHTS).open("rb") as file, np.load(file) as fitted:
            self._weights, self._bias = fitted["weights"].astype(np.float32), fitted["bias"]
        self._features = FeelingFeatures(model)

    def chances(self, text: str) -> Chances:
        import numpy as np

        # Not a matrix product, which could wake a pool of spinning threads.
        scores = (self._weights * self._features.of(text)).sum(axis=1) + self._bias
        odds = np.exp(scores - scores.max())
        return dict(zip(Emotion, (odds / odds.sum()).tolist(), strict=False))
