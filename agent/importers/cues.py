"""Reads the cues of WebVTT and SRT, as leniently as the tools that write them require."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from agent.importers.lines import place, seconds
from agent.storage.errors import BadInput
from agent.storage.text import LONGEST_LINE, tidy

_CLOCK = r"(\d+:\d[\d:.,]*)"
_ARROW = r" ?(?:--?|[–—]) ?> ?|→| → "  # A word processor turns the hyphens into a dash.
_TIMINGS = (
    re.compile(rf"{_CLOCK}(?:{_ARROW}){_CLOCK}(?: .*)?()"),
    re.compile(rf"\[{_CLOCK}(?:{_ARROW}){_CLOCK}\] ?(.*)"),  # as Whisper prints them
    re.compile(r"(\d+:\d\d:\d\d\.\d+),(\d+:\d\d:\d\d\.\d+)()"),  # SubViewer, from Google Meet and YouTube
)
_BROKEN_TIMING = re.compile(r"(?:\d+:\S* ?)?-->(?: ?\d+:.*)?|\d+:\S* ?-->.*")
_HEADER_LINES = 10  # of title, above a first cue
_NOT_SPEECH = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?: |$)|Region: ")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?: ([^<>]*))?>", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|\\N", re.IGNORECASE)
_MARKUP = re.compile(r"<rt>[^<]*</rt>|</?[a-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|\{/?[biu]\}", re.IGNORECASE)
_NO_STYLE = re.compile(r"</?v\b[^<>]*>|<[\d:.]+>|\{\\k[fo]?\d+\}", re.IGNORECASE)  # voices and timings
_ENTITY = re.compile(r"&#?\w{1,10};")


class Row(NamedTuple):
    voice: str | None
    text: str


class Cue(NamedTuple):
    line: int
    started: float
    ended: float
    rows: list[Row]
    markup: str = ""  # the words with their styling, if they have any


def has_cues(lines: list[str]) -> bool:
    top = list(islice(filter(None, lines), _HEADER_LINES))
    return any(line.upper().split()[0] == "WEBVTT" for line in top[:2]) or any(map(_timing, top))


def read_cues(path: Path, lines: list[str]) -> list[Cue]:
    """In order of time, without markup."""
    timings = [(at, timing) for at, line in enumerate(lines) if (timing := _checked(path, at + 1, line))]
    if not timings:
        return []
    above = [line for line in lines[: timings[0][0]] if line]
    numbered = bool(above) and above[-1].isdecimal()
    cues = []
    for (at, (started, ended, words)), (until, _) in pairwise([*timings, (len(lines), timings[-1][1])]):
        body = lines[at + 1 : until]
        body = _without_id(body, numbered=numbered) if until < len(lines) else body
        if (cue := cue_of(path, at + 1, started, ended, [words, *_speech(body)])).rows:
            cues.append(cue)
    return sorted(cues, key=lambda cue: cue.started)


def cue_of(path: Path, line: int, started: float, ended: float, marked_up: list[str]) -> Cue:
    rows = list(_rows(marked_up))
    if sum(len(row.text) for row in rows) > LONGEST_LINE:
        raise BadInput(f"{place(path, line)}: this cue is longer than the limit of {LONGEST_LINE:,} characters.")
    styled = _NO_STYLE.sub("", " ".join(marked_up))
    return Cue(line, started, max(started, ended), rows, styled if _MARKUP.search(styled) else "")


def _timing(line: str) -> re.Match[str] | None:
    return next((found for timing in _TIMINGS if (found := timing.fullmatch(line))), None)


def _checked(path: Path, number: int, line: str) -> tuple[float, float, str] | None:
    if not (timing := _timing(line)) and not _BROKEN_TIMING.fullmatch(line):
        return None
    started, ended = (seconds(timing[1]), seconds(timing[2])) if timing else (None, None)
    if not timing or started is None or ended is None:
        raise BadInput(
            f'{path}, line {number}: "{line[:60]}" is not a cue\'s times. Write 00:01:05.000 --> 00:01:08.000.'
        )
    return started, ended, timing[3]


def _without_id(body: list[str], *, numbered: bool) -> list[str]:
    """What lies between two timings ends with the id of the second, if it has one."""
    if len(body) > 1 and body[-1] and not body[-2]:
        return body[:-1]
    filled = [at for at, line in enumerate(body) if line]
    if numbered and len(filled) > 1 and body[filled[-1]].isdecimal():
        return body[: filled[-1]]
    return body


def _speech(body: list[str]) -> Iterator[str]:
    for at, (filled, group) in enumerate(groupby(body, bool)):
        block = list(group)
        if filled and not (at and _NOT_SPEECH.match(block[0])):
            yield from block


def _rows(lines: list[str]) -> Iterator[Row]:
    voice = None
    for line in _BREAK.sub("\n", "\n".join(lines)).split("\n"):
        for at, part in enumerate(_VOICE.split(line)):
            if at % 2:
                voice = _plain(part or "") or None
            elif text := _plain(part):
                yield Row(voice, text)


def _plain(marked_up: str) -> str:
    """Entities are read last, so that an escaped tag stays text."""
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _MARKUP.sub("", marked_up)))
