"""Turns cues, which are cut to fit a screen, into utterances with speakers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from agent.importers.cues import Cue, Row
from agent.importers.display_names import is_numbered
from agent.importers.highlighted_captions import once_each
from agent.importers.lines import DANGLING, Timed, could_be_a_name, is_capitalised, is_common, labelled
from agent.importers.rolling_captions import unrolled
from agent.importers.sound_tags import is_a_sound, without_tags
from agent.storage.entries import Heard

_GAP = 1.5  # seconds within which a sentence may go on in another cue
_MOST_WORDS, _LONGEST_NAME = 80, 6  # in a joined utterance, and in a label
_MOSTLY = 0.8
_LONGEST_SENTENCE = 25  # words, on average, in captions that have full stops
_NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![-\d])) ?")
_TURN = "[SPEAKER_TURN]"  # whisper.cpp's, before another voice
_BRACKETED = re.compile(r"(?:\[([^][]{0,60})\]|\(((?:[^()]|\([^()]*\)){0,60})\))(?: |$)(?!:)")
_FINISHED = re.compile(r"(?<!\.\.)[.!?。！？)\]][\"”’']?$")
_FIRST_WORD = re.compile(r"[^\w(\[]*(\w+)")  # Not an aside in brackets.


@dataclass
class _Piece:
    speaker: str | None
    text: str
    cue: Cue
    ended: float
    fresh: bool  # it is marked as another voice


def utterances(cues: list[Cue]) -> list[Timed]:
    cues = unrolled(_with_names_above(_with_names_in_brackets(once_each(cues))))
    pieces = [piece for piece in map(_without_tags, list(_pieces(cues))) if piece]
    finished = sum(bool(_FINISHED.search(piece.text)) for piece in pieces)
    lengths = [len(piece.text.split()) for piece in pieces]
    punctuated = 4 * finished >= len(pieces) or _LONGEST_SENTENCE * finished >= sum(lengths)
    word_by_word = lengths.count(1) >= _MOSTLY * len(pieces) and 2 * finished < len(pieces) and len(pieces) > 3
    joined: list[_Piece] = []
    latest: dict[str | None, _Piece] = {}  # Someone else may cut in between the halves of a sentence.
    last = None
    for piece in pieces:
        before = latest.get(piece.speaker) if piece.speaker else None if piece.fresh else last
        if before and _goes_on(before, piece, punctuated=punctuated, word_by_word=word_by_word):
            space = "" if word_by_word and re.match(r"[.,!?:;]|['’][a-z]", piece.text) else " "
            before.text, before.ended, last = f"{before.text}{space}{piece.text}".strip(), piece.ended, before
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


def _without_tags(piece: _Piece) -> _Piece | None:
    """A name with no words is kept for those in the next cue, and one with only a sound is not."""
    if not piece.text:
        return piece
    piece.text = without_tags(piece.text, named=bool(piece.speaker and not is_numbered(piece.speaker)))
    return piece if piece.text else None


def _with_names_in_brackets(cues: list[Cue]) -> list[Cue]:
    """Google Meet's captions have "(Mark Jones)" above the words, and others have "[Mark]" before them."""

    def name_in(row: Row) -> str | None:
        found = None if row.voice else _BRACKETED.match(_unmarked(row.text))
        name = found and (found[1] or found[2] or "").strip()
        return name if name and _is_a_name(name) and not is_a_sound(name) else None

    def words_in(row: Row) -> str:
        return _BRACKETED.sub("", _unmarked(row.text), count=1)

    heads = [name for cue in cues if (name := name_in(cue.rows[0])) and (cue.rows[1:] or words_in(cue.rows[0]))]
    always, counts = 2 * len(heads) > len(cues) > 1, Counter(heads)

    def voiced(rows: list[Row]) -> Iterator[Row]:
        voice = None
        for row in rows:
            name = name_in(row)
            above = name and row is not rows[-1] and not words_in(row)
            likely = name and ((always and (above or is_capitalised(name))) or (counts[name] > 1 and name.istitle()))
            if name and (likely or is_numbered(name)) and (above or words_in(row)):
                voice, row = name, Row(name, words_in(row))
            elif _NEW_VOICE.match(row.text):
                voice = None
            if row.text:
                yield Row(row.voice or voice, row.text)

    return [cue._replace(rows=rows) for cue in cues if (rows := list(voiced(cue.rows)))]


def _unmarked(text: str) -> str:
    return text[mark.end() :] if (mark := _NEW_VOICE.match(text)) else text


def _with_names_above(cues: list[Cue]) -> list[Cue]:
    """Teams' older transcripts give the name a row of its own in every cue."""
    names = [cue.rows[0].text for cue in cues]
    shaped = all(len(cue.rows) > 1 and not cue.rows[0].voice for cue in cues) and len(set(names)) < len(names)
    if not shaped or not all(
        _is_a_name(name) and is_capitalised(name) and not re.search(r"^[(\[]|:", name) for name in names
    ):
        return cues
    return [
        cue._replace(rows=[Row(name, row.text) for row in cue.rows[1:]]) for cue, name in zip(cues, names, strict=True)
    ]


def _bare(name: str) -> str:
    return name[1:-1] if name[0] + name[-1] in ("()", "[]") else name


def _is_a_name(label: str) -> bool:
    return could_be_a_name(label) and len(label.split()) <= _LONGEST_NAME and not label.endswith((".", "!", "?"))


def _label(text: str) -> tuple[str | None, str]:
    sound = _BRACKETED.match(text)
    name, words = labelled(text[sound.end() :] if sound else text)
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
            shouted = name and (is_numbered(name) or (name.isupper() and not words.isupper()))  # MAN: Hello
            if name and not (mark or shouted or (always and not pieces)):
                hanging = last and cue.started - last.ended <= _GAP and _dangles(last.text)
                mid_sentence = pieces and not _FINISHED.search(pieces[-1].text) and name not in known
                if hanging or mid_sentence or not (is_capitalised(name) or (always and name in known)):
                    name, words = None, text
            if pieces and not (name or mark) and (not voice or voice == pieces[-1].speaker):
                pieces[-1].text = f"{pieces[-1].text} {words}".strip()
            else:
                fresh = bool(mark or (last and last.text.endswith(_TURN)))
                pieces.append(last := _Piece(voice or name, words, cue, cue.ended, fresh))
        yield from pieces


def _dangles(text: str) -> bool:
    return text.endswith((",", ":")) or text.rpartition(" ")[2].lower() in DANGLING


def _goes_on(before: _Piece, piece: _Piece, *, punctuated: bool, word_by_word: bool) -> bool:
    if not before.text:
        return True
    if piece.cue.started - before.ended > _GAP or _FINISHED.search(before.text):
        return False
    if len(before.text.split()) + len(piece.text.split()) > _MOST_WORDS or not piece.text:
        return False
    if word_by_word or _dangles(before.text):
        return True
    word = _FIRST_WORD.match(piece.text)
    if not word:
        return False
    if word[1][0].islower():
        return punctuated or not before.text[0].islower()  # With neither stops nor capitals, there is no telling.
    # A capital opens a new sentence, unless it may be a name's.
    return punctuated and (piece.text.isupper() or not is_common(word[1]))
