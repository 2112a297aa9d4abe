"""Decade in a browser: whose moment it is, and the buttons that see it through."""

import pytest

from rules.decade.cards import Emotion
from tests.games.decade.party import KISSES, NAMES, Party, newcomers
from tests.ui.web import sight
from tests.ui.web.decade_evening import fill_in, pick_up, stake
from tests.ui.web.gathering import staged

pytestmark = pytest.mark.real
EIGHT = ("Jane", "Bartholomew", "Anastasia", "Christopher", "Wilhelmina", "Maximilian", "Evangeline", "Montgomery")


def facts(table, name):
    return table.do(lambda game: game.player(name)["facts"])


def test_the_first_challenge_is_named_kept_changed_and_cancelled_and_takes_a_fact_off_the_sheet(browser):
    with staged(browser, lambda: Party().in_scene().hear("Iris: Lovely weather."), "Jane", "Mark") as table:
        jane, mark = table.phones.values()
        table.press(mark, "Jane", within="Add a fact")
        fill_in(table, mark, "Add a fact", "The fact", "she stole the takings")
        for taking_back in ("Undo", "Cancel"):
            table.press(jane, "Challenge!")
            table.sees(mark, "Jane Challenges Mark", "#waiting")
            assert "Challenge!" not in table.offers(mark)
            table.press(jane, taking_back)
            table.sees(mark, "The Scene is on", "#waiting")
            assert "stole the takings" in facts(table, "Jane")
        table.press(jane, "Challenge!")
        table.press(jane, "Iris", within="Challenge someone else")
        table.press(jane, "1", within="Jane Challenges Iris")
        table.press(jane, "Withdraw my Challenge")
        table.press(jane, "Challenge!")
        table.press(jane, "2", within="Jane Challenges Mark")
        table.press(mark, "Yield")
        table.sees(jane, "Jane, hand 2 cards to Mark", "#captions")
        assert "stole the takings" not in facts(table, "Jane")


def test_an_objection_a_swap_and_a_resolution_wait_for_their_answers(browser):
    with staged(browser, lambda: Party().at_claims().hear("Mark: I claim them all."), "Jane", "Mark", "Iris") as table:
        jane, mark, iris = table.phones.values()
        table.press(jane, "Fear", within="Object to Mark")
        assert not {"Claim", "Agree"} & set(table.offers(iris).split())
        table.press(iris, "Don't second it")
        for _ in ("Linda", "Raoul"):  # The board takes each of their seats in turn.
            table.press(table.board, "Don't second it")
        table.press(iris, "All of them")
        table.press(jane, "Agree: Iris keeps")
        assert "econd" not in table.offers(mark)
        table.hear("Jane: Facilitator, skip to midnight.", *KISSES, "Mark: Facilitator, swap my Envy for Love.")
        assert "Time for Resolutions" not in table.offers(jane) + table.offers(table.board)
        table.press(iris, "Agree to the swap")
        table.press(jane, "Time for Resolutions")
        table.press(jane, "Iris", within="Break the tie")
        table.press(iris, "2", within="Make a Resolution")
        fill_in(table, iris, "Make a Resolution", "What happens", "I buy a goat")
        table.press(jane, "2", within="Pledge")
        assert "Settle it" not in table.offers(iris)
        table.choose(iris, "Go on without")
        table.sees(mark, "can still pledge", "#captions")
        table.do(lambda game: game.wait(seconds=20))
        table.press(iris, "Go on without")
        table.sees(jane, "Word the catch", "#offers")

        iris.get_by_role("button", name="Fix: Strength 2").evaluate("(it) => it.click()")
        iris.get_by_label("The right words").fill("I buy a boat")
        table.press(iris, "Reword it", within="Reword it")
        assert facts(table, "Iris")[-1] == "buys a boat"


def test_a_hand_stays_its_owners_and_ticked_cards_outlast_a_guest_joining(browser):
    def invited():
        return Party(cards="virtual").started().hear("Mark: I invite Iris and Jane.", "Iris: I join.")

    with staged(browser, invited, "Mark", "Jane") as table:
        mark, jane = table.phones.values()
        hand = table.do(lambda game: game.session.state.faces.hands["Mark"])
        lacking, before = next(card for card in Emotion if card not in hand), jane.locator("#captions").text_content()
        table.write(mark, mark.get_by_label("Say something"), f"I stake {lacking}")
        mark.keyboard.press("Enter")
        table.sees(mark, f"short of {lacking}", "#problem")
        table.say(mark, "Facilitator, my hand.")
        table.sees(jane, "Mark, your cards are on your phone", "#captions")
        heard = jane.locator("#captions").text_content().removeprefix(before)
        assert [word for word in (lacking, "can't") if word in heard] == []
        table.press(mark, hand[0], within="Stake")
        table.press(jane, "Join the Scene")
        table.sees(mark, "Up to 3 cards", "#offers")
        table.press(mark, "Stake", within="Stake")
        assert table.do(lambda game: game.player("Mark")["stake"]) == [hand[0]]


