"""How a feeling is spoken of. An encoder can miss the difference between "I'm jealous", "I'm not" and "you are"."""

import re
from functools import cache
from typing import Literal, NamedTuple

import prompts
from agent.language.words import contains, texts
from rules.decade.cards import Emotion

CUES = "decade/feelings/cues"

_FILLER = (
    r"(?:(?:a|an|the|so|very|really|just|even|still|all|at|that|too|quite|pretty|bit|little|least|slightest|in|"
    r"always|ever|exactly|remotely|actually|honestly|clearly|obviously|absolutely|totally|completely|particularly|"
    r"rather|any|more|one|only|both|also|kind of|sort of|madly|green with|am|is|are|was|were|be|been|being|have|has|"
    r"had|do|does|did|would|will|must|to|going|gets?|got|getting|feels?|felt|feeling|looks?|looked|seems?|seemed|"
    r"sounds?|sounded) )*"
)
_DENIAL = re.compile(
    r"\b(?:not|never|no|no longer|hardly|nothing|why (?:would|should) i|who says i|as if i|"
    rf"not (?:like|that|think|say) i) {_FILLER}$"
)
# These have a negative in them, and mean the opposite.
_EMPHASIS = re.compile(
    r"\b(?:never|not think i|not ever) (?:\w+ ){0,3}(?:so|more|this|that|as) $|\b(?:could|can) not (?:\w+ ){1,2}more $|"
    r"\bnot (?:just|only) $|\bnot to (?:be|feel|get) $|\bhow (?:can|could) (?:i|you) not "
)
_COMPARISON = re.compile(r" (?:\w+ ){0,3}(?:more|so much|this much|as much|like this|the way)\b")
_SUBJECTS = (
    re.compile(rf"\b(?P<who>you|he|she|they|everyone|everybody|people|your|his|her|their) (?:not )?{_FILLER}$"),
    re.compile(rf"\b(?P<who>do not be|stop being|no need to be) {_FILLER}$"),
)
_NOUN = re.compile(rf"\b(?P<who>\w+) (?:is|was|are|were|gets|got|feels|felt|seems|looks) (?:not )?{_FILLER}$")
_NOT_A_PERSON = re.compile(
    r"i|we|me|it|that|this|there|what|which|and|but|so|then|all|just|not|never|really|still|always|\w+ly|"
    r"have|had|character|heart|feel|felt|feeling|life|everything"
)
# "You scared me" and "he was so angry that it scared me" are the speaker's own fear.
_DONE_TO_ME = re.compile(
    r"(?:scared|frightened|terrified|worried|spooked|freaked|annoyed|irritated|frustrated|upset|pissed|enraged|"
    r"disgust\w*|revolted|repulsed|embarrassed|humiliated|calm\w+|relaxed) (?:me|us|the \w+ out of me)\b"
)
_SUMMARY = re.compile(
    r"\b(?:my character|let us (?:just )?say|to summari[sz]e|skip(?:ping)? (?:ahead|over|to)|fast forward|montage|"
    r"off screen|(?:the|this|whole) scene|(?:spends|we spend) the (?:rest|next|whole)|blah blah|"
    r"^(?:(?:so|and|then|okay) )*basically|(?:we|they) (?:argue|talk|fight) (?:about|for))\b"
)
_CARDS = "|".join(emotion.lower() for emotion in Emotion)
_ABOUT_CARDS = re.compile(
    rf"\b(?:claim|stak|discard)\w* (?:(?:a|an|my|the|that|one|two|both|another|second|other) )*(?:{_CARDS})\b|"
    rf"\b(?:{_CARDS}) (?:cards?|stake)\b"
)


class Stance(NamedTuple):
    kind: Literal["own", "denied", "theirs"]
    who: str = ""
    """The word for whoever has it, if it is theirs."""


def plain(text: str) -> str:
    return " ".join(texts(text))


@cache
def patterns(family: Literal["names", "signs"]) -> dict[Emotion, re.Pattern[str]]:
    return {emotion: re.compile(rf"\b(?:{prompts.load(CUES)[family][emotion]})\b") for emotion in Emotion}


def named(passage: str) -> tuple[Emotion, ...]:
    """By any word for it, or by its card.

    >>> [emotion.value for emotion in named("I am furious, and full of shame.")]
    ['Anger', 'Shame']
    """
    words = plain(passage)
    return tuple(each for each, name in patterns("names").items() if name.search(words) or contains(passage, each))


def disowned(passage: str) -> dict[Emotion, Stance]:
    """The emotions that a passage names only to deny them, or to say that someone else has them.

    >>> [stance.kind for stance in disowned("I'm not jealous at all, and you look terrified.").values()]
    ['denied', 'theirs']
    """
    found: dict[Emotion, Stance] = {}
    for clause in map(plain, re.split(r"[,;:.!?—–]", passage)):
        for emotion, name in patterns("names").items():
            for match in name.finditer(clause):
                stance = _stance(emotion, match)
                # "Jealous? I'm not jealous" only echoes the word, but any other owning of it outweighs a denial.
                if match[0] != clause and found.get(emotion) != Stance("own"):
                    found[emotion] = stance
    return {emotion: stance for emotion, stance in found.items() if stance.kind != "own"}


def _stance(emotion: Emotion, name: re.Match[str]) -> Stance:
    clause, before = name.string, name.string[: name.start()]
    if _EMPHASIS.search(before) or ("never" in before and _COMPARISON.match(clause, name.end())):
        return Stance("own")
    if not _DONE_TO_ME.match(clause, name.start()):
        for subject in _SUBJECTS:
            if found := subject.search(before):
                return Stance("theirs", found["who"])
        # Whoever says that the lake was calm probably is too.
        if (
            emotion != Emotion.MILDNESS
            and (found := _NOUN.search(before))
            and not _NOT_A_PERSON.fullmatch(found["who"])
        ):
            return Stance("theirs", found["who"])
    forgiving = name[0] == "forgive" and before.endswith("nothing to ")
    return Stance("denied" if _DENIAL.search(before) and not forgiving else "own")


def is_summary(line: str) -> bool:
    """Whether the player is reporting the Scene rather than playing it."""
    return bool(_SUMMARY.search(plain(line)))


def is_about_cards(passage: str) -> bool:
    """Saying "I claim Envy" shows none."""
    return bool(_ABOUT_CARDS.search(plain(passage)))
