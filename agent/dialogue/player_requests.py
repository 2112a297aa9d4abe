"""What players can ask about how they are heard and spoken to. The phrases are in prompts/players.toml."""

from collections.abc import Mapping
from functools import cache

from agent.dialogue.intent import Intent, Mark
from agent.dialogue.phrases import Phrase, common_phrases, phrases
from agent.dialogue.reading import understand
from agent.storage.entries import Line
from prompts import fill, load

EVERYONE = "*"
# These are tried before the game's phrases, so only a close fit is ours.
_ADDRESSED, _OVERHEARD = 0.16, 0.03  # errors per letter


class PlayerRequest(Intent):
    """It belongs to no game, so it is in no journal."""

    unaddressed = "never"
    player: str | None = None
    several: Mark = False  # "we", or "voices"


class Stop(PlayerRequest): ...


class Control(PlayerRequest): ...


class Pace(Control):
    step: int


class Volume(Control):
    step: int


class Switch(Control):
    """Named after the comfort that it turns on or off."""

    to: bool


class Sounds(Switch): ...


class Muted(Switch): ...


class PushToTalk(Switch): ...


class ScreenReader(Switch): ...


class AnswerTo(PlayerRequest):
    word: str


class Patience(PlayerRequest):
    seconds: int | None = None


class NoPatience(PlayerRequest): ...


class Enrol(PlayerRequest): ...


class Recheck(PlayerRequest): ...


class ForgetVoice(PlayerRequest): ...


class Voices(PlayerRequest): ...


class Skip(PlayerRequest): ...


class Cancel(PlayerRequest): ...


def request_in(
    text: str, seats: Mapping[str, str], *, bare: tuple[type[PlayerRequest], ...] = ()
) -> PlayerRequest | None:
    """`bare`: the requests that need no address word just now. Otherwise "slow down" is a line of the story."""
    vocabulary = {"player": seats, "everyone": dict.fromkeys(load("players")["everyone"]["names"], EVERYONE)}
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
    return phrases("players", PlayerRequest.kinds())


def _fits_the_game_better(text: str, doubt: float) -> bool:
    """As "quit" does, though it is close to "quiet"."""
    return any(each.doubt < doubt for each in understand(text, common_phrases(), {}, expected=False).readings)


def reply_in(text: str) -> tuple[Intent | None, bool]:
    """Which of every game's phrases this is (yes, no, repeat, pause and so on), and whether it was addressed."""
    understood = understand(text, common_phrases(), {}, expected=True)
    return next((each.intent for each in understood.readings if each.sure), None), understood.addressed


def line(occasion: str, **values: object) -> Line:
    return Line(text=fill(load("players")["lines"][occasion], values))
