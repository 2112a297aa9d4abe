"""The figures behind the chart of emotions, and where each goes in the drawing."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from agent.games.shared.keepsake.book import Point
from rules.decade.cards import FACES, Emotion
from rules.game import listed


class Size(NamedTuple):
    name: str
    width: int
    left: int  # the margin that the emotions' names stand in
    top: int
    between: int  # the room between bands
    half_band: int
    tallest: int
    named_at: int  # how far each name is from its horizon


WIDE = Size("wide", width=720, left=140, top=30, between=0, half_band=50, tallest=31, named_at=18)
# A phone has no room for a margin, so names go above and below the hills, and each band has its own row of years.
NARROW = Size("narrow", width=300, left=0, top=20, between=36, half_band=66, tallest=24, named_at=53)


@dataclass(frozen=True)
class EmotionChart:
    """Each emotion is a range of hills over the years, with its opposite as the reflection."""

    years: list[str]
    shown: list[Counter[Emotion]]  # for each year played so far
    size: Size = WIDE

    @property
    def drawings(self) -> list["EmotionChart"]:
        return [replace(self, size=size) for size in (WIDE, NARROW)]

    @property
    def short_years(self) -> list[str]:
        """Two digits of a date, or the number of an undated "Year 3"."""
        return [f"’{year[-2:]}" if year.isdigit() and len(year) > 2 else year.split()[-1] for year in self.years]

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
        return self.horizon(len(self.pairs) - 1) + self.size.half_band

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
        return (self.size.width - self.size.left) / (len(self.years) + 1)

    def x(self, year: int) -> float:
        return round(self.size.left + self._column * (year + 1), 1)

    def horizon(self, band: int) -> int:
        return self.size.top + self.size.half_band * (2 * band + 1) + self.size.between * band

    def peaks(self, emotion: Emotion, band: int, way: int) -> list[Point]:
        """`way` is -1 above the horizon, and 1 below it."""
        scale = self.size.tallest / max(count for year in self.shown for count in year.values())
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
