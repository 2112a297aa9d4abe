"""A line as it would have been said fluently. Only commands are read this way: talk is kept as it was heard."""

import re
from collections.abc import Container

from jellyfish import metaphone

from agent.language.cues import everyday_words
from agent.language.sounds import number
from agent.language.words import words

_BROKEN_OFF = re.compile(r"(?<![\w'’])([^\W\d_]+)[-–—]+(\s*)(?=([^\W\d_]+))")
_SPELLED = re.compile(r"\b[^\W\d_](?:-[^\W\d_]\b){2,}")
_STUCK = re.compile(r"\b([^\W\d_]{1,5})(?:\W+\1\b){2,}\W+(?=([^\W\d_]+))", re.IGNORECASE)
_PREFIXES = frozenset({"re", "co", "de", "ex", "bi", "anti"})
_LONGEST_SOUND, _LONGEST_REPEAT = 3, 4  # letters, and words


def unbroken(line: str) -> str:
    """Without the sounds that Whisper marks as broken off.

    >>> unbroken("Fa- Fa- Facilitator, I c-c-claim a re-read of the X-X-card")
    'Facilitator, I claim a re-read of the X-card'
    >>> unbroken("It's A-N-N-A")
    "It's A-N-N-A"
    """
    spelled = [range(*each.span()) for each in _SPELLED.finditer(line) if len(set(each[0].lower()) - {"-"}) > 1]

    def mended(found: re.Match[str]) -> str:
        if any(found.start() in span for span in spelled):
            return found[0]
        start, gap, word = found[1].lower(), found[2], found[3].lower()
        hyphenated = not gap and (start in _PREFIXES or len(start) > _LONGEST_SOUND or start == word != word[:2])
        again = word.replace("k", "c").startswith(start.replace("k", "c"))
        return "" if again and not hyphenated and not (start == word and number(word) and not gap) else found[0]

    return _BROKEN_OFF.sub(mended, line)


def unstuck(line: str) -> str:
    """Without the made-up word that Whisper writes for each try at the next one's first sound.

    >>> unstuck("I click, click, click, claim Envy"), unstuck("no, no, no, never")
    ('I claim Envy', 'no, no, no, never')
    """

    def mended(found: re.Match[str]) -> str:
        tried = found[1].lower()
        same_sound = metaphone(tried)[:1] == metaphone(found[2])[:1]
        return "" if same_sound and tried not in everyday_words() and not number(tried) else found[0]

    return _STUCK.sub(mended, line)


def unrepeated(line: str, values: Container[str] | None = None) -> str:
    """Without false starts and repeated words. Numbers and `values` may come twice, unless that is None.

    >>> unrepeated("I, I cl cl claim claim Love, Love", {"love"})
    'I claim Love, Love'
    """
    heard = words(line)
    said = [word.text for word in heard]

    def counts(word: str) -> bool:
        return values is not None and (word in values or bool(number(word)))

    def spare(at: int) -> int:
        for length in range(_LONGEST_REPEAT, 0, -1):
            run = said[at : at + length]
            if run == said[at + length : at + 2 * length]:
                return 0 if run != ["and"] and all(counts(word) or word == "and" for word in run) else length
        begun = at + 1 < len(said) and said[at + 1].startswith(said[at])
        return int(begun and not counts(said[at]) and said[at] not in everyday_words())

    kept, start, at = [], 0, 0
    while at < len(heard):
        if length := spare(at):
            kept.append(line[start : heard[at].start])
            start = heard[at + length].start
        at += length or 1
    return "".join([*kept, line[start:]])
