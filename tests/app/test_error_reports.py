"""A bug shows no traceback, leaks no talk, and doesn't end a live game."""

import asyncio
import json
import logging
import sys
import threading

import pytest

from agent.app import error_reports
from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.cli import app
from agent.storage.entries import Heard
from agent.ui.inputs import Closed
from agent.ui.terminal.screen import JsonScreen
from tests.playing import Game

TALK = "Mira is to win"


def bug(*_):
    raise KeyError(TALK)


@pytest.fixture(autouse=True)
def _hooks_are_put_back(monkeypatch):
    monkeypatch.delenv("SPARECHAIR_DEBUG", raising=False)
    monkeypatch.setattr(error_reports, "_reported", set())
    for module, hook in ((threading, "excepthook"), (sys, "unraisablehook"), (logging, "lastResort")):
        monkeypatch.setattr(module, hook, getattr(module, hook))


def in_a_thread():
    thread = threading.Thread(target=bug)
    thread.start()
    thread.join()
    sys.exit(1)


def in_a_callback():
    async def later():
        asyncio.get_running_loop().call_soon(bug)
        await asyncio.sleep(0)

    asyncio.run(later())
    sys.exit(1)


@pytest.mark.parametrize("command", [bug, in_a_thread, in_a_callback])
def test_a_bug_gives_one_line_and_a_log_without_talk(monkeypatch, capsys, sparechair_home, command):
    monkeypatch.setattr(logging.getLogger("asyncio"), "propagate", False)  # Otherwise pytest has it first.
    monkeypatch.setattr(logging.getLogger("asyncio"), "handlers", [])
    monkeypatch.setattr(app, "app", command)
    with pytest.raises(SystemExit, match="1"):
        app.main()
    (message,), log = capsys.readouterr().err.splitlines(), (sparechair_home / "faults.log").read_text(encoding="utf-8")
    assert message.endswith(str(sparechair_home / "faults.log"))
    assert "in bug" in log
    assert TALK not in message + log


def test_a_message_that_quotes_the_user_is_only_text(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["sparechair", "show", "\x1b[2Jgame\x07"])
    with pytest.raises(SystemExit, match="2"):
        app.main()
    assert 'called "game"' in capsys.readouterr().err


def test_play_goes_on_after_a_line_sets_off_a_bug(monkeypatch, capsys):
    session, faults = Game().session, []
    monkeypatch.setattr(type(session.game), "overhear", bug)

    async def play():
        table = Loop(session, JsonScreen(), Audio(print), None, asyncio.Queue(), 6, scripted=True)
        for item in (Heard(text="Nice weather."), Heard(text="Time to duel with Skill."), Closed()):
            table.inbox.put_nowait(item)
        await table.run(on_fault=faults.append)

    asyncio.run(play())
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [record["outcome"] for record in records] == ["refused", "applied"]
    assert "went wrong" in records[0]["said"][0]
    assert [type(fault) for fault in faults] == [KeyError]
