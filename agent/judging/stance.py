"""How a feeling is spoken of. Embeddings barely tell "I'm jealous" from "I'm not" or "you are", so grammar does."""

import re
from functools import cache
from typing import Literal

import prompts
from agent.understanding.words import texts
from rules.decade.cards import Emotion

Stance = Literal["own", "denied", "theirs"]

CUES = "decade/feelings/cues"

_FILLER = (
    r"(?:(?:a|an|the|so|very|really|just|even|still|all|at|that|too|quite|pretty|bit|little|least|slightest|in|of|"
    r"always|ever|exactly|remotely|actually|honestly|clearly|obviously|absolutely|totally|completely|particularly|"
    r"rather|any|more|one|only|both|also|kind|sort|madly|with|green|am|is|are|was|were|be|been|being|have|has|had|"
    r"do|does|did|would|will|must|to|going|gets?|got|getting|feels?|felt|feeling|looks?|looked|seems?|seemed|"
    r"sounds?|sounded) )*"
)
_DENIAL = re.compile(
    rf"\b(?:not|never|no|no longer|hardly|nothing|nobody|no one|why (?:would|should) i|who says i|as if i|not like i|"
    rf"not that i|not (?:think|say) i) {_FILLER}$"
)
# These have a negative in them, and mean the opposite.
_EMPHASIS = re.compile(r"\b(?:never|not|not think i) (?:\w+ ){0,3}(?:so|more|this|as) $|\bnever (?:have )?loved\b")
_THEIRS = re.compile(
    rf"\b(?:(?:you|he|she|they|everyone|everybody|people|someone|somebody|your|his|her|their|"
    rf"(?:my|your|his|her|our|the) (?!character|heart|whole)\w+ (?:is|was|are|were|has|gets?|got)) (?:not )?{_FILLER}|"
    rf"(?:do not be|stop being|no need to be) {_FILLER})$"
)
_SOMEONE_NAMED = re.compile(
    rf"\b(?!(?:it|that|this|there|what|which|i|character|all)\b)\w+ (?:is|seems|looks) {_FILLER}$"
)
_SUMMARY = re.compile(
    r"\b(?:my character|in character|let us (?:just )?say|to summari[sz]e|long story short|"
    r"skip(?:ping)? (?:ahead|over|to)|"
    r"fast forward|montage|off screen|(?:the|this|whole) scene|spends? the (?:rest|next|whole)|"
    r"^(?:(?:so|and|then|okay) )*basically|(?:we|they) (?:argue|talk|fight) (?:about|for)|blah blah)\b"
)


def plain(text: str) -> str:
    return " ".join(texts(text))


@cache
def patterns(family: Literal["names", "signs"]) -> dict[Emotion, re.Pattern[str]]:
    return {emotion: re.compile(rf"\b(?:{prompts.load(CUES)[family][emotion]})\b") for emotion in Emotion}


def stances(passage: str) -> dict[Emotion, Stance]:
    """For each emotion that the passage names. Owning it once outweighs the rest.

    >>> [*stances("I'm not jealous at all, and you look terrified.").values()]
    ['theirs', 'denied']
    """
    found: dict[Emotion, Stance] = {}
    for clause in map(plain, re.split(r"[,;:.!?—–]", passage)):
        for emotion, name in patterns("names").items():
            for match in name.finditer(clause):
                if found.get(emotion) != "own":
                    found[emotion] = _stance(clause[: match.start()])
    return dict(sorted(found.items(), key=lambda item: list(Emotion).index(item[0])))


def _stance(before: str) -> Stance:
    if _THEIRS.search(before) or _SOMEONE_NAMED.search(before):
        return "theirs"
    return "denied" if _DENIAL.search(before) and not _EMPHASIS.search(before) else "own"


def is_summary(line: str) -> bool:
    """Whether the player is reporting the Scene rather than playing it."""
    return bool(_SUMMARY.search(plain(line)))
