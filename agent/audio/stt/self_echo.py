"""Whether what was heard over our voice is only our voice. Our lines quote commands, so it must never be obeyed."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

_ALIKE, _SAME = 0.75, 0.9
_LONGEST_INTERRUPTION = 4  # words


def is_ours(heard: str, own_words: str) -> bool:
    """Whether it is some stretch of what we said, give or take a mishearing.

    >>> is_ours("Say I yelled.", 'To give in, say "I yield".'), is_ours("I counter.", 'To give in, say "I yield".')
    (True, False)
    """
    return any(_like(heard, own_words, _ALIKE))


def interrupts(heard: str, own_words: str, is_interruption: Callable[[str], bool]) -> bool:
    """Whether it holds an interruption that we did not say ourselves.

    >>> interrupts("Well, stop.", "Say X-card.", lambda text: "stop" in text)
    True
    >>> interrupts("Well, stop.", "Say X-card to stop.", lambda text: "stop" in text)
    False
    >>> interrupts("X-card.", "He plays a card.", lambda text: "x" in text.lower())
    True
    """
    if not is_interruption(heard) or (len(_words(heard)) > _LONGEST_INTERRUPTION and is_ours(heard, own_words)):
        return False

    def quoted(text: str) -> bool:
        """Sounding like our words is not enough: we say "card" all evening, and "X-card" must still work."""
        return any(_like(text, own_words, _SAME)) or any(map(is_interruption, _like(text, own_words, _ALIKE)))

    found: list[str] = []
    for run in _runs(heard.split(), range(1, _LONGEST_INTERRUPTION + 1)):
        text = " ".join(run)
        if not any(shorter in text for shorter in found) and is_interruption(text):
            found.append(text)
    return not all(map(quoted, found or [heard]))


def _like(heard: str, own_words: str, least: float) -> Iterator[str]:
    """The stretches of our words that are spelt much like it."""
    words = _words(heard)
    matcher = SequenceMatcher(b="".join(words), autojunk=False)
    for run in _runs(own_words.split(), range(max(1, len(words) - 2), len(words) + 3)):
        matcher.set_seq1("".join(_words(text := " ".join(run))))
        if matcher.quick_ratio() >= least and matcher.ratio() >= least:
            yield text


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower().replace("'", ""))


def _runs(words: list[str], lengths: range) -> Iterator[list[str]]:
    return (words[start : start + length] for length in lengths for start in range(len(words) - length + 1))
