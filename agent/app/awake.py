"""Keeps the computer from going to sleep under a table that plays without touching it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from wakepy import keep


@contextmanager
def kept_awake() -> Iterator[None]:
    """Does what it can and says nothing. Closing the lid still sleeps."""
    hold = ExitStack()
    hold.enter_context(keep.presenting(on_fail="pass"))
    try:
        yield
    finally:
        with suppress(RuntimeError):  # The desktop has gone, and the hold with it.
            hold.close()
