"""Hearts from phones and the board: whose moment it is, what is shown, and what there is to press."""

import re

import pytest

from agent.games.hearts.game import GAME
from agent.games.hearts.page_wording import pressed
from agent.storage.entries import Heard
from prompts import script
from tests.games.hearts.at_pages import KAI_WINS, PLAYERS, SOL_WINS, AtPages
from tests.playing import table

pytestmark = pytest.mark.thorough


def speaking():
    """Kai's finisher is rolled, and he has yet to tell it."""
    return AtPages(KAI_WINS, SOL_WINS, dice="virtual").call("Ben").tap("Ben", "Finishing Move")


def winning():
    game = AtPages(KAI_WINS, SOL_WINS, dice="virtual").call("Ben").hear("Set Kai's Drive to zero.")
    return game.tap("Ben", "Finishing Move")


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


def trapping():
    return AtPages(KAI_WINS).tap("Ana", "Trap Card")


def between(**blanks):
    sheets = [each | blanks for each in table("carnival")["characters"]]
    game = AtPages(KAI_WINS, SOL_WINS, characters=sheets, talk="quiet").finish("Ben", 4, 3)
    return game.tap("Ana", "Keep my stats")


def chatting():
    return between().tap("Ben", "A scene with", who="Baron").type("Ben", "What do you want from me?")


def confiding():
    return between().tap("Ben", "Play a scene", text="Kai and Mira on the roof")


def wondering():
    return between(why_win="")


MOMENTS = {speaking: "Ben", scheming: "Ben", swapping: "Ben", pricing: "Ana", haggling: "Ben", stealing: "Ben"}
MOMENTS |= {ending: "Ana", chatting: "Ben", wondering: "Ben"}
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
    assert [each.look for each in game.buttons("Cyrus") if each.label != "A scene with"] == ["minor"]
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
        game.press("Cyrus", next(each for each in game.buttons("Cyrus") if each.look == "minor"), {})
    assert (game.outcome, game.shown()["waiting"] != waiting) == ("applied", True)
    assert any(game.labels(player, "big") for player in PLAYERS if player != owner or way == "going on")


def test_the_next_duel_waits_for_both_swaps_unless_it_is_called_aloud_or_in_the_terminal():
    game = swapping().tap("Ben", "Swap two stats", pair="Heart and Money")
    assert (game.view.pcs["Kai"].stats.heart, game.type("Ben", "next duel").outcome) == (2, "refused")
    assert "Waiting for Mira to swap" in game.said
    assert "Next Duel" in game.tap("Ana", "Keep my stats").said
    assert game.tap("Ana", "Next Duel").state["phase"] == "duel"
    assert swapping().hear("Sol: Next duel.").state["phase"] == "duel"


def test_a_scene_is_ended_only_by_someone_who_is_in_it():
    for game, aside in ((chatting(), "Mira, come and look at this."), (confiding(), "Baron Vex, who are you?")):
        waiting = game.shown()["waiting"]
        for line in ("next duel", "end scene", "I want a scene with Baron Vex", aside):
            game.type("Cyrus", line)
            assert game.shown()["waiting"] == waiting, line
        assert game.tap("Ben", "End the scene").tap("Cyrus", "Next Duel").state["phase"] == "duel"
    assert chatting().tap("Ben", "Next Duel").state["phase"] == "duel"
    assert "Next Duel" not in confiding().labels("Ben")
    assert chatting().hear("Sol: Next duel.").state["phase"] == "duel"


def test_a_question_between_duels_waits_for_its_answer_and_never_follows_into_the_next_duel():
    game = wondering().type("Ana", "That was close.").type("Cyrus", "So close.").type("Ana", "Tea, anyone?")
    assert game.tap("Ben", "Answer", text="My Nan is watching").view.pcs["Kai"].why_win == "my Nan is watching"
    assert "Next Duel" in wondering().tap("Ben", "Skip the question").labels("Cyrus")
    left = wondering().tap("Cyrus", "Go on without Ben").tap("Cyrus", "Next Duel")
    for game in (left, wondering().tap("Ben", "Next Duel")):
        assert (game.state["phase"], game.session.history.question) == ("duel", None)


