"""What a table decides before it plays, and what it writes down as it goes."""

from typing import Annotated, Literal

from rules.decade.cards import MIXES, Cards, Emotion, Mix, score
from rules.game import Frozen, Name, OwnName, OwnWords, Verbatim, Words

YEARS = 10
FEWEST_FACTS, MOST_FACTS = 3, 10  # D9
OUTLINE_FACTS = 3  # DR2
SHORTEST_HOUR = 10  # minutes

CardKind = Literal["virtual", "physical"]
Hands = Literal["laptop", "headphones", "open"]
Method = Literal["door", "clock", "collusion"]
"""How characters are made: at the door (D8), after some socialising (D13), or from an outline of one's own (D14)."""
Suggestions = Literal["always", "asked", "off"]
Parting = Literal["fond", "bitter", "other"]
Presence = Literal["present", "away", "removed"]
Source = Literal["arrival", "outline", "party", "resolution"]


class HouseRules(Frozen):
    kept_cards_persist: bool = False  # DR3
    npc_challenges_go_to_a_vote: bool = False  # DR15
    decliners_play_npcs: bool = False  # DR16
    unstoppable_clock: bool = False  # DR21
    uneven_swaps: bool = False  # DR22


class Premise(Frozen):
    who: Annotated[str, OwnWords("who")] = ""
    how: Annotated[str, OwnWords("how")] = ""
    where: Annotated[str, OwnWords("where")] = ""
    year: int = 0


class Setup(Frozen):
    host: Name = ""
    premise: Premise = Premise()
    cards: CardKind = "virtual"
    hands: Hands = "laptop"
    mix: dict[Emotion, int] = dict(MIXES["classic"])
    removed: Cards = ()  # emotions taken out of that mix (D47)
    method: Method = "door"
    minutes: int = 60  # how long the hour really lasts
    avoid: tuple[Verbatim, ...] = ()
    house_rules: HouseRules = HouseRules()
    suggestions: Suggestions = "always"  # on claims
    practice: bool = False
    parting: Parting | None = None
    reason: Words = ""  # for parting

    @property
    def copies(self) -> Mix:
        return {emotion: copies for emotion, copies in self.mix.items() if copies and emotion not in self.removed}

    @property
    def years(self) -> int:
        return 1 if self.practice else YEARS


class Fact(Frozen):
    text: Words
    year: int = 1
    source: Source = "arrival"

    def binds(self, year: int) -> bool:
        """A Resolution holds for the whole of the year that follows it (D12, DR42)."""
        return self.source == "resolution" and self.year + 1 >= year


class Player(Frozen):
    name: OwnName
    character: OwnName = ""
    facts: tuple[Fact, ...] = ()
    simulated: bool = False
    presence: Presence = "present"
    arrived: bool = False  # they have picked up this year's cards, which closes their sheet (D10)
    hand: int = 0
    stake: Cards = ()
    kept: Cards = ()
    spent: int = 0
    scenes: int = 0
    gains: tuple[int, ...] = ()  # the cards that each of this year's Challenges brought in

    @property
    def called(self) -> str:
        """In the story."""
        return self.character or self.name

    @property
    def points(self) -> int:
        return max(0, score(self.kept) - self.spent)

    def facts_earned(self, year: int) -> int:
        worth = {"arrival": 1, "outline": OUTLINE_FACTS}
        return sum(worth.get(fact.source, 0) for fact in self.facts if fact.year == year)


class Npc(Frozen):
    name: OwnName
    about: Words = ""
    voice: Verbatim = ""
