"""Neither an undo nor a refusal gives a hand away."""

import pytest

from agent.session.caption_corrections import amend
from agent.session.session import Session
from agent.storage.entries import Heard
from rules.decade.cards import Emotion
from tests.games.decade.party import KISSES, NAMES, Party, newcomers

JANE, MARK = "Jane: I pick up six cards.", "Mark: I pick up six cards."
UNDO = "Facilitator, undo."


def hand(game, name):
    return game.session.state.faces.hands[name]


def dealt(**changes):
    game = newcomers(**changes).hear(*(f"{name}: I pick up three cards." for name in NAMES[:4]))
    return game.hear("Jane: Facilitator, start the party with Mark.")


def held_and_lacking(game):
    return hand(game, "Mark")[0], next(card for card in Emotion if card not in hand(game, "Mark"))


def in_order(game):
    """The hands that Jane and Mark would have had, with nothing undone."""
    return [hand(game.hear(JANE, MARK), name) for name in ("Jane", "Mark")]


@pytest.mark.parametrize(
    "lines",
    [
        (JANE, "Jane: Facilitator, my hand.", UNDO, MARK),
        (JANE, UNDO, JANE, UNDO, "Linda: Facilitator, fact about Mark: he sings.", UNDO, MARK),
        (JANE, "Facilitator, undo, and Mark picks up six cards."),
        ("Facilitator, Jane picks up six cards.", "No, I said Mark."),
        (JANE, UNDO, "Jane: Facilitator, use the friendship mix.", "Jane: Facilitator, use the classic mix.", MARK),
    ],
)
def test_cards_that_were_put_back_go_to_nobody_else_and_drawing_again_finds_no_better(lines):
    janes, marks = in_order(newcomers(mix="classic"))
    game = newcomers(mix="classic").hear(*lines)
    assert hand(game, "Mark") == marks != janes
    assert hand(game.hear(JANE), "Jane") == janes


def test_a_mended_caption_and_a_resumed_game_remember_them_too():
    janes, marks = in_order(newcomers())
    game = newcomers().hear(JANE)
    amend(game.session, game.reply.position, Heard(text="I pick up six cards.", speaker="Mark"))
    played = game.session.state
    game.session = Session(game.session.game, game.session.journal)
    assert game.session.state == played
    assert (hand(game, "Mark"), hand(game.hear(JANE), "Jane")) == (marks, janes)


def test_so_does_a_year_that_is_undone_and_begun_again():
    def at_the_next_door():
        kisses = [kiss.split(":")[0] + ": I kiss nobody." for kiss in KISSES if not kiss.startswith("Iris")]
        return dealt().hear("Jane: Facilitator, skip to midnight.", *kisses, "Facilitator, next year.")

    _, marks = in_order(at_the_next_door())
    assert hand(at_the_next_door().hear(JANE, UNDO, UNDO, "Facilitator, next year.", MARK), "Mark") == marks


def test_the_draw_for_an_npc_is_kept_for_its_player_as_well():
    game = dealt()
    game.hear("Facilitator, add a player called Sam.", "Sam: I pick up three cards.")
    game.hear(f"Mark: I stake {hand(game, 'Mark')[0]}.", "Mark: Facilitator, start the scene.")
    first, second = game.session.state.faces.draw[:2]
    assert first != second
    game.hear("Jane: Facilitator, I play Joey.", UNDO, "Linda: Facilitator, I play Joey.")
    assert hand(game, "Linda")[-1] == second


def test_the_table_is_told_what_becomes_of_the_cards():
    assert "nobody else will be dealt them" in newcomers().hear(JANE, UNDO).said
    assert "Shuffle the cards" in Party().hear(JANE, UNDO).said
    assert "cards" not in Party().started().hear("Mark: I stake Love.", UNDO).said


@pytest.mark.parametrize("line", ["I stake {}.", "I stake {} and I invite Jane.", "Facilitator, pay with {}."])
def test_only_its_owner_is_told_what_a_hand_lacks(line):
    game = dealt()
    _, lacking = held_and_lacking(game)
    game.hear(f"Mark: {line.format(lacking)}")
    assert game.outcome == "refused"
    assert lacking not in game.reply.entry.but(heard=None).model_dump_json()
    assert [(each.to, each.shown) for each in game.reply.private] == [("Mark", f"Mark's hand is short of {lacking}.")]


def test_headphones_speak_the_reason_and_open_hands_need_no_secrecy():
    game = dealt(hands="headphones")
    _, lacking = held_and_lacking(game)
    assert lacking in game.hear(f"Mark: I stake {lacking}.").reply.private[0].spoken
    game = dealt(hands="open").hear(f"Mark: I stake {lacking}.")
    assert (game.said, game.reply.private) == (f"Mark's hand is short of {lacking}.", [])


@pytest.mark.parametrize(
    "line", ["Jane: Mark stakes {}.", "Jane: Facilitator, Mark stakes {}.", "Mark: Facilitator, can I stake {}?"]
)
def test_a_question_or_another_players_try_gets_the_same_reply_whatever_the_hand(line):
    replies = set()
    for card in held_and_lacking(dealt()):
        game = dealt().hear(line.format(card))
        replies.add((game.outcome, game.said.replace(card, "?"), len(game.reply.private)))
    assert len(replies) == 1
    assert not game.player("Mark")["stake"]
