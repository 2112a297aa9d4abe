"""Has the reader read a line of play."""

from collections.abc import Sequence
from typing import Literal

from agent.dialogue.reading import Understanding
from agent.language import meaning
from agent.language.examples import Label
from agent.language.sense import Sense
from agent.language.words import texts

Manner = Literal["overheard", "acting", "addressed"]
"""How a line reached us: between the acting, amid it, or with the address word."""

_LONGEST = 60  # words
_VAGUE = ("talk", "other", "yes", "no", "thanks", "hello")


def sense_of(understood: Understanding, game: str, names: Sequence[str]) -> Sense | None:
    """Of the request, or of the whole line if the address word only interrupted it. None until it has loaded."""
    reader = meaning.readers.get("play")
    if not reader or understood.quoted or not 0 < len(texts(understood.request)) <= _LONGEST:
        return None
    alone = reader.read(understood.request, names)
    if not understood.story:
        return alone
    whole = reader.read(f"{understood.story} {understood.request}", names)
    (label, chance), (meant, sureness) = (next(iter(chances_in(each, game).items())) for each in (alone, whole))
    if label == meant:
        return whole if len(whole.spans(meant)) > len(alone.spans(label)) else alone
    return whole if meant.means != "talk" and (label.means in _VAGUE or sureness > chance) else alone


def chances_in(sense: Sense, game: str) -> dict[Label, float]:
    return sense.chances(lambda label: label.game in ("", game))
