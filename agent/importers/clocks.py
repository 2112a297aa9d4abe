"""The times in logs, which may be times of day, as seconds since the talk began."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from agent.importers.lines import seconds

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?:s|rs)?|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = (
    rf"(?:(?:{_WEEKDAY},? )?(?:\d{{1,4}}[-/.] ?\d\d?[-/.] ?\d{{1,4}}\.?|\d\d?/\d\d?|{_MONTH} {_DAY}(?:,? \d{{4}})?"
    rf"|{_DAY}[- ]{_MONTH}(?:,?[- ]\d{{4}}|[- ]\d\d(?!:))?)|Today|Yesterday|{_WEEKDAY})"
)
_HALF = r"(?: ?(?P<half>[AaPp])\.? ?[Mm]\b\.?)?"
_ZONE = r"(?:Z| ?[+-]\d\d:?\d\d| (?:UTC|GMT|[A-Z]{1,2}[SD]T)(?:[+-][\d:]+)?)?"
STAMP = (
    rf"(?:(?P<date>{DATE})(?:,? (?:at |[-–] )?|T))?"
    rf"(?P<clock>\d{{1,3}}(?::\d\d){{1,2}}(?:\.\d+|,\d{{3}})?|(?(date)\d\d?\.\d\d(?:\.\d\d)?|(?!))){_HALF}"
    rf"(?(date){_ZONE}|(?:, (?P<date_after>{DATE}))?)"
)
_HOUR, _HALF_A_DAY, _A_DAY = 3600, 12 * 3600, 24 * 3600
_FASTEST_TALK, _FEWEST_TIMES, _EARLIEST = 5.0, 4, 6 * 60  # words a second; enough to judge by; 06:00 as MM:SS


class Stamp(NamedTuple):
    clock: str
    half: str = ""  # "a" or "p"
    date: str = ""

    @property
    def is_of_day(self) -> bool:
        return bool(self.half or self.date)


def stamp_in(found: re.Match[str]) -> Stamp | None:
    """From a match that has `STAMP` in it."""
    parts = found.groupdict("")
    clock = parts.get("clock", "")
    clock = clock if ":" in clock else clock.replace(".", ":")
    date = parts.get("date") or parts.get("date_after", "")
    return None if seconds(clock) is None else Stamp(clock, parts.get("half", "").lower(), date)


def look_like_times_of_day(clocks: Sequence[str], words: int) -> bool:
    """20:05 may be minutes and seconds, but not if the file starts there and nobody could talk so fast."""
    if len(clocks) < _FEWEST_TIMES or not all(re.fullmatch(r"(?:[01]?\d|2[0-3]):[0-5]\d", each) for each in clocks):
        return False
    first, last = (seconds(each) or 0.0 for each in (clocks[0], clocks[-1]))
    return first >= _EARLIEST and words > _FASTEST_TALK * (last - first)


def since_the_first(stamps: Sequence[Stamp]) -> list[float]:
    """A new date is taken for the next day, so it doesn't matter whether 3/4 is in March. No game times a longer gap.

    >>> since_the_first([Stamp("11:58", "p"), Stamp("11:59"), Stamp("12:03", "a")])
    [0.0, 60.0, 300.0]
    """
    halves = any(each.half for each in stamps) or all(_HOUR <= _of_day(each) < 13 * _HOUR for each in stamps)
    steps, date = [0.0] * bool(stamps), next((each.date for each in stamps if each.date), "")
    for before, stamp in pairwise(stamps):
        step = _of_day(stamp) - _of_day(before)
        period = _HALF_A_DAY if halves and not (before.half and stamp.half) else _A_DAY
        # A small step back is two people writing at once, or the end of summer time.
        steps.append((step + _HOUR) % period - _HOUR)
        if stamp.date and date != (date := stamp.date) and (steps[-1] < 0 or (step >= 0 and period == _A_DAY)):
            steps[-1] += _A_DAY
    return list(accumulate(accumulate(steps), max))


def _of_day(stamp: Stamp) -> float:
    time = seconds(stamp.clock if stamp.clock.count(":") == 2 else f"{stamp.clock}:00") or 0.0
    return time % _HALF_A_DAY + _HALF_A_DAY * (stamp.half == "p") if stamp.half else time
