"""Whatever the example wordings can mean has an intent, and whatever they mark has a slot that a phrase can fill."""

import pytest

from agent.language.examples import examples
from agent.language.mentions import mentions
from agent.language.patterns import slots_in
from tests.dialogue.moments import at

MOMENTS = {"decade": "scene", "hearts": "carnival"}
ONESELF = ("i", "me", "my", "mine", "myself")


def lists_of(session, kind):
    found = {}
    for phrase in session.game.phrases(session.state):
        for slot in slots_in(phrase.pattern) if phrase.intent is kind else ():
            found.setdefault(slot.name, slot.values.rstrip("+"))
    return found


@pytest.mark.parametrize("name", MOMENTS)
def test_each_meaning_has_its_intent_and_slots(name):
    session = at(MOMENTS[name]).session
    kinds, vocabulary = session.game.kinds(session.state), session.game.vocabulary(session.transaction())
    own = [each for each in examples("play") if each.label.game == name and each.label.means not in ("talk", "rule")]
    assert len(own) > 1000
    for label in {each.label for each in own}:
        assert label.slots.keys() <= kinds[label.means].model_fields.keys(), label
    marked = {(each.label.means, slot, said.lower()) for each in own for said, slot in each.parts() if slot}
    lists = {means: lists_of(session, kinds[means]) | {"by": "pc"} for means in {means for means, _, _ in marked}}
    for means, slot, said in marked:
        assert slot in lists[means], (means, slot)
        if said in ONESELF and slot in ("who", "starter", "guest"):
            assert [each.value for each in mentions(said, lists[means][slot], vocabulary)] == ["me"], (means, said)
