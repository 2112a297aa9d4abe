"""Claim suggestions for a file of claims."""

import json
from dataclasses import asdict
from pathlib import Path

from agent import event_loop
from agent.app.models import load_model, running_llm
from agent.app.options import Options
from agent.app.sessions import backend_for
from agent.games.decade.judge.cases import read_cases
from agent.games.decade.judge.claim_judge import load_claim_judge
from agent.games.decade.judge.findings import JUDGE_MODEL, Case
from agent.llm.backend import Backend
from agent.models.catalogue import ModelUnavailable
from agent.storage.errors import BadInput
from agent.ui.terminal.progress import ProgressLines
from agent.ui.terminal.screen import notice

_GIVE_UP = 5  # failures of the language model


def judge_file(path: Path, options: Options) -> None:
    backend = backend_for(options)
    try:
        event_loop.run(_judge(read_cases(path), backend))
    except ModelUnavailable as trouble:
        raise BadInput(str(trouble)) from None


async def _judge(cases: list[Case], backend: Backend | None) -> None:
    troubles: list[str] = []
    claim_judge = await load_model(JUDGE_MODEL, load_claim_judge)
    if backend and not claim_judge.worth_asking(backend):
        backend = None
    async with running_llm(backend, ProgressLines(redraw=False), wait=True) as llm:
        for case in cases:
            if llm and llm.ready and len(troubles) < _GIVE_UP:
                await claim_judge.prepare([case], llm, troubles.append)
            print(json.dumps(asdict(claim_judge.suggest(case))), flush=True)
    if troubles:
        notice(f"{troubles[0]} Where it failed, the evidence alone was used.")
