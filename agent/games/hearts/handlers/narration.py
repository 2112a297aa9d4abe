"""Requests for us to tell some of the story."""

from agent.dialogue.intent import handler
from agent.games.shared.story.intents import DescribePlace, FrameScene, TellEpilogue
from agent.session.transaction import PublicTransaction
from rules.hearts.state import View


@handler
def narrate(tx: PublicTransaction, view: View, intent: DescribePlace | FrameScene | TellEpilogue) -> None:
    tx.say("nothing_changes")
