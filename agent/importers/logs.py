"""Reads a chat log, or a meeting's transcript that heads each message with its speaker and time."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from agent.importers import log_layouts as forms
from agent.importers.clocks import Stamp, look_like_times_of_day, since_the_first, stamp_in
from agent.importers.lines import (
    DANGLING,
    Numbered,
    Timed,
    could_be_a_name,
    is_capitalised,
    is_common,
    labelled,
    seconds,
    timed,
)
from agent.importers.log_layouts import LAYOUTS, Layout
from agent.importers.sound_tags import without_known_tags

_SAMPLE, _MOST_WORDS, _MOST_LINES_EACH = 400, 5, 20  # lines that decide the layout; in a name; under a header
_MANY = 3  # headers
_PREAMBLE = re.compile(r"(?i:guild|channel|topic|after|before|title|date|session \w+)")
_PLAIN_TIME = re.compile(r"\[\d[\d:.]*\] ")
_BOLD = re.compile(r"^\*\*([^*]{1,80})\*\*")
_SPOKEN_TIME = re.compile(rf"{forms.DURATION} ?(?P<clock>\d+(?::\d\d){{1,2}})")
_UNITS = {"hour": 3600, "minute": 60, "second": 1}


@dataclass
class _Message:
    speaker: str | None
    stamp: Stamp | None
    private: bool = False
    lines: list[Numbered] = field(default_factory=list)


def read_log(lines: list[Numbered]) -> list[Timed] | None:
    """None if it has none of the layouts."""
    sample = _joined(lines[:_SAMPLE])
    layout = max(LAYOUTS, key=lambda each: _fit(each, sample))
    if not _fit(layout, sample):
        return None
    above, *messages = _messages(layout, _joined(lines))
    found = [timed(None, text, None, number)._replace(heading=True) for number, text in above.lines]
    stamps = [each.stamp for each in messages if each.stamp]
    words = sum(len(text.split()) for each in messages for _, text in each.lines)
    of_day = layout.times == "of day" or any(each.is_of_day for each in stamps)
    typed = of_day or look_like_times_of_day([each.clock for each in stamps], words)
    if typed and _is_newest_first(stamps):
        messages, stamps = messages[::-1], stamps[::-1]
    times = iter(since_the_first(stamps) if typed else [seconds(each.clock) or 0.0 for each in stamps])
    spoken, latest = not typed or layout is forms.ZOOMS_CAPTIONS, 0.0
    for message in messages:
        started = (latest := max(latest, next(times))) if message.stamp else None
        for number, text in () if message.private else message.lines:
            if text := without_known_tags(text) if spoken else forms.AFTER_THE_WORDS.sub("", text):
                found.append(timed(message.speaker, text, started, number))
    return found


def _joined(lines: list[Numbered]) -> list[Numbered]:
    """Makes one line of a name and the time below it, as when they are copied from a page."""
    stamps = [found and stamp_in(found) for found in (forms.TIME_ALONE.fullmatch(text) for _, text in lines)]
    # Slack gives a speaker's later messages a time with no PM, and no name.
    dated = any(re.search(r"\d ?[AP]M\]?$", text) for _, text in lines)
    joined: list[Numbered] = []
    last = ""
    for (number, text), stamp in zip(lines, stamps, strict=True):
        name = joined[-1][1] if joined and joined[-1][0] >= number - 2 else ""
        if name and (spoken := _SPOKEN_TIME.fullmatch(text)):
            joined[-1] = number, f"{name} {spoken['duration']}"
            if len(joined) > 1 and _are_initials(joined[-2][1], name):
                del joined[-2]
        elif stamp and (stamp.is_of_day or not dated) and _may_name(name) and not _is_a_message(joined, stamp):
            joined[-1] = number, f"{name} {text}"
        elif not (text == name and _SPOKEN_TIME.fullmatch(last)):  # Teams gives a header twice.
            joined.append((number, _BOLD.sub(r"\1", text)))
        last = text
    return joined


def _are_initials(text: str, name: str) -> bool:
    return len(text) <= 2 and text.isupper() and set(text) <= {word[0] for word in name.upper().split()}


def _is_a_message(lines: list[Numbered], stamp: Stamp) -> bool:
    """Whether the last line, above a bare time, is the first under another."""
    return not stamp.is_of_day and len(lines) > 1 and bool(re.search(r"\d:\d\d\]?$", lines[-2][1]))


def _may_name(name: str) -> bool:
    words = re.sub(r"\(.*\)", "", name).split()
    if not 0 < len(words) <= _MOST_WORDS or not could_be_a_name(name) or re.search(r"[:!?]|\w{3}\.$", name):
        return False
    return any(map(str.isalpha, name)) and (len(words[-1]) == 1 or words[-1].lower() not in DANGLING)


def _headers(layout: Layout, lines: list[Numbered]) -> dict[int, re.Match[str]]:
    """By place."""
    header = re.compile(layout.header)
    matches = {at: found for at, (_, text) in enumerate(lines) if (found := header.fullmatch(text))}
    stamps = {at: _stamp(found) for at, found in matches.items()}
    of_day = {at for at, stamp in stamps.items() if stamp and stamp.is_of_day}
    if layout.times == "dated":
        matches = {at: found for at, found in matches.items() if at in of_day}
    elif layout.times == "either":  # Among times since the start, one with a date or PM is a title's, or is talk.
        stray = of_day if 2 * len(of_day) <= len(matches) else ()
        matches = {at: found for at, found in matches.items() if stamps[at] and (at not in stray or "—" in found[0])}
    return matches if layout.sure else _with_names(matches, len(lines), inline=layout.inline)


def _with_names(matches: dict[int, re.Match[str]], length: int, *, inline: bool) -> dict[int, re.Match[str]]:
    """Leaves out talk, such as "See you at 8:00" and "Wait 5 minutes"."""
    counts, headers = Counter(found["name"] for found in matches.values()), dict[int, re.Match[str]]()
    for at, found in matches.items():
        name = found["name"]
        if not _may_name(name) or forms.TIME_ALONE.fullmatch(found[0]):
            continue
        # Words must stand between two headers.
        wordless = not inline and at - 1 in headers and (at + 1 in matches or at + 1 == length)
        set_off = not inline and ((not headers and " " not in name) or re.search(r"[—|\[]", found[0]))
        if not any(map(is_common, name.split())) or (
            not wordless and (counts[name] > 1 or is_capitalised(name) or set_off)
        ):
            headers[at] = found
    return headers


def _fit(layout: Layout, lines: list[Numbered]) -> int:
    """How many messages it finds, or none if the file looks more like a plain transcript."""
    if not any(re.search(layout.sign, text) for _, text in lines) or not (headers := _headers(layout, lines)):
        return 0
    count = sum(
        bool(found["name"]) and (layout.inline or (at + 1 < len(lines) and at + 1 not in headers))
        for at, found in headers.items()
    )
    stamped = sum(bool(_PLAIN_TIME.match(text)) for _, text in lines)
    in_full = any(" " in (found["name"] or "") or found[0].count(":") == 2 for found in headers.values())
    if stamped and not layout.sure and not (in_full and count == stamped >= _MANY):  # "[0:05] Agreed" names nobody.
        return 0
    others = {at: text for at, (_, text) in enumerate(lines) if at not in headers and not _is_notice(layout, text)}
    plain = [at for at, text in others.items() if _is_plain(text)]
    if layout.sure and count >= _MANY and min(headers) < min(plain, default=0):  # They are inside messages.
        plain = []
    return count if count > len(plain) and count >= max(layout.least, len(others) / _MOST_LINES_EACH) else 0


def _is_plain(text: str) -> bool:
    name, words = labelled(text)
    return bool(_PLAIN_TIME.match(text) or (name and not _PREAMBLE.fullmatch(name) and words[:2] != "//"))


def _is_notice(layout: Layout, text: str) -> bool:
    if layout in (forms.IRC, forms.WEECHAT):
        return bool(forms.IRC_NOTICE.fullmatch(text) or forms.NOTICE.fullmatch(text))
    timed_notice = layout.times == "dated" and layout.inline and forms.TIMED_NOTICE.fullmatch(text)
    return bool(forms.NOTICE.fullmatch(text) or (timed_notice and not labelled(text)[0]))


def _messages(layout: Layout, lines: list[Numbered]) -> Iterator[_Message]:
    """The first holds whatever stands above them all."""
    headers, message, appendix = _headers(layout, lines), _Message(None, None), False
    for at, (number, text) in enumerate(lines):
        later = message.speaker and (forms.TIME_ALONE.fullmatch(text) or forms.TIME_AND_WORDS.fullmatch(text))
        if found := headers.get(at):
            yield message
            parts, appendix = found.groupdict(""), False
            name = forms.AFTER_THE_NAME.sub("", parts["name"] or parts["actor"], count=1)
            message, text = _Message(name, _stamp(found), bool(parts.get("private"))), parts.get("text", "")
            if parts.get("actor"):
                text = "" if forms.IRC_EVENT.match(text) else f"{name} {text}"
        elif later and not layout.inline and (stamp := stamp_in(later)):
            yield message
            message, text = _Message(message.speaker, stamp), later.groupdict().get("text", "")
        appendix = appendix or bool(forms.APPENDIX.fullmatch(text))
        if text and not appendix and not (forms.NOTICE.fullmatch(text) if found else _is_notice(layout, text)):
            message.lines.append((number, text))
    yield message


def _stamp(found: re.Match[str]) -> Stamp | None:
    if not (duration := found.groupdict().get("duration")):
        return stamp_in(found)
    total = sum(int(count) * _UNITS[unit] for count, unit in re.findall(rf"(\d+) ({'|'.join(_UNITS)})", duration))
    return Stamp(f"{total // 3600}:{total // 60 % 60:02}:{total % 60:02}")


def _is_newest_first(stamps: list[Stamp]) -> bool:
    steps = [(one, two) for one, two in pairwise(stamps) if one.date == two.date and one != two]
    return len(steps) > 2 and not any(since_the_first(step)[1] for step in steps)
