"""Which feeling a text shows: a linear probe over its encoding and its cue words."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import prompts
from agent.games.decade.judge.stance import patterns, plain
from rules.decade.cards import Emotion

if TYPE_CHECKING:
    from agent.language.embedding import Vector

Chances = dict[str, float]
"""For each of `LABELS`."""

# No card stands for the last three, but without them a shout of delight is taken for the nearest that has one.
LABELS = (*Emotion, "none", "joy", "surprise", "sadness")
WEIGHTS = ("decade", "feelings", "probe.npz")


class Reading(NamedTuple):
    chances: Chances
    bare: bool = False
    """It reads as "I am so angry" does, with nothing of why or at whom."""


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


def fitted() -> dict[str, "Vector"]:
    import numpy as np

    with files(prompts).joinpath(*WEIGHTS).open("rb") as file, np.load(file) as arrays:
        return {name: arrays[name].astype(np.float32) for name in ("weights", "bias", "context")}


class Probe:
    """It has a row of weights for each label, and a last one for bareness."""

    def __init__(self, weights: "Vector", bias: "Vector") -> None:
        self._weights, self._bias = weights, bias

    def read(self, features: "Vector") -> Reading:
        import numpy as np

        # Not a matrix product, which could wake a pool of spinning threads.
        scores = (self._weights * features).sum(axis=1) + self._bias
        odds = np.exp(scores[:-1] - scores[:-1].max())
        return Reading(dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True)), bool(scores[-1] > 0))
