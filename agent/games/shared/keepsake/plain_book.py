"""The keepsake of a game that makes none of its own: the best of the talk, and what was ruled, chapter by chapter."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from agent.games.api import GAME_OVER, Game
from agent.games.shared.keepsake.book import NOT_BEGUN, Book, Chapter, Passage, Remark, Ruling, Section
from agent.games.shared.keepsake.excerpts import add, best_lines, excerpt
from agent.games.shared.keepsake.steps import Step
from agent.session.history import History
from agent.session.transaction import Setting, Transaction
from agent.storage.entries import FACILITATOR

_KIND = "A record of play"
_IN_A_CHAPTER = 30  # lines


def plain_book(game: Game[Any], history: History[Any], steps: list[Step[Any]], name: str) -> Book:
    if not (players := game.players(history.state)):
        return Book(_KIND, name, unfinished=NOT_BEGUN)
    chapters = []
    for ended, run in groupby(steps, lambda step: step.chapters):
        if passage := _passage(within := list(run)):
            title = f"{game.rules.chapter.capitalize()} {ended + 1}"
            parts = [Section(passage=excerpt(passage, _IN_A_CHAPTER))]
            chapters.append(Chapter("The story", title, "", parts, within[0].position))
    over = game.status(Transaction(history, Setting(0, game.script))) == GAME_OVER
    return Book(
        kind=_KIND,
        title=name,
        unfinished="" if over else "To be continued.",
        players=list(players),
        chapters=chapters,
        quotes=best_lines(chapters, [chapter.title for chapter in chapters], game.rules.avoid(history.state)),
    )


def _passage(steps: Iterable[Step[Any]]) -> Passage:
    passage: Passage = []
    for step in steps:
        if step.narration:
            add(passage, Remark(step.speaker or "", step.narration))
        for line in step.said if step.stands else ():
            if line.story:
                add(passage, Remark("" if line.speaker == FACILITATOR else line.speaker, line.text, ours=True))
            elif step.events:
                passage.append(Ruling(line.text))
    return passage
