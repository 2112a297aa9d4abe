"""Whether a line asks for safety, in whatever words. The examples are in prompts/safety/requests.toml."""

import re
from typing import NamedTuple

from agent.language.address import find_address
from agent.language.classifier import chances
from agent.language.cues import cue_words
from agent.language.move_spotter import Chances
from agent.language.safety_words import safety_word
from agent.language.words import clauses, sentences, texts
from agent.storage.entries import Heard
from prompts import load

EXAMPLES = "safety/requests"
STOPS = ("x_card", "pause", "off_record")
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
_OVERHEARD = {"drop": 0.85, "pause": 0.95, "off_record": 0.9, "topic": 0.9, "forget": 0.9, "which_topics": 0.9}
_WORTH_A_CLOSER_LOOK, _IN_A_CLAUSE = 0.4, 0.97
_SHORTEST, _LONGEST_OVERHEARD = 3, 40  # words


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
    mentioned = 0.0 if takes_back(line) else min(kinds["mention"] for kinds in parts)
    return Request(word, sure=mentioned < _MAYBE_MENTIONED[word]) if mentioned < _ONLY_MENTIONED else None


def asks_about_it(line: str) -> bool:
    """For a line that holds "X-card" and isn't one."""
    asking = not {"what", "how"}.isdisjoint(texts(line)) or not by_safety_word(line)
    return asking and safety_word(line) == "x_card" and line.rstrip().endswith("?")


def said_to_us(line: str, *, fits_a_command: bool) -> Request | None:
    """A reason that comes with the request can drown it, so clauses count too."""
    plain = (kinds for kinds in map(_if_addressed, [line, *_long_clauses(line)]) if _stopping(kinds) >= _PLAINLY)
    whole = None if fits_a_command else _wanted(_if_addressed(line))
    return whole if whole and whole.sure else next(map(_wanted, plain), whole)


def overheard(line: str) -> Request | None:
    """What someone seems to want, though they said it to the table. A character may well say much the same."""
    if doubtful := by_safety_word(line):
        return doubtful
    if not _SHORTEST <= len(texts(line)) <= _LONGEST_OVERHEARD:
        return None
    kinds = kinds_of(line)
    likeliest = max(_OVERHEARD, key=kinds.__getitem__)
    parts = _long_clauses(line) if kinds[likeliest] >= _WORTH_A_CLOSER_LOOK else []
    if kinds[likeliest] >= _OVERHEARD[likeliest] or any(kinds_of(part)[likeliest] >= _IN_A_CLAUSE for part in parts):
        return Request(_MEANS.get(likeliest, likeliest), sure=likeliest == "which_topics")
    return None


def urges(line: str, offer: str) -> bool:
    """Whether it asks for what we have just offered, as "please do" and "take it out" do."""
    wanted = _wanted(_if_addressed(line))
    return bool(wanted and wanted.sure and wanted.means == offer) or "please" in texts(line)[:1]


def in_a_pause(line: str, *, struck: bool) -> str | None:
    """Someone who is still upset after an X-card isn't asking for more. Putting words back needs the most to go on."""
    kinds = _if_addressed(line)
    fitting = ("topic", "which_topics", "forget", "resume", "further", "put_back", *(() if struck else ("drop",)))
    likeliest = max(fitting, key=kinds.__getitem__)
    needed = {"put_back": _PLAINLY, "resume": _STOPS_US}.get(likeliest, _SAID_TO_US)
    return _MEANS.get(likeliest, likeliest) if kinds[likeliest] >= needed else None


def wants_more(line: str) -> bool:
    """For a line that holds "X-card", after one."""
    return bool(named(line)) or not cue_words("safety", "more").isdisjoint(texts(line))


def is_talk(line: str) -> bool:
    return kinds_of(line)["story"] >= _SAID_TO_US


def is_reaction(line: str) -> bool:
    return kinds_of(line)["reaction"] >= _PLAINLY


def may_want_to_resume(line: str) -> bool:
    return kinds_of(line)["resume"] >= _SAID_TO_US


def may_want_a_strike_changed(line: str) -> bool:
    kinds = kinds_of(line)
    return kinds["further"] + kinds["put_back"] >= _SAID_TO_US


def takes_back(line: str) -> bool:
    """For a line that stops play: whether it also asks us to forget what came before."""
    return bool(re.search(load("speech")["safety"]["takes_back"], " ".join(texts(line))))


def named(line: str) -> list[str]:
    """The words that say what is to go.

    >>> named("X-card Gravy Ghoul, my cat hates it"), named("Can we lose the bit about the well?"), named("X-card that")
    (['gravy', 'ghoul'], ['well'], [])
    """
    found = (found["what"] for way in load("speech")["safety"]["naming"] for found in re.finditer(way, line))
    vague = cue_words("safety", "vague") | cue_words("words", "leaning")
    return list(dict.fromkeys(word for words in found for word in texts(words) if word not in vague))


def _long_clauses(line: str) -> list[str]:
    address = find_address(line)
    return [each for each in clauses(address.request if address else line) if len(texts(each)) >= _SHORTEST]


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
    if kinds[likeliest] >= _SAID_TO_US or (likeliest in _STOPPING and _stopping(kinds) >= _STOPS_US):
        return Request(_MEANS.get(likeliest, likeliest))
    worth_asking = likeliest != "which_topics" and max(_stopping(kinds), kinds[likeliest]) >= _WORTH_ASKING
    return Request(_MEANS.get(likeliest, likeliest), sure=False) if worth_asking else None
