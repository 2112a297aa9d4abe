"""The figures behind the chart of emotions, and where each goes in the drawing."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from agent.games.shared.keepsake.book import Point
from rules.decade.cards import FACES, Emotion
from rules.game import listed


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
