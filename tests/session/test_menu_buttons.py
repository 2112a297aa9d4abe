"""The pages' menu has whatever can be said, and each entry does what it says."""

from random import Random

import pytest

from agent.dialogue.intent import Intent
from agent.dialogue.player_requests import Control, PlayerRequest, request_in
from agent.games.registry import GAMES
from agent.session.menu_buttons import listed
from agent.storage.entries import Heard
from tests.games.decade.party import Party
from tests.playing import Game
from tests.ui.web.test_buttons import any_answers


def is_on_the_pages(kind):
    return kind.listed or kind.label or kind.on_a_page or kind.buttons.__func__ is not Intent.buttons.__func__


@pytest.mark.parametrize("game", GAMES)
def test_every_intent_has_a_button_or_an_entry_or_says_what_stands_in_for_it(game):
    assert [kind.means for kind in GAMES[game].handlers if not is_on_the_pages(kind)] == []


@pytest.mark.parametrize("kind", PlayerRequest.kinds())
def test_each_entry_about_the_voice_is_understood(kind):
    assert is_on_the_pages(kind)
    for listing in kind.listed:
        assert type(request_in(listing.says.format(word="Barnaby"), {}, bare=(Control,))) is kind


@pytest.mark.parametrize(
    ("moment", "player"),
    [(Game, "Ana"), (Game, None), (lambda: Party().in_scene(), "Iris"), (lambda: Party().at_resolutions(), None)],
)
def test_every_entry_is_answered_or_refused_with_a_reason(moment, player):
    session, answered = moment().session, 0
    entries = [button for button in listed(session, player) if button.intent]
    for button in entries:
        says, intent = button.pressed(any_answers(button, Random(1)))
        heard = Heard(text=says, speaker=player, source="keyboard", page=True, seat=player)
        tx, refusal = session.wordless(heard).trial(intent, answering=True)
        assert str(refusal) if refusal else tx.reply, button.label
        answered += not refusal
    assert answered > 0.75 * len(entries) > 10
