"""The voiceprints of one save."""

import time
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from agent.storage.journal import Journal

if TYPE_CHECKING:
    from agent.audio.speakers import Voiceprints, VoiceSample

_EVENING = 8 * 3600  # seconds for which a room and its seating are taken to be the same


def keep_recorded(journal: Journal, prints: Mapping[str, bytes]) -> None:
    """Gives a new save the prints that were made from a table file's recordings."""
    for name, stored in prints.items():
        journal.keep("voiceprint", name, stored)
        journal.keep("voice_recorded", name, b"")


class Voices:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._stored = journal.kept("voiceprint")
        self.recorded = set(journal.kept("voice_recorded"))
        """Whose prints came from the table file."""
        self._unsaved: set[str] = set()

    @cached_property
    def _prints(self) -> "Voiceprints":
        from agent.audio.speakers import Voiceprints  # Most games never need NumPy.

        return Voiceprints(self._stored)

    @property
    def prints(self) -> "Voiceprints | None":
        return self._prints if self._stored else None

    @property
    def names(self) -> tuple[str, ...]:
        return self._prints.names if self._stored else ()

    @property
    def offered(self) -> bool:
        """Whether the table has ever answered the offer."""
        return bool(self._journal.kept("voices_offered"))

    @property
    def stale(self) -> bool:
        when = self._journal.kept("voices_offered").get("", b"")
        return not (when.isdigit() and abs(time.time() - int(when)) < _EVENING)

    def settle(self) -> None:
        """The table has answered for this evening."""
        self._journal.keep("voices_offered", "", str(int(time.time())).encode())

    def recognise(self, sample: "VoiceSample", expected: Collection[str] = ()) -> str | None:
        """Safe from any thread."""
        return self._prints.recognise(sample, expected) if self._stored else None

    def enrol(self, name: str, samples: list["VoiceSample"]) -> None:
        self._prints.enrol(name, samples)
        self._keep(name)

    def adapt(self, name: str, sample: "VoiceSample", *, certain: bool = True) -> None:
        """Only a print that was consented to is added to, and only in memory until `save`."""
        if name in self.names and self._prints.adapt(name, sample, certain=certain):
            self._unsaved.add(name)

    def save(self) -> None:
        while self._unsaved:
            self._keep(self._unsaved.pop())

    def forget(self, names: list[str] | None = None) -> list[str]:
        """Without names, every print goes, even one that can't be read. Returns whose there were."""
        gone = [name for name in self._stored if names is None or name in names]
        for name in gone:
            self._journal.erase("voiceprint", name)
            if name in self.recorded:
                self._journal.keep("voice_recorded", name, None)
            self.recorded.discard(name)
            self._unsaved.discard(name)
            self._prints.forget(name)
            del self._stored[name]
        return gone

    def _keep(self, name: str) -> None:
        self._stored[name] = self._prints.stored(name)
        self._journal.keep("voiceprint", name, self._stored[name])
