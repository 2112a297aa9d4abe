"""Brings the claim judge up."""

from functools import partial
from typing import Any

from agent.app.model_loader import load_model
from agent.games.decade.judge.claim_judge import ClaimJudge
from agent.games.decade.judge.findings import JUDGE_MODEL, Judge
from agent.models.store import ModelUnavailable
from agent.session.session import Session
from agent.storage.saves import home
from agent.ui.terminal.screen import notice


async def load_claim_judge() -> ClaimJudge:
    return ClaimJudge(await load_model(JUDGE_MODEL, Judge), home() / "grades.json")


def allow_judging(session: Session[Any]) -> None:
    """Lets the session call for the judge when it wants one."""
    if session.game.has_claims:
        session.adjust(fetch_claim_judge=partial(start_judging, session))


async def start_judging(session: Session[Any]) -> None:
    session.adjust(fetch_claim_judge=None)
    try:
        session.adjust(claim_judge=await load_claim_judge())
    except ModelUnavailable as trouble:
        notice(f"{trouble} Until then I can't suggest judgments on claims.")
