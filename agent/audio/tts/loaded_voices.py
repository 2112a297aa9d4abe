"""The voices that are in memory: our own, and those of the characters who spoke last."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import ModelUnavailable, loading

MOST_OTHERS = 2  # Each takes 85 MB, and a third of a second to load again.


class LoadedVoices:
    """`paths` maps names to Piper files. The first is our own, and stands in for unknown or broken ones."""

    def __init__(self, paths: Mapping[str, Path], on_trouble: Callable[[str], None]) -> None:
        self._paths, self._on_trouble = dict(paths), on_trouble
        self._own = next(iter(paths))
        self._others: dict[str, Synthesiser] = {}  # the last to speak comes last
        self._broken: set[str] = set()
        self._changing = threading.Lock()
        self.first: Synthesiser

    def load_first(self) -> None:
        self.first = _load(self._paths[self._own])

    def learn(self, name: str, path: Path) -> None:
        """If there is room it is loaded now, or there would be a hole before its first line."""
        self._paths = self._paths | {name: path}
        if len(self._others) < MOST_OTHERS:
            self.get(name)

    def knows(self, name: str) -> bool:
        return name in self._paths

    def get(self, name: str) -> Synthesiser:
        if name == self._own or name not in self._paths:
            return self.first
        with self._changing:
            if name in self._broken:
                return self.first
            if name not in self._others and len(self._others) == MOST_OTHERS:
                del self._others[next(iter(self._others))]
            try:
                self._others[name] = self._others.pop(name) if name in self._others else _load(self._paths[name])
            except ModelUnavailable as error:
                self._broken.add(name)
                self._on_trouble(str(error))
            return self._others.get(name, self.first)


def _load(path: Path) -> Synthesiser:
    with loading(path):
        return Synthesiser(path)
