"""One value from a list, as the answer to a question."""

from functools import cache
from typing import Any

from pydantic import JsonValue

from agent.language.grammar import Pattern, parse
from agent.language.hedges import is_hedged
from agent.language.matcher import COMMON, Match, Matcher, Vocabulary
from agent.language.words import texts

MOST_DOUBT = 0.34  # errors per letter, in words that were said to us
_ANSWER = (
    "[no] [with|using|for|to|against|on|it is|that was|that is|i choose|i pick|i will take|make it|let us say] [the|a]"
)


def value_words(vocabulary: Vocabulary) -> set[str]:
    """The words of proper names, such as those of cards."""
    return {word for ways in vocabulary.values() for way in ways if way[:1].isupper() for word in texts(way)} - COMMON


def read_value(line: str, values: str, vocabulary: Vocabulary) -> Any:
    """The answer to a question such as "Which stat?"."""
    if is_hedged(line, value_words(vocabulary)):
        return None
    matcher = Matcher(line, vocabulary, generous=True)
    matches = sorted(matcher.matches(_answer(values)), key=lambda match: match.doubt)
    if not matches or matches[0].doubt > MOST_DOUBT:
        return None
    close = {match.slots["value"] for match in matches if match.doubt <= matches[0].doubt + 0.03}
    return slots_of(matches[0])["value"] if len(close) == 1 else None


@cache
def _answer(values: str) -> Pattern:
    return parse(f"{_ANSWER} {{value:{values}}} [card|cards|point|points]", {})


def slots_of(match: Match) -> dict[str, JsonValue]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in match.slots.items()}
