"""Says what has just happened. It sees the public view, and no event's face-down cards."""

from agent.games.decade import claim_advice, coaching, moments, notes, wording, years
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import counted, named
from rules.decade.resolutions import leaders
from rules.decade.sheet import YEARS
from rules.decade.state import Challenge, Outcome, Resolution, Scene, View, clock
from rules.game import Frozen, listed


def tell(tx: PublicTransaction, event: e.Event, before: View, view: View, command: Frozen) -> None:
    match event:
        case e.CardsMoved():
            _cards(tx, event, view, command)
        case e.DeckBuilt() if isinstance(command, c.Begin | c.NextYear):
            tx.note(notes.YEAR_BEGAN, tx.position)
            tx.note(notes.GREETING, None)
            years.announce(tx, view)
        case e.DeckBuilt():
            _new_deck(tx, view)
        case e.Reshuffled() if view.setup.cards == "physical":
            tx.say("reshuffle")
        case e.SetUp() if before.host and before.host != view.host:
            tx.say("new_host", name=view.host)
            if view.year > 1 or view.phase != "arrival":  # D5, D34
                tx.say("new_host_story")
        case e.PresenceChanged():
            occasion = {"present": "back", "away": "left", "removed": "removed"}[event.presence]
            if event.presence != "away" or isinstance(command, c.Leave):
                tx.say(occasion, name=event.player, character=view.players[event.player].called)
        case e.DoorsOpened():
            tx.say("doors_open")
        case e.Arrived() if not view.setup.practice:
            tx.say("picked_up", name=event.player, cards=counted(view.players[event.player].hand))
        case e.PartyStarted():
            tx.say("party_started")
            if view.setup.minutes != 60:
                tx.say("short_hour", minutes=view.setup.minutes)
            if view.year == YEARS:
                tx.say("farewell_cue")
        case e.TurnPassed() if isinstance(command, c.Pass):
            tx.say("passed", name=command.by)
        case e.CastChanged() if event.scene:
            _cast(tx, before.scene or Scene(starter=event.scene.starter), event.scene, view)
        case e.SceneBegan():
            occasion = "scene_under_way" if tx.in_character else "scene_began"
            tx.say(occasion, names=listed(event.scene.guests), ends=clock(event.scene.ends))
        case e.SceneEnded():
            tx.say("scene_cut" if event.cut else "scene_ended")
        case e.ChallengeMade():
            _challenge(tx, event.challenge, view)
        case e.ChallengeSettled():
            _outcome(tx, event.outcome, view, command)
        case e.ChallengeVoided() if before.challenge or not before.outcome:
            tx.say("withdrawn")
        case e.ChallengeVoided() if before.outcome:
            sides = filter(None, (before.outcome.winner, before.outcome.loser))
            coaching.say(tx, "voided", tally=wording.hands(view, sides))
        case e.MotionChanged() if isinstance(command, c.MoveOn):
            tx.say("vote_dropped")
        case e.MotionDecided():
            tx.say("carried" if event.carried else "not_carried")
        case e.ClaimKept():
            tx.say(
                "kept" if _just_agreed(view, command) else "kept_by",
                name=event.claim.by,
                cards=named(event.claim.cards),
            )
        case e.ClaimMade() if len(view.present) > 1:
            tx.say("claims", name=event.claim.by, cards=named(event.claim.cards))
            claim_advice.volunteer(tx, view, event.claim.by, event.claim.cards)
            tx.say("agreed")
        case e.ObjectionChanged() if event.objection and isinstance(command, c.LetStand):
            tx.say("not_seconded", name=command.by, names=listed(moments.to_second(view), "or"))
        case e.ObjectionChanged() if before.objection and isinstance(command, c.LetStand | c.MoveOn):
            tx.say("objection_dropped", name=before.objection.claimant, card=before.objection.card)
        case e.ObjectionChanged() if event.objection and len(view.present) > 2:
            tx.say("objection", name=event.objection.claimant, card=event.objection.card)
        case e.ClaimLost():
            tx.say("conceded" if isinstance(command, c.Discard) else "lost", name=event.claimant, card=event.card)
        case e.ClaimsEnded() if view.scene is None and before.scene:
            if scorers := [name for name in before.scene.guests if any(by == name for by, _ in view.reversible)]:
                tx.say("points", tally=wording.points(view, scorers))
                tx.say_once("coach_points")
        case e.LastMinute():
            tx.say("last_minute")
        case e.KissChanged() if isinstance(command, c.DeclareKiss):
            _kiss(tx, event.player, view)
        case e.Toasted():
            tx.say("countdown")
            if not before.setup.house_rules.unstoppable_clock or view.kisses:
                tx.say("aftermath")
        case e.SwapChanged() if event.swap:
            swap = event.swap
            tx.say("swap_offered", name=swap.by, partner=swap.partner, give=named(swap.give), take=named(swap.take))
        case e.SwapChanged() if isinstance(command, c.Refuse | c.MoveOn):
            tx.say("swap_refused")
        case e.ResolutionsBegan():
            _scores(tx, view)
        case e.ResolutionChanged():
            _resolution(tx, event.resolution, view, command)
        case e.ResolutionSettled():
            _settled(tx, event.resolution, before)
        case e.GameEnded():
            if view.setup.reason:
                tx.say("parted", reason=view.setup.reason)
            dates = {"first": view.setup.premise.year, "date": view.date}
            if view.setup.practice:
                coaching.say(tx, "practice_over")
            else:
                tx.say("game_over", count=counted(len(years.come_true(view)), "Resolution"), **dates)


