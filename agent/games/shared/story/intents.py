"""What players can ask about the story, or ask to be told, in any game. Each game has its own phrases for them."""

from typing import Any

from agent.dialogue.buttons import Listing
from agent.dialogue.intent import FreeWords, Intent, Query
from agent.session.transaction import PublicTransaction, Transaction

ASK, STORY, PLAYERS, PUT_RIGHT, SETTINGS = "Ask", "Story", "Players", "Put right", "Settings"
"""Sections of the pages' menu."""
_JUST_NOW = 3  # entries


def always(tx: PublicTransaction) -> bool:
    """For a menu's entry that is never refused, and so needn't be tried each time that a page is drawn."""
    return True


def has_just_retold(tx: PublicTransaction) -> bool:
    at, lines = tx.past.recalled
    return bool(lines) and tx.position - at <= _JUST_NOW


class StoryQuery(Query):
    text: FreeWords = None


class LookUp(StoryQuery):
    """Who someone is, or what became of something."""

    listed = (
        Listing(STORY, "Look someone or something up", "Remind me about {text}.", {"text": "Who or what"}, when=always),
    )


class Between(StoryQuery):
    """What has happened between the people whom it names."""

    listed = (
        Listing(
            STORY,
            "What happened between two people?",
            "What happened between {text}?",
            {"text": "Their names"},
            when=always,
        ),
    )


class Secrets(StoryQuery):
    listed = (Listing(STORY, "What secrets have come out?", when=always),)


class RecapPart(StoryQuery):
    """Its words say which: "the last Scene", "year two"."""

    listed = (Listing(STORY, "Sum up what just happened", when=always),)


class Retell(Intent):
    """A correction to what is remembered."""

    dictates_sentences = True
    listed = (
        Listing(
            PUT_RIGHT, "Correct the story", "Correct the story: {text}", {"text": "What really happened"}, when=always
        ),
    )
    text: FreeWords = None

    def is_awaited(self, tx: Transaction[Any], view: Any) -> bool:
        return tx.addressed or has_just_retold(tx)


class StoryRequest(Query):
    about_us = True


class DescribePlace(StoryRequest):
    """Or a person."""

    listed = (Listing(STORY, "Describe where we are", when=always),)
    text: FreeWords = None


class FrameScene(StoryRequest):
    listed = (Listing(STORY, "Set the scene for us", when=always),)
    text: FreeWords = None


class TellEpilogue(StoryRequest):
    listed = (Listing(STORY, "Imagine how it all ends"),)
    who: FreeWords = None  # as it was said, since it may be "me" or someone who was only ever spoken of


class CueNpc(StoryRequest):
    """Has a character of ours speak now."""

    listed = (Listing(STORY, "Have the Facilitator's character speak"),)
    text: FreeWords = None  # who
