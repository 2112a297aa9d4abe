"""More than one thing in a line: commands that stand or fall together, or a command and a second thought."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from agent.dialogue.common_intents import No, SessionRequest, Undo, Yes
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.phrases import known_words
from agent.dialogue.reading import EXACT, Reading
from agent.language.address import find_address
from agent.language.hedges import dangles
from agent.language.repairs import Correction, Mended, mendings, only_values, second_thought
from agent.language.values import read_value
from agent.language.words import GAP, texts
from agent.session.memory import DICTATED, READ_AS, REPLACES, REST
from agent.session.transaction import Improvisation, Ruled, Transaction
from agent.storage.entries import Line
from rules.game import State

_MOST_COMMANDS = 3
_LONGEST_FALSE_START, _LONGEST_NAME, _LONGEST_FIRST = 3, 2, 12  # words
BETWEEN = re.compile(rf"{GAP}*(?:(?:and|then|also|plus|after that)\b[\s,]*)*", re.IGNORECASE)
_FIRST_CLAUSE = re.compile(r".+?(?=[,.;!]| and )")


class Segment(NamedTuple):
    line: str
    reading: Reading | None  # an answer has none
    marked: bool = True  # a joining word or a stop comes before it


def splits(interpreter: Interpreter[State], most: int) -> Iterator[list[Segment]]:
    """Each way to cut a line into two or more parts that are all phrases."""
    understood = interpreter.understood
    if most < 2:
        return
    if 0 < len(texts(understood.story)) <= _LONGEST_FIRST:
        told = interpreter.reading(understood.story).understood.sure
        if told and told.plain and not isinstance(told.intent, SessionRequest | Yes | No):
            for rest in phrases_in(interpreter.reading(understood.request, addressed=True), most - 1, marked=True):
                if not rest[0].reading or rest[0].reading.intent.means != told.intent.means:
                    yield [Segment(understood.story, told), *rest]
    request, question = understood.request, interpreter.question
    answer = _FIRST_CLAUSE.match(request) if question and question.values not in ("", "text") else None
    # A short name in free words may end at "and": "You play the bartender and start the scene".
    free = understood.sure.free_words if understood.addressed and understood.sure else ""
    name = re.match(rf"(?:\S+ ){{1,{_LONGEST_NAME}}}?(?=and \S+ \S)", free) if free in request else None
    loose = request.find(free) + name.end() - 1 if name else None
    for cut in dict.fromkeys((*understood.breaks, *filter(None, (answer and answer.end(), loose)))):
        between = BETWEEN.match(request, cut)
        assert between
        head = interpreter.reading(request[:cut], addressed=understood.addressed)
        if not (said := head.understood.sure) or said.story or isinstance(said.intent, SessionRequest):
            if not (question and answer) or read_value(request[:cut], question.values, interpreter.vocabulary) is None:
                continue
            said = None
        elif not question and _is_yes_or_no(head):
            continue
        elif said.phrase.informs and not said.close:
            continue  # "Remind me" only leads up to the question.
        tail = request[between.end() :]
        if not between[0].strip() and (len(texts(tail)) < 2 or dangles(request[:cut])):
            continue  # "I'd rather not join" is one thing.
        following = interpreter.reading(tail, addressed=understood.addressed and not find_address(tail))
        conjoined = bool(texts(between[0]) or (understood.addressed and find_address(tail)))
        for rest in phrases_in(following, most - 1, marked=conjoined or bool(re.search(r"[.!;]", between[0]))):
            more = rest[0].reading.free_words if rest[0].reading else ""
            awaited = rest[0].reading and rest[0].reading.phrase.reach != "addressed"
            # Free words fit most narration, as in "Start the scene. You are late!"
            if not more or (conjoined and cut in understood.breaks) or (awaited and len(texts(more)) <= _LONGEST_NAME):
                yield [Segment(head.line, said), *rest]


def phrases_in(interpreter: Interpreter[State], most: int, *, marked: bool) -> Iterator[list[Segment]]:
    """The rest of a line, as one phrase or more."""
    said = interpreter.understood.sure
    if said and said.close and not (said.story or said.tentative or isinstance(said.intent, SessionRequest)):
        # After the dice, "Yes!" or "Seven" is a reaction, and spends nothing.
        values = only_values(interpreter.understood.request, interpreter.vocabulary)
        if not _is_yes_or_no(interpreter) and not (len(values) == 1 and values[0].value in said.intent.slots.values()):
            yield [Segment(interpreter.line, said, marked)]
    for parts in (
        splits(replace(interpreter, history=interpreter.history.asking(None)), most)
        if interpreter.understood.breaks
        else ()
    ):
        yield [parts[0]._replace(marked=marked), *parts[1:]]


def _is_yes_or_no(interpreter: Interpreter[Any]) -> bool:
    return any(isinstance(each.intent, Yes | No) and each.doubt <= EXACT for each in interpreter.understood.readings)


def worst_doubt(parts: list[Segment]) -> float:
    return max(part.reading.doubt if part.reading else 0.0 for part in parts)


def strain(parts: list[Segment]) -> tuple[float, ...]:
    free = sum(bool(part.reading and part.reading.free_words) for part in parts)
    return sum(not part.marked for part in parts), free, round(worst_doubt(parts), 2), len(parts)


def without_repeats(parts: list[Segment]) -> list[Segment]:
    """ "Time to duel! Time to duel with Skill" is one command, in its fuller form."""

    def adds_nothing(part: Segment, to: Segment) -> bool:
        if not (part.reading and to.reading):
            return False
        mine, theirs = part.reading.intent, to.reading.intent
        return mine.means == theirs.means and theirs.slots | mine.slots == theirs.slots

    kept = parts[:1]
    for part in parts[1:]:
        if not adds_nothing(part, kept[-1]):
            kept = [*kept[:-1], part] if adds_nothing(kept[-1], part) else [*kept, part]
    return kept


def commands_in(interpreter: Interpreter[State]) -> Response[State] | None:
    """The command or commands in a line, if it has any."""
    single = interpreter.command()
    if single and (confirmed := _yes_and_more(interpreter, single)):
        return confirmed
    if interpreter.interviewing or (single and (not single.reading or single.reading.plain)):
        return single
    rethought = _rethought(interpreter)
    if rethought and rethought.accepted:
        return rethought
    return _several(interpreter, single) or rethought or single


def mended_lines(interpreter: Interpreter[State], fix: Correction, intent: Intent | None) -> Iterator[Mended]:
    """The request with other values in it. `intent` is what it was taken for."""
    slots = intent.slots.values() if intent else ()
    meant = [value for slot in slots for value in (slot if isinstance(slot, list) else [slot])]
    known = known_words(interpreter.game.phrases(interpreter.history.state))
    return mendings(interpreter.understood.request, fix, interpreter.vocabulary, meant, known)


def followed_by(
    interpreter: Interpreter[State],
    first: Response[State],
    said: str,
    lines: Sequence[str],
    read: Callable[[Interpreter[State]], Response[State] | None] = Interpreter.command,
) -> Response[State] | None:
    """`first` came of `said`. Each line is read as the ones before leave the game. None if one is no command then."""
    so_far, heard = first, interpreter.heard
    for at, line in enumerate(lines):
        tx = so_far.tx
        if so_far.guessed or tx.outcome == "asked":
            REST.put(tx.gist, tuple(lines[at:]))
            return so_far
        # Whoever gave the first command is the subject of the next, as in "Iris joins and stakes Love".
        by = getattr(tx.commands[0], "by", None) if tx.commands and so_far is first else None
        named, i_first, i_next = first.intent and first.intent.by, "i" in texts(said), "i" in texts(line)
        if by and ((i_first or not i_next) if named else (i_first and (not heard.speaker or heard.recognised))):
            heard = heard.but(speaker=by, recognised=False)
        used = [*tx.parts, *(part.key for part in tx.reply if isinstance(part, Line))]
        then = interpreter.history.supposing(tx.state, tx.notes, tx.question, used)
        if not (following := read(replace(interpreter, history=then, heard=heard, line=line))):
            return None
        if following.refused:
            return _refused_whole(interpreter, following)
        if following.tx.outcome == "asked" and lines[at + 1 :]:
            REST.put(following.tx.gist, tuple(lines[at + 1 :]))
            return replace(following, tx=_joined(tx, following, interpreter.game.wordings("answers")))
        so_far = replace(following, tx=_joined(tx, following, interpreter.game.wordings("answers")))
    return so_far


def undo_and_more(interpreter: Interpreter[State]) -> Response[State] | None:
    """ "Facilitator, undo, and I stake Love"."""
    history, understood = interpreter.history, interpreter.understood
    if interpreter.interviewing or not (understood.addressed or "undo" in texts(understood.request)):
        return None
    for cut in reversed(understood.breaks):
        head = interpreter.reading(understood.request[:cut], addressed=understood.addressed)
        if not ((said := head.understood.sure) and said.plain and isinstance(head.request(), Undo)):
            continue
        tail = interpreter.reading(BETWEEN.sub("", understood.request[cut:], count=1), addressed=understood.addressed)
        if not any(phrases_in(tail, _MOST_COMMANDS - 1, marked=True)):
            continue
        if (at := history.last_accepted()) is None or history.overtaken(at):
            reason = interpreter.transaction().line("nothing_to_undo" if at is None else "too_late_to_undo")
            return _refused_whole(interpreter, Response(interpreter.refusal(reason.text)))
        if not (response := commands_in(replace(tail, history=history.without(at)))) or response.guessed:
            continue
        if response.refused:
            return _refused_whole(interpreter, response)
        response.tx.reply.insert(0, response.tx.line("undone_turn"))
        REPLACES.put(response.tx.gist, at)
        READ_AS.put(response.tx.gist, tail.line)
        response.tx.outcome = "applied"
        return replace(response, undoes=at)
    return None


def _rethought(interpreter: Interpreter[State]) -> Response[State] | None:
    """ "I claim Envy, no wait, I discard Envy", and "Challenge Iris, three cards, no, four"."""
    understood = interpreter.understood
    if not (found := second_thought(understood.request)):
        return None
    (before, fix), addressed = found, understood.addressed
    false_start = len(texts(before)) <= _LONGEST_FALSE_START and texts(before)[:1] == texts(fix.right)[:1]
    if not (false_start or any(cut <= len(before) for cut in understood.breaks)):
        return None
    head = interpreter.reading(before, addressed=addressed)
    said = head.understood.sure
    # A "no" among free words is one of them.
    whole = said and not said.story and (not said.free_words or len(before) in understood.breaks)
    if not (false_start or whole or any(splits(head, _MOST_COMMANDS))):
        return None
    lines = [*(mended.line for mended in mended_lines(head, fix, said.intent if said else None)), fix.right]
    tried = [commands_in(interpreter.reading(line, addressed=addressed)) for line in lines]
    fitting = [each for each in tried if each and not (each.reading and each.reading.story)]
    best = min(fitting, key=lambda each: (not each.accepted, each.refused), default=None)
    if best and not best.refused and not best.tx.narration:
        best.tx.narration = understood.story
    return best


def _yes_and_more(interpreter: Interpreter[State], single: Response[State]) -> Response[State] | None:
    """ "Stake Anger?" "Yes, and I invite Linda." The phrase alone would take that "yes" for a filler."""
    question, understood = interpreter.asked_of_speaker(), interpreter.understood
    if not (question and single.reading and understood.breaks) or question.values:
        return None
    more, between = single.reading.intent, BETWEEN.match(understood.request, cut := understood.breaks[0])
    head = interpreter.reading(understood.request[:cut], addressed=understood.addressed)
    yes = head.understood.sure and isinstance(head.understood.sure.intent, Yes)
    meant = between and (texts(between[0]) or texts(head.understood.request) == ("yes",))  # "Okay" may be a filler.
    if more.means == question.means or not (between and yes and meant and (first := head.answer())):
        return None
    if first.refused or (more.slots and question.slots | more.slots == question.slots):
        return first  # The rest was part of what we asked.
    return followed_by(interpreter, first, head.line, [understood.request[between.end() :]])


def _several(interpreter: Interpreter[State], single: Response[State] | None) -> Response[State] | None:
    whole = single.reading if single and single.reading and single.accepted and not single.reading.story else None
    for parts in map(without_repeats, sorted(splits(interpreter, _MOST_COMMANDS), key=strain)):
        if whole and not (all(part.marked for part in parts) if whole.free_words else worst_doubt(parts) < whole.doubt):
            continue
        head = interpreter.reading(parts[0].line)
        if not (first := head.command()) or (whole and whole.free_words and not first.tx.commands):
            continue
        if first.refused:
            # Only phrases that count at any moment show that all this was meant for us.
            anywhere = all(part.reading and part.reading.phrase.reach == "anywhere" for part in parts[1:])
            if head.understood.addressed or (anywhere and not (single and single.accepted)):
                return _refused_whole(interpreter, first) if parts[1:] else first
        elif response := followed_by(interpreter, first, head.line, [part.line for part in parts[1:]]):
            if not response.refused and head.understood.addressed and not response.tx.narration:
                response.tx.narration = interpreter.understood.story
            return response
    return None


def _refused_whole(interpreter: Interpreter[State], refused: Response[State]) -> Response[State]:
    tx = interpreter.transaction()
    tx.reply += refused.tx.reply
    tx.private += refused.tx.private
    tx.say("refused_whole")
    tx.outcome, tx.question = "refused", interpreter.question
    return replace(refused, tx=tx, partial=True)


def _joined(tx: Transaction[State], following: Response[State], answers: Mapping[str, list[str]]) -> Transaction[State]:
    """One transaction that does both, without the prompts that the second has overtaken."""
    later, prompting = following.tx, {occasion for occasions in answers.values() for occasion in occasions}
    answered = answers.get(following.intent.means, ()) if following.intent and later.commands else ()
    overtaken = {*answered, *map(_occasion, later.reply)} & prompting

    def is_stale(part: Line | Improvisation) -> bool:
        if isinstance(part, Line) and tx.question and part.text == tx.question.text:
            return later.question != tx.question
        return _occasion(part) in overtaken

    kept = [part for part in tx.reply if not is_stale(part)]
    prompts = [part for part in kept if _occasion(part) in prompting and not later.question]
    tx.reply = [part for part in kept if part not in prompts]
    # What waits behind a model's narration must still be said if that is cut short.
    held = any(isinstance(part, Improvisation) for part in tx.reply)
    tx.reply += [
        Ruled(**dict(part)) if held and isinstance(part, Line) and not part.story else part for part in later.reply
    ]
    tx.reply += prompts
    dictated = DICTATED.of(tx.gist)
    tx.gist |= later.gist
    if dictated and DICTATED.is_in(later.gist):
        tx.dictate(*dictated)
    tx.narration = " ".join(filter(None, (tx.narration, "" if following.guessed else later.narration)))
    tx.commands += later.commands
    tx.events += later.events
    tx.parts += later.parts
    tx.private += later.private
    tx.notes |= later.notes
    tx.state, tx.question, tx.undoable = later.state, later.question, tx.undoable or later.undoable
    tx.outcome = "applied" if tx.outcome == "applied" else later.outcome
    return tx


def _occasion(part: Line | Improvisation) -> str:
    return part.key.rpartition("/")[0] if isinstance(part, Line) else ""