def _just_agreed(view: View, command: Frozen) -> bool:
    return isinstance(command, c.Agree) and not view.objection


def _new_deck(tx: PublicTransaction, view: View) -> None:
    if view.setup.cards == "physical":
        years.list_deck(tx, view)
    else:
        tx.say("new_deck", count=view.draw)


def _cards(tx: PublicTransaction, moved: e.CardsMoved, view: View, command: Frozen) -> None:
    (source, giver), (target, taker) = moved.source, moved.target
    if target == "stake":
        tx.say("staked", name=giver, cards=named(moved.cards))
    elif (source, target) == ("stake", "hand"):
        tx.say("unstaked", name=giver, cards=named(moved.cards))
    elif source == "kept" and isinstance(command, c.Discard | c.PayOnlyChoice) and view.luck(giver) != "undeclared":
        tx.say("lonely_paid", name=giver, card=moved.cards[0], points=counted(view.players[giver].points, "point"))
    elif source == "hand" and isinstance(command, c.DiscardGains):
        tx.say("gains_discarded", name=giver, cards=counted(moved.count), hand=view.players[giver].hand)
    elif (source, target) == ("hand", "hand") and isinstance(command, c.Void) and view.setup.cards == "physical":
        tx.say("hand_over", name=giver, other=taker, cards=counted(moved.count))
    elif (source, target) == ("hand", "discard") and isinstance(command, c.Void) and view.setup.cards == "physical":
        tx.say("gains_discarded", name=giver, cards=counted(moved.count), hand=view.players[giver].hand)
    elif source == "draw" and not view.draw and not view.discard and taker:
        tx.say("deck_empty")


def _cast(tx: PublicTransaction, was: Scene, scene: Scene, view: View) -> None:
    for name in view.players:
        if name in scene.guests and name not in was.guests:
            tx.say("added" if name == scene.added else "waved_in" if name in scene.waved_in else "joined", name=name)
        elif name in scene.declined and name not in was.declined and name in view.present:
            tx.say("declined_scene", name=name)
    for npc, player in scene.npcs.items():
        if player and was.npcs.get(npc) != player:
            draws = scene.entrances != was.entrances and view.draw + view.discard
            occasion = "npc_shared" if player in scene.guests else "npc_taken" if draws else "npc_taken_plain"
            tx.say(occasion, name=player, npc=npc)


