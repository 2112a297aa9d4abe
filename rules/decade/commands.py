"""Everything that can be asked of the rules. Where `by` may be None, we couldn't tell who spoke, and needn't."""

from typing import Annotated, Literal

from pydantic import Field

from rules.decade.cards import Cards, Emotion
from rules.decade.sheet import Npc, Player, Setup
from rules.game import Frozen, Name, OwnName, Words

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
    player: Name


class Leave(Frozen):
    kind: Literal["leave"] = "leave"
    player: Name


class NameCharacter(Frozen):
    kind: Literal["name_character"] = "name_character"
    player: Name
    character: OwnName


class NextYear(Frozen):
    kind: Literal["next_year"] = "next_year"


# Arrival


class OpenDoors(Frozen):
    kind: Literal["open_doors"] = "open_doors"
    by: Name


class RecordFact(Frozen):
    kind: Literal["record_fact"] = "record_fact"
    by: Name | None
    about: Name
    text: Words
    draft: bool = False  # overheard earlier, and accepted by the table


class StrikeFact(Frozen):
    kind: Literal["strike_fact"] = "strike_fact"
    by: Name | None
    about: Name
    text: Words
    agreed: bool = False  # by the table, as a mistake


class Reword(Frozen):
    """Puts right a fact, a Resolution or a catch that was written down wrongly."""

    kind: Literal["reword"] = "reword"
    about: Name
    old: Words
    new: Words


class PickUp(Frozen):
    kind: Literal["pick_up"] = "pick_up"
    by: Name
    count: int | None = None


class StartParty(Frozen):
    kind: Literal["start_party"] = "start_party"
    by: Name
    starter: Name


# Scenes


class Stake(Frozen):
    kind: Literal["stake"] = "stake"
    by: Name
    cards: Cards


class Unstake(Frozen):
    kind: Literal["unstake"] = "unstake"
    by: Name
    cards: Cards


class Invite(Frozen):
    kind: Literal["invite"] = "invite"
    by: Name
    guests: tuple[Name, ...]


class Join(Frozen):
    kind: Literal["join"] = "join"
    by: Name


class Decline(Frozen):
    kind: Literal["decline"] = "decline"
    by: Name
    for_safety: bool = False


class Pass(Frozen):
    kind: Literal["pass"] = "pass"
    by: Name


class AddGuest(Frozen):
    kind: Literal["add_guest"] = "add_guest"
    by: Name
    guest: Name


class StartScene(Frozen):
    kind: Literal["start_scene"] = "start_scene"
    by: Name | None


class PlayNpc(Frozen):
    kind: Literal["play_npc"] = "play_npc"
    by: Name | None  # None: the program
    npc: Npc


class DismissNpc(Frozen):
    kind: Literal["dismiss_npc"] = "dismiss_npc"
    npc: OwnName


class EndScene(Frozen):
    kind: Literal["end_scene"] = "end_scene"
    by: Name | None


# Challenges


class MakeChallenge(Frozen):
    kind: Literal["make_challenge"] = "make_challenge"
    by: Name
    target: Name  # a player or an NPC
    bid: int = 0
    statement: int | None = None  # which one, if we heard it


class Yield(Frozen):
    kind: Literal["yield"] = "yield"
    by: Name


class Counter(Frozen):
    kind: Literal["counter"] = "counter"
    by: Name
    bid: int


class Oppose(Frozen):
    kind: Literal["oppose"] = "oppose"
    by: Name


class PayWith(Frozen):
    """Which virtual cards go: in the payment just made, or else in the next."""

    kind: Literal["pay_with"] = "pay_with"
    by: Name
    cards: Cards


# The Host's powers


class Void(Frozen):
    kind: Literal["void"] = "void"
    by: Name


class DiscardGains(Frozen):
    kind: Literal["discard_gains"] = "discard_gains"
    by: Name
    player: Name
    count: int | None = None


class Remove(Frozen):
    kind: Literal["remove"] = "remove"
    by: Name
    player: Name


class ChangeHost(Frozen):
    kind: Literal["change_host"] = "change_host"
    by: Name
    host: Name


class CallVote(Frozen):
    kind: Literal["call_vote"] = "call_vote"
    matter: Words


class Vote(Frozen):
    kind: Literal["vote"] = "vote"
    by: Name
    aye: bool


class MoveOn(Frozen):
    """The table stops waiting for a vote, a seconder or the answer to a swap."""

    kind: Literal["move_on"] = "move_on"


# Claims


class MakeClaim(Frozen):
    kind: Literal["make_claim"] = "make_claim"
    by: Name
    cards: Cards


class Agree(Frozen):
    """To a claim, a swap, or a Resolution about one's character."""

    kind: Literal["agree"] = "agree"
    by: Name | None


class Object(Frozen):
    kind: Literal["object"] = "object"
    by: Name | None
    claimant: Name
    card: Emotion


class Second(Frozen):
    kind: Literal["second"] = "second"
    by: Name | None


class LetStand(Frozen):
    """Not to second an objection, or to withdraw one's own. With no `by`, nobody seconds it."""

    kind: Literal["let_stand"] = "let_stand"
    by: Name | None


class Discard(Frozen):
    """A Staked card that isn't claimed, or the Kept card that loneliness costs."""

    kind: Literal["discard"] = "discard"
    by: Name
    card: Emotion


# Midnight


class SkipToMidnight(Frozen):
    kind: Literal["skip_to_midnight"] = "skip_to_midnight"
    by: Name


class KeepTime(Frozen):
    """Whatever the clock now calls for."""

    kind: Literal["keep_time"] = "keep_time"


class DeclareKiss(Frozen):
    kind: Literal["declare_kiss"] = "declare_kiss"
    by: Name
    partner: Name | None = None
    npc: OwnName | None = None


class PayOnlyChoice(Frozen):
    """The lonely discard of a player whose Kept cards are all alike, which therefore needs no word from them."""

    kind: Literal["pay_only_choice"] = "pay_only_choice"
    player: Name


class Toast(Frozen):
    kind: Literal["toast"] = "toast"


class OfferSwap(Frozen):
    kind: Literal["offer_swap"] = "offer_swap"
    by: Name
    give: Cards
    take: Cards


class Refuse(Frozen):
    """A swap, or a Resolution about one's character."""

    kind: Literal["refuse"] = "refuse"
    by: Name


# Resolutions


class StartResolutions(Frozen):
    kind: Literal["start_resolutions"] = "start_resolutions"


class ChooseFirst(Frozen):
    kind: Literal["choose_first"] = "choose_first"
    by: Name
    player: Name


class Resolve(Frozen):
    kind: Literal["resolve"] = "resolve"
    by: Name
    strength: int
    text: Words
    about: tuple[Name, ...] = ()  # other players whose characters it binds


class Pledge(Frozen):
    kind: Literal["pledge"] = "pledge"
    by: Name
    count: int


class Settle(Frozen):
    kind: Literal["settle"] = "settle"


class WordDownside(Frozen):
    kind: Literal["word_downside"] = "word_downside"
    by: Name
    text: Words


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
    | Reword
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
    | MoveOn
    | MakeClaim
    | Agree
    | Object
    | Second
    | LetStand
    | Discard
    | SkipToMidnight
    | KeepTime
    | DeclareKiss
    | PayOnlyChoice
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
