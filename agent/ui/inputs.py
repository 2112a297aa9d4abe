"""What the microphone, the keyboard and the pages put in the inbox, besides plain lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.session.transaction import Reply
from agent.storage.entries import Heard

if TYPE_CHECKING:
    from agent.audio.devices import Samples
    from agent.audio.speakers import VoiceSample
    from agent.audio.stt.second_hearing import Rewording


@dataclass(frozen=True)
class Spoken:
    """A line that came from sound."""

    heard: Heard
    sample: "VoiceSample | None"
    """What its voice was like at the table's microphone. None from a player's own."""
    span: tuple[float, float]
    """When it began and ended, in seconds since listening or the recording began."""
    sound: "Samples | None" = None
    """For a second hearing."""


@dataclass(frozen=True)
class HeardSoFar:
    """The words of someone who may still be talking. They are never kept."""

    heard: Heard


@dataclass(frozen=True)
class Reheard:
    """Better words for lines of talk."""

    lines: "Sequence[Rewording]"


@dataclass(frozen=True)
class Interrupted:
    """Someone has cut our voice off. Their line follows."""


@dataclass(frozen=True)
class Enter:
    """The key, on an empty line: stop talking, or start or finish a turn."""


@dataclass(frozen=True)
class Reserve:
    """The key that reserves a Challenge."""


@dataclass(frozen=True)
class Closed:
    """Nothing more will be typed."""


@dataclass(frozen=True)
class Left:
    """The program was closed from its home page."""


@dataclass(frozen=True)
class Tapped:
    """Something done on a page. What it comes to is settled in its turn, since play may have moved on by then."""

    take: Callable[[], Heard | Reply | None]


Input = Heard | Spoken | HeardSoFar | Reheard | Interrupted | Enter | Reserve | Tapped | Closed | Left
