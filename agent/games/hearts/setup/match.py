"""A solo Duel's opponent and place, picked out of a player's words by the examples in prompts/setup/match.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent.language.classifier import chances
from agent.language.cues import everyday_words
from agent.language.words import FILLERS, texts

EXAMPLES = "setup/match"
_SURE = 0.6  # for a piece that names the opponent or the place unasked

_STOP = re.compile(r"(?:(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bSt)(?<!\bMrs)(?<!\b[A-Z])\.|[,;!?—–]| - )+(?: |$)")
_JOINT = re.compile(
    r"(?i)(?<!take)(?<!taking) "
    r"(?:(?:and|but) (?=(?:i|s?he|they|we|it|my|his|her|their|the duel|the world|plays|uses)\b)"
    r"|(?=(?:against|versus|vs|facing|who|whose|with|playing|using|plays|in|on|at|aboard|inside|atop)\b))"
)
_LINK = re.compile(r"(?i)^(?:(?:and|but|so|then|um|er|oh|actually) )+")
_SUBJECT = r"(?:(?:i|we|s?he|they|it|who|that|you)(?:['’](?:m|re|s|d|ll))?\b ?)"
_SMALL = (
    r"(?:(?:and|but|so|okay|ok|um|er|oh|well|also|actually|then|can|could|let['’]?s|please|am|is|are|be|will|would"
    r"|want|wanna|like|going|gonna|to|have|has|got|up|all|just|only|mostly|always|put|me)\b,? ?)"
)
_OPENING = rf"(?:{_SUBJECT}|{_SMALL})*"
_IS = r"(?:['’]s| is| are| will be| should be| to be|:)"
_WHOSE = r"(?:my|his|her|their|the|our|whose|its|an?)"
_DUELS = r"(?:(?:play|duell?|fight|go|beat)(?:ing)?|(?:fac|battl|challeng)(?:e|ing)|tak(?:e|ing) on)\b"
_LEAD_INS = {
    kind: re.compile(rf"(?i)^{_OPENING}(?:{words}) ?")
    for kind, words in {
        "opponent": rf"(?:make )?(?:{_WHOSE} )?(?:own )?(?:arch[- ]?)?"
        rf"(?:opponent|rival|nemesis|enemy|foe){_IS}?(?: be\b)?"
        rf"|(?:{_DUELS} ?(?:off |up )?)?(?:against|versus|vs\.?)"
        rf"|{_DUELS}|",
        "deck": rf"{_WHOSE} (?:whole )?(?:deck|theme|cards)(?: theme)?{_IS}(?: (?:all|full of|made of|about))?"
        r"|(?:(?:with|plays?|playing|uses?|using|runs?|running|duels with|fights with)\b ?)*"
        rf"(?:(?:{_WHOSE} )?deck(?::| of| full of| made of| themed (?:on|around)| about))?",
        "card": rf"(?:with )?(?:{_WHOSE} )?(?:(?:favou?rite|best|signature|ace|big|trump|strongest)\b ?)+"
        rf"(?:card|monster)?{_IS}?(?: called\b)?|",
        "place": rf"(?:(?:{_WHOSE} )?(?:world|setting|place|venue|arena|scene|location|duel|match|this){_IS}? ?)?"
        rf"(?:(?:{_DUELS}|set|held|meet|happens?|happening|tak(?:es?|ing) place|put|do|make|it)\b ?)*"
        r"(?:(?:in|on|at)\b)?",
    }.items()
}
# Said outright, it needs no classifier.
_OUTRIGHT = re.compile(
    rf"(?i)^{_OPENING}(?:(?:my|the) (?:opponent|rival|nemesis){_IS}|(?:{_DUELS} )?(?:against|versus)"
    r"|tak(?:e|ing) on) \w"
)
_DECK_WORD = re.compile(r"(?i)^(?:an?|his|her|their) (.+?)(?:[- ]themed)? deck$")


@dataclass
class Match:
    opponent: str = ""  # their name, their description or both
    deck: str = ""
    card: str = ""
    place: str = ""
    rest: str = ""  # about the player's own duellist, or an answer to the open question
    wants_one: bool = False  # it speaks of an opponent, perhaps without saying who


@dataclass
class _Piece:
    text: str
    kind: str
    joint: str  # what stood before it in the line
    chance: float


def match_in(line: str, *, asked: str = "") -> Match:
    """`asked` is "opponent", "deck" or "place" if we asked for that, so that it needs no introducing.

    >>> found = match_in("yes, against Fang, a vampire dentist who plays bats, on the roof of a night bus")
    >>> found.opponent, found.deck, found.place, found.rest
    ('Fang, a vampire dentist', 'bats', 'the roof of a night bus', 'yes')
    """
    found = dict.fromkeys(("opponent", "deck", "card", "place", "rest"), "")
    theirs, wants_one, last = bool(asked), False, ""
    for piece in _pieces(line):
        kind, runs_on = piece.kind, bool(last) and not _STOP.search(piece.joint)
        if kind in ("opponent", "place") and not (theirs or piece.chance >= _SURE):
            kind = "other"
        wants_one |= kind == "opponent"
        theirs = kind == "opponent" or (theirs and kind != "mine")
        if kind == "person" and last in ("place", "deck", "card") and (runs_on or not _is_about_them(piece.text)):
            kind = last if found["opponent"] or runs_on or not theirs else kind
        elif (
            kind == "deck"
            and last in ("place", "card")
            and runs_on
            and re.match(r"(?i)with (?!.*\bdeck\b)", piece.text)
        ):
            kind = last
        elif kind == "person" and asked in ("deck", "place") and not last:
            kind = asked
        elif asked == "opponent" and not last and _may_be_a_name(piece):
            kind = "person"
        slot = {"person": "opponent", "mine": "rest", "other": "rest"}.get(kind, kind)
        slot = slot if theirs or slot == "place" else "rest"
        if not found[slot]:
            found[slot] = piece.text if slot == "rest" else _bare(slot, piece.text)
        elif slot == last or slot in ("opponent", "rest"):
            found[slot] += (piece.joint if slot == last else ", ") + piece.text
        last = slot
    deck = _DECK_WORD.sub(r"\1", found["deck"])
    return Match(found["opponent"], deck, found["card"], found["place"], found["rest"], wants_one)


def _may_be_a_name(piece: _Piece) -> bool:
    """The first thing said of an opponent, which the examples made out to be something else."""
    bare = piece.kind == "deck" and _bare("deck", piece.text) == piece.text
    return bare or (piece.kind == "other" and not everyday_words().union(FILLERS).issuperset(texts(piece.text)))


def _is_about_them(text: str) -> bool:
    return texts(text)[0] in ("he", "she", "they", "who", "his", "her", "their")


def _bare(slot: str, text: str) -> str:
    return _LEAD_INS[slot].sub("", text, count=1).strip(' "“”')


def _pieces(line: str) -> Iterator[_Piece]:
    """Clauses and phrases. One that is all lead-in, such as "it takes place", stays with what follows it."""
    breaks = sorted({found.span() for pattern in (_STOP, _JOINT) for found in pattern.finditer(line)})
    start, joint = 0, ""
    for end, after in (*breaks, (len(line), len(line))):
        text, stops = line[start:end].strip(), end == len(line) or bool(_STOP.match(line, end))
        if end < start or (not stops and any(not _bare(slot, text) for slot in _LEAD_INS)):
            continue
        if texts(text):
            kind, chance = max(chances(EXAMPLES, _LINK.sub("", text)).items(), key=lambda each: each[1])
            yield _Piece(text, "opponent", joint, 1) if _OUTRIGHT.match(text) else _Piece(text, kind, joint, chance)
        start, joint = after, line[end:after].replace(".", ",").replace("!", ",")
