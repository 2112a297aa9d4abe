"""A line that depends on the one before: the rest of a command after a pause, or a correction."""

from dataclasses import replace
from typing import Any

from agent.facilitating.interpreting.breaths import REST, followed_by, whole_breath
from agent.facilitating.interpreting.correcting import corrected, reguessed
from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.rehearing import as_it_was, in_place_of, same_voice, words_of
from agent.facilitating.interpreting.response import Response
from agent.storage.entries import Entry
from agent.understanding.addressing import find_address
from agent.understanding.cues import cue_words
from agent.understanding.hedging import dangles
from agent.understanding.mending import correction
from agent.understanding.reading import CLOSE
from agent.understanding.words import texts
from rules.game import State

_LONGEST_FRAGMENT, _LONGEST_TAIL, _LONGEST_PIECE, _LONGEST_NAME = 8, 6, 3, 2  # words


def is_called(listener: Listener[Any]) -> bool:
    """Whether this speaker has just said the address word, and nothing more."""
    if (at := listener.past.latest_heard()) is None or (entry := listener.past.entries[at]).outcome != "answered":
        return False
    address = find_address(entry.heard.text) if entry.heard and same_voice(listener, entry.heard) else None
    return bool(address and not texts(address.request))


def split_housekeeping(listener: Listener[State]) -> Listener[State] | None:
    """ "Pause the", and then "game"."""
    if (at := listener.past.latest_heard()) is None or not (heard := listener.past.entries[at].heard):
        return None
    pieces = texts(heard.text), texts(listener.line)
    if listener.past.entries[at].outcome not in ("talk", "refused") or not same_voice(listener, heard):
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
    if (fix := correction(listener.understood.request)) and not (alone and alone.clear):
        return corrected(listener, at, fix) or reguessed(listener, fix)
    if alone and alone.turn.commands and not listener.understood.addressed and _left_hanging(listener, entry):
        return replace(listener, wary=True).command()
    return _continued(listener, at, alone)


def _left_hanging(listener: Listener[Any], entry: Entry) -> bool:
    """As by "What if...", before "I yield"."""
    if not entry.heard or entry.outcome != "talk" or not same_voice(listener, entry.heard):
        return False
    return len(texts(entry.heard.text)) <= _LONGEST_TAIL and dangles(entry.heard.text)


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
    start = words_of(listener, entry)
    if not (entry.heard and tail and start and same_voice(listener, entry.heard)) or len(tail) > _LONGEST_TAIL:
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
    if (said.free_words and len(tail) > _LONGEST_NAME) or not (before := as_it_was(listener, at, start)):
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
    return in_place_of(listener, at, joined, line)
