"""Hearts from phones and the board: whose moment it is, what is shown, and what there is to press."""

import re

import pytest

from agent.games.hearts.game import GAME
from agent.games.hearts.page_wording import pressed
from agent.storage.entries import Heard
from prompts import script
from tests.games.hearts.at_pages import KAI_WINS, PLAYERS, SOL_WINS, AtPages
from tests.playing import table


def speaking():
    """Kai's finisher is rolled, and he has yet to tell it."""
    return AtPages(KAI_WINS, SOL_WINS, dice="virtual").tap("Ben", "Call the Duel").tap("Ben", "Finishing Move")


def scheming():
    return AtPages(KAI_WINS).hear("Set Kai's Drive to three.").tap("Ben", "Shadow Game", option="Steal")


def swapping():
    return AtPages(KAI_WINS, SOL_WINS).finish("Ben", 6, 6)


def pricing():
    return AtPages(KAI_WINS).finish("Ben", 1, 1)


def haggling():
    return pricing().tap("Ana", "Name it", what="your motorbike")


def stealing():
    return AtPages(KAI_WINS).tap("Ben", "Say Goodbye to Exodia").roll("Ben", 6, 6)


def ending():
    return AtPages(KAI_WINS).finish("Ben", 6, 6)


MOMENTS = {speaking: "Ben", scheming: "Ben", swapping: "Ben", pricing: "Ana", haggling: "Ben", stealing: "Ben"}
MOMENTS |= {ending: "Ana"}
INTRUSIONS = (
    "done",
    "Facilitator, done",
    "Facilitator, next duel",
    "Facilitator, epilogue",
    "Facilitator, so that's your plan",
    "Facilitator, you tell us how it ends",
    "What a day this has been for all of us.",
    "Facilitator, no",
    "Facilitator, talk less",
)


@pytest.mark.parametrize("moment", MOMENTS)
def test_another_players_taps_and_lines_leave_a_moment_to_its_owner(moment):
    game, owner = moment(), MOMENTS[moment]
    before = game.state, game.shown()["waiting"], game.labels(owner, "big")
    assert (game.awaited[0], bool(before[2])) == (owner, True)
    assert [each.look for each in game.buttons("Cyrus")] == ["minor"]
    for line in INTRUSIONS:
        game.type("Cyrus", line)
        assert (game.state, game.shown()["waiting"], game.labels(owner, "big")) == before, line


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("way", ["going on", "leaving"])
def test_an_owner_who_has_gone_holds_nobody_up(moment, way):
    game, owner = moment(), MOMENTS[moment]
    waiting = game.shown()["waiting"]
    if way == "leaving":
        game.tap(None, "Someone is leaving", who=owner)
    else:
        game.press("Cyrus", game.buttons("Cyrus")[0], {})
    assert (game.outcome, game.shown()["waiting"] != waiting) == ("applied", True)
    assert any(game.labels(player, "big") for player in PLAYERS if player != owner or way == "going on")


def test_the_next_duel_waits_for_both_swaps_unless_it_is_called_aloud_or_in_the_terminal():
    game = swapping().tap("Ben", "Swap two stats", pair="Heart and Money")
    assert (game.view.pcs["Kai"].stats.heart, game.type("Ben", "next duel").outcome) == (2, "refused")
    assert "Waiting for Mira to swap" in game.said
    assert "Next Duel" in game.tap("Ana", "Keep my stats").said
    assert game.tap("Cyrus", "Next Duel").state["phase"] == "duel"
    assert swapping().hear("Sol: Next duel.").state["phase"] == "duel"


def test_only_a_price_that_was_agreed_is_collected():
    assert "collect from Kai: Kai's motorbike" in haggling().type("Ben", "yes").said
    dropped = (pricing().tap("Ana", "Ask no price"), haggling().hear("Sol: Facilitator, epilogue."))
    for game in (*dropped, haggling().type("Ben", "no").tap("Ana", "Ask no price")):
        assert ("none is owed" in game.said, "champion" in game.said) == (True, True)
        assert not re.search("collect|paid|motorbike", game.said)


def test_a_price_can_still_be_agreed_once_its_question_is_displaced():
    game = haggling().type("Cyrus", "Facilitator, new player").type("Cyrus", "Dee")
    assert "motorbike" in game.shown("Ben")["step"]
    assert "collect from Kai" in game.tap("Ben", "Agree").said


def test_the_x_card_reaches_a_price_that_was_typed_in_its_blank():
    game = haggling().hear("X-card.", "Facilitator, resume.")
    assert "motorbike" not in repr(game.session.journal.read())
    assert any(game.labels(player, "big") for player in PLAYERS)


def test_each_epilogue_is_ended_by_its_own_player():
    game = ending().tap("Ana", "Finish my epilogue").tap("Ben", "Tell it for me")
    assert game.awaited == ["Cyrus"]
    assert "The end" in game.type("Cyrus", "The aquarium is saved, and so are the clowns.").said


@pytest.mark.parametrize("moment", [speaking, scheming])
def test_nothing_is_shown_or_answered_ahead_of_a_speech(moment):
    game = moment()
    during, drive = game.shown("Ben"), game.tap("Ana", "How much Drive has everyone?").said
    game.hear("Facilitator, undo.")
    before = game.shown("Ben")
    assert {key for key in before if before[key] != during[key]} == {"waiting", "step"}
    assert game.tap("Ana", "How much Drive has everyone?").said == drive


