"""Whether a line was said to us, by the address word or by one that the table has chosen beside it."""

import math
import re
from typing import NamedTuple

from agent.language.cues import everyday_words, is_grammar
from agent.language.sounds import errors
from agent.language.words import FILLERS, GAP, Word, texts, words

ADDRESS_WORD = "Facilitator"
_WORST = 0.3  # errors per letter
# A chosen word may be near many ordinary ones, the more so if it is short and no pause sets it off.
_WORST_CHOSEN = 0.2  # errors per letter
_SHORT, _RUN_ON_IF_SHORT = 9, 0.5  # letters, and errors
_FEWEST_LETTERS, _MOST_CHARACTERS = 5, 16
_TAUGHT = re.compile(rf"""\b(?:{ADDRESS_WORD}(?=, \w|")|(?<=with ){ADDRESS_WORD}|(?<=the word ){ADDRESS_WORD})\b""")
_LONGEST = 3  # "facility to her"
_LEAD_INS = FILLERS | {"the", "for", "dear", "hello", "hi", "wait", "sorry", "no"}
_SAID_OF_US = frozenset({"is", "was", "has", "said", "says", "can", "will", "does", "did", "just", "should"})
_BEFORE_THE_REQUEST = re.compile(rf"^(?:{GAP}|\?)+")
_ABOUT_US = frozenset({"the", "a", "our", "your", "this", "that", "good", "as"})


_chosen = ADDRESS_WORD


def address_word() -> str:
    """The one that we teach."""
    return _chosen


def answer_to(word: str) -> None:
    """For the whole process, as hearing and every screen need it."""
    global _chosen
    _chosen = word


def checked(word: str) -> str:
    """Raises ValueError, with the reason, for a word that would be hard to hear or too often said.

    >>> checked(" game master ")
    'Game Master'
    """
    word = " ".join(part[:1].upper() + part[1:] for part in word.split())
    said = texts(word)
    if not re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)?", word) or len(word) > _MOST_CHARACTERS:
        raise ValueError(f"It has to be one or two words, of up to {_MOST_CHARACTERS} letters.")
    if len("".join(said)) < _FEWEST_LETTERS:
        raise ValueError(f"{word} is too short to hear reliably.")
    if all(each in _LEAD_INS or is_grammar(each) or (len(said) == 1 and each in everyday_words()) for each in said):
        raise ValueError(f"{word} comes up too often in ordinary talk.")
    return word


def taught(text: str) -> str:
    """With the chosen word wherever a phrase is taught. "I'm your Facilitator" stays as it is."""
    return text if _chosen == ADDRESS_WORD else _TAUGHT.sub(_chosen, text)


def hinted(hint: str) -> str:
    """For speech recognition, which should expect both words."""
    return hint if _chosen == ADDRESS_WORD or not hint else f"{ADDRESS_WORD}. {hint.replace(ADDRESS_WORD, _chosen)}"


class Address(NamedTuple):
    story: str  # what was said to the table first
    request: str


def find_address(line: str, only: str = "") -> Address | None:
    """The address word counts when it opens a sentence, follows a comma, or ends the line.

    >>> find_address("I summon a crab! Okay facilitate her, trap card.")
    Address(story='I summon a crab!', request='trap card.')
    >>> find_address("We never had a facilitator.")
    """
    heard, ways = words(line), [texts(word) for word in dict.fromkeys([only] if only else (ADDRESS_WORD, _chosen))]
    for at in range(len(heard)):
        if not (end := next(filter(None, (_ends(line, heard, at, wanted) for wanted in ways)), None)):
            continue
        first = at
        while first and heard[first - 1].text in _LEAD_INS and not _after_stop(line, heard, first):
            first -= 1
        before, after = line[: heard[first].start].strip(), line[heard[end - 1].end :]
        # Whisper sometimes puts "the" in front, but "the facilitator is slow" is talk.
        if at and heard[at - 1].text == "the" and end < len(heard) and heard[end].text in _SAID_OF_US:
            continue
        paused = first and (_after_pause(line, heard, first) or _after_pause(line, heard, at))
        if not first or (end < len(heard) and paused and set(texts(after)) - FILLERS):
            return Address(before, _BEFORE_THE_REQUEST.sub("", after))
        if not set(texts(after)) - FILLERS and (_after_pause(line, heard, at) or heard[at - 1].text not in _ABOUT_US):
            return Address("", line[: heard[at].start].rstrip(" ,") + after.strip(" ,")[-1:].replace(".", ""))
    return None


def _ends(line: str, heard: list[Word], at: int, wanted: tuple[str, ...]) -> int | None:
    """Where the address word ends, if it begins at this word and no better at the next."""

    letters = len("".join(wanted))

    def limit(start: int, end: int) -> float:
        if wanted == texts(ADDRESS_WORD):
            return _WORST * letters
        if all(word.text in everyday_words() for word in heard[start:end]):
            return 0.0
        set_off = _after_pause(line, heard, end) if end < len(heard) else not start or _after_pause(line, heard, start)
        return _WORST_CHOSEN * letters if set_off or letters >= _SHORT else _RUN_ON_IF_SHORT

    def fits(start: int) -> list[tuple[float, int]]:
        ends = range(start + 1, min(start + _LONGEST, len(heard)) + 1)
        found = ((errors(tuple(word.text for word in heard[start:end]), wanted), end) for end in ends)
        return [(wrong, end) for wrong, end in found if wrong <= limit(start, end)]

    if not (here := fits(at)) or min(here) >= min(fits(at + 1), default=(math.inf, 0)):
        return None
    # In "facilitate her, undo" the comma shows where it stops.
    paused = [(wrong, end) for wrong, end in here if end < len(heard) and _after_pause(line, heard, end)]
    return min(paused if min(here)[0] and paused else here)[1]


def _after_stop(line: str, heard: list[Word], at: int) -> bool:
    return bool(re.search(r"[.!?…]", line[heard[at - 1].end : heard[at].start]))


def _after_pause(line: str, heard: list[Word], at: int) -> bool:
    return bool(re.search(r"[.!?…,;:—]", line[heard[at - 1].end : heard[at].start]))
