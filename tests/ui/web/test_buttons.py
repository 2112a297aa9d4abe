"""Whole games by buttons alone, the forms, and corrected captions, with no server."""

from itertools import product
from random import Random

import pytest

from agent.audio.stt.talk_buttons import Holders
from agent.session.caption_corrections import amend, amendments
from agent.session.history import History
from agent.session.offered_buttons import offered
from agent.storage.entries import Heard
from agent.ui.web import rendering
from rules.game import Refused
from tests.games.decade.party import Party, newcomers
from tests.playing import Game
from tests.ui.web.setting_up import started

_STALLING = ("Add a fact", "Take back my Stake", "Challenge!", "Challenge by name", "Skip to midnight", "Pass")


def press(game, player, button, answers):
    says, intent = button.pressed(answers)
    heard = Heard(text=says, speaker=player, source="keyboard", page=True, seat=player)
    game.reply = game.session.press(heard, intent) if intent else game.session.hear(heard)


def labels(game, player):
    return [button.label for button in offered(game.session, player)]


def any_answers(button, rng):
    def answer(field):
        if not field.options:
            return [("3" if field.slot == "count" else "1") if field.number else "Joey"]
        count = rng.randint(max(1, field.least), min(field.most or 1, len(field.options)))
        return list(map(str, rng.sample(range(len(field.options)), count)))

    return {field.slot: answer(field) for field in button.fields}


def drawn(game, player, region):
    values = game.session.game.display(game.session.transaction(), player) | {"player": player}
    return rendering.region(game.session.game.name, region, values)


def playout(game, seed, *, until):
    """Every page is drawn at each new kind of moment."""
    rng, session, refusals, moments = Random(seed), game.session, [], set()
    players = [None, *session.game.players(session.state)]
    for _ in range(1500):
        if until(game.state):
            return refusals
        player = rng.choice(players)
        buttons = [each for each in offered(session, player) if each.label not in _STALLING or rng.random() < 0.15]
        if buttons:
            press(game, player, button := rng.choice(buttons), any_answers(button, rng))
            refusals += [(button.label, game.said)] * (game.outcome == "refused")
            if (moment := (button.label, game.state["phase"])) not in moments:
                moments.add(moment)
                for each, region in product({None, player}, ("title", "clock", "timer", "stage", "mine", "more")):
                    drawn(game, each, region)
            list(session.elapse(15))
    raise AssertionError(f"Stalled at {game.state}")


@pytest.mark.parametrize("seed", range(2))
def test_a_year_is_played_by_buttons_and_each_is_legal(seed):
    refusals = playout(newcomers(minutes=20, seed=seed), seed, until=lambda state: state["year"] == 2)
    assert [each for each in refusals if each[0] != "Add a fact"] == []


@pytest.mark.parametrize("dice", ["virtual", "physical"])
def test_a_tournament_is_played_by_buttons_and_each_is_legal(dice):
    game = started("hearts", "Ana", "Ben", "Cy", dice=dice)
    refusals = playout(game, 1, until=lambda _: game.session.game.display(game.session.transaction(), None)["crowned"])
    assert [each for each in refusals if each[0] != "Swap two stats"] == []
    final = game.session.state.view.finished[-1]
    assert f"<h2>{final.winner or ' and '.join(final.between)}</h2>" in drawn(game, None, "stage")


def test_a_resolution_is_shown_as_being_about_the_character():
    game = Party().at_resolutions()
    player = game.state["turn"]
    sentence = f"{game.session.state.view.players[player].called} buys a boat"
    game.hear(f"{player}: Facilitator, one point: {sentence}.")
    assert f"<q>{sentence}</q>" in drawn(game, None, "stage")
    game.hear("Facilitator, settle it.")
    assert f"<li>{sentence}</li>" in drawn(game, None, "stage")


def test_a_card_is_drawn_once_for_all_the_pages():
    game = Party().in_scene()
    drawn(game, None, "stage")
    card = rendering._environment("decade").globals["own"].card
    before = card.cache_info()
    drawn(game, "Iris", "stage")
    assert card.cache_info().misses == before.misses
    assert card.cache_info().hits > before.hits


def test_each_page_has_exactly_its_own_commands():
    game = Party().in_scene().hear("Linda: Challenge Iris, three cards.")
    assert labels(game, "Iris")[:2] == ["Yield", "Counter with"]
    assert (labels(game, "Mark"), labels(game, None)) == (["Add a fact"], ["Add a fact"])
    game = Party().at_claims().hear("Mark: I claim Envy.")
    assert {"Agree: Mark keeps Envy", "Object to Mark's Envy"} <= {*labels(game, None)} & {*labels(game, "Jane")}
    assert labels(game, "Mark") == ["Add a fact"]
    assert labels(game.hear("Pause the game."), "Jane") == []


def test_a_question_to_someone_with_a_phone_is_not_answered_on_the_board():
    game = Party().in_scene().hear("Linda: Challenge Iris.")
    assert any("How many" in label for label in labels(game, None))
    game.session.adjust(phones=frozenset({"Linda"}))
    assert [any("How many" in label for label in labels(game, page)) for page in (None, "Linda")] == [False, True]


