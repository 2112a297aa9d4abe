"""Hearts in play, on the smallest phones and on the board."""

import pytest

from tests.games.hearts.at_pages import KAI_WINS, PLAYERS, SOL_WINS
from tests.playing import Game
from tests.playing import table as table_file
from tests.ui.web.gathering import staged
from tests.ui.web.hearts_evening import a_tournament
from tests.ui.web.sight import out_of_view

pytestmark = pytest.mark.real

LONG = {
    "Mira": "Wilhelmina Featherstonehaugh-Smythe",
    "Kai": "Professor Maximilian von Thunderclap",
    "Sol": "Bartholomew Montgomery the Third",
    "Zed": "Countess Anastasia Cumberbatch",
}
CARDS = (
    "Pancake Dragon, Waffle Wyrm, Time Travel Toaster, Syrup Elemental, Marmalade Behemoth, Crumpet Knight",
    "Chrome Phantom, Nitro Ghost, Midnight Carburettor, Exhaust Serpent, Sidecar Paladin, Throttle Witch",
)


def carnival(*duels, **changes):
    return lambda: Game("carnival", mode="hearts", source="keyboard", duels=list(duels), **changes)


def text(table, page, region):
    table.wait(page)
    return " ".join(page.locator(region).first.text_content().split())


def roll(table, page, first, second):
    for die, face in (("first", first), ("second", second)):
        page.locator(f"#offers label.pick:has([name={die}])", has_text=str(face)).click()
    table.press(page, "I rolled")


def test_a_tournament_is_played_from_phones_with_nothing_shown_ahead_of_its_telling(browser):
    def look(phase, *pages):
        table.in_sight(f"hearts-{phase}", *pages)
        table.accessible(phase, *pages[-1:] * (phase in ("roll", "epilogue")))
        seen[phase] = [text(table, page, "#stage") for page in pages]
        if phase == "speech":
            assert [text(table, phone, "#offers") for phone in others] == ["More: Go on without Ben"] * 2
            assert "Winner" not in text(table, pages[1], "#focus")
        assert ("keepsake" in table.offers(table.board)) == (phase == "end")

    with staged(browser, carnival(KAI_WINS, dice="virtual"), *PLAYERS) as table:
        seen, others = {}, [table.phones["Ana"], table.phones["Cyrus"]]
        a_tournament(table, look)
        assert seen["speech"] == seen["called"]
        assert "press Finishing Move" in text(table, table.board, "#captions")


def test_each_phone_shows_what_its_player_must_decide_and_no_tap_spoils_it(browser):
    with staged(browser, carnival(KAI_WINS, KAI_WINS, SOL_WINS), *PLAYERS) as table:
        board, (ana, ben, cyrus) = table.board, table.phones.values()

        table.press(cyrus, "Kai", within="Another Failure")
        roll(table, cyrus, 6, 6)
        table.hear("Set Kai's Drive to five.")
        table.press(ben, "Money", within="Time to Duel")
        for page, region in ((board, "#stage .roll"), (ben, "#focus")):
            assert "Money +2 · -1 penalty" in text(table, page, region)
        table.in_sight("hearts-dice", board, ben, ana)

        roll(table, ben, 1, 3)
        assert [" ".join(each.split()) for each in ben.locator("#offers button").all_text_contents()] == [
            "No Drive 5: Lose control and 1 Drive",
            "2 Drive 7: Gain 1 Drive and lose control",
            "5 Drive 10: Gain 2 Drive and keep control",
        ]
        assert out_of_view(ben, "#focus .dice, #focus .count") == []
        table.in_sight("hearts-spend", board, ben)
        table.press(ben, "5 Drive")

        table.press(ben, "Steal", within="Shadow Game")
        table.say(cyrus, "done")
        assert "Taken" not in text(table, board, "#stage")
        table.press(ben, "Done")
        for page, region in ((board, ".duellist.right"), (ana, "#mine")):
            assert "Taken by Kai Pancake Dragon" in text(table, page, region)
            assert "Favourite" not in text(table, page, region)
        assert "Taken from Mira Pancake Dragon" in text(table, ben, "#mine")
        table.in_sight("hearts-theft", board, ana)

        table.choose(ana, "Set life points")
        assert [each.strip() for each in ana.locator("#menu details[open] .pick").all_text_contents()] == ["Mira"]
        table.press(ana, "Close")

        table.hear("Call the duel.", "Kai: Finishing move.", "Kai: Six and six.")
        table.in_sight("hearts-swap", board, ana, cyrus)
        table.press(ben, "Keep my stats")
        assert not any("Next Duel" in table.offers(page) for page in (board, ben, cyrus))
        table.press(ana, "Heart", within="Swap two stats")
        table.in_sight("hearts-between", board, cyrus)
        assert "Next Duel" not in table.offers(cyrus)
        table.in_sight("hearts-scene", ana)
        table.press(ana, "Next Duel")

        table.hear("Call the duel.", "Kai: Finishing move.", "Kai: One and one.")
        table.in_sight("hearts-price", board, ana)
        table.write(ana, ana.locator("#offers input"), "your motorbike")
        table.press(ana, "Name it")
        assert not any("Next Duel" in table.offers(page) for page in (board, ana, cyrus))
        table.in_sight("hearts-consent", ben)
        table.choose(cyrus, "Go on without Ben")
        table.sees(board, "none is owed", "#captions")

        table.choose(cyrus, "Have the Facilitator play someone")
        table.write(cyrus, cyrus.locator("#menu details[open] input"), "the judge")
        cyrus.keyboard.press("Enter")
        table.sees(board, "A scene with The Judge", "#waiting")
        table.seat("Dee")
        table.sees(table.phones["Dee"], "Welcome, Dee", "#captions")


