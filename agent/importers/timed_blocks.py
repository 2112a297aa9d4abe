"""Reads talk that has a time on a line of its own now and then, as Google Meet's transcript has."""

import re

from agent.importers.lines import Numbered, Timed, labelled, seconds, timed
from agent.importers.sound_tags import without_known_tags

_MARKDOWN = re.compile(r"^#+ [*_]*|^[*_]{1,3}(?=[^*_]++[*_]+$)|(?<![*_\\])[*_]*+(?: \{#[\d:]+\})?$|\\(?=[^\w\s])")
_MARK = re.compile(r"\(?(\d{1,3}(?::\d\d){1,2})\)?")
_NOTICE = re.compile(r"(?:Transcription|Meeting) ended after [\d:]+.*|This editable transcript was computer gen.*")
_FOOTER = re.compile(r"Transcribed by https?://\S+")
_TITLE = re.compile(r"(?:.* [-–] |\W*)Transcript")


def read_blocks(lines: list[str]) -> list[Timed] | None:
    """None if it is another kind of file. A time belongs to the line below it, and the rest take none."""
    bare = [(at, _MARKDOWN.sub("", line).strip()) for at, line in enumerate(lines, 1)]
    uncommented = [text for at, text in bare if not lines[at - 1].startswith("#")]
    from_meet = any(map(_NOTICE.fullmatch, uncommented)) or any("{#0" in line for line in lines)
    from_meet |= {"Attendees", "Transcript"} <= {text for _, text in bare}
    if from_meet:
        kept = [(at, text) for at, text in bare if text and not _NOTICE.fullmatch(text)]
    else:
        kept = [(at, line) for at, line in enumerate(lines, 1) if line and line[0] != "#"]
        marks = [mark[1] for _, text in kept if (mark := _MARK.fullmatch(text))]
        # One "11:30" is more likely an answer, and so is any number of them among timed lines.
        enough = len(marks) > 1 or any(each.count(":") == 2 for each in marks)
        if not enough or any(re.match(r"\[\d", text) for _, text in kept):
            return None
    first = _first_of_the_talk(kept)
    found = [timed(None, text, None, at)._replace(heading=True) for at, text in kept[:first]]
    speaker, started, latest = None, None, 0.0
    for at, text in kept[first:]:
        if (mark := _MARK.fullmatch(text)) and (time := seconds(mark[1])) is not None:
            started = latest = max(latest, time)
            continue
        name, words = labelled(text)
        speaker = name or speaker
        if (words := without_known_tags(words)) and not _FOOTER.fullmatch(text):
            found.append(timed(speaker, words, started, at))
            started = None
    return found


def _first_of_the_talk(lines: list[Numbered]) -> int:
    """Above it are a title, who attended, and perhaps a summary."""
    mark = next((at for at, (_, text) in enumerate(lines) if _MARK.fullmatch(text)), len(lines))
    top = [text for _, text in lines[:mark]]
    titled = max((at + 1 for at, text in enumerate(top) if _TITLE.fullmatch(text) and not _is_talk(text)), default=0)
    return next((at for at in range(titled, mark) if _is_talk(top[at])), mark)


def _is_talk(text: str) -> bool:
    return bool(labelled(text)[0]) and not text.endswith("- Transcript")
