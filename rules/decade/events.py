"""Everything that can happen. These names and fields are the save format: add to them, and never rename."""

from typing import Annotated, Literal

from pydantic import Field

from rules.decade.cards import Cards, Emotion
from rules.decade.sheet import Fact, Npc, Player, Presence, Setup
from rules.decade.state import Challenge, Claim, Kiss, Motion, Objection, Outcome, Resolution, Scene, Swap
from rules.game import Frozen, Name, OwnName, Words

Zone = tuple[Literal["draw", "discard", "hand", "stake", "kept"], Name]
"""A pile, and whose it is."""
DRAW: Zone = ("draw", "")
DISCARD: Zone = ("discard", "")


class SetUp(Frozen):
    kind: Literal["set_up"] = "set_up"
    setup: Setup


class Seated(Frozen):
    kind: Literal["seated"] = "seated"
    player: Player


class PresenceChanged(Frozen):
    kind: Literal["presence_changed"] = "presence_changed"
    player: Name
    presence: Presence


class CharacterNamed(Frozen):
    kind: Literal["character_named"] = "character_named"
    player: Name
    character: OwnName


class YearBegan(Frozen):
    kind: Literal["year_began"] = "year_began"
    year: int
    kept_persists: bool
    socialising: bool


class DeckBuilt(Frozen):
    kind: Literal["deck_built"] = "deck_built"
    count: int
    cards: Cards = ()


class Shuffled(Frozen):
    kind: Literal["shuffled"] = "shuffled"
    riffle: tuple[int, ...]


class Reshuffled(Frozen):
    """The discards are the new draw pile."""

    kind: Literal["reshuffled"] = "reshuffled"
    cards: Cards = ()


class CardsMoved(Frozen):
    kind: Literal["cards_moved"] = "cards_moved"
    source: Zone
    target: Zone
    count: int
    cards: Cards = ()  # empty if they are physical and face down


class CardsSpared(Frozen):
    kind: Literal["cards_spared"] = "cards_spared"
    player: Name
    cards: Cards


class DoorsOpened(Frozen):
    kind: Literal["doors_opened"] = "doors_opened"


class FactRecorded(Frozen):
    kind: Literal["fact_recorded"] = "fact_recorded"
    about: Name
    fact: Fact


class FactStruck(Frozen):
    kind: Literal["fact_struck"] = "fact_struck"
    about: Name
    text: Words


class Reworded(Frozen):
    kind: Literal["reworded"] = "reworded"
    about: Name
    old: Words
    new: Words


class Arrived(Frozen):
    kind: Literal["arrived"] = "arrived"
    player: Name


class PartyStarted(Frozen):
    kind: Literal["party_started"] = "party_started"


class TurnPassed(Frozen):
    kind: Literal["turn_passed"] = "turn_passed"
    to: Name | None
    passed: tuple[Name, ...] = ()
    stakeless: bool = False


class CastChanged(Frozen):
    kind: Literal["cast_changed"] = "cast_changed"
    scene: Scene | None


class NpcMet(Frozen):
    kind: Literal["npc_met"] = "npc_met"
    npc: Npc


class SceneBegan(Frozen):
    kind: Literal["scene_began"] = "scene_began"
    scene: Scene


class SceneEnded(Frozen):
    kind: Literal["scene_ended"] = "scene_ended"
    cut: bool = False  # by the clock


class ClaimsEnded(Frozen):
    kind: Literal["claims_ended"] = "claims_ended"


class ChallengeMade(Frozen):
    kind: Literal["challenge_made"] = "challenge_made"
    challenge: Challenge


class ChallengeSettled(Frozen):
    kind: Literal["challenge_settled"] = "challenge_settled"
    outcome: Outcome


class PaymentMade(Frozen):
    kind: Literal["payment_made"] = "payment_made"
    cards: Cards  # those that the payer may still exchange


class ChallengeVoided(Frozen):
    kind: Literal["challenge_voided"] = "challenge_voided"


class GainsChanged(Frozen):
    kind: Literal["gains_changed"] = "gains_changed"
    player: Name
    gains: tuple[int, ...]


class MotionChanged(Frozen):
    kind: Literal["motion_changed"] = "motion_changed"
    motion: Motion | None


class MotionDecided(Frozen):
    kind: Literal["motion_decided"] = "motion_decided"
    motion: Motion
    carried: bool


class ClaimMade(Frozen):
    kind: Literal["claim_made"] = "claim_made"
    claim: Claim


class ClaimKept(Frozen):
    kind: Literal["claim_kept"] = "claim_kept"
    claim: Claim


class ObjectionChanged(Frozen):
    kind: Literal["objection_changed"] = "objection_changed"
    objection: Objection | None


class ClaimLost(Frozen):
    kind: Literal["claim_lost"] = "claim_lost"
    claimant: Name
    card: Emotion
    why: Literal["conceded", "seconded", "reversed"]


class ClockSet(Frozen):
    kind: Literal["clock_set"] = "clock_set"
    played: int


class LastMinute(Frozen):
    kind: Literal["last_minute"] = "last_minute"


class MidnightCame(Frozen):
    kind: Literal["midnight_came"] = "midnight_came"


class KissChanged(Frozen):
    kind: Literal["kiss_changed"] = "kiss_changed"
    player: Name
    kiss: Kiss


class Toasted(Frozen):
    kind: Literal["toasted"] = "toasted"


class SwapChanged(Frozen):
    kind: Literal["swap_changed"] = "swap_changed"
    swap: Swap | None


class ResolutionsBegan(Frozen):
    kind: Literal["resolutions_began"] = "resolutions_began"


class ResolutionChanged(Frozen):
    kind: Literal["resolution_changed"] = "resolution_changed"
    resolution: Resolution | None


class ResolutionSettled(Frozen):
    kind: Literal["resolution_settled"] = "resolution_settled"
    resolution: Resolution


class DownsideWorded(Frozen):
    kind: Literal["downside_worded"] = "downside_worded"
    number: int
    text: Words


class GameEnded(Frozen):
    kind: Literal["game_ended"] = "game_ended"


Event = Annotated[
    SetUp
    | Seated
    | PresenceChanged
    | CharacterNamed
    | YearBegan
    | DeckBuilt
    | Shuffled
    | Reshuffled
    | CardsMoved
    | CardsSpared
    | DoorsOpened
    | FactRecorded
    | FactStruck
    | Reworded
    | Arrived
    | PartyStarted
    | TurnPassed
    | CastChanged
    | NpcMet
    | SceneBegan
    | SceneEnded
    | ClaimsEnded
    | ChallengeMade
    | ChallengeSettled
    | PaymentMade
    | ChallengeVoided
    | GainsChanged
    | MotionChanged
    | MotionDecided
    | ClaimMade
    | ClaimKept
    | ObjectionChanged
    | ClaimLost
    | ClockSet
    | LastMinute
    | MidnightCame
    | KissChanged
    | Toasted
    | SwapChanged
    | ResolutionsBegan
    | ResolutionChanged
    | ResolutionSettled
    | DownsideWorded
    | GameEnded,
    Field(discriminator="kind"),
]
