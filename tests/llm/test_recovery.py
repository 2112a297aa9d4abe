"""A game through every kind of outage: it goes on, says so once, and returns to the model."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from agent.app.loop import Loop
from agent.app.models import improviser_for, running_llm
from agent.llm import supervisor
from agent.llm.backend import choose_backend
from agent.llm.health import Health
from agent.llm.prompt import Prompt
from agent.storage.entries import Heard
from tests.app.test_loop import PLAY, Room
from tests.mock_llm import EMPTY, ERROR, HANG, MockLLM, Reply
from tests.playing import Game

KEY = "sk-not-for-showing"
MODELS_LINE = "Waffles bore me stiff!"
BACK = "The language model is back."
PATIENCE = 20


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setenv("SPARECHAIR_API_KEY", KEY)
    monkeypatch.setattr(supervisor, "_SERVER_PAUSES", (0.01,))
    monkeypatch.setattr(supervisor, "_POLL", 0.001)


@pytest.fixture
def room(monkeypatch):
    room = Room()
    monkeypatch.setattr("agent.app.models.notice", room.notices.append)
    return room


@asynccontextmanager
async def playing(room, url, *, live=False, path=None):
    async with running_llm(choose_backend(url, None), print, wait=not live) as llm:
        room.llm, session = llm, Game(path=path).session
        room.improviser = improviser_for(llm, PATIENCE, lambda: False)
        room.table = Loop(session, room, room, room.improviser, asyncio.Queue(), 60, scripted=True)
        assert room.notices.pop(0).startswith("What is narrated here is sent to")
        try:
            yield
        finally:
            await room.table.close()
            session.journal.close()


async def reply_to_a_play(room, within=PATIENCE):
    room.shown.clear()
    room.improviser.silence = room.llm.health.timeout = within
    async with asyncio.timeout(within + PATIENCE):
        await room.table.hear(Heard(text=PLAY, source="microphone"))
    assert room.shown
    return room.shown[0]


def test_each_kind_of_failure(server, room, tmp_path, capfd, caplog):
    failures = [
        (Reply("Waffles are", drop=True), "broke off"),
        (Reply(f"Bad key {KEY}", status=401), "Check SPARECHAIR_API_KEY"),
        (Reply(f"Slow down, \x1b[2J{KEY}", status=429), "Slow down, [2J[key]."),
        (ERROR, "The mock server failed"),
        (EMPTY, "no whole sentence"),
        (Reply(raw="data: {half\n\n"), "not OpenAI's protocol"),
        (Reply(raw='data: {"error": {"message": "Out of memory"}}\n\n'), "Out of memory"),
    ]
    caplog.set_level("DEBUG")

    async def scene():
        async with playing(room, server.url, path=tmp_path / "save.sqlite"):
            for failure, cause in failures:
                room.notices.clear()
                server.queue(failure, failure, MODELS_LINE)
                said = []
                for _ in range(3):
                    said.append(await reply_to_a_play(room))
                    await room.table.hear(Heard(text="Facilitator, undo", source="microphone"))
                assert [line == MODELS_LINE for line in said] == [False, False, True], cause
                trouble, back = room.notices
                assert (cause in trouble, "Written lines stand in" in trouble, back) == (True, True, BACK)
                assert KEY not in trouble

    asyncio.run(scene())
    assert server.headers[-1]["authorization"] == f"Bearer {KEY}"
    assert KEY not in str(capfd.readouterr()) + caplog.text
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_a_server_that_hangs_is_not_waited_for_until_it_answers_again(server, room, monkeypatch):
    monkeypatch.setattr(supervisor, "_WAKE_WITHIN", (0.1, PATIENCE))

    async def scene():
        async with playing(room, server.url):
            server.default = HANG
            for _ in range(2):
                await reply_to_a_play(room, within=0.04)
            await room.until(lambda: not room.llm.ready)
            await reply_to_a_play(room)  # It would hang for good if the server were asked.
            server.default = MODELS_LINE
            await room.until(lambda: room.llm.ready)
            assert await reply_to_a_play(room) == MODELS_LINE

    asyncio.run(scene())
    assert room.notices == ["The language model is taking too long. Written lines stand in until it is back.", BACK]


@pytest.mark.parametrize(("answer", "within", "stopped"), [(HANG, 0.05, [0]), ("Here.", PATIENCE, [])])
def test_a_late_embedded_server_is_restarted_only_if_it_has_hung(server, room, monkeypatch, answer, within, stopped):
    started, stops = [], []

    async def start_embedded(backend, _on_progress):
        number = len(started)
        started.append(SimpleNamespace(alive=True, stop=lambda: stops.append(number)))
        return started[-1], replace(backend, url=server.url)

    monkeypatch.setattr("agent.llm.language_model.start_embedded", start_embedded)
    monkeypatch.setattr(supervisor, "_EMBEDDED_PAUSES", (0.01,))
    monkeypatch.setattr(supervisor, "_HUNG_AFTER", within)

    async def scene():
        async with running_llm(choose_backend("embedded", None), print, wait=True) as llm:
            server.default = "Read."
            await llm.warm(Prompt("You are Baron Vex.", "Gloat.", max_tokens=20))
            server.default = answer
            for _ in range(4):
                llm.health.late()
            await room.until(lambda: llm.ready and not llm.health.late_in_a_row)
            assert (stops, len(started)) == (stopped, len(stopped) + 1)

    asyncio.run(scene())
    assert {request["messages"][0]["content"] for request in server.requests} == {"You are Baron Vex."}


def test_a_server_that_is_down_at_first_is_warmed_up_and_used_when_it_appears(room):
    with MockLLM() as stopped:
        pass

    async def scene():
        async with playing(room, stopped.url, live=True):
            await room.until(lambda: room.notices)
            assert await reply_to_a_play(room) != MODELS_LINE
            with MockLLM(MODELS_LINE, port=stopped.port) as server:
                await room.until(lambda: room.llm.ready)
                assert len(server.requests) == 1
                assert await reply_to_a_play(room) == MODELS_LINE

    asyncio.run(scene())
    trouble, back = room.notices
    assert (trouble.startswith("Can't reach"), back) == (True, BACK)


def test_a_model_that_comes_and_goes_does_not_nag():
    notices, now = [], 0
    health = Health(notices.append, timeout=4, clock=lambda: now)
    health.given_up(quiet_for=1, said=False)  # Play moved on.
    assert notices == []
    for now in (0, 10, 20, 1000):  # noqa: B007 (the clock reads it)
        health.given_up(quiet_for=4, said=False)
        health.given_up(quiet_for=0, said=True)
    assert [notice == BACK for notice in notices] == [False, True, False, True]