def test_a_question_in_a_duel_is_its_owners_headline_alone_and_outlasts_anothers_speech():
    sheets = [each | {"song": "", "special": "Shadow Game"} for each in table("carnival")["characters"]]
    for ending in ("", "Behold, the shadows rise to swallow your whole deck!"):
        game = AtPages(KAI_WINS, characters=sheets).hear("Set Mira's Drive to three.").call("Ben")
        assert [game.shown(player)["aside"] for player in ("Ben", None)] == [False, True]
        game.tap("Ana", "Shadow Game", option="Steal")
        if ending:
            game.type("Ana", ending)
        game.type("Ben", "Born to Be Mild")
        assert (game.view.pcs["Kai"].song, bool(game.said)) == ("Born to Be Mild", True)
        assert (game.shown()["waiting"] == "Mira has the floor") == (not ending)


def test_whoever_is_asked_how_they_took_control_is_waited_for():
    game = trapping()
    assert "Sol" not in game.said
    assert (game.awaited, game.labels("Cyrus")) == (["Ana"], ["Go on without Ana"])
    for player, line in (("Cyrus", "so that's your plan"), ("Ben", "trap card"), ("Ben", "call the duel")):
        assert "Waiting for Mira to tell" in game.type(player, line).said
    told, skipped = trapping().type("Ana", "It was a pit of syrup!"), trapping().tap("Ana", "Play on")
    for game in (told, skipped, trapping().tap("Cyrus", "Go on without Ana"), trapping().call("Ana")):
        assert "Earth to Joey" in game.labels("Cyrus")
    assert trapping().hear("Kai: Trap card.").view.duel.control == "Kai"


def test_a_spectator_calls_the_duel_from_the_menu_and_is_asked_first():
    game = AtPages(KAI_WINS)
    assert game.labels("Cyrus", "minor") == ["Call the Duel"]
    assert "Call the Duel" not in game.type("Cyrus", "Facilitator, what can I do?").said
    assert not game.tap("Cyrus", "Call the Duel").type("Cyrus", "no").view.duel.announced
    assert "Kai and Mira" in game.type("Cyrus", "call the duel").said
    assert game.type("Cyrus", "yes").view.duel.announced == "Kai"


def test_a_move_is_found_in_a_typed_line_with_its_card():
    game = AtPages(KAI_WINS).type("Ana", "You activated my trap card! Black Hole!").type("Ana", "yes")
    assert (game.view.duel.control, "Play on" in game.labels("Ana")) == ("Mira", False)
    game.type("Ana", "My trap is Chili Oil Spill! I believe in my dumplings, I roll heart").type("Ana", "yes")
    assert (game.view.duel.roll.stat, game.shown()["cards"]["Mira"][-1].name) == ("Heart", "Chili Oil Spill")


def test_a_move_that_is_being_asked_about_has_one_set_of_buttons():
    game = AtPages(KAI_WINS).type("Ben", "time to duel")
    assert len([each for each in game.buttons("Ben") if each.fields]) == 1


def with_moves(**moves):
    sheets = [each | moves for each in table("carnival")["characters"]]
    return AtPages(KAI_WINS, characters=sheets)


def test_a_reset_says_that_it_may_change_nothing_and_then_that_it_did_not():
    game = with_moves(special="I Will Stop At Nothing").hear("Set Mira's Drive to three.").call("Ben")
    [options] = [each.fields[0].options for each in game.buttons("Ana") if each.label == "I Will Stop At Nothing"]
    assert "may change nothing" in options[-1].hint
    game.tap("Ana", "I Will Stop At Nothing", option="Reset")
    assert "Kai will still win" in game.tap("Ana", "Done: what happens?").said


def test_a_card_that_is_won_back_for_a_friend_is_told_as_theirs():
    sheets = [
        each | {"special": "Shadow Game" if each["name"] == "Kai" else "My Friends Are My Power"}
        for each in table("carnival")["characters"]
    ]
    game = AtPages(KAI_WINS, SOL_WINS, characters=sheets, talk="quiet")
    game.hear("Set Kai's Drive to three.", "Kai: Shadow Game: steal their favourite card.", "Kai: Done.")
    game.finish("Ben", 4, 3).hear("Next duel.", "Set Sol's Drive to three.")
    game.tap("Cyrus", "My Friends Are My Power", option="Recover").tap("Cyrus", "Done: what happens?")
    assert "Sol wins Pancake Dragon back for Mira" in game.said
    assert "Sol won Pancake Dragon back for Mira" in game.tap("Ana", "What has happened so far?").said
    assert "Mira has Pancake Dragon again" in game.finish("Cyrus", 6, 6).said


