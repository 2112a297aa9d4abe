"""Bookkeeping: the state after an event. No rulings live here."""

from typing import TypeVar

from rules.hearts import events as e
from rules.hearts.state import Duel, State, View

Item = TypeVar("Item")


def apply(state: State, event: e.Event) -> State:
    if isinstance(event, e.FateSet):
        return state.but(fate=event.fate)
    return state.but(view=_in_view(state.view, event))


def _in_view(view: View, event: e.Event) -> View:
    match event:
        case e.SetUp(setup=setup):
            names = [character.name for character in (*setup.characters, *setup.npcs)]
            return view.but(setup=setup, drive={name: view.drive.get(name, 0) for name in names})
        case e.DuelOpened():
            duel = Duel(
                between=event.between,
                control=event.control,
                final=event.final,
                bought=event.bought,
                controllers=(event.control,),
            )
            return view.but(phase="duel", duel=duel, growth=())
        case e.Seated():
            return view.but(away=event.away)
        case e.GameEnded():
            return view.but(phase="over")
        case e.DriveChanged(who=who):
            return view.but(drive=view.drive | {who: view.drive[who] + event.change})
        case e.ForwardChanged():
            forward = (event.who, event.against)
            return view.but(forwards=_without(view.forwards, forward) if event.used else (*view.forwards, forward))
        case e.ConsequenceNoted(number=number):
            noted = view.consequences
            return view.but(consequences=(*noted[:number], event.consequence, *noted[number + 1 :]))
        case e.GrowthOffered():
            return view.but(growth=(*view.growth, *((event.who, what) for what in event.what)))
        case e.SheetChanged(sheet=sheet):
            characters = tuple((view.pcs | {sheet.name: sheet}).values())
            growth = _without(view.growth, (sheet.name, event.growth))
            return view.but(setup=view.setup.but(characters=characters), growth=growth)
    assert view.duel, f"{event.kind} outside a Duel"
    if isinstance(event, e.DuelEnded):
        finished = (*view.finished, view.duel.but(winner=event.winner, roll=None, gift=None))
        return view.but(phase="over" if event.last else "between", duel=None, finished=finished)
    return view.but(duel=_in_duel(view.duel, event), dice_rolled=view.dice_rolled + isinstance(event, e.DiceRolled))


def _in_duel(duel: Duel, event: e.Event) -> Duel:
    match event:
        case e.MoveMade():
            return duel.but(roll=event.roll, moves=(*duel.moves, (event.by, event.move)), exchanges_since_move=0)
        case e.DiceRolled():
            return duel.but(roll=event.roll)
        case e.RollSettled():
            return duel.but(roll=None, rolls=(*duel.rolls, event.roll))
        case e.ControlTaken(who=who):
            return duel.but(control=who, controllers=(*duel.controllers, who), exchanges_since_control=0)
        case e.Announced():
            return duel.but(announced=event.winner, locked=event.locked, exchanges_since_move=0)
        case e.Departed():
            return duel.but(departed=(*duel.departed, event.who))
        case e.GiftChanged():
            return duel.but(gift=event.gift)
        case e.TurnPassed():
            return duel.but(
                exchanges=duel.exchanges + 1,
                exchanges_since_control=duel.exchanges_since_control + 1,
                exchanges_since_move=duel.exchanges_since_move + 1,
            )
    raise AssertionError(f"nothing applies {event.kind}")


def _without(items: tuple[Item, ...], item: object) -> tuple[Item, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]
