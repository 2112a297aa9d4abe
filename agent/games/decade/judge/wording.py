"""Puts a finding into words."""

import re

from agent.games.decade.judge.findings import Finding
from agent.language.topics import mentions
from prompts import fill, fits, load
from rules.decade.cards import Emotion


def reason(finding: Finding, name: str, emotion: Emotion, avoid: tuple[str, ...]) -> str:
    book = load("decade/judging")
    values = {
        "name": name,
        "emotion": emotion,
        "instead": finding.instead or "",
        "quote": _quoted(finding.quote or "", avoid),
        "moment": _quoted(next(iter(finding.moments), ""), avoid),
    }
    ways = [*book["why"][finding.why], book["unquoted"]]
    return fill(next(way for way in ways if fits(way, values)), values)


def spoken(suggestion: str, reason: str, it: str) -> str:
    """`it` names the card, or is just "it"."""
    joined = fill(load("decade/judging")["verdict"][suggestion], {"it": it, "reason": reason})
    return re.sub(r": (It|For) ", lambda found: found[0].lower(), joined, count=1)


def _quoted(words: str, avoid: tuple[str, ...]) -> str:
    """A topic that the table has ruled out is not read back."""
    words = words.strip()
    return "" if not words or mentions(words, avoid) else words if words[-1] in ".!?…" else f"{words.rstrip(',;:')}."
