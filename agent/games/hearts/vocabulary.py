"""The names and terms that phrases have slots for."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache

from agent.games.shared.roster import with_short_forms
from agent.language.matcher import Vocabulary
from agent.language.short_names import clipped, parts
from prompts import load
from rules.hearts.sheet import Setup


@lru_cache(maxsize=8)
def vocabulary_of(setup: Setup) -> Vocabulary:
    players = {sheet.name: sheet.player for sheet in setup.characters}
    nicknames = {sheet.name: sheet.nicknames for sheet in setup.characters}
    return vocabulary(players, [npc.name for npc in setup.npcs], nicknames=nicknames)


def vocabulary(
    players: Mapping[str, str],
    npcs: Sequence[str],
    people: Sequence[str] = (),
    nicknames: Mapping[str, Sequence[str]] | None = None,
) -> Vocabulary:
    """`players` gives each player character's player, whose name also stands for an only character."""
    owned, cast = Counter(players.values()), (*players, *npcs)
    names = _guessed(players, cast, (*owned, *people))
    names |= with_short_forms({player: name for name, player in players.items() if owned[player] == 1}, lambda _: ())
    names |= given_names(cast, nicknames or {})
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


def given_names(cast: Sequence[str], nicknames: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The table's own words for each, and their parts: Baron Vex is also Baron, and Vex."""
    return with_short_forms({name: name for name in cast}, lambda name: (*parts(name), *nicknames.get(name, ())))


def given_name(name: str) -> str:
    """The first word that is no title."""
    titles = load("hearts/cast")["titles"].split()
    return next((word for word in name.split() if word.lower().rstrip(".") not in (*titles, "the")), "")


def possible_owners(said: str, cast: Sequence[str]) -> list[str]:
    """Everyone whose name it could be a short form of."""
    return [name for name in cast if said in (*parts(name), *clipped(given_name(name)))]


def _guessed(pcs: Collection[str], cast: Sequence[str], people: Sequence[str]) -> dict[str, str]:
    """Barty is Bartholomew, unless it could be anyone else."""
    taken = {word for name in (*cast, *people) for word in name.split()}
    forms = with_short_forms({name: name for name in cast}, lambda name: clipped(given_name(name)))
    return {said: name for said, name in forms.items() if name in pcs and said not in taken}


@cache
def _terms() -> dict[str, dict[str, str]]:
    lists = load("hearts/phrases")["lists"] | {"topic": {k: v.get("also", []) for k, v in load("hearts/rules").items()}}
    return {
        name: {said: value for value, others in values.items() for said in (value.replace("_", " "), *others)}
        for name, values in lists.items()
    }
