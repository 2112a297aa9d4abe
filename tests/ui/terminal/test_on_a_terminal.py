"""Looks at a hand, through a pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from agent.ui.terminal.screen import WIPE
from tests.command import COMMAND, PRACTICE
from tests.room import wait_for

pytestmark = [pytest.mark.real, pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")]

ENTER, LEAVE = "\x1b[?1049h", "\x1b[?1049l"
ERASE = "".join(f"\x1b[{row};0H\x1b[K" for row in range(24, 0, -1))


class Seat:
    def __init__(self, terminal, cues, process):
        self.terminal, self.cues, self.process = terminal, cues, process
        self.shown, self._seen = "", 0

    def press(self, keys):
        os.write(self.terminal, keys.encode())

    def cue(self, *lines):
        os.write(self.cues, "".join(f"{line}\n" for line in lines).encode())

    def wait_for_cues(self):
        with tempfile.TemporaryDirectory() as folder:
            self.cue(f"mark {folder}/done")
            wait_for(Path(folder, "done").exists, "the cues to be taken")

    def see(self, text):
        while (at := self.shown.find(text, self._seen)) < 0:
            assert self._read(), f"{text!r} was not shown: {self.shown[self._seen :]!r}"
        self._seen = at + len(text)

    def main_screen(self):
        """All that was written outside looks, once the program has ended and every look is known to be erased."""
        import termios

        with suppress(OSError):
            while self._read():
                pass
        assert self.process.wait(30) == 0
        assert termios.tcgetattr(self.terminal)[3] & termios.ECHO
        assert self.shown.count(ENTER) == self.shown.count(LEAVE) == self.shown.count(ERASE + LEAVE)
        main = re.sub(f"{re.escape(ENTER)}.*?{re.escape(LEAVE)}", "", self.shown, flags=re.DOTALL)
        assert "Secret" not in main
        assert "Traceback" not in main
        return main

    def _read(self):
        data = os.read(self.terminal, 65536) if select.select([self.terminal], [], [], 30)[0] else b""
        self.shown += data.decode()
        if b"\x1b[6n" in data:  # A terminal is asked where its cursor is.
            self.press("\x1b[5;1R")
        return data


@contextmanager
def seated(kind, *words):
    """With `words`, it is the real command."""
    import pty
    import termios

    (ours, theirs), (heard, cues) = pty.openpty(), os.pipe()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [COMMAND, *words] if words else [sys.executable, Path(__file__).with_name("dealer.py"), str(heard), kind]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(command, env={**os.environ, "TERM": "xterm"}, pass_fds=[heard], **streams) as process:
        try:
            os.close(theirs)
            seat = Seat(ours, cues, process)
            seat.see("Facilitator:" if words else "Welcome.")
            yield seat
        finally:
            process.kill()
            for descriptor in (ours, heard, cues):
                os.close(descriptor)


def look(seat, name):
    seat.see(f"Pass the laptop to {name}. {name}: press Enter to look")
    assert f"Secret of {name}" not in seat.shown
    seat.press("\r")
    seat.see(f"Secret of {name}")


@pytest.mark.parametrize("kind", ["terminal", "plain"])
def test_a_hand_is_only_ever_on_the_alternate_screen(kind):
    with seated(kind) as seat:
        seat.cue("say before", "peek Mark")
        look(seat, "Mark")
        seat.cue("say during", "peek Iris")
        seat.see(ERASE)
        look(seat, "Iris")
        seat.press("\r")
        seat.see(LEAVE)
        seat.see("Line during.")
        if kind == "terminal":
            seat.see("23:01")

        seat.cue("peek Raoul")
        look(seat, "Raoul")
        seat.cue("hide")
        seat.see(LEAVE)

        seat.cue("peek Linda")
        look(seat, "Linda")
        seat.press("X-card\r")
        seat.see("Took X-card.")

        seat.cue("peek Adam")
        look(seat, "Adam")
        seat.cue("say last", "quit")
        main = seat.main_screen()
    for word in ("before", "during", "last"):
        assert main.count(f"Line {word}.") == main.count(f"Notice {word}.") == 1
    assert "Goodbye." in main
    assert main.count("Took") == 1


@pytest.mark.parametrize("kind", ["terminal", "plain"])
def test_ctrl_c_during_a_look_leaves_the_terminal_clean(kind):
    with seated(kind) as seat:
        seat.cue("peek Mark", "say during")
        look(seat, "Mark")
        seat.wait_for_cues()
        if kind == "terminal":
            seat.press("\x03")
        else:
            seat.process.send_signal(signal.SIGINT)
        assert "Line during." in seat.main_screen()


def test_being_told_to_end_during_a_look_does_too():
    with seated("terminal") as seat:
        seat.cue("peek Mark", "say during")
        look(seat, "Mark")
        seat.wait_for_cues()
        seat.process.send_signal(signal.SIGTERM)
        assert "Line during." in seat.main_screen()


def test_closing_the_window_ends_it_without_a_fault():
    with seated("terminal") as seat:
        seat.cue("peek Mark", "say during")
        look(seat, "Mark")
        seat.wait_for_cues()
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), seat.terminal)
        seat.process.send_signal(signal.SIGHUP)
        assert seat.process.wait(30) == 0


@pytest.mark.parametrize("kind", ["terminal", "plain"])
def test_an_x_card_wipes_the_words_from_the_screen_its_scrollback_and_the_arrow_keys(kind):
    options = ("--typed", "--llm", "off", "--no-offers", "--seed", "1", *["--plain"] * (kind == "plain"))
    with seated(kind, "duel", "--table", PRACTICE, *options) as seat:
        for line, reply in (("I summon Big Otter.", "summon"), ("I summon Quorblat Hound.", "Quorblat Hound")):
            seat.press(f"{line}\r")
            seat.see(reply)
            seat.see("Baron Vex:")
        seat.press("X-card, it's like my own quorblat\r")
        seat.see("taken out")
        seat.press("\x1b[A\x1b[A" * (kind == "terminal") + "quit\r")
        left = seat.main_screen().rpartition(WIPE)[2]
    assert ("uorblat" in left, "Big Otter" in left) == (False, kind == "terminal")
