"""Compact positions for rules tests: A and B duel, S watches, N is an NPC."""

from functools import reduce

from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.moves import Move, Stat
from rules.hearts.sheet import HouseRules, Npc, PlannedDuel, Setup, Sheet, Stats


def sheet(name, **changes):
    plain = {
        "player": f"{name}'s player",
        "favourite_card": f"{name}'s ace",
        "stats": Stats(heart=1, skill=2, luck=0, money=-1),
        "special": Move.STOP_AT_NOTHING,
        "finisher": Move.OVER_BEFORE,
    }
    return Sheet(name=name, **plain | changes)


def planned(between, winner=None, control=None):
    return PlannedDuel(between=tuple(between), winner=winner or between[0], control=control or between[0])


class Bench:
    def __init__(self, between="AB", winner=None, control=None, then=(), house=None, sheets=None, pcs="ABS", **drive):
        self.state, self.log = RULES.start, []
        setup = Setup(
            dice="physical",
            house_rules=HouseRules(**house or {}),
            characters=tuple(sheet(name, **(sheets or {}).get(name, {})) for name in pcs),
            npcs=(Npc(name="N", favourite_card="N's ace"),),
        )
        self.do(c.Begin(setup=setup, plan=(planned(between, winner, control), *then)))
        self.set_drive(**drive)

    def set_drive(self, **drive):
        self.state = self.state.but(view=self.view.but(drive=self.view.drive | drive))

    def do(self, command):
        events = RULES.decide(self.state, command)
        self.log += events
        self.state = reduce(RULES.apply, events, self.state)
        return self

    def roll(self, command, raw, spend=0):
        """Makes a move whose dice and stat come to `raw`. `spend=None` leaves the window open."""
        self.do(command)
        roll = self.duel.roll
        pips = raw - self.view.pcs[roll.by].stats.of(roll.stat)
        self.do(c.ReportDice(by=roll.by, first=pips // 2, second=pips - pips // 2))
        if spend is not None and (spend or (self.duel and self.duel.roll)):
            self.do(c.SpendDrive(by=roll.by, amount=spend))
        return self

    def play(self, by, raw, spend=0):
        return self.roll(c.TimeToDuel(by=by, stat=Stat.LUCK), raw, spend)

    def finish(self, by, raw):
        return self.do(c.CallDuel()).roll(c.Finish(by=by), raw)

    def drive(self, names):
        return [self.view.drive[name] for name in names]

    @property
    def view(self):
        return self.state.view

    @property
    def duel(self):
        return self.view.duel

    @property
    def results(self):
        return RULES.public(self.state)["results"]

    @property
    def marks(self):
        return [(noted.mark, noted.by, noted.to) for noted in self.view.consequences]
