"""Spots a move in narration and offers it, and warns before a move that could cost the Duel."""

from pydantic import JsonValue

from agent.facilitating.hearts import field, wording
from agent.facilitating.stage import Stage
from agent.understanding.names import is_named
from agent.understanding.reading import Intent
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.legal import forms
from rules.hearts.moves import Move, Stat
from rules.hearts.state import View

_PATIENCE = 2  # lines
_RISKY = ("exodia", "worst")
_LABELS = {
    Move.SHADOW_GAME: "shadow_game",
    Move.MY_FRIENDS: "my_friends",
    Move.STOP_AT_NOTHING: "stop_at_nothing",
    Move.TAKE_A_CHANCE: "take_a_chance",
    Move.OVER_BEFORE: "over_before",
    Move.MY_HEART: "my_heart",
}


def offer(stage: Stage, view: View, speakers: list[str]) -> bool:
    """Never applied unconfirmed, and it lapses silently."""
    possible = _possible(view, speakers)
    label = stage.setting.spot(stage.narration, possible) if stage.setting.spot and possible else None
    if not label or not view.duel:
        return False
    intent = possible[label].given(narrated=True)
    named = [name for name in view.duel.between if is_named(name, stage.narration)]
    if intent.means in ("earth_to_joey", "another_failure") and len(named) == 1:
        intent = intent.given(target=named[0])
    if by := intent.slots.get("by"):
        stage.say_once(f"gist.{intent.means}")
        warn(stage, view, intent.means, str(by))
    _ask(stage, intent, patience=_PATIENCE)
    return True


def suggest_stat(stage: Stage, view: View, by: str) -> bool:
    """For a Time to Duel that names no stat (TR34)."""
    play = field.latest_play(stage, view, by)
    label = stage.setting.spot(play, [stat.lower() for stat in Stat]) if stage.setting.spot and play else None
    if label:
        _ask(stage, Intent(means="time_to_duel", slots={"by": by, "stat": label.capitalize()}), patience=None)
    return bool(label)


def warn(stage: Stage, view: View, kind: str, by: str) -> bool:
    """True if this player had not been told the risk until now."""
    if first := kind in _RISKY and stage.first_time(f"risk/{view.pcs[by].player}/{kind}"):
        stage.say(f"risk_{kind}", name=by)
    return first


def _ask(stage: Stage, intent: Intent, patience: int | None) -> None:
    line = stage.line("guess", command=wording.paraphrase(stage, intent))
    amendable = {"slot": "stat", "values": "stat"} if "stat" in intent.slots else {}
    stage.ask(line, intent, to=stage.heard.speaker if stage.heard else None, patience=patience, **amendable)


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
