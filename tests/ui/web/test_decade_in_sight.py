"""Decade's pages at every kind of moment: what is needed is in view, whole and legible."""

import pytest

from tests.games.decade.moments_of_a_year import EIGHT, FOUR, Campaign
from tests.ui.web import sight
from tests.ui.web.gathering import staged

pytestmark = pytest.mark.real
SHOWN = {
    "call": "with a bid to come",
    "challenge": "for 2 cards",
    "claim": "I wonder about",
    "stopped kiss": "Stopped from kissing the coastguard",
    "pledging": "Yet to answer",
    "year two": "learns to swim",
    "the end": "The last glass",
}
NEEDED = {
    "invitation": "Your hand",
    "scene": "Your Stake",
    "call": "You hold 7 cards",
    "challenge": "challenges you, for 2 cards",
    "claim": "I'd keep",
    "stopped kiss": "was stopped",
    "swap": "You would give",
    "pledging": "2 cards pledged",
}
IN_TWO_COLUMNS = ("party", "challenge", "claim", "swap", "second scene")
# Notes are laid over whatever room is left, so no scrolling or clipping would give away one that is too long.
SPILLING = """[...document.querySelectorAll(".guest *, .offer .card > span")].filter((it) => {
    const box = it.getBoundingClientRect(), outer = it.parentElement.closest(".card, .guest").getBoundingClientRect();
    return it.checkVisibility() && !it.closest("svg") && (box.bottom > outer.bottom + 1 || box.right > outer.right + 1)
        && !it.matches(".card > b");
}).map((it) => it.textContent)"""


def moments(table, *, to_the_end):
    """Eight long names are the worst case, and stop at every moment. Four have a layout of their own."""

    def campaign(game):
        yield from (step for step in game.moments() if game.wordy or step[0] in IN_TWO_COLUMNS)
        if to_the_end:
            game.to_the_end()
            yield "the end", game.names[1]

    steps = campaign(table.game)
    while step := table.do(lambda _: next(steps, None)):
        yield step


def check(table, moment, page, region, expected):
    table.in_sight(moment, page)
    assert page.evaluate(SPILLING) == [], moment
    if moment in expected:
        assert expected[moment] in " ".join(page.locator(region).inner_text().split()), moment


@pytest.mark.parametrize("cast", [FOUR, EIGHT], ids=["four", "eight"])
def test_the_board_holds_the_game_and_a_players_buttons_without_scrolling(browser, cast):
    with staged(browser, lambda: Campaign(cast), phones=False) as table:
        for moment, _ in moments(table, to_the_end=cast is EIGHT):
            check(table, moment, table.board, "#stage", SHOWN)
            if moment == "party":
                table.press(table.board, "Show ")
                table.sees(table.board, "Stake", "#offers")
                check(table, "staking on the board", table.board, "#stage", SHOWN)
                table.press(table.board, "Hide the hand")
            if moment == "claim" and cast is FOUR:
                assert table.board.locator(".suggestion").filter(has_text="Indignation").count() == 1
                table.accessible(moment, table.board)


@pytest.mark.parametrize("cast", [FOUR, EIGHT], ids=["four", "eight"])
def test_a_small_phone_shows_what_its_player_must_decide_beside_a_board_that_fits(browser, cast):
    with staged(browser, lambda: Campaign(cast), *list(cast)[:4]) as table:
        table.do(lambda _: [table.server.site.game.seats.give(name, name) for name in list(cast)[4:]])
        for moment, player in moments(table, to_the_end=False):
            phone = table.phones[player]
            if moment in ("arrival", "second scene", "second midnight"):  # Else it has more room than with no phones.
                check(table, moment, table.board, "#stage", SHOWN)
            check(table, moment, phone, "#focus", NEEDED)
            if moment == "party":
                assert phone.locator("#offers .pick .card").count() == 9
                assert sight.out_of_view(phone, "#offers .pick .card") == []
                phone.locator("#offers .pick:has(.card)").first.tap()
                assert phone.locator("#offers .pick:has(.card) input:checked").count() == 1
            if moment == "scene":
                assert "left" in phone.locator("#timer").inner_text()
                assert sight.out_of_view(phone, "#timer") == []
            if moment == "year two":
                assert "but nobody comes to watch" in phone.locator("#stage .binding").inner_text()
            if moment in ("party", "challenge") and cast is FOUR:
                table.accessible(moment, phone)
