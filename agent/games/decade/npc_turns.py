"""When an NPC or a simulated Guest answers. During a Scene, nothing else makes us speak."""

from agent.games.decade import execution, notes, npc_context, npc_speech, simulated_guests, who_acts
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import vocabulary_of
from agent.games.decade.waiting import unanswered
from agent.language.calling import called, calls, nicknames
from agent.language.speech_acts import act_of
from agent.language.words import contains, texts
from agent.session.memory import ANSWERED_UP_TO, TO
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade.state import View

_PAUSE = 0.4  # of the table's long silence: someone who is talking to us expects an answer
_ASSERTS, _CHALLENGES = 0.15, 0.1  # how often, once the lesson is over
_REUNION = {"remember", "again", "hello", "hi", "back", "evening"}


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
    names, line, speaker = vocabulary_of(view)["opponent"], tx.narration, who_acts.speaker(tx, view)
    roles = nicknames({name: view.npcs[name].about for name in view.scene.npcs if name in view.npcs})
    if name := called(line, {**roles, **names}):
        return name if name in cast else None
    if tx.out_of_character and act_of(line, duelling=False) == "aside":
        return None
    earlier = npc_context.said_in_scene(tx)[:-1]
    last = next((moment for moment in reversed(earlier) if moment.speaker in cast), None)
    if len([name for name in view.scene.guests if name not in cast]) == 1 or npc_context.simulated(view):
        return str(last.speaker) if last else cast[0]
    if not earlier:
        return None
    # The conversation goes on while the same Guest answers it, or carries on from what they were saying to it.
    partner = next((notes.BY.of(moment.gist) for moment in reversed(earlier) if TO.of(moment.gist)), None)
    if partner not in (None, speaker) and not calls(earlier[-1].text, view.players[speaker or view.host].called):
        return None
    if earlier[-1] is last:
        direct = last.text.endswith("?") or {"you", "your"} & set(texts(line))
        spoken_of = any(contains(line, said) for said, name in names.items() if name == last.speaker)
        return str(last.speaker) if direct or (partner and not spoken_of) else None
    return TO.of(earlier[-1].gist) if earlier[-1].position > tx.recall(ANSWERED_UP_TO) else None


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
        others = [each for each in npc_context.simulated(view) if each not in spoken and not calls(words, name)]
        simulated_guests.act(tx, view, next(iter(others), name), to, words)
        if step == simulated_guests.CHALLENGE:
            tx.say("lesson.assert", guest=name)
        if step in (simulated_guests.ANSWER, simulated_guests.CHALLENGE):
            tx.note(notes.LESSON, step + 1)
