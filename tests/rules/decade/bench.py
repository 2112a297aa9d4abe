"""Compact positions for rules tests. H is the Host, and A, B and C sit to the left in that order."""

from functools import reduce

from rules.decade import RULES
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import Emotion, without
from rules.decade.sheet import HouseRules, Npc, Player, Setup
from tests.rules.refusals import refused

ANGER, MILDNESS, LOVE, HATE, FEAR, CONFIDENCE, SHAME, SHAMELESSNESS, BENEVOLENCE, ENVY, INDIGNATION, PITY = Emotion
BOOK = ("Jane", "Mark", "Linda", "Raoul", "Iris")  # the rulebook's table
JOEY = Npc(name="Joey")


class Bench:
    """A table at the first arrival. Its first player is the Host."""

    def __init__(self, cards, players="HABC", house=(), simulated=(), **setup):
        self.state, self.log = RULES.start, []
        setup = Setup(cards=cards, house_rules=HouseRules(**dict.fromkeys(house, True)), **{"host": players[0]} | setup)
        self.do(c.Begin(setup=setup, players=tuple(Player(name=it, simulated=it in simulated) for it in players)))

    def do(self, *commands):
        for command in commands:
            self.happen(*RULES.decide(self.state, command))
        return self

    def happen(self, *events):
        self.log += events
        self.state = reduce(RULES.apply, events, self.state)
        return self

    def refuses(self, command, code, saying=None):
        with refused(code, saying):
            RULES.decide(self.state, command)
        return self

    def wait(self, seconds):
        self.state = RULES.elapse(self.state, seconds)
        return self.do(c.KeepTime())

    # Positions. Cards come out of the draw pile, so that the deck stays whole.

    def _take(self, target, cards):
        """`cards` is some emotions, or a number of any."""
        faces = self.state.faces
        if isinstance(cards, int):
            count, cards = cards, faces.draw[:cards]
        else:
            count, cards = len(cards), tuple(cards)
            if self.virtual:
                self.state = self.state.but(faces=faces.but(draw=cards + without(faces.draw, cards)))
        shown = cards if self.virtual or target[0] == "kept" else ()
        return self.happen(e.CardsMoved(source=e.DRAW, target=target, count=count, cards=shown))

    def hold(self, **hands):
        for name, cards in hands.items():
            self._take(("hand", name), cards)
        return self

    def keep(self, **piles):
        for name, cards in piles.items():
            self._take(("kept", name), cards)
        return self

    def piles(self, draw, discard, rest):
        """Leaves the two piles this size, and the rest of the deck in one hand."""
        return self._take(e.DISCARD, discard).hold(**{rest: self.view.draw - draw})

    def party(self, starter="A", **hands):
        """Everyone is in, holding just these cards."""
        self.hold(**dict(sorted(hands.items(), key=lambda hand: isinstance(hand[1], int))))
        self.happen(*(e.Arrived(player=name) for name in self.view.at_the_door))
        return self.do(c.StartParty(by=self.view.host, starter=starter))

    def cast(self, **stakes):
        """The starter invites whoever else is named, and they join and Stake."""
        starter = self.view.turn
        if guests := tuple(name for name in stakes if name != starter):
            self.do(c.Invite(by=starter, guests=guests), *(c.Join(by=name) for name in guests))
        return self.do(*(c.Stake(by=name, cards=cards) for name, cards in stakes.items() if cards))

    def scene(self, **stakes):
        return self.cast(**stakes).do(c.StartScene(by=self.view.turn))

    def claims(self, **stakes):
        return self.scene(**stakes).do(c.EndScene(by=self.view.turn))

    def midnight(self):
        return self.do(c.SkipToMidnight(by=self.view.host))

    def kiss(self, one, other):
        return self.do(c.DeclareKiss(by=one, partner=other), c.DeclareKiss(by=other, partner=one))

    def toast(self):
        """Whoever hasn't said kisses an NPC."""
        silent = [name for name in self.view.present if name not in self.view.kisses]
        return self.do(*(c.DeclareKiss(by=name, npc="Joey") for name in silent), c.Toast())

    def resolutions(self):
        return self.midnight().toast().do(c.StartResolutions())

    def resolve(self, strength, text="gets promoted", **pledges):
        self.do(c.Resolve(by=self.view.turn, strength=strength, text=text))
        return self.do(*(c.Pledge(by=name, count=count) for name, count in pledges.items()), c.Settle())

    def next_year(self):
        if self.view.phase == "arrival":
            self.party(self.view.host)
        if self.view.phase == "party":
            self.resolutions()
        while self.view.turn:
            self.resolve(self[self.view.turn].points, "carries on")
        return self.do(c.NextYear())

    def year(self, year):
        while self.view.year < year:
            self.next_year()
        return self

    def tell(self, about, count, by="H"):
        first = len(self[about].facts)
        return self.do(*(c.RecordFact(by=by, about=about, text=f"fact {first + at}") for at in range(count)))

    def amend(self, **changes):
        return c.Amend(setup=self.view.setup.but(**changes))

    # What there is to see.

    def __getitem__(self, name):
        return self.view.players[name]

    def hands(self, names):
        return [self[name].hand for name in names]

    def facts(self, name):
        return self.public["players"][name]["facts"]

    def may(self, kind):
        return [form.by for form in RULES.legal(self.state) if form.kind == kind]

    @property
    def view(self):
        return self.state.view

    @property
    def public(self):
        return RULES.public(self.state)

    @property
    def virtual(self):
        return self.view.setup.cards == "virtual"
