"""Sends each command to its chapter, at the right moment, and moves play on afterwards."""

from collections.abc import Callable
from typing import Any, get_args

from rules.decade import arrival, challenge, claims, hosting, midnight, resolutions, scene
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.apply import apply
from rules.decade.cards import named
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.state import THE_HOUR, Phase, State, View
from rules.game import Frozen, Refused

_ALWAYS: tuple[Phase, ...] = get_args(Phase)[1:]
_PLAYING: tuple[Phase, ...] = _ALWAYS[:-1]
_AFTER_CLAIMS: tuple[Phase, ...] = ("party", "claims", "midnight")


def _agree(ruling: Ruling, command: c.Agree) -> None:
    if ruling.view.claim:
        claims.agree(ruling, command.by)
    elif ruling.view.swap:
        midnight.answer_swap(ruling, command.by, accepted=True)
    elif ruling.view.resolution:
        resolutions.consent(ruling, command.by, given=True)
    else:
        raise Refused("There's nothing waiting to be agreed.", Reason.NOT_OPEN)


def _refuse(ruling: Ruling, command: c.Refuse) -> None:
    if ruling.view.swap:
        midnight.answer_swap(ruling, command.by, accepted=False)
    elif ruling.view.resolution:
        resolutions.consent(ruling, command.by, given=False)
    else:
        raise Refused("There's nothing to refuse.", Reason.NOT_OPEN)


def _stop_waiting(ruling: Ruling, _: c.MoveOn) -> None:
    if ruling.events:  # A vote has lapsed, as it does at any command.
        return
    if ruling.view.swap:
        ruling.emit(e.SwapChanged(swap=None))
    else:
        claims.let_stand(ruling, c.LetStand(by=None))


def _discard(ruling: Ruling, command: c.Discard) -> None:
    objection = ruling.view.objection
    disputed = objection is not None and (objection.claimant, objection.card) == (command.by, command.card)
    conceding = ruling.view.phase != "midnight" or disputed
    (claims.concede if conceding else midnight.discard)(ruling, command)


# For each command: who rules on it, when, and how to say that it's the wrong moment.
_CHAPTERS: dict[type[Frozen], tuple[Callable[[Ruling, Any], None], tuple[Phase, ...], str]] = {
    c.Begin: (arrival.begin, ("setup",), "The game has begun."),
    c.Amend: (arrival.amend, _ALWAYS, ""),
    c.Shuffle: (arrival.shuffle, ("arrival",), ""),
    c.NameCharacter: (arrival.name_character, _ALWAYS, ""),
    c.OpenDoors: (arrival.open_doors, ("arrival",), "The doors are already open."),
    c.RecordFact: (arrival.record_fact, _ALWAYS, ""),
    c.StrikeFact: (arrival.strike_fact, _ALWAYS, ""),
    c.Reword: (arrival.reword, _ALWAYS, ""),
    c.DismissNpc: (scene.dismiss_npc, ("party", "scene"), "NPCs are played in Scenes."),
    c.PickUp: (arrival.pick_up, ("arrival", "party", "scene", "claims"), "It's too late to pick up cards this year."),
    c.StartParty: (arrival.start_party, ("arrival",), "The party has started already."),
    c.Stake: (scene.stake, ("party",), "Stakes go down before a Scene starts."),
    c.Unstake: (scene.unstake, ("party",), "A Stake can be changed only before its Scene starts."),
    c.Invite: (scene.invite, ("party",), "Invitations come before a Scene starts."),
    c.Join: (scene.join, ("party",), "Guests join before a Scene starts, unless the Host adds them."),
    c.Decline: (scene.decline, ("party", "scene"), "There's no invitation to answer."),
    c.Pass: (scene.pass_turn, ("party",), "Only the turn to start a Scene can be passed."),
    c.AddGuest: (scene.add_guest, ("party", "scene"), "There's no Scene to add anyone to."),
    c.StartScene: (scene.start, ("party",), "No Scene is being set up."),
    c.PlayNpc: (scene.play_npc, ("party", "scene"), "NPCs are played in Scenes."),
    c.EndScene: (scene.end, ("scene",), "No Scene is running."),
    c.MakeChallenge: (challenge.make, ("party", "scene", "midnight"), "There are no Challenges just now."),
    c.Yield: (challenge.give_way, THE_HOUR, "There's no Challenge open."),
    c.Counter: (challenge.counter, THE_HOUR, "There's no Challenge open."),
    c.Oppose: (challenge.oppose, THE_HOUR, "There's no Challenge open."),
    c.PayWith: (challenge.pay_with, _PLAYING, ""),
    c.Void: (challenge.void, THE_HOUR, "There's no Challenge to void."),
    c.DiscardGains: (challenge.discard_gains, (*THE_HOUR, "resolutions"), "Nobody has gained any cards."),
    c.Seat: (hosting.seat, _PLAYING, ""),
    c.Leave: (hosting.leave, _PLAYING, ""),
    c.Remove: (hosting.remove, _PLAYING, ""),
    c.ChangeHost: (hosting.change_host, _PLAYING, ""),
    c.CallVote: (hosting.call_vote, _PLAYING, ""),
    c.Vote: (hosting.vote, _PLAYING, ""),
    c.MoveOn: (_stop_waiting, _PLAYING, ""),
    c.MakeClaim: (claims.make, ("claims",), "Claims come when a Scene has ended."),
    c.Agree: (_agree, _PLAYING, ""),
    c.Object: (claims.object_to, _AFTER_CLAIMS, "There's no claim to object to."),
    c.Second: (claims.second, _AFTER_CLAIMS, "There's no objection to second."),
    c.LetStand: (claims.let_stand, _AFTER_CLAIMS, "There's no objection to answer."),
    c.Discard: (_discard, _AFTER_CLAIMS, "Cards are discarded at the claims, or for want of a kiss."),
    c.SkipToMidnight: (midnight.skip, THE_HOUR, "The clock isn't running."),
    c.KeepTime: (midnight.keep_time, THE_HOUR, "The clock isn't running."),
    c.DeclareKiss: (midnight.declare, ("midnight",), "Kisses are declared in the last minute."),
    c.PayOnlyChoice: (midnight.pay_only_choice, ("midnight",), "It isn't midnight."),
    c.Toast: (midnight.toast, ("midnight",), "It isn't midnight."),
    c.OfferSwap: (midnight.offer_swap, ("midnight",), "Swaps go with a kiss at midnight."),
    c.Refuse: (_refuse, ("midnight", "resolutions"), "There's nothing to refuse."),
    c.StartResolutions: (resolutions.start, ("midnight",), "Resolutions start straight after midnight."),
    c.ChooseFirst: (resolutions.choose_first, ("resolutions",), "Resolutions come after midnight."),
    c.Resolve: (resolutions.resolve, ("resolutions",), "Resolutions come after midnight."),
    c.Pledge: (resolutions.pledge, ("resolutions",), "Pledges are made against a Resolution."),
    c.Settle: (resolutions.settle, ("resolutions",), "No Resolution is open."),
    c.WordDownside: (resolutions.word_downside, ("resolutions", "over"), "No Resolution is waiting for its catch."),
    c.NextYear: (resolutions.next_year, ("resolutions",), "The year ends after its Resolutions."),
}
ASIDES = (
    c.Amend,
    c.Shuffle,
    c.NameCharacter,
    c.RecordFact,
    c.StrikeFact,
    c.Reword,
    c.PayWith,
    c.KeepTime,
    c.Seat,
    c.Vote,
)
_IN_A_CHALLENGE = (*ASIDES, c.Yield, c.Counter, c.Oppose, c.Void, c.Leave)
_MOVING_ON = (c.Stake, c.Invite, c.Pass, c.AddGuest, c.StartScene, c.SkipToMidnight, c.DeclareKiss)
_NOW: dict[Phase, str] = {
    "setup": "We're still setting up.",
    "arrival": "The party hasn't started yet.",
    "party": "It's {turn}'s turn to set up a Scene.",
    "scene": 'This one runs until someone says "end scene".',
    "claims": "We're at the claims.",
    "midnight": "It's time for kisses.",
    "resolutions": "We're making Resolutions.",
    "over": "The game is over.",
}


