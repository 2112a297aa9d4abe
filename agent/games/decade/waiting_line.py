"""Whose move it is, and the few words that say so at the top of every page."""

from collections.abc import Sequence
from typing import NamedTuple

from agent.games.decade import moments, waiting
from agent.session.transaction import PublicTransaction
from rules.decade import claims
from rules.decade.cards import Cards, counted, named
from rules.decade.sheet import YEARS
from rules.decade.state import LAST_SCENE, View
from rules.game import listed

_MOST_NAMED, _MOST_CARDS = 3, 2


class Awaited(NamedTuple):
    line: str
    players: Sequence[str] = ()  # the most pressing first


def waiting_line(tx: PublicTransaction, view: View, reader: str | None = None) -> str:
    return awaited(tx, view, reader).line


def awaited(tx: PublicTransaction, view: View, reader: str | None = None) -> Awaited:
    if called := moments.call(tx):
        doing = f"Challenges {called.target}" if called.target else "has called a Challenge"
        return Awaited(f"{called.by} {doing}", [called.by])
    if view.motion:
        return _from("Votes from {}", view.motion.silent)
    if challenge := view.challenge:
        return Awaited(f"{challenge.defender} answers {challenge.by}'s Challenge", [str(challenge.defender)])
    if made := moments.objection(view):
        return Awaited(f"Who seconds the objection to {made.claimant}'s {made.card}?", moments.to_second(view))
    match view.phase:
        case "arrival" if view.socialising:
            return Awaited(f"Chat, until {view.host} opens the doors", [view.host])
        case "arrival" if view.at_the_door:
            return _at_the_door(view, reader)
        case "arrival":
            return Awaited(f"{view.host} starts the party", [view.host])
        case "party":
            return _before_a_scene(tx, view)
        case "scene":
            return Awaited("The Scene is on")
        case "claims" if claim := view.claim:
            return Awaited(f"Does {claim.by} keep {briefly(claim.cards)}?", view.going_left(claim.by)[:-1])
        case "claims":
            return _from("Claims from {}", claims.claimants(view))
        case "midnight":
            return _at_midnight(tx, view)
        case "resolutions":
            return _resolving(tx, view)
    return Awaited("Setting up" if view.phase == "setup" else "The end")


def few(names: Sequence[str]) -> str:
    """
    >>> few(["Ana", "Ben", "Cleo"]), few(["Ana", "Ben", "Cleo", "Dev"])
    ('Ana, Ben and Cleo', 'Ana, Ben and 2 others')
    """
    return listed(
        [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"] if names[_MOST_NAMED:] else names
    )


def briefly(cards: Cards) -> str:
    return named(cards) if len(set(cards)) <= _MOST_CARDS else f"all {counted(len(cards))}"


def _from(line: str, names: Sequence[str]) -> Awaited:
    return Awaited(line.format(few(names)), names)


def _at_the_door(view: View, reader: str | None) -> Awaited:
    short = waiting.short_of_facts(view)
    ready = [name for name in view.at_the_door if name not in short]
    givers = [name for name in view.present if set(short) - {name}]
    others = [name for name in short if name != reader]
    if reader in ready:
        line = "You can pick up your cards"
    elif not short:
        line = f"{few(ready)} can pick up cards"
    elif not givers:
        line = "Take facts, then pick up your cards"
    elif not others:
        line = "The others make up facts about you"
    elif short == list(view.present):
        line = "Make up facts about each other"
    else:
        line = f"Make up facts about {few(others)}"
    return Awaited(line, list(dict.fromkeys([*ready, *givers, *short])))


def _before_a_scene(tx: PublicTransaction, view: View) -> Awaited:
    if view.minute >= LAST_SCENE or not view.turn:
        return Awaited("Mingle until midnight", [view.host])
    if starter := waiting.unstaked_starter(view):
        return Awaited(f"{starter} must Stake a card", [starter, *waiting.to_stake(tx, view)])
    if invited := waiting.invited(view):
        return _from("{}: join or decline", invited)
    if owing := waiting.to_stake(tx, view):
        return _from("Stakes from {}", owing)
    if view.scene and waiting.stakes_are_down(tx, view):
        return Awaited(f"{view.turn}'s Scene is ready to start", view.scene.guests)
    if view.players[view.turn].stake:
        return Awaited(f"{view.turn} invites Guests", [view.turn])
    return Awaited(f"{view.turn} sets up a Scene", [view.turn])


def _at_midnight(tx: PublicTransaction, view: View) -> Awaited:
    if view.swap:
        return Awaited(f"{view.swap.partner} answers {view.swap.by}'s offer of a swap", [view.swap.partner])
    if undeclared := waiting.to_declare(view):
        return _from("Kisses from {}", [name for name in undeclared if name in view.people] or undeclared)
    if not view.toasted:
        return Awaited("Any last Challenge?")
    if choosing := waiting.to_discard(view):
        return _from("A discard from {}", choosing)
    if swapping := moments.to_swap(tx, view):
        return _from("{} may swap", swapping)
    return Awaited("Resolutions, when you are ready", [view.host])


def _resolving(tx: PublicTransaction, view: View) -> Awaited:
    if made := view.resolution:
        if made.consents:
            return _from("Consent from {}", made.consents)
        if pledging := moments.to_pledge(view):
            return _from("{}: pledge, or let it stand", pledging)
        return Awaited(f"{made.player}'s Resolution can be settled", [made.player, *made.pledges])
    if wording := moments.catch_awaited(tx, view):
        return _from("A catch from {}", wording)
    if view.turn:
        points = counted(view.players[view.turn].points, "point")
        return Awaited(f"{view.turn} makes a Resolution, with {points}", [view.turn])
    ending = "End the practice" if view.setup.practice else "End the game" if view.year == YEARS else "Close the year"
    return Awaited(f"{ending} when you are ready", [view.host])