def test_during_a_vote_no_other_button_casts_one():
    game = Party().at_claims().hear("Mark: I claim Envy.", "Jane: Facilitator, can we vote?")
    assert "Vote yes" in labels(game, "Iris")
    assert not any(label.startswith("Agree") for label in labels(game, "Iris") + labels(game, None))


def test_the_board_has_no_hand_to_stake_from_while_the_others_are_away():
    game = newcomers("Jane", "Mark").hear("We all pick up six cards.", "Jane: Facilitator, start the party with Jane.")
    game.hear("Mark: Facilitator, Mark has to leave.")
    assert [button.label for button in offered(game.session, "Jane") if button.secret] == ["Stake"]
    assert "Stake" not in labels(game, None)


def test_a_command_that_awaits_its_rest_is_cancelled_or_undone_and_nothing_earlier_is():
    for calling_off in ("Facilitator, undo.", "No."):
        game = Game(source="keyboard").hear("Facilitator, set Mira's Drive to 3.", "Facilitator, time to duel.")
        assert "Cancel" in labels(game, "Ana")
        game.hear(calling_off)
        assert (game.session.history.question, game.drive("Mira")) == (None, 3)


def from_phone(game, player, text):
    game.reply = game.session.hear(Heard(text=text, speaker=player, source="keyboard", page=True, seat=player))
    return game.outcome


def test_a_seat_cannot_agree_answer_or_leave_for_another():
    game = Party().at_claims().hear("Mark: I claim Envy.")
    assert from_phone(game, "Mark", "We all agree.") == "refused"
    assert from_phone(game, "Mark", "Facilitator, Iris has to leave.") == "refused"
    game.hear("Linda: No.")
    assert from_phone(game, "Mark", "Facilitator, no.") == "refused"
    assert game.session.history.question.to == "Linda"
    assert from_phone(game, "Raoul", "Facilitator, Raoul has to leave.") == "applied"


def test_an_answer_that_was_not_offered_is_refused():
    game = Party().in_scene().hear("Linda: Challenge Iris, one card.")
    counter = offered(game.session, "Iris")[1]
    for answers in ({}, {"bid": ["99"]}, {"bid": ["0", "1"]}, {"by": ["Mark"]}):
        with pytest.raises(Refused):
            counter.pressed(answers)


def corrected(game, position, text, speaker):
    game.reply = amend(game.session, position, Heard(text=text, speaker=speaker, source="keyboard", page=True))


def test_the_latest_line_is_heard_afresh():
    game = Party().in_scene().hear("Linda: Challenge Iris, two cards.")
    corrected(game, wrong := game.reply.position, "Challenge Mark, three cards.", "Raoul")
    assert game.state["challenge"] == {"by": "Raoul", "defender": "Mark", "npc": None, "bid": 3}
    assert not amendments(game.session, wrong, None)
    corrected(game, game.hear("Mark: Aisle field.").reply.position, "I yield.", "Mark")
    assert (game.outcome, game.state["challenge"], game.session.history.story) == ("applied", None, [])
    saved = game.session.journal.read()
    assert "Aisle" not in repr(saved)
    assert History(game.session.game.rules, saved.entries).state == game.session.state


def test_earlier_talk_is_rewritten_and_an_earlier_command_is_left():
    game = Party().in_scene()
    command, talk = game.reply.position, game.hear("Mark: I envy your talons.").reply.position
    corrected(game.hear("Mark: End scene."), talk, "I envy your talent.", "Iris")
    assert [(each.speaker, each.text) for each in game.session.history.story] == [("Iris", "I envy your talent.")]
    assert "talons" not in repr(game.session.journal.read())
    with pytest.raises(Refused, match="moved on"):
        corrected(game, command, "I pass.", "Mark")


def test_rewritten_talk_keeps_its_cards_on_the_field():
    game = Game().hear("Ana: I summon the Pancake Wagon.")
    talk = game.reply.position
    corrected(game.hear("Ana: It smells of syrup."), talk, "I summon the Waffle Wagon.", "Ana")
    assert "Waffle Wagon" in game.hear("Facilitator, what is on the field?").said


def test_a_spoken_correction_survives_a_change_of_speaker_and_can_be_fixed_again():
    game = Party().in_scene().hear("Linda: Challenge Iris, two cards.", "Linda: No, I said Mark.")
    for speaker in ("Raoul", "Jane"):
        corrected(game, game.reply.position, "No, I said Mark.", speaker)
        assert game.state["challenge"] == {"by": speaker, "defender": "Mark", "npc": None, "bid": 2}


def test_late_words_go_to_whoever_held_the_button_as_they_were_said():
    holders = Holders(iter([1, 3, 3.2]).__next__)
    changes = [("Iris", True), ("Mark", True), ("Mark", False), ("Iris", False), ("Mark", True)]
    assert [holders.change(name, down=down) for name, down in changes] == [True, False, False, True, True]
    assert [holders.during(*span) for span in ((0.9, 3.3), (3.1, 5), (0, 0.5))] == ["Iris", "Mark", None]
