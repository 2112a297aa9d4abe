"""Everything that can be asked of the rules. Where `by` may be None, we couldn't tell who spoke, and needn't."""

from typing import Annotated, Literal

from pydantic import Field

from rules.decade.cards import Cards, Emotion
from rules.decade.sheet import Npc, Player, Setup
from rules.game import Frozen

# The table


class Begin(Frozen):
    kind: Literal["begin"] = "begin"
    setup: Setup
    players: tuple[Player, ...]


class Amend(Frozen):
    """A change of settings. The Host has commands of their own."""

    kind: Literal["amend"] = "amend"
    setup: Setup


class Shuffle(Frozen):
    """A permutation of the virtual draw pile."""

    kind: Literal["shuffle"] = "shuffle"
    riffle: tuple[int, ...]


class Seat(Frozen):
    """A new player, or one who is back."""

    kind: Literal["seat"] = "seat"
    player: str


class Leave(Frozen):
    kind: Literal["leave"] = "leave"
    player: str


class NameCharacter(Frozen):
    kind: Literal["name_character"] = "name_character"
    player: str
    character: str


class NextYear(Frozen):
    kind: Literal["next_year"] = "next_year"


# Arrival


class OpenDoors(Frozen):
    kind: Literal["open_doors"] = "open_doors"
    by: str


class RecordFact(Frozen):
    kind: Literal["record_fact"] = "record_fact"
    by: str | None
    about: str
    text: str
    draft: bool = False  # overheard earlier, and accepted by the table


class StrikeFact(Frozen):
    kind: Literal["strike_fact"] = "strike_fact"
    by: str | None
    about: str
    text: str
    agreed: bool = False  # by the table, as a mistake


class PickUp(Frozen):
    kind: Literal["pick_up"] = "pick_up"
    by: str
    count: int | None = None


class StartParty(Frozen):
    kind: Literal["start_party"] = "start_party"
    by: str
    starter: str


# Scenes


class Stake(Frozen):
    kind: Literal["stake"] = "stake"
    by: str
    cards: Cards


class Unstake(Frozen):
    kind: Literal["unstake"] = "unstake"
    by: str
    cards: Cards


class Invite(Frozen):
    kind: Literal["invite"] = "invite"
    by: str
    guests: tuple[str, ...]


class Join(Frozen):
    kind: Literal["join"] = "join"
    by: str


class Decline(Frozen):
    kind: Literal["decline"] = "decline"
    by: str
    for_safety: bool = False


class Pass(Frozen):
    kind: Literal["pass"] = "pass"
    by: str


class AddGuest(Frozen):
    kind: Literal["add_guest"] = "add_guest"
    by: str
    guest: str


class StartScene(Frozen):
    kind: Literal["start_scene"] = "start_scene"
    by: str | None


class PlayNpc(Frozen):
    kind: Literal["play_npc"] = "play_npc"
    by: str | None  # None: the program
    npc: Npc


class DismissNpc(Frozen):
    kind: Literal["dismiss_npc"] = "dismiss_npc"
    npc: str


class EndScene(Frozen):
    kind: Literal["end_scene"] = "end_scene"
    by: str | None


# Challenges


class MakeChallenge(Frozen):
    kind: Literal["make_challenge"] = "make_challenge"
    by: str
    target: str  # a player or an NPC
    bid: int = 0
    statement: int | None = None  # which one, if we heard it


class Yield(Frozen):
    kind: Literal["yield"] = "yield"
    by: str


class Counter(Frozen):
    kind: Literal["counter"] = "counter"
    by: str
    bid: int


class Oppose(Frozen):
    kind: Literal["oppose"] = "oppose"
    by: str


class PayWith(Frozen):
    """Which virtual cards go: in the payment just made, or else in the next."""

    kind: Literal["pay_with"] = "pay_with"
    by: str
    cards: Cards


# The Host's powers


class Void(Frozen):
    kind: Literal["void"] = "void"
    by: str


class DiscardGains(Frozen):
    kind: Literal["discard_gains"] = "discard_gains"
    by: str
    player: str
    count: int | None = None


class Remove(Frozen):
    kind: Literal["remove"] = "remove"
    by: str
    player: str


class ChangeHost(Frozen):
    kind: Literal["change_host"] = "change_host"
    by: str
    host: str


class CallVote(Frozen):
    kind: Literal["call_vote"] = "call_vote"
    matter: str


class Vote(Frozen):
    kind: Literal["vote"] = "vote"
    by: str
    aye: bool


# Claims


class MakeClaim(Frozen):
    kind: Literal["make_claim"] = "make_claim"
    by: str
    cards: Cards


class Agree(Frozen):
    """To a claim, a swap, or a Resolution about one's character."""

    kind: Literal["agree"] = "agree"
    by: str | None


class Object(Frozen):
    kind: Literal["object"] = "object"
    by: str | None
    claimant: str
    card: Emotion


class Second(Frozen):
    kind: Literal["second"] = "second"
    by: str | None


class Discard(Frozen):
    """A Staked card that isn't claimed, or the Kept card that loneliness costs."""

    kind: Literal["discard"] = "discard"
    by: str
    card: Emotion


# Midnight


class SkipToMidnight(Frozen):
    kind: Literal["skip_to_midnight"] = "skip_to_midnight"
    by: str


class KeepTime(Frozen):
    """Whatever the clock now calls for."""

    kind: Literal["keep_time"] = "keep_time"


class DeclareKiss(Frozen):
    kind: Literal["declare_kiss"] = "declare_kiss"
    by: str
    partner: str | None = None
    npc: str | None = None


class Toast(Frozen):
    kind: Literal["toast"] = "toast"


class OfferSwap(Frozen):
    kind: Literal["offer_swap"] = "offer_swap"
    by: str
    give: Cards
    take: Cards


class Refuse(Frozen):
    """A swap, or a Resolution about one's character."""

    kind: Literal["refuse"] = "refuse"
    by: str


# Resolutions


class StartResolutions(Frozen):
    kind: Literal["start_resolutions"] = "start_resolutions"


class ChooseFirst(Frozen):
    kind: Literal["choose_first"] = "choose_first"
    by: str
    player: str


class Resolve(Frozen):
    kind: Literal["resolve"] = "resolve"
    by: str
    strength: int
    text: str
    about: tuple[str, ...] = ()  # other players whose characters it binds


class Pledge(Frozen):
    kind: Literal["pledge"] = "pledge"
    by: str
    count: int


class Settle(Frozen):
    kind: Literal["settle"] = "settle"


class WordDownside(Frozen):
    kind: Literal["word_downside"] = "word_downside"
    by: str
    text: str


Command = Annotated[
    Begin
    | Amend
    | Shuffle
    | Seat
    | Leave
    | NameCharacter
    | NextYear
    | OpenDoors
    | RecordFact
    | StrikeFact
    | DismissNpc
    | PickUp
    | StartParty
    | Stake
    | Unstake
    | Invite
    | Join
    | Decline
    | Pass
    | AddGuest
    | StartScene
    | PlayNpc
    | EndScene
    | MakeChallenge
    | Yield
    | Counter
    | Oppose
    | PayWith
    | Void
    | DiscardGains
    | Remove
    | ChangeHost
    | CallVote
    | Vote
    | MakeClaim
    | Agree
    | Object
    | Second
    | Discard
    | SkipToMidnight
    | KeepTime
    | DeclareKiss
    | Toast
    | OfferSwap
    | Refuse
    | StartResolutions
    | ChooseFirst
    | Resolve
    | Pledge
    | Settle
    | WordDownside,
    Field(discriminator="kind"),
]
