"""What can be meant in every game. The phrases are in prompts/phrases.toml."""

from typing import ClassVar, Literal

from pydantic import JsonValue

from agent.dialogue.buttons import Listing
from agent.dialogue.intent import FreeWords, Intent, Mark, Query, Unaddressed
from rules.game import Frozen, Verbatim

HELP, SAFETY = "Help", "Safety"
"""Sections of the pages' menu."""


class Yes(Intent): ...


class No(Intent): ...


class Where(Query):
    listed = (Listing(HELP, "Where are we?"),)
    about_us = True
    asking: bool = False  # our open question is put again afterwards
    score: Mark = False


class Help(Query):
    listed = (Listing(HELP, "What can I do?"),)
    about_us = True


class Rule(Query):
    """A question that one of the game's written answers meets. `polarity` is how that answer begins."""

    listed = (Listing(HELP, "Ask about the rules", "Facilitator, {question}", {"question": "Your question"}),)
    out_of_character = True
    name: Verbatim
    polarity: Literal["yes", "no", "open", "nearest"] = "open"


class Hello(Query):
    on_a_page = "the text box"
    unaddressed = "never"


class Thanks(Query):
    on_a_page = "the text box"
    unaddressed = "never"


class Avoid(Intent):
    listed = (
        Listing(SAFETY, "Keep a topic out", "Facilitator, add {topic} to the topics to avoid.", {"topic": "The topic"}),
    )
    text: FreeWords = None


class Declined(Intent):
    """A no to our question."""

    on_a_page = "the question's No"
    asked_about: Intent

    @property
    def slots(self) -> dict[str, JsonValue]:
        return self.asked_about.slots

    @property
    def seats_needed(self) -> tuple[str | None]:
        return (self.asked_about.by,)


class Chatter(Intent):
    """Talk at the table, while our question waits for words."""


class OtherRequest(Intent):
    """No answer to our question, but a request for something else."""


class SavedIntent(Frozen):
    means: str
    slots: dict[str, JsonValue]


class Either(Intent):
    """Two readings that differ in one name, by that name."""

    ways: dict[str, SavedIntent]


class SessionRequest(Intent):
    """The session sees to these itself, whatever the game."""

    unaddressed: ClassVar[Unaddressed] = "never"


class Undo(SessionRequest):
    unaddressed = "in reply"


class Repeat(SessionRequest):
    listed = (Listing(HELP, "Say that again", "Facilitator, repeat."),)
    unaddressed = "in reply"
    informs = True


class Quit(SessionRequest): ...


class Pause(SessionRequest): ...


class Resume(SessionRequest): ...


class OffRecord(SessionRequest):
    listed = (Listing(SAFETY, "Go off the record", "Off the record."),)


class XCard(SessionRequest):
    text: FreeWords = None


class Further(SessionRequest): ...


class PutBack(SessionRequest):
    player: str | None = None


class Forget(SessionRequest):
    listed = (Listing(SAFETY, "Forget my last line", "Forget that."),)


class Avoiding(SessionRequest):
    listed = (Listing(SAFETY, "What are we avoiding?", "Facilitator, what are we avoiding?"),)
    informs = True


class AvoidTopics(SessionRequest):
    """Our offer to avoid some topics that we overheard."""

    text: FreeWords = None


_KINDS: list[type[Intent]] = [Yes, No, Where, Help, Either, *SessionRequest.kinds()]
COMMON = {kind.means: kind for kind in _KINDS}
