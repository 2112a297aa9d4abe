"""Programs that a benchmark runs, and what they use."""

import json
import subprocess
import tempfile
import threading
import time
from contextlib import suppress

import psutil

from tests.command import COMMAND
from tests.room import wait_for

MEGABYTE = 10**6
_IDLE, _LOOK_SECONDS = 0.6, 0.4  # of a core, which leaves room for listening


class Program:
    """It takes lines on its standard input and prints JSON Lines. It ends with `stack`."""

    def __init__(self, words, env, stack):
        self._errors = stack.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
        self.records, self.began = [], time.monotonic()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._errors}
        self.process = subprocess.Popen(list(map(str, words)), env=env, text=True, **pipes)
        stack.callback(self.process.wait)
        stack.callback(self.process.kill)
        threading.Thread(target=self._collect, daemon=True).start()

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def wait_until_ready(self):
        """The seconds from its launch to its first record."""
        wait_for(lambda: self.records or self.process.poll() is not None, "the program to start", 300)
        if not self.records:
            raise SystemExit(f"{self.process.args[0]} stopped:\n{self.errors()[-2000:]}")
        return self.records[0]["at"] - self.began

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def _collect(self):
        for line in self.process.stdout:
            self.records.append(json.loads(line) | {"at": time.monotonic()})


def spare_chair(words, env, stack):
    """The real command, with saves and settings of its own."""
    home = stack.enter_context(tempfile.TemporaryDirectory())
    return Program([COMMAND, *words, "--json"], env | {"SPARECHAIR_HOME": home}, stack)


def resident(pid=None):
    """Megabytes, of a process and all that it has started. A page that they share counts once."""
    return sum(_each(pid, lambda process: process.memory_full_info().pss)) / MEGABYTE


def wait_until_idle(looks=1, timeout=240, each_look=lambda: None):
    """Until we and our programs have stopped working, as they would have while the last reply was being said."""
    idle, deadline = 0, time.monotonic() + timeout
    while idle < looks and time.monotonic() < deadline:
        each_look()
        before = _worked()
        time.sleep(_LOOK_SECONDS)
        idle = idle + 1 if _worked() - before < _IDLE * _LOOK_SECONDS and not _waiting_for_a_core() else 0


def _worked():
    return sum(_each(None, lambda process: sum(process.cpu_times()[:2])))


def _waiting_for_a_core():
    """The language model runs at low priority, so on a busy machine it can be at work and get little time."""

    def running(process):
        ours = process.nice() > psutil.Process().nice()
        return ours and any(psutil.Process(each.id).status() == psutil.STATUS_RUNNING for each in process.threads())

    return any(_each(None, running))


def _each(pid, measure):
    root = psutil.Process(pid)
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            yield measure(process)
