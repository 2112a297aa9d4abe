"""Spare Chair and its two references, each behind the same few steps of a round."""

import asyncio
import hashlib
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2

from agent.llm.backend import choose_backend
from agent.llm.embedded import start_embedded
from agent.models.catalogue import DEFAULT_HEARING, FACILITATOR_VOICE
from agent.models.store import prepare
from benchmarks.acoustics import CACHE
from benchmarks.speed import duel
from benchmarks.speed.processes import Program, spare_chair
from tests.room import wait_for

_HERE = Path(__file__).parent
_LOCAL_ONLY = {
    "HF_HUB_OFFLINE": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
}
_THREADS = min(4, os.cpu_count() or 1)  # as we use
# Pipecat has no setting for Whisper's threads, and NumPy's own would spin on the cores that those need.
_RIGHT_THREADS = {"OMP_NUM_THREADS": str(_THREADS), "OPENBLAS_NUM_THREADS": "1"}
_REST_OF_SENTENCE = 1.5  # seconds after its text by which a sentence is being said


class SpareChair:
    def __init__(self, room, stack, model):
        words = ["duel", "--table", duel.TABLE, "--seed", duel.SEED, "--silence", 600, "--model", model]
        self.program = spare_chair(words, room.env, stack)
        self.program.wait_until_ready()
        self._seen = 0

    def expect(self, _round):
        self._seen = len(self.program.records)

    def understood(self, round_):
        """If not, the line is typed, so that the Duel stays on its course."""
        records = self.program.records
        wait_for(lambda: any(record["text"] for record in records[self._seen :]), "the line's record")
        outcome = [record["outcome"] for record in records[self._seen :] if record["text"]][-1]
        if outcome != round_.outcome:
            self.program.send(round_.line)
        return outcome == round_.outcome

    def hear_out(self):
        """Wait for the whole of the NPC's first sentence to be under way."""
        with suppress(TimeoutError):
            wait_for(self.sentences, "the NPC", 30)
        time.sleep(_REST_OF_SENTENCE)

    def sentences(self):
        said = (zip(record["said_by"], record["said"], strict=True) for record in self.program.records[self._seen :])
        return [text for lines in said for speaker, text in lines if speaker != "Facilitator"]


class Reference:
    """It is given each round's reply or prompt beforehand, so it spends no time on rules and can't mishear."""

    def __init__(self, words, room, stack, model):
        server, backend = asyncio.run(start_embedded(choose_backend("embedded", model), None))
        stack.callback(server.stop)
        headers = {"Authorization": f"Bearer {backend.api_key}"}
        self._api = stack.enter_context(httpx2.Client(headers=headers, trust_env=False, timeout=240))
        self._url = f"{backend.url}/chat/completions"
        prompt = next(each.prompt for each in duel.rounds(model) if each.prompt)
        self._sampling = {"max_tokens": prompt.max_tokens, "temperature": prompt.temperature, "seed": duel.SEED}
        settings = {"whisper": str(prepare(DEFAULT_HEARING)), "voice": str(prepare(FACILITATOR_VOICE))}
        settings |= {"threads": _THREADS, "url": backend.url, "key": backend.api_key, "sampling": self._sampling}
        self.program = Program([*words, json.dumps(settings)], room.env | _LOCAL_ONLY | _RIGHT_THREADS, stack)
        self.program.wait_until_ready()

    def expect(self, round_):
        if round_.prompt:
            self._api.post(self._url, json={"messages": round_.standing.messages, "max_tokens": 1}).raise_for_status()
            self.program.send(json.dumps({"messages": round_.prompt.messages, **self._sampling}))
        else:
            self.program.send(json.dumps({"say": round_.reply}))

    def understood(self, _round):
        return True

    def hear_out(self):
        """Its first word comes with a whole sentence."""

    def sentences(self):
        return []


def stock_chain(room, stack, model):
    return Reference([sys.executable, "-P", _HERE / "stock_chain.py"], room, stack, model)


def pipecat(room, stack, model):
    return Reference([_pipecat_python(), "-P", _HERE / "pipecat_bot.py"], room, stack, model)


def _pipecat_python():
    pins = _HERE / "pipecat.txt"
    venv = CACHE / f"pipecat-{hashlib.sha256(pins.read_bytes()).hexdigest()[:8]}"
    python, finished = venv / "bin" / "python", venv / "finished"
    if not finished.exists():
        print(f"Installing Pipecat in {venv}, once.", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", venv], check=True)
        install = [python, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "-r", pins]
        if subprocess.run(install, check=False).returncode:
            raise SystemExit("Pipecat would not install. PyAudio needs a C compiler and portaudio19-dev.")
        finished.touch()
    return python


CONTENDERS = {"sparechair": SpareChair, "stock": stock_chain, "pipecat": pipecat}
