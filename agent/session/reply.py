"""What the session gives back for a line or a cue."""

from dataclasses import dataclass, field

from agent.refusals import Private
from agent.session.transaction import Improvisation
from agent.storage.entries import Entry, Line


@dataclass
class Reply:
    entry: Entry
    position: int | None = None  # None if it was not journalled
    rest: list[Line | Improvisation] = field(default_factory=list)  # still to be said, starting with a model's part
    private: list[Private] = field(default_factory=list)
    puzzle: str = ""  # a request that no phrase matched
    hush: bool = False
    redraw: bool = False  # a screen may be showing words that the journal no longer has
    quit: bool = False
