"""What a user sees of a bug, on whichever thread it happens: one short message, and never a traceback."""

import logging
import os
import sys
import threading
import traceback

from agent.storage.text import harmless
from agent.ui.terminal.backlog import backlog

_reported: set[str] = set()


def report(error: BaseException | None) -> None:
    """A fault that recurs at every tick is told once."""
    from agent.models.libraries import library_trouble
    from agent.storage.faults import trace, write_down

    if error is None or isinstance(error, SystemExit | KeyboardInterrupt) or (place := trace(error)) in _reported:
        return
    _reported.add(place)
    if os.environ.get("SPARECHAIR_DEBUG"):
        backlog.print(harmless("".join(traceback.format_exception(error))), sys.stderr)
    if trouble := library_trouble(error):
        backlog.print(harmless(trouble), sys.stderr)
        return
    path = write_down(error)
    details = f"Details for a bug report, with no talk in them, are in {path}" if path else "No details could be kept."
    saved = "Your game is saved up to the last reply, if it has a save."
    backlog.print(harmless(f"Spare Chair met a fault ({type(error).__name__}). {saved} {details}"), sys.stderr)


class _Logged(logging.Handler):
    """Where asyncio and the libraries leave an exception that nobody caught."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            report(record.exc_info[1])
        else:
            backlog.print(harmless(record.getMessage()), sys.stderr)


def catch_elsewhere() -> None:
    """Faults in other threads, in tasks and in callbacks."""
    threading.excepthook = lambda hooked: report(hooked.exc_value)
    sys.unraisablehook = lambda hooked: report(hooked.exc_value)
    logging.lastResort = _Logged(logging.WARNING)
