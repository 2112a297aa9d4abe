"""A model's grades, and what they come to beside the default model's."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, Self

from agent.app.models import WAIT_ALOUD, WAIT_TYPED
from agent.games.extras import JudgingTest, Score
from agent.games.registry import GAMES
from agent.llm.guessing_exam import PASS_MARK
from agent.models.catalogue import DEFAULT_LANGUAGE, lookup

Verdict = Literal["better", "same", "worse", "mixed", "too_slow", "default", "off", "unavailable"]

_DEFAULT_GUARDS = 1.0  # 15 of 15 by `sparechair doctor`
_MARGIN = 0.15  # On so few trials, a smaller difference is luck.


@dataclass(frozen=True)
class Tally:
    right: int
    out_of: int

    @classmethod
    def of(cls, scores: Sequence[Score]) -> Self:
        return cls(sum(right for right, _ in scores), sum(out_of for _, out_of in scores))

    @property
    def share(self) -> float:
        return self.right / max(1, self.out_of)


@dataclass(frozen=True)
class Report:
    model: str
    is_default: bool = False
    off: bool = False
    situations: int = 0
    wait: float | None = None  # median seconds to the first sentence
    guards: Tally | None = None
    judging: Tally | None = None
    judged_before: bool = False  # The figure is the one that ships with this model.
    guessing: float | None = None  # its share of the exam
    samples: tuple[tuple[str, str], ...] = ()
    troubles: tuple[str, ...] = ()

    @property
    def verdict(self) -> Verdict:
        if self.off:
            return "off"
        if self.wait is None and self.troubles:
            return "unavailable"
        if self.is_default:
            return "default"
        if not self.guards or (self.wait or 0) > WAIT_TYPED:
            return "too_slow"
        gains = (self.guards.share - _DEFAULT_GUARDS, self.judging.share - default_judging() if self.judging else 0)
        better, worse = max(gains) > _MARGIN, min(gains) < -_MARGIN
        return "mixed" if better and worse else "better" if better else "worse" if worse else "same"

    def record(self) -> dict[str, object]:
        return {
            "model": self.model,
            "verdict": self.verdict,
            "situations": self.situations,
            "median_wait": self.wait,
            "guards": self.guards and asdict(self.guards),
            "judging": self.judging and asdict(self.judging),
            "judged_before": self.judged_before,
            "guessing": None if self.guessing is None else {"share": self.guessing, "passed": self._guesses},
            "default": {"guards": _DEFAULT_GUARDS, "judging": round(default_judging(), 2)},
            "samples": [{"heard": heard, "said": said} for heard, said in self.samples],
            "troubles": self.troubles,
        }

    def lines(self) -> list[str]:
        lines = [f"Language model: {self.model}"]
        if self.verdict not in ("off", "unavailable"):
            lines += [
                f"  Speed: {self._speed()}",
                f"  Guards: {_scored(self.guards, 'sentences could be spoken', _DEFAULT_GUARDS)}",
                f"  Judging: {_scored(self.judging, 'claims judged rightly', default_judging())} Chance gets 50%.",
            ]
        if self.judged_before:
            lines[-1] += " Measured before release."
        if self.guessing is not None:
            asked = "is asked about lines that I can't place" if self._guesses else "is never asked to guess"
            lines.append(f"  Guessing: {self.guessing:.0%} of lines right ({PASS_MARK:.0%} passes), so it {asked}.")
        if self.samples:
            lines.append("  Guards can't tell wit from nonsense, so read these:")
            lines += [line for heard, said in self.samples for line in (f"    > {heard}", f"      {said}")]
        return [*lines, *(f"  Trouble: {trouble}" for trouble in self.troubles), f"Verdict: {self._conclusion()}"]

    @property
    def _guesses(self) -> bool:
        return (self.guessing or 0.0) >= PASS_MARK

    def _speed(self) -> str:
        if self.wait is None:
            return "not measured."
        pace = "too slow to play with"
        if self.wait <= WAIT_TYPED:
            pace = "quick enough to play aloud" if self.wait <= WAIT_ALOUD else "quick enough only for typed play"
        return f"{self.wait:.1f} seconds to the first sentence (median; {self.situations} situations), {pace}."

    def _conclusion(self) -> str:
        default = f"the default, {lookup(DEFAULT_LANGUAGE).title}"
        return {
            "better": f"better than {default}.",
            "same": f"no clear gain over {default}, on {'these measures' if self.judging else 'guards alone'}.",
            "worse": f"worse than {default}.",
            "mixed": f"better than {default}, on one measure and worse on the other.",
            "too_slow": "too slow: written lines would stand in for most of its replies.",
            "default": "this is the default model. Grade another with --llm or --model.",
            "off": "nothing to grade. Written lines are used.",
            "unavailable": "it could not be graded.",
        }[self.verdict]


def default_judging() -> float:
    return score.share if (score := shipped_judging(DEFAULT_LANGUAGE)) else 0.5


def judging_tests() -> list[JudgingTest]:
    return [test.judging for game in GAMES.values() if (test := game.model_test()) and test.judging]


def shipped_judging(name: str) -> Tally | None:
    scores = [score for test in judging_tests() if (score := test.shipped(name))]
    return Tally.of(scores) if scores else None


def _scored(score: Tally | None, what: str, default: float) -> str:
    if not score:
        return "not measured."
    return f"{score.right} of {score.out_of} {what} ({score.share:.0%}; the default gets {default:.0%})."
