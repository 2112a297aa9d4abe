"""A game in progress, split into what the table may see and what only the Facilitator knows."""

from typing import Literal

from rules.game import Frozen, Name, Words
from rules.hearts.moves import FULL, PARTIAL, Growth, Mark, Move, Stat, Tier, tier
from rules.hearts.sheet import Character, Npc, PlannedDuel, Setup, Sheet


class Roll(Frozen):
    by: Name
    move: Move
    stat: Stat
    target: Name | None = None
    faces: tuple[int, int] | None = None
    modifier: int = 0
    forward: int = 0
    spent: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces or ()) + self.modifier + self.forward + self.spent

    @property
    def tier(self) -> Tier:
        return tier(self.total)

    @property
    def shortfalls(self) -> list[int]:
        """The Drive that each better result would cost, cheapest first."""
        return [threshold - self.total for threshold in (PARTIAL, FULL) if threshold > self.total]


class Gift(Frozen):
    """Drive that So That's Your Plan leaves its roller to hand out."""

    by: Name
    drive: int
    among: tuple[Name, ...]
    own: bool = False


class Consequence(Frozen):
    mark: Mark
    by: Name
    to: Name
    what: Words = ""
    duel: int
    mended: bool = False


class Duel(Frozen):
    between: tuple[str, str]
    control: str
    final: bool
    bought: bool = False
    controllers: tuple[str, ...]  # each holder of control, in order
    announced: str | None = None
    locked: bool = False
    roll: Roll | None = None
    gift: Gift | None = None
    rolls: tuple[Roll, ...] = ()
    moves: tuple[tuple[str, Move], ...] = ()
    departed: tuple[str, ...] = ()
    exchanges: int = 0
    exchanges_since_control: int = 0
    exchanges_since_move: int = 0
    winner: str | None = None

    @property
    def awaited(self) -> Roll | Gift | None:
        """What has to be settled before any other move (TR38)."""
        return self.roll or self.gift

    def opponent(self, name: str) -> str:
        return self.between[name == self.between[0]]


class View(Frozen):
    """All that is public. Lines, prompts and screens are made from this alone."""

    phase: Literal["setup", "duel", "between", "over"] = "setup"
    setup: Setup = Setup()
    drive: dict[str, int] = {}
    forwards: tuple[tuple[str, str | None], ...] = ()  # each is -1: who carries it, and against whom
    duel: Duel | None = None
    finished: tuple[Duel, ...] = ()
    growth: tuple[tuple[str, Growth], ...] = ()
    consequences: tuple[Consequence, ...] = ()
    away: tuple[str, ...] = ()  # characters whose players have left
    dice_rolled: int = 0

    @property
    def pcs(self) -> dict[str, Sheet]:
        return {sheet.name: sheet for sheet in self.setup.characters}

    @property
    def npcs(self) -> dict[str, Npc]:
        return {npc.name: npc for npc in self.setup.npcs}

    @property
    def cast(self) -> dict[str, Character]:
        return {**self.pcs, **self.npcs}

    @property
    def npc_duellist(self) -> Npc | None:
        return next((npc for npc in self.setup.npcs if self.duel and npc.name in self.duel.between), None)

    @property
    def spectators(self) -> list[str]:
        duel = self.duel
        return [name for name in self.pcs if duel and name not in (*duel.between, *duel.departed, *self.away)]

    @property
    def seats(self) -> dict[str, str]:
        """The player behind each name, their own or their character's."""
        return {name: sheet.player for sheet in self.setup.characters for name in (sheet.player, sheet.name)}

    @property
    def present(self) -> list[Sheet]:
        return [sheet for sheet in self.setup.characters if sheet.name not in self.away]

    @property
    def title_duel(self) -> Duel:
        """The finished Duel that makes a champion. One that was bought afterwards doesn't."""
        return next((duel for duel in reversed(self.finished) if not duel.bought), self.finished[-1])

    def played_by(self, player: str | None) -> list[str]:
        return [sheet.name for sheet in self.setup.characters if sheet.player == player]

    def has_lost(self, name: str, card: str) -> bool:
        losses = (loss for loss in self.consequences if loss.mark == "card" and not loss.mended)
        return any((loss.to, loss.what) == (name, card) for loss in losses)

    def holds_favourite(self, name: str) -> bool:
        return not self.has_lost(name, self.cast[name].favourite_card)

    def forward(self, name: str, against: str | None = None) -> int:
        """The penalty on a roll by `name` that opposes `against` (TR9, TR10)."""
        return -sum(who == name and whom in (None, against) for who, whom in self.forwards)


class Fate(Frozen):
    """The Facilitator's secrets."""

    plan: tuple[PlannedDuel, ...] = ()  # the Duels not yet begun
    original: Name = ""
    fated: Name = ""


class State(Frozen):
    view: View = View()
    fate: Fate = Fate()
