"""Automatic captions show the same words again as they scroll or grow. This keeps each word once."""

from itertools import accumulate, pairwise

from agent.importers.cues import Cue, Row

_GAP = 1.0  # seconds
_SHARE = 0.25  # of the cues


def unrolled(cues: list[Cue]) -> list[Cue]:
    """The file as a whole must be of that kind, since a player may well say "I stake Envy" twice."""
    repeats = [0, *(_repeated(before, cue) for before, cue in pairwise(cues))][: len(cues)]
    adding = sum(0 < count < len(_words(cue)) for cue, count in zip(cues, repeats, strict=True))
    if adding < max(1, _SHARE * len(cues)):
        return cues
    kept: list[Cue] = []
    for cue, count in zip(cues, repeats, strict=True):
        rows = []
        for row in cue.rows:
            words = row.text.split()
            if not count:
                rows.append(row)
            elif count < len(words):  # The row has grown.
                last = kept[-1].rows[-1]
                grown = last._replace(text=" ".join([last.text, *words[count:]]))
                kept[-1] = kept[-1]._replace(ended=cue.ended, rows=[*kept[-1].rows[:-1], grown])
            count = max(0, count - len(words))
        if rows:
            kept.append(cue._replace(rows=rows))
    return kept


def _words(cue: Cue) -> list[Row]:
    return [Row(row.voice, word) for row in cue.rows for word in row.text.split()]


def _repeated(before: Cue, cue: Cue) -> int:
    """How many words at the start of the cue are the last rows of the one before."""
    if cue.started - before.ended > _GAP:
        return 0
    shown, words = _words(before), _words(cue)
    tails = accumulate(len(row.text.split()) for row in reversed(before.rows))
    return max((count for count in tails if shown[-count:] == words[:count]), default=0)