def test_every_move_stays_in_view_under_a_roll_and_a_question_heads_only_its_owners_phone(browser):
    sheets = [each | {"song": ""} for each in table_file("carnival")["characters"]]
    sheets[0] |= {"special": "I Will Stop At Nothing"}
    with staged(browser, carnival(KAI_WINS, characters=sheets), *PLAYERS) as table:
        ana, ben, cyrus = phones = list(table.phones.values())
        table.hear("Kai: Time to duel with Skill.", "Kai: Six and six.")
        table.press(ben, "Skill", within="Time to Duel")
        roll(table, ben, 3, 2)
        table.press(ben, "No Drive")
        table.in_sight("hearts-telling", table.board, ana, cyrus)
        table.press(ana, "Play on")
        table.in_sight("hearts-rolled", table.board, *phones)
        assert [out_of_view(phone, "#offers .offer") for phone in phones] == [[]] * 3
        assert all(phone.locator("#focus .roll").count() for phone in phones)

        cyrus.locator("#play").evaluate("(it) => it.scrollBy(0, 30)")
        assert out_of_view(cyrus, ".scoreline") == []
        table.choose(cyrus, "Call the Duel")
        table.press(cyrus, "Yes")
        assert ["song" in text(table, phone, "#waiting") for phone in (*phones, table.board)] == [
            False,
            True,
            False,
            False,
        ]


def crowded():
    sheets = table_file("carnival")["characters"]
    sheets = [*sheets, sheets[2] | {"name": "Zed", "player": "Dee", "favourite_card": "Moth"}]
    renamed = [
        each
        | {"name": LONG[each["name"]], "player": f"{each['player']} Christopherson"}
        | {ties: [LONG.get(name, name) for name in each[ties]] for ties in ("friends", "rivals")}
        for each in sheets
    ]
    mira, kai = LONG["Mira"], LONG["Kai"]
    duel = {"between": [mira, kai], "winner": kai, "control": mira}
    game = carnival(duel, duel, characters=renamed)().hear("We both start with 4000 life points.")
    for name, cards in zip((mira, kai), CARDS, strict=True):
        game.hear(*(f"Facilitator, add {card} to {name}'s side." for card in cards.split(", ")))
    return game.hear(f"Set {mira}'s Drive to 12.")


def test_a_full_table_plays_from_the_board_alone_and_it_all_fits(browser):
    with staged(browser, crowded, phones=False) as table:
        board = table.board

        def look(phase):
            table.in_sight(f"hearts-crowded-{phase}", board)
            assert board.locator(".field .played").count() == 12
            assert out_of_view(board, ".dice, #sideline li") == []

        table.press(board, "Skill", within="Time to Duel")
        look("dice")
        roll(table, board, 1, 3)
        look("spend")
        table.press(board, "4 Drive")
        look("special")
        table.press(board, "Cyrus")
        look("sideline")
        table.press(board, "So That's Your Plan")
        roll(table, board, 6, 6)
        look("gift")
        table.press(board, "Give 1 to each")
        table.press(board, "Call the Duel")
        table.press(board, "Yes")
        look("called")
        table.press(board, "Finishing Move")
        roll(table, board, 6, 6)
        table.in_sight("hearts-crowded-swap", board)
        table.press(board, "Keep my stats")
        table.press(board, "Keep my stats")
        table.press(board, "Next Duel")
        table.sees(board, "The Final", "#title")
        table.accessible("crowded", board)


def test_a_player_of_two_characters_finishes_a_practice_duel_with_each_sheet_named(browser):
    def prepare():
        mira, _, sol = table_file("carnival")["characters"]
        pair = [mira | {"rivals": ["Baron Vex"], "friends": ["Sol"]}, sol | {"player": "Ana"}]
        duel = SOL_WINS | {"control": "Baron Vex"}
        return Game("carnival", mode="duel", source="keyboard", dice="virtual", characters=pair, duels=[duel])

    with staged(browser, prepare, "Ana") as table:
        ana = table.phones["Ana"]
        assert ana.locator(".sheet h2").all_text_contents() == ["Mira", "Sol"]
        table.in_sight("hearts-underdog", table.board, ana)
        table.press(ana, "Sol: Trap Card")
        table.in_sight("hearts-practice", ana)
        table.press(ana, "Sol: End my turn")
        table.press(ana, "Call the Duel")
        table.press(ana, "Sol: Finishing Move")
        table.say(ana, "Every clown that I ever met is holding my hand!")
        for words in ("No Drive", "Sol: Keep my moves", "Yes"):
            if words in table.offers(ana) and "A rematch" not in text(table, ana, "#waiting"):
                table.in_sight(f"hearts-practice-{words[:3]}", ana)
                table.press(ana, words)
        assert "Winner" in text(table, ana, "#focus")
        assert "Download the keepsake" in table.offers(ana)
        table.in_sight("hearts-rematch", table.board, ana)
