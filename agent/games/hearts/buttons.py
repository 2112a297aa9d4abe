"""Which buttons a page has now, and which of them is the one to press."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from agent.dialogue.buttons import Button, Field, Look, choice
from agent.dialogue.common_intents import Declined
from agent.games.hearts import consequences, newcomers, notes, owners, scenes, tournament_flow
from agent.games.hearts import intents as i
from agent.games.hearts.first_names import on_a_button
from agent.games.hearts.hints import hint
from agent.games.hearts.intents import Play
from agent.games.hearts.owners import Owner
from agent.games.shared.story.intents import TellEpilogue
from rules.game import Form, listed
from rules.hearts.moves import Mark
from rules.hearts.state import View

if TYPE_CHECKING:
    from agent.games.hearts.game import Hearts

_GROWTH = ("swap", "change_move")
_LETTING_GO: dict[Mark, str] = {"price": "Ask no price"}


def offered(game: "Hearts", tx: Play, player: str | None) -> Iterator[Button]:
    view = tx.state.view
    found = owners.owners(tx, view)
    own = (button for owner in found if owner.player == player for button in _for_owner(game, tx, view, owner))
    buttons = list({button.identity: button for button in own}.values())  # Two of theirs may share a scene.
    buttons += _flavour(tx, view, player)
    if all(owner.may_play_on and (owner.player == player or not view.duel) for owner in found):
        buttons += _for_play(game, tx, view, player)
    if others := list(dict.fromkeys(owner.player for owner in found if owner.player != player)):
        label = f"Go on without {listed(others)}"
        buttons.append(i.GoOn().button(label, f"{label}.", look="minor", hint=hint("go_on")))
    # An answer to the open question comes first, and the page has its own buttons for that.
    asked = tx.pending and tx.pending.values != "text" and view.seats.get(tx.pending.to or "", player) == player
    if asked and (move := i.Declaration.asked(tx) or i.CallDuel.asked(tx)):
        buttons = [button for button in buttons if type(button.intent) is not type(move)]
    holding = [owner for owner in found if not owner.may_play_on]
    about = f"{len(view.finished)} {view.dice_rolled} {len(view.duel.moves) if view.duel else 0} {holding[:1]}"
    yield from newcomers.form(tx, view, player)
    for button in sorted(buttons, key=_place):
        yield replace(button, about=about, look="plain" if asked and button.look == "big" else button.look)


def _place(button: Button) -> tuple[bool, bool]:
    """Those of the rest that have no choices come together, so that two can share a row."""
    return button.look != "big", button.look != "big" and not button.fields


def awaited(tx: Play) -> list[str]:
    view, duel = tx.state.view, tx.state.view.duel
    if found := owners.owners(tx, view):
        return list(dict.fromkeys(owner.player for owner in found))
    names: list[str | None] = [tx.pending.to if tx.pending else None]
    if duel and duel.awaited:
        names = [duel.awaited.by]
    elif duel:
        names += [duel.announced, duel.control, duel.opponent(duel.control)]
    present = {sheet.player for sheet in view.present}
    return list(dict.fromkeys(player for name in names if (player := view.seats.get(name or "")) in present))


def _for_owner(game: "Hearts", tx: Play, view: View, owner: Owner) -> Iterator[Button]:
    by = owner.name
    if owner.kind == "speech":
        yield i.Done(by=by).button("Done: what happens?", "Done.", look="big", hint=hint("speech"))
    elif owner.kind == "epilogue":
        yield i.Done(by=by).button("Finish my epilogue", "Done.", look="big", hint=hint("epilogue"))
        yield TellEpilogue(by=by).button("Tell it for me", "You tell us how it ends.", hint=hint("tell_epilogue"))
    elif owner.kind == "growth":
        forms = [form for form in tx.legal if form.kind in _GROWTH and form.by == by]
        label = "Keep my stats" if forms[0].kind == "swap" else "Keep my moves"
        label = f"Keep {move}" if (move := owners.unchanged_move(view, by)) else label
        yield from (_named(view, by, button) for form in forms for button in game.buttons_for(tx, form))
        yield _named(view, by, i.LetGo(by=by).button(label, f"{label}.", look="big"))
    elif owner.kind == "telling":
        yield i.LetGo(by=by).button("Play on", "Play on.", look="big", hint=hint("telling"))
    elif owner.kind == "scene":
        yield i.EndScene().button("End the scene", "End scene.", look="big", hint=hint("end_scene"))
    elif (number := owners.open_consequence(tx, view)) is not None:
        yield from _for_detail(tx, view, by, number) if owner.kind == "detail" else _for_consent(tx, by, number)


def _for_detail(tx: Play, view: View, by: str, number: int) -> Iterator[Button]:
    noted, describe = view.consequences[number], i.Describe(by=by, consequence=number)
    label, known = hint(f"name_{noted.mark}", to=noted.to), consequences.choices(tx, view, noted)
    if known:
        yield describe.button(label, "{what}.", choice("what", "", known), look="big")
    words = Field("what", "In your own words" if known else label)
    yield describe.button("Name another" if known else "Name it", "{what}", words, look="plain" if known else "big")
    label = _LETTING_GO.get(noted.mark, "Leave it unsaid")
    yield i.LetGo(by=by).button(label, f"{label}.")


def _for_consent(tx: Play, by: str, number: int) -> Iterator[Button]:
    """For when our question has been displaced. While it is open, the page has its Yes and No."""
    if not i.AgreePrice.asked(tx):
        agree = i.AgreePrice(by=by, consequence=number)
        yield agree.button("Agree", "I agree.", look="big")
        yield Declined(asked_about=agree).button("Refuse", "No.", look="big")


def _flavour(tx: Play, view: View, player: str | None) -> Iterator[Button]:
    if (asked := i.Flavour.asked(tx)) and tx.pending and asked.who in view.played_by(player):
        if not view.duel:  # In one, the moves need the room.
            yield asked.but(picked=True).button("Answer", "{text}", Field("text", tx.pending.text), look="big")
        yield asked.button("Skip the question", "Skip.", hint=hint("flavour"))


def _for_play(game: "Hearts", tx: Play, view: View, player: str | None) -> Iterator[Button]:
    own = view.played_by(player)
    if tournament_flow.finale_is_due(tx, view) and not i.Rematch.asked(tx):
        yield i.Epilogue().button("Epilogue", "Epilogue.", look="big", hint=hint("finale"))
    for form in tx.legal:
        if form.by in (None, *own) and (look := _look(tx, view, form, own)):
            yield from (_named(view, form.by, replace(each, look=look)) for each in game.buttons_for(tx, form))
    if view.phase == "between" and own and not scenes.everyone_in(tx):
        who = choice("who", "", [npc.name for npc in view.setup.npcs if npc.role != "commentator"])
        if who.options:
            yield i.Scene().button("A scene with", "I want a scene with {who}.", who, hint=hint("scene"))


def _look(tx: Play, view: View, form: Form, own: list[str]) -> Look | None:
    """None if it has no button just now."""
    duel = view.duel
    if form.kind in _GROWTH or (form.kind == "rematch" and (i.Rematch.asked(tx) or tx.recall(notes.ENDED))):
        return None
    if not duel or duel.awaited or form.kind == "finish":
        return "big"
    if not form.by and own and set(own).isdisjoint(duel.between):  # It is the duellists' to bring to an end.
        return "minor"
    if form.by in view.spectators and newcomers.unclaimed(tx, view, view.seats[str(form.by)]):
        return "minor"  # Their form comes first.
    if form.kind == "end_duel":
        return "big"
    if form.by and form.by != min(own, key=lambda name: (name not in duel.between, name not in view.spectators)):
        return "minor"  # There is room for the moves of one character.
    leading = form.kind in ("time_to_duel", "trap_card", "pass_turn") and duel.announced != form.by
    return "big" if leading else "plain"


def _named(view: View, by: str | None, button: Button) -> Button:
    """For a player who has two characters."""
    several = by and len(view.played_by(view.seats[by])) > 1
    return replace(button, label=f"{on_a_button(str(by), view)}: {button.label}") if several else button
