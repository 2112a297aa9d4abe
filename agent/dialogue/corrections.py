"""Hears the last line again, and puts the result in its place, as after "no, I said Raoul"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import JsonValue, ValidationError

from agent.dialogue import own_words
from agent.dialogue.compound_commands import commands_in, mended_lines
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.phrases import known_words
from agent.language.repairs import Correction, Mended, alias, only_values
from agent.language.terms import spelled_out
from agent.language.words import texts
from agent.session.memory import ALIAS, DICTATED, READ_AS, REPLACES
from agent.storage.entries import Entry, Heard
from rules.game import State

_LONGEST_MENDED = 30  # words


def corrected(interpreter: Interpreter[State], at: int, fix: Correction) -> Response[State] | None:
    history = interpreter.history
    if texts(words_of(interpreter, history.entries[at])) == ("no",) and not history.entries[at].events:
        at = history.latest_heard(before=at) or at  # The pause in "No... I said Raoul" ended a turn.
    entry, start = history.entries[at], words_of(interpreter, history.entries[at])
    if not entry.heard or not (interpreter.understood.addressed or same_voice(interpreter, entry.heard)):
        return None
    if not (fix.whole or only_values(fix.right, interpreter.vocabulary)) or len(texts(start)) > _LONGEST_MENDED:
        return None
    if not (before := as_it_was(interpreter, at, start)):
        return None
    was = own_words.understood(before, commands_in(before))
    if was and was.guessed and was.intent:
        before = replace(before, trusted=type(was.intent))
    for mended, again, same_kind in _retries(interpreter, before, was, fix):
        if not (now := own_words.understood(again, commands_in(again))) or not now.accepted or not now.intent:
            continue
        if was and was.accepted and was.intent and same_kind and was.intent.means != now.intent.means:
            continue
        if not (was or before.understood.addressed) and same_kind and not now.clear:
            continue  # It was talk, which free words would fit too easily.
        if not same_kind and (now.tx.outcome == "answered" or (now.reading and now.reading.story)):
            continue
        response = in_place_of(interpreter, at, now, again.line)
        if learned := alias(mended, start, interpreter.vocabulary, _ordinary_words(interpreter)):
            ALIAS.put(response.tx.gist, learned)
        if entry.undoable:
            response.tx.reply.insert(0, response.tx.line("command_mended"))
        return response
    return None


def reguessed(interpreter: Interpreter[State], fix: Correction) -> Response[State] | None:
    """A model's guess came from no phrase, so there are no words to mend: only its one value of that kind."""
    question, values = interpreter.question, only_values(fix.right, interpreter.vocabulary)
    if not question or question.slot or interpreter.history.entries[-1].heard or len(values) != 1:
        return None
    if question.to and not same_voice(interpreter, Heard(text="", speaker=question.to)):
        return None
    new = values[0]
    kind = {value for name in new.lists for value in interpreter.vocabulary.get(name, {}).values()}
    changes: dict[str, JsonValue] = {}
    for slot, said in question.slots.items():
        old = said[0] if isinstance(said, list) and len(said) == 1 else said
        if (old in kind) if isinstance(old, str) else (type(old) is type(new.value)):
            changes[slot] = [new.value] if isinstance(said, list) else new.value
    try:
        intent = interpreter.asked.given(changes) if interpreter.asked and len(changes) == 1 else None
    except ValidationError:  # The two values share a list, but not this slot's.
        return None
    response = intent and interpreter.attempt(intent)
    return response if response and response.accepted else None


def _ordinary_words(interpreter: Interpreter[Any]) -> frozenset[str]:
    """Our own lines are the nearest thing that we have to a dictionary."""
    ours = " ".join(way for ways in interpreter.setting.script.values() for way in ways)
    return known_words(interpreter.game.phrases(interpreter.history.state)).union(re.findall(r"\b[a-z]+\b", ours))


def _retries(
    interpreter: Interpreter[State], before: Interpreter[State], was: Response[State] | None, fix: Correction
) -> Iterator[tuple[Mended, Interpreter[State], bool]]:
    """What the last line may really have been, likeliest first, and whether that must be the same kind of command."""
    understood, intent = before.understood, was.intent if was else None
    addressed = understood.addressed or interpreter.understood.addressed
    for mended in mended_lines(before, fix, intent):
        if mended.was or not (was and was.tx.commands):  # A command that was complete has no room for more.
            yield mended, before.reading(mended.line, addressed=understood.addressed), True
    values = only_values(fix.right, interpreter.vocabulary)
    if was and len(values) == 1 and "pc" in values[0].lists and "i" in texts(understood.request):
        # We took "I" for the wrong person.
        actor = getattr(was.tx.commands[0], "by", None) if was.tx.commands else None
        if actor not in (None, values[0].value) and (not before.heard.speaker or before.heard.recognised):
            heard = before.heard.but(speaker=str(values[0].value), recognised=False)
            yield Mended(before.line), replace(before, heard=heard), True
    if fix.whole or (was and not was.reading):
        yield Mended(fix.right), before.reading(fix.right, addressed=addressed), False
    if fix.misheard and was and was.reading and (free := was.reading.free_words) and free in understood.request:
        line = understood.request.replace(free, fix.right)
        yield Mended(line), before.reading(line, addressed=understood.addressed), True


def as_it_was(interpreter: Interpreter[State], at: int, line: str) -> Interpreter[State] | None:
    """As things stood when that line was heard. None if what came of it can't be taken back."""
    history, entry = interpreter.history, interpreter.history.entries[at]
    took_back = entry.strikes or entry.redacts or (entry.undoes is not None and not REPLACES.is_in(entry.gist))
    if (
        not entry.heard
        or took_back
        or (entry.events and not entry.undoable)
        or (entry.outcome == "talk" and entry.undoable)
    ):
        return None
    voice = entry.heard if entry.heard.speaker else interpreter.heard
    heard = interpreter.heard.but(speaker=voice.speaker, recognised=voice.recognised)
    before = replace(interpreter, history=history.before(at), heard=heard, line=line)
    return None if before.interviewing and entry.undoable else before


def in_place_of(interpreter: Interpreter[State], at: int, response: Response[State], line: str) -> Response[State]:
    tx, entry = response.tx, interpreter.history.entries[at]
    told = response.reading.story if response.reading else ""
    if entry.story and not DICTATED.is_in(tx.gist):
        tx.narration = ""  # It was told once already.
    REPLACES.put(tx.gist, at)
    if not told:
        READ_AS.put(tx.gist, line)
    return replace(response, undoes=at if entry.undoable else None)


def words_of(interpreter: Interpreter[Any], entry: Entry) -> str:
    return spelled_out(READ_AS.of(entry.gist) or (entry.heard.text if entry.heard else ""), interpreter.history.aliases)


def same_voice(interpreter: Interpreter[Any], earlier: Heard) -> bool:
    speakers = earlier.speaker, interpreter.heard.speaker
    return None in speakers or len({interpreter.seats.get(str(name), name) for name in speakers}) == 1
