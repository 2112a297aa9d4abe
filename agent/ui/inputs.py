"""What the microphone, the keyboard and the pages put in the inbox, besides plain lines."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.session.transaction import Reply
from agent.storage.entries import Heard

if TYPE_CHECKING:
    from agent.audio.speakers import VoiceSample


@dataclass(frozen=True)
class Spoken:
    """A line, with what its voice was like."""

    heard: Heard
    sample: "VoiceSample"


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
class Tapped:
    """Something done on a page. What it comes to is settled in its turn, since play may have moved on by then."""

    take: Callable[[], Heard | Reply | None]


Input = Heard | Spoken | Interrupted | Enter | Reserve | Tapped | Closed
