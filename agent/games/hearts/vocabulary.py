"""The names and terms that phrases have slots for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from agent.games.shared.roster import with_short_forms
from agent.language.matcher import Vocabulary
from prompts import load
from rules.hearts.sheet import Setup


@lru_cache(maxsize=8)
def vocabulary_of(setup: Setup) -> Vocabulary:
    return vocabulary({sheet.name: sheet.player for sheet in setup.characters}, [npc.name for npc in setup.npcs])


def vocabulary(players: Mapping[str, str], npcs: Sequence[str], people: Sequence[str] = ()) -> Vocabulary:
    """`players` gives each player character's player, whose name also stands for an only character."""
    owned = Counter(players.values())
    names = with_short_forms({player: name for name, player in players.items() if owned[player] == 1}, lambda _: ())
    names |= with_short_forms({name: name for name in (*players, *npcs)}, _parts)
    seats, me = {name: name for name in (*players, *owned, *people)}, _terms()["whose"]
    return _terms() | {
        "move": _terms()["special"] | _terms()["finisher"],
        "whose": me | names,
        "whose_seat": me | seats,
        "character": names,
        "pc": {said: name for said, name in names.items() if name in players},
        "npc": {said: name for said, name in names.items() if name in npcs},
        "seat": seats,
    }


def _parts(name: str) -> list[str]:
    """Baron Vex is also Baron, and Vex."""
    words = name.split()
    return [word for word in words if len(word) > 2 and word.lower() != "the" and words.count(word) == 1]


@cache
def _terms() -> dict[str, dict[str, str]]:
    lists = load("hearts/phrases")["lists"] | {"topic": {k: v.get("also", []) for k, v in load("hearts/rules").items()}}
    return {
        name: {said: value for value, others in values.items() for said in (value.replace("_", " "), *others)}
        for name, values in lists.items()
    }
