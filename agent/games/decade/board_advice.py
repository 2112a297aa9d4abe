"""Our view of a claim, in the few lines that a page has room for."""

from typing import NamedTuple

from agent.games.decade.judge.claim_judge import Suggestion
from agent.language.topics import mentions
from rules.decade.cards import Emotion
from rules.game import listed

_OPENINGS = {"doubt": "I wonder about", "unsure": "I can't tell about", "keep": "I'd keep"}


class Advice(NamedTuple):
    verdict: str
    reason: str
    quote: str


def grouped(found: list[tuple[Emotion, Suggestion]], avoid: tuple[str, ...]) -> list[Advice]:
    """Like cards share one suggestion, and so do all that have one verdict. Doubts come first."""
    groups: dict[str, dict[str, Suggestion]] = {verdict: {} for verdict in _OPENINGS}
    for emotion in dict.fromkeys(card for card, _ in found):
        like = [each for card, each in found if card == emotion]
        kept = [each for each in like if each.suggestion == "keep"]
        first = (kept or like)[0]
        groups[first.suggestion][f"{len(kept)} of the {len(like)} {emotion}" if kept and kept != like else emotion] = (
            first
        )
    return [_advice(verdict, cards, avoid) for verdict, cards in groups.items() if cards]


def _advice(verdict: str, cards: dict[str, Suggestion], avoid: tuple[str, ...]) -> Advice:
    first = next(iter(cards.values()))
    quote = first.quote if first.quote and '"' not in first.reason and not mentions(first.quote, avoid) else ""
    return Advice(f"{_OPENINGS[verdict]} {listed(list(cards))}.", first.reason, quote)
