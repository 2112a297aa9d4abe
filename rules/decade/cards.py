"""The twelve emotions, the decks that they make, and what a Kept pile scores."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from rules.decade.reasons import Reason
from rules.game import Refused, listed

FEWEST_PLAYERS, MOST_PLAYERS = 4, 8
MOST_COPIES = 10  # of one emotion, for each player


class Emotion(StrEnum):
    ANGER = "Anger"
    MILDNESS = "Mildness"
    LOVE = "Love"
    HATE = "Hate"
    FEAR = "Fear"
    CONFIDENCE = "Confidence"
    SHAME = "Shame"
    SHAMELESSNESS = "Shamelessness"
    BENEVOLENCE = "Benevolence"
    ENVY = "Envy"
    INDIGNATION = "Indignation"
    PITY = "Pity"


Cards = tuple[Emotion, ...]
Mix = Mapping[Emotion, int]
"""Copies for each player."""


class Face(NamedTuple):
    colour: str
    opposite: Emotion
    sense: str


FACES = {
    Emotion.ANGER: Face("red", Emotion.MILDNESS, "hot temper, up to rage"),
    Emotion.MILDNESS: Face("white", Emotion.ANGER, "being at peace, or making it"),
    Emotion.LOVE: Face("pink", Emotion.HATE, "devotion to one person"),
    Emotion.HATE: Face("black", Emotion.LOVE, "cold loathing or disgust"),
    Emotion.FEAR: Face("yellow", Emotion.CONFIDENCE, "unease, up to terror"),
    Emotion.CONFIDENCE: Face("purple", Emotion.FEAR, "feeling able, hopeful or proud"),
    Emotion.SHAME: Face("grey", Emotion.SHAMELESSNESS, "guilt, or dread of being found out"),
    Emotion.SHAMELESSNESS: Face("silver", Emotion.SHAME, "ignoring everyone's opinion"),
    Emotion.BENEVOLENCE: Face("brown", Emotion.ENVY, "kindness that wants nothing back"),
    Emotion.ENVY: Face("green", Emotion.BENEVOLENCE, "wanting what another has"),
    Emotion.INDIGNATION: Face("orange", Emotion.PITY, "resenting luck that wasn't earned"),
    Emotion.PITY: Face("blue", Emotion.INDIGNATION, "aching for another's bad luck"),
}

# D48, in the order of the emotions above.
MIXES: dict[str, Mix] = {
    name: dict(zip(Emotion, copies, strict=True))
    for name, copies in {
        "classic": (2,) * 12,
        "beginner": (2, 1, 3, 3, 2, 2, 2, 0, 0, 2, 1, 1),
        "friendship": (2, 2, 2, 0, 2, 1, 2, 0, 2, 1, 2, 2),
        "backstabbing": (3, 0, 3, 3, 2, 1, 1, 2, 0, 2, 2, 1),
    }.items()
}

# D47
THINNED: dict[str, Cards] = {
    "fond": (Emotion.ENVY, Emotion.SHAME, Emotion.HATE),
    "bitter": (Emotion.LOVE, Emotion.BENEVOLENCE, Emotion.PITY),
}


def deck(mix: Mix, players: int) -> Cards:
    """A smaller group uses the deck for four (DR35).

    >>> len(deck(MIXES["classic"], 5)), len(deck(MIXES["beginner"], 2))
    (120, 76)
    """
    return tuple(emotion for emotion in Emotion for _ in range(mix.get(emotion, 0) * max(players, FEWEST_PLAYERS)))


def score(kept: Iterable[Emotion]) -> int:
    """D41: how many emotions there are, times the count of the commonest."""
    counts = Counter(kept)
    return len(counts) * max(counts.values(), default=0)


def without(cards: Cards, gone: Iterable[Emotion]) -> Cards:
    """One copy fewer for each that is gone, the latest first."""
    return without_first(cards[::-1], gone)[::-1]


def without_first(cards: Cards, gone: Iterable[Emotion]) -> Cards:
    """One copy fewer for each that is gone, the earliest first."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def holds(cards: Iterable[Emotion], wanted: Iterable[Emotion]) -> bool:
    return Counter(wanted) <= Counter(cards)


class NotHeld(Refused):
    """Which card a hand lacks is its owner's business, so that is in `reason` and not in the message."""

    def __init__(self, owner: str, reason: str) -> None:
        super().__init__(f"That can't be done from {owner}'s hand.", Reason.NOT_HELD)
        self.owner, self.reason = owner, reason


def check_held(owner: str, hand: Cards, wanted: Cards) -> None:
    if lacking := list((Counter(wanted) - Counter(hand)).elements()):
        raise NotHeld(owner, f"{owner}'s hand is short of {named(lacking)}.")


def named(cards: Iterable[Emotion]) -> str:
    """
    >>> named([Emotion.HATE, Emotion.PITY, Emotion.PITY])
    'Hate and 2 Pity'
    """
    return listed([f"{count} {card}" if count > 1 else card for card, count in Counter(cards).items()]) or "nothing"


def counted(number: int, thing: str = "card") -> str:
    return f"{number or 'no'} {thing}{'s' * (number != 1)}"
