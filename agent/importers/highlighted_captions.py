"""Captions that light up each word give the whole sentence again for every one. This keeps it once."""

from agent.importers.cues import Cue
from agent.importers.lines import labelled

_PAUSE, _NO_GAP = 5.0, 0.1  # seconds


def once_each(cues: list[Cue]) -> list[Cue]:
    """The highlight starts again when a player says the same thing twice."""
    kept: list[Cue] = []
    shown: list[str] = []  # the markup of each cue of the sentence that has any
    for cue in cues:
        if kept and _moves_on(kept[-1], shown, cue):
            kept[-1] = kept[-1]._replace(ended=max(cue.ended, kept[-1].ended))
        else:
            kept.append(cue)
            shown = []
        if cue.markup:
            shown.append(cue.markup)
    return kept


def _moves_on(sentence: Cue, shown: list[str], cue: Cue) -> bool:
    gap = cue.started - sentence.ended
    if cue.rows != sentence.rows or gap > _PAUSE:
        return False
    if not (cue.markup and shown):  # Nothing is lit between two words, or before the first.
        return bool(cue.markup or shown) and gap <= _NO_GAP
    unfinished = len(shown) < sum(len(labelled(row.text)[1].split()) for row in cue.rows)
    # A tool may light a word wherever it stands, so that "six and six" looks the same twice.
    return cue.markup not in shown or (unfinished and gap <= _NO_GAP and len(set(shown)) > 1)
