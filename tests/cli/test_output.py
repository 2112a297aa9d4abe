"""Output that can't be written is named, and is never called a fault."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agent.storage.saves import new_save
from tests.command import PRACTICE
from tests.playing import Game
from tests.released import program
from tests.sweeping import sweep

COMMANDS = [
    "settings",
    "show duel",
    "games",
    "--help",
    "export duel --format text",
    "replay evening.txt --table practice.toml --llm off --no-offers",
    "resume duel --typed --llm off --no-offers",
    "cards",
]


@pytest.fixture
def folder(sparechair_home, monkeypatch):
    monkeypatch.chdir(sparechair_home)
    Game(path=new_save("duel", "")).session.journal.close()
    Path("evening.txt").write_text("Mira: Hello.", encoding="utf-8")
    Path("practice.toml").write_bytes(PRACTICE.read_bytes())
    return sparechair_home


class Full(io.StringIO):
    def write(self, _text):
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("words", sweep(COMMANDS, quick=2))
def test_a_full_disk_under_standard_output(folder, monkeypatch, words):
    redirect = program.redirect_stdout
    monkeypatch.setattr(program, "redirect_stdout", lambda _: redirect(Full()))
    done = program.run(*words.split())
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        2,
        "Standard output can't be written: No space left on device.",
    )
    assert not (folder / "faults.log").exists()


@pytest.mark.thorough
@pytest.mark.parametrize("words", ["export duel", "cards"])
def test_a_full_disk_under_an_output_file_leaves_no_half(folder, monkeypatch, words):
    before, opening = set(folder.iterdir()), Path.open

    def full(path, mode="r", *args, **options):
        file = opening(path, mode, *args, **options)
        if "x" in mode:
            file.close()
        return Full() if "x" in mode else file

    monkeypatch.setattr(Path, "open", full)
    done = program.run(*words.split())
    assert (done.returncode, "No space left" in done.stderr, set(folder.iterdir())) == (2, True, before)


@pytest.mark.thorough
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Only Linux has it")
def test_the_real_command_with_a_full_device_and_a_closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-c", "from agent.cli.app import main; main()", "settings"]
    with Path("/dev/full").open("wb") as full, os.fdopen(writing, "wb") as pipe:
        done = [subprocess.run(command, stdout=each, stderr=subprocess.PIPE, check=False) for each in (full, pipe)]
    assert [(each.returncode, len(each.stderr.splitlines())) for each in done] == [(2, 1), (1, 0)]
