"""Plays each game's situations at a silent table, with the prompts, guards and loop of a real game."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import JsonValue

from agent.app.loop import Loop
from agent.app.sessions import new_session
from agent.audio.audio import Audio
from agent.games.api import Game
from agent.games.extras import ModelTest
from agent.games.registry import GAMES
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModel
from agent.llm.speech import Speech
from agent.storage.entries import Entry, Heard
from agent.ui.terminal.screen import notice

EACH_GAME = 6  # situations
_SECONDS_A_GAME = 60.0  # A slow model is graded on what it has done by then.
_WAIT = 20.0  # seconds for a sentence: long, so that slowness isn't also counted against it as a failed guard
_SEED = 1


@dataclass
class Rehearsed:
    """What came of one situation."""

    heard: str
    wait: float | None = None  # seconds until there was something to say
    said: list[str] = field(default_factory=list)  # the model's sentences that passed the guards
    written: int = 0  # the lines that had to stand in


class _Timed(Improviser):
    attempts: list[Rehearsed]
    heard = ""

    async def sentences(self, speech: Speech) -> AsyncGenerator[str]:
        clock, attempt = asyncio.get_running_loop().time, Rehearsed(self.heard)
        began = clock()
        async with aclosing(super().sentences(speech)) as sentences:
            async for sentence in sentences:
                attempt.wait = attempt.wait or clock() - began
                attempt.said.append(sentence)
                yield sentence
        attempt.wait, attempt.written = attempt.wait or clock() - began, int(not speech.is_whole(attempt.said))
        self.attempts.append(attempt)


class _NoScreen:
    def show(self, entry: Entry, state: dict[str, JsonValue], status: str) -> None: ...
    def update(self, status: str) -> None: ...
    def redraw(self, entries: object) -> None:
        pass

    def peek(self, name: str, text: str) -> None: ...
    def hide(self) -> None: ...


async def rehearse(llm: LanguageModel) -> list[Rehearsed]:
    llm.health.timeout = _WAIT
    return [each for game in GAMES.values() if (test := game.model_test()) for each in await _play(llm, game, test)]


async def _play(llm: LanguageModel, game: Game[Any], test: ModelTest) -> list[Rehearsed]:
    improviser = _Timed(llm, _WAIT, lambda: False)
    improviser.attempts = []
    with new_session(game, None, _SEED) as session, suppress(TimeoutError):
        table = Loop(session, _NoScreen(), Audio(notice), improviser, asyncio.Queue(), 0, scripted=True)
        try:
            async with asyncio.timeout(_SECONDS_A_GAME):
                await table.deliver(session.open(game.prepare({"game": game.name, **test.table}, test.mode, Path())))
                for line in test.lines:
                    if len(improviser.attempts) < EACH_GAME and llm.health.late_in_a_row < 2:
                        improviser.heard = line
                        await table.hear(Heard(text=line, source="keyboard"))
        finally:
            await table.close()
    return improviser.attempts[:EACH_GAME]
