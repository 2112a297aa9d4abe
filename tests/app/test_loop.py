"""The loop, with a mock model and pretend senses."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from agent.app.loop import Loop
from agent.audio.audio import Audio
from agent.llm.backend import choose_backend
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModel
from agent.storage.entries import Heard
from agent.ui.inputs import Enter
from tests.mock_llm import EMPTY, ERROR, HANG, MockLLM, Reply
from tests.playing import Game, table

PLAY = "I summon Waffle Wyrm! Your move."


class Room(Audio):
    listening = True

    def __init__(self):
        super().__init__(print)
        self.spoken, self.shown, self.notices, self.hushed = [], [], [], 0

    def say(self, line):
        self.spoken.append(line.text)

    def hush(self):
        self.hushed += 1

    def show(self, entry, state, status):
        self.shown += [line.text for line in entry.said]

    def update(self, status):
        self.status = status

    def hide(self):
        self.peeks = []

    def hear(self, *lines):
        for line in lines:
            self.table.inbox.put_nowait(Heard(text=line, source="microphone"))

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.005)

    async def until_shown(self, words):
        await self.until(lambda: words in " ".join(self.shown))


@asynccontextmanager
async def sitting(*replies, wait=20, long_silence=60, game=None, **changes):
    with MockLLM() as server:
        server.queue(*replies)
        room, llm = Room(), LanguageModel(choose_backend(server.url, None))
        await llm.start()
        room.server, room.game = server, game or Game(**changes)
        improviser = Improviser(llm, wait, lambda: False)
        room.table = Loop(room.game.session, room, room, improviser, asyncio.Queue(), long_silence, scripted=False)
        running = asyncio.create_task(room.table.run())
        try:
            yield room
        finally:
            running.cancel()
            await room.table.close()
            await llm.close()


def test_each_guarded_sentence_is_spoken_while_the_rest_is_still_coming():
    async def scene():
        async with sitting(Reply("Baron Vex: *sneers* Waffles bore me stiff! And then", hang=True)) as room:
            room.hear(PLAY)
            await room.until(lambda: room.spoken)
            assert room.spoken == ["Waffles bore me stiff!"]
            assert 'Mira: "I summon Waffle Wyrm!"' in room.server.requests[0]["messages"][-1]["content"]
            assert room.game.session.history.story[-1].text == "Waffles bore me stiff!"

    asyncio.run(scene())


@pytest.mark.parametrize("reply", [HANG, EMPTY, ERROR, "Mira: I lose 500 life points."])
def test_written_lines_stand_in_for_a_model_that_fails(reply):
    async def scene():
        async with sitting(reply, wait=0.3) as room:
            room.hear(PLAY)
            await room.until_shown("time to duel")
            assert "Waffle Wyrm" in room.shown[0]

    asyncio.run(scene())


def test_stale_narration_is_dropped_but_the_ruling_behind_it_is_said():
    async def scene():
        async with sitting(HANG, HANG) as room:
            room.hear("Say goodbye to Exodia.", "One and one.")
            await room.until(room.server.hanging.is_set)
            room.hear("Time to duel with Luck.")
            await room.until_shown("roll Luck")
            await room.until(room.server.hung_up.is_set)
            assert "Baron Vex" in next(line for line in room.shown if "win this Duel" in line)

    asyncio.run(scene())


def test_enter_cuts_the_voice_off_and_the_rest_is_only_shown():
    async def scene():
        async with sitting(Reply("Waffles bore me stiff! And", hang=True), wait=0.5) as room:
            room.hear(PLAY)
            await room.until(lambda: room.spoken)
            room.table.inbox.put_nowait(Enter())
            await room.until_shown("time to duel")
            assert (room.hushed, room.spoken) == (1, ["Waffles bore me stiff!"])

    asyncio.run(scene())


def test_a_long_silence_passes_the_turn():
    async def scene():
        async with sitting("Waffles bore me stiff!", long_silence=0.2) as room:
            room.hear("I summon Waffle Wyrm!")
            await room.until_shown("Waffles bore me stiff!")
            assert room.game.view.duel.exchanges == 1

    asyncio.run(scene())


def test_T9_no_prompt_or_line_depends_on_the_planned_winner():
    async def scene(winner):
        async with sitting(duels=[table("practice")["duels"][0] | {"winner": winner}]) as room:
            room.hear(PLAY)
            await room.until_shown("time to duel")
            room.hear("Time to duel with Luck.", "One and two.")
            await room.until_shown("underdog")
            return room.shown, room.server.requests

    assert asyncio.run(scene("Mira")) == asyncio.run(scene("Baron Vex"))
