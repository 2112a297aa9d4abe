"""What a keepsake is made of, whichever the game and the format. Every string is plain text."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple


@dataclass
class Remark:
    who: str  # empty if the voice wasn't known, or is the narrator's
    text: str
    ours: bool = False
    weight: float = 0  # what play made of it: a line that set off a move mattered
    kind: ClassVar[str] = "speech"


@dataclass
class Ruling:
    """Something that the rules settled, in among the talk."""

    text: str
    number: int | None = None  # its place on the chapter's chart
    dice: tuple[int, ...] = ()
    outcome: str = ""
    decisive: bool = False
    kind: ClassVar[str] = "beat"


@dataclass(frozen=True)
class Gap:
    """Talk that is left to the transcript."""

    kind: ClassVar[str] = "gap"


Passage = list[Remark | Ruling | Gap]


@dataclass(frozen=True)
class Item:
    text: str
    aside: str = ""
    void: bool = False  # it never came true


@dataclass
class Section:
    title: str = ""
    aside: str = ""
    notes: list[Item] = field(default_factory=list)
    passage: Passage = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.notes or self.passage)


@dataclass(frozen=True)
class Chapter:
    label: str
    title: str
    summary: str
    parts: list[Section]
    start: int  # the position in the journal
    chart: object = None  # for the game's own templates to draw


@dataclass(frozen=True)
class Portrait:
    name: str
    byline: str = ""
    about: str = ""
    details: dict[str, str] = field(default_factory=dict)
    stats: dict[str, int] = field(default_factory=dict)
    symbol: str = ""  # the id of one in the game's symbols.html


@dataclass(frozen=True)
class Quote:
    text: str
    who: str
    when: str


@dataclass(frozen=True)
class Book:
    kind: str
    title: str
    subtitle: str = ""
    blurb: str = ""
    unfinished: str = ""  # where the game stands, if it isn't over
    players: list[str] = field(default_factory=list)
    cast: list[Portrait] = field(default_factory=list)
    extras: list[Portrait] = field(default_factory=list)
    chart: object = None  # for the game's own templates to draw
    chapters: list[Chapter] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)


class Point(NamedTuple):
    """On a chart."""

    x: float
    y: float
    value: int


NOT_BEGUN = "This game is still being set up, so there is no story to tell yet."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """
    >>> sentence("the ship sank"), sentence('Dot said "never!"'), sentence("")
    ('The ship sank.', 'Dot said "never!"', '')
    """
    return capitalised(text) + "." * (text.rstrip("\"'”’)")[-1:] not in ".!?…")


def sentences(*texts: str) -> str:
    return " ".join(sentence(text) for text in texts if text)
