"""Stopping a stream of PortAudio's, which on macOS may never return."""

import threading
from typing import Any

_PATIENCE = 2.0  # seconds for each step


class Closer:
    """A thread that can be left behind. It starts with the stream, since Python 3.12 starts none at exit."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream  # PortAudio may call back into it for as long as it is open.
        self._steps = [stream.abort, stream.close]
        self._asked, self._idle = threading.Semaphore(0), threading.Event()
        self._idle.set()
        threading.Thread(target=self._run, name="stream closer", daemon=True).start()

    def finish(self) -> bool:
        """Whether it is closed. If not, ask again later: each step begins only while a caller waits for it."""
        while self._idle.is_set() and self._steps:
            self._idle.clear()
            self._asked.release()
            if not self._idle.wait(_PATIENCE):
                return False
        return self._idle.is_set()

    def _run(self) -> None:
        for step in tuple(self._steps):
            self._asked.acquire()
            self._steps.pop(0)
            step(ignore_errors=True)
            self._idle.set()
