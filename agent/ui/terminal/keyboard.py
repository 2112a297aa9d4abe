"""Whether someone is at a terminal, and lines from standard input when it isn't the interactive one."""

import codecs
import os
import sys
import threading
from collections.abc import Callable


def at_keyboard() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def can_redraw() -> bool:
    """Whether the terminal is of a kind that can go back over what it has shown."""
    return os.getenv("TERM") not in ("dumb", "unknown")


def read_lines(on_line: Callable[[str], None], on_end: Callable[[], None]) -> None:
    """Returns at once; both callbacks come from another thread."""

    def read() -> None:
        try:
            # Not sys.stdin: Python aborts at exit if a thread still holds that one's lock.
            encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8"
            with open(sys.stdin.fileno(), encoding=encoding, errors="replace", closefd=False) as lines:
                for line in lines:
                    on_line(line.removeprefix(codecs.BOM_UTF8.decode()))
        except (OSError, ValueError, AttributeError):  # There is no standard input at all.
            pass
        on_end()

    threading.Thread(target=read, name="keyboard", daemon=True).start()
