"""A yes to our guess, with another command in the same breath."""

import pytest

from tests.playing import Game


def asked_about_anger():
    game = Game("lighthouse").hear("Jane: We all pick up our cards.", "Jane: Facilitator, start the party with Mark.")
    assert "Stake Anger?" in game.hear("Mark: Um, I'll put down anger, and I want Linder in this one with me.").said
    return game


@pytest.mark.real
@pytest.mark.usefixtures("with_readers")
@pytest.mark.parametrize(
    ("line", "stake", "invited"),
    [
        ("Yes, and I invite Linda.", ["Anger"], "Linda"),
        ("Yes. I invite Linda.", ["Anger"], "Linda"),
        ("Yeah, and I invite Iris.", ["Anger"], "Iris"),
        ("Okay, I invite Iris.", [], "Iris"),
    ],
)
def test_what_was_confirmed_is_not_lost(line, stake, invited):
    game = asked_about_anger().hear(f"Mark: {line}")
    assert list(game.session.state.view.players["Mark"].stake) == stake
    assert invited in game.said
