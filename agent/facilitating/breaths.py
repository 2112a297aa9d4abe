"""More than one thing in a breath: commands that stand or fall together, or a command and a second thought."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from agent.facilitating.listener import HOUSEKEEPING, Listener, Response
from agent.facilitating.stage import Improvisation, Ruled, Turn
from agent.storage.entries import Line
from agent.understanding.addressing import find_address
from agent.understanding.hedging import dangles
from agent.understanding.mending import Correction, Mended, mendings, only_values, second_thought
from agent.understanding.reading import CLOSE, EXACT, Intent, Reading, known_words, read_value
from agent.understanding.words import texts
from prompts import load
from rules.game import State

REST = "rest"
"""In an entry's gist: commands that wait for the answer to our question about the one before them."""

_MOST_COMMANDS = 3
_LONGEST_FALSE_START, _LONGEST_NAME, _LONGEST_FIRST = 3, 2, 12  # words
_BETWEEN = re.compile(r"[\s,.;:!…—–-]*(?:(?:and|then|also|plus|after that)\b[\s,]*)*", re.IGNORECASE)
_FIRST_CLAUSE = re.compile(r".+?(?=[,.;!]| and )")


class _Part(NamedTuple):
    line: str
    reading: Reading | None  # an answer has none
    marked: bool = True  # a joining word or a stop comes before it


def whole_breath(listener: Listener[State]) -> Response[State] | None:
    """The command or commands in a line, if it has any."""
    single = listener.command()
    if listener.interviewing or (single and (not single.reading or single.reading.plain)):
        return single
    rethought = _rethought(listener)
    if rethought and rethought.accepted:
        return rethought
    return _several(listener, single) or rethought or single


def mended_lines(listener: Listener[State], fix: Correction, intent: Intent | None) -> Iterator[Mended]:
    """The listener's request with other values in it. `intent` is what it was taken for."""
    slots = intent.slots.values() if intent else ()
    meant = [value for slot in slots for value in (slot if isinstance(slot, list) else [slot])]
    known = known_words(listener.game.phrases(listener.past.state))
    return mendings(listener.understood.request, fix, listener.vocabulary, meant, known)


def followed_by(listener: Listener[State], first: Response[State], lines: list[str]) -> Response[State] | None:
    """Each line is read against the game as the ones before it leave it. None if one of them is no command then."""
    so_far, heard = first, listener.heard
    for at, line in enumerate(lines):
        turn = so_far.turn
        if so_far.guessed or turn.outcome == "asked":
            turn.gist[REST] = list(lines[at:])
            return so_far
        # Whoever gave the first command is the subject of the next, as in "Iris joins and stakes Love".
        by = getattr(turn.commands[0], "by", None) if turn.commands and so_far is first else None
        named, i_first, i_next = first.intent and "by" in first.intent.slots, _has_i(turn), "i" in texts(line)
        if by and ((i_first or not i_next) if named else (i_first and (not heard.speaker or heard.recognised))):
            heard = heard.but(speaker=by, recognised=False)
        used = [*turn.parts, *(part.key for part in turn.reply if isinstance(part, Line))]
        then = listener.past.supposing(turn.state, turn.notes, turn.question, used)
        if not (following := replace(listener, past=then, heard=heard, line=line).command()):
            return None
        if following.refused:
            return _refused_whole(listener, following)
        if following.turn.outcome == "asked" and lines[at + 1 :]:
            following.turn.gist[REST] = list(lines[at + 1 :])
            return replace(following, turn=_joined(turn, following))
        so_far = replace(following, turn=_joined(turn, following))
    return so_far


def _has_i(turn: Turn[Any]) -> bool:
    return bool(turn.heard and "i" in texts(turn.heard.text))