def test_a_latecomer_joins_by_phone_and_only_open_sheets_take_a_fact(browser):
    with staged(browser, lambda: Party().hear(*(f"{name}: I pick up my cards." for name in NAMES)), "Jane") as table:
        table.seat("Sam")
        jane, sam = table.phones.values()
        table.sees(jane, "Add a fact", "#offers")
        assert [each.strip() for each in jane.locator("#offers .big label.pick").all_text_contents()] == ["Sam"]
        pick_up(table, sam, 3)
        table.sees(sam, "Jane starts the party", "#waiting")


def test_a_group_plays_a_scene_with_hidden_hands_from_the_board_alone(browser):
    with staged(browser, lambda: Party(cards="virtual").started(), phones=False) as table:
        board = table.board
        assert not board.locator("#offers legend", has_text="to act").count()
        staked = stake(table, board)
        table.press(board, "Iris", within="Invite")
        table.press(board, "Invite", within="Invite")
        for label in ("Join the Scene", "Stake nothing", "Start the Scene"):
            table.press(board, label)
        table.choose(board, "Have Spare Chair play an NPC")
        table.write(board, board.locator("#menu").get_by_label("Who?"), "the barman")
        table.press(board, "Have Spare Chair", within="Have Spare Chair")
        table.press(board, "Linda", within="Challenge!")
        table.press(board, "Iris", within="Whom are you Challenging?")
        table.press(board, "1", within="Linda Challenges Iris")
        table.press(board, "2", within="Counter with")
        table.press(board, "End the Scene")
        table.press(board, staked, within="Claim")
        table.press(board, "Agree: Mark keeps")
        assert table.do(lambda game: game.player("Mark")["kept"]) == {staked: 1}


def test_a_stake_from_sixteen_cards_fits_a_small_phone(browser):
    def flush():
        game = newcomers(mix="classic", seed=3).hear(
            "We all pick up ten cards.", "Jane: Facilitator, start the party with Mark."
        )
        return game.hear("Linda: Challenge Mark, six cards.", "Mark: I yield.")

    with staged(browser, flush, "Mark") as table:
        mark = table.phones["Mark"]
        assert mark.locator("#offers .big .pick .card").count() == 16
        assert mark.locator("#offers .big .Shamelessness").count() == 2  # The longest name.
        table.in_sight("sixteen", mark)
        table.hear("Mark: I invite Jane and Raoul.", "We all join.")
        assert sight.out_of_view(mark, "#offers .pick .card") == []
        table.in_sight("sixteen-joined", mark)


@pytest.mark.parametrize("cards", ["virtual", "physical"])
def test_what_is_awaited_fits_a_small_phone_with_eight_players_and_full_hands(browser, cards):
    host, rival, *others = EIGHT

    def hand(game, name):
        return ", ".join(sorted(game.session.state.faces.hands.get(name, list(Emotion)[2:]))[:8])

    with staged(browser, lambda: newcomers(*EIGHT, cards=cards, mix="classic"), host) as table:

        def after(phase, *lines):
            table.hear(*lines)
            assert table.phones[host].locator("#offers .big").count(), phase
            table.in_sight(f"eight-{cards}-{phase}", table.phones[host])

        after("door", "We all pick up ten cards.")
        after("stake", f"Facilitator, start the party with {host}.")
        held, theirs = (table.do(lambda game, name=name: hand(game, name)) for name in (host, rival))
        first, rest = held.split(", ", 1)
        after("invite", f"{host}: I stake {first}.")
        table.hear(f"{host}: I invite everyone.", "We all join.", f"{host}: I stake {rest}.")
        table.hear(f"{rival}: I stake {theirs}.", "Facilitator, start the scene.")
        table.hear(f"{others[0]}: Challenge {host}, nine cards.", f"{host}: I yield.")
        after("counter", f"{others[1]}: Challenge {host}, one card.")
        after("whom", f"{host}: I yield.", "Nobody knows who said this.", f"{host}: Challenge!")
        after("bid", f"{host}: {rival}.")
        after("claims", f"{host}: I withdraw.", "End scene.")
        after("claim", f"{rival}: I claim them all.")
        after("kiss", f"{host}: I claim them all.", f"{rival}: Agreed.", "Facilitator, skip to midnight.")
        after("lonely", *(f"{name}: I kiss nobody." for name in (host, *others)), f"{rival}: I kiss the waiter.", "No.")
        table.hear(f"{host}: I discard {first}.", "Facilitator, time for resolutions.")
        for name in (host, rival)[:: 1 if table.do(lambda game: game.state["turn"]) == host else -1]:
            if name == host:
                after("resolve")
            table.hear(f"{name}: Facilitator, six points: I get my show back.")
            if name == rival:
                after("pledge")
            table.hear("Facilitator, settle it.")
