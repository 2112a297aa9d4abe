"""Our view of a claim. It is only ever said: it moves no card, and is neither an objection nor a second."""

from collections import Counter
from functools import partial

from agent.games.api import BackgroundWork
from agent.games.decade import notes, npc_context
from agent.games.decade.judge import wording
from agent.games.decade.judge.claim_judge import ClaimJudge, Suggestion, load_claim_judge
from agent.games.decade.judge.findings import JUDGE_MODEL, Case
from agent.games.decade.judge.speakers import Actor, Said
from agent.games.extras import OnDemand
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from rules.decade import claims
from rules.decade.cards import Cards, Emotion, named
from rules.decade.state import View
from rules.game import Refused

_MOST_QUOTED = 2  # cards

MODELS = {"claim_judge": OnDemand(JUDGE_MODEL, load_claim_judge, "Until then I can't suggest judgments on claims.")}


def _judge(tx: PublicTransaction) -> ClaimJudge | None:
    return tx.setting.models.get("claim_judge")


def scene(tx: PublicTransaction, view: View) -> tuple[Said, ...]:
    """What was said between its start and its end. Alone at the table, every voice is the one player's."""
    ended, lone = tx.recall(notes.SCENE_ENDED), view.people[0] if len(view.people) == 1 else None
    return tuple(
        Said(view.seats.get(moment.speaker, moment.speaker) if moment.speaker else lone, moment.text)
        for moment in npc_context.said_in_scene(tx)
        if ended is None or moment.position <= ended
    )


def background_work(tx: PublicTransaction, view: View) -> BackgroundWork | None:
    """Every claim that is still to come is looked into while the Scene runs."""
    if view.phase in ("setup", "over") or view.setup.suggestions == "off":
        return None
    if fetch := tx.setting.fetchers.get("claim_judge"):  # Only now, since its model is large.
        return BackgroundWork("judge", "its model", True, lambda _llm: fetch())
    claim_judge = _judge(tx)
    if not claim_judge or view.phase not in ("scene", "claims"):
        return None
    said = scene(tx, view)
    cases = [case for name, player in view.players.items() for case in _cases(view, name, player.stake, said)]
    return BackgroundWork("judge", cases, view.phase == "claims", partial(claim_judge.follow, cases))


def _cases(view: View, name: str, cards: Cards, said: tuple[Said, ...]) -> list[Case]:
    counts, found = Counter(card for by, card in view.reversible if by == name), []
    for card in cards:
        counts[card] += 1
        found.append(Case(name, card, said, counts[card], _cast(view)))
    return found


def _cast(view: View) -> tuple[Actor, ...]:
    """The people who acted, each with what they Staked. Our own lines always have their speaker."""
    roles = view.scene.npcs if view.scene else {}
    present = {*(view.scene.guests if view.scene else ()), *roles.values()}
    return tuple(
        Actor(
            name,
            (view.players[name].called, *(npc for npc, player in roles.items() if player == name)),
            tuple(sorted({*view.players[name].stake, *(card for by, card in view.reversible if by == name)})),
        )
        for name in view.people
        if name in present
    )


def advice(tx: PublicTransaction, view: View, name: str, cards: Cards) -> list[tuple[Emotion, Suggestion]]:
    if not (claim_judge := _judge(tx)):
        return []
    called, pending = view.players[name].called, _cases(view, name, cards, scene(tx, view))
    return [(case.emotion, claim_judge.suggest(case, called, tx.avoid)) for case in pending]


def volunteer(tx: PublicTransaction, view: View, name: str, cards: Cards) -> None:
    if view.setup.suggestions != "always" or view.players[name].simulated:
        return
    said = scene(tx, view)
    if all(each.speaker != name for each in said) and all(each.speaker for each in said):
        # At a keyboard most Scenes are never typed, and being told so every time would wear.
        if _judge(tx):
            tx.say_once("nothing_heard", name=view.players[name].called)
        return
    found = advice(tx, view, name, cards)
    # With one microphone it is true of every claim, so after the first it is said only with something to quote.
    if not any(each.speaker for each in said) and not tx.first_time("unknown_speakers"):
        found = [(card, each) for card, each in found if '"' in each.reason]
    _say(tx, found)


def on_request(tx: PublicTransaction, view: View, card: Emotion | None) -> None:
    if view.setup.suggestions == "off":
        raise Refused('Suggestions are off. Say "Facilitator, suggestions on" to have them.', Cause.UNAVAILABLE)
    if not _judge(tx):
        raise Refused("I can't judge claims just now, so it's up to you.", Cause.UNAVAILABLE)
    waiting = [(name, claims.unclaimed(view, name)) for name in claims.claimants(view)]
    if view.claim:
        waiting.insert(0, (view.claim.by, view.claim.cards))
    if card:
        waiting = [(name, (card,)) for name, cards in waiting if card in cards]
    if not waiting:
        raise Refused("Ask me when there's a card to be claimed.", Cause.NOT_NOW)
    _say(tx, advice(tx, view, *waiting[0]), name_cards=not view.claim)


def _say(tx: PublicTransaction, found: list[tuple[Emotion, Suggestion]], *, name_cards: bool = False) -> None:
    """For a large Stake, one quote stands for the cards to keep, so that it stays short."""
    kept = [(card, each) for card, each in found if each.suggestion == "keep"]
    reasons: dict[str, tuple[str, list[Emotion]]] = {}
    for card, each in found:
        reason = kept[0][1].reason if each.suggestion == "keep" and len(kept) > _MOST_QUOTED else each.reason
        reasons.setdefault(reason, (each.suggestion, []))[1].append(card)
    for reason, (suggestion, cards) in reasons.items():
        it = "it" if len(found) == 1 and not name_cards else named(cards)
        tx.reply.append(Line(text=wording.spoken(suggestion, reason, it), quotes=True))