def test_a_roll_is_shown_until_play_moves_on_and_says_when_the_drive_is_not_there():
    def rolled():
        return AtPages(KAI_WINS).tap("Ben", "Time to Duel", stat="Skill").roll("Ben", 4, 3).tap("Ana", "Play on")

    assert rolled().shown()["outcome"] == "Gain 1 Drive and lose control"
    for game in (rolled().tap("Ben", "Trap Card"), rolled().call("Ben")):
        assert game.shown()["roll"] is None
    for drive, note in (("zero", " (Kai has none)"), ("one", " (Kai has only 1)"), ("two", "")):
        game = with_moves(finisher="Over Before it Even Started").hear(f"Set Kai's Drive to {drive}.")
        assert game.finish("Ben", 1, 1).shown()["outcome"] == f"Win, but they take 2 Drive{note}"


def test_a_price_keeps_the_words_that_it_was_given_in():
    for words in ("his monocle", "My spare keys", "I want a pony"):
        assert f"is {words}." in pricing().tap("Ana", "Name it", what=words).said
    assert "is his monocle." in pricing().type("Ana", "I'll take his monocle").said


def test_a_rematch_that_was_turned_down_is_no_longer_waited_for():
    game = AtPages(KAI_WINS, mode="duel").finish("Ben", 4, 3).tap("Ana", "Keep my stats")
    assert [game.shown()["waiting"], game.type("Ana", "no").shown()["waiting"]] == ["A rematch, or the end", "The end"]


@pytest.mark.parametrize(("moment", "news"), [(winning, "beat"), (scheming, "Pancake Dragon")])
def test_no_recap_gives_away_what_a_speech_has_yet_to_tell(moment, news):
    asked = [f"Facilitator, {words}?" for words in ("recap the last duel", "what happened between Kai and Mira")]
    game = moment()
    assert not any(news in game.type("Ana", line).said for line in asked)
    game.tap("Ben", "Done: what happens?")
    assert news in game.type("Ana", asked[0]).said


def test_only_a_price_that_was_agreed_is_collected():
    assert 'collect from Kai: "your motorbike"' in haggling().type("Ben", "yes").said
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
    game.type("Cyrus", "The aquarium is saved.").type("Cyrus", "And so are the clowns.")
    assert (game.awaited, game.session.game.lull_after(game.session.transaction())) == (["Cyrus"], None)
    assert "The end" in game.type("Cyrus", "done").said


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
    game = AtPages(KAI_WINS, SOL_WINS, characters=sheets).call("Ana").tap("Ana", "Trap Card")
    assert "Skip the question" in game.labels("Ben")
    assert game.type("Ben", "Born to Be Mild").view.pcs["Kai"].song == "Born to Be Mild"
    game.tap("Ana", "Play on").tap("Ben", "Finishing Move").roll("Ben", 4, 3).tap("Ana", "Keep my stats")
    assert game.tap("Ben", "Answer", text="I owe it to Nan").view.pcs["Kai"].why_win == "I owe it to Nan"


def test_a_play_that_was_typed_just_before_does_not_stand_for_a_speech():
    game = AtPages(
        KAI_WINS, dice="virtual", characters=[each | {"song": ""} for each in table("carnival")["characters"]]
    )
    game.type("Ben", "I summon Nitro Ghost, wreathed in blue flame.").call("Ben")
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
    game = moment().type("Ana", "I summon Crab.").hear("End scene.")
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
    game = AtPages().call("Ana")
    assert "press Finishing Move" in game.said
    assert "pressing Finishing Move" in game.type("Ben", "Facilitator, next duel").said
    game.hear("Facilitator, undo.").session.adjust(aloud=True, phones=frozenset())
    assert '"finishing move"' in game.hear("Facilitator, call the duel.", "Facilitator, next duel.").said


def test_a_duellist_who_calls_the_duel_on_another_player_is_asked_first_and_fate_is_explained():
    game = AtPages(KAI_WINS).tap("Ana", "Call the Duel")
    assert (game.view.duel.announced, "Call the Duel" in game.labels("Ana")) == (None, False)
    assert game.said.startswith("Ana, ")
    assert "fated winner" in game.type("Ana", "yes").said
    assert "fated winner" in game.type("Ana", "wait why does Kai win? I have more Drive").said
    assert "fated" not in game.type("Ana", "Facilitator, why does Kai have to win?").said
    assert AtPages(SOL_WINS).tap("Cyrus", "Call the Duel").view.duel.announced == "Sol"


def test_the_question_that_opens_a_duel_is_waited_for():
    def opening():
        return AtPages(KAI_WINS, characters=[each | {"look": ""} for each in table("carnival")["characters"]])

    assert opening().labels("Ana") == ["Go on without Ben"]
    assert "Waiting for Kai" in opening().type("Ana", "trap card").said
    ways = (("Ben", "Skip the question"), ("Ana", "Go on without Ben"))
    for game in (opening().type("Ben", "Silver hair and a huge scarf"), *(opening().tap(*way) for way in ways)):
        assert game.tap("Ana", "Trap Card").view.duel.control == "Mira"


