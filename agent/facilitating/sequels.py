"""A line that depends on the one before: the rest of a command after a pause, or a correction."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agent.facilitating.breaths import REST, followed_by, mended_lines, whole_breath
from agent.facilitating.listener import Listener
from agent.facilitating.past import ALIAS, READ_AS, REPLACES
from agent.facilitating.response import Response
from agent.storage.entries import Entry, Heard
from agent.understanding.addressing import find_address
from agent.understanding.cues import cue_words
from agent.understanding.hedging import dangles
from agent.understanding.mending import Correction, Mended, alias, correction, only_values
from agent.understanding.reading import CLOSE, known_words
from agent.understanding.terms import spelled_out
from agent.understanding.words import texts
from rules.game import State

_LONGEST_FRAGMENT, _LONGEST_TAIL, _LONGEST_PIECE, _LONGEST_NAME, _LONGEST_MENDED = 8, 6, 3, 2, 30  # words


def is_called(listener: Listener[Any]) -> bool:
    """Whether this speaker has just said the address word, and nothing more."""
    if (at := listener.past.latest_heard()) is None or (entry := listener.past.entries[at]).outcome != "answered":
        return False
    address = find_address(entry.heard.text) if entry.heard and _same_voice(listener, entry.heard) else None
    return bool(address and not texts(address.request))


def split_housekeeping(listener: Listener[State]) -> Listener[State] | None:
    """ "Pause the", and then "game"."""
    if (at := listener.past.latest_heard()) is None or not (heard := listener.past.entries[at].heard):
        return None
    pieces = texts(heard.text), texts(listener.line)
    if listener.past.entries[at].outcome not in ("talk", "refused") or not _same_voice(listener, heard):
        return None
    if not all(0 < len(piece) <= _LONGEST_PIECE for piece in pieces) or listener.understood.sure:
        return None
    joined = listener.reading(" ".join((*pieces[0], *pieces[1])))
    said = joined.understood.sure
    return (
        joined
        if said and said.plain and joined.housekeeping() and not listener.reading(heard.text).housekeeping()
        else None
    )


def sequel(listener: Listener[State], alone: Response[State] | None) -> Response[State] | None:
    """`alone` is what the line comes to by itself."""
    if (at := listener.past.latest_heard()) is None or listener.interviewing:
        return None
    entry = listener.past.entries[at]
    if alone and alone.accepted and not alone.reading:
        return _with_the_rest(listener, alone, entry)
    if (fix := correction(listener.understood.request)) and not _is_clear(alone):
        return _corrected(listener, at, fix)
    if alone and alone.turn.commands and not listener.understood.addressed and _left_hanging(listener, entry):
        return replace(listener, wary=True).command()
    return _continued(listener, at, alone)


def _left_hanging(listener: Listener[Any], entry: Entry) -> bool:
    """As by "What if...", before "I yield"."""
    if not entry.heard or entry.outcome != "talk" or not _same_voice(listener, entry.heard):
        return False
    return len(texts(entry.heard.text)) <= _LONGEST_TAIL and dangles(entry.heard.text)


def _is_clear(response: Response[Any] | None) -> bool:
    return bool(response and response.accepted and response.reading and response.reading.plain)


def _with_the_rest(listener: Listener[State], answer: Response[State], entry: Entry) -> Response[State] | None:
    rest: Any = entry.gist.get(REST)
    if not rest or (answer.intent and answer.intent.means == "declined"):
        return None
    whole = followed_by(listener, answer, rest)
    if whole and whole.refused:
        whole.turn.question = listener.question and listener.question.behind
    return whole


def _continued(listener: Listener[State], at: int, alone: Response[State] | None) -> Response[State] | None:
    entry, tail = listener.past.entries[at], texts(listener.line)
    start = _words_of(listener, entry)
    if not (entry.heard and tail and start and _same_voice(listener, entry.heard)) or len(tail) > _LONGEST_TAIL:
        return None
    continuing = cue_words("words", "continuing")
    linked = tail[0] in continuing or not continuing.isdisjoint(texts(start)[-1:])
    overheard = entry.outcome == "talk"
    if start.rstrip().endswith("?") or listener.line.rstrip().endswith("?") or listener.understood.addressed:
        return None
    if overheard and (len(texts(start)) > _LONGEST_FRAGMENT or entry.said or entry.events):
        return None
    if not overheard and ((alone and alone.accepted) or not (linked or entry.outcome in ("refused", "asked"))):
        return None
    line = f"{start.rstrip('.,!…—– -')} {listener.line}"
    # The line is read first, because finding the game as it was costs far more.
    if not (said := listener.reading(line).understood.sure) or said.doubt > CLOSE or said.story.endswith(start):
        return None
    if (said.free_words and len(tail) > _LONGEST_NAME) or not (before := _before(listener, at, start)):
        return None
    was, joined = whole_breath(before), whole_breath(before.reading(line))
    if (
        not joined
        or joined.guessed
        or (joined.reading and joined.reading.story != listener.reading(line).understood.story)
    ):
        return None
    if was and (was.intent == joined.intent or (was.reading and was.reading.free_words and was.accepted)):
        return None
    if was and was.turn.events and was.turn.events == joined.turn.events:
        return None
    if alone and alone.accepted and alone.intent != joined.intent:
        return None
    if entry.undoable and not (was and was.intent and joined.intent and was.intent.means == joined.intent.means):
        return None
    if joined.refused:
        # The first part stands, so the reason has to be one that holds with it.
        present = listener.reading(line).command() if entry.undoable else None
        joined.turn.question = listener.question
        return alone or (present if present and present.refused else joined)
    return _in_place_of(listener, at, joined, line)


def _corrected(listener: Listener[State], at: int, fix: Correction) -> Response[State] | None:
    past = listener.past
    if texts(_words_of(listener, past.entries[at])) == ("no",) and not past.entries[at].events:
        at = past.latest_heard(before=at) or at  # The pause in "No... I said Raoul" ended a turn.
    entry, start = past.entries[at], _words_of(listener, past.entries[at])
    if not entry.heard or not (listener.understood.addressed or _same_voice(listener, entry.heard)):
        return None
    if not (fix.whole or only_values(fix.right, listener.vocabulary)) or len(texts(start)) > _LONGEST_MENDED:
        return None
    if not (before := _before(listener, at, start)):
        return None
    was = whole_breath(before)
    if was and was.guessed and was.intent:
        before = replace(before, trusted=was.intent.means)
    for mended, again, same_kind in _retries(listener, before, was, fix):
        if not (now := whole_breath(again)) or not now.accepted or not now.intent:
            continue
        if was and was.accepted and was.intent and same_kind and was.intent.means != now.intent.means:
            continue
        if not (was or before.understood.addressed) and same_kind and not _is_clear(now):
            continue  # It was talk, which free words would fit too easily.
        if not same_kind and (now.turn.outcome == "answered" or (now.reading and now.reading.story)):
            continue
        response = _in_place_of(listener, at, now, again.line)
        if learned := alias(mended, start, listener.vocabulary, _ordinary_words(listener)):
            response.turn.gist[ALIAS] = list(learned)
        if entry.undoable:
            response.turn.reply.insert(0, response.turn.line("command_mended"))
        return response
    return None


def _ordinary_words(listener: Listener[Any]) -> frozenset[str]:
    """Our own lines are the nearest thing that we have to a dictionary."""
    ours = " ".join(way for ways in listener.setting.script.values() for way in ways)
    return known_words(listener.game.phrases(listener.past.state)).union(re.findall(r"\b[a-z]+\b", ours))


def _retries(
    listener: Listener[State], before: Listener[State], was: Response[State] | None, fix: Correction
) -> Iterator[tuple[Mended, Listener[State], bool]]:
    """What the last line may really have been, likeliest first, and whether that must be the same kind of command."""
    understood, intent = before.understood, was.intent if was else None
    addressed = understood.addressed or listener.understood.addressed
    for mended in mended_lines(before, fix, intent):
        if mended.was or not (was and was.turn.commands):  # A command that was complete has no room for more.
            yield mended, before.reading(mended.line, addressed=understood.addressed), True
    values = only_values(fix.right, listener.vocabulary)
    if was and len(values) == 1 and "pc" in values[0].lists and "i" in texts(understood.request):
        # We took "I" for the wrong person.
        actor = getattr(was.turn.commands[0], "by", None) if was.turn.commands else None
        if actor not in (None, values[0].value) and (not before.heard.speaker or before.heard.recognised):
            heard = before.heard.but(speaker=values[0].value, recognised=False)
            yield Mended(before.line), replace(before, heard=heard), True
    if fix.whole or (was and not was.reading):
        yield Mended(fix.right), before.reading(fix.right, addressed=addressed), False
    if fix.misheard and was and was.reading and (free := was.reading.free_words) and free in understood.request:
        line = understood.request.replace(free, fix.right)
        yield Mended(line), before.reading(line, addressed=understood.addressed), True


def _before(listener: Listener[State], at: int, line: str) -> Listener[State] | None:
    """As things stood when that line was heard. None if what came of it can't be taken back."""
    past, entry = listener.past, listener.past.entries[at]
    kept_house = entry.strikes or entry.listening or (entry.undoes is not None and REPLACES not in entry.gist)
    if (
        not entry.heard
        or kept_house
        or (entry.events and not entry.undoable)
        or (entry.outcome == "talk" and entry.undoable)
    ):
        return None
    then = past.without(at) if entry.undoable else past.asking(past.question_before(at))
    voice = entry.heard if entry.heard.speaker else listener.heard
    heard = listener.heard.but(speaker=voice.speaker, recognised=voice.recognised)
    before = replace(listener, past=then, heard=heard, line=line)
    return None if before.interviewing and entry.undoable else before


def _in_place_of(listener: Listener[State], at: int, response: Response[State], line: str) -> Response[State]:
    turn, entry = response.turn, listener.past.entries[at]
    told = response.reading.story if response.reading else ""
    if entry.story and "dictated" not in turn.gist:
        turn.narration = ""  # It was told once already.
    turn.gist[REPLACES] = at
    if not told:
        turn.gist[READ_AS] = line
    return replace(response, undoes=at if entry.undoable else None)


def _words_of(listener: Listener[Any], entry: Entry) -> str:
    return spelled_out(str(entry.gist.get(READ_AS) or (entry.heard.text if entry.heard else "")), listener.past.aliases)


def _same_voice(listener: Listener[Any], earlier: Heard) -> bool:
    speakers = earlier.speaker, listener.heard.speaker
    return None in speakers or len({listener.seats.get(str(name), name) for name in speakers}) == 1
