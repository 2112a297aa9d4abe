"""One suggestion for a claim, from the evidence and, as far as it has earned a say, a language model."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agent.games.decade.breaches import PartyBreaches
from agent.games.decade.judge import model_grades, wording
from agent.games.decade.judge.findings import Finding, Judge, Said, Verdict
from agent.games.decade.judge.model_opinion import Case, Opinion, shortlist, weigh
from agent.llm.backend import Backend
from agent.llm.grades import grades_path
from agent.llm.guard import Guard
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable

# The share of the trials that a model must get right to settle an "unsure", and to overrule the evidence.
SETTLES, OVERRULES = 0.75, 0.9
_NOT_A_MATTER_OF_OPINION = ("unknown_speakers", "little_heard", "one_moment")
_REMEMBERED = 256  # opinions

_Key = tuple[Case, tuple[str, ...]]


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
        self._brief = True
        self._followed: set[str] = set()
        self._opinions: dict[_Key, tuple[tuple[Said, ...], Opinion | None]] = {}

    def worth_asking(self, backend: Backend) -> bool:
        return (share := model_grades.known_share(backend, self._grades)) is None or share >= SETTLES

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
                self._share, self._brief = await model_grades.share(llm, self._grades), llm.backend.kind == "embedded"
            for case in cases if self._share >= SETTLES else ():
                await self._weigh(case, llm)
        except LanguageModelUnavailable as trouble:
            on_trouble(str(trouble))

    def suggest(self, case: Case, name: str = "", avoid: tuple[str, ...] = ()) -> Suggestion:
        """`name` is what to call the claimant."""
        finding, name = self._find(case), name or case.player
        lines, opinion = self._opinions.get(self._key(case, finding), ((), None))
        # It is void if it was formed on words that have since been struck, or in another Scene.
        stale = not all(
            any(said.speaker == each.speaker and said.text in each.text for each in case.scene) for said in lines
        )
        verdict: Verdict = "keep" if opinion and opinion.shown else "doubt"
        outweighed = verdict != finding.suggestion != "unsure" and (self._share or 0) < OVERRULES
        if not opinion or stale or outweighed or self._repeats_a_moment(case, opinion):
            return Suggestion(finding.suggestion, finding.quote, wording.reason(finding, name, case.emotion, avoid))
        why = finding.why if verdict == finding.suggestion else "shown" if opinion.shown else "nothing"
        finding = replace(finding, suggestion=verdict, quote=opinion.quote if opinion.shown else None, why=why)
        heard = " ".join(said.text for said in case.scene)
        quoting = re.search(r'["“”]', opinion.feeling)  # Only our own quote has been checked.
        guard = Guard(name, avoid=avoid, heard=heard, breaches=PartyBreaches())
        feeling = None if quoting else guard.passed(opinion.feeling)
        return Suggestion(verdict, finding.quote, wording.reason(finding, name, case.emotion, avoid, feeling))

    async def _weigh(self, case: Case, llm: LanguageModel) -> None:
        """During the Scene, only when its best moments change; once it is over, on all that there is."""
        finding = self._find(case)
        key, lines = self._key(case, finding), shortlist(case, finding, brief=self._brief)
        if finding.why in _NOT_A_MATTER_OF_OPINION or (
            key in self._opinions and (self._opinions[key][0] == lines or not case.final)
        ):
            return
        first = self.suggest(replace(case, card=case.card - 1)).quote if case.card > 1 else None
        self._opinions[key] = lines, await weigh(llm, case, finding, lines, first or "")
        if len(self._opinions) > _REMEMBERED:
            del self._opinions[next(iter(self._opinions))]

    def _repeats_a_moment(self, case: Case, opinion: Opinion) -> bool:
        earlier = (self.suggest(replace(case, card=card)).quote for card in range(1, case.card))
        return opinion.shown and opinion.quote in earlier

    def _find(self, case: Case) -> Finding:
        return self._judge.find(case.player, case.emotion, case.scene, case.card)

    @staticmethod
    def _key(case: Case, finding: Finding) -> _Key:
        return replace(case, scene=()), finding.moments


def load_claim_judge(model: Path) -> ClaimJudge:
    return ClaimJudge(Judge(model), grades_path())