def decide(state: State, command: c.Command) -> list[e.Event]:
    ruling, view = Ruling(state, apply), state.view
    rule, phases, not_now = _CHAPTERS[type(command)]
    if view.phase != "setup" and (by := getattr(command, "by", None)) is not None:
        ruling.guest(by)
    urgent = isinstance(command, c.Decline) and command.for_safety
    if view.challenge and not urgent and not isinstance(command, _IN_A_CHALLENGE):  # DR14: the first caller only
        if view.motion:
            raise Refused(f"First the table has to vote on {view.challenge.by}'s Challenge.", Reason.WAITING)
        raise Refused(f"First {view.challenge.defender} has to answer {view.challenge.by}'s Challenge.", Reason.WAITING)
    if view.motion and not view.challenge and not isinstance(command, ASIDES):
        ruling.emit(e.MotionChanged(motion=None))
    if view.claim and isinstance(command, _MOVING_ON) and not claims.claimants(view):  # DR10
        claims.keep(ruling)
        _move_on(ruling)
    if ruling.view.phase not in phases:
        raise Refused(f"{not_now} {_where(ruling.view)}".strip(), Reason.PHASE)
    rule(ruling, command)
    _move_on(ruling)
    return ruling.events


def _where(view: View) -> str:
    if waiting := claims.claimants(view):
        return f"{waiting[0]} still has {named(claims.unclaimed(view, waiting[0]))} to claim or discard."
    return (
        "Midnight has struck." if view.phase == "midnight" and view.toasted else _NOW[view.phase].format(turn=view.turn)
    )


def _move_on(ruling: Ruling) -> None:
    """Whatever follows with no choice to be made."""
    view = ruling.view
    if view.challenge:
        return
    if view.phase == "scene" and view.scene and not set(view.scene.guests) & set(view.present):
        ruling.emit(e.SceneEnded())
    if view.claim and len(view.present) == 1:  # DR35: there is nobody to agree.
        claims.keep(ruling)
    if ruling.view.phase == "claims" and not any(player.stake for player in ruling.view.players.values()):
        ruling.emit(e.ClaimsEnded())
        if not view.last_minute:
            scene.pass_left(ruling, str(view.turn))
    if ruling.view.phase == "party" and view.last_minute:
        ruling.emit(e.MidnightCame())
    elif ruling.view.phase == "party":
        scene.skip_if_unable(ruling)
    elif view.phase == "resolutions":
        resolutions.skip_if_unable(ruling)
