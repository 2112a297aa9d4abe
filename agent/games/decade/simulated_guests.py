"""The simulated Guests of a practice. Each decides from the public view and its own hand, and nothing else."""

from dataclasses import replace

from agent.games.decade import coaching, moments, notes, npc_context, npc_speech, waiting
from agent.session.topic_filter import chosen
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.decade import claims, midnight, resolutions
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import Cards, Emotion, named, score, without
from rules.decade.state import LAST_SCENE, Challenge, Scene, View
from rules.game import Frozen, listed

# The first Scene's lesson, step by step.
ANSWER, PROVOKE, CHALLENGE, ASSERT, DEFEND, FINISH = range(6)
_COUNTERS = 0.35  # how often a Guest who can afford to does
_SHORTEST_MOMENT = 3  # words


def lesson(tx: PublicTransaction) -> int:
    return tx.recall(notes.LESSON)


def partner(tx: PublicTransaction, view: View) -> str | None:
    """The player whom the Guests are talking to. A line in an unknown voice is taken as theirs."""
    people = [name for name in (view.scene.guests if view.scene else ()) if name in view.people]
    return next((name for name in (tx.recall(notes.CALLED_ON), *people) if name in people), None)


def act(tx: PublicTransaction, view: View, name: str, to: str | None = None, words: str = "") -> None:
    """In the lesson, only the first Staked card is acted, so that there is a weak claim to object to."""
    stake = view.players[name].stake
    fresh = [card for card in stake if card not in _shown(tx, name)]
    feeling = next(iter(stake if not coaching.has_said(tx, "lesson.done") else fresh or stake), None)
    npc_speech.portray(tx, replace(npc_context.role(tx, view, name, to, words), feeling=feeling))
    if feeling:
        tx.note(notes.SHOWN, (*tx.recall(notes.SHOWN), (name, feeling)))


def react(tx: PublicTransaction, event: e.Event, view: View) -> None:
    if isinstance(event, e.SceneBegan):
        tx.note(notes.SHOWN, None)
        if cast := npc_context.simulated(view):
            tx.note(notes.CALLED_ON, person := partner(tx, view))
            act(tx, view, cast[0], person)
            cards = named(view.players[person].stake) if person and view.players[person].stake else "feelings"
            if tx.aloud and not coaching.has_said(tx, "lesson.answer"):
                tx.say_once("lesson.answer_aloud", cards=cards)
            elif not tx.has_said("lesson.answer_aloud"):
                coaching.say_once(tx, "lesson.answer", cards=cards)
    elif isinstance(event, e.ChallengeSettled) and (winner := event.outcome.winner):
        if view.players[winner].simulated:
            tx.narrate("guest.denies" if event.outcome.upheld else "guest.wins", winner)
            tx.note(notes.CALLED_ON, event.outcome.loser)
        if lesson(tx) <= CHALLENGE and (cast := npc_context.simulated(view)):
            coaching.say(tx, "lesson.assert", guest=cast[0])
            tx.note(notes.LESSON, ASSERT)
        elif lesson(tx) == DEFEND:
            coaching.say(tx, "lesson.finish")
            tx.note(notes.LESSON, FINISH)
    elif isinstance(event, e.ClaimsEnded) and tx.recall(notes.SHOWN):
        coaching.say_once(tx, "lesson.done")


def choose(tx: PublicTransaction, view: View, name: str, hand: Cards) -> Frozen | None:
    if view.challenge:
        return _defend(tx, view.challenge, name, hand) if view.challenge.defender == name and not view.motion else None
    if view.objection and (command := _second(tx, view, name)):
        return command
    match view.phase:
        case "arrival" if not view.players[name].arrived:
            return c.PickUp(by=name)
        case "party" if view.minute < LAST_SCENE:
            return _set_up(tx, view, view.scene or Scene(starter=str(view.turn)), name, hand)
        case "claims":
            return _judge(tx, view, name) if view.claim else _claim(tx, view, name)
        case "midnight":
            return _midnight(tx, view, name)
        case "resolutions":
            return _resolve(tx, view, name, hand)
    return None


def _shown(tx: PublicTransaction, name: str) -> list[Emotion]:
    return [card for who, card in tx.recall(notes.SHOWN) if who == name]


def _defend(tx: PublicTransaction, challenge: Challenge, name: str, hand: Cards) -> Frozen:
    """In the lesson it yields, so that the first Challenge is won."""
    if lesson(tx) > CHALLENGE and len(hand) > challenge.bid and tx.wording.random() < _COUNTERS:
        tx.narrate("guest.counters", name)
        return c.Counter(by=name, bid=challenge.bid + 1)
    tx.narrate("guest.yields", name)
    return c.Yield(by=name)


