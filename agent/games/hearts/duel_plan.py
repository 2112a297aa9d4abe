"""The Facilitator's secret: who meets whom, and who is meant to win (T9, T27, TR29)."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

from rules.hearts.sheet import PlannedDuel, Setup
from rules.hearts.state import State, View

Chance = Callable[[str, object], Random]
Pair = tuple[str, str]

SETBACKS = ("fear", "card", "friend", "complication", "price")
_TOO_MUCH = 30  # more than any Duel's appeal


def plan(view: View, bought: Sequence[PlannedDuel], count: int, chance: Chance) -> tuple[PlannedDuel, ...]:
    """The bought Duels, then `count` more: everyone gets a turn, rivals meet, and the final is with the organiser.

    It runs longer if that is the only way to give everyone a turn.
    """
    number = len(view.finished) + bool(view.duel)
    pairing, fate, control = (chance(stream, number) for stream in ("pairing", "plan", "control"))
    met = [duel.between for duel in (*view.finished, *([view.duel] if view.duel else []))]
    wins = Counter(duel.winner for duel in view.finished)
    leader = view.finished[-1].winner if view.finished else None
    duels = [duel.but(winner=any_pc(view.setup, duel.between, fate)) for duel in bought]
    met += [duel.between for duel in duels]
    present = [sheet.name for sheet in view.present]
    while count:
        unseen = [name for name in present if not any(name in pair for pair in met)]
        if count == 1 and len(unseen) <= (not met):
            break
        # The last Duel before the final is between those who have been winning.
        form = Counter({name: 4 * wins[name] for name in present} if count == 2 else {})
        appeal = {pair: _appeal(view, pair, met, unseen) + form[pair[0]] + form[pair[1]] for pair in _pairs(view)}
        if met and count <= 2:  # It may lead to the final, and nobody should be in every Duel.
            regulars = _regulars(view, met)
            appeal = {pair: worth - _TOO_MUCH * len(regulars & set(pair)) for pair, worth in appeal.items()}
        pair = max(appeal, key=lambda pair: appeal[pair] + pairing.random())
        # The one with less to show so far is a little likelier to be given this.
        pcs = [name for name in pair if name in present]
        leader = min(pcs, key=lambda name: 0.1 * wins[name] + fate.random())
        leads = pair[0] if not met else control.choice(pair)
        duels.append(PlannedDuel(between=pair, winner=leader, control=leads))
        met.append(pair)
        wins[leader] += 1
        count -= count > 1
    if count:
        finalist = max(present, key=lambda name: (name == leader, wins[name]))
        boss = min(view.setup.npcs, key=lambda npc: (npc.role != "organiser", npc.role != "rival")).name
        duels.append(PlannedDuel(between=(finalist, boss), winner=finalist, control=boss))
    return tuple(duels)


def fewest(players: Sequence[str | None]) -> int:
    """The Duels that give everyone a turn before the final. `players` has an entry for each character."""
    if len(players) <= 1:
        return 1
    pairs = min(len(players) // 2, len(players) - max(Counter(players).values()))
    return len(players) - pairs + 1


def replanned(state: State, chance: Chance) -> tuple[PlannedDuel, ...]:
    """The rest of the tournament afresh, around whatever upsets, bought Duels and grudges there have been."""
    view, bought = state.view, [duel for duel in state.fate.plan if duel.bought]
    first, *rest = plan(view, bought, len(state.fate.plan) - len(bought), chance)
    return (_with_the_upper_hand(view, first) if rest else first, *rest)


def any_pc(setup: Setup, between: Sequence[str], rng: Random) -> str:
    return rng.choice([sheet.name for sheet in setup.characters if sheet.name in between] or list(between))


def _with_the_upper_hand(view: View, duel: PlannedDuel) -> PlannedDuel:
    """Whoever comes in with more weighing on them starts without control (T16)."""
    burdens = Counter(noted.to for noted in view.consequences if noted.mark in SETBACKS and not noted.mended)
    first, second = duel.between
    return duel if burdens[first] == burdens[second] else duel.but(control=min(duel.between, key=lambda n: burdens[n]))


def _regulars(view: View, met: list[Pair]) -> set[str]:
    """Those who have been in every Duel. With a third player waiting, a player's two characters count as one."""
    players = {sheet.name: sheet.player for sheet in view.present}
    if len(set(players.values())) <= 2:
        return set(players).intersection(*met)
    always = set(players.values()).intersection(*({players.get(name) for name in pair} for pair in met))
    return {name for pair in met for name in pair if players.get(name) in always}


def _pairs(view: View) -> list[Pair]:
    rivals = [npc.name for npc in view.setup.npcs if npc.role == "rival"] or list(view.npcs)
    pairs = [(one.name, other.name) for one, other in combinations(view.present, 2) if one.player != other.player]
    return pairs + [(sheet.name, rival) for sheet in view.present for rival in rivals]


def _appeal(view: View, pair: Pair, met: list[Pair], unseen: list[str]) -> float:
    grudges = sum(name in view.pcs and other in view.pcs[name].rivals for name, other in (pair, pair[::-1]))
    wronged = any({noted.by, noted.to} == set(pair) and not noted.mended for noted in view.consequences)
    outings = sum(name in earlier for earlier in met for name in pair)
    repeat = any(set(earlier) == set(pair) for earlier in met)
    # Two players make the better Duel, but the second is a chance to meet one of the cast.
    kind = 2 if pair[1] in view.pcs else 6 * (len(met) == 1 and met[0][1] in view.pcs)
    return (
        12 * sum(name in unseen for name in pair) + 3 * min(grudges + wronged, 2) + kind - 1.5 * outings - 12 * repeat
    )
