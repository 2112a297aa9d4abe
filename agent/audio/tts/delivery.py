"""What is written to show how a thing is said: shouted and drawn-out words."""

import re
from itertools import product

from agent.audio.tts.noises import noise
from agent.language.cues import cue_words, everyday_words, is_grammar
from agent.language.morphology import is_ordinary_word

_WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?")
_RUN = re.compile(r"([a-z])\1{2,}")
_MOST_RUNS = 4
# Piper spells these out when they are in capitals. Every other shouted word it reads as a word.
_IT_OR_US = re.compile(r"\b(?:IT|US)\b")


def as_plain_words(sentence: str) -> str:
    """
    >>> as_plain_words("Nooo, pleeease, STOP IT, not in the US!")
    'no, please, STOP it, not in the U.S!'
    """
    return _WORD.sub(_plain, _IT_OR_US.sub(_pronoun_or_letters, sentence))


def _pronoun_or_letters(found: re.Match[str]) -> str:
    before, after = found.string[: found.start()].split()[-1:], found.string[found.end() :]
    previous = before[0] if before else ""
    shouted = (len(previous) > 1 and previous.isupper() and previous[-1] != ",") or re.match(
        r"'[Ss]\b| [A-Z]{2}", after
    )
    if previous.lower() in ("the", "a", "an", "our", "my"):
        pronoun = False
    elif found[0] == "US":
        noun = re.match(r" (\w+)", after)
        pronoun = bool(shouted) or not noun or is_grammar(noun[1])
    else:
        pronoun = bool(shouted) or (after.startswith("!") and not is_grammar(previous))
    return found[0].lower() if pronoun else {"IT": "IT", "US": "U.S"}[found[0]]


def _plain(found: re.Match[str]) -> str:
    word = found[0].lower()
    if found[0] in cue_words("aloud", "letters"):
        return ".".join(found[0])
    runs = _RUN.findall(word)
    if not 0 < len(runs) <= _MOST_RUNS or len(set(word)) == 1 or noise(word):
        return found[0]
    spellings = [_shortened(word, lengths) for lengths in product((2, 1), repeat=len(runs))]
    if not re.search("[aeiouy]", word):  # A noise of the writer's own: "Grrrk".
        return found[0] if found[0].isupper() else re.sub("(?:[cpst]h|ng|.)$", r"u\g<0>", spellings[-1], count=1)
    common = (each for each in spellings if each in everyday_words())
    known = (each for each in spellings if is_ordinary_word(each))
    return next(common, None) or next(known, None) or _shortened(word, tuple(1 + (run in "eo") for run in runs))


def _shortened(word: str, lengths: tuple[int, ...]) -> str:
    each = iter(lengths)
    return _RUN.sub(lambda run: run[1] * next(each), word)