def _set_up(tx: PublicTransaction, view: View, scene: Scene, name: str, hand: Cards) -> Frozen | None:
    player, people = view.players[name], view.people
    if name in scene.undecided:
        return c.Join(by=name)
    if name in scene.guests and hand and not player.stake:
        # New emotions first, since those raise the score most.
        wanted = sorted(dict.fromkeys(hand), key=lambda card: card in player.kept)
        first = next(each for each in scene.guests if view.players[each].simulated)
        return c.Stake(by=name, cards=tuple(wanted[: min(scene.cap(name), 2 if name == first else 1)]))
    if name == scene.starter and not scene.invited:
        return c.Invite(by=name, guests=tuple(people))
    if name == scene.starter and set(people) <= set(scene.declined):
        return c.Pass(by=name)
    return None


def _claim(tx: PublicTransaction, view: View, name: str) -> Frozen | None:
    if claims.claimants(view)[:1] != [name]:
        return None
    left = claims.unclaimed(view, name)
    if earned := tuple(card for card in left if card in _shown(tx, name)):
        return c.MakeClaim(by=name, cards=earned)
    if not coaching.has_said(tx, "lesson.judge"):
        return c.MakeClaim(by=name, cards=left[:1])
    return c.Discard(by=name, card=left[0])


def _judge(tx: PublicTransaction, view: View, name: str) -> Frozen | None:
    """A Guest can't tell how well a card was acted, so it asks only for a moment of speech for each."""
    claim = view.claim
    assert claim
    if view.players[claim.by].simulated:
        if claim.by == name and claim.cards[0] not in _shown(tx, name):
            coaching.say_once(tx, "lesson.judge", guest=name, card=claim.cards[0])
        return None
    if view.objection:
        return None
    said = [
        moment for moment in npc_context.said_in_scene(tx) if not moment.ours and moment.speaker in (None, claim.by)
    ]
    spoken = sum(len(moment.text.split()) >= _SHORTEST_MOMENT for moment in said)
    count = len(claim.cards) + sum(by == claim.by for by, _ in view.reversible)
    if spoken >= count:
        tx.reply.append(tx.line("guest.agrees").but(speaker=name))
        return c.Agree(by=name)
    line = tx.line("guest.objects_again" if spoken else "guest.objects", card=claim.cards[-1], count=count)
    tx.reply.append(line.but(speaker=name))
    return c.Object(by=name, claimant=claim.by, card=claim.cards[-1])


def _second(tx: PublicTransaction, view: View, name: str) -> Frozen | None:
    objection = view.objection
    assert objection
    if name in (objection.by, objection.claimant):
        return None
    if objection.card not in _shown(tx, objection.claimant):
        tx.reply.append(tx.line("guest.seconds").but(speaker=name))
        return c.Second(by=name)
    if view.claim and view.claim.by == objection.claimant:
        tx.reply.append(tx.line("guest.unseconded").but(speaker=name))
        return c.Agree(by=name)
    return None


def _midnight(tx: PublicTransaction, view: View, name: str) -> Frozen | None:
    if (swap := view.swap) and swap.partner == name:
        kept = view.players[name].kept
        fair = score(without(kept, swap.take) + swap.give) >= score(kept)
        tx.reply.append(tx.line("guest.swaps" if fair else "guest.keeps").but(speaker=name))
        return c.Agree(by=name) if fair else c.Refuse(by=name)
    if name in midnight.lonely(view):
        return c.Discard(by=name, card=view.players[name].kept[0])
    undeclared = midnight.undeclared(view)
    if name not in undeclared:
        return None
    if wooing := waiting.suitor(view, name):
        return c.DeclareKiss(by=name, partner=wooing)
    if set(undeclared) & set(view.people):
        return None
    free = [each for each in undeclared if each != name and each not in view.kisses and not waiting.suitor(view, each)]
    return c.DeclareKiss(by=name, partner=next(iter(free), None))


def _resolve(tx: PublicTransaction, view: View, name: str, hand: Cards) -> Frozen | None:
    stock, made = load("decade/stock")["guests"], view.resolution
    if any(view.resolutions[at].worder == name for at in resolutions.unworded(view)):
        text = chosen(stock["catches"], tx.avoid, tx.wording) or stock["plain_catch"]
        tx.narrate("guest.catch", name, text=text)
        return c.WordDownside(by=name, text=text)
    if moments.catch_awaited(tx, view):
        return None
    if not made:
        unused = [text for text in stock["resolutions"] if text not in [each.text for each in view.resolutions]]
        text = chosen(unused or stock["resolutions"], tx.avoid, tx.wording) or stock["plain_resolution"]
        return c.Resolve(by=name, strength=view.players[name].points, text=text) if view.turn == name else None
    if name in made.consents:
        return c.Agree(by=name)
    spiteful = made.player in view.people and not any(each.pledges for each in view.resolutions)
    return (
        c.Pledge(by=name, count=made.strength) if spiteful and not made.pledges and len(hand) >= made.strength else None
    )


def introduce(tx: PublicTransaction, view: View) -> None:
    tx.say("premise", **dict(view.setup.premise))
    for name in view.people:
        tx.say(
            "lesson.cast",
            name=view.players[name].called,
            facts=listed([fact.text for fact in view.players[name].facts[:2]]),
        )
    cast = [f"{name}, who {player.facts[0].text}" for name, player in view.players.items() if player.simulated]
    tx.say("lesson.others", others="; ".join(cast))
