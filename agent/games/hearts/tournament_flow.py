"""The tournament around the Duels: its opening, the gaps between them, the prize and the epilogue."""

from agent.games.hearts import field, notes, past_consequences, scenes
from agent.games.hearts import intents as i
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts.sheet import Npc
from rules.hearts.state import Duel, View

_LAPSE = 2  # lines


def with_role(view: View, role: str) -> Npc | None:
    return next((npc for npc in view.setup.npcs if npc.role == role), None)


def open_tournament(tx: PublicTransaction, view: View) -> None:
    world, organiser = view.setup.world.model_dump(), with_role(view, "organiser")
    tx.say("tournament_opens", host=organiser.name if organiser else "", **world)
    if organiser:
        tx.narrate("organiser_welcomes", organiser.name, **world)


def bill(tx: PublicTransaction, view: View, duel: Duel) -> None:
    """Announces who is duelling, and why it matters."""
    first, second = (view.cast[name] for name in duel.between)
    values = {"first": first.name, "second": second.name, "first_deck": first.deck, "second_deck": second.deck}
    if duel.final and not duel.bought and tx.first_time("secret"):
        tx.narrate("secret_revealed", **view.setup.world.model_dump())
    occasion = "bought_opens" if duel.bought else "final_opens" if duel.final else "numbered_opens"
    tx.say(occasion, number=len(view.finished) + 1, **values)
    grudge = any(name in view.pcs and duel.opponent(name) in view.pcs[name].rivals for name in duel.between)
    if not view.npc_duellist:
        comment(tx, view, "comment_grudge" if grudge else "comment_opening", **values)
    past_consequences.bring_back(tx, view, duel.between, most=2)
    finalist = view.pcs.get(first.name) or view.pcs[second.name]
    if duel.final and finalist.why_win and tx.first_time("stakes"):
        tx.narrate("stakes", name=finalist.name, why=finalist.why_win)


def comment(tx: PublicTransaction, view: View, occasion: str, /, **values: object) -> None:
    commentator = with_role(view, "commentator")
    if commentator and view.setup.talk != "quiet" and not (view.duel and commentator.name in view.duel.between):
        tx.narrate(occasion, commentator.name, **values)


def ask_flavour(tx: PublicTransaction, view: View, name: str, keys: tuple[str, ...]) -> bool:
    """A question from the sheet that was left until it mattered."""
    for key in keys:
        if name in view.pcs and not getattr(view.pcs[name], key) and tx.first_time(f"flavour/{name}/{key}"):
            intent = i.Flavour(who=name, field=key)
            tx.ask(tx.line(f"later_{key}", name=name), intent, slot="text", values="text", to=name, patience=_LAPSE)
            return True
    return False


def interlude(tx: PublicTransaction, view: View) -> None:
    last = view.finished[-1]
    if view.setup.talk != "quiet" and not last.final:
        tx.narrate("omen")
    tx.say("between_duels_again" if tx.has_said("between_duels") else "between_duels")
    pcs = [name for name in last.between if name in view.pcs and name not in view.away]
    if any(ask_flavour(tx, view, name, ("why_win", "why_play")) for name in pcs) or view.setup.talk == "quiet":
        return
    # A hook for whoever has had least to do: the loser, or else a spectator.
    name = next((name for name in (*pcs, *(s.name for s in view.present)) if name != last.winner), view.present[0].name)
    others = [other for other in (*view.pcs[name].rivals, *view.pcs[name].friends) if other not in view.away]
    if others:
        other = tx.wording.choice(others)
        tx.say("scene_hook", name=name, other=other, card=field.ace(view, other))
        scenes.open_with(tx, view, other, [name])


def finale_is_due(tx: PublicTransaction, view: View) -> bool:
    return view.phase == "over" and not view.setup.practice and tx.recall(notes.ENDED) != len(view.finished)


def finale(tx: PublicTransaction, view: View) -> None:
    final = view.title_duel
    world, organiser = view.setup.world.model_dump(), with_role(view, "organiser")
    tx.note(notes.ENDED, len(view.finished))
    tx.closes_question = True
    if tx.first_time("secret"):
        tx.narrate("secret_revealed", **world)
    result = "shared" if not final.winner else "won" if final.winner in view.pcs else "lost"
    values = {"winner": final.winner, "first": final.between[0], "second": final.between[1], **world}
    tx.rule(f"prize_{result}", **values)
    tx.rule(f"secret_{result}", card=field.in_play(tx, view, final.winner or final.between[0]), **values)
    if organiser and result != "lost" and organiser.name not in final.between:
        tx.narrate("organiser_foiled", organiser.name)
    past_consequences.bring_back(tx, view, most=len(view.consequences))
    tx.say("epilogue_opens")
    tx.note(notes.EPILOGUE, tuple(dict.fromkeys(sheet.player for sheet in view.present)))
    _invite(tx, view)


def next_epilogue(tx: PublicTransaction, view: View) -> None:
    present = [sheet.player for sheet in view.present]
    tx.note(notes.EPILOGUE, tuple(player for player in tx.recall(notes.EPILOGUE)[1:] if player in present) or None)
    tx.undoable = True
    _invite(tx, view)


def _invite(tx: PublicTransaction, view: View) -> None:
    if not (player := notes.epilogue_player(tx)):
        tx.say("the_end", tournament=view.setup.world.tournament)
        return
    names = view.played_by(player)
    if len(names) == 1 and (why := view.pcs[names[0]].why_win):
        tx.rule("epilogue_why", player=player, name=names[0], why=why)
    else:
        tx.rule("epilogue_ask", player=player, name=listed(names))
