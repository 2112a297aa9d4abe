"""What a correction to the story asserts, and what it says was wrong."""

import re
from typing import NamedTuple

from agent.language.cues import word_class

_NOT = r"(?:n't| not)"
_IT_IS = r"(?:it|that|he|she|they)(?:'s|'re| is| was| are| were)"
_SOMEONE_ELSE = re.compile(rf"it was{_NOT} (?P<wrong>.+?) (?P<deed>(?:who|that) .+?)[,.;] it was (?P<right>.+)", re.I)
_RATHER = re.compile(rf"(?P<who>.+?)(?P<verb>'s| is| was){_NOT} (?P<wrong>.+?)[,.;] {_IT_IS} (?P<right>.+)", re.I)
_AND_NOT = re.compile(r"(?P<right>.+?)(?:,| and|(?<!\bis)(?<!\bwas)(?<!'s)(?<!'m)(?= not my )) not (?P<wrong>.+)", re.I)
_ONLY_A_VALUE = re.compile(r"(?:it|that)(?:'s| is| was) (?!.*\b(?:who|that)\b)", re.I)
_LEAD_IN = re.compile(r"^(?:(?:no|nope|actually|sorry)\b[,.]? )+(?!one\b)", re.I)


class Amendment(NamedTuple):
    statement: str
    wrong: str = ""
    right: str = ""  # what takes the place of those words

    @property
    def stands_alone(self) -> bool:
        """ "It was Berlin" tells nothing by itself."""
        return not (self.wrong and _ONLY_A_VALUE.match(self.statement))


def amendment(words: str) -> Amendment:
    """
    >>> amendment("Maureen is my aunt, not my sister.")
    Amendment(statement='Maureen is my aunt', wrong='sister', right='aunt')
    >>> amendment("Rosa's not my daughter, she's my niece")
    Amendment(statement="Rosa's my niece", wrong='daughter', right='niece')
    >>> amendment("it wasn't Gus who lied, it was Bea")
    Amendment(statement='it was Bea who lied', wrong='Gus', right='Bea')
    """
    words = _LEAD_IN.sub("", words.replace("’", "'").strip(" .!,"))
    if found := _SOMEONE_ELSE.fullmatch(words):
        return Amendment(f"it was {found['right']} {found['deed']}", found["wrong"], found["right"])
    if found := _RATHER.fullmatch(words):
        return _with_its_values(f"{found['who']}{found['verb']} {found['right']}", found["wrong"])
    if found := _AND_NOT.fullmatch(words):
        return _with_its_values(found["right"], found["wrong"])
    return Amendment(words)


def _with_its_values(statement: str, wrong: str) -> Amendment:
    """The right value ends the statement, and goes back as far as a word of grammar."""
    small = word_class("determiners", "prepositions", "auxiliaries")

    def value(words: list[str], most: int) -> str:
        start = max((at + 1 for at, word in enumerate(words[:-1]) if word.lower() in small or "'" in word), default=0)
        return " ".join(words[start:][-most:])

    thing = re.split(r"(?<=[a-z]) (?=(?:[A-Z]\w*|s?he|they|you|we) [a-z])", wrong)[0]  # "a marrow| Ada sold"
    was = value(thing.split(), len(thing))
    alone = _ONLY_A_VALUE.match(statement)
    return Amendment(statement, was, value(statement.split(), len(statement) if alone else len(was.split())))
