"""Spots a move in narration and offers it, and warns before a move that could cost the Duel."""

from pydantic import JsonValue

from agent.dialogue.reading import Intent
from agent.games.hearts import field, wording
from agent.language.names import is_named
from agent.session.transaction import PublicTransaction
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.legal import forms
from rules.hearts.moves import Move, Stat
from rules.hearts.state import View

_LAPSE = 2  # lines
_RISKY = ("exodia", "worst")
_LABELS = {
    Move.SHADOW_GAME: "shadow_game",
    Move.MY_FRIENDS: "my_friends",
    Move.STOP_AT_NOTHING: "stop_at_nothing",
    Move.TAKE_A_CHANCE: "take_a_chance",
    Move.OVER_BEFORE: "over_before",
    Move.MY_HEART: "my_heart",
}


def offer(tx: PublicTransaction, view: View, speakers: list[str]) -> bool:
    """Never applied unconfirmed, and it lapses silently."""
    possible = _possible(view, speakers)
    label = tx.setting.spot(tx.narration, possible) if tx.setting.spot and possible else None
    if not label or not view.duel:
        return False
    intent = possible[label].given(narrated=True)
    named = [name for name in view.duel.between if is_named(name, tx.narration)]
    if intent.means in ("earth_to_joey", "another_failure") and len(named) == 1:
        intent = intent.given(target=named[0])
    if by := intent.slots.get("by"):
        tx.say_once(f"gist.{intent.means}")
        warn(tx, view, intent.means, str(by))
    _ask(tx, intent, patience=_LAPSE)
    return True


def suggest_stat(tx: PublicTransaction, view: View, by: str) -> bool:
    """For a Time to Duel that names no stat (TR34)."""
    play = field.latest_play(tx, view, by)
    label = tx.setting.spot(play, [stat.lower() for stat in Stat]) if tx.setting.spot and play else None
    if label:
        _ask(tx, Intent(means="time_to_duel", slots={"by": by, "stat": label.capitalize()}), patience=None)
    return bool(label)


def warn(tx: PublicTransaction, view: View, kind: str, by: str) -> bool:
    """True if this player had not been told the risk until now."""
    if first := kind in _RISKY and tx.first_time(f"risk/{view.pcs[by].player}/{kind}"):
        tx.say(f"risk_{kind}", name=by)
    return first


def _ask(tx: PublicTransaction, intent: Intent, patience: int | None) -> None:
    line = tx.line("guess", command=wording.paraphrase(tx, intent))
    amendable = {"slot": "stat", "values": "stat"} if "stat" in intent.slots else {}
    tx.ask(line, intent, to=tx.heard.speaker if tx.heard else None, patience=patience, **amendable)


def _possible(view: View, speakers: list[str]) -> dict[str, Intent]:
    found: dict[str, list[Intent]] = {}
    for form in forms(view):
        if form.by is None or form.by not in speakers:
            continue
        slots: dict[str, JsonValue] = {"by": form.by}
        if form.kind == "time_to_duel":
            labelled = {stat.lower(): {"stat": stat.value} for stat in Stat}
        elif form.kind in ("special", "finish"):
            move = view.pcs[form.by].special if form.kind == "special" else view.pcs[form.by].finisher
            labelled = {_LABELS[move]: {"move": move.value}}
        else:
            labelled = {form.kind: {}} if form.kind in MOVE_OF_KIND else {}
        for label, more in labelled.items():
            found.setdefault(label, []).append(Intent(means=form.kind, slots=slots | more))
    # Where several could have said it, who is asked afterwards.
    return {
        label: first.but(slots={slot: value for slot, value in first.slots.items() if slot != "by" or not others})
        for label, (first, *others) in found.items()
    }