def _rethought(listener: Listener[State]) -> Response[State] | None:
    """ "I claim Envy, no wait, I discard Envy", and "Challenge Iris, three cards, no, four"."""
    understood = listener.understood
    if not (found := second_thought(understood.request)):
        return None
    (before, fix), addressed = found, understood.addressed
    false_start = len(texts(before)) <= _LONGEST_FALSE_START and texts(before)[:1] == texts(fix.right)[:1]
    if not (false_start or any(cut <= len(before) for cut in understood.breaks)):
        return None
    head = listener.reading(before, addressed=addressed)
    said = head.understood.sure
    # A "no" among free words is one of them.
    whole = said and not said.story and (not said.free_words or len(before) in understood.breaks)
    if not (false_start or whole or any(_partings(head, _MOST_COMMANDS))):
        return None
    lines = [*(mended.line for mended in mended_lines(head, fix, said.intent if said else None)), fix.right]
    tried = [whole_breath(listener.reading(line, addressed=addressed)) for line in lines]
    fitting = [each for each in tried if each and not (each.reading and each.reading.story)]
    best = min(fitting, key=lambda each: (not each.accepted, each.refused), default=None)
    if best and not best.refused and not best.turn.narration:
        best.turn.narration = understood.story
    return best


def _several(listener: Listener[State], single: Response[State] | None) -> Response[State] | None:
    whole = single.reading if single and single.reading and single.accepted and not single.reading.story else None
    for parts in map(_without_repeats, sorted(_partings(listener, _MOST_COMMANDS), key=_strain)):
        if whole and not (all(part.marked for part in parts) if whole.free_words else _doubt(parts) < whole.doubt):
            continue
        head = listener.reading(parts[0].line)
        if not (first := head.command()) or (whole and whole.free_words and not first.turn.commands):
            continue
        if first.refused:
            # Only phrases that count at any moment show that all this was meant for us.
            anywhere = all(part.reading and part.reading.phrase.reach == "anywhere" for part in parts[1:])
            if head.understood.addressed or (anywhere and not (single and single.accepted)):
                return _refused_whole(listener, first) if parts[1:] else first
        elif response := followed_by(listener, first, [part.line for part in parts[1:]]):
            if not response.refused and head.understood.addressed and not response.turn.narration:
                response.turn.narration = listener.understood.story
            return response
    return None


def _partings(listener: Listener[State], most: int) -> Iterator[list[_Part]]:
    """Each way to cut a line into two or more parts that are all phrases."""
    understood = listener.understood
    if most < 2:
        return
    if 0 < len(texts(understood.story)) <= _LONGEST_FIRST:
        told = listener.reading(understood.story).understood.sure
        if told and told.plain and told.intent.means not in (*HOUSEKEEPING, "yes", "no"):
            for rest in _ways(listener.reading(understood.request, addressed=True), most - 1, marked=True):
                if not rest[0].reading or rest[0].reading.intent.means != told.intent.means:
                    yield [_Part(understood.story, told), *rest]
    request, question = understood.request, listener.question
    answer = _FIRST_CLAUSE.match(request) if question and question.values not in ("", "text") else None
    for cut in dict.fromkeys((*understood.breaks, *([answer.end()] if answer else ()))):
        between = _BETWEEN.match(request, cut)
        assert between
        head = listener.reading(request[:cut], addressed=understood.addressed)
        if not (said := head.understood.sure) or said.story or said.intent.means in HOUSEKEEPING:
            if not (question and answer) or read_value(request[:cut], question.values, listener.vocabulary) is None:
                continue
            said = None
        elif not question and _is_yes_or_no(head):
            continue
        tail = request[between.end() :]
        if not between[0].strip() and (len(texts(tail)) < 2 or dangles(request[:cut])):
            continue  # "I'd rather not join" is one thing.
        follower = listener.reading(tail, addressed=understood.addressed and not find_address(tail))
        conjoined = bool(texts(between[0]) or (understood.addressed and find_address(tail)))
        for rest in _ways(follower, most - 1, marked=conjoined or bool(re.search(r"[.!;]", between[0]))):
            free = rest[0].reading.free_words if rest[0].reading else ""
            awaited = rest[0].reading and rest[0].reading.phrase.reach != "addressed"
            # Free words fit most narration, as in "Start the scene. You are late!"
            if not free or conjoined or (awaited and len(texts(free)) <= _LONGEST_NAME):
                yield [_Part(head.line, said), *rest]


