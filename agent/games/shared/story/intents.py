"""What players can ask about the story, or ask to be told, in any game. Each game has its own phrases for them."""

from typing import Any

from agent.dialogue.intent import FreeWords, Intent, Query
from agent.session.transaction import PublicTransaction, Transaction

_JUST_NOW = 3  # entries


def has_just_retold(tx: PublicTransaction) -> bool:
    at, lines = tx.past.recalled
    return bool(lines) and tx.position - at <= _JUST_NOW


class StoryQuery(Query):
    text: FreeWords = None


class LookUp(StoryQuery):
    """Who someone is, or what became of something."""


class Between(StoryQuery):
    """What has happened between the people whom it names."""


class Secrets(StoryQuery): ...


class RecapPart(StoryQuery):
    """Its words say which: "the last Scene", "year two"."""


class Retell(Intent):
    """A correction to what is remembered."""

    dictates_sentences = True
    text: FreeWords = None

    def is_awaited(self, tx: Transaction[Any], view: Any) -> bool:
        return tx.addressed or has_just_retold(tx)


class StoryRequest(Query):
    about_us = True


class DescribePlace(StoryRequest):
    """Or a person."""

    text: FreeWords = None


class FrameScene(StoryRequest):
    text: FreeWords = None


class TellEpilogue(StoryRequest):
    who: FreeWords = None  # as it was said, since it may be "me" or someone who was only ever spoken of


class CueNpc(StoryRequest):
    """Has a character of ours speak now."""

    text: FreeWords = None  # who
