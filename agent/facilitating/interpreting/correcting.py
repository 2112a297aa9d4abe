"""A correction, such as "no, I said Raoul", mends the line before it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import JsonValue

from agent.facilitating.interpreting.breaths import mended_lines, whole_breath
from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.rehearing import as_it_was, in_place_of, same_voice, words_of
from agent.facilitating.interpreting.response import Response
from agent.facilitating.past import ALIAS
from agent.storage.entries import Heard
from agent.understanding.mending import Correction, Mended, alias, only_values
from agent.understanding.reading import Intent, known_words
from agent.understanding.words import texts
from rules.game import State

_LONGEST_MENDED = 30  # words


def corrected(listener: Listener[State], at: int, fix: Correction) -> Response[State] | None:
    past = listener.past
    if texts(words_of(listener, past.entries[at])) == ("no",) and not past.entries[at].events:
        at = past.latest_heard(before=at) or at  # The pause in "No... I said Raoul" ended a turn.
    entry, start = past.entries[at], words_of(listener, past.entries[at])
    if not entry.heard or not (listener.understood.addressed or same_voice(listener, entry.heard)):
        return None
    if not (fix.whole or only_values(fix.right, listener.vocabulary)) or len(texts(start)) > _LONGEST_MENDED:
        return None
    if not (before := as_it_was(listener, at, start)):
        return None
    was = whole_breath(before)
    if was and was.guessed and was.intent:
        before = replace(before, trusted=was.intent.means)
    for mended, again, same_kind in _retries(listener, before, was, fix):
        if not (now := whole_breath(again)) or not now.accepted or not now.intent:
            continue
        if was and was.accepted and was.intent and same_kind and was.intent.means != now.intent.means:
            continue
        if not (was or before.understood.addressed) and same_kind and not now.clear:
            continue  # It was talk, which free words would fit too easily.
        if not same_kind and (now.turn.outcome == "answered" or (now.reading and now.reading.story)):
            continue
        response = in_place_of(listener, at, now, again.line)
        if learned := alias(mended, start, listener.vocabulary, _ordinary_words(listener)):
            response.turn.gist[ALIAS] = list(learned)
        if entry.undoable:
            response.turn.reply.insert(0, response.turn.line("command_mended"))
        return response
    return None


def reguessed(listener: Listener[State], fix: Correction) -> Response[State] | None:
    """A model's guess came from no phrase, so there are no words to mend: only its one value of that kind."""
    question, values = listener.question, only_values(fix.right, listener.vocabulary)
    if not question or question.slot or listener.past.entries[-1].heard or len(values) != 1:
        return None
    if question.to and not same_voice(listener, Heard(text="", speaker=question.to)):
        return None
    new = values[0]
    kind = {value for name in new.lists for value in listener.vocabulary.get(name, {}).values()}
    changes: dict[str, JsonValue] = {}
    for slot, said in question.slots.items():
        old = said[0] if isinstance(said, list) and len(said) == 1 else said
        if (old in kind) if isinstance(old, str) else (type(old) is type(new.value)):
            changes[slot] = [new.value] if isinstance(said, list) else new.value
    intent = Intent(means=question.means, slots=question.slots | changes)
    response = listener.attempt(intent) if len(changes) == 1 else None
    return response if response and response.accepted else None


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
