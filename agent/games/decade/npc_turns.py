"""When an NPC or a simulated Guest answers. During a Scene, nothing else makes us speak."""

import re

from agent.games.decade import execution, notes, npc_context, npc_speech, simulated_guests, who_acts
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import vocabulary_of
from agent.games.decade.waiting import unanswered
from agent.language.words import plain, texts, unquoted
from agent.session.memory import ANSWERED_UP_TO, TO
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade.state import View

_PAUSE = 0.4  # of the table's long silence: someone who is talking to us expects an answer
_ASSERTS, _CHALLENGES = 0.15, 0.1  # how often, once the lesson is over
_REUNION = {"remember", "again", "hello", "hi", "back", "evening"}
_GREETING = r"(?:(?:hey|hi|hello|oh|so|well|excuse me),? )?"
_GOES_ON = r"(?:what|why|how|where|who|do|did|are|can|you|i)"  # Speech recognition may leave the comma out.
_TURNING_TO = r"\b(?:ask|asks|tell|tells|(?:say|says|turn|turns|whisper|whispers|shout|shouts|call|calls) to) (?:the )?"


def overhear(tx: Play, view: View) -> None:
    if view.challenge or not (name := _spoken_to(tx, view)):
        return
    TO.put(tx.gist, name)
    notes.BY.put(tx.gist, who_acts.speaker(tx, view))
    notes.DATE.put(tx.gist, view.date)
    # Speech may be at a pause for thought, unless it ended on a question.
    if (tx.heard and tx.heard.source not in ("microphone", "recording")) or tx.narration.rstrip().endswith("?"):
        answer(tx, view)


def lull_after(tx: PublicTransaction, view: View) -> float | None:
    return _PAUSE if unanswered(tx, view) else None


def answer(tx: Play, view: View) -> None:
    """To all that they have said since we last spoke."""
    if not (moments := unanswered(tx, view)):
        return
    name, to = TO.of(moments[-1].gist) or "", notes.BY.of(moments[-1].gist)
    words = " ".join(moment.text for moment in moments)
    tx.note(ANSWERED_UP_TO, tx.position)
    if name in view.players:
        _as_guest(tx, view, name, to, words)
        return
    role = npc_context.role(tx, view, name, to, words)
    # An old acquaintance who has kept quiet so far answers a greeting with a memory.
    reunion = role.past and all(moment.speaker != name for moment in npc_context.said_in_scene(tx))
    (npc_speech.enter if reunion and _REUNION & set(texts(words)) else npc_speech.answer)(tx, role)


def _spoken_to(tx: PublicTransaction, view: View) -> str | None:
    cast = npc_context.ours(view)
    if not cast or not view.scene or not tx.narration:
        return None
    names, line = vocabulary_of(view)["opponent"], tx.narration
    if called := next((name for said, name in names.items() if _calls(line, said)), None):
        return called if called in cast else None
    earlier = npc_context.said_in_scene(tx)[:-1]
    last = next((moment for moment in reversed(earlier) if moment.speaker in cast), None)
    if len([name for name in view.scene.guests if name not in cast]) == 1 or npc_context.simulated(view):
        return str(last.speaker) if last else cast[0]
    if not earlier:
        return None
    # The conversation goes on while the same Guest answers it, or carries on from what they were saying to it.
    partner = next((notes.BY.of(moment.gist) for moment in reversed(earlier) if TO.of(moment.gist)), None)
    if partner not in (None, who_acts.speaker(tx, view)) and not _calls(
        earlier[-1].text, view.players[who_acts.speaker(tx, view) or view.host].called
    ):
        return None
    if earlier[-1] is last:
        return str(last.speaker) if last.text.endswith("?") or {"you", "your"} & set(texts(line)) else None
    return TO.of(earlier[-1].gist) if earlier[-1].position > tx.recall(ANSWERED_UP_TO) else None


def _calls(line: str, name: str) -> bool:
    """
    >>> _calls("Another, bartender!", "bartender"), _calls("I ask Joey why.", "Joey"), _calls("I loved Joey.", "Joey")
    (True, True, False)
    """
    called, pause = re.escape(plain(unquoted(name))), r"[,!?.:;]| ?[—–]| - |$"
    opens = rf"(?:^|[.!?] ){_GREETING}{called}(?:{pause}| {_GOES_ON}\b)"
    return bool(re.search(rf"{opens}|, (?:my )?{called}(?:{pause})|{_TURNING_TO}{called}\b", plain(unquoted(line))))


def _as_guest(tx: Play, view: View, name: str, to: str | None, words: str) -> None:
    step, chance = simulated_guests.lesson(tx), tx.wording.random()
    about_them = bool({"you", "your"} & set(texts(words))) and not words.endswith("?")
    disputes = step == simulated_guests.ASSERT or (step == simulated_guests.FINISH and chance < _CHALLENGES)
    if to and about_them and disputes and view.players[name].hand and view.scene and to in view.scene.guests:
        tx.narrate("guest.challenges", name)
        execution.play(tx, c.MakeChallenge(by=name, target=to, bid=1))
        if step == simulated_guests.ASSERT:
            tx.say("lesson.defend")
            tx.note(notes.LESSON, simulated_guests.DEFEND)
    elif to and (step == simulated_guests.PROVOKE or (step == simulated_guests.FINISH and chance > 1 - _ASSERTS)):
        tx.narrate("guest.asserts", name, you=view.players[to].called)
        if step == simulated_guests.PROVOKE:
            tx.say("lesson.challenge")
            tx.note(notes.LESSON, simulated_guests.CHALLENGE)
    else:
        # The quietest Guest chimes in, unless someone was called by name.
        spoken = [moment.speaker for moment in npc_context.said_in_scene(tx)]
        others = [each for each in npc_context.simulated(view) if each not in spoken and not _calls(words, name)]
        simulated_guests.act(tx, view, next(iter(others), name), to, words)
        if step == simulated_guests.CHALLENGE:
            tx.say("lesson.assert", guest=name)
        if step in (simulated_guests.ANSWER, simulated_guests.CHALLENGE):
            tx.note(notes.LESSON, step + 1)
