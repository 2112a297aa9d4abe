"""The lobby and the set-up forms, in Chromium."""

import pytest

from tests.ui.web import sight
from tests.ui.web.gathering import staged
from tests.ui.web.setting_up import Lobby

pytestmark = pytest.mark.real

LONG = ("Maximiliana Featherstone", "Bartholomew", "Christopher-James", "Wilhelmina", "Ed", "Flo", "Gus", "Hal")


def box(page, slot):
    return page.locator(f".form [name={slot}]")


def fill(page, **words):
    for slot, text in words.items():
        box(page, slot).fill(text)


def fault_at(page, slot):
    return page.locator(f".field-box:has([name={slot}]) > .fault").text_content()


def add(table, name, **how):
    table.board.get_by_label("Player's name").fill(name)
    table.press(table.board, "Add a player", **how)


def test_players_make_their_duellists_at_the_same_time(browser):
    with staged(browser, lambda: Lobby("hearts"), "Ana", "Ben", "Cy") as table:
        board, (ana, ben, cy) = table.board, table.phones.values()
        table.in_sight("hearts-forms", board, ana)
        assert sight.out_of_view(ana, ".form > .go") == sight.out_of_view(board, ".form > .go") == []
        fill(ana, name="Ben", pronouns="he/him", rivals="Maureen, a health inspector")
        fill(ben, name="Bo")
        fill(cy, name="Cleo")
        table.press(ana, "Ben's duellist", within="Ana's duellist")
        for slot in ("stat0", "stat1"):
            box(ana, slot).select_option(label="Luck: instinct")

        # Faults stand beside their fields, all at once.
        table.press(ana, "I'm ready", refused=True)
        assert fault_at(ana, "name") == "Ben is a player's name. Try another."
        assert fault_at(ana, "stat1") == "Luck is already your +2. Each stat is used once."
        assert sight.out_of_view(ana, ".field-box:has([name=name])") == []
        table.in_sight("hearts-faults", ana)
        table.accessible("forms", board, ana)
        fill(ana, name="Rex")
        box(ana, "stat1").select_option(label="Surprise me")
        table.press(ana, "I'm ready")
        table.press(ben, "I'm ready")
        table.sees(cy, "Rex, with", ".lobby")

        # Start waits for Cy, whose typing has outlasted the others' forms.
        fill(board, venue="In Jane's cottage", organiser="Vex, a heron", secret="The ham is alive")
        table.press(board, "Start the tournament")
        table.sees(board, "Waiting for Cy", ".lobby")
        table.in_sight("hearts-waiting", board, ana)
        table.press(cy, "I'm ready")
        setup = table.game.view.setup
        rex, *_ = sheets = setup.characters
        assert [each.name for each in sheets] == ["Rex", "Bo", "Cleo"]
        assert (rex.pronouns, rex.stats.luck, rex.rivals) == ("he/him", 2, ("Maureen", "Bo"))
        assert (setup.world.venue, setup.world.secret) == ("Jane's cottage", "the ham is alive")
        assert table.game.view.npcs["Vex"].role == "organiser"

        # What they left blank is dealt differently for each.
        assert [len({getattr(each, key) for each in sheets}) for key in ("deck", "stats", "special")] == [3, 3, 3]


def test_typing_outlasts_enter_a_reload_a_pause_and_an_undo(browser):
    with staged(browser, lambda: Lobby("decade"), "Ana", "Ben") as table:
        board, ana = table.board, table.phones["Ana"]
        fill(board, who="Retired spies")
        box(board, "who").press("Enter")
        assert board.evaluate("document.activeElement.name") == "how"
        table.press(board, "Beginner")
        fill(ana, character="Dot")
        table.in_sight("decade-forms", board, ana)
        table.press(ana, "I'm ready")
        table.press(board, "Undo", refused=True)
        table.press(board, "Undo")
        table.press(board, "Pause")
        table.hear("Facilitator, resume.")
        for page in (board, ana):
            page.reload()
        assert (box(board, "who").input_value(), box(ana, "character").input_value()) == ("Retired spies", "Dot")

        # A phone's topic reaches the table's form, and a spoken answer does too.
        ana.get_by_label("A topic that").fill("drowning")
        table.press(ana, "Keep a topic out")
        table.sees(board, "So far: drowning", ".form")
        assert "Ana" not in board.locator(".caption", has_text="drowning").first.text_content()
        table.hear("Facilitator, nothing.", "Facilitator, that's everyone.", "Facilitator, Ben.")
        assert box(board, "host").locator(":checked").text_content() == "Ben"

        # Half a Premise is finished for them.
        for phone in table.phones.values():
            table.press(phone, "I'm ready")
        table.press(board, "Start the game")
        setup = table.game.view.setup
        assert (table.game.state["phase"], setup.premise.who, setup.host) == ("arrival", "retired spies", "Ben")
        assert (setup.mix["Love"], table.game.view.players["Ana"].character) == (3, "Dot")


def test_the_board_alone_seats_nobody_silently(browser):
    with staged(browser, lambda: Lobby("hearts"), phones=False) as table:
        board = table.board
        table.press(board, "Start the tournament", refused=True)
        assert table.problems(board) == ["Nobody has joined yet. Add a player first."]
        add(table, "Ana")
        add(table, "ana", refused=True)
        assert table.problems(board) == ["Ana is already at the table. Add an initial or a nickname, as in Ana B."]
        table.in_sight("board-alone", board)
        add(table, "Anna")
        table.choose(board, "Rename a player")
        table.press(board, "Anna", within="Rename a player")
        board.get_by_label("New name", exact=True).fill("Ana B")
        table.press(board, "Rename a player", within="Rename a player")
        board.get_by_label("Fill in Ana B’s form").click()
        table.sees(board, "Ana B's duellist", ".form")
        table.press(board, "Second duellist")
        fill(board, second_name="Roo")
        table.in_sight("board-sheet", board)
        table.accessible("sheet", board)
        table.press(board, "I'm ready")
        table.press(board, "Start the tournament")
        table.press(board, "Start without waiting")
        sheets = table.game.view.setup.characters
        assert ([each.player for each in sheets], sheets[-1].name) == (["Ana", "Ana", "Ana B", "Ana B"], "Roo")


@pytest.mark.parametrize(("kind", "start"), [("duel", "Start the Duel"), ("decade practice", "Start the practice")])
def test_a_practice_takes_a_name_and_one_press(browser, kind, start):
    with staged(browser, lambda: Lobby(kind), phones=False) as table:
        table.in_sight(kind, table.board)
        table.board.get_by_label("Your name").fill("Ana")
        table.press(table.board, start)
        assert list(table.game.session.game.players(table.game.session.state)) == ["Ana"]


def test_a_full_lobby_fits_the_board_and_a_tv(browser):
    def full():
        lobby = Lobby("decade", *LONG)
        for name in LONG[:6]:
            lobby.send(name, character=f"Lord {name}")
        return lobby

    with staged(browser, full) as table:
        tv = table.open(table.link, viewport=sight.SMALL_BOARD)
        table.press(tv, "Show the board here")
        table.sees(tv, "as Lord Wilhelmina", ".lobby")
        assert tv.locator(".lobby .state").all_text_contents() == ["Ready"] * 6 + ["Not ready"] * 2
        table.in_sight("full", table.board, tv)
        table.press(table.board, "Start the game")
        table.sees(tv, "Waiting for Gus, Hal", ".lobby")
        table.in_sight("full-waiting", table.board)
