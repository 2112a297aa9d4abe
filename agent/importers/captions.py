"""Turns cues, which are cut to fit a screen, into utterances with speakers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from agent.importers.cues import Cue, Row
from agent.importers.lines import Timed, could_be_a_name, is_capitalised, labelled
from agent.importers.rolling_captions import unrolled
from agent.storage.entries import FACILITATOR, Heard
from prompts import load

_GAP = 1.5  # seconds within which a sentence may go on in another cue
_MOST_WORDS, _LONGEST_NAME = 80, 6  # in a joined utterance, and in a label
_MOSTLY = 0.8
_NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![-\d])) ?")
_FINISHED = re.compile(r"(?<!\.\.)[.!?。！？♪)\]][\"”’']?$")
_FIRST_WORD = re.compile(r"[^\w(\[♪]*(\w+)")  # Not "(laughter)" or "[Music]".
_DANGLING = frozenset(
    {"a", "about", "against", "an", "and", "as", "at", "because", "but", "for", "from", "i", "if", "into", "my", "of"}
    | {"or", "than", "the", "to", "with", "your"}
)


@dataclass
class _Piece:
    speaker: str | None
    text: str
    cue: Cue
    ended: float
    fresh: bool  # it is marked as another voice


def utterances(cues: list[Cue]) -> list[Timed]:
    cues = unrolled(_with_names_above(cues))
    punctuated = 4 * sum(bool(_FINISHED.search(cue.rows[-1].text)) for cue in cues) >= len(cues)
    joined: list[_Piece] = []
    latest: dict[str | None, _Piece] = {}  # Someone else may cut in between the halves of a sentence.
    last = None
    for piece in _pieces(cues):
        before = latest.get(piece.speaker) if piece.speaker else None if piece.fresh else last
        if before and _goes_on(before, piece, punctuated=punctuated):
            before.text, before.ended, last = f"{before.text} {piece.text}".strip(), piece.ended, before
        else:
            joined.append(piece)
            last = latest[piece.speaker] = piece
    # Quiet begins only when everyone who was talking at once has finished.
    ends = accumulate((each.ended for each in joined), max)
    return [
        Timed(Heard(speaker=each.speaker, text=each.text), each.cue.started, ended, each.cue.line)
        for each, ended in zip(joined, ends, strict=True)
        if each.text
    ]


def _with_names_above(cues: list[Cue]) -> list[Cue]:
    """Teams' older transcripts, and Google Meet's, give the name a row of its own in every cue."""
    names = [_bare(cue.rows[0].text) for cue in cues]
    shaped = all(len(cue.rows) > 1 and not cue.rows[0].voice for cue in cues) and len(set(names)) < len(names)
    if not shaped or not all(_is_a_name(name) and is_capitalised(name) and ":" not in name for name in names):
        return cues
    return [
        cue._replace(rows=[Row(name, row.text) for row in cue.rows[1:]]) for cue, name in zip(cues, names, strict=True)
    ]


def _bare(name: str) -> str:
    return name[1:-1] if name[0] + name[-1] in ("()", "[]") else name


def _is_a_name(label: str) -> bool:
    return could_be_a_name(label) and len(label.split()) <= _LONGEST_NAME and not label.endswith((".", "!", "?"))


def _label(text: str) -> tuple[str | None, str]:
    name, words = labelled(text)
    return (_bare(name), words) if name and len(name.split()) <= _LONGEST_NAME else (None, text)


def _pieces(cues: list[Cue]) -> Iterator[_Piece]:
    """One for each voice in each cue. A colon may be the sentence's own, as in "fact about / Raoul: he sings"."""
    opening = [name for cue in cues if not cue.rows[0].voice and (name := _label(cue.rows[0].text)[0])]
    known, always = set(opening), len(opening) >= _MOSTLY * len(cues)
    last: _Piece | None = None
    for cue in cues:
        pieces: list[_Piece] = []
        for voice, row in cue.rows:
            text = row[mark.end() :] if (mark := _NEW_VOICE.match(row)) else row
            name, words = (None, text) if voice else _label(text)
            shouted = name and name.isupper() and not words.isupper()  # MAN: Hello
            if name and not (mark or shouted or (always and not pieces)):
                hanging = last and cue.started - last.ended <= _GAP and _dangles(last.text)
                mid_sentence = pieces and not _FINISHED.search(pieces[-1].text) and name not in known
                if hanging or mid_sentence or not (is_capitalised(name) or (always and name in known)):
                    name, words = None, text
            if pieces and not (name or mark) and (not voice or voice == pieces[-1].speaker):
                pieces[-1].text = f"{pieces[-1].text} {words}".strip()
            else:
                pieces.append(last := _Piece(voice or name, words, cue, cue.ended, bool(mark)))
        yield from pieces


def _dangles(text: str) -> bool:
    return text.endswith((",", ":")) or text.rpartition(" ")[2].lower() in _DANGLING


def _goes_on(before: _Piece, piece: _Piece, *, punctuated: bool) -> bool:
    if not before.text:
        return True
    if piece.cue.started - before.ended > _GAP or _FINISHED.search(before.text):
        return False
    if len(before.text.split()) + len(piece.text.split()) > _MOST_WORDS or not piece.text:
        return False
    if _dangles(before.text):
        return True
    word = _FIRST_WORD.match(piece.text)
    if not word:
        return False
    if word[1][0].islower():
        return punctuated or not before.text[0].islower()  # With neither stops nor capitals, there is no telling.
    # A capital opens a new sentence, unless it may be a name's.
    return punctuated and (piece.text.isupper() or word[1].lower() not in _sentence_openers())


@cache
def _sentence_openers() -> frozenset[str]:
    return frozenset({"i", FACILITATOR.lower(), *load("common_words")["words"].split()})
