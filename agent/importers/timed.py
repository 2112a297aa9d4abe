"""A line from a file, and when it was said."""

import re
from typing import NamedTuple

from agent.storage.entries import Heard

_CLOCK = re.compile(r"(?:(\d{1,3}):([0-5]?\d)|(\d{1,4})):([0-5]?\d)(?:[.,](\d{1,9})\d*)?")


class Timed(NamedTuple):
    heard: Heard
    started: float | None = None  # seconds since the file began
    ended: float | None = None
    line: int = 0  # in the file
    heading: bool = False  # it stands above the talk, and may be a title


def seconds(clock: str) -> float | None:
    """
    >>> seconds("1:05"), seconds("01:00:02,5"), seconds("1:99")
    (65.0, 3602.5, None)
    """
    if not (parts := _CLOCK.fullmatch(clock)):
        return None
    return int(parts[1] or 0) * 3600 + int(parts[2] or parts[3]) * 60 + float(f"{parts[4]}.{parts[5] or 0}")
