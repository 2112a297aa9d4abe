"""The figures behind the two charts, and where each goes in the drawing."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import ClassVar, NamedTuple

from rules.decade.cards import FACES, Emotion
from rules.game import listed


class Point(NamedTuple):
    x: float
    y: float
    value: int


@dataclass(frozen=True)
class EmotionChart:
    """Each emotion is a range of hills over the years, with its opposite as the reflection."""

    years: list[str]
    shown: list[Counter[Emotion]]  # for each year played so far
    WIDTH: ClassVar[int] = 720
    LEFT: ClassVar[int] = 140
    TOP: ClassVar[int] = 30
    HALF_BAND: ClassVar[int] = 50
    _TALLEST: ClassVar[int] = 31

    @property
    def totals(self) -> Counter[Emotion]:
        return sum(self.shown, Counter())

    @property
    def pairs(self) -> list[tuple[Emotion, Emotion]]:
        totals = self.totals
        pairs = [(emotion, FACES[emotion].opposite) for emotion in list(Emotion)[::2]]
        return [pair for pair in pairs if any(totals[emotion] for emotion in pair)]

    @property
    def height(self) -> int:
        return self.TOP + 2 * self.HALF_BAND * len(self.pairs)

    @property
    def summary(self) -> str:
        totals = self.totals
        most = max(totals.values())
        leading = [emotion.value for emotion in Emotion if totals[emotion] == most]
        times = {1: "once", 2: "twice"}.get(most, f"{most} times")
        if len(leading) > 4:
            return f"No one feeling ruled: {len(leading)} emotions were shown {times} each."
        return f"{listed(leading)} came up most: {times}{' each' * (len(leading) > 1)}."

    @property
    def _column(self) -> float:
        return (self.WIDTH - self.LEFT) / (len(self.years) + 1)

    def x(self, year: int) -> float:
        return round(self.LEFT + self._column * (year + 1), 1)

    def horizon(self, band: int) -> int:
        return self.TOP + self.HALF_BAND * (2 * band + 1)

    def peaks(self, emotion: Emotion, band: int, way: int) -> list[Point]:
        """`way` is -1 above the horizon, and 1 below it."""
        scale = self._TALLEST / max(count for year in self.shown for count in year.values())
        counts = [year[emotion] for year in self.shown]
        return [Point(self.x(at), round(self.horizon(band) + way * n * scale, 1), n) for at, n in enumerate(counts)]

    def hills(self, emotion: Emotion, band: int, way: int) -> str:
        """An SVG path that is level at each year, so that it never overshoots a count."""
        horizon, half = self.horizon(band), self._column / 2
        last = Point(self.x(-1), horizon, 0)
        path = [f"M{last.x} {last.y}"]
        for point in (*self.peaks(emotion, band, way), Point(self.x(len(self.shown)), horizon, 0)):
            middle = f"{last.x + half:.1f}"
            path.append(f"C{middle} {last.y} {middle} {point.y} {point.x} {point.y}")
            last = point
        return "".join(path) + "Z"


class Standing(NamedTuple):
    drive: tuple[int, int]
    control: str


class Spell(NamedTuple):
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
    def spells(self) -> list[Spell]:
        spells, start = [], 0
        for name, run in groupby(standing.control for standing in self.standings):
            length = len(list(run))
            x, width = self.LEFT + start * self._column, length * self._column
            spells.append(Spell(self.between.index(name), round(x, 1), round(width, 1)))
            start += length
        return spells

    def x(self, at: int) -> float:
        return round(self.LEFT + self._column * (at + 0.5), 1)

    def y(self, drive: int) -> float:
        return round(self.FLOOR - (self.FLOOR - self.TOP) * drive / self._most, 1)

    def points(self, side: int) -> list[Point]:
        drives = [standing.drive[side] for standing in self.standings]
        return [Point(self.x(at), self.y(drive), drive) for at, drive in enumerate(drives)]
