"""The party's clock and its years, in figures that Piper reads as people say them.

spokenform keeps to 24 hours, and takes a number for a year only after a word such as "in".
"""

import re

_TIME = re.compile(r"(?<![\w:])([01]?\d|2[0-3]):([0-5]\d)(?!:?\d)")
# A number with a sign or a unit of Hearts' is an amount.
_YEAR = re.compile(
    r"(?<!\w)(?<!\d[.,])(?<!plus )(?<!minus )(?!200\d)(1[1-9]|20|(?<=in )10(?!00))(\d\d)\b"
    r"(?![.,]\d|%| (?:life|lifepoints|points?|damage|attack|defen[cs]e|hit points|atk|def|lp|hp)\b)",
    re.IGNORECASE,
)


def in_pairs(text: str) -> str:
    """
    >>> in_pairs("It is 23:07, 1996.")
    'It is 11 oh 7, 19 96.'
    """
    return _YEAR.sub(_year, _TIME.sub(_time, text))


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match[1]), int(match[2])
    if hour == minute == 0:
        return "midnight"
    return f"{hour % 12 or 12} " + (_second_half(minute) if minute else "o'clock")


def _year(match: re.Match[str]) -> str:
    return f"{match[1]} {_second_half(int(match[2])) if int(match[2]) else 'hundred'}"


def _second_half(number: int) -> str:
    return f"oh {number}" if number < 10 else str(number)
