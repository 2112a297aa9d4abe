"""Spot the move that a line of narration triggers, with a linear probe over its meaning and its words."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import pairwise
from typing import TYPE_CHECKING

import prompts

if TYPE_CHECKING:
    from agent.language.embedding import Embedder, Vector

Chances = dict[str, float]

NONE = "none"

_FEWEST_WORDS = 5
_STEM = 5  # letters, so that "sacrifices" and "sacrificing" are one term
_CUE_WEIGHT = 0.35
_USUAL_WORDS = 20
_MOST_SENTENCES = 4
_SURE_OF_SENTENCE = 0.65  # Above every threshold, because a sentence has lost its context.
_PLAUSIBLE = 0.08


def words(line: str) -> list[str]:
    """Case and most punctuation are dropped, because speech recognition can't be relied on for them.

    >>> words("Isn't that Pancake Dragon?!")
    ['isnt', 'that', 'pancake', 'dragon', '?']
    """
    return re.findall(r"[a-z]+|\?", _plain(line))


def terms(line: str) -> set[str]:
    """Stems and pairs of stems. `^` marks the start of the line."""
    stems = [word[:_STEM] for word in words(line)]
    return {*stems, *map(" ".join, pairwise(["^", *stems]))}


def _plain(line: str) -> str:
    return re.sub("['’]", "", line.lower()).strip()


class MoveFeatures:
    """A line as the probe sees it, in play and in fitting: its embedding, its terms and its cues."""

    def __init__(self, embedder: "Embedder", vocabulary: Iterable[str], cues: Mapping[str, str]) -> None:
        self._embedder = embedder
        self._places = {term: place for place, term in enumerate(vocabulary)}
        self._cues = [re.compile(rf"\b(?:{cue})(?!\w)") for cue in cues.values()]

    def of(self, line: str) -> "Vector":
        import numpy as np

        found, plain = terms(line), _plain(line)
        present = np.zeros(len(self._places))
        present[[self._places[term] for term in found if term in self._places]] = (len(found) + 1) ** -0.5
        cues = np.sqrt([min(2, len(cue.findall(plain))) for cue in self._cues])
        # A long speech meets many cues by chance.
        cues *= _CUE_WEIGHT * (_USUAL_WORDS / max(_USUAL_WORDS, len(line.split()))) ** 0.5
        return np.concatenate([self._embedder.embed(line), present, cues], dtype=np.float32)


class Spotter:
    """`triggers` names a TOML file in `prompts`, which has the weights fitted to it alongside."""

    def __init__(self, embedder: "Embedder", triggers: str) -> None:
        import numpy as np

        self._triggers = prompts.load(triggers)
        with files(prompts).joinpath(*f"{triggers}.npz".split("/")).open("rb") as file, np.load(file) as fitted:
            self._labels: list[str] = fitted["labels"].tolist()
            self._weights, self._bias = fitted["weights"].astype(np.float32), fitted["bias"]
            self._features = MoveFeatures(embedder, fitted["vocabulary"].tolist(), self._triggers["cues"])

    def spot(self, line: str, allowed: Collection[str]) -> str | None:
        """The label to offer, among those that the speaker may use now, or None."""
        return self.choose(self.weigh(line), allowed) if allowed else None

    def weigh(self, line: str) -> list[Chances]:
        """How likely each label is, whoever spoke: for the whole line, then for its sentences, latest first."""
        sentences = re.split(r"(?<=[.!?])\s+", line.strip())
        parts = [line, *sentences[::-1][:_MOST_SENTENCES]] if len(sentences) > 1 else [line]
        return [self._chances(part) for part in parts if len(part.split()) >= _FEWEST_WORDS]

    def choose(self, weighed: Sequence[Chances], allowed: Collection[str]) -> str | None:
        for place, chances in enumerate(weighed):
            moves = self._moves(chances, allowed)
            best = max(moves, key=moves.__getitem__)
            if best in allowed and moves[best] >= (_SURE_OF_SENTENCE if place else self._triggers["thresholds"][best]):
                return best
        return None

    def _chances(self, text: str) -> Chances:
        import numpy as np

        # Not a matrix product, which could wake a pool of spinning threads.
        scores = (self._weights * self._features.of(text)).sum(axis=1) + self._bias
        odds = np.exp(scores - scores.max())
        return dict(zip(self._labels, (odds / odds.sum()).tolist(), strict=True))

    def _moves(self, chances: Chances, allowed: Collection[str]) -> Chances:
        """A move that isn't allowed gives its chance to one that it overlaps, if that was plausible anyway."""
        moves = {label: chance for label, chance in chances.items() if label != NONE}
        for label, overlap in self._triggers["overlaps"].items():
            if label not in allowed and overlap in allowed and chances[overlap] >= _PLAUSIBLE:
                moves[overlap] += moves.pop(label)
        return moves
