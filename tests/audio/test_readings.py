import time

import pytest

from agent.audio.readings import Readings, without

HAND = "1, Anger. 2, Envy, just paid. 3, Love."


@pytest.mark.parametrize(
    ("heard", "kept"),
    [
        ("One, anger. Two, envy, just paid.", ""),
        ("1. Anger 2. Envie", ""),
        ("Love.", ""),
        ("Two, envy. Who wants tea? Three, love.", "Who wants tea?"),
        ("I stake Envy.", "I stake Envy."),
        ("One anger, two envy, X-card.", "One anger, two envy, X-card."),
    ],
)
def test_a_hand_is_taken_out_of_what_is_heard_while_it_is_read(heard, kept):
    readings, before = Readings(), time.monotonic()
    with readings.of(HAND):
        pass
    assert without(heard, readings.during(before, before + 60), lambda text: "X-card" in text) == kept
    for span in ((before - 9, before - 1), (before + 60, before + 69)):
        assert without(heard, readings.during(*span), bool) == heard
