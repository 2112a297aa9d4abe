"""A campaign that stops at each kind of moment that the pages draw, for an ordinary table or the fullest one."""

from agent.games.decade import execution, moments, notes
from agent.games.decade.judge.claim_judge import ClaimJudge
from rules.decade import claims, midnight
from rules.decade import commands as c
from rules.decade.cards import Emotion
from rules.decade.sheet import Npc
from tests.games.decade.party import Party
from tests.games.decade.test_suggestions import Literal
from tests.playing import table

FOUR = {"Jane": "Bridie", "Mark": "Lionel", "Linda": "Dot", "Raoul": "Caspar"}
EIGHT = {
    "Wilhelmina Montgomery-Featherstonehaughs": "Marchioness Anastasia Wolfeschlegelstein",
    "Bartholomew Oluwaseun Papadopoulos-Smyth": "Commodore Maximilian Cholmondeley-Warner",
    "Guadalupe Esperanza Villanueva-Hernandez": "Professor Henrietta Throckmorton-Bassett",
    "Venkataraman Subramaniam Balasubramanian": "Archdeacon Cornelius Abernathy-Whitworth",
    "Alexandrina Konstantinopoulou-Waterhouse": "Baroness Philippa Fotheringay-Carruthers",
    "Christopher Maximilian Schwarzenberg-Lee": "Brigadier Montgomery Ravenscroft-Pickles",
    "Oluwadamilola Temperance Adeyemi-Johnson": "Dame Millicent Winterbottom-Higginbotham",
    "Massimiliano Buonaventura Castiglioni-Wu": "Inspector Bartholomew Quartermaine-Jones",
}
FACTS = ("bought the lighthouse", "was the ship's engineer", "distrusts the telephone", "keeps the old logbook")
FACTS += ("dyes their hair", "writes to the fans", "smokes a pipe", "lives in Hull", "fears gulls")
WISHES = ("learns to swim", "wins the pools", "gets the station back on the air", "moves to Lisbon")
RAMBLE = (
    ", which comes as a surprise to everyone who remembers the night that the ship went down off Harwich, "
    "and most of all to the coastguard, who has been telling the story rather differently for years in every "
    "public house between here and the estuary, to anybody who will stand him half a pint of mild and listen"
)


class Reader(Literal):
    def read(self, text):
        """A served game has each line read ahead."""


