"""Who probably said the lines whose voice is unknown, from who was in the Scene."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from agent.games.decade.judge.emotions import Line
from agent.language.calling import calls
from rules.decade.cards import Cards

# Each is how many times likelier a line is to be someone's.
_CALLING_ONESELF = 0.03
_ANSWERING = 4.0  # to the line that called them
_BEING_ANSWERED = 2.0  # by a line that calls them
_STAKED = 10.0  # if it plainly shows what they Staked
_GOING_ON = 0.45  # if they had the line before; a pause ends a line, so it is far from ruled out
_ONLOOKER = 0.3  # Anyone who is not in the Scene.

_PROBABLY = 0.7  # the chance at which a line is taken for theirs


class Said(NamedTuple):
    speaker: str | None
    """None if the voice is unknown."""
    text: str


class Actor(NamedTuple):
    player: str
    names: tuple[str, ...] = ()
    """Whatever else they are called in the Scene."""
    stake: Cards = ()


def probable_speakers(scene: Sequence[Said], lines: Sequence[Line], cast: Sequence[Actor]) -> list[str | None]:
    """For each line, its known speaker, or else one of the cast if that is probable. Turns form a Markov chain."""
    if not cast or all(said.speaker for said in scene):
        return [said.speaker for said in scene]
    called = [[actor for actor in cast if _calls(said.text, actor)] for said in scene]
    fits = [_fits(scene[at].speaker, line, cast, called, at) for at, line in enumerate(lines)]
    so_far, to_come = _carried(fits), _carried(fits[::-1])[::-1]
    found = []
    for said, *factors in zip(scene, fits, so_far, to_come, strict=True):
        odds = [math.prod(each) for each in zip(*factors, strict=True)]
        likely = (actor.player for actor, each in zip(cast, odds, strict=False) if each >= _PROBABLY * sum(odds))
        found.append(said.speaker or next(likely, None))
    return found


def _fits(speaker: str | None, line: Line, cast: Sequence[Actor], called: list[list[Actor]], at: int) -> list[float]:
    """How well a line suits each of the cast, and last an onlooker."""
    if speaker:
        known = [float(actor.player == speaker) for actor in cast]
        return [*known, float(not any(known))]
    hails = ((at - 1, _ANSWERING), (at, _CALLING_ONESELF), (at + 1, _BEING_ANSWERED))
    fits = []
    for actor in cast:
        shown = max((passage.strengths[card] for passage in line for card in actor.stake), default=0.0)
        clues = (odds for other, odds in hails if 0 <= other < len(called) and actor in called[other])
        fits.append(math.prod(clues) * (1 + (_STAKED - 1) * shown))
    return [*fits, _ONLOOKER]


def _calls(text: str, actor: Actor) -> bool:
    return any(calls(text, name) for name in (actor.player, *actor.names))


def _carried(fits: Sequence[Sequence[float]]) -> list[list[float]]:
    """For each line, what the lines before it say of who speaks it."""
    carried = [[1.0] * len(fits[0])]
    for fit in fits[:-1]:
        odds = [before * now for before, now in zip(carried[-1], fit, strict=True)]
        carried.append([1 - (1 - _GOING_ON) * each / sum(odds) for each in odds])
    return carried
