"""Claiming the Stakes (D24, DR10, DR11)."""

from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import Cards, Emotion, holds, named, without
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.state import Claim, Objection, View
from rules.game import Refused


def unclaimed(view: View, name: str) -> Cards:
    if view.phase != "claims":  # Any Stake on the table belongs to a Scene that is still to be played.
        return ()
    claimed = view.claim.cards if view.claim and view.claim.by == name else ()
    return without(view.players[name].stake, claimed)


def claimants(view: View) -> list[str]:
    """Those with cards still to claim, in the order that they are prompted: a card each, going left."""
    if view.phase != "claims" or not view.scene:
        return []
    order = view.going_left(view.last_claimant or view.scene.starter)
    if not view.last_claimant:
        order.sort(key=lambda name: name != view.turn)
    return [name for name in order if unclaimed(view, name)]


def contestable(view: View) -> list[tuple[str, Emotion]]:
    """What can be objected to, the latest first."""
    pending = [(view.claim.by, card) for card in view.claim.cards] if view.claim else []
    return list(dict.fromkeys([*pending, *reversed(view.reversible)]))


def judges(view: View, but: str) -> tuple[str, ...]:
    """DR11. A practice has to show an objection, so there the simulated Guests count."""
    return tuple(name for name in view.present if name != but) if view.setup.practice else view.voters(but)


def make(ruling: Ruling, command: c.MakeClaim) -> None:
    _check_staked(ruling, command.by, command.cards)
    keep(ruling)
    ruling.emit(e.ClaimMade(claim=Claim(by=command.by, cards=command.cards)))


def _check_staked(ruling: Ruling, name: str, cards: Cards) -> None:
    left = unclaimed(ruling.view, ruling.guest(name).name)
    if not cards or not holds(left, cards):
        raise Refused(f"{name} has {named(left)} left to claim.", Reason.NOT_HELD)


def keep(ruling: Ruling) -> None:
    if claim := ruling.view.claim:
        ruling.move(("stake", claim.by), ("kept", claim.by), claim.cards)
        ruling.emit(e.ClaimKept(claim=claim))


def agree(ruling: Ruling, by: str | None) -> None:
    view, claim = ruling.view, ruling.view.claim
    assert claim
    if by == claim.by:
        raise Refused("Someone else has to agree to your claim.", Reason.YOUR_OWN)
    if by and view.objection and view.objection.by == by:
        ruling.emit(e.ObjectionChanged(objection=None))
    keep(ruling)


def object_to(ruling: Ruling, command: c.Object) -> None:
    view = ruling.view
    if (command.claimant, command.card) not in contestable(view):
        raise Refused(
            f"{command.claimant} has no claim to {command.card} that is still open to objection.", Reason.NOT_OPEN
        )
    if command.by == command.claimant:
        raise Refused(f'It\'s your own claim. To give it up, say "I discard {command.card}".', Reason.YOUR_OWN)
    _check_human(view, command.by)
    objection = Objection(by=command.by, claimant=command.claimant, card=command.card)
    earlier = view.objection
    if earlier and (earlier.claimant, earlier.card) == (command.claimant, command.card) and earlier.by != command.by:
        second(ruling, c.Second(by=command.by))
        return
    ruling.emit(e.ObjectionChanged(objection=objection))
    if len(judges(view, but=command.claimant)) <= 1:  # DR35: there is nobody to second it.
        _lose(ruling, objection.claimant, objection.card)


def second(ruling: Ruling, command: c.Second) -> None:
    if not (objection := ruling.view.objection):
        raise Refused('There\'s no objection to second. Someone says "I object" first.', Reason.NOT_OPEN)
    if command.by and command.by in (objection.by, objection.claimant):
        whose = "objection" if command.by == objection.by else "claim"
        raise Refused(f"It's your own {whose}, so a third player has to second.", Reason.YOUR_OWN)
    _check_human(ruling.view, command.by)
    _lose(ruling, objection.claimant, objection.card)


def seconders(view: View, objection: Objection) -> list[str]:
    """The people who could second it, and haven't said that they won't."""
    return [name for name in view.voters(but=objection.claimant) if name not in (objection.by, *objection.passed)]


def let_stand(ruling: Ruling, command: c.LetStand) -> None:
    """The card is Kept once the objector gives way, or nobody is left to second."""
    view = ruling.view
    if not (objection := view.objection):
        raise Refused("There's no objection to answer.", Reason.NOT_OPEN)
    if command.by == objection.claimant:
        raise Refused("It's your own claim, so the others decide.", Reason.YOUR_OWN)
    if command.by and command.by != objection.by:
        objection = objection.but(passed=tuple(dict.fromkeys((*objection.passed, command.by))))
        if seconders(view, objection):
            ruling.emit(e.ObjectionChanged(objection=objection))
            return
    ruling.emit(e.ObjectionChanged(objection=None))
    if view.claim and view.claim.by == objection.claimant and objection.card in view.claim.cards:
        keep(ruling)


def _check_human(view: View, by: str | None) -> None:
    if by and by not in judges(view, but=""):
        raise Refused("Only the people at the table judge a claim.", Reason.NO_VOTE)


def _lose(ruling: Ruling, name: str, card: Emotion) -> None:
    claim = ruling.view.claim
    pending = claim is not None and claim.by == name and card in claim.cards
    ruling.move(("stake" if pending else "kept", name), e.DISCARD, (card,))
    ruling.emit(e.ClaimLost(claimant=name, card=card, why="seconded" if pending else "reversed"))
    if pending:
        keep(ruling)  # The rest of a whole Stake met no objection.


def concede(ruling: Ruling, command: c.Discard) -> None:
    view, name, card = ruling.view, command.by, command.card
    disputed = view.objection and (view.objection.claimant, view.objection.card) == (name, card)
    if (name, card) in contestable(view) and (disputed or card not in unclaimed(view, name)):
        _lose(ruling, name, card)
        return
    if view.phase != "claims":
        raise Refused("Cards are discarded at the claims, or for want of a kiss.", Reason.PHASE)
    _check_staked(ruling, name, (card,))
    keep(ruling)
    ruling.move(("stake", name), e.DISCARD, (card,))
    ruling.emit(e.ClaimLost(claimant=name, card=card, why="conceded"))
