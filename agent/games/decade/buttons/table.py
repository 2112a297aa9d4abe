"""Votes, coming back, and going on without someone."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button
from agent.games.decade import intents as i
from agent.games.decade import moments, notes
from agent.games.decade.buttons.making import offer
from agent.games.decade.intents import Play
from agent.games.decade.waiting_line import few
from rules.decade.state import Motion, View

_MOTIONS = {
    "remove": "Remove {} from the game?",
    "depose": "Make {} the Host?",
    "dispute": "On: {}",
    "npc": "Does the Challenge to {} succeed?",
}


def voting(view: View, motion: Motion, me: str | None) -> Iterator[Button]:
    if me in motion.silent:
        matter = _MOTIONS[motion.what].format(motion.subject)
        yield offer(i.Agree(by=me), "big", label="Vote yes", says="I vote yes.", hint=matter)
        yield offer(i.Refuse(by=me), "big", label="Vote no", says="I vote no.")


def returning(view: View, me: str) -> Iterator[Button]:
    if me in view.seated:
        yield offer(i.Arrive(who=me), "big", hint="Your sheet and cards have been kept")


def going_on(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if (held := moments.hold(tx, view)) and me not in held.owners and view.people[1:]:
        asked = tx.recall(notes.NUDGED) is not None
        hint = "They have been asked" if asked else "Asks them first, and gives them a moment"
        label = f"Go on without {few(held.owners)}"
        yield offer(i.GoOn(by=me), "plain" if asked else "minor", label=label, hint=hint)
