"""Brings the claim judge up."""

from typing import Any

from agent.cli.loading import load_model
from agent.facilitating.session import Session
from agent.judging.counsel import Counsel
from agent.judging.judge import JUDGE_MODEL, Judge
from agent.models.store import ModelUnavailable
from agent.screens.screen import notice
from agent.storage.saves import home


async def load_counsel() -> Counsel:
    return Counsel(await load_model(JUDGE_MODEL, Judge), home() / "grades.json")


async def start_judging(session: Session[Any]) -> None:
    session.adjust(fetch_counsel=None)
    try:
        session.adjust(counsel=await load_counsel())
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I can't suggest judgments on claims.")
