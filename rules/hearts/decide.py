"""The events that a command leads to, or its refusal."""

from rules.hearts import commands as c
from rules.hearts import duel, tournament
from rules.hearts import events as e
from rules.hearts.apply import apply
from rules.hearts.legal import ANYONES, PERSONAL, check
from rules.hearts.overruling import overrule
from rules.hearts.ruling import Ruling
from rules.hearts.state import State


def decide(state: State, command: c.Command) -> list[e.Event]:
    ruling = Ruling(state, apply)
    slots = check(state.view, command.kind, getattr(command, "by", None)) if command.kind in PERSONAL + ANYONES else {}
    match command:
        case c.Begin():
            tournament.begin(ruling, command)
        case c.TrapCard():
            duel.spring_trap(ruling, command.by)
        case c.Special():
            duel.use_special(ruling, command)
        case c.ReportDice():
            duel.take_dice(ruling, command)
        case c.SpendDrive():
            duel.spend(ruling, command.by, command.amount)
        case c.GiveDrive():
            duel.give(ruling, command)
        case c.PassTurn():
            duel.pass_turn(ruling, command.by)
        case c.CallDuel():
            ruling.emit(e.Announced(winner=state.fate.fated, why="asked"))
        case c.EndDuel():
            ruling.end_duel(state.fate.fated)
        case c.SwapStats():
            tournament.swap_stats(ruling, command)
        case c.ChangeMove():
            tournament.change_move(ruling, command, [str(move) for move in slots["move"]])
        case c.Describe() | c.Waive():
            tournament.describe(ruling, command)
        case c.Complicate():
            ruling.note("complication", command.to, command.to, command.what)
        case c.Replan():
            tournament.replan(ruling, command.plan)
        case c.Amend() | c.Seat() | c.SetDrive() | c.SetControl():
            overrule(ruling, command)
        case c.NextDuel():
            tournament.open_duel(ruling)
        case c.Rematch():
            tournament.rematch(ruling, command)
        case _:
            duel.declare(ruling, command)
    return ruling.events
