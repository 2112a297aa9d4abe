"""Roman numerals. Piper says "roman two", and spokenform knows four monarchs and takes "Henry I said" for one."""

import re

from agent.language.cues import cue_words, is_grammar
from agent.language.morphology import is_ordinary_word

_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_VALUES = {tens + ones: 10 * t + o for t, tens in enumerate(_TENS) for o, ones in enumerate(_ONES)}
_OFTEN_LETTERS = frozenset({"V", "X", "L", "XL", "XX", "XXX", "LV", "LI"})
_NUMERAL = re.compile(r"(?<![\w'-])[IVXL]+(?='s\b|(?![\w']|[-.]\w))")
_NAME = re.compile(r"(?:\b[A-Z][\w'-]*\.? ){0,4}$")
_WORLD_WAR = re.compile(r"\b(?:WW ?(I{1,3}|[123])|(?i:world war) (I{1,3}))\b(?!'[^s])")
_NOT_AFTER_THE_PRONOUN = re.compile(r"[.!?]*$|'s| (?:is|has|of)\b")
_LOOKED_AT = 80  # characters


def in_figures(sentence: str) -> str:
    """
    >>> in_figures("Tell Henry I saw Henry VIII in Rocky IV.")
    'Tell Henry I saw Henry the 8th in Rocky 4.'
    """
    return _NUMERAL.sub(_said, _WORLD_WAR.sub(_world_war, sentence))


def _world_war(match: re.Match[str]) -> str:
    numeral = match[1] or match[2]
    return f"World War {_VALUES.get(numeral, numeral)}"


def _said(match: re.Match[str]) -> str:
    numeral, sentence = match[0], match.string
    before = _NAME.search(sentence[: match.start()][-_LOOKED_AT:])
    name = [word for word in before[0].title().split() if not is_grammar(word.lower())] if before else []
    counted = bool(cue_words("aloud", "counted").intersection(name[-1:]))
    royal = any(map(_is_ruler, name[:-1])) or bool(cue_words("aloud", "royal_names").intersection(name[-1:]))
    if numeral == "I":
        no_pronoun = bool(_NOT_AFTER_THE_PRONOUN.match(sentence, match.end()))
        no_pronoun |= royal and len(name) > 1 and before is not None and not before.start() and _is_ruler(name[0])
        is_numeral = (counted or royal) and (no_pronoun or (counted and not sentence.isupper()))
    elif numeral in _OFTEN_LETTERS:
        is_numeral = counted or (royal and numeral in ("V", "X") and not sentence.startswith(". ", match.end()))
    elif numeral == "IV" and not name:
        return "eye vee"
    else:
        is_numeral = numeral in _VALUES
    if not (is_numeral and (value := _VALUES.get(numeral))):
        return numeral
    person = royal or not all(is_ordinary_word(word.lower()) for word in name[-2:])
    return f"the {_ordinal(value)}" if person and not counted else str(value)


def _is_ruler(word: str) -> bool:
    return word in cue_words("aloud", "rulers")


def _ordinal(value: int) -> str:
    return f"{value}{'th' if value // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"
