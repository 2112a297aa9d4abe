"""Enrols voices, and decides when a likeness is close enough to name one or to learn from."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType

from agent.audio.speakers.features import FRAMES_PER_SECOND, Numbers, VoiceSample
from agent.audio.speakers.lineup import Likeness, Lineup
from agent.audio.speakers.prints import adapted, enrolled, from_bytes, to_bytes

ENOUGH_SECONDS = 7.0
"""Of speech, to enrol someone's everyday voice."""

_SHORTEST_ENROLMENT, _SHORTEST_LINE, _SHORTEST_LESSON = 1.0, 0.3, 1.0
# Chosen on the readers and the first table of actors in benchmarks/voiceprints.py.
_CLEAR_LEAD, _INTERRUPTED = 0.3, -0.25
_POSSIBLE, _SURE, _BEYOND_DOUBT = -1.7, -0.55, 0.4
# Less than a clear lead, so that the rules can settle a close call but never overturn what was heard.
_EXPECTED = 0.25


class Voiceprints:
    """One thread may change the prints while others read them: each change swaps in a whole new lineup."""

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

    def recognise(self, sample: VoiceSample, expected: Collection[str] = ()) -> str | None:
        """The speaker, or None if the line is too short, too close to call, shared, or a stranger's.

        Those who are `expected` to speak get the benefit of a doubt.
        """
        if sample.seconds < _SHORTEST_LINE:
            return None
        likenesses = self._lineup.compare(sample)
        for name, likeness in likenesses.items():
            lead = _lead(name, likenesses, expected)
            clear = lead > _CLEAR_LEAD / min(1, sample.seconds) and likeness.worst_second > _INTERRUPTED
            if clear and _sureness(likeness, lead, len(likenesses), sample.seconds) > _SURE:
                return name
        return None

    def votes(self, sample: VoiceSample) -> Numbers | None:
        """For each frame of speech and each voice, enrolled or a decoy, a log likelihood. None if there are none."""
        lineup = self._lineup
        return lineup.votes(sample) if lineup.prints and len(sample.spectra) else None

    def adapt(self, name: str, sample: VoiceSample, *, certain: bool = True) -> bool:
        """Learn from a line of theirs. True if the print changed.

        If something other than the voice makes it `certain`, it is learnt unless it is plainly not theirs.
        Otherwise the voice must be beyond doubt, since each mistake would make the next one likelier.
        """
        lineup = self._lineup
        if name not in lineup.prints or sample.seconds < (_SHORTEST_LINE if certain else _SHORTEST_LESSON):
            return False
        likenesses = lineup.compare(sample)
        likeness, lead = likenesses[name], _lead(name, likenesses, ())
        if lead < 0 or likeness.worst_second < (_INTERRUPTED if certain else _CLEAR_LEAD):
            return False
        if _sureness(likeness, lead, len(likenesses), sample.seconds) < (_POSSIBLE if certain else _BEYOND_DOUBT):
            return False
        self._lineup = Lineup({**lineup.prints, name: adapted(lineup.prints[name], likeness.way, sample)})
        return True

    def forget(self, name: str) -> None:
        """Nothing of the voice remains in anyone else's print."""
        self._lineup = Lineup({other: kept for other, kept in self._lineup.prints.items() if other != name})

    def stored(self, name: str) -> bytes:
        """Part of the save format. Raises `KeyError` if they are not enrolled."""
        return to_bytes(self._lineup.prints[name])


def _lead(name: str, likenesses: Mapping[str, Likeness], expected: Collection[str]) -> float:
    """Over the likeliest other person, and infinite if there is nobody else."""
    scores = {each: likeness.score + _EXPECTED * (each in expected) for each, likeness in likenesses.items()}
    return scores.pop(name) - max(scores.values(), default=float("-inf"))


def _sureness(likeness: Likeness, lead: float, people: int, seconds: float) -> float:
    """A stranger may lead the players, but seldom the decoys too, and lies further to one side.

    It is easier to lead a short lineup, and a few words lie to one side whoever says them.
    """
    decoys, luck = likeness.lead_over_decoys, 1 / people
    return min(lead, decoys + 1 - luck) + decoys / 2 - 5 * likeness.offset * min(1, seconds / 1.5) - luck
