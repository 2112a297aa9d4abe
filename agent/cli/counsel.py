"""Brings the claim judge up."""

import asyncio
from typing import Any

from agent.facilitating.session import Session
from agent.judging.counsel import Counsel
from agent.judging.judge import JUDGE_MODEL, Judge
from agent.models.store import ModelUnavailable, prepare
from agent.screens.screen import notice
from agent.storage.saves import home
from agent.threads import in_daemon_thread


async def load_counsel() -> Counsel:
    model = await in_daemon_thread(lambda: prepare(JUDGE_MODEL))
    # An exit waits for this thread, since leaving it inside ONNX Runtime would abort the process.
    return Counsel(await asyncio.to_thread(Judge, model), home() / "grades.json")


async def start_judging(session: Session[Any]) -> None:
    session.adjust(fetch_counsel=None)
    try:
        session.adjust(counsel=await load_counsel())
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I can't suggest judgments on claims.")
