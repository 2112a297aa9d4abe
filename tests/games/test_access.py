"""Playing without sight of the screen, or without holding cards or dice."""

import pytest

from agent.games.decade import intents as i
from agent.games.hearts.intents import UseDice
from rules.decade.cards import named
from tests.dialogue.moments import at, resumed
from tests.games.decade.party import KISSES, Party


def dealt(**changes):
    party = Party(cards="virtual", **changes).started()
    return party, named(sorted(party.session.state.faces.hands["Jane"]))


def test_a_hand_is_read_out_after_one_question_until_it_is_hidden():
    party, cards = dealt()
    assert "read my cards out" in party.hear("Jane: Facilitator, my hand.").said
    assert party.hear("Jane: Facilitator, read my cards out.").said == "Out loud, where the others will hear?"
    assert cards in party.hear("Jane: Yes.").said
    assert cards in resumed(party).hear("Jane: Facilitator, my hand.").said
    assert party.hear("Mark: Facilitator, read my cards out.").outcome == "asked"
    assert cards not in party.hear("Jane: Facilitator, hide my hand.", "Jane: Facilitator, my hand.").said


@pytest.mark.parametrize("answer", ["Jane: No.", "Mark: Yes.", "Mark: Facilitator, yes."])
def test_only_its_owners_yes_has_a_hand_read_out(answer):
    party, cards = dealt()
    assert cards not in party.hear("Jane: Facilitator, read my cards out.", answer).said
    assert cards not in party.hear("Jane: Facilitator, my hand.").said
    assert party.hear("Mark: Facilitator, read Jane's cards out.").outcome == "refused"


def test_open_hands_need_no_question_and_headphones_stay_private():
    party, cards = dealt(hands="open")
    assert cards in party.mean("Jane", i.Hand(aloud=True)).said
    party, _ = dealt(hands="headphones")
    assert party.mean("Jane", i.Hand(aloud=True)).hear("Jane: No.").reply.private[0].spoken


def test_real_cards_cannot_be_read_and_it_says_what_can_be_done():
    assert "use virtual cards" in at("party").mean("Jane", i.Hand(aloud=True)).said


def test_it_takes_over_the_cards_at_once_or_from_next_year():
    assert at("arrival").mean("Iris", i.SetCards(kind="virtual")).view.setup.cards == "virtual"
    party = at("midnight").mean("Iris", i.SetCards(kind="virtual"))
    assert ("from next year" in party.said, party.view.setup.cards) == (True, "physical")
    party.hear(*KISSES, "Facilitator, next year.")
    assert (party.view.setup.cards, "Shuffle" in party.said) == ("virtual", False)
    assert len(party.hear("Iris: I pick up three cards.").session.state.faces.hands["Iris"]) == 3


@pytest.mark.parametrize("moment", ["duel", "rolling", "rolled"])
def test_it_takes_over_the_dice_at_any_moment(moment):
    game = at(moment).mean("Mira", UseDice(dice="virtual"))
    assert game.view.setup.dice == "virtual"
    assert not game.view.duel.roll or game.view.duel.roll.faces
