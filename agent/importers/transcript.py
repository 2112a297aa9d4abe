"""Reads a transcript: `[MM:SS] Name: words`, one utterance a line; a meeting's saved text; or captions."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from agent.games.registry import GAMES
from agent.importers.captions import utterances
from agent.importers.cues import has_cues, read_cues
from agent.importers.lines import Timed, could_be_a_name, is_capitalised, labelled, seconds
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.storage.text import read_lines

__all__ = ["Timed", "read_transcript"]

_WORDS_PER_SECOND = 2.5
_DAY = 24 * 3600
_MOST_HEADINGS, _MOSTLY = 6, 0.8
_TIME = re.compile(r"\[\s*(\d[\d:.]*(?:(?<=:\d\d),\d+)?)\s*\]\s*")
_CLOCK = r"(?P<clock>\d{1,4}(?::\d\d){1,2}(?:[.,]\d+)?)"
_OTHER_TIMES = (
    re.compile(rf"\(?{_CLOCK}\)? (?:[-–] )?(?P<name>)(?P<rest>.+)"),  # 0:05 Mark: Hello
    re.compile(rf"(?P<name>[^:]{{1,80}}?) ?[(\[]{_CLOCK}[)\]] ?(?P<rest>:.*)"),  # Mark (0:05): Hello
)
_ZOOM_HEADER = re.compile(rf"\[(?P<name>[^][]{{1,80}})\] {_CLOCK}")  # The clock is the time of day.
_TEAMS_HEADER = re.compile(rf"(?P<name>[^:]{{1,80}}?) {_CLOCK}")
_RULE = re.compile(r"[-=_*~]{3,}|```\w*")
_HEADING_LABEL = re.compile(
    rf"(title|date|game|players|transcript|meeting|session|{'|'.join(GAMES)})\b.*", re.IGNORECASE
)
_FIRST_PERSON = re.compile(r"(i|we)\b", re.IGNORECASE)


def read_transcript(path: Path) -> list[Timed]:
    """What it holds decides how it is read, whatever it is called."""
    lines = read_lines(path)
    if has_cues(lines):
        return utterances(read_cues(path, lines))
    numbered = [(at, line) for at, line in enumerate(lines, 1) if line and line[0] != "#" and not _RULE.fullmatch(line)]
    header = _header_in([line for _, line in numbered])
    found = list(_under_headers(numbered, header)) if header else _under_names(_line_by_line(path, numbered))
    return _with_headings(found, lines)


def _line_by_line(path: Path, lines: list[tuple[int, str]]) -> Iterator[Timed]:
    latest = 0.0
    for number, line in lines:
        if stamp := _TIME.match(line):
            clock, line = stamp[1], line[stamp.end() :]
        elif (other := _other_time(line)) and seconds(other["clock"]) is not None:
            clock, line = other["clock"], other["name"] + other["rest"]
        else:
            yield _timed(*labelled(line), None, number)
            continue
        if (started := seconds(clock)) is None or re.search(r":\d(?:\.|$)", clock):
            raise BadInput(f"{path}, line {number}: [{clock[:20]}] is not a time. Write [MM:SS] or [H:MM:SS].")
        if started < latest:
            raise BadInput(f"{path}, line {number}: [{clock}] is earlier than the line before it.")
        latest = started
        yield _timed(*labelled(line), started, number)


def _under_names(lines: Iterator[Timed]) -> list[Timed]:
    """As in a script, where `MIRA:` stands above her words."""
    found: list[Timed] = []
    for each in lines:
        above = found[-1] if found and found[-1].line == each.line - 1 else None
        if above and above.heard.speaker and not (above.heard.text or each.heard.speaker) and each.started is None:
            found[-1] = _timed(above.heard.speaker, each.heard.text, above.started, above.line)
        else:
            found.append(each)
    return found


def _other_time(line: str) -> re.Match[str] | None:
    """Without a name after it, "11:30 is too late" is only talk."""
    found = next((found for form in _OTHER_TIMES if (found := form.fullmatch(line))), None)
    return found if found and labelled(found["name"] + found["rest"])[0] else None


def _header_in(lines: list[str]) -> re.Pattern[str] | None:
    """Zoom and Teams put a name and a time on a line of their own, above the words."""
    named = sum(bool(labelled(line)[0]) for line in lines)
    for header in (_ZOOM_HEADER, _TEAMS_HEADER):
        names = [found["name"] for line in lines if (found := _as_header(line, header))]
        if len(names) > named and len(names) >= len(lines) / 10 and len(names) < len(lines):
            return header
    return None


def _as_header(line: str, header: re.Pattern[str]) -> re.Match[str] | None:
    if not (found := header.fullmatch(line)) or seconds(found["clock"]) is None:
        return None
    name = found["name"]
    return found if header is _ZOOM_HEADER or (could_be_a_name(name) and is_capitalised(name)) else None


def _under_headers(lines: list[tuple[int, str]], header: re.Pattern[str]) -> Iterator[Timed]:
    speaker, started, origin = None, None, None
    for number, line in lines:
        if not (found := _as_header(line, header)):
            yield _timed(speaker, line, started, number)
            continue
        speaker, clock = found["name"], seconds(found["clock"]) or 0.0
        if header is _ZOOM_HEADER:
            origin = clock if origin is None else origin
            # Midnight may have passed, but a small step back is only two people talking at once.
            clock = (clock - origin + 60) % _DAY - 60
        started = max(clock, started or 0.0)


def _timed(speaker: str | None, text: str, started: float | None, number: int) -> Timed:
    ended = None if started is None else started + len(text.split()) / _WORDS_PER_SECOND
    return Timed(Heard(speaker=speaker, text=text), started, ended, number)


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
