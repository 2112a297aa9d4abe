"""Times of day and years, as people say them. Piper reads 23:07 as "twenty-three zero seven"."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

_TIME = re.compile(r"(?<![\w:])([01]?\d|2[0-3]):([0-5]\d)(?!:?\d)")
# A number with a sign, a currency or a unit of Hearts' is an amount.
_YEAR = re.compile(
    r"(?<![\w$£€])(?<!\d[.,])(?<!plus )(?<!minus )(1[1-9]|20)(\d\d)((?<=0)'?s)?\b"
    r"(?![.,]\d|%| (?:life|lifepoints|points?|damage|attack|defen[cs]e|hit points|atk|def|lp|hp)\b)",
    re.IGNORECASE,
)


def spell_out(text: str) -> str:
    """
    >>> spell_out("It is 23:07, 1996.")
    'It is eleven oh seven, nineteen ninety-six.'
    """
    return _YEAR.sub(_year, _TIME.sub(_time, text))


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match[1]), int(match[2])
    if hour == minute == 0:
        return "midnight"
    return _words(hour % 12 or 12) + " " + (_second_half(minute) if minute else "o'clock")


def _year(match: re.Match[str]) -> str:
    century, year = int(match[1]), int(match[2])
    if century == 20 and year < 10:
        return "two thousands" if match[3] else match[0]  # Piper already says "two thousand and six".
    said = f"{_words(century)} {_second_half(year) if year else 'hundred'}"
    return re.sub("y$", "ie", said) + "s" if match[3] else said


def _second_half(number: int) -> str:
    return f"oh {_words(number)}" if number < 10 else _words(number)


def _words(number: int) -> str:
    if number < len(_SMALL):
        return _SMALL[number]
    tens, ones = divmod(number, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[ones]}" if ones else "")
