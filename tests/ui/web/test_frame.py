"""What every game's pages have around it, in Chromium: the captions, the menu, drafts, and seats on the board."""

import pytest

from tests.games.decade.party import Party, newcomers
from tests.playing import Game
from tests.ui.web import sight
from tests.ui.web.gathering import staged

pytestmark = pytest.mark.real
_AT_THE_END = "(it) => it.scrollHeight - it.scrollTop - it.clientHeight < 5"


def in_scene():
    return Party().in_scene()


def test_the_x_card_stays_in_reach_on_any_phone_whatever_is_open(browser):
    with staged(browser, in_scene, "Iris") as table:
        phone = table.phones["Iris"]
        for size in ({"width": 320, "height": 480}, {"width": 667, "height": 300}, sight.SMALL_PHONE):
            sight.resize(phone, size)
            for opened in ("All talk", "Back to the game", "Menu", "Sheets"):
                table.press(phone, opened)
                phone.get_by_role("button", name="X-card").click(trial=True)
                assert sight.out_of_view(phone, "#safety button") == []
            table.press(phone, "Close")
        table.in_sight("scene", phone)


def test_captions_go_on_following_and_are_fixed_disowned_and_claimed_with_one_tap(browser):
    with staged(browser, in_scene, "Iris", "Mark") as table:
        iris, mark = table.phones.values()
        table.hear(*(f"Mark: The tide has turned {count} times." for count in range(12)))
        table.hear("Facilitator, how does a Challenge work?")
        iris.locator("#widen.go").wait_for()
        iris.locator("#captions").tap()
        table.press(iris, "All talk")
        table.accessible("all talk", iris)
        assert len(sight.out_of_view(iris, ".caption")) <= iris.locator(".caption").count() - 8
        iris.locator("#captions").evaluate("(it) => it.scrollTo(0, 0)")
        table.press(iris, "Back to the game")
        assert iris.locator("#widen.go").count() == 0
        iris.get_by_label("Say something").tap()
        table.hear("Iris: I never liked the lamp.", source="microphone", recognised=True)
        table.wait(iris)
        assert iris.locator("#captions").evaluate(_AT_THE_END)

        mark.get_by_label("That was me: I never liked").tap()
        table.sees(table.board, "Mark I never liked the lamp.", "#captions")
        mark.get_by_label("Fix: I never liked").tap()
        mark.get_by_label("Who said it").select_option("Not me")
        table.accessible("fixing", mark)
        table.press(mark, "Fix it")
        table.sees(table.board, "Someone I never liked the lamp.", "#captions")
        table.say(mark, "This one is typed.")
        table.wait(iris)
        assert iris.get_by_label("This one is typed.").count() == 0


def test_the_menu_asks_and_shows_the_answer_and_closes(browser):
    with staged(browser, Game, "Ana") as table:
        phone = table.phones["Ana"]
        table.choose(phone, "Keep a topic out")
        table.accessible("menu", phone)
        table.press(phone, "Keep a topic out", within="Keep a topic out", refused=True)
        assert table.problems(phone) == ["Fill this in."]
        phone.get_by_label("The topic").fill("clowns")
        table.press(phone, "Keep a topic out", within="Keep a topic out")
        phone.locator("#menu").wait_for(state="hidden")
        assert "clowns" in table.do(lambda game: game.view.setup.avoid)
        table.choose(phone, "Where are we?")
        phone.get_by_role("button", name="Back to the game").wait_for()


def test_typed_words_and_ticked_cards_outlast_a_reload_a_pause_and_the_moves_of_others(browser):
    def party():
        opening = "We all pick up six cards.", "Jane: Facilitator, start the party with Mark."
        return newcomers().hear(*opening, "Mark: I invite Linda and Raoul.")

    with staged(browser, party, "Mark") as table:
        phone = table.phones["Mark"]
        phone.locator(".pick", has=phone.locator(".card")).nth(2).tap()
        phone.get_by_label("Say something").fill("Half a thou")
        ticked = phone.locator("[name=cards]:checked").get_attribute("data-key")
        table.hear("Linda: I join.", "Pause the game.", "Facilitator, resume.")
        for _ in range(2):
            table.wait(phone)
            assert phone.locator("[name=cards]:checked").get_attribute("data-key") == ticked
            assert phone.get_by_label("Say something").input_value() == "Half a thou"
            phone.reload()
            phone.locator("#table").wait_for()
        table.press(phone, "Stake", within="Stake")
        table.hear("Raoul: I join.", "Linda: I stake nothing.", "Raoul: I stake nothing.")
        table.wait(phone)
        phone.locator(".pick", has=phone.locator(".card")).first.tap()
        table.press(phone, "Start the Scene", refused=True)
        assert ("press Stake" in table.problems(phone)[0], table.do(lambda game: game.state["phase"])) == (
            True,
            "party",
        )
        table.press(phone, "Start the Scene")


def test_with_no_phones_the_board_has_each_seat_and_shows_a_hand_only_when_asked(browser):
    def party():
        return newcomers().hear("We all pick up six cards.", "Jane: Facilitator, start the party with Mark.")

    with staged(browser, party, phones=False) as table:
        board = table.board
        assert board.locator("#chairs [aria-pressed=true]").text_content().startswith("Mark")
        assert board.locator("#offers .card, #mine .card").count() == 0
        table.press(board, "Show the hand")
        board.locator("#offers .pick:has(.card)").first.click()
        table.in_sight("looking", board)
        table.accessible("looking", board)
        table.press(board, "Stake", within="Stake")
        assert len(table.do(lambda game: game.player("Mark")["stake"])) == 1
        assert board.locator("#offers .pick .card, #mine .card").count() == 0
        table.press(board, "Linda")
        board.get_by_placeholder("as Linda").wait_for()
        table.say(board, "What a night.")
        table.say(board, "Raoul: It is.")
        story = table.do(lambda game: game.session.history.story[-2:])
        assert [(each.speaker, each.text) for each in story] == [("Linda", "What a night."), ("Raoul", "It is.")]
