"""The ways, besides Ctrl-C, in which the system asks a program to end."""

import asyncio
import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all three.


@contextmanager
def told_to_end() -> Iterator[asyncio.Event]:
    """An event that they set, in place of killing us."""
    loop, told = asyncio.get_running_loop(), asyncio.Event()
    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_DFL:  # As under nohup.
                continue
            try:
                loop.add_signal_handler(number, told.set)
                stack.callback(loop.remove_signal_handler, number)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(told.set))
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield told


@contextmanager
def outliving_the_terminal() -> Iterator[None]:
    """Once its window is closed, every use of it fails, which is no fault of ours."""
    terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]
    try:
        yield
    except Exception:
        if all(map(os.isatty, terminals)):
            raise
    finally:
        for descriptor in terminals:
            if not os.isatty(descriptor):
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
