"""Whom each turn is about, judged over the whole talk: a chain of choices, fitted by benchmarks/fact_fitting.py."""

import json
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import prompts
from agent.games.decade.facts.remarks import ME, Remark
from agent.games.decade.facts.turns import NOBODY, UNKNOWN, Turn

Chances = dict[str, float]
Weights = Mapping[str, float]
WEIGHTS = files(prompts).joinpath("decade", "overheard", "subjects.json")

_NEARBY, _AN_NPC_LINGERS = 4, 6  # turns
_LEAST = 0.01  # a chance


class Link(NamedTuple):
    """The signs in one turn."""

    about: dict[str, list[str]]  # that it is about each person
    stays: list[str]  # that it is about the same person as the turn before


@cache
def fitted() -> Weights:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def links(turns: Sequence[Turn], called: Sequence[str | None], seats: Mapping[str, str]) -> list[Link]:
    """`called`: whom each turn calls, if that is known. `seats`: every name that is known, with its player."""
    players = list(dict.fromkeys(seats.values()))
    named = {player for name, player in seats.items() if name != player}
    callings = {word: player for name, player in seats.items() for word in name.casefold().split()[-1:]}
    found, greeted, heard = [], list[str](), set[str]()
    for at, turn in enumerate(turns):
        near = range(max(0, at - _AN_NPC_LINGERS), min(at + 2, len(turns)))
        npcs = [NOBODY] * any(NOBODY in (turns[each].speaker, called[each]) for each in near)
        here = [name for name in players if turn.at_the_door or not turn.there or name in (turn.speaker, *turn.there)]
        about: dict[str, list[str]] = {name: [] for name in (*here, *npcs)}
        signs = [*_speakers(turns, at), *_names(turn, called[at], named, callings)]
        if turn.at_the_door:
            signs += [(name, "has picked up") for name in players if name not in (turn.speaker, *turn.there)]
            signs += [(name, "was greeted earlier") for name in set(greeted) - {*greeted[-1:], called[at]}]
            signs += [(turn.speaker, "first words")] * (turn.speaker not in heard)
            greeted += [who] if (who := called[at]) and turn.kind in ("welcome", "said") else []
            heard.add(turn.speaker)
        for name, sign in signs:
            if name in about:
                about[name] += _placed(turn, [sign])
        stays = [f"stays, {trait}" for trait in turn.traits]
        if at:
            stays += [f"stays, after {trait}" for trait in turns[at - 1].traits]
            stays += ["stays, one voice"] * (turns[at - 1].speaker == turn.speaker != UNKNOWN)
            stays += ["stays, new name"] * bool(turn.strangers and not called[at])
        found.append(Link(about, _placed(turn, stays)))
    return found


def _placed(turn: Turn, signs: Iterable[str]) -> list[str]:
    """Each sign has a weight everywhere, and another that is added at the door or in a Scene."""
    return [each for sign in signs for each in (sign, f"{'door' if turn.at_the_door else 'scene'}: {sign}")]


def _speakers(turns: Sequence[Turn], at: int) -> Iterator[tuple[str, str]]:
    turn = turns[at]
    yield from ((turn.speaker, f"speaks, {trait}") for trait in turn.traits)
    sides = {"spoke": reversed(turns[max(0, at - _NEARBY) : at]), "replies": turns[at + 1 : at + 1 + _NEARBY]}
    for side, others in sides.items():
        first, *rest = [*(each for each in others if each.speaker != turn.speaker), None]
        if first:
            yield from ((first.speaker, f"{side}, to {trait}") for trait in turn.traits)
            yield from ((first.speaker, f"{side} with {trait}") for trait in first.traits)
        if first and (second := next((each for each in rest if each and each.speaker != first.speaker), None)):
            yield from ((second.speaker, f"{side} second with {trait}") for trait in second.traits)


