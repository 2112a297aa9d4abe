"""Moments of both games, each played once and then copied."""

from copy import copy
from functools import cache

from agent.session.session import Session
from agent.storage.journal import Journal
from tests.games.decade.party import KISSES, SCENE, Party
from tests.playing import Game

_STEPS = {
    "rolling": ("duel", "Mira: Time to duel with Skill."),
    "rolled": ("rolling", "Mira: I rolled three and four."),
    "party": ("arrival", "We all pick up our cards.", "Jane: Facilitator, start the party with Mark."),
    "staked": ("party", SCENE[0]),
    "invited": ("staked", SCENE[1]),
    "joined": ("invited", SCENE[2]),
    "scene": ("joined", *SCENE[3:], "Mark: Facilitator, start the scene."),
    "challenged": ("scene", "Mark: Challenge Iris, two cards."),
    "claims": ("scene", "Mark: End scene."),
    "midnight": ("party", "Jane: Facilitator, skip to midnight."),
    "kissed": ("midnight", *KISSES),
}


@cache
def _played(moment):
    if moment in _STEPS:
        return at(_STEPS[moment][0]).hear(*_STEPS[moment][1:])
    return Party() if moment == "arrival" else Game("practice" if moment == "duel" else moment)


def resumed(game):
    """The same game, read back from a copy of its journal."""
    again, session = copy(game), game.session
    journal = Journal.create(None, session.game.name, 1)
    session.journal._database.backup(journal._database)
    again.session = Session(session.game, journal)
    again.session.setting = session.setting
    return again


def at(moment):
    return resumed(_played(moment))
