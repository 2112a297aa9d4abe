import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent.audio.stt import model_choice
from agent.models import store


class Machine:
    """Stands in for Whisper, the GPU and the hub."""

    def __init__(self, monkeypatch, folder):
        self.seconds, self.gpu, self.trials, self.gpu_trials = 0.3, False, 0, 0
        self.ready, self.notices, machine = {"whisper-base.en"}, [], self

        class Transcriber:
            def __init__(self, folder, device="cpu"):
                self.chosen = folder.name, device

            def trial(self):
                machine.trials += 1
                if self.chosen[1] == "cuda" and machine.gpu is not True:
                    raise machine.gpu or RuntimeError("Library libcublas.so.12 is not found")
                return machine.seconds

        monkeypatch.setenv("SPARECHAIR_MODELS", str(folder))
        monkeypatch.setattr(model_choice, "Transcriber", Transcriber)
        monkeypatch.setattr(model_choice, "gpu_works", self._try_gpu)
        monkeypatch.setattr(store, "prepared", lambda name: name in self.ready)
        monkeypatch.setattr(store, "prepare", self.ready.add)

    def _try_gpu(self, _folder):
        self.gpu_trials += 1
        return self.gpu is True

    def start(self, size="auto"):
        transcriber = model_choice.open_transcriber(Path, size, self.notices.append)
        for thread in threading.enumerate():
            if thread.name == "choosing":
                thread.join()
        return transcriber.chosen


@pytest.fixture
def machine(monkeypatch, tmp_path):
    return Machine(monkeypatch, tmp_path)


def test_a_slow_machine_keeps_base_and_is_measured_once(machine):
    machine.ready.add("whisper-small.en")
    assert machine.start() == ("whisper-base.en", "cpu")
    machine.trials = 0
    assert machine.start() == ("whisper-base.en", "cpu")
    assert (machine.trials, machine.gpu_trials, machine.notices) == (0, 1, [])


def test_a_quick_machine_starts_on_base_and_has_small_the_next_time(machine):
    machine.seconds = 0.03
    assert machine.start() == ("whisper-base.en", "cpu")
    assert machine.start() == ("whisper-small.en", "cpu")
    assert ["486 MB" in notice for notice in machine.notices] == [True]


@pytest.mark.parametrize(
    ("seconds", "memory", "size", "second"),
    [(0.1, 8e9, "auto", "small"), (0.9, 8e9, "auto", "base"), (0.1, 4e9, "auto", "base"), (0.1, 8e9, "base", "base")],
)
def test_talk_is_heard_again_with_small_where_the_machine_allows(machine, monkeypatch, seconds, memory, size, second):
    monkeypatch.setattr(model_choice.psutil, "virtual_memory", lambda: SimpleNamespace(total=memory))
    machine.seconds = seconds
    assert machine.start(size) == ("whisper-base.en", "cpu")
    monkeypatch.setattr(store, "prepared", lambda name: name in machine.ready and name)
    monkeypatch.setattr(store, "prepare", str)
    assert model_choice.second_model(size) == f"whisper-{second}.en"


def test_a_named_size_is_obeyed(machine):
    assert machine.start("small") == ("whisper-small.en", "cpu")
    machine.seconds = 0.03
    assert machine.start("base") == machine.start("base") == ("whisper-base.en", "cpu")
    assert machine.ready == {"whisper-base.en"}


def test_a_gpu_is_used_after_its_trial_and_dropped_when_it_breaks(machine):
    machine.gpu = True
    assert machine.start() == ("whisper-base.en", "cpu")
    assert machine.start() == ("whisper-small.en", "cuda")
    machine.gpu = False
    assert machine.start() == machine.start() == ("whisper-base.en", "cpu")


def test_a_gpu_that_kills_one_start_does_not_kill_the_next(machine):
    machine.gpu = True
    machine.start()
    machine.gpu = SystemExit()
    with pytest.raises(SystemExit):
        machine.start()
    assert machine.start() == ("whisper-base.en", "cpu")


@pytest.mark.parametrize("kept", ["{", '{"machine": "another", "seconds": 0.01, "gpu": true}'])
def test_damaged_or_borrowed_findings_are_measured_again(machine, tmp_path, kept):
    (tmp_path / "hearing.json").write_text(kept)
    machine.ready.add("whisper-small.en")
    assert machine.start() == ("whisper-base.en", "cpu")


@pytest.mark.parametrize(
    ("child", "seconds", "works"),
    [
        ("parent.send(works=True)", 60, True),
        ("raise RuntimeError('no cuDNN')", 60, False),
        ("import os; os.kill(os.getpid(), 9)", 60, False),
        ("import time; time.sleep(600)", 0.1, False),
    ],
)
def test_only_a_child_that_finishes_its_decode_proves_the_gpu(tmp_path, monkeypatch, child, seconds, works):
    (tmp_path / "fake_trial.py").write_text(f"from agent.models.child import Parent\nparent = Parent(0)\n{child}")
    monkeypatch.syspath_prepend(tmp_path)
    assert model_choice.gpu_works(tmp_path, "fake_trial", seconds) is works


@pytest.mark.real
def test_the_real_trial_finds_no_gpu_where_none_is_visible(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")
    assert not model_choice.gpu_works(store.prepare("whisper-base.en"))
