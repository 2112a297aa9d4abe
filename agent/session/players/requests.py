"""Reads the requests that are about hearing and speaking, and words the replies."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from agent.dialogue.common_intents import Pause, XCard
from agent.dialogue.intent import Intent
from agent.dialogue.phrases import Phrase, common_phrases, phrases
from agent.dialogue.reading import understand
from agent.language.safety_words import safety_word
from agent.language.words import texts
from agent.session.players.intents import PlayerRequest
from agent.storage.entries import Line
from prompts import fill, load

if TYPE_CHECKING:
    from agent.audio.speakers import VoiceSample

EVERYONE = "*"
# These are tried before the game's phrases, so only a close fit is ours.
_ADDRESSED, _OVERHEARD = 0.16, 0.03  # errors per letter


def request_in(
    text: str, seats: Mapping[str, str], *, bare: tuple[type[PlayerRequest], ...] = ()
) -> PlayerRequest | None:
    """`bare`: the requests that need no address word just now. Otherwise "slow down" is a line of the story."""
    vocabulary = {"player": seats, "everyone": dict.fromkeys(load("attending")["everyone"]["names"], EVERYONE)}
    understood = understand(text, _phrases(), vocabulary, expected=False)
    for reading in understood.readings:
        to_us = understood.addressed and reading.phrase.reach == "addressed"
        whole = (
            reading.sure and not reading.story and reading.doubt <= (_ADDRESSED if understood.addressed else _OVERHEARD)
        )
        if whole and isinstance(reading.intent, PlayerRequest if to_us else bare):
            return None if reading.doubt and _fits_the_game_better(text, reading.doubt) else reading.intent
    return None


@cache
def _phrases() -> tuple[Phrase, ...]:
    return phrases("attending", PlayerRequest.kinds())


def _fits_the_game_better(text: str, doubt: float) -> bool:
    """As "quit" does, though it is close to "quiet"."""
    return any(each.doubt < doubt for each in understand(text, common_phrases(), {}, expected=False).readings)


def reply_in(text: str) -> tuple[Intent | None, bool]:
    """Which of every game's phrases this is (yes, no, repeat, pause and so on), and whether it was addressed."""
    understood = understand(text, common_phrases(), {}, expected=True)
    return next((each.intent for each in understood.readings if each.sure), None), understood.addressed


class SafetyWatch:
    """What is listened for at any time, even before there is a game. Safe from any thread."""

    def is_urgent(self, text: str) -> bool:
        return bool(safety_word(text)) or isinstance(reply_in(text)[0], Pause | XCard)

    def is_interruption(self, text: str) -> bool:
        return self.is_urgent(text) or reply_in(text)[1] or "stop" in texts(text)

    def near_misses(self, text: str) -> Mapping[str, float]:
        return {}

    def patience_for(self, sample: "VoiceSample") -> float | None:
        return None


def line(occasion: str, **values: object) -> Line:
    return Line(text=fill(load("attending")["lines"][occasion], values))
