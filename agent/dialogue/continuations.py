"""A line that depends on the one before: the rest of a command after a pause, or a correction."""

from dataclasses import replace
from typing import Any

from agent.dialogue.common_intents import Declined
from agent.dialogue.compound_commands import commands_in, followed_by
from agent.dialogue.corrections import as_it_was, corrected, in_place_of, reguessed, same_voice, words_of
from agent.dialogue.interpreter import Interpreter, Response
from agent.language.address import find_address
from agent.language.cues import cue_words
from agent.language.hedges import dangles
from agent.language.repairs import correction
from agent.language.words import texts
from agent.session.memory import REST
from agent.storage.entries import Entry
from rules.game import State

_LONGEST_FRAGMENT, _LONGEST_TAIL, _LONGEST_PIECE, _LONGEST_NAME = 8, 6, 3, 2  # words


def is_called(interpreter: Interpreter[Any]) -> bool:
    """Whether this speaker has just said the address word, and nothing more."""
    if (at := interpreter.history.latest_heard()) is None or (
        entry := interpreter.history.entries[at]
    ).outcome != "answered":
        return False
    address = find_address(entry.heard.text) if entry.heard and same_voice(interpreter, entry.heard) else None
    return bool(address and not texts(address.request))


def split_request(interpreter: Interpreter[State]) -> Interpreter[State] | None:
    """ "Pause the", and then "game"."""
    if (at := interpreter.history.latest_heard()) is None or not (heard := interpreter.history.entries[at].heard):
        return None
    pieces = texts(heard.text), texts(interpreter.line)
    if interpreter.history.entries[at].outcome not in ("talk", "refused") or not same_voice(interpreter, heard):
        return None
    if not all(0 < len(piece) <= _LONGEST_PIECE for piece in pieces) or interpreter.understood.sure:
        return None
    joined = interpreter.reading(" ".join((*pieces[0], *pieces[1])))
    said = joined.understood.sure
    return (
        joined if said and said.plain and joined.request() and not interpreter.reading(heard.text).request() else None
    )


def continuation(interpreter: Interpreter[State], alone: Response[State] | None) -> Response[State] | None:
    """`alone` is what the line comes to by itself."""
    if (at := interpreter.history.latest_heard()) is None or interpreter.interviewing:
        return None
    entry = interpreter.history.entries[at]
    if alone and alone.accepted and not alone.reading:
        return _with_the_rest(interpreter, alone, entry)
    if (not alone or alone.refused) and (confirmed := _confirmed_by_going_on(interpreter)):
        return confirmed
    if (fix := correction(interpreter.understood.request)) and not (alone and alone.clear):
        return corrected(interpreter, at, fix) or reguessed(interpreter, fix)
    if alone and alone.tx.commands and not interpreter.understood.addressed and _left_hanging(interpreter, entry):
        return replace(interpreter, wary=True).command()
    return _continued(interpreter, at, alone)


def _confirmed_by_going_on(interpreter: Interpreter[State]) -> Response[State] | None:
    """Whoever answers "Time to Duel?" with their dice has said yes."""
    question, said = interpreter.asked_of_speaker(), interpreter.understood.sure
    if not (question and question.slot in ("", *question.slots) and said and said.intent.holds_up_play):
        return None
    yes = interpreter.reading("yes").answer()
    both = followed_by(interpreter, yes, "yes", [interpreter.line]) if yes and yes.tx.commands else None
    return both if both and both.accepted else None


def _left_hanging(interpreter: Interpreter[Any], entry: Entry) -> bool:
    """As by "What if...", before "I yield"."""
    if not entry.heard or entry.outcome != "talk" or not same_voice(interpreter, entry.heard):
        return False
    return len(texts(entry.heard.text)) <= _LONGEST_TAIL and dangles(entry.heard.text)


def _with_the_rest(interpreter: Interpreter[State], answer: Response[State], entry: Entry) -> Response[State] | None:
    rest = REST.of(entry.gist)
    if not rest or isinstance(answer.intent, Declined):
        return None
    whole = followed_by(interpreter, answer, interpreter.line, rest)
    if whole and whole.refused:
        whole.tx.question = interpreter.question and interpreter.question.behind
    return whole


def _continued(interpreter: Interpreter[State], at: int, alone: Response[State] | None) -> Response[State] | None:
    entry, tail = interpreter.history.entries[at], texts(interpreter.line)
    start = words_of(interpreter, entry)
    if not (entry.heard and tail and start and same_voice(interpreter, entry.heard)) or len(tail) > _LONGEST_TAIL:
        return None
    continuing = cue_words("words", "continuing")
    linked = tail[0] in continuing or not continuing.isdisjoint(texts(start)[-1:])
    overheard = entry.outcome == "talk"
    if start.rstrip().endswith("?") or interpreter.line.rstrip().endswith("?") or interpreter.understood.addressed:
        return None
    if overheard and (len(texts(start)) > _LONGEST_FRAGMENT or entry.said or entry.events):
        return None
    if not overheard and ((alone and alone.accepted) or not (linked or entry.outcome in ("refused", "asked"))):
        return None
    line = f"{start.rstrip('.,!…—– -')} {interpreter.line}"
    # The line is read first, because finding the game as it was costs far more.
    if not (said := interpreter.reading(line).understood.sure) or not said.close or said.story.endswith(start):
        return None
    if (said.free_words and len(tail) > _LONGEST_NAME) or not (before := as_it_was(interpreter, at, start)):
        return None
    was, joined = commands_in(before), commands_in(before.reading(line))
    if (
        not joined
        or joined.guessed
        or (joined.reading and joined.reading.story != interpreter.reading(line).understood.story)
    ):
        return None
    if was and (was.intent == joined.intent or (was.reading and was.reading.free_words and was.accepted)):
        return None
    if was and was.tx.events and was.tx.events == joined.tx.events:
        return None
    if alone and alone.accepted and alone.intent != joined.intent:
        return None
    if entry.undoable and not (was and was.intent and joined.intent and was.intent.means == joined.intent.means):
        return None
    if joined.refused:
        # The first part stands, so the reason has to be one that holds with it.
        present = interpreter.reading(line).command() if entry.undoable else None
        joined.tx.question = interpreter.question
        return alone or (present if present and present.refused else joined)
    return in_place_of(interpreter, at, joined, line)
