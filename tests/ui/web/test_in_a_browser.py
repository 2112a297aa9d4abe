"""Real Chromium: a board and four phones."""

import pytest

from tests.browser import chromium, violations
from tests.playing import TRANSCRIPTS
from tests.ui.web.evenings import a_duel, a_year
from tests.ui.web.gathering import gathering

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
        table.say(board, "Facilitator, time to duel with <img src=a onerror=alert(1)>")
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


def test_an_x_card_clears_an_open_fix_panel_and_lines_are_picked_on_the_board(browser):
    words = ("decade", "--table", TRANSCRIPTS / "tables" / "lighthouse.toml", "--suggestions", "off")
    with gathering(browser, *words) as table:
        board = table.board
        table.seat("Jane", "Mark", "Linda", "Raoul", "Iris")
        phone = table.phones["Iris"]
        table.say(table.phones["Jane"], "I sold your quillet to the harbour master.")
        table.say(table.phones["Mark"], "I kept a quorblat in the cellar for years.")
        board.get_by_label("Fix: I kept a quorblat").click()
        table.press(phone, "X-card")
        table.sees(board, "Taken out.", "#captions")
        assert not board.locator("#amend").is_visible()
        assert board.get_by_label("What they said").input_value() == ""
        assert [page for page in (board, *table.phones.values()) if "quorblat" in page.content()] == []
        assert not phone.get_by_label("Put back").count()
        accessible("picking", board, phone)
        board.get_by_label("Take out: I sold").click()
        board.get_by_label("Put back: Jane").wait_for()
        assert "quillet" not in board.content()
        board.locator("#offers:not([aria-busy=true])").wait_for(state="attached")
        board.get_by_label("Put back: Mark").click()
        table.sees(phone, "quorblat", "#captions")
