"""The figures behind a Duel's chart, and where each goes in the drawing."""

from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil
from typing import ClassVar, NamedTuple

from agent.games.shared.keepsake.book import Point


class Standing(NamedTuple):
    drive: tuple[int, int]
    control: str


class Stretch(NamedTuple):
    """A stretch of one duellist's control."""

    side: int
    x: float
    width: float


class Size(NamedTuple):
    name: str
    width: int
    left: int
    top: int
    floor: int
    most_labels: int
    marker: float  # half of the square one's side


WIDE = Size("wide", width=720, left=196, top=12, floor=96, most_labels=20, marker=5.5)
# A phone has no room for a margin, so the names go above the lines and above their lanes.
NARROW = Size("narrow", width=300, left=22, top=76, floor=160, most_labels=9, marker=4)


@dataclass(frozen=True)
class DriveChart:
    """A line of Drive for each duellist, over a lane that is filled while they have control."""

    between: tuple[str, str]
    standings: list[Standing]  # at the start, and after each numbered beat
    size: Size = WIDE
    _MOST_TICKS: ClassVar[int] = 4

    @property
    def drawings(self) -> list["DriveChart"]:
        return [replace(self, size=size) for size in (WIDE, NARROW)]

    @property
    def summary(self) -> str:
        changes = len(self.spells) - 1
        times = {1: "once", 2: "twice"}.get(changes, f"{changes} times")
        return f"Control changed hands {times}." if changes else f"{self.standings[0].control} never lost control."

    @property
    def _most(self) -> int:
        return max(2, *(drive for standing in self.standings for drive in standing.drive))

    @property
    def _column(self) -> float:
        return (self.size.width - self.size.left) / len(self.standings)

    @property
    def marker(self) -> float:
        """Smaller in a long Duel, where they would run together."""
        return round(min(self.size.marker, 0.4 * self._column), 1)

    @property
    def ticks(self) -> range:
        return range(0, self._most + 1, ceil(self._most / self._MOST_TICKS))

    @property
    def labelled(self) -> range:
        return range(0, len(self.standings), ceil(len(self.standings) / self.size.most_labels))

    @property
    def spells(self) -> list[Stretch]:
        spells, start = [], 0
        for name, run in groupby(standing.control for standing in self.standings):
            length = len(list(run))
            x, width = self.size.left + start * self._column, length * self._column
            spells.append(Stretch(self.between.index(name), round(x, 1), round(width, 1)))
            start += length
        return spells

    def x(self, at: int) -> float:
        return round(self.size.left + self._column * (at + 0.5), 1)

    def y(self, drive: int) -> float:
        return round(self.size.floor - (self.size.floor - self.size.top) * drive / self._most, 1)

    def points(self, side: int) -> list[Point]:
        drives = [standing.drive[side] for standing in self.standings]
        return [Point(self.x(at), self.y(drive), drive) for at, drive in enumerate(drives)]
