"""Gives commands to the rules, adds what follows without a choice, and has it all told."""

from agent.facilitating.decade import actors, guests, parts, prompting, redealing, solo, telling, years
from agent.facilitating.stage import Turn
from rules.decade import RULES, midnight
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import Cards
from rules.decade.state import State, View
from rules.game import Frozen

Play = Turn[State]

_LAST_CALL = 6  # seconds in which the last kiss of all can still be Challenged
_TO_ANSWER = 30  # more, if we have had to ask about that Challenge


def play(turn: Play, *commands: Frozen) -> None:
    before = turn.state.view
    give(turn, *commands)
    carry_on(turn, before)


def give(turn: Play, *commands: Frozen) -> None:
    for command in commands:
        state = turn.state
        if isinstance(command, c.NextYear):
            years.remember(turn, state.view)
        for event in redealing.do(turn, command):
            before, state = state.view, RULES.apply(state, event)
            telling.tell(turn, _face_up(event), before, state.view, command)
            if isinstance(event, e.SceneBegan):
                turn.note("scene_began", turn.position)
                turn.note("scene_ended", None)
                parts.curtain_up(turn, state.view)
            if isinstance(event, e.SceneEnded):
                turn.note("scene_ended", turn.position)
            if isinstance(event, e.ChallengeMade | e.Toasted):
                turn.note("toast_at", None)
            if state.view.setup.practice:
                guests.react(turn, _face_up(event), state.view)


def carry_on(turn: Play, before: View) -> None:
    follow_up(turn)
    prompting.next_step(turn, before, turn.state.view, open_hands(turn.state))


def follow_up(turn: Play) -> None:
    while command := _follow_up(turn):
        give(turn, command)


def open_hands(state: State) -> dict[str, Cards]:
    view = state.view
    shown = view.setup.cards == "virtual" and (view.setup.hands == "open" or len(view.seated) == 1)
    return {name: tuple(sorted(state.faces.hands.get(name, ()))) for name in view.people if shown}


def toast_due(turn: Play) -> int | None:
    """The seconds until the countdown, once nothing else holds it up."""
    view = turn.state.view
    if view.phase != "midnight" or view.toasted or view.challenge or view.motion or midnight.undeclared(view):
        return None
    if view.setup.house_rules.unstoppable_clock:
        return None
    asking = turn.pending is not None and turn.pending.means == "challenge"
    return max(0, (turn.recall("toast_at") or 0) + _TO_ANSWER * asking - turn.time) if turn.recall("toast_at") else 0


def _face_up(event: e.Event) -> e.Event:
    shown = isinstance(event, e.CardsMoved) and {event.source[0], event.target[0]} & {"stake", "kept"}
    return event if shown or "cards" not in type(event).model_fields else event.but(cards=())


def _follow_up(turn: Play) -> Frozen | None:
    view, faces = turn.state.view, turn.state.faces
    if faces.draw and not faces.riffle:
        # Drawn by the year, so that undoing a deal can't bring a better one.
        return c.Shuffle(riffle=tuple(turn.chance("deck", view.year).sample(range(len(faces.draw)), len(faces.draw))))
    if command := solo.arrival_fact(turn, view):
        return command
    for name in view.present:
        if view.players[name].simulated and (command := guests.choose(turn, view, name, faces.hands.get(name, ()))):
            return command
    if toast_due(turn) is not None:
        return _toast(turn)
    made = view.resolution
    if made and not made.consents and (telling.opposition(view, made) < made.strength or view.people == [made.player]):
        return c.Settle()
    return None


def _toast(turn: Play) -> Frozen | None:
    view, last = turn.state.view, turn.commands[-1] if turn.commands else None
    open_to_challenge = isinstance(last, c.DeclareKiss) and last.npc and not view.kisses[last.by].challenged
    if open_to_challenge and set(actors.able_to(view, "make_challenge")) & set(view.people):
        turn.note("toast_at", turn.time + _LAST_CALL)
        turn.say("last_call")
    return None if toast_due(turn) else c.Toast()
