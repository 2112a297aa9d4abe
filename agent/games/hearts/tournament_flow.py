"""The tournament around the Duels: its opening, the gaps between them, the prize and the epilogue."""

from agent.games.hearts import intents as i
from agent.games.hearts import notes, past_consequences, scenes, secret
from agent.language.topics import plainly_mentions
from agent.language.words import texts
from agent.session.transaction import PublicTransaction
from rules.game import listed
from rules.hearts.sheet import Npc
from rules.hearts.state import Duel, View

_LAPSE = 2  # lines
_MOTIVES = ("why_win", "why_play")


def with_role(view: View, role: str) -> Npc | None:
    return next((npc for npc in view.setup.npcs if npc.role == role), None)


def open_tournament(tx: PublicTransaction, view: View) -> None:
    world, organiser = view.setup.world, with_role(view, "organiser")
    host = organiser.name if organiser else world.organiser
    described = tx.has_happened("told/organiser") or plainly_mentions(world.organiser, view.setup.avoid)
    if organiser and not described:
        named = set(texts(host)) - {"the"} <= set(texts(world.organiser))
        host = world.organiser if named else f"{host}, {world.organiser}"
    tx.say("tournament_opens", tournament=world.tournament, host=host)
    if organiser:
        tx.narrate("organiser_welcomes", organiser.name, prize=world.prize)


def bill(tx: PublicTransaction, view: View, duel: Duel) -> None:
    """Announces who is duelling, and why it matters. The table knows its own decks, and hears an NPC's once."""
    first, second = (view.cast[name] for name in sorted(duel.between, key=view.npcs.__contains__))
    values = {"first": first.name, "second": second.name, "first_deck": first.deck, "second_deck": second.deck}
    if duel.final and not duel.bought:
        tx.reply += secret.revelation(tx, view)
    new = second.name in view.npcs and not any(second.name in earlier.between for earlier in view.finished)
    occasion = "bought_opens" if duel.bought else ("final_opens" if duel.final else "numbered_opens") + "_deck" * new
    tx.say(occasion, number=len(view.finished) + 1, **values)
    grudge = any(name in view.pcs and duel.opponent(name) in view.pcs[name].rivals for name in duel.between)
    if not view.npc_duellist:
        comment(tx, view, "comment_grudge" if grudge else "comment_opening", **values)
    past_consequences.bring_back(tx, view, duel.between, most=2)
    why = view.pcs[first.name].why_win
    if duel.final and why and tx.first_time("stakes") and tx.first_time(f"why/{first.name}"):
        tx.narrate("stakes", name=first.name, why=why)


def comment(tx: PublicTransaction, view: View, occasion: str, /, **values: object) -> None:
    commentator = with_role(view, "commentator")
    if commentator and view.setup.talk != "quiet" and not (view.duel and commentator.name in view.duel.between):
        tx.narrate(occasion, commentator.name, **values)


def ask_flavour(tx: PublicTransaction, view: View, name: str, keys: tuple[str, ...]) -> bool:
    """A question from the sheet that was left until it mattered."""
    for key in keys:
        if _is_unasked(tx, view, name, key) and tx.first_time(f"flavour/{name}/{key}"):
            intent = i.Flavour(who=name, field=key)
            tx.ask(tx.line(f"later_{key}", name=name), intent, slot="text", values="text", to=name, patience=_LAPSE)
            return True
    return False


def _is_unasked(tx: PublicTransaction, view: View, name: str, key: str) -> bool:
    return name in view.pcs and not getattr(view.pcs[name], key) and not tx.has_happened(f"flavour/{name}/{key}")


def interlude(tx: PublicTransaction, view: View) -> None:
    last, talk = view.finished[-1], view.setup.talk
    if talk != "quiet" and not last.final:
        secret.tell_clue(tx, view)
    pcs = [name for name in last.between if name in view.pcs and name not in view.away]
    first = tx.first_time("interlude") and not tx.has_said("between_duels")
    # A hook for whoever has had least to do: the loser, or else a spectator.
    name = next((name for name in (*pcs, *(s.name for s in view.present)) if name != last.winner), view.present[0].name)
    others = [other for other in (*view.pcs[name].rivals, *view.pcs[name].friends) if other not in view.away]
    unasked = any(_is_unasked(tx, view, each, key) for each in pcs for key in _MOTIVES)
    if others and not (unasked or scenes.everyone_in(tx)) and (talk == "chatty" or (first and talk == "normal")):
        other = tx.wording.choice(others)
        tx.say("scene_hook", name=name, other=other)
        tx.say("or_next_duel")
        scenes.open_with(tx, view, None if other in view.pcs else other, [name])  # It is theirs to take up or not.
        return
    tx.say("between_duels" if first else "between_duels_again")
    for each in pcs:
        if ask_flavour(tx, view, each, _MOTIVES):
            break


def finale_is_due(tx: PublicTransaction, view: View) -> bool:
    return view.phase == "over" and not view.setup.practice and tx.recall(notes.ENDED) != len(view.finished)


def finale(tx: PublicTransaction, view: View) -> None:
    final = view.title_duel
    organiser = with_role(view, "organiser")
    tx.note(notes.ENDED, len(view.finished))
    tx.closes_question = True
    tx.reply += secret.revelation(tx, view)
    tx.reply += secret.resolution(tx, view)
    result, (first, second) = secret.outcome(view), final.between
    tx.rule(f"prize_{result}", winner=final.winner, first=first, second=second, prize=view.setup.world.prize)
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
        tx.say("the_end")
        return
    names = view.played_by(player)
    if len(names) == 1 and (why := view.pcs[names[0]].why_win) and not tx.has_happened(f"why/{names[0]}"):
        tx.rule("epilogue_why", player=player, name=names[0], why=why)
    else:
        tx.rule("epilogue_ask", player=player, name=listed(names))
