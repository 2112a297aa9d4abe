"""Whom the game is waiting for, and for what. It sees the public view only."""

from agent.games.decade import moments, notes, npc_context
from agent.language import meaning
from agent.session.history import Moment
from agent.session.memory import ANSWERED_UP_TO, TO
from agent.session.transaction import PublicTransaction
from rules.decade import midnight
from rules.decade.legal import forms
from rules.decade.sheet import FEWEST_FACTS
from rules.decade.state import View


def able_to(view: View, kind: str) -> list[str]:
    return [form.by for form in forms(view) if form.kind == kind and form.by]


def short_of_facts(view: View) -> list[str]:
    return [name for name in view.at_the_door if view.players[name].facts_earned(view.year) < FEWEST_FACTS]


def unstaked_starter(view: View) -> str | None:
    """One who has asked others in, and without whose Stake the Scene can't start."""
    scene = view.scene if view.phase == "party" and not view.stakeless else None
    return scene.starter if scene and not view.players[scene.starter].stake else None


def invited(view: View) -> list[str]:
    """Those who have still to say whether they will join."""
    return view.scene.undecided if view.scene and view.phase == "party" else []


def hears_acting() -> bool:
    """Without the reader, a Scene has to be started by its phrase."""
    return "play" in meaning.readers


def stakes_are_down(tx: PublicTransaction, view: View) -> bool:
    """A starter who has asked nobody yet may only be setting the scene."""
    if (
        not (scene := view.scene)
        or not able_to(view, "start_scene")
        or scene.undecided
        or view.motion
        or moments.call(tx)
    ):
        return False
    return not to_stake(tx, view) and bool(scene.invited or scene.added or scene.npcs or not view.present[1:])


def to_stake(tx: PublicTransaction, view: View) -> list[str]:
    """Those who were asked into the Scene, and have still to answer, to Stake, or to say that they won't."""
    if not (scene := view.scene) or view.phase != "party":
        return []
    players = (view.players[name] for name in scene.guests if name != scene.starter)
    owing = [each.name for each in players if each.hand and not each.stake]
    return [*scene.undecided, *(name for name in owing if name not in tx.recall(notes.NO_STAKE))]


def to_speak(tx: PublicTransaction, view: View) -> list[str]:
    """Whoever we have just asked for a line of the story, unless something more pressing has come up."""
    name = tx.recall(notes.CALLED_ON)
    return [name] if name and view.phase in ("party", "scene") and not moments.hold(tx, view) else []


def suitor(view: View, name: str) -> str | None:
    return next(
        (each for each, kiss in view.kisses.items() if kiss.partner == name and view.luck(each) == "waiting"), None
    )


def to_declare(view: View) -> list[str]:
    """In the order that they are asked: whoever is being waited for, then from the Host's seat."""
    undeclared = midnight.undeclared(view)
    return sorted(
        (name for name in (view.host, *view.going_left(view.host)[:-1]) if name in undeclared),
        key=lambda name: not suitor(view, name),
    )


def to_discard(view: View) -> list[str]:
    """The unkissed who have a choice of card. The others lose theirs when Resolutions begin."""
    return [name for name in midnight.lonely(view) if len(set(view.players[name].kept)) > 1]


def asked(view: View) -> list[str]:
    """Those who owe a yes or a no, outside votes and claims."""
    if view.swap:
        return [view.swap.partner]
    if view.resolution:
        return list(view.resolution.consents)
    if view.phase == "midnight":
        return [name for name in to_declare(view) if suitor(view, name)]
    return invited(view)


def for_consent(tx: PublicTransaction, view: View, by: str | None, *, agrees: bool, bare: bool) -> bool:
    """Whether anything has been put to this speaker. A bare yes or no is otherwise just talk."""
    if view.motion:
        return by in (None, *view.motion.silent) or not bare
    if view.challenge:
        return False
    if claim := view.claim:
        third = not view.objection or by is None or by != view.objection.by
        return not bare or (by != claim.by and third)
    if tx.recall(notes.TOAST_AT) and view.phase == "midnight" and not view.toasted and not midnight.undeclared(view):
        return not agrees
    names = asked(view)
    return bool(names) and (by in (None, *names) or (not bare and view.phase != "party"))


def unanswered(tx: PublicTransaction, view: View) -> list[Moment]:
    """What has been said to those whom we speak for, since we last spoke."""
    cast, done = npc_context.ours(view), tx.recall(ANSWERED_UP_TO)
    if not cast or view.challenge or moments.call(tx):
        return []
    lately = [moment for moment in tx.story(4) if moment.position > done and not moment.ours]
    theirs = [moment for moment in lately if TO.of(moment.gist) in cast]
    return theirs if theirs and theirs[-1] is lately[-1] else []