def _ways(listener: Listener[State], most: int, *, marked: bool) -> Iterator[list[_Part]]:
    """The rest of a breath, as one phrase or more."""
    said = listener.understood.sure
    if said and said.doubt <= CLOSE and not (said.story or said.tentative or said.intent.means in HOUSEKEEPING):
        # After the dice, "Yes!" or "Seven" is a reaction, and spends nothing.
        values = only_values(listener.understood.request, listener.vocabulary)
        if not _is_yes_or_no(listener) and not (len(values) == 1 and values[0].value in said.intent.slots.values()):
            yield [_Part(listener.line, said, marked)]
    for parts in (
        _partings(replace(listener, past=listener.past.asking(None)), most) if listener.understood.breaks else ()
    ):
        yield [parts[0]._replace(marked=marked), *parts[1:]]


def _is_yes_or_no(listener: Listener[Any]) -> bool:
    return any(each.intent.means in ("yes", "no") and each.doubt <= EXACT for each in listener.understood.readings)


def _doubt(parts: list[_Part]) -> float:
    return max(part.reading.doubt if part.reading else 0.0 for part in parts)


def _strain(parts: list[_Part]) -> tuple[float, ...]:
    free = sum(bool(part.reading and part.reading.free_words) for part in parts)
    return sum(not part.marked for part in parts), free, round(_doubt(parts), 2), len(parts)


def _without_repeats(parts: list[_Part]) -> list[_Part]:
    """ "Time to duel! Time to duel with Skill" is one command, in its fuller form."""

    def adds_nothing(part: _Part, to: _Part) -> bool:
        if not (part.reading and to.reading):
            return False
        return part.reading.intent.but(slots=to.reading.intent.slots | part.reading.intent.slots) == to.reading.intent

    kept = parts[:1]
    for part in parts[1:]:
        if not adds_nothing(part, kept[-1]):
            kept = [*kept[:-1], part] if adds_nothing(kept[-1], part) else [*kept, part]
    return kept


def _refused_whole(listener: Listener[State], refused: Response[State]) -> Response[State]:
    turn = listener.new_turn()
    turn.reply += refused.turn.reply
    turn.say("refused_whole")
    turn.outcome, turn.question = "refused", listener.question
    return replace(refused, turn=turn)


def _joined(turn: Turn[State], following: Response[State]) -> Turn[State]:
    """One turn that does both, without the prompts that the second has overtaken."""
    later, answered_by = following.turn, load("speech")["answered_by"]
    means, repeated = following.intent and following.intent.means, set(map(_occasion, later.reply))

    def is_stale(part: Line | Improvisation) -> bool:
        if isinstance(part, Line) and turn.question and part.text == turn.question.text:
            return later.question != turn.question
        steps = answered_by.get(_occasion(part), ())
        return bool(steps) and ((means in steps and bool(later.commands)) or _occasion(part) in repeated)

    kept = [part for part in turn.reply if not is_stale(part)]
    prompts = [part for part in kept if _occasion(part) in answered_by and not later.question]
    turn.reply = [part for part in kept if part not in prompts]
    # What waits behind a model's narration must still be said if that is cut short.
    held = any(isinstance(part, Improvisation) for part in turn.reply)
    turn.reply += [
        Ruled(**dict(part)) if held and isinstance(part, Line) and not part.story else part for part in later.reply
    ]
    turn.reply += prompts
    dictated: Any = turn.gist.get("dictated", [])
    turn.gist |= later.gist
    if dictated and "dictated" in later.gist:
        turn.dictate(*dictated)
    turn.narration = " ".join(filter(None, (turn.narration, "" if following.guessed else later.narration)))
    turn.commands += later.commands
    turn.events += later.events
    turn.parts += later.parts
    turn.private += later.private
    turn.notes |= later.notes
    turn.state, turn.question, turn.undoable = later.state, later.question, turn.undoable or later.undoable
    turn.outcome = "applied" if turn.outcome == "applied" else later.outcome
    return turn


def _occasion(part: Line | Improvisation) -> str:
    return part.key.rpartition("/")[0] if isinstance(part, Line) else ""
