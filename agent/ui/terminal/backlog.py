"""Holds back what would be printed over a look, where it would be erased with the hand."""

import threading
from typing import TextIO


class Backlog:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._held: list[tuple[str, TextIO]] | None = None

    def print(self, text: str, stream: TextIO) -> None:
        """Only terminals are kept waiting: a program that reads our output goes on reading."""
        with self._lock:
            if self._held is not None and stream.isatty():
                self._held.append((text, stream))
            else:
                print(text, file=stream, flush=True)

    def hold(self) -> None:
        with self._lock:
            self._held = self._held or []

    def release(self) -> None:
        with self._lock:
            held, self._held = self._held or [], None
            for text, stream in held:
                self.print(text, stream)


backlog = Backlog()
