"""When an NPC or a simulated Guest answers. During a Scene, nothing else makes us speak."""

import re

from agent.facilitating.decade import acting, actors, guests, parts, playing
from agent.facilitating.decade.playing import Play
from agent.facilitating.decade.vocabulary import vocabulary_of
from agent.facilitating.past import TO, Moment
from agent.facilitating.stage import Stage
from agent.understanding.words import plain, texts, unquoted
from rules.decade import commands as c
from rules.decade.state import View

_PAUSE = 0.4  # of the table's long silence: someone who is talking to us expects an answer
_ASSERTS, _CHALLENGES = 0.15, 0.1  # how often, once the lesson is over
_REUNION = {"remember", "again", "hello", "hi", "back", "evening"}
_GREETING = r"(?:(?:hey|hi|hello|oh|so|well|excuse me),? )?"
_GOES_ON = r"(?:what|why|how|where|who|do|did|are|can|you|i)"  # Speech recognition may leave the comma out.
_TURNING_TO = r"\b(?:ask|asks|tell|tells|(?:say|says|turn|turns|whisper|whispers|shout|shouts|call|calls) to) (?:the )?"


def overhear(turn: Play, view: View) -> None:
    if view.challenge or not (name := _spoken_to(turn, view)):
        return
    turn.gist |= {TO: name, "by": actors.speaker(turn, view), "date": view.date}
    # Speech may be at a pause for thought, unless it ended on a question.
    if (turn.heard and turn.heard.source not in ("microphone", "recording")) or turn.narration.rstrip().endswith("?"):
        answer(turn, view)


def patience(stage: Stage, view: View) -> float | None:
    return _PAUSE if _unanswered(stage, view) else None


def answer(turn: Play, view: View) -> None:
    """To all that they have said since we last spoke."""
    if not (moments := _unanswered(turn, view)):
        return
    name, to, words = moments[-1].gist[TO], moments[-1].gist["by"], " ".join(moment.text for moment in moments)
    turn.note("answered_up_to", turn.position)
    if name in view.players:
        _as_guest(turn, view, name, to, words)
        return
    part = parts.part(turn, view, name, to, words)
    # An old acquaintance who has kept quiet so far answers a greeting with a memory.
    reunion = part.past and all(moment.speaker != name for moment in parts.said_in_scene(turn))
    (acting.enter if reunion and _REUNION & set(texts(words)) else acting.answer)(turn, part)


def _unanswered(stage: Stage, view: View) -> list[Moment]:
    cast, done = parts.ours(view), stage.recall("answered_up_to") or 0
    if not cast or view.challenge:
        return []
    moments = [moment for moment in stage.story(4) if moment.position > done and not moment.ours]
    return (
        [moment for moment in moments if moment.gist.get(TO) in cast]
        if moments and moments[-1].gist.get(TO) in cast
        else []
    )


def _spoken_to(stage: Stage, view: View) -> str | None:
    cast = parts.ours(view)
    if not cast or not view.scene or not stage.narration:
        return None
    names, line = vocabulary_of(view)["opponent"], stage.narration
    if called := next((name for said, name in names.items() if _calls(line, said)), None):
        return called if called in cast else None
    earlier = parts.said_in_scene(stage)[:-1]
    last = next((moment for moment in reversed(earlier) if moment.speaker in cast), None)
    if len([name for name in view.scene.guests if name not in cast]) == 1 or parts.simulated(view):
        return str(last.speaker) if last else cast[0]
    if not earlier:
        return None
    # The conversation goes on while the same Guest answers it, or carries on from what they were saying to it.
    partner = next((moment.gist["by"] for moment in reversed(earlier) if moment.gist.get(TO)), None)
    if partner not in (None, actors.speaker(stage, view)) and not _calls(
        earlier[-1].text, view.players[actors.speaker(stage, view) or view.host].called
    ):
        return None
    if earlier[-1] is last:
        return str(last.speaker) if last.text.endswith("?") or {"you", "your"} & set(texts(line)) else None
    return earlier[-1].gist.get(TO) if earlier[-1].position > (stage.recall("answered_up_to") or 0) else None


def _calls(line: str, name: str) -> bool:
    """
    >>> _calls("Another, bartender!", "bartender"), _calls("I ask Joey why.", "Joey"), _calls("I loved Joey.", "Joey")
    (True, True, False)
    """
    called, pause = re.escape(plain(unquoted(name))), r"[,!?.:;]| ?[—–]| - |$"
    opens = rf"(?:^|[.!?] ){_GREETING}{called}(?:{pause}| {_GOES_ON}\b)"
    return bool(re.search(rf"{opens}|, (?:my )?{called}(?:{pause})|{_TURNING_TO}{called}\b", plain(unquoted(line))))


def _as_guest(turn: Play, view: View, name: str, to: str | None, words: str) -> None:
    step, chance = guests.lesson(turn), turn.wording.random()
    about_them = bool({"you", "your"} & set(texts(words))) and not words.endswith("?")
    disputes = step == guests.ASSERT or (step == guests.FINISH and chance < _CHALLENGES)
    if to and about_them and disputes and view.players[name].hand and view.scene and to in view.scene.guests:
        turn.narrate("guest.challenges", name)
        playing.play(turn, c.MakeChallenge(by=name, target=to, bid=1))
        if step == guests.ASSERT:
            turn.say("lesson.defend")
            turn.note("lesson", guests.DEFEND)
    elif to and (step == guests.PROVOKE or (step == guests.FINISH and chance > 1 - _ASSERTS)):
        turn.narrate("guest.asserts", name, you=view.players[to].called)
        if step == guests.PROVOKE:
            turn.say("lesson.challenge")
            turn.note("lesson", guests.CHALLENGE)
    else:
        # The quietest Guest chimes in, unless someone was called by name.
        spoken = [moment.speaker for moment in parts.said_in_scene(turn)]
        others = [each for each in parts.simulated(view) if each not in spoken and not _calls(words, name)]
        guests.act(turn, view, next(iter(others), name), to, words)
        if step == guests.CHALLENGE:
            turn.say("lesson.assert", guest=name)
        if step in (guests.ANSWER, guests.CHALLENGE):
            turn.note("lesson", step + 1)
