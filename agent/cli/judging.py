"""Claim suggestions for a file of claims."""

import asyncio
import json
from dataclasses import asdict
from pathlib import Path

from agent.cli.counsel import load_counsel
from agent.cli.options import Options
from agent.cli.starting import backend_for
from agent.cli.thinking import running_mind
from agent.judging.cases import read_cases
from agent.judging.weighing import Case
from agent.llm.backend import Backend
from agent.models.catalogue import ModelUnavailable
from agent.screens.progress import ProgressLines
from agent.screens.screen import notice
from agent.storage.errors import BadInput

_GIVE_UP = 5  # failures of the language model


def judge_file(path: Path, options: Options) -> None:
    backend = backend_for(options)
    try:
        asyncio.run(_judge(read_cases(path), backend))
    except ModelUnavailable as trouble:
        raise BadInput(str(trouble)) from None


async def _judge(cases: list[Case], backend: Backend | None) -> None:
    troubles: list[str] = []
    counsel = await load_counsel()
    if backend and not counsel.worth_asking(backend):
        backend = None
    async with running_mind(backend, ProgressLines(redraw=False), wait=True) as mind:
        for case in cases:
            if mind and mind.ready and len(troubles) < _GIVE_UP:
                await counsel.prepare([case], mind, troubles.append)
            print(json.dumps(asdict(counsel.suggest(case))), flush=True)
    if troubles:
        notice(f"{troubles[0]} Where it failed, the evidence alone was used.")
