"""Puts the lines that we couldn't place to the language model, if it has passed the exam of guessing."""

import asyncio
from contextlib import suppress
from typing import Any

from agent.app.prefetch import Spawn
from agent.llm import guessing_exam
from agent.llm.guessing import Guess, guess
from agent.llm.language_model import LanguageModel, LanguageModelUnavailable
from agent.session.session import Session
from agent.session.transaction import Reply

_WITHIN, _WITHIN_SCRIPTED = 12.0, 60.0  # seconds for each of the model's replies


class Guesser:
    def __init__(self, session: Session[Any], llm: LanguageModel, spawn: Spawn, *, scripted: bool) -> None:
        self._session, self._llm, self._spawn, self._scripted = session, llm, spawn, scripted
        self._share: float | None = None
        self._looked = False
        self._exam: asyncio.Task[None] | None = None

    def examine(self) -> None:
        """Finds the model's grade, or starts its exam. One that it can't finish waits for the next sitting."""
        if not self._looked and self._llm.ready:
            self._looked, self._share = True, guessing_exam.known_share(self._llm.answering)
            if self._share is None:
                self._exam = self._spawn(self._sit())

    async def guess(self, puzzle: Reply) -> Guess | None:
        """Only a script waits for the exam. At a table, the moment would have gone."""
        self.examine()
        if self._exam and self._scripted:
            await self._exam
        if (self._share or 0.0) < guessing_exam.PASS_MARK or not (commands := self._session.candidates(puzzle)):
            return None
        try:
            return await guess(self._llm, puzzle.puzzle, commands, _WITHIN_SCRIPTED if self._scripted else _WITHIN)
        except LanguageModelUnavailable:
            return None

    async def _sit(self) -> None:
        with suppress(LanguageModelUnavailable):
            self._share = await guessing_exam.sit(self._llm)
