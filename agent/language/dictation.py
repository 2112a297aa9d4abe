"""Gets the substance out of a spoken answer."""

import re
from collections.abc import Sequence
from itertools import count, pairwise

from agent.language.sounds import unlikeness
from agent.language.words import FILLERS, NUMBERS, texts
from agent.refusals import NotAnAnswer

LONGEST_NAME, LONGEST_ANSWER = 40, 400  # characters
_MOST_NAME_WORDS = 4
_SAME_SOUND = 0.3
_JUST_THE_NAME = "I need just the name. You can spell it, too."
_PLACES = ("first", "second", "third", "fourth", "fifth")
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
# Letters with full stops, which are a spelling only if there are several and nobody else is named.
_INITIALS = re.compile(r"(?<![\w.])(?:\w\.){2}(?!\w)|\b(?:\w\.){3}(?:,| and )|(?:,|\band) (?:\w\.){3}$")
# A letter or a digit after a name, or letters with full stops.
_INITIAL = re.compile(r"(?<=\w\w )[^\W_](?![\w'’-])|\b(?:[^\W\d_]\.){2,3}")
_ONE_PERSON = re.compile(r"\S+(?: [^\W_](?![\w'’.-]))?")
# A full stop parts two people, unless it belongs to initials or a title.
_BETWEEN_PEOPLE = re.compile(
    r"(?i)[,;&]|\b(?:and|or)\b(?!-)|(?<!\.[^\W\d_])(?<!\b(?:st|dr|mr|ms))(?<!\bmrs)\.(?![^\W\d_]\b)"
)
_NAME_LIKE_A_HESITATION = re.compile(r"\b(So|Oh)[,\s]+$")
_INTRODUCING = re.compile(
    r"^(?:(?:hi|hello|this is|that's|that is|there's|it's|i'm|i am|my name is"
    r"|here with|with|just|only|also|me)\b\s*)+(?=\S)"
    r"|^(?:hi|hello)$",
    re.IGNORECASE,
)
_STALLING = re.compile(r"\b(?:let (?:me|us) (?:think|see)|hang on|hold on|one (?:second|moment)|what do you mean)\b")
_SAID_SO = r"(?:(?:like|as) )?(?:I|we)(?:['’]ve)? (?:just |already |literally )*(?:said|told you)(?: already| before)?"
_REMINDER = re.compile(rf"(?i)^(?:(?:oh|um|er|well|look),? )*{_SAID_SO}(?:[,.:!] | (?=it['’]s ))|, {_SAID_SO}(?=\W*$)")
_PUTTING_OFF = re.compile(
    r"(?i)(?:^|[.!?,] )(?:(?:no|nah|oh|actually|please|just|can we|could we|let['’]?s|we['’]ll|(?:i|we) said),? )*"
    r"(?:(?:(?:do|leave|save) (?:[\w,]+ ){1,5})?later(?=[.!?]|$|,? please|, later)"
    r"|(?:skip|forget|never ?mind|no more|enough(?: of| with)?) (?:the |all (?:of )?(?:the )?)?"
    r"(?:looks|songs|motives|questions|rest|these|those|them|everything|(?<=all )th(?:is|at)|(?<=all of )th(?:is|at)"
    r"|it all)\b(?! (?:and|of) (?:his|her|their|my)\b))"
)
_BEFORE_A_NAME = re.compile(r"^just (?=[A-Z])")
_AFTERTHOUGHT = re.compile(
    r"(?<=\w)(?:,? (?:by the way|actually|then|though|please|now|too|as well|I think|for (?:us|me)|in this scene))+$"
)
_LABEL = re.compile(r"^([^\W\d][\w'’-]*): (?=.*\b\1\b)", re.IGNORECASE)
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
    >>> name("Zoe, spelled Z-O-E-Y"), name("baron vex"), name("It's J.R."), name("sam a")
    ('Zoey', 'Baron Vex', 'J.R.', 'Sam A')
    """
    if letters := _LETTERS.search(words):
        return re.sub(r"[-., ]", "", letters[0]).capitalize()
    words = without_afterthought(_BEFORE_A_NAME.sub("", substance(words)))
    if not texts(words):
        raise NotAnAnswer(_JUST_THE_NAME)
    return _written(re.sub(r"(?<=\.[^\W\d_])$", ".", words))


def without_afterthought(name: str) -> str:
    """
    >>> without_afterthought("Angus by the way"), without_afterthought("Love Actually")
    ('Angus', 'Love Actually')
    """
    return _AFTERTHOUGHT.sub("", name)


def is_spelled(text: str) -> bool:
    return bool(_LETTERS.search(text)) and not _INITIALS.search(text)


def counts(text: str) -> bool:
    """Whether it picks something out by its number or its place.

    >>> counts("keep the first"), counts("lose 3"), counts("keep the lot")
    (True, True, False)
    """
    return any(word in (*_PLACES, *NUMBERS[2:]) or word.isdigit() for word in texts(text))


def place(text: str, among: int) -> int | None:
    """In a list that was offered, counting from 1.

    >>> [place(said, 3) for said in ("go on, the second one", "Number 3.", "one", "the friends one", "the last one")]
    [2, 3, 1, None, 3]
    """
    said = [word for word in texts(text) if word not in FILLERS and word not in ("the", "um", "er")]
    places = dict(zip(_PLACES[:among], count(1))) | {"last": among, "middle": (among + 1) // 2}
    numbers = {way: at for at in range(1, among + 1) for way in (str(at), NUMBERS[at])}
    found = {places.get(word) for word, after in pairwise([*said, "one"]) if after in ("one", "option")}
    found |= {numbers.get(word) for before, word in pairwise(said) if before in ("number", "option")}
    found |= {numbers.get(" ".join(said))}
    return found.pop() if len(found := found - {None}) == 1 and "not" not in said else None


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


def without_reminder(text: str) -> str:
    """
    >>> without_reminder("I just said, it's Odile."), without_reminder("Bees, like I said.")
    ("it's Odile.", 'Bees.')
    """
    return _REMINDER.sub("", text)


def puts_off_the_rest(text: str) -> bool:
    """
    >>> [puts_off_the_rest(text) for text in ("Skip the looks", "No, I said later.", "skip it", "A cape. Later, a hat")]
    [True, True, False, False]
    """
    return bool(_PUTTING_OFF.search(text))


def unlabelled(text: str) -> str:
    """Whoever types their name before a line that has it too is still one person.

    >>> unlabelled("Tom: I'm Tom and that's Priya"), unlabelled("Tom: and Priya")
    ("I'm Tom and that's Priya", 'Tom: and Priya')
    """
    return _LABEL.sub("", text)


def people(text: str, *, typed: bool = False) -> list[str]:
    """Nobody types a hesitation, so a `typed` list may open with someone called So.

    >>> people("There's three of us: I'm Ann, this is Bob, and I'm here with Mary Jo.")
    ['Ann', 'Bob', 'Mary Jo']
    >>> people("So, Sam A., J.R. and So"), people("So, Bo", typed=True)
    (['Sam A', 'J.R.', 'So'], ['So', 'Bo'])
    """
    listed = re.sub(r"^.*\bof us\b", "", unlabelled(text)).replace(":", ",").strip()
    if _LETTERS.search(listed) and not _INITIALS.search(listed):
        return [name(listed)]
    if (opening := _LEAD_IN.match(listed)) and not (typed and hesitant_name(listed)):
        last = _NAME_LIKE_A_HESITATION.search(opening[0])
        # In "I'm So" and "So and Bo" it can only be a name.
        named = last and (_INTRODUCING.match(opening[0]) or re.match(r"(?i)and\b|&|$", listed[opening.end() :]))
        listed = listed[last.start() if last and named else opening.end() :]
    found = [each for item in _BETWEEN_PEOPLE.split(listed) if texts(each := _introduced(item))]
    if len(found) == 1 and len(run_on := _ONE_PERSON.findall(found[0])) > 2 - bool(_INITIAL.search(found[0])):
        found = run_on  # Dictated with no commas.
    if text.endswith("?") or not found or not all(map(_could_be_a_person, found)):
        raise NotAnAnswer("I need first names, as in: Ana, Ben and Cyrus.")
    return [_written(each) for each in found]


def hesitant_name(text: str) -> str:
    """The first word of a list, if it could as well be a name as a hesitation.

    >>> [hesitant_name(text) for text in ("So, Ana and Ben", "So, it's Ana and Ben", "Um, Ana and Ben")]
    ['So', '', '']
    """
    first, rest = found.groups() if (found := re.match(r"(So|Oh)[,\s]+(.+)", text)) else ("", "")
    return first if rest[:1].isupper() and not _INTRODUCING.match(rest) else ""


def _introduced(item: str) -> str:
    said = _INTRODUCING.sub("", item.strip()).strip(" !?")
    said = said if _NAME_LIKE_A_HESITATION.match(f"{said.partition(' ')[0]} ") else _LEAD_IN.sub("", said)
    return "" if texts(said) in (("please",), ("thanks",)) else said


def _could_be_a_person(said: str) -> bool:
    """An initial or a number may tell two people apart, and My is a name when it stands alone."""
    return said == "My" or _NOT_NAMES.isdisjoint(texts(_INITIAL.sub("", said)))


def _written(said: str) -> str:
    if len(said) > LONGEST_NAME or len(said.split()) > _MOST_NAME_WORDS:
        raise NotAnAnswer(_JUST_THE_NAME)
    return _INITIAL.sub(lambda found: found[0].upper(), titled(said.strip('"“”')))


def sounds_like(said: str, others: Sequence[str], within: float = _SAME_SOUND) -> str | None:
    closest = min(others, key=lambda other: unlikeness(said, other), default=None)
    return closest if closest and unlikeness(said, closest) <= within else None
