import io
import sys

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from agent.ui.terminal.look import Look, pages
from agent.ui.terminal.screen import NOT_PRIVATE, JsonScreen, PlainScreen, notice


class Tty(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def tty():
    return Tty()


@pytest.fixture
def screen(tty):
    screen = JsonScreen(lambda: Look(Vt100_Output(tty, lambda: Size(24, 80))))
    yield screen
    screen.hide()


@pytest.mark.parametrize("plain", [JsonScreen(), PlainScreen(echo_typed=True, find_look=lambda: None)])
def test_with_nobody_at_a_terminal_a_hand_is_not_shown(plain, capsys):
    plain.peek("Mark", "Envy")
    plain.update("23:07")
    assert not plain.takes("")
    plain.hide()
    assert capsys.readouterr() == ("", f"{NOT_PRIVATE}\n")


def test_a_long_hand_is_paged_so_that_nothing_scrolls():
    cards = [f"Card {number}" for number in range(20)]
    found = pages("Mark", "\n".join(cards), rows=10, columns=30)
    assert all(len(page) < 10 and max(map(len, page)) < 30 for page in found)
    assert [line for page in found for line in page if line.startswith("Card")] == cards


def test_only_terminals_wait_for_a_look_to_end(screen, tty, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        screen.peek("Mark", "Envy")
        notice("To a file.")
        patch.setattr(sys, "stderr", tty)
        notice("To the table.")
    assert capsys.readouterr().err == "To a file.\n"
    assert [screen.takes("\n") for _ in range(3)] == [True, True, False]
    assert tty.getvalue().endswith("\x1b[?1049lTo the table.\n")


def test_words_end_a_look_without_showing_the_hand(screen, tty):
    screen.peek("Mark", "Envy")
    assert not screen.takes("X-card\n")
    assert not screen.takes("\n")
    assert "Envy" not in tty.getvalue()


def test_no_look_outlives_the_keyboard(screen, tty, capsys):
    screen.peek("Mark", "Envy")
    screen.lose_keyboard()
    screen.peek("Mark", "Envy")
    assert tty.getvalue().endswith("\x1b[?1049l")
    assert NOT_PRIVATE in capsys.readouterr().err