def _names(
    turn: Turn, called: str | None, named: Collection[str], callings: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    if called:
        how = "called by their own name" if called.casefold() in turn.words else "called"
        yield from ((called, f"{how}, {trait}") for trait in turn.traits)
        yield called, "called at all"
    elif turn.strangers:
        yield from ((name, "has another name") for name in named)
    for name in {callings[word] for word in turn.words if word in callings} - {called}:
        yield name, "mentioned"
        yield name, f"mentioned, {turn.kind}"


def score(signs: Iterable[str], weights: Weights) -> float:
    return sum(weights.get(sign, 0.0) for sign in signs)


def subjects(chain: Sequence[Link], weights: Weights) -> list[Chances]:
    """For each turn, the chance that it is about each person."""
    about = [{name: score(signs, weights) for name, signs in link.about.items()} for link in chain]
    return smoothed(about, [score(link.stays, weights) for link in chain]).about


class Smoothed(NamedTuple):
    about: list[Chances]
    stays: list[float]
    total: float  # the logarithm of the odds of all the ways through


def smoothed(about: Sequence[Mapping[str, float]], stays: Sequence[float]) -> Smoothed:
    """Forwards and then backwards, from log odds to chances."""
    odds = [{name: math.exp(each) for name, each in scores.items()} for scores in about]
    gains = [math.expm1(each) for each in stays]
    forwards: list[Chances] = [{}]
    sums = []
    for now, gain in zip(odds, gains, strict=True):
        reached = {name: each * (1 + gain * forwards[-1].get(name, 0.0)) for name, each in now.items()}
        sums.append(total := sum(reached.values()))
        forwards.append({name: each / total for name, each in reached.items()})
    chances, staying, backwards = [], [], dict.fromkeys(forwards[-1], 1.0)
    for at in reversed(range(len(odds))):
        chances.append({name: each * backwards[name] for name, each in forwards[at + 1].items()})
        ahead = {name: each * backwards[name] / sums[at] for name, each in odds[at].items()}
        staying.append((1 + gains[at]) * sum(each * ahead.get(name, 0.0) for name, each in forwards[at].items()))
        total = sum(ahead.values())
        backwards = {name: total + gains[at] * ahead.get(name, 0.0) for name in forwards[at]}
    return Smoothed(chances[::-1], staying[::-1], sum(map(math.log, sums)))


def bearers(
    turns: Sequence[Turn], about: Sequence[Chances], name: str, calls: Sequence[int], players: Iterable[str]
) -> dict[str, dict[str, float]]:
    """The signs, with their strength, that a new name is each player's or is nobody's."""
    found: dict[str, dict[str, float]] = {each: {} for each in (*players, NOBODY)}

    def note(who: str | None, sign: str, strength: float = 1.0) -> None:
        if who in found:
            found[who][f"name: {sign}"] = found[who].get(f"name: {sign}", 0.0) + strength

    for at in calls:
        turn = turns[at]
        aslant = "he" in turn.traits and turn.kind != "welcome"  # "She's a judge now, Otto."
        for who in found.keys() - {NOBODY}:
            chance = about[at].get(who, 0.0)
            note(who, "subject aslant" if aslant else "subject", chance)
            note(who, "odds aslant" if aslant else "odds", math.log(max(chance, _LEAST) * len(about[at])))
        note(turn.hailed, "hailed with it")
        note(NOBODY, "nobody's", 1 / len(calls))
        note(NOBODY, "nobody's, with news", ("tells nothing" not in turn.traits) / len(calls))
        note(NOBODY, "nobody's, in a welcome", (turn.kind == "welcome") / len(calls))
    for each in turns:
        if Remark(ME, f"is called {name}") in each.remarks:
            note(each.speaker, "subject", 3.0)
    return found


def choice(signs: Mapping[str, Mapping[str, float]], weights: Weights) -> Chances:
    odds = {
        who: math.exp(sum(weights.get(sign, 0.0) * strength for sign, strength in each.items()))
        for who, each in signs.items()
    }
    return {who: each / sum(odds.values()) for who, each in odds.items()}
