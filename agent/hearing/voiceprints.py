"""Who is speaking, among the voices that were enrolled."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

import numpy as np

from agent.hearing.voiceprints_features import WIDTH, Numbers, VoiceSample, sample_of

__all__ = ["ENOUGH_SECONDS", "VoiceSample", "Voiceprints", "sample_of"]

ENOUGH_SECONDS = 5.0
_MOST_WAYS = 6
_HEADER = b"SCVP\x00"


class Voiceprints:
    def __init__(self, stored: Mapping[str, bytes] = MappingProxyType({})) -> None:
        self._prints: dict[str, list[Numbers]] = {}
        for name, data in stored.items():
            body = data.removeprefix(_HEADER)
            if body and body != data and len(body) % (8 * (WIDTH + 1) ** 2) == 0:
                self._prints[name] = list(np.frombuffer(body, "<f8").reshape(-1, WIDTH + 1, WIDTH + 1))
        self.unreadable = tuple(name for name in stored if name not in self._prints)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._prints)

    def enrol(self, name: str, samples: Sequence[VoiceSample]) -> None:
        """Add one way of speaking. Raises `ValueError` if the samples hold under a second of speech."""
        if sum(sample.seconds for sample in samples) < 1:
            raise ValueError("There is too little speech to enrol a voice.")
        ways = [*self._prints.get(name, []), sum(map(_moments, samples), np.zeros(1))]
        self._prints = {**self._prints, name: ways[-_MOST_WAYS:]}

    def recognise(self, sample: VoiceSample) -> str | None:
        """The speaker, or None when unsure."""
        ranked = self._ranked(sample)
        if not ranked or ranked[0][0] > 12:
            return None
        return ranked[0][1] if all(far > ranked[0][0] + 1 for far, name, _ in ranked if name != ranked[0][1]) else None

    def adapt(self, name: str, sample: VoiceSample) -> bool:
        """Learn from a line that is known to be theirs. True if the print changed."""
        ranked = self._ranked(sample)
        if not ranked or ranked[0][1] != name:
            return False
        ways = list(self._prints[name])
        ways[ranked[0][2]] = ways[ranked[0][2]] + _moments(sample)
        self._prints = {**self._prints, name: ways}
        return True

    def forget(self, name: str) -> None:
        self._prints = {other: ways for other, ways in self._prints.items() if other != name}

    def stored(self, name: str) -> bytes:
        return _HEADER + np.array(self._prints[name], "<f8").tobytes()

    def _ranked(self, sample: VoiceSample) -> list[tuple[float, str, int]]:
        ways = [(name, index, way) for name, ways in self._prints.items() for index, way in enumerate(ways)]
        if not ways or sample.seconds < 0.3:
            return []
        scatter = sum(way[1:, 1:] - np.outer(way[0, 1:], way[0, 1:]) / way[0, 0] for *_, way in ways)
        inverse = np.linalg.inv(scatter / sum(way[0, 0] for *_, way in ways) + 1e-3 * np.eye(WIDTH))
        gaps = [(sample.frames.mean(axis=0) - way[0, 1:] / way[0, 0], name, index) for name, index, way in ways]
        return sorted((float(gap @ inverse @ gap), name, index) for gap, name, index in gaps)


def _moments(sample: VoiceSample) -> Numbers:
    rows = np.column_stack([np.ones(len(sample.frames)), sample.frames])
    return rows.T @ rows