def _challenge(tx: PublicTransaction, challenge: Challenge, view: View) -> None:
    if not (defender := challenge.defender):
        return
    values = {"name": challenge.by, "defender": defender, "bid": challenge.bid, "npc": challenge.npc}
    if view.players[defender].simulated:
        tx.say("challenge_plain", **values)
    elif challenge.npc:
        tx.say("challenge_npc", **values)
    elif view.players[defender].hand <= challenge.bid:
        coaching.say(tx, "challenge_unbeatable", **values)
    else:
        tx.say("challenge", more=challenge.bid + 1, **values)
        if not view.setup.practice:
            tx.say_once("coach_challenge")


def _outcome(tx: PublicTransaction, outcome: Outcome, view: View, command: Frozen) -> None:
    challenge, winner = outcome.challenge, outcome.winner
    values = {"winner": winner, "loser": outcome.loser, "paid": outcome.paid, "npc": challenge.npc}
    if not challenge.npc:
        tally = wording.hands(view, (challenge.by, str(challenge.defender)))
        coaching.say(tx, "yielded" if outcome.upheld else "countered", tally=tally, **values)
        if view.setup.cards == "physical":
            tx.say("hand_over", name=winner, other=outcome.loser, cards=counted(outcome.paid))
    elif not outcome.upheld:
        tx.say("npc_opposed", **values)
    else:
        tx.say(
            "npc_outvoted" if isinstance(command, c.Vote) else "npc_yielded" if outcome.paid else "program_yields",
            **values,
        )
    if winner and not view.players[winner].simulated:
        if outcome.paid and not challenge.npc and view.setup.cards == "virtual" and not view.setup.practice:
            coaching.say_once(tx, "coach_pay")
        if not challenge.kiss:
            tx.say("narrate", name=winner)
            tx.note(notes.CALLED_ON, winner)


def _kiss(tx: PublicTransaction, name: str, view: View) -> None:
    kiss, luck = view.kisses[name], view.luck(name)
    if luck == "kissed":
        tx.say("kiss_npc" if kiss.npc else "kiss_pair", name=name, npc=kiss.npc, partner=kiss.partner)
    elif luck == "alone":
        tx.say("kiss_nobody", name=name)
    elif luck == "rejected":
        tx.say("kiss_if_willing", name=name, partner=kiss.partner)
    elif sum(view.luck(each) == "waiting" for each in view.kisses) > 1:  # The question that follows may be another's.
        tx.say("kiss_offered", name=name, partner=kiss.partner)


def _scores(tx: PublicTransaction, view: View) -> None:
    scorers = [name for name in view.present if view.players[name].points]
    scorers.sort(key=lambda name: -view.players[name].points)
    tx.say("points" if scorers else "no_points", tally=wording.points(view, scorers))
    if len(tied := leaders(view)) > 1 and not view.setup.practice:
        tx.say("tie", names=listed(tied), host=view.host)


def _resolution(tx: PublicTransaction, made: Resolution | None, view: View, command: Frozen) -> None:
    if not made:
        tx.say("resolution_withdrawn")
    elif isinstance(command, c.Pledge) and not command.count and not made.pledges:
        tx.say("lets_it_stand", name=command.by)
    elif isinstance(command, c.Pledge):
        total = sum(made.pledges.values())
        occasion = ("pledged", "pledged_catch", "pledged_cancel")[min(2, total // made.strength)]
        tx.say(occasion, name=command.by, count=command.count or "nothing", total=total, needed=made.strength)
    elif isinstance(command, c.Resolve):
        times = min(2, opposition(view, made) // made.strength)
        occasion = ("resolution_plain", "resolution_catch_only", "resolution")[times]
        costs = {"strength_cards": counted(made.strength), "double": 2 * made.strength}
        tx.say(occasion, strength=made.strength, text=wording.resolution(view, made), **costs)


def opposition(view: View, made: Resolution) -> int:
    """The most that could be pledged against it."""
    return sum(view.players[name].hand for name in view.present if name != made.player)


def _settled(tx: PublicTransaction, made: Resolution, before: View) -> None:
    if made.result == "stands":
        if before.resolution and before.resolution.pledges:
            tx.say("stands_returned")
        else:
            coaching.say(tx, "stands")
        return
    tally = ", ".join(f"{name} {count}" for name, count in made.pledges.items())
    tx.say(str(made.result), tally=tally)
