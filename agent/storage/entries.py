"""What the journal holds. These fields are the save format: add to them, with defaults, and never rename."""

from typing import Literal

from pydantic import Field, JsonValue

from rules.game import Frozen

FACILITATOR = "Facilitator"
CHIME = "chime"

Outcome = Literal["applied", "refused", "asked", "answered", "talk", "cue"]
Listening = Literal["on", "paused", "off_record"]
Source = Literal["keyboard", "microphone", "transcript", "recording"]


class Heard(Frozen):
    text: str
    speaker: str | None = None
    source: Source = "transcript"
    recognised: bool = False  # the speaker is known only by voice, which the rules outrank
    pushed: bool = False  # said with push-to-talk, and so to us
    page: bool = False  # typed, tapped or corrected on the board or a phone
    pressed: bool = False  # it stands for a button, so its words were never read
    seat: str | None = None  # the only player whom it may act for, since it came from their phone


class Line(Frozen):
    """Something that we say."""

    text: str
    speaker: str = FACILITATOR
    key: str = ""  # which written line it is, so that it isn't used twice
    sound: str = ""  # a file to play after it, or CHIME to ring in its place
    story: bool = False  # fiction, as opposed to bookkeeping
    quotes: bool = False  # it may repeat a player's words, and so goes when those are struck
    retells: tuple[int, int] | None = None  # the first and last position of the story that it puts in other words


class Question(Frozen):
    """An intent that waits for a yes, or for one of its slots."""

    text: str
    means: str
    slots: dict[str, JsonValue] = {}
    slot: str = ""  # empty: yes or no
    values: str = ""  # the list that the answer comes from; "text" takes anything
    to: str | None = None
    patience: int | None = None  # lines of talk before it lapses; None waits for the next command
    behind: "Question | None" = None  # the one that this interrupted, which is open again if this comes to nothing


class Entry(Frozen):
    """One heard line or one cue, with all that came of it."""

    outcome: Outcome = "cue"
    heard: Heard | None = None
    time: int = 0  # seconds of play so far, in a game that has a clock
    story: str = ""  # the part of the heard line that was narration
    # Factories, because copying a default of {} for each entry slows resuming.
    gist: dict[str, JsonValue] = Field(default_factory=dict)  # picked out of that narration, and struck with it
    commands: tuple[dict[str, JsonValue], ...] = ()
    events: tuple[dict[str, JsonValue], ...] = ()
    said: tuple[Line, ...] = ()
    owed: tuple[Line, ...] = ()  # rulings still to be said, after a model has had its turn
    parts: tuple[str, ...] = ()  # written phrases used inside those lines
    notes: dict[str, JsonValue] = Field(default_factory=dict)  # changes to what the facilitator remembers; None forgets
    question: Question | None = None  # the question that is open afterwards
    listening: Listening | None = None
    undoable: bool = False  # it moved the game on, so it is what "undo" takes back next
    follows: int | None = None  # the position of the entry whose reply this continues
    undoes: int | None = None
    strikes: tuple[int, ...] = ()  # what a corrected caption replaces; in older saves, also what an X-card took
    redacts: bool = False  # it asked for safety, so `heard` is only our label for that
    span: tuple[float, float] | None = Field(None, exclude=True)  # when it was said aloud; shown, and never saved
