"""Checks safety words against the sound alone. Whisper's hint puts them into unclear talk, and yet it misses some."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agent.language.safety_words import safety_word, safety_words, with_safety_word

# The least log probability that the words may have with no hint. A missed safety word is worse than a needless pause,
# but a missed "resume" is only said again, and an invented one puts private talk on the record.
_SAFETY_BAR, _IN_A_PAUSE_BAR = -11.0, -7.0
_BEHIND_BAR = -4.0  # log odds, of a line with a safety word against the like words that Whisper wrote
_IN_A_PAUSE = re.compile(r"\b(resum)\w*|\b(put it back|further back|forget that)\b", re.IGNORECASE)


class Suspect(NamedTuple):
    """Words that the hint may have put there."""

    name: str
    start: int
    end: int
    bar: float


def confirmed(text: str, hint: str, score: Callable[[Sequence[str]], list[float]], unhinted: Callable[[], str]) -> str:
    """`text` if the sound bears out its safety words, or else what Whisper writes with no hint.

    `score` gives the log probability, with no hint, that the speech begins with each of some texts. Neither it nor
    `unhinted` is called for a text with nothing to confirm.
    """
    if not (suspects := _suspects(text, hint)):
        return text
    # Each is scored where it stands, so that a misheard word elsewhere in the sentence doesn't count against it.
    openings = list(filter(None, {text[:at].strip(): 0 for each in suspects for at in (each.start, each.end)}))
    scores = {"": 0.0, **dict(zip(openings, score(openings), strict=True))}
    heard = {
        name for name, start, end, bar in suspects if scores[text[:end].strip()] - scores[text[:start].strip()] > bar
    }
    if all(each.name in heard for each in suspects):
        return text
    plain = unhinted()
    in_plain = {each.name for each in _suspects(plain, hint)}
    invented = [each for each in suspects if each.name not in heard | in_plain]
    if not invented:
        return text
    # A real safety word is not lost because an invented one stood beside it.
    return plain if heard <= in_plain else _without(text, invented)


def recovered(text: str, score: Callable[[Sequence[str]], list[float]]) -> str:
    """With the safety word that it was nearly taken for, if the sound fits that almost as well."""
    if safety_word(text) or not (other := with_safety_word(text)):
        return text
    as_written, as_safety_word = score([text, other])
    return other if as_safety_word - as_written > _BEHIND_BAR else text


def requests_in_a_pause(text: str) -> list[Suspect]:
    """Where it says "resume", or something else that the hint holds during a pause."""
    return [Suspect((each[1] or each[2]).lower(), *each.span(), _IN_A_PAUSE_BAR) for each in _IN_A_PAUSE.finditer(text)]


def _suspects(text: str, hint: str) -> list[Suspect]:
    requests = [each for each in requests_in_a_pause(text) if each.name in hint.lower()]
    return [*(Suspect(*each, _SAFETY_BAR) for each in safety_words(text)), *requests]


def _without(text: str, invented: Sequence[Suspect]) -> str:
    for each in sorted(invented, key=lambda each: -each.start):
        text = text[: each.start] + text[each.end :].lstrip(" ,.!?")
    return text.strip(" ,")
