"""A model that has passed its exam may guess at a line that we can't place, and nothing happens until a yes."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from agent.app.guesser import Guesser
from agent.llm import grades, guessing_exam
from agent.llm.backend import choose_backend
from agent.llm.guessing import Guess
from agent.llm.language_model import LanguageModel
from agent.models.store import prepare
from agent.storage.entries import Heard
from tests.app.test_loop import sitting
from tests.dialogue.moments import at
from tests.mock_llm import ERROR
from tests.playing import Game
from tests.sweeping import sweep

REQUEST = "Facilitator, I pinch his best monster while he isn't looking."
STEAL = {"command": "exodia"}, {"whose": "none"}
MOMENTS = "duel carnival rolling rolled arrival party staked invited scene challenged claims midnight kissed"


def right_answers():
    for trial in guessing_exam.trials():
        yield {"command": trial.meant.name if trial.meant else "none"}
        if trial.meant and (slots := next(each.slots for each in trial.commands if each.name == trial.meant.name)):
            yield {name: trial.meant.slots[name] for name in slots}


@asynccontextmanager
async def graded(share, *replies, game=None):
    async with sitting(game=game) as room:
        room.server.queue_structured(*replies)
        room.backend = choose_backend(room.server.url, "mock")
        if share is not None:
            grades.remember(room.backend, grades.grades_path(), share, "guessing")
        yield room


async def puzzle(room, text=REQUEST, speaker=None):
    """As a script says it, so that any guess has been made by the end."""
    room.table._scripted = room.table._guesser._scripted = True
    await room.table.hear(Heard(text=text, speaker=speaker))


def test_a_guess_is_one_legal_command_and_waits_for_a_yes():
    async def scene():
        async with graded(0.9, *STEAL) as room:
            room.hear(REQUEST)
            await room.until_shown("Or let me guess: Say Goodbye to Exodia?")
            assert "cheer" not in room.server.requests[0]["messages"][1]["content"]  # Duellists can't.
            assert room.game.state["waiting"] is None
            room.hear("Yes.")
            await room.until(lambda: room.game.state["waiting"])

    asyncio.run(scene())


def test_a_model_that_failed_is_never_asked():
    async def scene():
        async with graded(0.8, *STEAL) as room:
            await puzzle(room)
            assert not room.server.requests

    asyncio.run(scene())


@pytest.mark.parametrize(("able", "share"), [(True, 1.0), (False, 0.4)])
def test_a_new_model_sits_the_exam_once(able, share):
    async def scene():
        async with graded(None, *([*right_answers(), *STEAL] if able else [])) as room:
            room.server.default_structured = {"command": "none"}
            await puzzle(room)
            assert (guessing_exam.known_share(room.backend), "guess" in room.shown[-1]) == (share, able)
            assert guessing_exam.known_share(choose_backend(room.server.url, "another")) is None
            asked, llm = len(room.server.requests), room.table._improviser.llm
            Guesser(room.game.session, llm, pytest.fail, scripted=True).examine()
            assert len(room.server.requests) == asked

    asyncio.run(scene())


def test_the_exam_is_sat_while_the_table_is_quiet(monkeypatch):
    monkeypatch.setattr("agent.app.loop._IDLE", 0.2)

    async def scene():
        async with graded(None, *right_answers()) as room:
            await room.until(lambda: guessing_exam.known_share(room.backend) == 1.0)
            assert not room.shown

    asyncio.run(scene())


def test_a_server_that_fails_gets_no_grade_and_no_question():
    async def scene():
        async with graded(None) as room:
            room.server.default_structured = room.server.default = ERROR
            await puzzle(room)
            asked = len(room.server.requests)
            await puzzle(room)
            assert (guessing_exam.known_share(room.backend), len(room.server.requests)) == (None, asked)

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("moment", "replies", "ending"),
    [
        ("staked", [{"command": "invite"}, {"guests": ["Iris"]}], "Or let me guess: Invite Iris?"),
        ("party", [{"command": "stake"}, {"cards": ["Envy", "Joy"]}], None),  # There is no such card.
        ("staked", [{"command": "invite"}, {"guests": ["Mark"]}], None),  # It is his own Scene.
        ("staked", [{"command": "yield"}], None),
        ("staked", [{"command": "none"}], None),
        ("arrival", [{"command": "fact"}, {"who": "Iris", "text": "KEEPS two hives"}], "Record that about Iris?"),
        ("arrival", [{"command": "fact"}, {"who": "Iris", "text": "is a beekeeper"}], None),
        ("party", [{"command": "rule"}, {"name": "what_is_claim"}], "which discards it."),
    ],
)
def test_slots_come_from_the_table_and_the_line(moment, replies, ending):
    async def scene():
        async with graded(1.0, *replies, game=at(moment)) as room:
            before, entries = room.game.state, len(room.game.session.history.entries)
            await puzzle(room, "Facilitator, hark ye, yon lady keeps two hives, so see to it.", "Mark")
            assert len(room.game.session.history.entries) - entries == 1 + bool(ending)
            assert (room.shown[-1].endswith(ending or ""), room.game.state) == (True, before)
            if moment == "arrival" and ending:
                assert room.game.session.history.question.slots["text"] == "keeps two hives"
            assert max(len(json.dumps(each["messages"])) for each in room.server.requests) < 6_000  # 2,000 tokens

    asyncio.run(scene())


@pytest.mark.parametrize("moment", sweep(MOMENTS.split(), quick=2))
def test_whatever_a_model_may_answer_changes_nothing(moment):
    speaker = "Mira" if moment in ("duel", "carnival", "rolling", "rolled") else "Mark"
    puzzled = at(moment).hear(f"{speaker}: Facilitator, zibble wobble.")
    before, put = puzzled.state, 0
    for command in puzzled.session.candidates(puzzled.reply):
        ones = {
            name: {"number": 2, "text": "zibble"}.get(slot.values, slot.values[-1])
            for name, slot in command.slots.items()
        }
        full = {name: [value] if command.slots[name].several else value for name, value in ones.items()}
        for slots in ({}, full, *({name: value} for name, value in full.items())):
            put += bool(puzzled.session.guess(puzzled.reply, Guess(command.name, slots)))
            assert puzzled.state == before
    assert put


def test_a_guess_that_comes_after_play_has_moved_on_is_dropped():
    game = Game().hear(REQUEST)
    puzzled = game.reply
    assert game.hear("Facilitator, call the duel.").session.guess(puzzled, Guess("exodia", {})) is None


def test_the_default_model_ships_with_a_fail():
    assert guessing_exam.known_share(choose_backend("embedded", None)) < guessing_exam.PASS_MARK


@pytest.mark.real
def test_the_small_model_fails_and_is_not_asked(monkeypatch):
    async def scene():
        weights = prepare("smollm2-135m")  # As a file, it ships with no grade.
        llm, game = LanguageModel(choose_backend("embedded", str(weights))), Game().hear(REQUEST)
        monkeypatch.setattr("agent.app.guesser.guess", pytest.fail)
        await llm.start()
        try:
            assert await Guesser(game.session, llm, asyncio.create_task, scripted=True).guess(game.reply) is None
            assert guessing_exam.known_share(llm.backend) < guessing_exam.PASS_MARK
        finally:
            await llm.close()

    asyncio.run(scene())
