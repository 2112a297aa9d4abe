"""Answers that were picked out of a line: several at once, out of turn, or in place of earlier ones."""

import re
from functools import partial

from agent.dialogue.intent import handler
from agent.games.decade.intents import Play
from agent.games.decade.setup import interview
from agent.games.decade.setup.draft import DraftPremise, Progress
from agent.games.decade.setup.interview import INTERVIEW
from agent.games.shared.interview import Ask, Given
from agent.games.shared.setup_intents import Recall, Tell, Value
from agent.refusals import Cause, NotAnAnswer
from rules.decade.state import View
from rules.game import Refused, listed

_PARTS = tuple(DraftPremise.model_fields)
_CLAUSE_END = re.compile(r"[,.;!?]| (?=(?:and |but |so )?(?:we|it's|starting)\b)")


@handler
def tell(tx: Play, view: View, intent: Tell) -> None:
    before = INTERVIEW.progress(tx)
    INTERVIEW.take(tx, intent, partial(_take, tx, INTERVIEW.pending(before), intent))


def _take(tx: Play, asked: Ask, intent: Tell, now: Progress, value: Value) -> Progress:
    field = value.slot
    if field == "last":
        if not now.last_asked:
            raise Refused(tx.line("which_answer").text, Cause.INCOMPLETE)
        field = now.last_asked[0]
    if now.draft.practice or (field == "host" and not now.people):
        raise NotAnAnswer(tx.line("players_first").text)
    part = field in _PARTS
    if part and field != "who" and now.following_up == "invented":  # They like it, but for this.
        now = now.drafting(premise=interview.invented(tx, now))
    said, text = len(tx.reply), _whole(intent, value) if field in ("who", "how") else value.text
    if field == "where" and any(text in _whole(intent, each) for each in intent.values if each.slot == "who"):
        return now
    if field == "how" and (subject := re.search(rf"(?i)\b(?:we|they) (?:all )?{re.escape(text)}", intent.line)):
        text = subject[0]
    taken = INTERVIEW.question(field).read(tx, now, Given(field, text=text, picked=True))
    if part and any(each.slot in _PARTS for each in intent.values[intent.values.index(value) + 1 :]):
        del tx.reply[said:]  # The Premise is read back once.
    elif part and taken.draft.premise.missing and (intent.correcting or asked.question not in (*_PARTS, "premise")):
        tx.say("noted_part", answer=getattr(taken.draft.premise, field))
    leads_on = field == asked.question or taken.following_up or (part and asked.question in ("sample", "invented"))
    return taken.but(last_asked=(field, -1), following_up=taken.following_up if leads_on else now.following_up)


def _whole(intent: Tell, value: Value) -> str:
    """The reader may stop short of an "of", or of a verb's object. It runs on to its clause's end or the next value."""
    rest = _CLAUSE_END.split(intent.line.partition(value.text)[2])[0]
    others = (each.text for each in intent.values if each is not value and not each.text.startswith("of "))
    end = min((rest.index(each) for each in others if each in rest), default=len(rest))
    rest = re.sub(r"(?: (?:in|at|on|from|and|who|the|an?))* *$", "", rest[:end])
    unfinished = value.slot == "how" or f"{value.text}{rest}".count(" of ") > value.text.count(" of ")
    return value.text + rest if unfinished else value.text


@handler
def recall(tx: Play, view: View, intent: Recall) -> None:
    draft = INTERVIEW.progress(tx).draft
    if draft.players:
        tx.say("seated_already", names=listed(draft.names))
    if draft.host:
        tx.say("new_host", name=draft.host)
    if not draft.premise.missing:
        tx.say("premise", **dict(draft.premise))
    if not tx.reply:
        tx.say("nothing_settled")
    INTERVIEW.ask_or_begin(tx)
