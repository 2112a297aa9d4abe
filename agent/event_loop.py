"""The event loop that every command runs on."""

import asyncio
import errno
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_SIGNALS_EVERY = 0.2  # seconds


def run(main: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`, whose loop on Windows raises when a peer resets, and may then close the listening socket."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        loop = runner.get_loop()
        loop.set_exception_handler(_unless_a_reset)
        if sys.platform == "win32":
            _keep_waking(loop)
        return runner.run(main)


def _unless_a_reset(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows tells of a phone that gave up before its connection was accepted."""
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        loop.default_exception_handler(context)


def _keep_waking(loop: asyncio.AbstractEventLoop) -> None:
    """On Windows, Ctrl-C doesn't end a wait for sockets."""
    loop.call_later(_SIGNALS_EVERY, _keep_waking, loop)
