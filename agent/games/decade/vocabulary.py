"""The values that a phrase's slots can take at this table, and the words that Whisper should expect."""

from collections.abc import Iterable, Mapping
from functools import cache

from agent.games.shared.roster import with_short_forms
from agent.language.matcher import Vocabulary
from prompts import fill, load
from rules.decade.cards import Emotion
from rules.decade.state import View

ME, EVERYONE = "me", "everyone"
_TITLES = ("the", "a", "an", "my", "mr", "mrs", "miss", "ms", "dr", "old", "little")


@cache
def _fixed() -> dict[str, dict[str, str]]:
    lists = load("decade/phrases")["lists"].items()
    found = {name: {said: value for value, ways in each.items() for said in (value, *ways)} for name, each in lists}
    del found["hands"]["open"], found["method"]["clock"]  # Too little, said alone.
    return found | {"topic": found["topic"] | found["emotion"]}


def vocabulary(seats: Mapping[str, str], npcs: Iterable[str] = ()) -> Vocabulary:
    people, others = with_short_forms(seats, _parts), with_short_forms({name: name for name in npcs}, _parts)
    guests = _fixed()["guest"] | people
    whose = _fixed()["whose"] | guests
    return _fixed() | {"pc": people, "guest": guests, "whose": whose, "npc": others, "opponent": others | people}


def vocabulary_of(view: View) -> Vocabulary:
    kissed = [kiss.npc for kiss in view.kisses.values() if kiss.npc]
    return vocabulary(view.seats, [*(view.scene.npcs if view.scene else ()), *kissed])


def _parts(name: str) -> list[str]:
    """Annie Mae is also Annie."""
    words = [word for word in name.split() if word.casefold().rstrip(".") not in _TITLES]
    return [word for word in (*words[:1], *words[-1:]) if len(word) > 3]


def hint(view: View, names: Iterable[str]) -> str:
    face_up = [card for player in view.players.values() for card in player.stake + player.kept]
    emotions = ", ".join(dict.fromkeys(view.setup.copies if view.phase == "party" else face_up or [Emotion.LOVE]))
    names = [*names, *(view.scene.npcs if view.scene else ())]
    template = load("decade/phrases")["hints"][view.phase]
    return fill(template, {"names": "".join(f"{name}, " for name in dict.fromkeys(names)), "emotions": emotions})
