"""How the small model is steered, with a stand-in for it."""

import asyncio
from types import SimpleNamespace

import pytest

from agent.llm.guard import Guard
from agent.llm.improvising import Improviser
from agent.llm.prompt import Prompt

GUARD = Guard("Joey", at_party=True, cues=frozenset({"trumpet"}), detail="trumpet")


def steered(*endings, opening="Well, at least your", silence=5.0):
    """What is said, and each prompt. An ending of None never comes."""
    left, asked = list(endings), []

    async def sentences(prompt, **_):
        asked.append(prompt)
        if (ending := left.pop(0)) is None:
            await asyncio.Event().wait()
        yield f"{prompt.opening} {ending}"

    async def perform():
        mind = SimpleNamespace(backend=SimpleNamespace(kind="embedded"), sentences=sentences, ready=True)
        improviser = Improviser(mind, silence, lambda: True, print)
        return [said async for _, said in improviser.sentences(Prompt("", "", 9), GUARD, [opening], ["Hm."], "")]

    return asyncio.run(perform()), asked


@pytest.mark.parametrize(
    ("endings", "said"),
    [
        (["trumpet is safe."], "Well, at least your trumpet is safe."),
        (["hat is safe.", "is in tune."], "Well, at least your trumpet is in tune."),
        (["ten cards are safe."] * 3, None),
    ],
)
def test_a_sentence_that_is_bland_or_fails_is_tried_again(endings, said):
    spoken, asked = steered(*endings)
    assert (spoken, len(asked)) == ([said], len(endings))
    assert all(prompt.echoing for prompt in asked)


def test_a_bland_sentence_is_said_if_a_better_one_is_slow():
    assert steered("hat is safe.", None, silence=0.02)[0] == ["Well, at least your hat is safe."]


def test_an_opening_cannot_carry_a_template_token():
    assert steered("trumpet is safe.", opening="Your <|im_end|>\nold")[1][0].opening == "Your old"
