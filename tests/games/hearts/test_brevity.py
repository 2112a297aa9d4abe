"""It says what has changed, once, and lets the player finish."""

import pytest

from agent.games.hearts import field, notes
from agent.games.hearts import intents as i
from agent.storage.entries import Heard
from tests.games.hearts.test_practice import FINISH, mira
from tests.games.hearts.test_tournament import spotting
from tests.playing import Game

SPEECH = "With the ghost of my brother at the griddle, the whole arena drowns in syrup."


def on_field(game, name):
    return field.on_field(game.session.transaction(), game.view, name)


def test_only_the_drive_that_changed_is_said():
    game = Game().hear("Mira: Time to duel with Skill.", "Mira: Six and six.")
    assert "Mira rises to 3 Drive." in game.said
    assert "Vex 1" not in game.said
    game.hear("Mira: Time to duel with Money.", "Mira: One and one.")
    assert "Mira drops to 2 Drive; Baron Vex rises to 2 and takes control." in game.said


@pytest.mark.parametrize(("name", "said"), [("Odile Marsh", "Odile"), ("Big Sue", "Big Sue"), ("Iron Meg", "Iron Meg")])
def test_the_bookkeeping_uses_a_first_name_if_there_is_one(name, said):
    game = Game(characters=mira(name=name), duels=[], mode="duel").hear("Ana: Time to duel with Skill.")
    assert game.said == f"{said}, roll two dice for Skill."


def test_a_move_that_was_just_confirmed_by_name_isnt_named_again():
    game = Game("carnival", spot=spotting("trap_card")).hear("Kai: Not so fast, my motorbike was waiting underneath!")
    assert game.hear("Kai: Yes.").said.startswith("Kai drops to 0 Drive and takes control.")


def test_a_speech_may_take_several_lines():
    game = Game(dice="virtual").hear(*FINISH, f"Mira: {SPEECH}", "Mira: And then it sets.")
    assert game.said == ""
    assert "rolls" in game.hear("Mira: Done.").said


def test_a_typed_speech_goes_on_while_it_trails_off():
    game = Game(dice="virtual", source="keyboard").hear("call the duel", "finishing move")
    assert [game.hear(line).said for line in ("Listen, Vex.", "The syrup rises, and rises, and...")] == ["", ""]
    assert "rolls" in game.hear("It sets.").said


def test_a_pause_for_thought_doesnt_end_a_speech():
    game = Game(dice="virtual", source="microphone").hear("Call the duel.", "Finishing move.", SPEECH)
    assert game.session.lull_after() == Game(source="microphone").hear("I summon a crab.").session.lull_after()


def test_only_its_maker_says_that_a_speech_is_done():
    game = Game("carnival", dice="virtual").hear(*FINISH, f"Mira: {SPEECH}")
    assert "rolls" not in game.hear("Kai: Done.").said + game.hear("Kai: Oh no!").said
    assert "rolls" in game.hear("Kai: My motorcycles sink without a trace.").said


@pytest.mark.parametrize(("before", "asked"), [("Right then, here we go.", True), (SPEECH, False)])
def test_a_lead_in_is_no_narration_of_a_finisher(before, asked):
    game = Game(dice="virtual", source="keyboard").hear("call the duel", f"{before} Finishing move.")
    assert ("rolls" not in game.said) == asked


@pytest.mark.parametrize(("line", "asked"), [("Go on, I'll use my finisher.", True), (SPEECH, False)])
def test_a_line_that_was_taken_for_a_move_may_be_its_narration_too(line, asked):
    game = Game(dice="virtual").hear(FINISH[0])
    response = game.session.interpreter(Heard(speaker="Mira", text=line)).respond(i.Finish())
    assert bool(notes.floor_holder(response.tx)) == asked


@pytest.mark.parametrize(
    "grab", ["I sneak over and steal the Great Brass Fin!", "I destroy Gearjaw with my bare hands!"]
)
@pytest.mark.parametrize("then", [["Mira: No."], ["Mira: Yes.", "Mira: Six and six.", *["Facilitator, undo."] * 2]])
def test_a_theft_that_is_withdrawn_or_undone_moves_no_card(grab, then):
    game = Game().hear("Mira: Facilitator, add Gearjaw to Baron Vex's side.")
    game.session.adjust(models={"spot": spotting("exodia")})
    assert game.hear(f"Mira: {grab}").outcome == "asked"
    game.hear(*then)
    assert (on_field(game, "Mira"), "Gearjaw" in on_field(game, "Baron Vex")) == ([], True)


def test_goodbye_says_that_the_game_is_saved_only_if_it_is(tmp_path):
    assert Game(path=tmp_path / "game.sqlite").hear("Facilitator, quit.").said == "The game is saved. Goodbye!"
    assert Game().hear("Facilitator, quit.").said == "Goodbye!"
