"""The next state. Events carry their outcomes, so there is no ruling here.

Words that the table has struck out are blank in the events that held them, and what was only those words is left out.
"""

from typing import assert_never

from rules.decade import events as e
from rules.decade.cards import without, without_first
from rules.decade.sheet import Player, Presence
from rules.decade.state import LAST_MINUTE, MIDNIGHT, THE_HOUR, Faces, Resolution, State, View


def apply(state: State, event: e.Event) -> State:
    # A physical deck may be replacing a virtual one, whose faces then have to go.
    tracked = state.view.setup.cards == "virtual" or event.kind == "deck_built"
    return state.but(view=_seen(state.view, event), faces=_hidden(state.faces, event) if tracked else state.faces)


def elapse(state: State, seconds: int) -> State:
    """The clock waits at 23:59 for the claims and the kisses (DR21)."""
    view = state.view
    if view.phase not in THE_HOUR or view.toasted:
        return state
    stop = (MIDNIGHT if view.setup.house_rules.unstoppable_clock else LAST_MINUTE) * view.setup.minutes
    return state.but(view=view.but(played=min(view.played + seconds, max(stop, view.played))))


def _seen(view: View, event: e.Event) -> View:
    match event:
        case e.CardsMoved():
            return _with_cards(_with_cards(view, event.source, event, -1), event.target, event, 1)
        case e.SetUp():
            return view.but(setup=event.setup)
        case e.Seated():
            return view.but(players=view.players | {event.player.name: event.player})
        case e.PresenceChanged():
            return _player(view, event.player, presence=event.presence)
        case e.CharacterNamed():
            return _player(view, event.player, character=event.character)
        case e.YearBegan():
            players = {name: _a_year_on(player, event) for name, player in view.players.items()}
            lasting = View(setup=view.setup, year=event.year, phase="arrival", socialising=event.socialising)
            return lasting.but(players=players, npcs=view.npcs, resolutions=view.resolutions)
        case e.DeckBuilt():
            return view.but(draw=event.count, discard=0)
        case e.Reshuffled():
            return view.but(draw=view.draw + view.discard, discard=0)
        case e.Shuffled() | e.CardsSpared() | e.PaymentMade():
            return view
        case e.DoorsOpened():
            return view.but(socialising=False)
        case e.FactRecorded() if not event.fact.text:
            return view
        case e.FactRecorded():
            return _player(view, event.about, facts=(*view.players[event.about].facts, event.fact))
        case e.FactStruck():
            facts = tuple(fact for fact in view.players[event.about].facts if fact.text != event.text)
            return _player(view, event.about, facts=facts)
        case e.Reworded():
            return _reworded(view, event) if event.old and event.new else view
        case e.Arrived():
            return _player(view, event.player, arrived=True)
        case e.PartyStarted():
            return view.but(phase="party", socialising=False)
        case e.TurnPassed():
            return _moved_on(view).but(turn=event.to, passed=event.passed, stakeless=event.stakeless)
        case e.CastChanged():
            return _moved_on(view).but(scene=event.scene)
        case e.NpcMet():
            return view.but(npcs=view.npcs | {event.npc.name: event.npc})
        case e.SceneBegan():
            return view.but(phase="scene", scene=event.scene, reversible=(), objection=None, last_claimant=None)
        case e.SceneEnded():
            for name in view.scene.guests if view.scene else ():
                view = _player(view, name, scenes=view.players[name].scenes + 1)
            return view.but(phase="claims")
        case e.ClaimsEnded():
            return view.but(phase="party", scene=None)
        case e.ChallengeMade():
            return view.but(challenge=event.challenge)
        case e.ChallengeSettled():
            challenged = (*view.challenged, event.outcome.challenge.statement)
            return view.but(challenge=None, outcome=event.outcome, challenged=challenged)
        case e.ChallengeVoided():
            challenged = view.challenged if view.challenge else view.challenged[:-1]
            return view.but(challenge=None, outcome=None, challenged=challenged)
        case e.GainsChanged():
            return _player(view, event.player, gains=event.gains)
        case e.MotionChanged():
            return view.but(motion=event.motion if event.motion and event.motion.subject else None)
        case e.MotionDecided():
            return view.but(motion=None)
        case e.ClaimMade():
            return view.but(claim=event.claim, last_claimant=event.claim.by, objection=None)
        case e.ClaimKept():
            kept = tuple((event.claim.by, card) for card in event.claim.cards)
            return _moved_on(view).but(claim=None, reversible=view.reversible + kept)
        case e.ObjectionChanged():
            return view.but(objection=event.objection)
        case e.ClaimLost():
            return _without_claim(view, event)
        case e.ClockSet():
            return view.but(played=event.played)
        case e.LastMinute():
            return view.but(last_minute=True)
        case e.MidnightCame():
            return view.but(phase="midnight", scene=None, turn=None)
        case e.KissChanged():
            return view.but(kisses=view.kisses | {event.player: event.kiss}, reversible=(), objection=None)
        case e.Toasted():
            return view.but(toasted=True)
        case e.SwapChanged():
            return view.but(swap=event.swap)
        case e.ResolutionsBegan():
            return view.but(phase="resolutions", swap=None, reversible=(), objection=None)
        case e.ResolutionChanged():
            return view.but(resolution=event.resolution if event.resolution and event.resolution.text else None)
        case e.ResolutionSettled():
            settled = event.resolution
            view = _player(view, settled.player, spent=view.players[settled.player].spent + settled.strength)
            return view.but(resolution=None, resolutions=(*view.resolutions, settled))
        case e.DownsideWorded():
            return _resolution(view, event.number, downside=event.text)
        case e.GameEnded():
            return view.but(phase="over", turn=None)
        case _:
            assert_never(event)


