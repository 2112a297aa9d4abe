"""The tournament around the Duels: its opening, the gaps between them, the prize and the epilogue."""

from agent.facilitating.hearts import field, memory, scenes
from agent.facilitating.stage import Stage
from agent.understanding.reading import Intent
from rules.game import listed
from rules.hearts.sheet import Npc
from rules.hearts.state import Duel, View

_PATIENCE = 2  # lines


def with_role(view: View, role: str) -> Npc | None:
    return next((npc for npc in view.setup.npcs if npc.role == role), None)


def open_tournament(stage: Stage, view: View) -> None:
    world, organiser = view.setup.world.model_dump(), with_role(view, "organiser")
    stage.say("tournament_opens", host=organiser.name if organiser else "", **world)
    if organiser:
        stage.narrate("organiser_welcomes", organiser.name, **world)


def bill(stage: Stage, view: View, duel: Duel) -> None:
    """Announces who is duelling, and why it matters."""
    first, second = (view.cast[name] for name in duel.between)
    values = {"first": first.name, "second": second.name, "first_deck": first.deck, "second_deck": second.deck}
    if duel.final and not duel.bought and stage.first_time("secret"):
        stage.narrate("secret_revealed", **view.setup.world.model_dump())
    occasion = "bought_opens" if duel.bought else "final_opens" if duel.final else "numbered_opens"
    stage.say(occasion, number=len(view.finished) + 1, **values)
    grudge = any(name in view.pcs and duel.opponent(name) in view.pcs[name].rivals for name in duel.between)
    if not view.npc_duellist:
        comment(stage, view, "comment_grudge" if grudge else "comment_opening", **values)
    memory.bring_back(stage, view, duel.between, most=2)
    finalist = view.pcs.get(first.name) or view.pcs[second.name]
    if duel.final and finalist.why_win and stage.first_time("stakes"):
        stage.narrate("stakes", name=finalist.name, why=finalist.why_win)


def comment(stage: Stage, view: View, occasion: str, /, **values: object) -> None:
    commentator = with_role(view, "commentator")
    if commentator and view.setup.talk != "quiet" and not (view.duel and commentator.name in view.duel.between):
        stage.narrate(occasion, commentator.name, **values)


def ask_flavour(stage: Stage, view: View, name: str, keys: tuple[str, ...]) -> bool:
    """A question from the sheet that was left until it mattered."""
    for key in keys:
        if name in view.pcs and not getattr(view.pcs[name], key) and stage.first_time(f"flavour/{name}/{key}"):
            intent = Intent(means="flavour", slots={"who": name, "field": key})
            stage.ask(
                stage.line(f"later_{key}", name=name), intent, slot="text", values="text", to=name, patience=_PATIENCE
            )
            return True
    return False


def interlude(stage: Stage, view: View) -> None:
    last = view.finished[-1]
    if view.setup.talk != "quiet" and not last.final:
        stage.narrate("omen")
    stage.say("between_duels_again" if stage.has_said("between_duels") else "between_duels")
    pcs = [name for name in last.between if name in view.pcs and name not in view.away]
    if any(ask_flavour(stage, view, name, ("why_win", "why_play")) for name in pcs) or view.setup.talk == "quiet":
        return
    # A hook for whoever has had least to do: the loser, or else a spectator.
    name = next((name for name in (*pcs, *(s.name for s in view.present)) if name != last.winner), view.present[0].name)
    others = [other for other in (*view.pcs[name].rivals, *view.pcs[name].friends) if other not in view.away]
    if others:
        other = stage.wording.choice(others)
        stage.say("scene_hook", name=name, other=other, card=field.ace(view, other))
        scenes.open_with(stage, view, other, [name])


def finale_is_due(stage: Stage, view: View) -> bool:
    return view.phase == "over" and not view.setup.practice and stage.recall("ended") != len(view.finished)


def finale(stage: Stage, view: View) -> None:
    final = view.title_duel
    world, organiser = view.setup.world.model_dump(), with_role(view, "organiser")
    stage.note("ended", len(view.finished))
    stage.closes_question = True
    if stage.first_time("secret"):
        stage.narrate("secret_revealed", **world)
    result = "shared" if not final.winner else "won" if final.winner in view.pcs else "lost"
    values = {"winner": final.winner, "first": final.between[0], "second": final.between[1], **world}
    stage.rule(f"prize_{result}", **values)
    stage.rule(f"secret_{result}", card=field.in_play(stage, view, final.winner or final.between[0]), **values)
    if organiser and result != "lost" and organiser.name not in final.between:
        stage.narrate("organiser_foiled", organiser.name)
    memory.bring_back(stage, view, most=len(view.consequences))
    stage.say("epilogue_opens")
    stage.note("epilogue", list(dict.fromkeys(sheet.player for sheet in view.present)))
    _invite(stage, view)


def epilogue_player(stage: Stage) -> str | None:
    return next(iter(stage.recall("epilogue") or ()), None)


def next_epilogue(stage: Stage, view: View) -> None:
    present = [sheet.player for sheet in view.present]
    stage.note("epilogue", [player for player in stage.recall("epilogue")[1:] if player in present] or None)
    stage.undoable = True
    _invite(stage, view)


def _invite(stage: Stage, view: View) -> None:
    if not (player := epilogue_player(stage)):
        stage.say("the_end", tournament=view.setup.world.tournament)
        return
    names = view.played_by(player)
    if len(names) == 1 and (why := view.pcs[names[0]].why_win):
        stage.rule("epilogue_why", player=player, name=names[0], why=why)
    else:
        stage.rule("epilogue_ask", player=player, name=listed(names))
