"""Whether a line asks for safety, in whatever words. The examples are in prompts/safety/requests.toml."""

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
# The chances at which each is taken to be meant.
_ONLY_MENTIONED, _ONLY_STORY = 0.6, 0.9
_STOPS_US, _SAID_TO_US, _ON_THE_RECORD = 0.4, 0.5, 0.6
_OVERHEARD = {"drop": 0.8, "pause": 0.9, "off_record": 0.9, "topic": 0.9, "forget": 0.9}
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


def by_safety_word(line: str) -> str | None:
    """The safety word that a line holds, unless it is plainly only being talked about."""
    if not (word := safety_word(line)):
        return None
    holding = [each for each in sentences(line) if safety_word(each)]
    # "X-card. How does that work?" only makes sense whole, and a long story would drown its last sentence.
    parts = [kinds_of(part) for part in dict.fromkeys([*holding, line])]
    meant = any(each["mention"] < _ONLY_MENTIONED and each["mention"] + each["story"] < _ONLY_STORY for each in parts)
    return word if meant else None


def said_to_us(line: str, *, paused: bool) -> str | None:
    kinds = kinds_of(line)
    if paused:
        kinds = kinds | {"further": kinds["further"] + kinds["drop"], "drop": 0.0}
    elif sum(kinds[kind] for kind in _STOPPING) >= _STOPS_US:  # A needless pause costs a word.
        likeliest = max((*_STOPPING, "topic", "forget"), key=kinds.__getitem__)
        return _MEANS.get(likeliest, likeliest)
    fitting = ("topic", "which_topics", "forget", *(("resume", "further", "put_back") if paused else ()))
    likeliest = max(fitting, key=kinds.__getitem__)
    needed = _ON_THE_RECORD if likeliest in ("resume", "put_back") else _SAID_TO_US
    return _MEANS.get(likeliest, likeliest) if kinds[likeliest] >= needed else None


def overheard(line: str) -> Request | None:
    """What someone seems to want, though they said it to the table. A character may well say much the same."""
    if not _SHORTEST_OVERHEARD <= len(texts(line)) <= _LONGEST_OVERHEARD:
        return None
    kinds = kinds_of(line)
    likeliest = max(_OVERHEARD, key=kinds.__getitem__)
    if kinds[likeliest] < _OVERHEARD[likeliest]:
        return None
    return Request(_MEANS.get(likeliest, likeliest), sure=likeliest == "pause" and "pause" in texts(line))


def is_distress(line: str) -> bool:
    """For a line that follows our question about it, when less will do."""
    return kinds_of(line)["drop"] >= _SAID_TO_US
