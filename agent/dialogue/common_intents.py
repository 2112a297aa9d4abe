"""What can be meant in every game. The phrases are in prompts/phrases.toml."""

from typing import ClassVar, Literal

from pydantic import JsonValue

from agent.dialogue.intent import FreeWords, Intent, Mark, Query, Unaddressed
from rules.game import Frozen, Verbatim


class Yes(Intent): ...


class No(Intent): ...


class Where(Query):
    about_us = True
    asking: bool = False  # our open question is put again afterwards
    score: Mark = False


class Help(Query):
    about_us = True


class Rule(Query):
    """A question that one of the game's written answers meets. `polarity` is how that answer begins."""

    out_of_character = True
    name: Verbatim
    polarity: Literal["yes", "no", "open", "nearest"] = "open"


class Hello(Query):
    unaddressed = "never"


class Thanks(Query):
    unaddressed = "never"


class Avoid(Intent):
    text: FreeWords = None


class Declined(Intent):
    """A no to our question."""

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
    unaddressed = "in reply"
    informs = True


class Quit(SessionRequest): ...


class Pause(SessionRequest): ...


class Resume(SessionRequest): ...


class OffRecord(SessionRequest): ...


class XCard(SessionRequest):
    text: FreeWords = None


class Further(SessionRequest): ...


class PutBack(SessionRequest):
    player: str | None = None


class Forget(SessionRequest): ...


class Avoiding(SessionRequest):
    informs = True


class AvoidTopics(SessionRequest):
    """Our offer to avoid some topics that we overheard."""

    text: FreeWords = None


_KINDS: list[type[Intent]] = [Yes, No, Where, Help, Either, *SessionRequest.kinds()]
COMMON = {kind.means: kind for kind in _KINDS}
