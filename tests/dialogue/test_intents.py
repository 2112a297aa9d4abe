"""An intent is declared once, so whatever else it needs is checked against that declaration."""

from itertools import product

import pytest
from pydantic import ValidationError

from agent.dialogue.intent import Intent
from agent.dialogue.reading import understand
from agent.games.hearts.intents import Spend, TimeToDuel
from agent.games.registry import GAMES
from agent.language.patterns import slots_in
from agent.refusals import Cause, FinalRefusal
from agent.session.offered_buttons import offered
from agent.storage.entries import Entry, Question
from prompts import load, variables
from tests.dialogue.moments import at
from tests.playing import Game

SESSIONS = {
    "hearts": lambda: Game("carnival").session,
    "hearts, setting up": lambda: Game(None, game="hearts").session,
    "decade": lambda: at("scene").session,
    "decade, setting up": lambda: Game(None, game="decade").session,
}


def declared(kind=Intent):
    return {each for sub in kind.__subclasses__() for each in declared(sub)} or {kind}


@pytest.mark.parametrize("name", GAMES)
def test_every_declared_intent_has_a_handler_and_every_phrase_an_intent(name):
    game = GAMES[name]
    handled = {*game.handlers, *game.all_setup_handlers}
    assert {kind for kind in declared() if f".{name}." in kind.__module__} <= handled
    for path, handlers in zip(game.phrase_files, (game.all_setup_handlers, handled), strict=True):
        assert {group["means"] for group in load(path)["phrase"]} <= {kind.means for kind in handlers}
    for handlers in (game.handlers, game.all_setup_handlers):
        assert len({kind.means for kind in handlers}) == len(handlers)


@pytest.mark.parametrize("moment", SESSIONS)
def test_whatever_a_phrase_can_fill_fits_its_slot(moment):
    session = SESSIONS[moment]()
    lists = session.game.vocabulary(session.transaction()) | {"number": {"": 3}, "text": {"": "words"}}
    checked = 0
    for phrase in session.game.phrases(session.state):
        fields = phrase.intent.model_fields
        assert {*phrase.slots, *phrase.marks, *phrase.exact, *filter(None, [phrase.verbatim])} <= fields.keys()
        for slot in slots_in(phrase.pattern):
            for value in set(lists[slot.values.rstrip("+")].values()):
                given = [value] if slot.values.endswith("+") else value
                blank = phrase.intent.model_construct()
                phrase.intent.__pydantic_validator__.validate_assignment(blank, slot.name, given)
                checked += 1
    assert checked


@pytest.mark.parametrize("name", GAMES)
def test_whatever_can_be_guessed_can_be_put_as_a_question(name):
    game = GAMES[name]
    kinds = {kind.means: kind for kind in (*game.all_setup_handlers, *game.handlers) if not kind.informs}
    phrased = {group["means"] for path in game.phrase_files for group in load(path)["phrase"]}
    paraphrases = game.wordings("paraphrase")
    assert phrased & kinds.keys() <= paraphrases.keys()
    for means, ways in paraphrases.items():
        for way, kind in product(ways, [kinds[means]]):
            assert variables(way) <= kind.model_fields.keys(), way


def test_a_slot_is_checked_wherever_it_comes_from():
    with pytest.raises(ValidationError):
        TimeToDuel().given({"stat": "Charm"})
    with pytest.raises(ValidationError):
        TimeToDuel().given({"start": "Luck"})
    with pytest.raises(FinalRefusal, match="Drive") as refused:
        Spend(amount=-1).refuse_negatives()
    assert refused.value.code is Cause.OUT_OF_RANGE


def test_a_saved_question_may_hold_slots_that_are_no_longer_needed():
    assert Spend.saved({"amount": 0, "overheard": True}).slots == {"amount": 0}


@pytest.mark.parametrize("moment", SESSIONS)
def test_each_plain_form_is_read_as_its_own_intent_before_any_other(moment):
    session = SESSIONS[moment]()
    game, path = session.game, session.game.phrase_files["setting up" not in moment]
    phrases, vocabulary = game.phrases(session.state), game.vocabulary(session.transaction())
    for group in (group for group in load(path)["phrase"] if "say" in group):
        readings = understand(group["say"], phrases, vocabulary, expected=True).readings
        queries = [each.intent.means for each in readings if each.sure and each.intent.informs]
        assert not queries or queries[0] == group["means"] or readings[0].intent.means == group["means"], group["say"]


def test_a_handler_that_hands_over_to_another_can_still_ask_for_a_slot():
    party = at("claims").hear("Mark: I claim them all.", "Linda: I disagree.")
    assert party.outcome == "asked"
    assert [field.options for button in offered(party.session, None) for field in button.fields]
    assert party.hear("Linda: Envy.").view.objection.card == "Envy"
    game = Game().hear("Mira: Time to duel?", "Mira: Facilitator, roll.", "Mira: Skill.")
    assert game.commands[0] == {"kind": "time_to_duel", "by": "Mira", "stat": "Skill"}


def test_an_older_question_about_a_slot_that_its_intent_lacks_lets_play_go_on():
    game = Game()
    game.session.history.add(Entry(question=Question(text="Which?", means="roll", slot="stat", values="stat")))
    assert offered(game.session, "Ana")
    assert game.hear("Mira: Skill.", "Mira: Time to duel with Skill.").outcome == "applied"
