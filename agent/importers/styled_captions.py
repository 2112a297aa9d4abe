"""Reads the cues of SubStation Alpha, TTML and SAMI."""

import re
from pathlib import Path

from agent.importers.cues import Cue, cue_of
from agent.storage.errors import BadInput
from agent.storage.text import tidy

_OPENINGS = {
    "ass": re.compile(r"\[Script Info\]", re.IGNORECASE),
    "ttml": re.compile(r"(?:<[?!][^>]*>\s*)*+<(?:tt:)?tt[\s>]"),
    "sami": re.compile(r"<SAMI>", re.IGNORECASE),
}


def styled_cues(path: Path, lines: list[str]) -> list[Cue] | None:
    """None if it is another kind of file. The library gives no line numbers."""
    text = "\n".join(lines).lstrip()
    if not (kind := next((kind for kind, opening in _OPENINGS.items() if opening.match(text)), None)):
        return None
    from pysubs2 import SSAFile

    try:
        events = SSAFile.from_string(text, "ssa" if "[V4 Styles]" in text else kind).get_text_events()
    except (ValueError, SyntaxError, LookupError, NotImplementedError) as fault:
        cause = tidy(str(fault))[:80]
        raise BadInput(f"{path}: these captions can't be read ({cause}). Export them as WebVTT or SRT.") from None
    cues = (
        cue_of(path, 0, each.start / 1000, each.end / 1000, [f"<v {each.name}>" + re.sub(r"\\[hn]", " ", each.text)])
        for each in sorted(events, key=lambda each: each.start)
    )
    return [cue for cue in cues if cue.rows]
