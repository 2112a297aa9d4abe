"""Which seat a file's speaker has. A call's display names are longer than the names in a game."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from agent.language.names import bare
from agent.language.words import plain

_Name = tuple[str, ...]
_PARTS = re.compile(r"[][(){}|]| [-–—/] ")  # Mark Jones (he/him), Ana | Mira
_DEVICE = re.compile(r"'s? ?(?:iphone|ipad|phone|tablet|laptop|macbook|pc|computer|galaxy|pixel)\b.*|@.*")
_HANDLE = re.compile(r"^@|(?<=[a-z]{3})(?=\d+$)")  # @mark, mark92
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "mx", "prof", "jr", "sr", "md", "phd"})
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_NUMBERED = re.compile(
    r"[\[(<]?(?:(?:speaker|spk|voice|guest|participant|person|unknown(?: speaker)?)"
    r"(?:[ _#-]*\d{1,4}|[ _-](?:[a-z?]|one|two|three|four|five|six|seven|eight))|[s@]\d\d?"
    r"|(?:unknown|unidentified)(?:[ _](?:speaker|participant|user))?|speaker(?:_unknown)?)[\])>]?|.* \(speaker \d+\)",
    re.IGNORECASE,
)


class SpeakerSeats(NamedTuple):
    seats: dict[str, str]  # by speaker
    doubts: dict[str, list[str]]  # the names that a speaker could be mistaken for


def is_numbered(speaker: str) -> bool:
    """Whether it is a transcriber's label for a voice that it can't name.

    >>> [is_numbered(each) for each in ("[SPEAKER_00]", "Speaker B", "spk_1", "Unknown Speaker", "Mark 2")]
    [True, True, True, True, False]
    """
    return bool(_NUMBERED.fullmatch(speaker))


def seating(speakers: Collection[str], seats: Iterable[str]) -> SpeakerSeats:
    """
    >>> seating(["Jones, Mark (he/him)", "Mark's mum", "IRIS", "Iris Murdoch"], ["Mark", "Iris"]).seats
    {'IRIS': 'Iris', 'Jones, Mark (he/him)': 'Mark'}
    >>> seating(["Mark Jones", "Mark Smith"], ["Mark"])
    SpeakerSeats(seats={}, doubts={'Mark Jones': ['Mark Smith'], 'Mark Smith': ['Mark Jones']})
    """
    spelled = {plain(seat): seat for seat in seats}
    spelled = {bare(seat): seat for seat in spelled.values()} | spelled
    known = {_words(seat): seat for seat in spelled.values() if _words(seat)}
    found = {each: seat for each in speakers if (seat := spelled.get(plain(each)) or spelled.get(bare(each)))}
    # Whoever speaks under a seat's own name has it, and another Mark is someone else.
    free = {name: seat for name, seat in known.items() if seat not in found.values()}
    doubts: dict[str, list[str]] = {}
    claims: dict[str, dict[str, _Name]] = {}
    for speaker in speakers:
        if speaker in found or not (names := _names(speaker)):
            continue
        if whole := next((known[name] for name in names if name in known), None):
            found[speaker] = whole
        elif len(fits := [seat for name, seat in free.items() if _shortens(name, names[0])]) == 1:
            claims.setdefault(fits[0], {})[speaker] = names[0]
        elif fits:
            doubts[speaker] = fits
    for seat, claimants in claims.items():
        for speaker, name in claimants.items():
            if rivals := [other for other, theirs in claimants.items() if not _shortens(name, theirs)]:
                doubts[speaker] = rivals
            else:
                found[speaker] = seat
    return SpeakerSeats(found, doubts)


def _names(speaker: str) -> list[_Name]:
    """The person's name with the given name first, and any others, such as their character's."""
    names = []
    for part in _PARTS.split(_HANDLE.sub(" ", plain(speaker))):
        surname, _, given = _DEVICE.sub("", part).partition(",")
        name = _words(f"{given} {surname}")
        names.append(tuple(word for word in name if word not in _TITLES) or name)
    return [name for name in names if name]


def _words(name: str) -> _Name:
    return tuple(_WORD.findall(plain(name)))


def _shortens(one: _Name, other: _Name) -> bool:
    """Whether either is the start of the other. After the first name, an initial stands for a whole word."""
    pairs = enumerate(zip(one, other, strict=False))
    return all(mine == theirs or (at and (mine == theirs[0] or theirs == mine[0])) for at, (mine, theirs) in pairs)
