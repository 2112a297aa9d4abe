"""The figures behind a Duel's chart, and where each goes in the drawing."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class DriveChart:
    """A line of Drive for each duellist, over a lane that is filled while they have control."""

    between: tuple[str, str]
    standings: list[Standing]  # at the start, and after each numbered beat
    WIDTH: ClassVar[int] = 720
    LEFT: ClassVar[int] = 196
    TOP: ClassVar[int] = 12
    FLOOR: ClassVar[int] = 96
    _MOST_TICKS: ClassVar[int] = 4
    _MOST_LABELS: ClassVar[int] = 20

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
        return (self.WIDTH - self.LEFT) / len(self.standings)

    @property
    def ticks(self) -> range:
        return range(0, self._most + 1, ceil(self._most / self._MOST_TICKS))

    @property
    def labelled(self) -> range:
        return range(0, len(self.standings), ceil(len(self.standings) / self._MOST_LABELS))

    @property
    def spells(self) -> list[Stretch]:
        spells, start = [], 0
        for name, run in groupby(standing.control for standing in self.standings):
            length = len(list(run))
            x, width = self.LEFT + start * self._column, length * self._column
            spells.append(Stretch(self.between.index(name), round(x, 1), round(width, 1)))
            start += length
        return spells

    def x(self, at: int) -> float:
        return round(self.LEFT + self._column * (at + 0.5), 1)

    def y(self, drive: int) -> float:
        return round(self.FLOOR - (self.FLOOR - self.TOP) * drive / self._most, 1)

    def points(self, side: int) -> list[Point]:
        drives = [standing.drive[side] for standing in self.standings]
        return [Point(self.x(at), self.y(drive), drive) for at, drive in enumerate(drives)]
