"""What players can ask about how they are heard and spoken to. The phrases are in prompts/players.toml."""

from collections.abc import Mapping
from functools import cache

from agent.dialogue.buttons import Listing
from agent.dialogue.intent import Intent, Mark
from agent.dialogue.phrases import Phrase, common_phrases, phrases
from agent.dialogue.reading import understand
from agent.storage.entries import Line
from prompts import fill, load

EVERYONE = "*"
# These are tried before the game's phrases, so only a close fit is ours.
_ADDRESSED, _OVERHEARD = 0.16, 0.03  # errors per letter


def _listing(label: str, says: str = "", **fields: str) -> Listing:
    return Listing("Voice and hearing", label, f"Facilitator, {says or label.lower()}.", fields)


class PlayerRequest(Intent):
    """It belongs to no game, so it is in no journal."""

    unaddressed = "never"
    player: str | None = None
    several: Mark = False  # "we", or "voices"


class Stop(PlayerRequest):
    listed = (_listing("Stop talking"),)


class Control(PlayerRequest): ...


class Pace(Control):
    listed = (
        _listing("Speak slower"),
        _listing("Speak faster"),
    )
    step: int


class Volume(Control):
    listed = (
        _listing("Speak louder"),
        _listing("Speak softer"),
    )
    step: int


class Switch(Control):
    """Named after the comfort that it turns on or off."""

    to: bool


class Sounds(Switch):
    listed = (
        _listing("Beeps on"),
        _listing("Beeps off"),
    )


class Muted(Switch):
    on_a_page = "Mute"


class PushToTalk(Switch):
    listed = (
        _listing("Push to talk"),
        _listing("Open microphone"),
    )


class ScreenReader(Switch):
    listed = (
        _listing("Screen reader on"),
        _listing("Screen reader off"),
    )


class AnswerTo(PlayerRequest):
    listed = (_listing("Change what you answer to", "answer to {word}", word="The new name"),)
    word: str


class Patience(PlayerRequest):
    listed = (_listing("Give me more time"),)
    seconds: int | None = None


class NoPatience(PlayerRequest):
    listed = (_listing("Give me the usual time"),)


class Enrol(PlayerRequest):
    listed = (_listing("Learn our voices"),)


class Recheck(PlayerRequest):
    listed = (_listing("Check our voices"),)


class ForgetVoice(PlayerRequest):
    listed = (_listing("Forget my voice"),)


class Voices(PlayerRequest):
    listed = (_listing("Whose voices do you know?", "whose voices do you know"),)


class Skip(PlayerRequest):
    on_a_page = "the text box"


class Cancel(PlayerRequest):
    on_a_page = "the text box"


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
