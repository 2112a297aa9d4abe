"""Gets the substance out of a spoken answer."""

import re
from collections.abc import Sequence

from agent.language.sounds import unlikeness
from agent.language.words import NUMBERS, texts
from agent.refusals import NotAnAnswer

LONGEST_NAME, LONGEST_ANSWER = 40, 400  # characters
_MOST_NAME_WORDS = 4
_SAME_SOUND = 0.3
_HESITATION = (
    r"u+m+|er+|okay|ok|well|so|maybe|let's say|let's go with|how about"
    r"|definitely|probably|obviously|fine|oh|hmm+|because|(?:the secret )?is that"
)
_MY_THING_IS = r"(?:my|his|her|their|the|our) (?:\w+ ){0,2}?(?:name|deck|theme|card|prize|song|rival|friend|pronoun)s?"
_LEAD_IN = re.compile(
    rf"^(?:(?:{_HESITATION}|{_MY_THING_IS} (?:is|are)|it's|it is|i'm|i am|we're|we are"
    r"|called|call me|(?:let's )?call it"
    r"|i play|i'll play|i will play|a deck of|run by)[,\s]+)+",
    re.IGNORECASE,
)
_HESITANT = re.compile(rf"^(?:(?:{_HESITATION})[,\s]+)+", re.IGNORECASE)
_LETTERS = re.compile(r"(?<![\w'’])[^\W\d_](?:[-., ]+[^\W\d_](?![\w'’])){2,}")
_INTRODUCING = re.compile(
    r"^(?:(?:hi|hello|this is|that's|that is|there's|it's|i'm|i am|my name is"
    r"|here with|with|just|only|also|me)\b\s*)+(?=\S)"
    r"|^(?:hi|hello)$",
    re.IGNORECASE,
)
_STALLING = re.compile(r"\b(?:let (?:me|us) (?:think|see)|hang on|hold on|one (?:second|moment)|what do you mean)\b")
_REACTIONS = frozenset(
    {"ha", "haha", "oh", "wow", "i", "love", "like", "it", "that", "this", "is", "so", "really", "very", "one", "a"}
    | {"great", "good", "nice", "fun", "funny", "cool", "perfect", "brilliant", "amazing", "idea", "yeah", "okay"}
)
_NOT_NAMES = frozenset(
    {"nothing", "nobody"}
    | {"me", "us", "we", "i", "you", "who", "what", "the", "is", "are", "it", "not", "of", "my", "your", "a", *NUMBERS}
)


def substance(text: str, *, sentence: bool = False) -> str:
    """
    >>> substance("Um, it's a ski lodge."), substance("Well, it's complicated", sentence=True)
    ('a ski lodge', "it's complicated")
    """
    return (_HESITANT if sentence else _LEAD_IN).sub("", text.strip()).strip(' .!?"“”')


def titled(name: str) -> str:
    """
    >>> titled("the eye of McDoom's half-moon")
    "The Eye of McDoom's Half-Moon"
    """
    name = re.sub(r"(?<![\w'’])(?!(?:of|the|and|in|on|to|at|a)\b)\w", lambda letter: letter[0].upper(), name)
    return name[:1].upper() + name[1:]


def name(words: str) -> str:
    """
    >>> name("Zoe, spelled Z-O-E-Y"), name("baron vex")
    ('Zoey', 'Baron Vex')
    """
    if letters := _LETTERS.search(words):
        return re.sub(r"[-., ]", "", letters[0]).capitalize()
    words = substance(words)
    if not texts(words) or len(words) > LONGEST_NAME or len(words.split()) > _MOST_NAME_WORDS:
        raise NotAnAnswer("I need just the name. You can spell it, too.")
    return titled(words)


def items(text: str) -> list[str]:
    """
    >>> items("Um, it's Ana, Ben and Cyrus.")
    ['Ana', 'Ben', 'Cyrus']
    """
    parts = [text] if _LETTERS.search(text) else re.split(r"(?i)[,;.&]|\b(?:and|or)\b", _LEAD_IN.sub("", text.strip()))
    return [part.strip(" .!?") for part in parts if texts(part) and texts(part) not in (("please",), ("thanks",))]


def is_reaction(text: str) -> bool:
    """
    >>> is_reaction("Ha, that's great!"), is_reaction("A great ape")
    (True, False)
    """
    return set(texts(text)) <= _REACTIONS


def is_stalling(text: str) -> bool:
    return bool(_STALLING.search(" ".join(texts(text))))


def people(text: str) -> list[str]:
    """
    >>> people("There's three of us: I'm Ann, this is Bob, and I'm here with Mary Jo.")
    ['Ann', 'Bob', 'Mary Jo']
    """
    found = [_INTRODUCING.sub("", item).strip() for item in items(re.sub(r"^.*\bof us\b", "", text).replace(":", ","))]
    if len(found) == 1 and len(found[0].split()) > 2 and not _LETTERS.search(text):  # Dictated with no commas.
        found = found[0].split()
    found = [each for each in found if each]
    if text.endswith("?") or not found or any(_NOT_NAMES & set(texts(each)) for each in found):
        raise NotAnAnswer("I need first names, as in: Ana, Ben and Cyrus.")
    return [name(each) for each in found]


def sounds_like(said: str, others: Sequence[str], within: float = _SAME_SOUND) -> str | None:
    closest = min(others, key=lambda other: unlikeness(said, other), default=None)
    return closest if closest and unlikeness(said, closest) <= within else None
