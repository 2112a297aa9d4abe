"""Spots a move in narration and offers it, and warns before a move that could cost the Duel."""

import re
from collections.abc import Collection

from agent.games.extras import OnMeaning
from agent.games.hearts import coaching, field, theft
from agent.games.hearts import intents as i
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import subject
from agent.language.move_spotter import Spotter
from agent.language.names import is_named
from agent.language.speech_acts import QUESTIONS, act_of
from agent.language.words import texts
from agent.session.transaction import PublicTransaction
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.legal import forms
from rules.hearts.moves import Move, Stat
from rules.hearts.state import View

_LAPSE = 2  # lines
_ROLLING = re.compile(
    r"(?i)(?:[,;.!]|\band|\bso) (?:i(?:['’]ll| will)? roll|(?:i['’]m )?rolling) (?:with |for )?"
    f"({'|'.join(Stat)})[.!]*$"
)
_LABELS = {
    Move.SHADOW_GAME: "shadow_game",
    Move.MY_FRIENDS: "my_friends",
    Move.STOP_AT_NOTHING: "stop_at_nothing",
    Move.TAKE_A_CHANCE: "take_a_chance",
    Move.OVER_BEFORE: "over_before",
    Move.MY_HEART: "my_heart",
}

MODELS = {"spot": OnMeaning(lambda embedder: Spotter(embedder, "hearts/triggers").spot)}


def offer(tx: PublicTransaction, view: View, speakers: list[str]) -> bool:
    """Never applied unconfirmed, and it lapses silently."""
    possible = _possible(view, speakers, subject(view, speakers, tx.narration))
    label = _stat_rolled(tx.narration, possible) or (_spotted(tx, tx.narration, possible) if possible else None)
    if not label or not view.duel:
        return False
    intent = possible[label].but(narrated=True)
    ways = vocabulary_of(view.setup)["pc"].items()  # "Terry" is Big Terry.
    named = list({name for way, name in ways if name in view.duel.between and is_named(way, tx.narration)})
    if tx.out_of_character and not (
        named or _stat_rolled(tx.narration, possible)
    ):  # A taunt or a deduction sounds like any talk about the Duel.
        return False
    if isinstance(intent, i.Exodia) and _takes_nothing(tx.narration):
        return False
    if intent.needs == "target" and len(named) == 1:
        intent = intent.given({"target": named[0]})
    if isinstance(intent, i.Exodia) or label == _LABELS[Move.SHADOW_GAME]:
        theft.leave_to_the_rules(tx, view)
    if intent.by:
        if not (intent.means in MOVE_OF_KIND and coaching.has_seen(view, MOVE_OF_KIND[intent.means])):
            tx.say_once(f"gist.{intent.means}")
        warn(tx, view, intent, intent.by)
    _ask(tx, intent, patience=_LAPSE)
    return True


def suggest_stat(tx: PublicTransaction, view: View, by: str) -> bool:
    """For a Time to Duel that names no stat (TR34)."""
    play = field.latest_play(tx, view, by)
    label = _spotted(tx, play, [stat.lower() for stat in Stat]) if play else None
    if label:
        _ask(tx, i.TimeToDuel(by=by, stat=Stat(label.capitalize())), patience=None)
    return bool(label)


def warn(tx: PublicTransaction, view: View, intent: i.Action, by: str) -> bool:
    """True if this player had not been told the risk until now."""
    kind, risky = intent.means, isinstance(intent, i.BasicMove) and intent.risky
    if first := risky and tx.first_time(f"risk/{view.pcs[by].player}/{kind}"):
        tx.say(f"risk_{kind}")
    return first


def _stat_rolled(line: str, labels: Collection[str]) -> str | None:
    """
    >>> _stat_rolled("I believe in my dumplings, I roll heart", ["heart"]), _stat_rolled("Can I roll heart?", ["heart"])
    ('heart', None)
    """
    found = _ROLLING.search(line)
    return found[1].lower() if found and found[1].lower() in labels else None


def _takes_nothing(line: str) -> bool:
    """It only asks or tells about a card."""
    act = act_of(line, duelling=True)
    return act in QUESTIONS or (act == "statement" and "i" not in texts(line))


def _ask(tx: PublicTransaction, intent: i.Declaration, patience: int | None) -> None:
    line = tx.line("guess", command=intent.paraphrase(tx))
    amendable = {"slot": "stat", "values": "stat"} if isinstance(intent, i.TimeToDuel) else {}
    tx.ask(line, intent, to=tx.heard.speaker if tx.heard else None, patience=patience, **amendable)


def _spotted(tx: PublicTransaction, narration: str, labels: Collection[str]) -> str | None:
    spot = tx.setting.models.get("spot")
    return spot(narration, labels) if spot else None


def _possible(view: View, speakers: list[str], named: str | None) -> dict[str, i.Declaration]:
    """By the labels of the narration that triggers them."""
    found: dict[str, list[i.Declaration]] = {}
    for form in forms(view):
        if (by := form.by) is None or by not in speakers:
            continue
        labelled: dict[str, i.Declaration]
        if form.kind == "time_to_duel":
            labelled = {stat.lower(): i.TimeToDuel(by=by, stat=stat) for stat in Stat}
        elif form.kind == "special":
            labelled = {_LABELS[view.pcs[by].special]: i.Special(by=by, move=view.pcs[by].special)}
        elif form.kind == "finish":
            labelled = {_LABELS[view.pcs[by].finisher]: i.Finish(by=by, move=view.pcs[by].finisher)}
        else:
            labelled = {kind.means: kind(by=by) for kind in i.BasicMove.kinds() if form.kind in kind.forms}
        for label, intent in labelled.items():
            found.setdefault(label, []).append(intent)
    # Where several could have said it and the line names none of them, who is asked afterwards.
    theirs = {label: [each for each in all_ if each.by == named] or all_ for label, all_ in found.items()}
    return {label: first.but(by=None) if others else first for label, (first, *others) in theirs.items()}
