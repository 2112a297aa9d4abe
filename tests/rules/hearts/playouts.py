"""Random legal play, and what must hold throughout it."""

from rules.hearts import RULES
from rules.hearts.legal import special_targets
from rules.hearts.moves import Stat

SWITCHES = ["spectators_gain_drive", "wins_are_final", "sideline_specials", "sideline_moves_once"]


def random_command(rng, state, ending=0.2):
    forms = RULES.legal(state)
    assert forms, "the game has stalled"
    form = rng.choices(
        forms, [{"worst": 0.2, "call_duel": ending, "finish": 5 * ending}.get(form.kind, 1) for form in forms]
    )[0]
    slots = {slot: rng.choice(values) for slot, values in form.slots.items()}
    if form.kind == "swap":
        slots["stat"], slots["other_stat"] = rng.sample(list(Stat), 2)
    if form.kind == "special" and (targets := special_targets(state.view, form.by, slots["option"])):
        slots["target"] = rng.choice(targets)
    return RULES.commands.validate_python({"kind": form.kind, **({"by": form.by} if form.by else {}), **slots})


def check_invariants(before, after):
    view, fate, duel = after.view, after.fate, after.view.duel
    assert min(view.drive.values()) >= 0
    assert (view.phase == "duel") == bool(duel)
    assert (view.phase == "over") == (not duel and not fate.plan)
    if duel:
        assert {duel.control, fate.original, fate.fated} <= set(duel.between)
        assert duel.announced in (None, fate.fated)
        assert duel.announced or duel.awaited or any(view.drive[name] for name in duel.between)
        assert not before.view.duel or before.fate.original == fate.original
        assert all(by in view.pcs for by, _ in duel.moves)
    elif before.view.duel:
        assert view.finished[-1].winner in (None, fate.fated)
