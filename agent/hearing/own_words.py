"""Whether what was heard over our voice is only our voice. Our lines quote commands, so it must never be obeyed."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher

_ALIKE = 0.75
_LONGEST_INTERRUPTION = 4  # words


def is_ours(heard: str, own_words: str) -> bool:
    """Whether it is some stretch of what we said, give or take a mishearing.

    >>> is_ours("Say I yelled.", 'To give in, say "I yield".'), is_ours("I counter.", 'To give in, say "I yield".')
    (True, False)
    """
    words, ours = _words(heard), _words(own_words)
    matcher = SequenceMatcher(b="".join(words), autojunk=False)
    for run in _runs(ours, range(max(1, len(words) - 2), len(words) + 3)):
        matcher.set_seq1("".join(run))
        if matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE:
            return True
    return False


def interrupts(heard: str, own_words: str, is_interruption: Callable[[str], bool]) -> bool:
    """Whether it holds an interruption that we did not say ourselves.

    >>> interrupts("Well, stop.", "Say X-card.", lambda text: "stop" in text)
    True
    >>> interrupts("Well, stop.", "Say X-card to stop.", lambda text: "stop" in text)
    False
    """
    if not is_interruption(heard):
        return False
    found: list[str] = []
    for run in _runs(heard.split(), range(1, _LONGEST_INTERRUPTION + 1)):
        text = " ".join(run)
        if not any(shorter in text for shorter in found) and is_interruption(text):
            found.append(text)
    return not is_ours(heard, own_words) and not all(is_ours(text, own_words) for text in found or [heard])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower().replace("'", ""))


def _runs(words: list[str], lengths: range) -> Iterator[list[str]]:
    return (words[start : start + length] for length in lengths for start in range(len(words) - length + 1))
