"""More than one thing in a breath: commands that stand or fall together, or a command and a second thought."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.partings import BETWEEN, partings, phrases_in, strain, without_repeats, worst_doubt
from agent.facilitating.interpreting.response import Response
from agent.facilitating.past import DICTATED, READ_AS, REPLACES
from agent.facilitating.stage import Improvisation, Ruled, Turn
from agent.storage.entries import Line
from agent.understanding.mending import Correction, Mended, mendings, second_thought
from agent.understanding.reading import Intent, known_words
from agent.understanding.words import texts
from prompts import load
from rules.game import State

REST = "rest"
"""In an entry's gist: commands that wait for the answer to our question about the one before them."""

_MOST_COMMANDS = 3
_LONGEST_FALSE_START = 3  # words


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


def undo_and_more(listener: Listener[State]) -> Response[State] | None:
    """ "Facilitator, undo, and I stake Love"."""
    past, understood = listener.past, listener.understood
    if listener.interviewing or not (understood.addressed or "undo" in texts(understood.request)):
        return None
    for cut in reversed(understood.breaks):
        head = listener.reading(understood.request[:cut], addressed=understood.addressed)
        if not ((said := head.understood.sure) and said.plain and head.housekeeping() == Intent(means="undo")):
            continue
        tail = listener.reading(BETWEEN.sub("", understood.request[cut:], count=1), addressed=understood.addressed)
        if not any(phrases_in(tail, _MOST_COMMANDS - 1, marked=True)):
            continue
        if (at := past.last_accepted()) is None or past.overtaken(at):
            reason = listener.new_turn().line("nothing_to_undo" if at is None else "too_late_to_undo")
            return _refused_whole(listener, Response(listener.refusal(reason.text)))
        if not (response := whole_breath(replace(tail, past=past.without(at)))) or response.guessed:
            continue
        if response.refused:
            return _refused_whole(listener, response)
        response.turn.reply.insert(0, response.turn.line("undone_turn"))
        response.turn.gist |= {REPLACES: at, READ_AS: tail.line}
        response.turn.outcome = "applied"
        return replace(response, undoes=at)
    return None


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
    if not (false_start or whole or any(partings(head, _MOST_COMMANDS))):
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
    for parts in map(without_repeats, sorted(partings(listener, _MOST_COMMANDS), key=strain)):
        if whole and not (all(part.marked for part in parts) if whole.free_words else worst_doubt(parts) < whole.doubt):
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


def _refused_whole(listener: Listener[State], refused: Response[State]) -> Response[State]:
    turn = listener.new_turn()
    turn.reply += refused.turn.reply
    turn.private += refused.turn.private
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
    dictated: Any = turn.gist.get(DICTATED, [])
    turn.gist |= later.gist
    if dictated and DICTATED in later.gist:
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
