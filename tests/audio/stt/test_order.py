from agent.audio.stt.order import Order
from agent.audio.stt.turns import Utterance


def texts(order, *unfinished):
    return [each.text for each in order.due(unfinished)]


def test_a_challenge_that_began_first_comes_first_though_it_ends_later():
    order = Order()
    order.add(Utterance("Challenge!", 10.3, 10.9))
    assert texts(order, (10.0, 1.2)) == []
    order.add(Utterance("Challenge, two cards.", 10.0, 11.6))
    assert texts(order) == ["Challenge, two cards.", "Challenge!"]
    assert texts(order) == []


def test_nobody_waits_behind_a_speech_or_for_a_later_line():
    order = Order()
    order.add(Utterance("Challenge!", 10.3, 10.9))
    assert texts(order, (4.0, 7.0), (10.5, 0.6)) == ["Challenge!"]
