"""Standard output that can't be written is the user's trouble, and no fault of ours."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from agent.storage.errors import BadInput

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


class _Watched:
    """A stream that remembers its first failure. Only one that is `needed` raises it."""

    def __init__(self, stream: TextIO, *, needed: bool) -> None:
        self._stream, self._needed = stream, needed
        self._failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            self._failure = self._failure or error
            # Python flushes once more as it exits, and would complain then.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._failure and self._needed:
            if self._failure.errno in _CLOSED_PIPE:
                raise BrokenPipeError(errno.EPIPE, "Broken pipe")
            raise BadInput(f"Standard output can't be written: {self._failure.strerror}.")


@contextmanager
def watched_output() -> Iterator[Callable[[], None]]:
    """Gives the last flush, which raises if anything was lost. Terminals are left as they are."""
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if stream is None:  # It was closed before we started.
                stack.enter_context(redirect(stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))))
            elif not stream.isatty():
                stack.enter_context(redirect(cast(TextIO, _Watched(stream, needed=redirect is redirect_stdout))))
        yield sys.stdout.flush if isinstance(sys.stdout, _Watched) else lambda: None
