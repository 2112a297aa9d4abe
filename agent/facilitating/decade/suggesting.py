"""Our view of a claim. It is only ever said: it moves no card, and is neither an objection nor a second."""

from collections import Counter
from functools import partial

from agent.facilitating.decade import parts
from agent.facilitating.game import Forethought
from agent.facilitating.stage import Stage
from agent.judging import wording
from agent.judging.counsel import Counsel, Suggestion
from agent.judging.judge import Said
from agent.judging.weighing import Case
from agent.storage.entries import Line
from agent.understanding.reading import Intent
from rules.decade import claims
from rules.decade.cards import Cards, Emotion, named
from rules.decade.state import View
from rules.game import Refused

_MOST_QUOTED = 2  # cards


def scene(stage: Stage, view: View) -> tuple[Said, ...]:
    """What was said between its start and its end. Alone at the table, every voice is the one player's."""
    ended, lone = stage.recall("scene_ended"), view.people[0] if len(view.people) == 1 else None
    return tuple(
        Said(view.seats.get(moment.speaker, moment.speaker) if moment.speaker else lone, moment.text)
        for moment in parts.said_in_scene(stage)
        if ended is None or moment.position <= ended
    )


def forethought(stage: Stage, view: View) -> Forethought | None:
    """Every claim that is still to come is looked into while the Scene runs."""
    if view.phase in ("setup", "over") or view.setup.suggestions == "off":
        return None
    if fetch := stage.setting.fetch_counsel:  # Only now, since its model is large.
        return Forethought("the judge", True, lambda _mind: fetch())
    counsel: Counsel | None = stage.setting.counsel
    if not counsel or view.phase not in ("scene", "claims"):
        return None
    said = scene(stage, view)
    cases = [case for name, player in view.players.items() for case in _cases(view, name, player.stake, said)]
    return Forethought(cases, view.phase == "claims", partial(counsel.follow, cases))


def _cases(view: View, name: str, cards: Cards, said: tuple[Said, ...]) -> list[Case]:
    counts, found = Counter(card for by, card in view.reversible if by == name), []
    for card in cards:
        counts[card] += 1
        found.append(Case(name, card, said, counts[card], final=view.phase != "scene"))
    return found


def advice(stage: Stage, view: View, name: str, cards: Cards) -> list[tuple[Emotion, Suggestion]]:
    if not (counsel := stage.setting.counsel):
        return []
    called, pending = view.players[name].called, _cases(view, name, cards, scene(stage, view))
    return [(case.emotion, counsel.suggest(case, called, stage.avoid)) for case in pending]


def volunteer(stage: Stage, view: View, name: str, cards: Cards) -> None:
    if view.setup.suggestions != "always" or view.players[name].simulated:
        return
    said = scene(stage, view)
    if all(each.speaker != name for each in said) and all(each.speaker for each in said):
        # At a keyboard most Scenes are never typed, and being told so every time would wear.
        if stage.setting.counsel:
            stage.say_once("nothing_heard", name=view.players[name].called)
        return
    found = advice(stage, view, name, cards)
    # With one microphone it is true of every claim, so after the first it is said only with something to quote.
    if not any(each.speaker for each in said) and not stage.first_time("unknown_speakers"):
        found = [(card, each) for card, each in found if '"' in each.reason]
    _say(stage, found)


def on_request(stage: Stage, view: View, intent: Intent) -> None:
    if view.setup.suggestions == "off":
        raise Refused('Suggestions are off. Say "Facilitator, suggestions on" to have them.')
    if not stage.setting.counsel:
        raise Refused("I can't judge claims just now, so it's up to you.")
    waiting = [(name, claims.unclaimed(view, name)) for name in claims.claimants(view)]
    if view.claim:
        waiting.insert(0, (view.claim.by, view.claim.cards))
    if card := intent.slots.get("card"):
        waiting = [(name, (Emotion(str(card)),)) for name, cards in waiting if card in cards]
    if not waiting:
        raise Refused("Ask me when there's a card to be claimed.")
    _say(stage, advice(stage, view, *waiting[0]), name_cards=not view.claim)


def _say(stage: Stage, found: list[tuple[Emotion, Suggestion]], *, name_cards: bool = False) -> None:
    """For a large Stake, one quote stands for the cards to keep, so that it stays short."""
    kept = [(card, each) for card, each in found if each.suggestion == "keep"]
    reasons: dict[str, tuple[str, list[Emotion]]] = {}
    for card, each in found:
        reason = kept[0][1].reason if each.suggestion == "keep" and len(kept) > _MOST_QUOTED else each.reason
        reasons.setdefault(reason, (each.suggestion, []))[1].append(card)
    for reason, (suggestion, cards) in reasons.items():
        it = "it" if len(found) == 1 and not name_cards else named(cards)
        stage.reply.append(Line(text=wording.spoken(suggestion, reason, it), quotes=True))
