"""One suggestion for a claim, from the evidence and, as far as it has earned a say, a language model."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agent.games.decade.judge import model_grades, wording
from agent.games.decade.judge.findings import DOUBT, KEEP, Case, Finding, Judge, Verdict, attributed, load_judge
from agent.games.decade.judge.model_opinion import chance_shown, excerpt, lead_in, question
from agent.llm.backend import Backend
from agent.llm.grades import grades_path
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from agent.llm.prompt import Prompt

EARNS_A_SAY = 0.7  # the share of the trials that a model must get right

_NOT_A_MATTER_OF_OPINION = ("unknown_speakers", "little_heard", "one_moment", "named", "summarised")
_REMEMBERED = 256  # opinions


@dataclass(frozen=True)
class Suggestion:
    suggestion: Verdict
    quote: str | None
    reason: str


class ClaimJudge:
    """`suggest` never waits for a model: it uses whatever `prepare` has got ready."""

    def __init__(self, judge: Judge, grades: Path) -> None:
        self._judge, self._grades = judge, grades
        self._share: float | None = None
        self._lead_in = 0
        self._followed: set[str] = set()
        # By the hash of what was asked, so that an opinion holds no words, and is void once any of them is struck.
        self._opinions: dict[int, float] = {}

    def worth_asking(self, backend: Backend) -> bool:
        return (share := model_grades.known_share(backend, self._grades)) is None or share >= EARNS_A_SAY

    async def follow(self, cases: Sequence[Case], llm: LanguageModel | None) -> None:
        scene = {said.text for case in cases for said in case.scene}
        for text in scene - self._followed:
            await asyncio.to_thread(self._judge.read, text)
        self._followed = scene
        if llm:
            await self.prepare(cases, llm)

    async def prepare(
        self, cases: Sequence[Case], llm: LanguageModel, on_trouble: Callable[[str], None] = lambda _: None
    ) -> None:
        try:
            if self._share is None:
                self._share = await model_grades.share(llm, self._grades)
                self._lead_in = lead_in(llm)
            for case in cases if self._share >= EARNS_A_SAY else ():
                asked = self._question(case, self._judge.find(case))
                if asked and hash(asked) not in self._opinions:
                    self._opinions[hash(asked)] = await chance_shown(llm, asked)
                    if len(self._opinions) > _REMEMBERED:
                        del self._opinions[next(iter(self._opinions))]
        except LanguageModelUnavailable as trouble:
            on_trouble(str(trouble))

    def suggest(self, case: Case, name: str = "", avoid: tuple[str, ...] = ()) -> Suggestion:
        """`name` is what to call the claimant."""
        finding = self._judge.find(case)
        if (asked := self._question(case, finding)) and (yes := self._opinions.get(hash(asked))) is not None:
            finding = _reconsidered(case, finding, blended(finding.likelihood, yes, self._share or 0))
        reason = wording.reason(finding, name or case.player, case.emotion, avoid)
        return Suggestion(finding.suggestion, finding.quote, reason)

    def _question(self, case: Case, finding: Finding) -> Prompt | None:
        """None if the model has no say, or if no answer could change the suggestion."""
        share = self._share or 0
        if share < EARNS_A_SAY or finding.why in _NOT_A_MATTER_OF_OPINION or len(finding.moments) < case.card:
            return None
        if all(_verdict(blended(finding.likelihood, yes, share)) == finding.suggestion for yes in (0, 1)):
            return None
        return question(case, excerpt(case, finding, self._lead_in))


def blended(likelihood: float, yes: float, share: float) -> float:
    """A model's log odds are added to the evidence's, but it is never surer than its grade allows.

    >>> [round(blended(0.3, yes, share), 2) for yes, share in ((0.5, 0.8), (1, 0.8), (1, 0.95))]
    [0.3, 0.63, 0.89]
    """
    most = _log_odds(share)
    return 1 / (1 + math.exp(-_log_odds(likelihood) - max(-most, min(most, _log_odds(yes)))))


def _log_odds(chance: float) -> float:
    return math.log(max(chance, 0.001) / max(1 - chance, 0.001))


def _verdict(likelihood: float) -> Verdict:
    return "keep" if likelihood >= KEEP else "unsure" if likelihood >= DOUBT else "doubt"


def _reconsidered(case: Case, finding: Finding, likelihood: float) -> Finding:
    if (verdict := _verdict(likelihood)) == finding.suggestion:
        return finding
    if verdict == "doubt":
        return replace(finding, suggestion=verdict, quote=None, why="nothing")
    quote = finding.moments[case.card - 1]
    return attributed(
        case, replace(finding, suggestion=verdict, quote=quote, why="shown" if verdict == "keep" else "hinted")
    )


def load_claim_judge(model: Path) -> ClaimJudge:
    return ClaimJudge(load_judge(model), grades_path())
