"""Challenges (D28 to D33)."""

from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import Cards, check_held, counted
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.state import Challenge, Motion, Outcome, State, View
from rules.game import Refused


def aimed(view: View, by: str, target: str) -> Challenge:
    """Who would defend, and whether as an NPC. Someone outside the Scene speaks in it only as their NPC."""
    scene = view.scene if view.phase == "scene" else None
    npcs = scene.npcs if scene else {}
    if target in view.seated:
        played = [npc for npc, player in npcs.items() if player == target]
        outside = scene and target not in scene.guests and played
        return Challenge(by=by, defender=target, npc=played[-1] if outside else None, kiss=view.phase == "midnight")
    if not scene or target not in npcs:
        raise Refused(f"Nobody has taken {target}, so Challenge the player who spoke for them.", Reason.UNKNOWN)
    return Challenge(by=by, defender=npcs[target], npc=None if npcs[target] in scene.guests else target)  # DR18


def make(ruling: Ruling, command: c.MakeChallenge) -> None:
    view, player = ruling.view, ruling.guest(command.by)
    challenge = aimed(view, command.by, command.target).but(statement=command.statement)
    if challenge.defender == player.name:
        raise Refused("You can't Challenge yourself.", Reason.YOUR_OWN)
    if challenge.defender:
        ruling.guest(challenge.defender)
    if view.toasted:  # D40
        raise Refused("Challenges closed at midnight.", Reason.LATE)
    if challenge.kiss:
        _check_kiss(view, command.target)
    elif command.statement is not None and command.statement in view.challenged:
        raise Refused("That has been Challenged once already, and the result stands.", Reason.DONE)  # DR14
    if not challenge.npc:
        if not player.hand:
            raise Refused(
                f"{player.name} has no cards to bid. Only an NPC can be Challenged for nothing.", Reason.FEW_CARDS
            )
        if not 1 <= command.bid <= player.hand:  # DR13
            raise Refused(f"{player.name} can bid from 1 to {player.hand}, out of the hand.", Reason.BAD_BID)
        challenge = challenge.but(bid=command.bid)
    ruling.emit(e.ChallengeMade(challenge=challenge))
    if not challenge.defender:  # DR19
        settle(ruling, upheld=True)


def _check_kiss(view: View, name: str) -> None:
    kiss = view.kisses.get(name)
    if not kiss or not kiss.npc:  # DR24
        raise Refused("In the last minute, only a kiss with an NPC can be Challenged.", Reason.BAD_KISS)
    if kiss.challenged:
        raise Refused("That kiss has been Challenged once already.", Reason.DONE)


def _defended(ruling: Ruling, by: str) -> Challenge:
    challenge = ruling.view.challenge
    if not challenge:
        raise Refused("There's no Challenge open.", Reason.NOT_OPEN)
    if ruling.view.motion:
        raise Refused("The table is voting on it.", Reason.WAITING)
    if by != challenge.defender:
        raise Refused(f"It's for {challenge.defender} to answer this Challenge.", Reason.NOT_YOURS)
    return challenge


def give_way(ruling: Ruling, command: c.Yield) -> None:
    challenge = _defended(ruling, command.by)
    if challenge.npc:  # D28
        settle(ruling, upheld=True, paid=ruling.draw(command.by, 1))
    else:  # D30
        _win_by_paying(ruling, challenge.by, command.by, challenge.bid)


def counter(ruling: Ruling, command: c.Counter) -> None:
    challenge, hand = _defended(ruling, command.by), ruling.view.players[command.by].hand
    if challenge.npc:
        raise Refused('An NPC doesn\'t bid. Say "I yield" to draw a card, or "I oppose".', Reason.BAD_BID)
    if hand <= challenge.bid:
        raise Refused(
            f'{command.by} has {counted(hand)} in hand, and can\'t beat {challenge.bid}. Say "I yield".', Reason.BAD_BID
        )
    if not challenge.bid < command.bid <= hand:  # D31
        raise Refused(f"A counter has to beat {challenge.bid}, and {command.by} can go up to {hand}.", Reason.BAD_BID)
    _win_by_paying(ruling, command.by, challenge.by, command.bid)


def oppose(ruling: Ruling, command: c.Oppose) -> None:
    view, challenge = ruling.view, _defended(ruling, command.by)
    if not challenge.npc:
        raise Refused(
            f'To oppose, outbid {challenge.bid}: "I counter with {challenge.bid + 1}". Or yield.', Reason.BAD_BID
        )
    if view.setup.house_rules.npc_challenges_go_to_a_vote:
        ruling.emit(e.MotionChanged(motion=Motion(what="npc", subject=challenge.npc, voters=view.voters())))
    else:
        settle(ruling, upheld=False)  # DR15


