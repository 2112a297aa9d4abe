"""Gives commands to the rules, adds what follows without a choice, and has it all told."""

from agent.games.decade import (
    announcements,
    disputes,
    moments,
    next_step,
    notes,
    npc_speech,
    practice_facts,
    simulated_guests,
    solo,
    undone_draws,
    waiting,
    years,
)
from agent.games.decade.intents import Challenge, Play
from agent.games.shared import our_name
from rules.decade import RULES, midnight
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.arrival import undealt
from rules.decade.cards import Cards
from rules.decade.decide import ASIDES
from rules.decade.state import State, View
from rules.game import Frozen

_LAST_CALL = 6  # seconds in which the last kiss of all can still be Challenged
_LAST_CALL_ON_A_PAGE = 15  # A button has to be noticed first.
_TO_ANSWER = 30  # more, if we have had to ask about that Challenge
_ENDS_A_CALL = (e.SceneEnded, e.LastMinute, e.Toasted, e.MotionDecided)


def play(tx: Play, *commands: Frozen) -> None:
    before = tx.state.view
    give(tx, *commands)
    carry_on(tx, before)


def give(tx: Play, *commands: Frozen) -> None:
    for command in commands:
        state, consequences = tx.state, list[Frozen]()
        if isinstance(command, c.NameCharacter | c.PlayNpc):
            our_name.check_change(command, state.view)
        if isinstance(command, c.NextYear):
            years.remember(tx, state.view)
        events = undone_draws.do(tx, command)
        if not isinstance(command, ASIDES):
            tx.note(notes.CALLED_ON, None)
        for event in events:
            before, state = state.view, RULES.apply(state, event)
            announcements.tell(tx, _face_up(event), before, state.view, command)
            if isinstance(event, e.SceneBegan):
                tx.note(notes.SCENE_BEGAN, tx.position)
                tx.note(notes.SCENE_ENDED, None)
                npc_speech.enter_npcs(tx, state.view)
            if isinstance(event, e.SceneBegan | e.TurnPassed):
                tx.note(notes.NO_STAKE, None)
            if isinstance(event, e.SceneEnded):
                tx.note(notes.SCENE_ENDED, tx.position)
            if isinstance(event, e.ChallengeMade | e.Toasted):
                tx.note(notes.TOAST_AT, None)
            if isinstance(event, e.YearBegan):
                tx.note(notes.NO_SWAP, None)
            if isinstance(event, e.SceneBegan | e.TurnPassed | e.SceneEnded):
                tx.note(notes.LOST, None)
            consequences += disputes.follow(tx, event, before, state.view)
            if state.view.setup.practice:
                simulated_guests.react(tx, _face_up(event), state.view)
                consequences += practice_facts.follow(tx, event, state.view)
        if not isinstance(command, ASIDES) or any(isinstance(event, _ENDS_A_CALL) for event in events):
            _end_call(tx, command)
        give(tx, *consequences)


def _end_call(tx: Play, command: Frozen) -> None:
    if moments.call(tx) and not isinstance(command, c.MakeChallenge):
        tx.say("withdrawn")
    tx.note(notes.CALL, None)
    tx.note(notes.NUDGED, None)


def carry_on(tx: Play, before: View) -> None:
    follow_up(tx)
    next_step.announce(tx, before, tx.state.view, open_hands(tx.state))


def follow_up(tx: Play) -> None:
    while command := _follow_up(tx):
        give(tx, command)


def open_hands(state: State) -> dict[str, Cards]:
    view = state.view
    shown = view.setup.cards == "virtual" and (view.setup.hands == "open" or len(view.seated) == 1)
    return {name: tuple(sorted(state.faces.hands.get(name, ()))) for name in view.people if shown}


def toast_due(tx: Play) -> int | None:
    """The seconds until the countdown, once nothing else holds it up."""
    view = tx.state.view
    if view.phase != "midnight" or view.toasted or view.challenge or view.motion or midnight.undeclared(view):
        return None
    if view.setup.house_rules.unstoppable_clock:
        return None
    asking = bool(moments.call(tx) or Challenge.asked(tx))
    return max(0, tx.recall(notes.TOAST_AT) + _TO_ANSWER * asking - tx.time) if tx.recall(notes.TOAST_AT) else 0


def _face_up(event: e.Event) -> e.Event:
    shown = isinstance(event, e.CardsMoved) and {event.source[0], event.target[0]} & {"stake", "kept"}
    return event if shown or "cards" not in type(event).model_fields else event.model_copy(update={"cards": ()})


def _follow_up(tx: Play) -> Frozen | None:
    view, faces = tx.state.view, tx.state.faces
    if undealt(view) and (kind := tx.recall(notes.NEXT_CARDS)):
        tx.note(notes.NEXT_CARDS, None)
        tx.say(f"cards_{kind}")
        return c.Amend(setup=view.setup.but(cards=kind))
    if faces.draw and not faces.riffle:
        # Drawn by the year, so that undoing a deal can't bring a better one.
        return c.Shuffle(riffle=tuple(tx.chance("deck", view.year).sample(range(len(faces.draw)), len(faces.draw))))
    if command := solo.arrival_fact(tx, view):
        return command
    for name in view.present:
        if view.players[name].simulated and (
            command := simulated_guests.choose(tx, view, name, faces.hands.get(name, ()))
        ):
            return command
    if toast_due(tx) is not None:
        return _toast(tx)
    made = view.resolution
    if (
        made
        and not made.consents
        and (announcements.opposition(view, made) < made.strength or view.people == [made.player])
    ):
        return c.Settle()
    # Aloud, somebody still says "settle it", and until then anyone may change their mind.
    unopposed = made and not (made.consents or made.pledges or moments.to_pledge(view))
    return c.Settle() if unopposed and moments.tapper(tx) else None


def _toast(tx: Play) -> Frozen | None:
    view, last = tx.state.view, tx.commands[-1] if tx.commands else None
    open_to_challenge = isinstance(last, c.DeclareKiss) and last.npc and not view.kisses[last.by].challenged
    if open_to_challenge and set(waiting.able_to(view, "make_challenge")) & set(view.people):
        tx.note(notes.TOAST_AT, tx.time + (_LAST_CALL_ON_A_PAGE if tx.setting.board else _LAST_CALL))
        tx.say("last_call")
    return None if toast_due(tx) else c.Toast()
