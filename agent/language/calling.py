"""Whom a line is spoken to, by name, role or nickname."""

import re
from collections.abc import Mapping

from agent.language.words import plain, texts, unquoted
from prompts import load

_PAUSE = r"[,!?.:;…]| ?[—–]| - |$"
_GREETING = r"(?:(?:hey|hi|hello|oh|oi|so|well|um|uh|okay|ok|look|listen|sorry|thanks|but|and|excuse me),? ){0,3}"
_LEAD_IN = rf"{_GREETING}(?:(?:good )?(?:morning|evening|night),? )?(?:(?:mr|mrs|ms|miss|dr)\.? )?"
# Speech recognition may leave the comma out.
_GOES_ON = r"(?:what|why|how|where|who|when|do|did|are|can|could|will you|have you|you|your|i|we|please|listen)"
_TURNING_TO = r"\b(?:asks?|tells?|(?:say|turn|whisper|shout|call|lean)s?(?: over)? to)"
_NOT_DONE = r"(?<!n't )(?<!not )(?<!not to )(?<!never )(?<!you )"
_SEEKING = r"\b(?:(?:find|visit|approache?|confront|corner|follow|call)s?|(?:goe?|talk|speak|walk)s?(?: \w+)? to)"


def calls(line: str, name: str) -> bool:
    """
    >>> calls("Another, bartender!", "bartender"), calls("I ask Joey why.", "Joey"), calls("I loved Joey.", "Joey")
    (True, True, False)
    """
    return called(line, {name: name}) is not None


def called(line: str, names: Mapping[str, str], *, seeking: bool = False) -> str | None:
    """`names` gives whom each way of calling stands for. With `seeking`, going to find someone counts too.

    >>> called("Mum, did you tell Bea?", {"Bea": "Bea", "mum": "Edna"}), called("Don't tell Bea.", {"Bea": "Bea"})
    ('Edna', None)
    """
    line, ways = plain(unquoted(line)), {re.escape(plain(unquoted(said))): name for said, name in names.items()}
    hailed = (
        rf"(?:^|[.!?] ){_LEAD_IN}@(?:{_PAUSE}| {_GOES_ON}\b)"
        rf"|, (?:my )?(?:dear |mrs? )?@(?:{_PAUSE})|\b(?:you|please|sorry|thanks) @\W*$"
    )
    turned_to = rf"{_NOT_DONE}(?:{_TURNING_TO}{f'|{_SEEKING}' * seeking}) (?:the |my )?@\b"
    found = (
        name for how in (hailed, turned_to) for said, name in ways.items() if re.search(how.replace("@", said), line)
    )
    return next(found, None)


def roles() -> list[str]:
    return " ".join(load("english")["roles"]).split()


def nicknames(described: Mapping[str, str]) -> dict[str, str]:
    """Whom each role stands for, given what each is. The last to fit a role takes it.

    >>> found = nicknames({"Edna": "Gordon's mother, who hates her doctor"})
    >>> found["mum"], "doc" in found
    ('Edna', False)
    """
    found: dict[str, str] = {}
    for name, about in described.items():
        what = re.split(r"\b(?:who|whose|that|with|of|from|to|and)\b", about)[0]
        # A possessive is somebody else: "the doctor's wife".
        words = set(texts(re.sub(r"\w+['’]s\b", "", f"{name} {what}")))
        if own := re.match(r"(?i)(?:an?|the) ((?:[\w-]+ )*?)((?:[\w-]+ )?([\w-]+)) ?(?:[,.;]|$)", what):
            found |= dict.fromkeys((own[2].lower(), own[3].lower()), name)  # "The old harbourmaster"
        for ways in map(str.split, load("english")["roles"]):
            if words.intersection(ways):
                found |= dict.fromkeys(ways, name)
    return found
