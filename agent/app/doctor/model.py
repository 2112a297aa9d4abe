"""Grades a language model on speed, guards, judging and guessing."""

import asyncio
from dataclasses import replace
from statistics import median

from agent.app.doctor.rehearsal import rehearse
from agent.app.doctor.report import Report, Tally, judging_tests, shipped_judging
from agent.llm import guessing_exam
from agent.llm.backend import Backend, LanguageModelUnavailable
from agent.llm.health import Health
from agent.llm.language_model import LanguageModel
from agent.models.catalogue import DEFAULT_LANGUAGE
from agent.ui.terminal.progress import ProgressLines
from agent.ui.terminal.screen import notice

_LOAD_WITHIN = 60.0  # seconds
_JUDGE_WITHIN = 120.0
_GUESS_WITHIN = 120.0
_SAMPLES = 4


async def examine(backend: Backend | None) -> Report:
    if not backend:
        return Report("no language model", off=True)
    report, health = Report(backend.describe(), is_default=backend.model == DEFAULT_LANGUAGE), Health()
    llm = LanguageModel(backend, health)
    notice(f"Grading {backend.describe()}. This takes a minute or two, or up to four on a slow computer.")
    try:
        await llm.start(ProgressLines(redraw=False))
        if not await llm.wake(_LOAD_WITHIN):
            raise LanguageModelUnavailable(f"No reply from {backend.describe()} in {_LOAD_WITHIN:g} seconds.")
        if attempts := await rehearse(llm):
            passed = sum(len(attempt.said) for attempt in attempts)
            spoken = [(attempt.heard, " ".join(attempt.said)) for attempt in attempts if attempt.said]
            waits = [attempt.wait or 0.0 for attempt in attempts if attempt.said]
            report = replace(
                report,
                situations=len(attempts),
                wait=round(median(waits), 2) if waits else None,
                guards=Tally(passed, passed + sum(attempt.written for attempt in attempts)),
                samples=tuple(spoken[:: max(1, len(spoken) // _SAMPLES)][:_SAMPLES]),
            )
        # Judging doesn't depend on the computer, and takes minutes on a slow one.
        if backend.catalogued and (shipped := shipped_judging(backend.catalogued.name)):
            report = replace(report, judging=shipped, judged_before=True)
        elif report.samples or not health.said:
            notice("Now its judging.")
            async with asyncio.timeout(_JUDGE_WITHIN):
                report = replace(report, judging=Tally.of([await test.grade(llm) for test in judging_tests()]))
        if (share := guessing_exam.shipped_share(backend)) is not None or report.samples or not health.said:
            report = replace(report, guessing=await _guessing(llm, health) if share is None else share)
    except LanguageModelUnavailable as trouble:
        health.advise(str(trouble))
    except TimeoutError:
        health.advise(f"It didn't finish judging in {_JUDGE_WITHIN:g} seconds.")
    finally:
        await llm.close()
    return replace(report, troubles=health.said)


async def _guessing(llm: LanguageModel, health: Health) -> float | None:
    notice("Now its guessing.")
    try:
        async with asyncio.timeout(_GUESS_WITHIN):
            return await guessing_exam.sit(llm)
    except TimeoutError:
        health.advise(f"It didn't finish guessing in {_GUESS_WITHIN:g} seconds.")
        return None
