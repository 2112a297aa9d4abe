"""Real Chromium: a board and four phones."""

import pytest

from tests.browser import chromium, violations
from tests.playing import TRANSCRIPTS
from tests.web.evenings import a_duel, a_year
from tests.web.gathering import gathering

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def accessible(phase, *pages):
    for page in pages:
        assert violations(page) == [], phase


def still_and_within_the_screen(phase, *pages):
    for page in pages:
        assert page.evaluate("document.getAnimations().length") == 0, phase
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), phase


@pytest.mark.parametrize("keyboard", [False, True], ids=["by touch", "by keyboard alone"])
@pytest.mark.parametrize(
    ("words", "evening"), [(["hearts", "--no-offers"], a_duel), (["decade", "--suggestions", "off"], a_year)]
)
def test_it_is_played(browser, words, evening, keyboard):
    with gathering(browser, *words, keyboard=keyboard) as table:
        evening(table, still_and_within_the_screen if keyboard else accessible)


def test_a_phone_that_slept_catches_up_and_a_caption_is_fixed_by_keyboard(browser):
    words = ("duel", "--table", TRANSCRIPTS / "tables" / "practice.toml", "--no-offers")
    with gathering(browser, *words, keyboard=True) as table:
        board = table.board
        table.press(board, "Phones")
        table.press(board, "Show Ana")
        accessible("seats", board)
        board.keyboard.press("Escape")
        table.seat("Ana")
        phone = table.phones["Ana"]
        assert "#" not in phone.url
        phone.goto("about:blank")
        table.sees(board, "Phones 0/1")
        table.say(board, "Facilitator, time to duel with <img src=x onerror=alert(1)>")
        board.locator("#captions").focus()
        board.keyboard.press("ArrowUp")
        board.keyboard.press("Enter")
        accessible("fixing", board)
        board.get_by_label("What they said").fill("Facilitator, time to duel with Luck.")
        board.keyboard.press("Enter")
        table.sees(board, "Mira · Luck", ".roll")
        phone.go_back()
        table.sees(phone, "I rolled", "#offers")
        assert "onerror" not in phone.locator("#captions").text_content()
        table.press(phone, "X-card")
        table.sees(board, "Paused")
        accessible("paused", board, phone)
