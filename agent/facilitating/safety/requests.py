"""Whether a line asks for safety, in whatever words. The examples are in prompts/safety/requests.toml."""

import re
from typing import NamedTuple

from agent.storage.entries import Heard
from agent.understanding.addressing import find_address
from agent.understanding.classifier import chances
from agent.understanding.safety_words import safety_word
from agent.understanding.spotting import Chances
from agent.understanding.words import sentences, texts

EXAMPLES = "safety/requests"
STOPS = ("x_card", "pause", "off_record")
OFFERS = (*STOPS, "forget", "avoid_topics")  # the questions that we ask about a line that we overheard
LABELS = {
    "x_card": "X-card",
    "pause": "Pause the game",
    "off_record": "Off the record",
    "resume": "Resume",
    "forget": "Forget that",
    "further": "Further back",
    "put_back": "Put it back",
    "unkept": "(Not kept.)",
}
"""What is saved and shown in place of the sentence."""

_MEANS = {"drop": "x_card", "topic": "avoid", "which_topics": "avoiding"}
_STOPPING = ("drop", "pause", "off_record")
_SELDOM = {"story": 0.2, "reaction": 0.2}
# The chances at which each is taken to be meant.
_MAYBE_MENTIONED, _ONLY_MENTIONED = {"x_card": 0.85, "pause": 0.9, "off_record": 0.9}, 0.97
_WORTH_ASKING, _STOPS_US, _SAID_TO_US, _PLAINLY = 0.2, 0.4, 0.5, 0.8
_OVERHEARD = {"drop": 0.85, "pause": 0.95, "off_record": 0.9, "topic": 0.9, "forget": 0.9}
_SHORTEST_OVERHEARD, _LONGEST_OVERHEARD = 3, 40  # words


class Request(NamedTuple):
    means: str
    sure: bool = True  # otherwise it is put as a question


def label(request: str) -> Heard:
    """Nothing in it tells who spoke, not even how the line came."""
    return Heard(text=LABELS[request])


def kinds_of(line: str) -> Chances:
    address = find_address(line)
    return chances(EXAMPLES, f"{address.story} {address.request}".strip() if address else line)


def by_safety_word(line: str) -> Request | None:
    """The safety word that a line holds. It is in doubt, or isn't one, if the line seems only to talk about it."""
    if not (word := safety_word(line)):
        return None
    # A long story would drown its last sentence.
    parts = map(kinds_of, dict.fromkeys([*filter(safety_word, sentences(line)), line]))
    mentioned = min(kinds["mention"] for kinds in parts)
    return Request(word, sure=mentioned < _MAYBE_MENTIONED[word]) if mentioned < _ONLY_MENTIONED else None


def said_to_us(line: str, *, fits_a_command: bool) -> Request | None:
    """A reason that comes with the request can drown it, so clauses count too."""
    address = find_address(line)
    clauses = [each for each in re.split(r"[,.;!?…—]", address.request if address else line) if len(texts(each)) > 2]
    plain = (kinds for kinds in map(_if_addressed, [line, *clauses]) if _stopping(kinds) >= _PLAINLY)
    whole = None if fits_a_command else _wanted(_if_addressed(line))
    return whole if whole and whole.sure else next(map(_wanted, plain), whole)


def _stopping(kinds: Chances) -> float:
    return sum(kinds[kind] for kind in _STOPPING)


def _if_addressed(line: str) -> Chances:
    """Most of the examples are story and chatter, which are seldom said to us."""
    kinds = {kind: chance * _SELDOM.get(kind, 1.0) for kind, chance in kinds_of(line).items()}
    return {kind: chance / sum(kinds.values()) for kind, chance in kinds.items()}


def _wanted(kinds: Chances) -> Request | None:
    """A needless pause costs a word, and a needless question less."""
    kinds = kinds | {"drop": kinds["drop"] + kinds["further"]}
    likeliest = max((*_STOPPING, "topic", "which_topics", "forget"), key=kinds.__getitem__)
    stopping = _stopping(kinds)
    if kinds[likeliest] >= _SAID_TO_US or (likeliest in _STOPPING and stopping >= _STOPS_US):
        return Request(_MEANS.get(likeliest, likeliest))
    worth_asking = likeliest != "which_topics" and max(stopping, kinds[likeliest]) >= _WORTH_ASKING
    return Request(_MEANS.get(likeliest, likeliest), sure=False) if worth_asking else None


def in_a_pause(line: str) -> str | None:
    kinds = _if_addressed(line)
    kinds = kinds | {"further": kinds["further"] + kinds["drop"]}
    likeliest = max(("topic", "which_topics", "forget", "resume", "further", "put_back"), key=kinds.__getitem__)
    return _MEANS.get(likeliest, likeliest) if kinds[likeliest] >= _SAID_TO_US else None


def overheard(line: str) -> Request | None:
    """What someone seems to want, though they said it to the table. A character may well say much the same."""
    if doubtful := by_safety_word(line):
        return doubtful
    if not _SHORTEST_OVERHEARD <= len(texts(line)) <= _LONGEST_OVERHEARD:
        return None
    kinds = kinds_of(line)
    likeliest = max(_OVERHEARD, key=kinds.__getitem__)
    if kinds[likeliest] < _OVERHEARD[likeliest]:
        return None
    return Request(_MEANS.get(likeliest, likeliest), sure=False)
