"""Splits a line into plain lower-case words that remember where they came from."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_HESITATION = re.compile(r"u+[mh]+|e+r+m*|h*m{2,}|hm+|a+h+")
FILLERS = frozenset(
    {"okay", "so", "well", "right", "alright", "please", "now", "then", "just", "yeah", "yes", "hey", "oh", "and"}
    | {"actually", "thanks", "sure", "again", "too"}
)
SIGNS = frozenset({"minus", "negative"})
_DASHES, _MINUS = "-‐‑‒–—﹣－", "−"
_A_NUMBER = rf"(?:\d|(?i:{'|'.join(NUMBERS)}|(?:thir|for|fif|six|seven|eigh|nine)ty)\b)"
# A dash is a sign only where it touches the number and no word: not in "3-4", "two-point" or "Mira - 3 cards".
_SIGN = (
    rf"(?:{_MINUS}(?= ?{_A_NUMBER})|(?<![{_DASHES}\w])[{_DASHES}](?={_A_NUMBER})"
    r"|(?:(?<= to)|(?<= to ))-(?= ?\d))"
)
GAP = rf"(?:(?!{_SIGN})[\s,.;:!…—–-])"
"""One character of what lies between words, which a sign is not."""
_WORD = re.compile(rf"\d{{1,3}}(?:,\d{{3}})+|\d+|[^\W\d_]+(?:['’][^\W\d_]+)*|[+&]|{_SIGN}")
# Those that no ending explains, and those that are typed without their apostrophe.
_CONTRACTIONS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "let's": "let us",
    "cant": "can not",
    "dont": "do not",
    "didnt": "did not",
    "doesnt": "does not",
    "im": "i am",
    "ive": "i have",
    "youre": "you are",
    "youve": "you have",
    "hows": "how is",
    "whats": "what is",
    "thats": "that is",
}
_ENDINGS = {"n't": "not", "'ll": "will", "'d": "would", "'m": "am", "'re": "are", "'ve": "have"}
# Good enough for matching, but they would spoil words that are shown.
_SPELLINGS = {
    "lets": "let us",
    "its": "it is",
    "gonna": "going to",
    "wanna": "want to",
    "ok": "okay",
    "favorite": "favourite",
    "dual": "duel",
    "+": "plus",
    "&": "and",
} | dict.fromkeys(_DASHES + _MINUS, "minus")
_TAKES_IS = {"it", "that", "what", "who", "where", "there", "here", "he", "she", "how"}


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words(line: str) -> list[Word]:
    return [Word(part, *match.span()) for match in _WORD.finditer(line) for part in _parts(match[0])]


@lru_cache(maxsize=2_000)
def texts(line: str) -> tuple[str, ...]:
    """
    >>> texts("Um, I'd roll Zoë's 3+4")
    ('i', 'would', 'roll', 'zoe', 'three', 'plus', 'four')
    >>> texts("3-4 - 2, \\N{MINUS SIGN}1 or -1")
    ('three', 'four', 'two', 'minus', 'one', 'or', 'minus', 'one')
    """
    return tuple(word.text for word in words(line))


def clauses(line: str) -> list[str]:
    return [clause.strip() for clause in re.split(r"[,.;:!?…—]", line) if texts(clause)]


def contains(line: str, phrase: str) -> bool:
    """
    >>> contains("I play Zoë's crab!", "zoe crab"), contains("I play Crabapple", "crab")
    (True, False)
    """
    return bool(texts(phrase)) and f" {' '.join(texts(phrase))} " in f" {' '.join(texts(line))} "


def plain(text: str) -> str:
    """Without case, accents or curly apostrophes."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def long_form(word: str) -> str:
    """A contraction spelled out. A final "'s" stays, since it may be "is", "has" or a possessive.

    >>> [long_form(word) for word in ("Adam'll", "won't", "youre", "Adam's")]
    ['Adam will', 'will not', 'you are', "Adam's"]
    """
    lower = word.lower()
    if lower in _CONTRACTIONS:
        return _CONTRACTIONS[lower]
    for ending, long in _ENDINGS.items():
        if lower.endswith(ending):
            return f"{word[: -len(ending)]} {long}"
    return word


def unquoted(text: str) -> str:
    """
    >>> unquoted("“Joey,” I say, 'it's (nearly) *over*'")
    "Joey, I say, it's nearly over"
    """
    return re.sub(r"""["“”()*_]|(?<!\w)['‘’]|['’](?!\w)""", "", text)


def sentences(line: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.!?…])[\"”]?\s+", line.strip()) if part]


@lru_cache(maxsize=10_000)
def _parts(written: str) -> tuple[str, ...]:
    word = plain(written)
    return () if _HESITATION.fullmatch(word) else tuple(_spelled_out(word).split())


def _spelled_out(word: str) -> str:
    if word[:1].isdecimal():
        digits = word.replace(",", "")
        return NUMBERS[int(digits)] if digits.isdecimal() and len(digits) < 3 and int(digits) < len(NUMBERS) else digits
    if (long := _SPELLINGS.get(word) or long_form(word)) != word:
        return long
    if word.endswith("'s"):
        return f"{word[:-2]} is" if word[:-2] in _TAKES_IS else word[:-2]
    return word.replace("'", "")
