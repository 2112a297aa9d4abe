"""Finds every wanted run of words that some heard words might be, which is far cheaper than trying each in turn."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from agent.language.grammar import Run
from agent.language.sounds import error_table, shape
from agent.language.words import SIGNS

Fits = Mapping[Run, Sequence[tuple[int, float]]]
"""For each run: how many heard words it could take up, fewest first, and with how many errors."""

# Passing over one of these, or taking it for another word, could turn the meaning round.
REVERSING = frozenset({"not", "no", "never", "if", "unless", "what", "how", "why", "when", "whether", "should", *SIGNS})
_SPARE_WORDS = 2  # how many more or fewer words than were said may be heard
_FITS_KEPT = 1_000


class Lexicon:
    """Runs of words, each of which may be heard with up to `worst` errors per letter. Threads may share one."""

    def __init__(self, runs: Iterable[Run], worst: float) -> None:
        self._runs = list(dict.fromkeys(runs))
        self._letters, self._sounds = [shape(run)[0] for run in self._runs], [shape(run)[1] for run in self._runs]
        self._word_counts = np.array([len(run) for run in self._runs])
        self._letter_counts = np.array([len(letters) for letters in self._letters])
        self._worst = worst
        self._most_words = max(map(len, self._runs)) + _SPARE_WORDS if self._runs else 0
        self._limits: dict[tuple[int, int], NDArray[np.float64]] = {}
        # A line is read whole and in parts, and commands end alike, so the same words keep coming back.
        self._fits = lru_cache(_FITS_KEPT)(self._find)

    def heard_at(self, heard: Run, at: int) -> Fits:
        """The runs that could begin at this word.

        >>> Lexicon([("trap", "card"), ("undo",)], 0.2).heard_at(("my", "trap", "cart", "now"), 1)
        {('trap', 'card'): [(2, 0.4)]}
        """
        return self._fits(heard[at : at + self._most_words])

    def _find(self, heard: Run) -> Fits:
        if not heard:
            return {}
        spans = [heard[:end] for end in range(1, len(heard) + 1)]
        table = error_table(spans, self._letters, self._sounds)
        rows, columns = np.nonzero(table <= np.array([self._most_errors(span) for span in spans]))
        reversing = [REVERSING.intersection(span) for span in spans]
        found: dict[Run, list[tuple[int, float]]] = {}
        for row, column, wrong in zip(rows.tolist(), columns.tolist(), table[rows, columns].tolist(), strict=True):
            if not reversing[row] or reversing[row].issubset(self._runs[column]):
                found.setdefault(self._runs[column], []).append((row + 1, wrong))
        return found

    def _most_errors(self, heard: Run) -> NDArray[np.float64]:
        """What each run would forgive in words of this length: less than nothing if they are too long or short."""
        size = len(heard), len(shape(heard)[0])
        if (limits := self._limits.get(size)) is None:
            wanted = self._letter_counts
            about = abs(size[0] - self._word_counts) <= _SPARE_WORDS
            about &= size[1] - wanted <= np.maximum(3, wanted * 0.7)
            about &= wanted - size[1] <= np.maximum(2, wanted * 0.6)
            limits = self._limits[size] = np.where(about, np.maximum(self._worst * wanted, 0.4), -1.0)
        return limits
