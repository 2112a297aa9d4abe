"""Guarding, trying again and writing ahead, with a stand-in for the model."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from agent.llm.guard import Guard
from agent.llm.improviser import Improviser
from agent.llm.prompt import Prompt
from agent.llm.speech import Speech

SPEECH = Speech(Prompt("You are Joey.", "Where is my trumpet?", 9, seed=1), Guard("Joey"), enough=12)
PLAY = replace(SPEECH, needed="The Brass Eel")
BAD = "Take these ten cards."


def improviser(*replies, kind="embedded", silence=5.0):
    """Each reply is a list of sentences, in which None never comes. Also returns the prompts, as they are asked."""
    left, asked = list(replies), []

    async def sentences(prompt, **_):
        asked.append(prompt)
        for sentence in left.pop(0):
            yield sentence or await asyncio.Event().wait()

    llm = SimpleNamespace(backend=SimpleNamespace(kind=kind), sentences=sentences, ready=True)
    return Improviser(llm, silence, lambda: False), asked


def spoken(speaker, speech, foreseen=()):
    async def perform():
        for each in foreseen:
            speaker.foresee(each)
            await asyncio.sleep(0)
        return [said async for said in speaker.sentences(speech)]

    return asyncio.run(perform())


@pytest.mark.parametrize(
    ("speech", "replies", "said"),
    [
        (SPEECH, [["No.", "I sold it."]], ["No.", "I sold it."]),
        (SPEECH, [[BAD, "They are yours."], ["I sold it."]], ["I sold it."]),
        (SPEECH, [["I sold it.", BAD, "They are yours."]], ["I sold it."]),
        (SPEECH, [["Your trumpet?", BAD], ["I sold it."]], ["Your trumpet?", "I sold it."]),
        (SPEECH, [[BAD]] * 3, []),
        (PLAY, [["How very loud."], ["I play Brass Eel!"]], ["How very loud.", "I play Brass Eel!"]),
    ],
)
def test_it_is_asked_again_until_the_speech_is_whole(speech, replies, said):
    speaker, asked = improviser(*replies)
    assert (spoken(speaker, speech), len(asked)) == (said, len(replies))
    assert len({prompt.seed for prompt in asked}) == len(asked)


def test_no_sentence_is_begun_for_it_and_a_retry_goes_on_from_its_own_words():
    speaker, asked = improviser(["Your trumpet?", BAD], ["I sold it."])
    spoken(speaker, SPEECH)
    assert [prompt.said for prompt in asked] == ["", "Your trumpet?"]


def test_another_server_is_asked_only_once():
    speaker, asked = improviser([BAD], kind="url")
    assert (spoken(speaker, SPEECH), len(asked)) == ([], 1)


def test_it_is_stopped_once_it_has_said_enough():
    long = "I sold it to a very small man in a very large hat."
    assert spoken(improviser([long, "He paid in fish."])[0], SPEECH) == [long]


def test_the_table_is_not_kept_waiting():
    assert spoken(improviser(["I sold it.", None], silence=0.01)[0], SPEECH) == ["I sold it."]


def test_a_speech_that_was_written_ahead_is_used_however_its_line_was_punctuated():
    speaker, asked = improviser(["I sold it."])
    early = replace(SPEECH, prompt=replace(SPEECH.prompt, user="where is my trumpet", seed=7))
    assert (spoken(speaker, SPEECH, [early, early]), len(asked)) == (["I sold it."], 1)


@pytest.mark.parametrize("change", [{"user": "Where is my"}, {"system": "You are Joey. Never mention brass."}])
def test_one_that_answers_anything_else_is_dropped(change):
    speaker, _ = improviser(["Ask me another."], ["I sold it."])
    assert spoken(speaker, SPEECH, [replace(SPEECH, prompt=replace(SPEECH.prompt, **change))]) == ["I sold it."]


OPENED = replace(PLAY, opens_alone=True)


def opened(*openings, ahead=OPENED, replies=(["it bites your trumpet."],)):
    speaker, asked = improviser(*replies)
    left = list(openings)
    speaker.llm.first_sentence = lambda _: asyncio.sleep(0, left.pop(0))
    asyncio.run(speaker.open(replace(ahead, prompt=replace(ahead.prompt, user="Your move."))))
    return speaker, asked


def test_a_play_opens_with_what_was_written_ahead_and_the_rest_answers_the_player():
    speaker, asked = opened(BAD, "My move at last.", "Meet Brass Eel!")
    assert spoken(speaker, OPENED) == ["Meet Brass Eel!", "It bites your trumpet."]
    assert [(each.user, each.said) for each in asked] == [("Where is my trumpet?", "Meet Brass Eel, and")]


def test_what_an_opening_guessed_of_the_players_card_is_cut_off():
    speaker, _ = opened("I play Brass Eel, and it eats your drum!")
    assert spoken(speaker, OPENED) == ["I play Brass Eel.", "It bites your trumpet."]


def test_the_opening_does_not_wait_for_the_model():
    speaker, _ = opened("Meet Brass Eel!", replies=[[None]])
    speaker.silence = 0.01
    assert spoken(speaker, OPENED) == ["Meet Brass Eel!"]


@pytest.mark.parametrize(
    "now",
    [
        PLAY,
        replace(OPENED, needed="Eel"),
        replace(OPENED, guard=Guard("Joey", unsaid=("meet",))),
        replace(OPENED, prompt=replace(OPENED.prompt, exchanges=(("Hello.", "Go away."),))),
    ],
)
def test_an_opening_is_dropped_once_it_no_longer_suits(now):
    speaker, _ = opened("Meet Brass Eel!", replies=[["I play Brass Eel.", "It bites."]])
    assert spoken(speaker, now) == ["I play Brass Eel.", "It bites."]


@pytest.mark.parametrize(("fitted", "said"), [(True, 2), (False, 1)])
def test_only_a_model_that_has_no_adapter_is_suspected_of_notes(fitted, said):
    speaker, _ = improviser(["I sold it.", "Let me know if you would like another version."])
    assert len(spoken(speaker, replace(SPEECH, guard=Guard("Joey", fitted=fitted)))) == said
