"""A campaign at one moment. `View` is what the whole table may see; `Faces` is the rest."""

from typing import Literal

from rules.decade.cards import Cards, Emotion
from rules.decade.sheet import Npc, Player, Setup
from rules.game import Frozen, Name, OwnName, Words

Phase = Literal["setup", "arrival", "party", "scene", "claims", "midnight", "resolutions", "over"]
THE_HOUR: tuple[Phase, ...] = ("party", "scene", "claims", "midnight")
LAST_SCENE, LAST_MINUTE, MIDNIGHT = 57, 59, 60  # minutes past eleven
Luck = Literal["undeclared", "waiting", "rejected", "alone", "kissed"]
Result = Literal["stands", "downside", "negated"]


class Scene(Frozen):
    starter: Name
    invited: tuple[Name, ...] = ()
    joined: tuple[Name, ...] = ()
    declined: tuple[Name, ...] = ()
    added: Name | None = None  # by the Host, beforehand
    waved_in: tuple[Name, ...] = ()  # by the Host, once it had begun
    npcs: dict[Name, Name | None] = {}  # who plays each; None is the program
    entrances: tuple[tuple[Name, Name], ...] = ()  # each player and NPC that has earned its draw
    ends: int = 0  # on the clock, in seconds past eleven

    @property
    def guests(self) -> tuple[str, ...]:
        starter = () if self.starter in self.declined else (self.starter,)  # They may have left it running.
        return (*starter, *self.joined, *([self.added] if self.added else []), *self.waved_in)

    @property
    def undecided(self) -> list[str]:
        return [name for name in self.invited if name not in (*self.guests, *self.declined)]

    @property
    def minutes(self) -> int:
        return 4 + len(self.guests) - len(self.waved_in)  # DR4

    def cap(self, name: str) -> int:
        """D17 to D19. The Host's addition raises nobody's (DR5)."""
        return 1 + len(self.joined) if name in (self.starter, *self.joined) else int(name == self.added)


class Challenge(Frozen):
    by: Name
    defender: Name | None  # None: the program, for its NPC
    bid: int = 0
    npc: OwnName | None = None  # played from outside the Scene, so that no cards are risked
    kiss: bool = False
    statement: int | None = None


class Outcome(Frozen):
    challenge: Challenge
    upheld: bool  # the challenger won
    paid: int = 0  # by the winner to the loser; for an NPC, what its player drew
    earlier_gains: int = 0  # the loser's, which voiding this Challenge leaves alone

    @property
    def winner(self) -> str | None:
        return self.challenge.by if self.upheld else self.challenge.defender

    @property
    def loser(self) -> str | None:
        return self.challenge.defender if self.upheld else self.challenge.by


class Claim(Frozen):
    by: Name
    cards: Cards


class Objection(Frozen):
    by: Name | None  # None: we couldn't tell who
    claimant: Name
    card: Emotion
    passed: tuple[Name, ...] = ()  # those who won't second it
    lapsed: bool = False  # play has moved on, though a seconder who was slow is still heard (DR10)


class Kiss(Frozen):
    """With neither a partner nor an NPC, it is nobody."""

    partner: Name | None = None
    npc: OwnName | None = None
    challenged: bool = False
    negated: bool = False
    closed: bool = False  # its swap or its lonely discard has been made


class Swap(Frozen):
    by: Name
    partner: Name
    give: Cards
    take: Cards


class Resolution(Frozen):
    player: Name
    year: int
    strength: int
    text: Words
    consents: tuple[Name, ...] = ()  # still needed (DR39)
    pledges: dict[Name, int] = {}  # earliest first; once settled, what each really spent
    passed: tuple[Name, ...] = ()  # those who have said that they pledge nothing
    result: Result | None = None
    downside: Words = ""

    @property
    def worder(self) -> str | None:
        """DR28. `max` keeps the earliest of equals."""
        return max(self.pledges, key=lambda name: self.pledges[name]) if self.result == "downside" else None


class Motion(Frozen):
    what: Literal["remove", "depose", "dispute", "npc"]
    subject: Words  # who is removed, the new Host, or the matter in dispute
    voters: tuple[Name, ...]
    votes: dict[Name, bool] = {}

    @property
    def silent(self) -> list[str]:
        return [name for name in self.voters if name not in self.votes]


