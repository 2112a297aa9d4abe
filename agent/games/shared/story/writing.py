"""In idle time, a capable model writes up each part that has ended. What the talk doesn't bear out is dropped."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel

from agent.games.api import BackgroundWork, Keeping
from agent.games.shared.story.memories import Memory
from agent.games.shared.story.notes import WRITTEN, Written
from agent.games.shared.story.parts import OPEN, Part
from agent.games.shared.story.story import Story
from agent.language.details import telling
from agent.language.topics import might_mention
from agent.language.words import NUMBERS, texts
from agent.llm.backend import LanguageModelUnavailable
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from agent.session.transaction import PublicTransaction, Transaction
from prompts import fill, load

_LATEST = 8  # parts; so that resuming a long campaign doesn't send all of it
_FEWEST_SENTENCES, _LONGEST_SENTENCE = 4, 30  # the latter in words
_MOST = {"summary": 3, "people": 4, "things": 4, "secrets": 3}
_FROM_THE_TALK = 0.4  # of a sentence's telling words
_TOKENS, _WITHIN, _TOKENS_A_WORD = 500, 180.0, 1.6

StoryOf = Callable[[PublicTransaction], Story]


class Draft(BaseModel):
    summary: list[str]
    people: list[str]
    things: list[str]
    secrets: list[str]


class Verdict(BaseModel):
    supported: list[int]


def background_work(tx: PublicTransaction, story_of: StoryOf) -> list[BackgroundWork]:
    story = story_of(tx)
    if not (ended := [part for part in story.parts if part.end != OPEN]):
        return []
    due, revision = [part for part in ended[-_LATEST:] if _is_due(story, part)], tx.past.memo.revision
    about = revision, [(part.start, story.account(part).source) for part in due]
    return [
        BackgroundWork("memories", (revision, len(ended)), False, partial(_read_through, story)),
        BackgroundWork("summary", about, True, partial(_write_up, story, due, story_of)),
    ]


def _is_due(story: Story, part: Part) -> bool:
    return len(story.account(part).said) >= _FEWEST_SENTENCES and not story.written(part)


async def _read_through(story: Story, _llm: LanguageModel | None) -> None:
    """A part at a time, so that the first question after resuming is quick and no reply waits."""
    for part in story.parts:
        if story.is_current:
            story.account(part).ranked  # noqa: B018  It is worked out once, with every sentence's keywords.
            await asyncio.sleep(0)


async def _write_up(story: Story, due: list[Part], story_of: StoryOf, llm: LanguageModel | None) -> Keeping | None:
    """The latest of them. Keeping it brings on the next."""
    if not (due and llm and llm.profile.capable and story.is_current):
        return None
    part = due[-1]
    book, account = load("memory")["model"], story.account(part)
    talk = _transcript(story, account.said, int((llm.profile.context - 3 * _TOKENS) / _TOKENS_A_WORD))
    values = {"title": part.title, "talk": talk}
    try:
        prompt = Prompt(book["writer"], fill(book["write"], values), _TOKENS, 0.0, 1)
        draft = dict(await llm.structured(prompt, Draft, within=_WITHIN, background=True))
        source = f"{part.title} {talk}"
        claims = [(field, it.strip()) for field, most in _MOST.items() for it in draft[field][:most]]
        if claims := [(field, claim) for field, claim in claims if is_grounded(claim, source)]:
            if not story.is_current:  # Something may have been struck, and must not be sent again.
                return None
            numbered = "\n".join(f"{at}. {claim}" for at, (_, claim) in enumerate(claims, 1))
            prompt = Prompt(book["checker"], fill(book["check"], values | {"claims": numbered}), _TOKENS, 0.0, 1)
            verdict = await llm.structured(prompt, Verdict, within=_WITHIN, background=True)
            claims = [claim for at, claim in enumerate(claims, 1) if at in verdict.supported]
    except LanguageModelUnavailable:
        return None
    kept = {name: tuple(claim for field, claim in claims if field == name) for name in _MOST}
    return partial(_keep, Written(source=account.source, **kept), part.start, story_of)


def _keep(written: Written, start: int, story_of: StoryOf, tx: Transaction[Any]) -> None:
    story = story_of(tx)
    if any(part.start == start and story.account(part).source == written.source for part in story.parts):
        tx.note(WRITTEN.numbered(start), written)


def _transcript(story: Story, said: list[Memory], room: int) -> str:
    """If it is too long, what matters least is left out."""
    book, kept = load("memory")["model"], set()
    for memory in sorted(said, key=lambda each: -each.weight):
        if (room := room - len(memory.words.split()) - 1) > 0 and not might_mention(memory.words, story.avoid):
            kept.add(memory.place)

    def speaker(memory: Memory) -> str:
        return str(memory.voice.name or book["someone"] if memory.voice else book.get(memory.kind, book["narrator"]))

    return "\n".join(f"{speaker(each)}: {each.words}" for each in said if each.place in kept)


def is_grounded(claim: str, talk: str) -> bool:
    """It is one short statement, whose names and numbers were all said, as were many of its other words.

    >>> [is_grounded(it, "Bea: I sold two amps.") for it in ("Bea sold the amps.", "Bea sold Al amps.", "Bea sold 3.")]
    [True, False, False]
    """
    said, words = set(texts(talk)), telling(claim)
    names = texts(" ".join(re.findall(r"(?<=\w )[A-Z]\w+", claim)))
    numbers = [word for word in texts(claim) if word.isdecimal() or word in NUMBERS[2:]]
    plain = re.fullmatch(r"[^\n{}<>*#]+[.!]['\"]?", claim) and len(claim.split()) <= _LONGEST_SENTENCE
    shared = len(words & telling(talk))
    return bool(plain and words) and said.issuperset((*names, *numbers)) and shared >= _FROM_THE_TALK * len(words)
