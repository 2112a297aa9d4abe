"""A line in a player's own words may hold its point in one clause, or two points in two."""

import re
from dataclasses import replace
from typing import Any

from agent.dialogue.compound_commands import followed_by
from agent.dialogue.decisions import decided, have_just_spoken, is_deep_in_the_story
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.weighing import Option, options
from agent.language.hedges import is_negated, is_retracted
from agent.language.words import sentences, texts
from rules.game import State

_BREAK = re.compile(r"(?<=[.!?]) +(?:And )?|,? and (?=\S+ \S+ ?\S)")
_OPENING = re.compile(r"[^,.!?]{1,20}(?=[,.!] )")
_MOST_BREAKS = 4
_LONGEST_REPLY = 14  # words
_BORNE_OUT, _SURE = 0.15, 0.9  # a meaning's chance in the whole line, and in its part


def by_its_parts(
    interpreter: Interpreter[State], found: list[Option[State]], whole: Response[State] | None
) -> Response[State] | None:
    """None unless the parts make more of it than the `whole` line did."""
    request, understood = interpreter.understood.request, interpreter.understood
    if understood.unmeant or understood.story or is_retracted(request) or (whole and whole.tx.outcome == "answered"):
        return None
    splits = [(request[: it.start()], request[it.end() :]) for it in _BREAK.finditer(request)][-_MOST_BREAKS:]
    likely = {each.means for each in found if each.standing == "awaited" and each.chance >= _BORNE_OUT}
    done = whole if whole and whole.accepted and whole.tx.commands else None
    if not done and (reply := _reply_in(interpreter)):
        return reply
    if not likely or (not done and is_deep_in_the_story(interpreter)):
        return None
    for head, tail in splits:
        # What is denied only leads up to the point.
        first = None if is_negated(head) else _sure_of(interpreter.reading(head, addressed=understood.addressed))
        if first and (both := _followed(interpreter, first, head, tail)) and _adds_to(both, first, done):
            return _as_told(interpreter, both)
    said = sentences(request)[-_MOST_BREAKS:] if not done else []
    for sentence in reversed(said) if said[1:] else ():
        alone = _sure_of(part := interpreter.reading(sentence, addressed=understood.addressed), likely)
        if alone and not part.line.endswith("?"):
            return _as_told(interpreter, alone)
    return None


def _reply_in(interpreter: Interpreter[State]) -> Response[State] | None:
    """Straight after our question, a line that opens or ends with a yes is one. After a no may come what they meant."""
    question, request = interpreter.asked_of_speaker(), interpreter.understood.request
    if not question or question.slot not in ("", *question.slots) or not have_just_spoken(interpreter):
        return None
    opening = _OPENING.match(request)
    if len(texts(request)) > _LONGEST_REPLY:
        return None
    if opening and (reply := _a_yes(interpreter, opening[0])):
        return _followed(interpreter, reply, opening[0], request[opening.end() + 2 :]) or reply
    return _a_yes(interpreter, sentences(request)[-1])


def _a_yes(interpreter: Interpreter[State], words: str) -> Response[State] | None:
    reply = interpreter.reading(words).answer()
    return reply if reply and reply.accepted and reply.intent == interpreter.asked else None


def _followed(interpreter: Interpreter[State], first: Response[State], head: str, tail: str) -> Response[State] | None:
    rest = interpreter.reading(tail, addressed=interpreter.understood.addressed).line
    both = followed_by(interpreter, first, head, [rest], _sure_of) if first.tx.outcome == "applied" else None
    return both if both and both.accepted else None


def _adds_to(both: Response[Any], first: Response[Any], whole: Response[Any] | None) -> bool:
    """The whole line's reading stands unless it passed over one of the parts."""
    return not whole or (whole.intent in (first.intent, both.intent) and both.tx.commands != whole.tx.commands)


def _sure_of(part: Interpreter[State], among: set[str] | None = None) -> Response[State] | None:
    found = options(part)
    if not found or found[0].standing != "awaited" or (among and found[0].means not in among):
        return None
    sure = sum(each.chance for each in found if each.means == found[0].means) >= _SURE
    response = decided(part, found) if sure else None
    return response if response and response.accepted and response.tx.commands else None


def _as_told(interpreter: Interpreter[State], response: Response[State]) -> Response[State]:
    if interpreter.manner == "acting":
        response.tx.narration = interpreter.heard.text
    return replace(response, by_meaning=True)
