"""A button for each legal command. It reads the public view only."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agent.dialogue.buttons import Button, Field, choice, literally, menu
from agent.dialogue.reading import Intent
from agent.games.hearts import floor, tournament_flow
from agent.games.hearts.setup import form as setup
from agent.session.transaction import PublicTransaction, Transaction
from rules.game import Form
from rules.hearts.commands import MOVE_OF_KIND
from rules.hearts.legal import forms
from rules.hearts.moves import ROLLED_MOVES, SPECIAL_COST, TRAP_COST, Stat
from rules.hearts.state import State, View

_PLAIN = {
    "pass_turn": "Your move",
    "call_duel": "Call the Duel",
    "end_duel": "End the Duel",
    "next_duel": "Next Duel",
    "rematch": "Rematch",
}


def buttons(tx: Transaction[State], player: str | None) -> Iterator[Button]:
    view = tx.state.view
    if view.phase == "setup":
        yield from [] if player else setup.offer(tx)
        return
    players = {sheet.player for sheet in view.present}
    player = player or (next(iter(players)) if len(players) == 1 else None)
    own = [sheet.name for sheet in view.present if sheet.player == player]
    about = f"{len(view.finished)} {view.dice_rolled}"
    if (name := floor.holder(tx)) and (name in own or not player):
        yield Button("Done: what happens?", "Done.", Intent(means="done", slots={"by": name}), about=about, look="big")
    if tournament_flow.finale_is_due(tx, view) and not name:
        yield Button("Epilogue", "Epilogue.", Intent(means="epilogue"), look="big")
    for form in forms(view):
        if form.by is None or form.by in own:
            button = _button(tx, view, form)
            label = f"{form.by}: {button.label}" if form.by and len(own) > 1 else button.label
            yield replace(button, label=label, about=about)


def _button(tx: PublicTransaction, view: View, form: Form) -> Button:
    kind, slots, by = form.kind, form.slots, str(form.by)

    def button(label: str, says: str, *fields: Field, **details: Any) -> Button:
        intent = Intent(means=details.pop("means", kind), slots={"by": form.by} if form.by else {})
        return Button(label, says, intent, fields, **details)

    if move := MOVE_OF_KIND.get(kind):
        if kind == "time_to_duel":
            stats = {stat.value: f"{stat} {view.pcs[by].stats.of(stat):+}" for stat in Stat}
            return button(move, f"{move}, with {{stat}}.", menu("stat", "", stats))
        hint = f"Roll {ROLLED_MOVES[move].stat}" if move in ROLLED_MOVES else f"Costs {TRAP_COST} Drive"
        if "target" in slots:
            return button(move, f"{move}: {{target}}.", choice("target", "", slots["target"]), hint=hint)
        return button(move, move if move.endswith("?") else f"{move}!", hint=hint)
    match kind:
        case "special":
            effects = {str(each): tx.line(f"options.{each}").text for each in slots["option"]}
            move, hint = view.pcs[by].special, f"Costs {SPECIAL_COST} Drive"
            return button(move, f"{move}: {{option}}.", menu("option", "", effects), hint=hint)
        case "finish":
            return button(view.pcs[by].finisher, "Finishing move!", look="big", hint="Your Finishing Move")
        case "dice" if view.setup.dice == "virtual":
            return button("Roll", "Roll.", means="roll", look="big")
        case "dice":
            dice = choice("first", "One die", slots["first"]), choice("second", "The other", slots["second"])
            return button("I rolled", "I rolled {first} and {second}.", *dice)
        case "spend":
            amounts = {each: f"{each or 'No'} Drive" for each in slots["amount"]}
            return button("Spend Drive?", "{amount}.", menu("amount", "", amounts))
        case "give":
            fields = choice("target", "To", slots["target"]), choice("amount", "How much", slots["amount"])
            return button("Give Drive", "I give {amount} Drive to {target}.", *fields)
        case "swap":
            fields = choice("stat", "This stat", Stat), choice("other_stat", "With this one", Stat)
            return button("Swap two stats", "I swap {stat} and {other_stat}.", *fields, look="minor")
        case "change_move":
            says = f"{literally(by)} changes to {{move}}."
            return button("Change a move", says, choice("move", "", slots["move"]), look="minor")
    return button(_PLAIN[kind], f"{_PLAIN[kind]}.", look="big" if kind in ("next_duel", "end_duel") else "plain")
