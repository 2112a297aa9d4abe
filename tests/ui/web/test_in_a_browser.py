"""Real Chromium: whole evenings on the real command, from the home page to a downloaded keepsake."""

import pytest

from tests.playing import TRANSCRIPTS
from tests.ui.web.decade_evening import a_practice, a_year
from tests.ui.web.gathering import gathering
from tests.ui.web.hearts_evening import a_tournament

pytestmark = pytest.mark.real
KEYBOARD = pytest.mark.parametrize("keyboard", [False, True], ids=["by touch", "by keyboard alone"])


def looking(table, game, keyboard=False):
    def look(phase, *pages):
        if not keyboard:
            table.in_sight(f"{game}-{phase}", *pages)
            table.accessible(phase, *pages)
        assert [page.evaluate("document.getAnimations().length") for page in pages] == [0] * len(pages), phase

    return look


def set_up(table, look, title, names, start):
    board = table.board
    table.sees(board, "None yet", "#saves")
    look("home", board)
    table.press(board, title)
    board.locator(".form").wait_for()
    table.seat(*names)
    first = table.phones[names[0]]
    table.write(first, first.locator(".form input:not([type])").first, "Zelda Quill")
    look("set-up", board, first)
    for phone in table.phones.values():
        table.press(phone, "I'm ready")
    if (duels := board.locator("[name=duel_count]")).count():
        duels.select_option("1")
    table.press(board, start)


def keepsake(table, page, label):
    with page.expect_download() as waiting:
        table.press(page, label)
    return waiting.value.path().read_text(encoding="utf-8")


@KEYBOARD
def test_a_tournament(browser, keyboard):
    with gathering(browser, keyboard=keyboard) as table:
        look = looking(table, "hearts", keyboard)
        set_up(table, look, "A tournament", ("Ana", "Ben", "Cleo"), "Start the tournament")
        a_tournament(table, look)
        story = keepsake(table, table.phones["Ben"], "Download the keepsake")
        assert ("Zelda Quill" in story, "opens a waffle house" in story) == (True, True)
        table.press(table.board, "Leave the game")
        table.sees(table.board, "Game over", "#saves")


@KEYBOARD
def test_a_year_of_decade(browser, keyboard):
    with gathering(browser, keyboard=keyboard) as table:
        look = looking(table, "decade", keyboard)
        set_up(table, look, "A campaign of Decade", ("Ana", "Ben", "Cleo", "Dev"), "Start the game")
        a_year(table, look)
        table.choose(table.board, "Save and leave")
        table.sees(table.board, "Year 2 of 10", "#saves")
        story = keepsake(table, table.board, "Keepsake")
        assert ("Zelda Quill" in story, "moves to Lisbon" in story) == (True, True)


def test_decades_practice_on_the_board_alone(browser):
    with gathering(browser, phones=False) as table:
        board = table.board
        table.press(board, "Learn Decade")
        board.get_by_label("Your name").fill("Ana")
        table.press(board, "Start the practice")
        a_practice(table, looking(table, "practice"))
        assert "song number" in keepsake(table, board, "Download the keepsake")


def test_a_phone_that_slept_catches_up_and_a_caption_is_fixed_by_keyboard(browser):
    words = ("duel", "--table", TRANSCRIPTS / "tables" / "practice.toml", "--no-offers")
    with gathering(browser, *words, keyboard=True) as table:
        board = table.board
        table.press(board, "Phones")
        table.accessible("seats", board)
        board.keyboard.press("Escape")
        table.seat("Ana")
        phone = table.phones["Ana"]
        assert "#" not in phone.url
        phone.goto("about:blank")
        table.sees(board, "Phones 1/1")
        table.say(board, "Facilitator, time to duel with <img src=a onerror=alert(1)>")
        board.locator("#captions").focus()
        board.keyboard.press("ArrowUp")
        board.keyboard.press("Enter")
        table.accessible("fixing", board)
        board.get_by_label("What was said").fill("Facilitator, time to duel with Luck.")
        board.keyboard.press("Enter")
        table.sees(board, "Luck", ".roll")
        phone.go_back()
        table.sees(phone, "I rolled", "#offers")
        assert "onerror" not in phone.locator("#captions").text_content()
        table.press(phone, "X-card")
        table.sees(board, "Paused")
        table.accessible("paused", board, phone)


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
        assert board.get_by_label("What was said").input_value() == ""
        assert [page for page in (board, *table.phones.values()) if "quorblat" in page.content()] == []
        assert not phone.get_by_label("Put back").count()
        table.accessible("picking", board, phone)
        board.get_by_label("Take out: I sold").click()
        board.get_by_label("Put back: Jane").wait_for()
        assert "quillet" not in board.content()
        board.locator("#offers:not([aria-busy=true])").wait_for(state="attached")
        board.get_by_label("Put back: Mark").click()
        table.sees(phone, "quorblat", "#captions")