def _win_by_paying(ruling: Ruling, winner: str, loser: str, count: int) -> None:
    assert ruling.view.challenge
    cards = ruling.pay(winner, ("hand", loser), count)
    settle(ruling, upheld=winner == ruling.view.challenge.by, paid=count)
    if cards:
        ruling.emit(e.PaymentMade(cards=cards))


def settle(ruling: Ruling, *, upheld: bool, paid: int = 0) -> None:
    view, challenge = ruling.view, ruling.view.challenge
    assert challenge
    outcome = Outcome(challenge=challenge, upheld=upheld, paid=paid)
    gains = view.players[outcome.loser].gains if outcome.loser else ()
    ruling.emit(e.ChallengeSettled(outcome=outcome.but(earlier_gains=sum(gains))))
    if paid and outcome.loser:
        ruling.emit(e.GainsChanged(player=outcome.loser, gains=(*gains, paid)))
    if challenge.kiss and challenge.defender:
        kiss = view.kisses[challenge.defender].but(challenged=True, negated=upheld)
        ruling.emit(e.KissChanged(player=challenge.defender, kiss=kiss))


def just_paid(state: State, name: str) -> Cards:
    """Cards that this player handed over, and may still exchange for others."""
    return state.faces.paid if state.view.outcome and state.view.outcome.winner == name else ()


def pay_with(ruling: Ruling, command: c.PayWith) -> None:
    name, paid = ruling.guest(command.by).name, just_paid(ruling.state, command.by)
    if not ruling.virtual:
        raise Refused("The cards are in your own hands, so hand over whichever you like.", Reason.REAL_CARDS)
    check_held(name, ruling.state.faces.hands.get(name, ()) + paid, command.cards)
    ruling.emit(e.CardsSpared(player=name, cards=command.cards))
    if paid and (outcome := ruling.view.outcome) and outcome.loser:
        ruling.move(("hand", outcome.loser), ("hand", name), paid)
        ruling.emit(e.PaymentMade(cards=ruling.pay(name, ("hand", outcome.loser), len(paid))))


def void(ruling: Ruling, command: c.Void) -> None:
    """An open Challenge is dropped, by its maker or the Host. The Host can also unwind the last one."""
    view, outcome = ruling.view, ruling.view.outcome
    if not view.challenge or command.by != view.challenge.by:
        ruling.host_only(command.by, "void a Challenge")
    if not view.challenge:
        if not outcome or view.toasted:
            raise Refused("There's no Challenge to void.", Reason.NOT_OPEN)
        _unwind(ruling, outcome)
    if view.motion:
        ruling.emit(e.MotionChanged(motion=None))
    ruling.emit(e.ChallengeVoided())


def _unwind(ruling: Ruling, outcome: Outcome) -> None:
    view, challenge, loser = ruling.view, outcome.challenge, outcome.loser
    if loser and (gained := sum(view.players[loser].gains) - outcome.earlier_gains) > 0:
        returned = not challenge.npc and outcome.winner in view.seated
        _forfeit(ruling, loser, gained, ("hand", str(outcome.winner)) if returned else e.DISCARD)
    if challenge.kiss and (kiss := view.kisses.get(str(challenge.defender))):
        ruling.emit(e.KissChanged(player=str(challenge.defender), kiss=kiss.but(negated=False)))


def discard_gains(ruling: Ruling, command: c.DiscardGains) -> None:
    ruling.host_only(command.by, "make a player discard")
    player = ruling.guest(command.player)
    if not player.gains:
        raise Refused(f"{player.name} has gained no cards from a Challenge this year.", Reason.BAD_COUNT)
    if command.count is not None and not 1 <= command.count <= sum(player.gains):
        raise Refused(
            f"{player.name} has gained {counted(sum(player.gains))} from Challenges this year.", Reason.BAD_COUNT
        )
    _forfeit(ruling, player.name, command.count or player.gains[-1], e.DISCARD)


def _forfeit(ruling: Ruling, name: str, count: int, to: e.Zone) -> None:
    """The newest cards in the hand, as far as it goes."""
    player, hand = ruling.view.players[name], ruling.state.faces.hands.get(name, ())
    gains = list(player.gains)
    for _ in range(min(count, sum(gains))):
        gains[-1:] = [gains[-1] - 1] * (gains[-1] > 1)
    count = min(count, player.hand)
    ruling.pay(name, to, count, hand[len(hand) - count :])
    ruling.emit(e.GainsChanged(player=name, gains=tuple(gains)))
