"""Enrols voices, and decides when a likeness is close enough to name one or to learn from."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType

from agent.audio.speakers.features import FRAMES_PER_SECOND, VoiceSample
from agent.audio.speakers.lineup import Likeness, Lineup
from agent.audio.speakers.prints import adapted, enrolled, from_bytes, to_bytes

ENOUGH_SECONDS = 7.0
"""Of speech, to enrol one way of speaking."""

_SHORTEST_ENROLMENT, _SHORTEST_LINE = 1.0, 0.35
# Chosen on the synthetic voices and the tuning readers of benchmarks/voiceprints.py.
_CLEAR_LEAD, _INTERRUPTED = 0.25, -0.4
_SURE, _FEW_VOICES, _POSSIBLE = -0.25, 0.75, -0.7


class Voiceprints:
    """One thread may change the prints while others call `recognise`: each change swaps in a whole new lineup."""

    def __init__(self, stored: Mapping[str, bytes] = MappingProxyType({})) -> None:
        prints = {}
        for name, data in stored.items():
            with suppress(ValueError):  # Its owner counts as not enrolled.
                prints[name] = from_bytes(data)
        self._lineup = Lineup(prints)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._lineup.prints)

    def enrol(self, name: str, samples: Sequence[VoiceSample]) -> None:
        """Add one way of speaking. Raises `ValueError` if the samples hold under a second of speech."""
        if sum(len(sample.spectra) for sample in samples) < _SHORTEST_ENROLMENT * FRAMES_PER_SECOND:
            raise ValueError("There is too little speech to enrol a voice.")
        prints = self._lineup.prints
        self._lineup = Lineup({**prints, name: enrolled(prints.get(name), samples)})

    def recognise(self, sample: VoiceSample) -> str | None:
        """The speaker, or None if the line is too short, too close to call, shared, or a stranger's."""
        if sample.seconds < _SHORTEST_LINE:
            return None
        likenesses = self._lineup.compare(sample)
        for name, likeness in likenesses.items():
            # The better two voices both fit, the less a small lead means.
            clear = likeness.lead > max(_CLEAR_LEAD, likeness.lead_over_decoys / 2)
            # In a short lineup it is easy for a stranger to come first.
            sure = _sureness(likeness) > _SURE + _FEW_VOICES / len(likenesses)
            if clear and sure and likeness.worst_second > _INTERRUPTED:
                return name
        return None

    def adapt(self, name: str, sample: VoiceSample) -> bool:
        """Learn from a line that should be theirs, unless it is plainly not. True if the print changed."""
        lineup = self._lineup
        if name not in lineup.prints or sample.seconds < _SHORTEST_LINE:
            return False
        likeness = lineup.compare(sample)[name]
        if likeness.lead < 0 or likeness.worst_second < _INTERRUPTED or _sureness(likeness) < _POSSIBLE:
            return False
        self._lineup = Lineup({**lineup.prints, name: adapted(lineup.prints[name], likeness.way, sample)})
        return True

    def forget(self, name: str) -> None:
        """Nothing of the voice remains in anyone else's print."""
        self._lineup = Lineup({other: kept for other, kept in self._lineup.prints.items() if other != name})

    def stored(self, name: str) -> bytes:
        """Part of the save format. Raises `KeyError` if they are not enrolled."""
        return to_bytes(self._lineup.prints[name])


def _sureness(likeness: Likeness) -> float:
    """A stranger may lead the players, but seldom the decoys too, and lies further to one side."""
    return min(likeness.lead, likeness.lead_over_decoys + 0.2) - 2 * likeness.offset
