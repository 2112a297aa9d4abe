"""Staying awake, against a stand-in for a Linux desktop's session bus."""

import os
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from agent.app.awake import kept_awake

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs D-Bus")

GAME = "import sys, agent.app.awake\nwith agent.app.awake.kept_awake(): print(flush=True); sys.stdin.read()"
ANSWERS = {"Hello": ("s", (":1.1",)), "Inhibit": ("u", (7,))}


def calls_to(bus):
    """Answers each method call and yields its name, until the caller hangs up."""
    from jeepney import HeaderFields, Parser, new_method_return

    with bus.accept()[0] as caller, caller.makefile("rb") as heard:
        heard.readline()
        caller.sendall(b"OK 0\r\n")
        heard.readline()
        parser = Parser()
        while data := heard.read1():
            for call in parser.feed(data):
                name = call.header.fields[HeaderFields.member]
                caller.sendall(new_method_return(call, *ANSWERS.get(name, ())).serialise(serial=1))
                yield name.lower()


@pytest.fixture
def awake_game(tmp_path):
    """A game that has asked to stay awake, and the rest of its calls."""
    env = os.environ | {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={tmp_path / 'bus'}"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with socket.create_server(str(tmp_path / "bus"), family=socket.AF_UNIX) as bus, closing(calls_to(bus)) as calls:
        bus.settimeout(30)
        with subprocess.Popen([sys.executable, "-c", GAME], env=env, **pipes) as game:
            assert [next(calls), next(calls), game.stdout.readline()] == ["hello", "inhibit", b"\n"]
            yield game, calls


@pytest.mark.parametrize(("killed", "last_calls"), [(False, ["uninhibit"]), (True, [])])
def test_the_hold_lasts_as_long_as_the_game_however_that_ends(awake_game, killed, last_calls):
    game, calls = awake_game
    game.kill() if killed else game.stdin.close()
    assert list(calls) == last_calls  # A desktop also lets go when the caller hangs up.


def test_a_game_ends_quietly_after_the_desktop_has_gone(awake_game):
    game, calls = awake_game
    calls.close()
    assert (game.communicate(), game.returncode) == ((b"", b""), 0)


def test_a_missing_desktop_is_passed_over_in_silence(tmp_path, monkeypatch, capfd, recwarn):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    for _ in range(2):
        with kept_awake():
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path / 'gone'}")
    assert (capfd.readouterr(), recwarn.list) == (("", ""), [])