class Campaign(Party):
    def __init__(self, cast, **changes):
        self.names, self.wordy = list(cast), RAMBLE * (cast is EIGHT)
        players = [
            {"name": name, "character": character, "facts": [fact + self.wordy[: 150 * (at % 3)] for at, fact in facts]}
            for seat, (name, character) in enumerate(cast.items())
            if (facts := list(enumerate(FACTS[seat:] + FACTS[:seat])))
        ]
        contents = table("lighthouse", cards="virtual", players=players, host=self.names[0])
        super().__init__(None, **contents | changes)
        self.session.adjust(models={"claim_judge": ClaimJudge(Reader(), None)})

    def give(self, *commands):
        tx = self.session.transaction()
        execution.play(tx, *commands)
        self.session.commit(tx)

    def hand(self, name):
        """With printed cards, any will do."""
        return self.session.state.faces.hands.get(name) or tuple(Emotion)[self.names.index(name) :]

    def moments(self):
        """Yields each moment's name, and the player who has most to decide."""
        yield "arrival", self.names[1]
        yield from self._scene()
        yield from self._claims()
        yield from self._midnight()
        yield from self._resolutions()
        self.give(c.NextYear())
        yield "year two", self.names[1]
        self._open_the_party()
        yield "year two's party", self.names[1]
        yield from self._full_piles()

    def to_the_end(self):
        """From where `moments` stops."""
        while self.view.phase != "over":
            if self.view.phase == "arrival":
                self._open_the_party()
                self.give(c.SkipToMidnight(by=self.view.host))
            self.give(*(c.DeclareKiss(by=name) for name in self.names))
            self._toast()
            if self.view.phase == "midnight":
                self.give(c.StartResolutions())
            while self.view.turn:
                self._resolve(self.view.players[self.view.turn].points)
                self._settle()
            self.give(c.NextYear())

    def _open_the_party(self):
        count = None if self.view.year == 1 else 10
        self.give(*(c.PickUp(by=name, count=count) for name in self.names))
        self.give(c.StartParty(by=self.view.host, starter=self.names[1]))

    def _scene(self):
        host, starter, *others = self.names
        self._open_the_party()
        yield "party", starter
        guests = others[:5]
        self.give(c.Stake(by=starter, cards=self.hand(starter)[:1]), c.Invite(by=starter, guests=tuple(guests)))
        yield "invitation", guests[0]
        self.give(*(c.Join(by=name) for name in guests))
        yield "staking", guests[0]
        self.give(c.Stake(by=starter, cards=self.hand(starter)[: len(guests)]))
        self.give(*(c.Stake(by=name, cards=self.hand(name)[:2]) for name in guests))
        yield "staked", starter
        self.give(c.StartScene(by=starter), c.PlayNpc(by=host, npc=Npc(name="the coastguard")))
        self.hear(
            f"{starter}: I feel such {self.view.players[starter].stake[0].lower()} when I look at that lifejacket."
        )
        yield "scene", starter
        self._call(notes.Call(by=guests[0], target=starter, time=self.session.history.time))
        yield "call", guests[0]
        self._call(None)
        self.give(c.MakeChallenge(by=guests[0], target=starter, bid=2))
        yield "challenge", starter
        self.give(c.Yield(by=starter), c.CallVote(matter=f"whether the ship was insured{self.wordy}"))
        yield "vote", starter
        while self.view.motion:
            self.give(c.Vote(by=self.view.motion.silent[0], aye=True))

    def _full_piles(self):
        """Everyone Keeps four cards, and then a dozen more go out."""
        for moment, most in ((None, 4), ("second scene", 2)):
            guests = [name for name in self.names if name != self.view.turn][: 7 if not moment else 5]
            starter = self.view.turn
            self.give(c.Stake(by=starter, cards=self.hand(starter)[:1]), c.Invite(by=starter, guests=tuple(guests)))
            self.give(*(c.Join(by=name) for name in guests), c.Stake(by=starter, cards=self.hand(starter)[: most - 1]))
            self.give(*(c.Stake(by=name, cards=self.hand(name)[:most]) for name in guests), c.StartScene(by=starter))
            if moment:
                self.give(c.MakeChallenge(by=guests[0], target=starter, bid=1))
                yield moment, starter
                self.give(c.Yield(by=starter))
            self.give(c.EndScene(by=starter))
            self._claim_the_rest()
        self.give(c.SkipToMidnight(by=self.view.host))
        yield "second midnight", self.names[1]

    def _claim_the_rest(self):
        for name in claims.claimants(self.view):
            self.give(c.MakeClaim(by=name, cards=claims.unclaimed(self.view, name)), c.Agree(by=None))

    def _call(self, call):
        tx = self.session.transaction()
        tx.note(notes.CALL, call)
        self.session.commit(tx)

    def _claims(self):
        host, starter, other, *_ = self.names
        self.give(c.EndScene(by=starter))
        yield "claims", starter
        self.give(c.MakeClaim(by=starter, cards=(cards := self.view.players[starter].stake)))
        yield "claim", other
        self.give(c.Object(by=host, claimant=starter, card=cards[-1]))
        yield "objection", other
        self.give(c.Second(by=other))
        self._claim_the_rest()

    def _midnight(self):
        host, starter, other, jilted, *rest = self.names
        self.give(c.SkipToMidnight(by=host), c.DeclareKiss(by=starter, partner=other))
        yield "midnight", other
        self.give(c.DeclareKiss(by=jilted, npc="the coastguard"), c.MakeChallenge(by=host, target=jilted, bid=1))
        self.give(c.Yield(by=jilted), c.DeclareKiss(by=other, partner=starter))
        yield "stopped kiss", jilted
        self.give(*(c.DeclareKiss(by=name) for name in (host, jilted, *rest)))
        self._toast()
        yield "toast", starter
        give, take = (self.view.players[name].kept[:2] for name in (starter, other))
        self.give(c.OfferSwap(by=starter, give=give, take=take))
        yield "swap", other
        self.give(c.Agree(by=other))

    def _toast(self):
        if not self.view.toasted:
            self.give(c.Toast())
        for name in midnight.lonely(self.view):
            self.give(c.Discard(by=name, card=self.view.players[name].kept[0]))

    def _resolutions(self):
        if self.view.phase == "midnight":
            self.give(c.StartResolutions())
        yield "resolutions", self.view.turn
        self._resolve(2)
        first, second, *_ = moments.to_pledge(self.view)
        self.give(c.Pledge(by=first, count=2))
        yield "pledging", second
        self._settle()
        yield "catch", first
        self.give(c.WordDownside(by=first, text=f"nobody comes to watch{self.wordy}"))
        self._resolve(1)
        self.give(c.Pledge(by=moments.to_pledge(self.view)[0], count=2))
        self._settle()
        while self.view.turn:
            self._resolve(1 if self.wordy else self.view.players[self.view.turn].points)
            self._settle()
        yield "all resolved", self.view.host

    def _resolve(self, strength):
        number = len(self.view.resolutions)
        text = WISHES[number % len(WISHES)] + self.wordy * (number % 3 == 0)
        self.give(c.Resolve(by=self.view.turn, strength=strength, text=text))

    def _settle(self):
        if self.view.resolution:
            self.give(c.Settle())
