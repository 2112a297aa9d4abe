"""Tells a character's words from what a model says as itself."""

from typing import Literal, cast

from agent.language.classifier import chances

Kind = Literal["line", "refusal", "chatter", "thought"]

_LIKELY_A_LINE = 0.6  # Over a half, because a written line can stand in for one that is lost.
_SHORTEST_LEAD_IN = 3  # words; fewer are a speaker's label


def kind_of(sentence: str) -> Kind:
    """What comes before a colon is also judged alone, or the line that it introduces would disguise it."""
    lead_in, colon, _ = sentence.partition(":")
    if colon and len(lead_in.split()) >= _SHORTEST_LEAD_IN and (kind := kind_of(lead_in)) != "line":
        return kind
    found = chances("chatter", sentence.replace("’", "'"))
    if found["line"] >= _LIKELY_A_LINE:
        return "line"
    return cast(Kind, max(sorted(found.keys() - {"line"}), key=found.__getitem__))
