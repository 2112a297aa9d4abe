"""How the small model is steered, with a stand-in for it."""

import asyncio
from types import SimpleNamespace

import pytest

from agent.llm.guard import Guard
from agent.llm.improviser import Improviser
from agent.llm.prompt import Prompt

GUARD = Guard("Joey", cues=frozenset({"trumpet"}), detail="trumpet")


def steered(*endings, opening="Well, at least your", silence=5.0):
    """What is said, and each prompt. An ending of None never comes."""
    left, asked = list(endings), []

    async def sentences(prompt, **_):
        asked.append(prompt)
        if (ending := left.pop(0)) is None:
            await asyncio.Event().wait()
        yield f"{prompt.opening} {ending}"

    async def perform():
        llm = SimpleNamespace(backend=SimpleNamespace(kind="embedded"), sentences=sentences, ready=True)
        improviser = Improviser(llm, silence, lambda: True)
        return [said async for _, said in improviser.sentences(Prompt("", "", 9), GUARD, [opening], ["Hm."], "")]

    return asyncio.run(perform()), asked


@pytest.mark.parametrize(
    ("endings", "said"),
    [
        (["trumpet is safe."], "Well, at least your trumpet is safe."),
        (["hat is safe.", "is in tune."], "Well, at least your trumpet is in tune."),
        (["trumpet is safe... or it was."], "Well, at least your trumpet is safe... or it was."),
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


def led(opening, ending, *, covered=False, guard=GUARD):
    """What is said ahead, and then the sentence, which takes long enough for a clause to go before it."""
    ahead = []

    async def sentences(prompt, **_):
        await asyncio.sleep(0.01)
        yield f"{prompt.opening} {ending}"

    async def perform():
        llm = SimpleNamespace(backend=SimpleNamespace(kind="embedded"), sentences=sentences, ready=True)
        improviser = Improviser(llm, 5.0, lambda: covered, lambda words, _: not ahead.append(words))
        return [said async for _, said in improviser.sentences(Prompt("", "", 9), guard, [opening], ["Hm."], "")]

    [said] = asyncio.run(perform())
    return ahead, said


@pytest.mark.parametrize(
    ("ending", "options", "ahead", "said"),
    [
        ("trumpet is bent.", {}, ["Curse that Gearjaw,"], "Curse that Gearjaw, its trumpet is bent."),
        ("ten cards are bent.", {}, ["Curse that Gearjaw,"], "Curse that Gearjaw! Hm."),
        ("ten cards are bent.", {"covered": True}, [], None),
        ("trumpet is bent.", {"guard": Guard("Joey", avoid=("curses",))}, [], None),
    ],
)
def test_a_guarded_clause_breaks_a_silence_and_is_never_left_dangling(monkeypatch, ending, options, ahead, said):
    monkeypatch.setattr("agent.llm.improviser._POLL", 0.001)
    assert led("Curse that Gearjaw, its", ending, **options) == (ahead, said)
