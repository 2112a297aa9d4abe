"""Phonemes for noises and stammers, which no spelling gives: Piper reads "Shh" and "W-what" by their letters' names."""

import re
from collections.abc import Callable
from functools import cache
from itertools import chain

from agent.language.cues import cue_words
from prompts import load

Phonemes = list[list[str]]
"""Sentence by sentence, as Piper gives them."""

# Holds a sound's place while the words around it are read, so that they keep their stress and linking.
_STAND_IN = "zoovzoov"
_SOUND = re.compile(
    r"(?<![\w'-])(?P<tries>(?P<start>[a-z]{1,3})(?:-(?P=start))*)-(?=(?P<word>(?P=start)[a-z']*))"
    r"|(?<![\w'])(?<!\d )(?P<noise>m+-h+m+|[a-z]+)(?![\w'])",
    re.IGNORECASE,
)
_PREFIXES = frozenset({"re", "co", "de", "ex", "bi", "un", "in", "pre", "pro"})
_FIRST_SYLLABLE = re.compile("(?P<onset>.*?)(?P<vowel>[aeiouæɐɑɒɔəɛɜɪʊʌ]+ː?)")


def with_noises(piece: str, phonemize: Callable[[str], Phonemes]) -> Phonemes:
    sounds: list[str] = []

    def held(found: re.Match[str]) -> str:
        if found["noise"] and (sound := noise(found["noise"])):
            sounds.append(sound)
            return _STAND_IN
        if found["tries"] and _is_stammer(found):
            tries = found["tries"].count("-") + 1
            sounds.extend([_first_sound(found["start"], "".join(chain(*phonemize(found["word"].lower()))))] * tries)
            return f"{_STAND_IN}, " * tries
        return found[0]

    said = phonemize(_SOUND.sub(held, piece))
    if not sounds:
        return said
    stand_in = "[ˈˌ]?".join(re.sub("[ˈˌ]", "", "".join(chain(*phonemize(_STAND_IN)))))
    each = iter(sounds)
    return [list(re.sub(stand_in, lambda _: next(each, ""), "".join(sentence))) for sentence in said]


def noise(word: str) -> str | None:
    if len(word) == 2 and word.isupper() and word[1] != "W":  # Initials.
        return None
    return next((sound for pattern, sound in _noises() if pattern.fullmatch(word)), None)


@cache
def _noises() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(way, re.IGNORECASE), sound) for way, sound in load("speech")["aloud"]["noises"].items()]


def _is_stammer(found: re.Match[str]) -> bool:
    start, word = found["start"].lower(), found["word"].lower()
    if len(start) == 1:
        return f"{start}-{word}" not in cue_words("aloud", "not_stammers") and (start != word or start in "ia")
    if word in (start, f"{start}s") or noise(word):  # "so-so", "pom-poms"
        return False
    return "-" in found["tries"] or not (start in _PREFIXES or re.fullmatch("[^aeiou][aeiou][^aeiou]", start))


def _first_sound(start: str, word: str) -> str:
    if not (syllable := _FIRST_SYLLABLE.match(re.sub("[ˈˌ]", "", word))):
        return ""
    onset = syllable["onset"]
    if not onset or re.search("[aeiou]", start, re.IGNORECASE):
        return f"{onset}ˈ{syllable['vowel']}"
    return f"{onset if len(start) > 1 or onset in ('tʃ', 'dʒ') else onset[0]}ˈʌ"