def _player(view: View, name: str, **changes: object) -> View:
    return view.but(players=view.players | {name: view.players[name].but(**changes)})


def _resolution(view: View, number: int, **changes: object) -> View:
    made = view.resolutions
    return view.but(resolutions=(*made[:number], made[number].but(**changes), *made[number + 1 :]))


def _moved_on(view: View) -> View:
    return view.but(objection=view.objection.but(lapsed=True)) if view.objection else view


def _reworded(view: View, event: e.Reworded) -> View:
    def mended(text: str) -> str:
        return event.new if text == event.old else text

    def theirs(made: Resolution) -> Resolution:
        return made.but(text=mended(made.text), downside=mended(made.downside)) if made.player == event.about else made

    facts = tuple(fact.but(text=mended(fact.text)) for fact in view.players[event.about].facts)
    view = view.but(resolution=view.resolution and theirs(view.resolution))
    return _player(view.but(resolutions=tuple(map(theirs, view.resolutions))), event.about, facts=facts)


def _a_year_on(player: Player, event: e.YearBegan) -> Player:
    lasting = Player(name=player.name, character=player.character, simulated=player.simulated)
    presence: Presence = "removed" if player.presence == "removed" else "present"
    return lasting.but(facts=player.facts, presence=presence, kept=player.kept if event.kept_persists else ())


def _with_cards(view: View, zone: e.Zone, moved: e.CardsMoved, sign: int) -> View:
    pile, name = zone
    if pile in ("draw", "discard"):
        return view.but(**{pile: getattr(view, pile) + sign * moved.count})
    held = getattr(view.players[name], pile)
    if pile == "hand":
        return _player(view, name, hand=held + sign * moved.count)
    return _player(view, name, **{pile: held + moved.cards if sign > 0 else without(held, moved.cards)})


def _without_claim(view: View, lost: e.ClaimLost) -> View:
    if lost.why == "conceded":
        return view.but(last_claimant=lost.claimant)
    if lost.why == "reversed":
        at = view.reversible.index((lost.claimant, lost.card))
        return view.but(objection=None, reversible=view.reversible[:at] + view.reversible[at + 1 :])
    assert view.claim
    rest = without(view.claim.cards, [lost.card])
    return view.but(objection=None, claim=view.claim.but(cards=rest) if rest else None)


def _hidden(faces: Faces, event: e.Event) -> Faces:
    match event:
        case e.DeckBuilt():
            return Faces(draw=event.cards)
        case e.Shuffled():
            return faces.but(draw=tuple(faces.draw[at] for at in event.riffle), riffle=event.riffle)
        case e.Reshuffled():
            return faces.but(draw=faces.draw + event.cards, discard=())
        case e.CardsSpared():
            return faces.but(spare=faces.spare | {event.player: event.cards})
        case e.PaymentMade():
            return faces.but(paid=event.cards)
        case e.ChallengeMade() | e.ResolutionsBegan():  # From here on, a choice of cards is for the next payment.
            return faces.but(paid=())
        case e.CardsMoved():
            (source, giver), (target, taker) = event.source, event.target
            if source == "draw":
                drawn = faces.drawn | {taker: faces.drawn.get(taker, ()) + event.cards}
                faces = faces.but(draw=without_first(faces.draw, event.cards), drawn=drawn)
            elif source == "hand":
                faces = faces.but(hands=faces.hands | {giver: without(faces.hands[giver], event.cards)})
            if target == "discard":
                faces = faces.but(discard=faces.discard + event.cards)
            elif target == "hand":
                faces = faces.but(hands=faces.hands | {taker: faces.hands.get(taker, ()) + event.cards})
            return faces.but(paid=()) if faces.paid and "hand" in (source, target) else faces
    return faces