class View(Frozen):
    setup: Setup = Setup()
    phase: Phase = "setup"
    year: int = 1
    played: int = 0  # real seconds of this year's hour
    players: dict[str, Player] = {}  # in seating order
    npcs: dict[str, Npc] = {}
    draw: int = 0
    discard: int = 0
    socialising: bool = False  # D13
    turn: str | None = None
    passed: tuple[str, ...] = ()
    stakeless: bool = False  # DR8
    scene: Scene | None = None
    challenge: Challenge | None = None
    outcome: Outcome | None = None  # of the last Challenge
    challenged: tuple[int | None, ...] = ()  # the statement of each that was settled this year (DR14)
    claim: Claim | None = None
    last_claimant: str | None = None
    objection: Objection | None = None
    reversible: tuple[tuple[str, Emotion], ...] = ()  # Kept, but still open to objection (DR10)
    last_minute: bool = False
    kisses: dict[str, Kiss] = {}
    toasted: bool = False
    swap: Swap | None = None
    resolution: Resolution | None = None
    resolutions: tuple[Resolution, ...] = ()  # settled, from every year
    motion: Motion | None = None

    @property
    def host(self) -> str:
        return self.setup.host

    @property
    def date(self) -> int:
        return self.setup.premise.year + self.year - 1

    @property
    def seconds(self) -> int:
        """On the clock, past eleven."""
        return 60 * MIDNIGHT if self.toasted else self.played * 60 // self.setup.minutes

    @property
    def minute(self) -> int:
        return self.seconds // 60

    @property
    def present(self) -> list[str]:
        return [name for name, player in self.players.items() if player.presence == "present"]

    @property
    def people(self) -> list[str]:
        """Those present, without the simulated Guests."""
        return [name for name in self.present if not self.players[name].simulated]

    @property
    def seated(self) -> list[str]:
        return [name for name, player in self.players.items() if player.presence != "removed"]

    @property
    def at_the_door(self) -> list[str]:
        return [name for name in self.present if not self.players[name].arrived]

    @property
    def seats(self) -> dict[str, str]:
        """The player behind each name."""
        return {self.players[name].called: name for name in self.seated} | {name: name for name in self.seated}

    @property
    def this_years_resolutions(self) -> list[Resolution]:
        return [each for each in self.resolutions if each.year == self.year]

    def voters(self, but: str = "") -> tuple[str, ...]:
        return tuple(name for name in self.people if name != but)

    def going_left(self, name: str) -> list[str]:
        """Those present, from this player's left and round to them."""
        seats = list(self.players)
        at = seats.index(name) + 1
        return [each for each in seats[at:] + seats[:at] if self.players[each].presence == "present"]

    def luck(self, name: str) -> Luck:
        """How this player stands for midnight."""
        if not (kiss := self.kisses.get(name)):
            return "undeclared"
        if kiss.npc:
            return "rejected" if kiss.negated else "kissed"
        if not kiss.partner:
            return "alone"
        theirs = self.kisses.get(kiss.partner)
        if theirs and theirs.partner == name:
            return "kissed"
        return "rejected" if theirs or kiss.partner not in self.present else "waiting"


class Faces(Frozen):
    """The face-down cards of a virtual deck. With a physical one we never learn them."""

    draw: Cards = ()
    discard: Cards = ()
    hands: dict[str, Cards] = {}
    riffle: tuple[int, ...] = ()  # this year's shuffle, which also orders a rebuilt draw pile
    drawn: dict[str, Cards] = {}  # by each player this year, in order
    earmarked: dict[str, Cards] = {}  # drawn once and taken back, so theirs again; set for one command at a time
    spare: dict[str, Cards] = {}  # what each player would sooner pay with
    paid: Cards = ()  # in the last Challenge, while the payer may still choose others


class State(Frozen):
    view: View = View()
    faces: Faces = Faces()


def clock(seconds: int) -> str:
    """
    >>> clock(7 * 60 + 59), clock(3600)
    ('23:07', '00:00')
    """
    return f"23:{seconds // 60:02}" if seconds < 60 * MIDNIGHT else "00:00"