def test_a_question_from_the_sheet_outlasts_another_players_move_and_has_its_own_buttons():
    sheets = [each | {"song": "", "why_win": ""} for each in table("carnival")["characters"]]
    game = AtPages(KAI_WINS, SOL_WINS, characters=sheets).tap("Cyrus", "Call the Duel").tap("Ana", "Trap Card")
    assert "Skip the question" in game.labels("Ben")
    assert game.type("Ben", "Born to Be Mild").view.pcs["Kai"].song == "Born to Be Mild"
    game.tap("Ben", "Finishing Move").roll("Ben", 4, 3).tap("Ana", "Keep my stats")
    assert game.tap("Ben", "Answer", text="I owe it to Nan").view.pcs["Kai"].why_win == "I owe it to Nan"


def test_a_play_that_was_typed_just_before_does_not_stand_for_a_speech():
    game = AtPages(
        KAI_WINS, dice="virtual", characters=[each | {"song": ""} for each in table("carnival")["characters"]]
    )
    game.type("Ben", "I summon Nitro Ghost, wreathed in blue flame.").tap("Ben", "Call the Duel")
    game.tap("Ben", "Finishing Move")
    assert game.labels("Ben") == ["Done: what happens?"]


def test_a_real_roll_shows_its_stat_and_forward_before_the_dice():
    game = AtPages().tap("Cyrus", "Another Failure", target="Mira").roll("Cyrus", 6, 6)
    roll = game.tap("Ana", "Time to Duel", stat="Skill").shown()["roll"]
    assert (roll.faces, roll.modifier, roll.forward) == (None, 2, -1)


def test_a_stolen_favourite_is_marked_on_both_sides_and_none_is_invented():
    cards = scheming().tap("Ben", "Done: what happens?").shown()["cards"]
    assert cards["Mira"] == [("Pancake Dragon", "lost", "Taken by Kai")]
    assert cards["Kai"][-1] == ("Pancake Dragon", "won", "Taken from Mira")


def test_a_phone_corrects_only_its_own_notes():
    game = AtPages().type("Ana", "We both start with 4000 life points.").type("Ben", "I summon Chrome Phantom.")
    lines = ("set Kai's life points to 1", "Kai loses 500 life points", "add Crab to Kai's side", "clear Kai's side")
    for line in (*lines, "remove Chrome Phantom from the field"):
        assert game.type("Ana", f"Facilitator, {line}").outcome == "refused"
    game.type("Ana", "Kai is on 1 life points").type("Ana", "Facilitator, set the life points to 9")
    assert game.shown()["life"] == {"Mira": (True, 9), "Kai": (True, 4000)}
    assert game.shown()["cards"]["Kai"] == [("Chrome Phantom", "played", "")]
    assert game.type(None, "Facilitator, set Kai's life points to 1").shown()["life"]["Kai"] == (True, 1)


@pytest.mark.parametrize(("dice", "amounts"), [((3, 3), [0, 2]), ((1, 3), [0, 1, 4]), ((1, 1), [0, 3])])
def test_only_amounts_of_drive_that_change_the_result_are_offered(dice, amounts):
    game = AtPages().hear("Set Mira's Drive to four.").tap("Ana", "Time to Duel", stat="Skill").roll("Ana", *dice)
    [field] = game.buttons("Ana")[0].fields
    assert [each.value for each in field.options] == amounts
    assert len({each.hint for each in field.options}) == len(amounts)
    if 1 not in amounts:
        assert (game.type("Ana", "I spend one Drive").outcome, game.drive("Mira")) == ("refused", 4)


def test_a_latecomer_is_seated_by_the_very_name_that_they_gave():
    game = speaking()
    joining = GAME.seating(game.session.transaction(), "Jo and Co")
    game.session.press(Heard(text="", source="keyboard", page=True), joining)
    assert (list(GAME.players(game.session.state))[-1], game.awaited) == ("Jo and Co", ["Ben"])
    assert GAME.seating(ending().session.transaction(), "Dee") is None


@pytest.mark.parametrize("moment", [AtPages, lambda: AtPages().finish("Ana", 6, 6)])
def test_every_entry_of_the_menu_works(moment):
    words = {"Take a card off the field": "Crab", "Correct the story": "Sol took the locket", "Look": "Sol"}
    words |= {"Have the Facilitator play someone": "the judge", "Someone is joining": "Dee", "Change a": "moths"}
    game = moment().type("Ana", "I summon Crab.")
    for button in (each for each in game.menu("Ana") if each.intent):
        text = next((said for label, said in words.items() if button.label.startswith(label)), "12")
        text = "Sol and Mira in the hall" if "scene" in button.label else text
        answers = {field.slot: ["0" if field.options else text] for field in button.fields}
        if game.press("Ana", button, answers).reply.entry.undoable:
            assert game.said, button.label
            game.hear("Facilitator, undo.")
        assert (game.outcome in ("applied", "answered"), bool(game.said)) == (True, True), (button.label, game.said)


def test_no_coaching_quotes_a_phrase_that_has_a_button():
    lines = script("hearts/lines", "hearts/tournament") | GAME.wordings("help")
    quoted = {phrase for ways in lines.values() for way in ways for phrase in re.findall('"(.+?)"', pressed(way))}
    assert quoted == {"{special}", "a scene with {other}", "change my move to {move}"}
    game = AtPages().tap("Ana", "Call the Duel")
    assert "press Finishing Move" in game.said
    assert "pressing Finishing Move" in game.type("Ben", "Facilitator, next duel").said
    game.hear("Facilitator, undo.").session.adjust(aloud=True, phones=frozenset())
    assert '"finishing move"' in game.hear("Facilitator, call the duel.", "Facilitator, next duel.").said
