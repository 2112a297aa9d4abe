"""Reads a transcript: `[MM:SS] Name: words`, one utterance a line; a meeting's or a chat's saved text; or captions."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from agent.games.registry import GAMES
from agent.importers.captions import utterances
from agent.importers.clocks import look_like_times_of_day
from agent.importers.cues import has_cues, read_cues
from agent.importers.display_names import is_numbered
from agent.importers.lines import Numbered, Timed, labelled, seconds, timed
from agent.importers.logs import read_log
from agent.importers.sound_tags import without_known_tags, without_machines_tags
from agent.importers.styled_captions import styled_cues
from agent.importers.timed_blocks import read_blocks
from agent.importers.word_document import word_text
from agent.storage.errors import BadInput
from agent.storage.text import lines_of, read_text

__all__ = ["Timed", "Transcript", "read_transcript"]

_DAY = 24 * 3600
_MOST_HEADINGS, _MOSTLY = 6, 0.8
_TIME = re.compile(r"\[\s*(\d[\d:.]*(?:(?<=:\d\d),\d+)?)\s*\]\s*")
_CLOCK = r"(?P<clock>\d{1,4}(?::\d\d){1,2}(?:[.,]\d+)?)"
_OTHER_TIMES = (
    re.compile(rf"\(?{_CLOCK}\)? (?:[-–] )?(?P<name>)(?P<rest>.+)"),  # 0:05 Mark: Hello
    re.compile(rf"(?P<name>[^:]{{1,80}}?) ?[(\[]{_CLOCK}[)\]] ?(?P<rest>:.*)"),  # Mark (0:05): Hello
)
_DATA = re.compile(r'\s*(?:(?P<JSON>(?:\[\s*)?\{\s*"[^"\n]*"\s*:)|(?P<HTML><(?i:!doctype html|html))|(?P<XML><\?xml))')
_RULE = re.compile(r"[-=_*~]{3,}|```\w*")
_HEADING_LABEL = re.compile(
    rf"(title|date|game|players|transcript|meeting|session|{'|'.join(GAMES)})\b.*", re.IGNORECASE
)
_FIRST_PERSON = re.compile(r"(i|we)\b", re.IGNORECASE)


class Transcript(NamedTuple):
    lines: list[Timed]
    captions: bool = False
    doubt: str = ""  # about how it was read


def read_transcript(path: Path) -> Transcript:
    """What it holds decides how it is read, whatever it is called."""
    text = word_text(path) or read_text(path)
    lines = lines_of(text, path)
    if (cues := styled_cues(path, lines)) is not None or has_cues(lines):
        return _with_speech(path, lines, Transcript(utterances(read_cues(path, lines) if cues is None else cues), True))
    if data := _DATA.match(text):
        raise BadInput(f"{path}: this is {data.lastgroup}, not a transcript. Export it as plain text, WebVTT or SRT.")
    numbered = [(at, line) for at, line in enumerate(lines, 1) if line and line[0] != "#" and not _RULE.fullmatch(line)]
    if (found := read_log(numbered)) is not None or (found := read_blocks(lines)) is not None:
        return _with_speech(path, lines, Transcript(found))
    found = _with_headings(_without_tags(_under_names(_line_by_line(path, numbered))), lines)
    clocks = [stamp[1] for _, line in numbered if (stamp := re.match(r"[\[(]?([\d:]+)[\])]? ", line))]
    of_day = look_like_times_of_day(clocks, sum(len(each.heard.text.split()) for each in found))
    doubt = (
        f"{clocks[0]} is read as minutes and seconds. If it is the time of day, write {clocks[0]}:00." if of_day else ""
    )
    return _with_speech(path, lines, Transcript(found, doubt=doubt))


def _with_speech(path: Path, lines: list[str], transcript: Transcript) -> Transcript:
    if any(each.heard.text and not each.heading for each in transcript.lines):
        return transcript
    if transcript.captions:
        raise BadInput(f"{path}: nothing is said in these captions: they have no cues, or only music and other sounds.")
    if not any(lines):
        cause = "it is empty"
    elif all(line.startswith("#") for line in lines if line):
        cause = "every line starts with #, and so is a comment"
    else:
        cause = "it has only names, times, sounds or an app's notices"
    raise BadInput(f'{path}: nothing is said in it: {cause}. Write each line as "Name: words".')


def _line_by_line(path: Path, lines: list[Numbered]) -> Iterator[Timed]:
    latest, days = 0.0, 0
    for number, line in lines:
        if stamp := _TIME.match(line):
            clock, line = stamp[1], line[stamp.end() :]
        elif (other := _other_time(line)) and seconds(other["clock"]) is not None:
            clock, line = other["clock"], other["name"] + other["rest"]
        else:
            yield timed(*labelled(line), None, number)
            continue
        if (started := seconds(clock)) is None or re.search(r":\d(?:\.|$)", clock):
            raise BadInput(f"{path}, line {number}: [{clock[:20]}] is not a time. Write [MM:SS] or [H:MM:SS].")
        if clock.count(":") == 2 and started < _DAY and latest % _DAY - started > _DAY / 2:  # Midnight has passed.
            days += 1
        if (started := started + days * _DAY) < latest:
            advice = " If these are times of day, give their seconds too." * clock.startswith("00:0")
            raise BadInput(f"{path}, line {number}: [{clock}] is earlier than the line before it.{advice}")
        latest = started
        yield timed(*labelled(line), started, number)


def _under_names(lines: Iterator[Timed]) -> list[Timed]:
    """As in a script, where `MIRA:` stands above her words."""
    found: list[Timed] = []
    for each in lines:
        above = found[-1] if found and found[-1].line == each.line - 1 else None
        if above and above.heard.speaker and not (above.heard.text or each.heard.speaker) and each.started is None:
            found[-1] = timed(above.heard.speaker, each.heard.text, above.started, above.line)
        else:
            found.append(each)
    return found


def _other_time(line: str) -> re.Match[str] | None:
    """Without a name after it, "11:30 is too late" is only talk."""
    found = next((found for form in _OTHER_TIMES if (found := form.fullmatch(line))), None)
    return found if found and labelled(found["name"] + found["rest"])[0] else None


def _without_tags(found: list[Timed]) -> list[Timed]:
    """A named speaker's brackets are their own. Whisper's text has no names, or only numbers."""
    nameless = not any(each.heard.speaker or each.started is not None for each in found)
    kept = []
    for each in found:
        speaker, text = each.heard.speaker, each.heard.text
        only_a_tag = not speaker and text.startswith(("[", "♪")) and not without_known_tags(text)
        by_machine = nameless or only_a_tag or (speaker and is_numbered(speaker))
        words = without_known_tags(text) if by_machine else without_machines_tags(text)
        if words or not text:
            kept.append(each if words == text else each._replace(heard=each.heard.but(text=words)))
    return kept


def _with_headings(found: list[Timed], lines: list[str]) -> list[Timed]:
    """Marks the lines at the top that are unlike the talk below them."""

    def stands_apart(each: Timed) -> bool:
        speaker, text = each.heard.speaker, each.heard.text
        if each.started is not None or speaker:
            return each.started is None and bool(_HEADING_LABEL.fullmatch(speaker or ""))
        spaced = each.line < len(lines) and not labelled(lines[each.line])[0]
        return not _FIRST_PERSON.match(text) and (spaced or not text.endswith((".", "!", "?")))

    top = list(takewhile(stands_apart, found[:_MOST_HEADINGS]))
    rest = found[len(top) :]
    if not rest or sum(bool(each.heard.speaker) for each in rest) < _MOSTLY * len(rest):
        return found
    return [*(each._replace(heading=True) for each in top), *rest]
