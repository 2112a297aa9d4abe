"""Ollama and llama.cpp, each on a loopback port and in a folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import pytest

CONTEXT = 512  # tokens: small, so that overflowing it is quick
_SERVERS = Path(sys.prefix) / "servers"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def llama_cpp(model, folder, port):
    words = ["--model", model, "--host", "127.0.0.1", "--port", port, "--ctx-size", CONTEXT, "--parallel", 1]
    with _running([_program("llama-server"), *words, "--threads", 1], folder, f"http://127.0.0.1:{port}/health", {}):
        yield


@contextmanager
def ollama(model, folder, port):
    program = _program("ollama")
    settings = {"HOST": f"127.0.0.1:{port}", "MODELS": folder / "models", "CONTEXT_LENGTH": CONTEXT, "NO_CLOUD": 1}
    variables = {f"OLLAMA_{name}": str(value) for name, value in settings.items()}
    with _running([program, "serve"], folder, f"http://127.0.0.1:{port}/api/version", variables) as environment:
        # One thread, since its threads spin, and all but stop when another test has a core.
        (folder / "Modelfile").write_text(f'FROM "{model}"\nPARAMETER num_thread 1\n')
        subprocess.run([program, "create", "smol"], cwd=folder, env=environment, capture_output=True, check=True)
        yield


def _program(name):
    found = shutil.which(name, path=_SERVERS / name / "bin") or shutil.which(name)
    return found or pytest.skip(f"{name} is missing. .ci/provision installs it with micromamba.")


@contextmanager
def _running(command, folder, health, variables):
    environment = {**os.environ, "HOME": str(folder), "no_proxy": "127.0.0.1", **variables}
    log = folder / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            list(map(str, command)), env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        give_up = time.monotonic() + 60
        while not _answers(health):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < give_up, log.read_text()
            time.sleep(0.05)
        yield environment
    finally:
        with suppress(ProcessLookupError):  # Its own group, since Ollama runs the model in a child.
            os.killpg(server.pid, signal.SIGKILL) if os.name == "posix" else server.kill()
        server.wait()


def _answers(url):
    try:
        return httpx2.get(url, trust_env=False).is_success
    except httpx2.TransportError:
        return False
