"""Tells what Whisper heard from what it made up."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

_FASTEST_WORDS_PER_SECOND, _SLOWEST_WORDS_PER_SECOND = 5, 1.5
A_SCRAP, _A_SPEECH = 1.2, 4.0  # seconds
_A_CLAUSE = 5  # words
_CLEAR_LEAD = 2.0  # log odds
_UNSURE = -3.0  # the log probability of a whole guess
_SURE, _FAIRLY_SURE = -0.2, -0.75  # the mean log probability of a token
_SURELY_SPEECH = 0.1  # the probability of no speech
# A phrase said twice running, a word three times, or nothing but one word twice.
_REPEAT = re.compile(r"( \S+(?: \S+)+?)\1(?= |$)|( \S+)\2{2}(?= |$)|^( \S+)\3$")
_ENDLESS = re.compile(r"(.{2,}?)\1{2,}.*$")


class Guess(NamedTuple):
    """One decode. `confidence` is the mean log probability of a token; `ran_on` means it hit the token cap."""

    text: str
    confidence: float
    no_speech: float
    ran_on: bool
    tokens: int = 1
    until: float = 0.0
    """Its last time stamp, if it wrote any."""


def loops(guess: Guess) -> bool:
    """Whether it may be stuck. People repeat themselves too, so this calls for a second decode and no more."""
    return guess.ran_on or _REPEAT.search(_plain(guess.text)) is not None


def may_be_echo(guess: Guess, hint: str, seconds: float) -> bool:
    """Whether it may be reading the hint back. Players do say a hint's phrases, so a match alone proves nothing."""
    heard, hinted = _plain(guess.text), _plain(hint)
    if hinted and f"{hinted} " in f"{heard} ":
        return True
    words = heard.split()
    doubtful = guess.no_speech > 0.2 or len(words) > _FASTEST_WORDS_PER_SECOND * seconds
    return doubtful and set(words) <= set(hinted.split())


def after_doubt(hinted: Guess, unhinted: Guess, hint: str, seconds: float) -> Guess | None:
    """Which to believe, if either, when the first may be the hint read back.

    A hint itself raises the odds of no speech, so only the unhinted odds count. At noise it is never read back surely.
    """
    if unhinted.confidence >= _FAIRLY_SURE:
        return unhinted
    hinted = hinted._replace(no_speech=unhinted.no_speech)
    sure = hinted.confidence > _SURE and hinted.no_speech < _SURELY_SPEECH
    if sure and not (loops(hinted) or is_scant(hinted, seconds) or may_be_echo(hinted, hint, seconds)):
        return hinted
    # With no hint, a scrap of noise comes out as an unsure "Thank you".
    return None if seconds < A_SCRAP else unhinted


def is_scant(guess: Guess, seconds: float) -> bool:
    """Whether it has too few words for so much speech, as when a whole speech comes out as a phrase from the hint."""
    return seconds > _A_SPEECH and len(guess.text.split()) < _SLOWEST_WORDS_PER_SECOND * seconds


def fuller(scant: Guess, other: Guess) -> Guess:
    """Someone who speaks slowly or stammers keeps the hint's spellings."""
    found_more = len(other.text.split()) >= len(scant.text.split()) + _A_CLAUSE
    return other if found_more and not loops(other) else scant


def words_in(guess: Guess) -> str:
    """The text without any endless tail, or "" if the sound was probably not speech."""
    unlikely = guess.no_speech > 0.8 or (guess.no_speech > 0.3 and (guess.confidence < -1 or guess.ran_on))
    # A real word on its own can score this badly, but a real sentence does not.
    invented = guess.confidence < -1.5 and len(guess.text.split()) > 2
    if unlikely or invented or not _plain(guess.text):
        return ""
    return _ENDLESS.sub(r"\1", guess.text).strip(" ,") if guess.ran_on else guess.text


def mumbled_words(guess: Guess, seconds: float) -> str:
    """The text of a turn that is surely speech, though unclear. Dropped, it could never be heard again."""
    full = len(guess.text.split()) >= max(_A_CLAUSE, _SLOWEST_WORDS_PER_SECOND * seconds)
    return guess.text if full and not guess.ran_on and guess.no_speech < 0.5 and guess.confidence > -1.3 else ""


def score_to_beat(guess: Guess) -> float:
    """What another wording needs, with its head start, to replace a guess. It climbs steeply as Whisper gets surer."""
    if guess.no_speech > _SURELY_SPEECH:
        return math.inf  # In mere noise the hint outweighs the sound, and any hinted phrase would score well.
    # However unsure Whisper is of its own words, the sound may still be some other talk.
    return _UNSURE + 3 * max(0.0, guess.confidence * guess.tokens - _UNSURE)


def likeliest(scores: Mapping[str, float], to_beat: float) -> str | None:
    """The best wording, if it is good enough and clearly better than the rest.

    >>> likeliest({"I yield.": -1, "Undo.": -9}, -3), likeliest({"Five.": -1, "Nine.": -1.5}, -3)
    ('I yield.', None)
    """
    best, *rest = sorted(scores, key=scores.__getitem__, reverse=True)
    clear = not rest or scores[best] - scores[rest[0]] >= _CLEAR_LEAD
    return best if clear and scores[best] > to_beat else None


def _plain(text: str) -> str:
    """Lower-case words, each after one space."""
    return "".join(" " + word for word in re.findall(r"[\w']+", text.lower()))