def test_coaching_says_whom_a_missing_button_waits_for():
    game = AtPages(KAI_WINS).tap("Ben", "Time to Duel", stat="Skill").roll("Ben", 4, 3)
    assert re.search("First we hear from Mira.*press Trap Card", game.said)
    said = game.type("Cyrus", "Facilitator, what can I do?").said
    assert ("Waiting for Mira" in said, "Earth to Joey" in said) == (True, False)
    assert ("Duel waits for Kai" in wondering().said, "Next Duel" in wondering().said) == (True, False)
    assert "Still want to, Kai?" in AtPages(KAI_WINS, dice="virtual").tap("Ben", "Say Goodbye to Exodia").said


def joined(**changes):
    game = AtPages(**changes)
    game.session.press(Heard(text="", source="keyboard", page=True), GAME.seating(game.session.transaction(), "Dee"))
    return game


def made_own(game, **answers):
    return game.tap("Dee", "Play this duellist", stat0="Money", special="Shadow", finisher="Take", **answers)


def test_a_latecomer_gets_a_deck_that_nobody_has():
    dealt = joined().view.setup.characters[-1].deck
    game = joined(characters=[each | {"deck": dealt} for each in table("carnival")["characters"]])
    assert game.view.setup.characters[-1].deck != dealt


def test_a_latecomer_makes_their_duellist_their_own_before_its_first_move():
    game = joined()
    assert (game.labels("Dee", "form"), game.labels("Dee", "plain")) == (["Play this duellist"], [])
    assert "already a character" in made_own(game, name="kai").said
    own = made_own(game, name="Zed", deck="moths", favourite_card="The Lamp").view.pcs["Zed"]
    assert (own.deck, own.favourite_card, own.stats.money, own.special) == ("moths", "The Lamp", 2, "Shadow Game")
    assert (game.labels("Dee", "form"), "Earth to Joey" in game.labels("Dee", "plain")) == ([], True)
    assert "moths" not in repr(game.hear("X-card.", "Facilitator, resume.").session.journal.read())
    assert joined().tap("Dee", "So That's Your Plan").labels("Dee", "form") == []
    paid = joined()
    assert "keeps that name" in made_own(paid.hear("Set Dee's Drive to one."), name="Zed").said


def test_a_latecomers_new_name_reaches_the_plan_and_the_x_card_takes_it_from_there():
    def planned(game):
        return {name for duel in game.session.state.fate.plan for name in duel.between}

    game = joined(duels=[]).tap(None, "Someone is leaving", who="Cyrus")  # The Duels are planned afresh.
    assert "Zorblax" in planned(made_own(game, name="Zorblax"))
    assert "Zorblax" not in repr(game.hear("X-card.", "Facilitator, resume.").session.journal.read())
    assert planned(game) <= game.view.cast.keys()


def test_misread_dice_are_pointed_to_undo():
    game = AtPages().tap("Ana", "Time to Duel", stat="Skill").roll("Ana", 3, 4)
    assert "press Undo" in game.type("Ana", "Facilitator, I rolled 1 and 5").said


def test_whoever_has_changed_one_move_keeps_the_other_by_name():
    moves = {"finisher": "My Heart Will Lead the Way", "special": "Shadow Game"}
    game = AtPages(KAI_WINS, SOL_WINS, characters=[each | moves for each in table("carnival")["characters"]])
    game.finish("Ben", 6, 6).tap("Ben", "Change a move to", move="Take a Chance")
    assert "Kai keeps Shadow Game." in game.tap("Ben", "Keep Shadow Game").said


def test_an_extra_duel_is_asked_about_in_words():
    game = with_moves(special="I Will Stop At Nothing").hear("Set Mira's Drive to three.")
    assert "whom will you duel next" in game.tap("Ana", "I Will Stop At Nothing", option="Duel").said


def test_a_taunt_that_misses_never_wounds_its_own_target():
    sheets = table("carnival")["characters"]
    sheets = [each | {"friends": ["Mira"], "rivals": ["Kai"]} if each["name"] == "Sol" else each for each in sheets]
    game = AtPages(KAI_WINS, characters=sheets).tap("Cyrus", "Another Failure", target="Mira").roll("Cyrus", 1, 1)
    assert "wound an old friend" in game.said
