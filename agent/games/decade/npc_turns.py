"""When an NPC or a simulated Guest answers. During a Scene, nothing else makes us speak."""

from itertools import takewhile

from agent.games.decade import coaching, execution, moments, notes, npc_context, npc_speech, simulated_guests, who_acts
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import vocabulary_of
from agent.games.decade.waiting import able_to, unanswered
from agent.language.calling import called, calls, nicknames
from agent.language.short_names import clipped
from agent.language.speech_acts import QUESTIONS, act_of
from agent.language.words import clauses, contains, texts
from agent.refusals import Cause
from agent.session.history import Moment
from agent.session.memory import ANSWERED_UP_TO, TO
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade.state import Scene, View
from rules.game import Refused

_PAUSE = 0.4  # of the table's long silence: someone who is talking to us expects an answer
_ASSERTS, _CHALLENGES = 0.15, 0.1  # how often, once the lesson is over
_DEEDS, _ASKING = ("deal", "gesture", "stunt"), (*QUESTIONS, "deal", "request")
_LATELY = 6  # lines
_REUNION = {"remember", "again", "hello", "hi", "back", "evening"}


def overhear(tx: Play, view: View) -> None:
    if view.challenge or moments.call(tx) or not (name := _spoken_to(tx, view)):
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
        _as_guest(tx, view, name, to or simulated_guests.partner(tx, view), words)
        return
    role = npc_context.role(tx, view, name, to, words)
    # An old acquaintance who has kept quiet so far answers a greeting with a memory.
    reunion = role.past and all(moment.speaker != name for moment in npc_context.said_in_scene(tx))
    (npc_speech.enter if reunion and _REUNION & set(texts(words)) else npc_speech.answer)(tx, role)


def cue(tx: PublicTransaction, view: View, said: str) -> None:
    """It answers the last thing that a Guest said, or speaks first if it has answered that."""
    cast, lines = npc_context.voiced(view), npc_context.said_in_scene(tx)
    ways = _ways_to_call(view, view.scene).items() if view.scene else ()
    named = [name for way, name in ways if contains(said, way)]
    latest = [str(moment.speaker) for moment in reversed(lines) if moment.speaker in cast]
    if (name := next(iter(named or latest or cast[::-1]), None)) not in cast:
        raise Refused(tx.line("npc_not_ours").text, Cause.NO_SUCH_THING)
    fresh = takewhile(lambda moment: moment.speaker != name, reversed(lines))
    last = next((each for each in fresh if not (each.ours or _is_an_aside(each.text))), None)
    to = view.seats.get(last.speaker or "") if last else None
    tx.note(ANSWERED_UP_TO, tx.position)
    npc_speech.answer(tx, npc_context.role(tx, view, name, to, last.text if last else ""))


def called_in(view: View, line: str) -> str | None:
    """One of ours whom it calls, though the Scene may not have begun."""
    name = called(line, _ways_to_call(view, view.scene)) if view.scene else None
    return name if view.scene and name in view.scene.npcs and not view.scene.npcs[name] else None


def _spoken_to(tx: PublicTransaction, view: View) -> str | None:
    cast = npc_context.ours(view)
    if not cast or not view.scene or not tx.narration:
        return None
    line, names = tx.narration, _ways_to_call(view, view.scene)
    if name := called(line, names):
        return name if name in cast else None
    act = act_of(line, duelling=False)
    if (tx.out_of_character and act == "aside") or who_acts.speaker(tx, view) in able_to(view, "play_npc"):
        return None
    earlier = npc_context.said_in_scene(tx)[:-1]
    if len([name for name in view.scene.guests if name not in cast]) == 1 or npc_context.simulated(view):
        return next((str(moment.speaker) for moment in reversed(earlier) if moment.speaker in cast), cast[0])
    named = [name for said, name in names.items() if name in cast and contains(line, said)]
    if named and act in _DEEDS:  # "I slide the barman a note."
        return named[0]
    return None if act == "aside" else _carrying_on(tx, view, earlier, named, asks=act in _ASKING or "?" in line)


def _ways_to_call(view: View, scene: Scene) -> dict[str, str]:
    """A name may be cut short, as Stanislav is to Stan."""
    short = {way: name for name in scene.npcs if name.istitle() for word in name.split() for way in clipped(word)}
    roles = nicknames({name: view.npcs[name].about for name in scene.npcs if name in view.npcs})
    return {**short, **roles, **vocabulary_of(view)["opponent"]}


def _carrying_on(
    tx: PublicTransaction, view: View, earlier: list[Moment], named: list[str], *, asks: bool
) -> str | None:
    """The conversation goes on while the same Guest answers it, or anyone asks it something."""
    cast, speaker = npc_context.ours(view), who_acts.speaker(tx, view)
    onlookers = able_to(view, "play_npc")

    def counts(moment: Moment) -> bool:
        player = view.seats.get(moment.speaker or "")
        leads_up = asks and speaker and player == speaker and not called(moment.text, view.seats)
        if moment.ours or TO.of(moment.gist):
            return True
        return not (player in onlookers or leads_up or _is_an_aside(moment.text))

    last = next(filter(counts, reversed(earlier[-_LATELY:])), None)
    if not last or not (name := last.speaker if last.speaker in cast else TO.of(last.gist)):
        return None
    told = next((moment for moment in reversed(earlier) if TO.of(moment.gist)), None)
    partner = notes.BY.of(told.gist) if told else None
    if last.ours and told and any(act_of(each, duelling=False) == "farewell" for each in clauses(told.text)):
        return None
    theirs = partner in (None, speaker) or calls(last.text, view.players[speaker or view.host].called)
    if not last.ours:
        return name if theirs and last.position > tx.recall(ANSWERED_UP_TO) else None
    if name in named:  # It is spoken of.
        return None
    direct = last.text.endswith("?") or {"you", "your"} & set(texts(tx.narration))
    return name if asks or (theirs and (direct or partner)) else None


def _is_an_aside(line: str) -> bool:
    return act_of(line, duelling=False) == "aside"


def _as_guest(tx: Play, view: View, name: str, to: str | None, words: str) -> None:
    step, chance = simulated_guests.lesson(tx), tx.wording.random()
    tx.note(notes.CALLED_ON, to)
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
            coaching.say(tx, "lesson.challenge")
            tx.note(notes.LESSON, simulated_guests.CHALLENGE)
    else:
        # The quietest Guest chimes in, unless someone was called by name.
        spoken = [moment.speaker for moment in npc_context.said_in_scene(tx)]
        others = [each for each in npc_context.simulated(view) if each not in spoken and not calls(words, name)]
        simulated_guests.act(tx, view, next(iter(others), name), to, words)
        if step == simulated_guests.CHALLENGE:
            coaching.say(tx, "lesson.assert", guest=name)
        if step in (simulated_guests.ANSWER, simulated_guests.CHALLENGE):
            tx.note(notes.LESSON, step + 1)
