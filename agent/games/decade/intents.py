"""What players can mean in Decade. Their phrases are in prompts/decade/phrases.toml, and their buttons in buttons/."""

from typing import Annotated, ClassVar

from agent.dialogue.buttons import Listing
from agent.dialogue.common_intents import HELP, SAFETY
from agent.dialogue.intent import FreeWords, Intent, Mark, Number, Numbers, Query, Request, Unsigned
from agent.games.decade import menu, moments, waiting, who_acts
from agent.games.decade.menu import ASK, HOST, PLAYERS, SETTINGS, SHEETS, STORY
from agent.language.pronouns import speaks_of_self
from agent.language.words import texts
from agent.session.transaction import PublicTransaction, Transaction
from rules.decade import claims, midnight, resolutions
from rules.decade.cards import Cards, Emotion, named
from rules.decade.challenge import just_paid
from rules.decade.sheet import YEARS, CardKind, Hands, Method, Suggestions
from rules.decade.sheet import Parting as Farewell
from rules.decade.state import State, View
from rules.game import OwnWords

Play = Transaction[State]
Bid = Annotated[int | None, Unsigned("A bid")]
Count = Annotated[int | None, Unsigned("A number of cards")]


class Action(Intent):
    """Something that moves play on. Unless it is said to us, it is talk outside its moment."""

    during: ClassVar[tuple[str, ...]] = ()  # the phases that are its moment
    in_a_challenge: ClassVar[bool] = False  # nothing else has its moment while one is open
    opens_next_scene: ClassVar[bool] = False  # so its moment begins with the last claim
    story_in_a_scene: ClassVar[bool] = False  # there it needs the address word, even when it is typed

    def is_awaited(self, tx: Play, view: View) -> bool:
        return tx.addressed or (self.in_a_challenge if view.challenge else self.fits(tx, view))

    def fits(self, tx: Play, view: View) -> bool:
        return view.phase in self.during or bool(self.opens_next_scene and view.claim and not claims.claimants(view))

    def is_story(self, tx: Play, view: View) -> bool:
        asked_for = tx.pending is not None and (tx.pending.means, tx.pending.values) == (self.means, "text")
        return self.story_in_a_scene and view.phase == "scene" and not (tx.addressed or asked_for)

    def spoken(self, value: object) -> str:
        return named(value) if isinstance(value, tuple) and isinstance(value[0], Emotion) else super().spoken(value)


class Dictation(Action):
    text: FreeWords = None
    teller: str | None = None  # who said the words, if they came in an earlier line; empty if that isn't known


def numbered(state: State, name: str) -> Cards:
    """Cards that were just paid keep their places, so that the numbers hold from before a payment to after it."""
    return tuple(sorted(state.faces.hands.get(name, ()) + just_paid(state, name)))


# Scenes


class Stake(Action):
    label, says = "Stake", "I stake {cards}."
    during = ("party",)
    holds_up_play = open_ended = uses_hand = opens_next_scene = True
    cards: Cards = ()
    places: Numbers = ()
    guests: tuple[str, ...] = ()


class Unstake(Action):
    forms, label, says = (), "Take back my Stake", "I take back my Stake."
    uses_hand = True
    cards: Cards = ()
    instead: Cards = ()
    latest: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return view.phase == "party" and view.scene is not None


class StakeNothing(Action):
    forms, label, says = (), "Stake nothing", "I stake nothing."
    during = ("party",)


class Invite(Action):
    label, says = "Invite", "I invite {guests}."
    during = ("party",)
    open_ended = opens_next_scene = True
    guests: tuple[str, ...] = ()
    misheard: FreeWords = None
    confirmed: bool = False


class InvitationAnswer(Action):
    everyone: bool = False  # who was invited
    first: str | None = None  # these two name several who answer together
    others: tuple[str, ...] = ()

    def is_weighty(self, view: View) -> bool:
        return self.everyone  # It answers for other people.


class Join(InvitationAnswer):
    during, label, says = ("party",), "Join the Scene", "I join."
    holds_up_play = open_ended = True
    echo: bool = False  # "me too", which is an answer only from someone who was asked

    def fits(self, tx: Play, view: View) -> bool:
        if not self.echo:
            return super().fits(tx, view)
        by = self.by or who_acts.speaker(tx, view)
        return bool(waiting.invited(view)) and waiting.for_consent(tx, view, by, agrees=False, bare=False)


class Decline(InvitationAnswer):
    during, label, says = ("party",), "Decline", "I decline."
    listed = (
        Listing(
            SAFETY,
            "Sit this Scene out",
            "I need to sit this one out.",
            fixed={"for_safety": True},
            when=menu.in_the_scene,
        ),
    )
    for_safety: bool = False


class Pass(Action):
    during, label, says = ("party",), "Pass", "I pass."
    opens_next_scene = True

    def fits(self, tx: Play, view: View) -> bool:
        return bool(midnight.undeclared(view)) if view.phase == "midnight" else super().fits(tx, view)


class AddGuest(Action):
    label, says = "Add a Guest", "Add {guest} to the Scene."
    during = ("party", "scene")
    guest: str = ""


class StartScene(Action):
    during, label = ("party",), "Start the Scene"
    confirmed: bool = False


class EndScene(Action):
    during, label, says = ("scene",), "End the Scene", "End scene."
    confirmed: bool = False


class PlayNpc(Dictation):
    label, says = "Play an NPC", "I play {text}."
    confirmed: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return bool(waiting.able_to(view, "play_npc"))


class VoiceNpc(Dictation):
    forms, label, says = (), "Have Spare Chair play an NPC", "Facilitator, you play {text}."
    describes_someone = True
    explicit: Mark = False

    def is_story(self, tx: Play, view: View) -> bool:
        return view.phase == "scene" and not (tx.addressed or self.explicit)


class DismissNpc(Action):
    listed = (Listing(STORY, "Send an NPC away", "{npc} leaves.", {"npc": "Who"}, when=menu.with_npcs),)
    npc: str | None = None


class YourTurn(Action):
    on_a_page = "the text box, where every line is answered at once"

    def is_awaited(self, tx: Play, view: View) -> bool:
        return bool(waiting.unanswered(tx, view))


# Challenges


class Challenge(Action):
    label, says = "Challenge!", "Challenge!"
    forms, during, needs = ("make_challenge",), ("party", "scene", "midnight"), "bid"
    target: str | None = None
    bid: Bid = None
    stranger: FreeWords = None  # a name that we don't know
    someone: str | None = None  # a bare name, in answer to "who?" or "whom?"

    def is_awaited(self, tx: Play, view: View) -> bool:
        if not self.someone:
            return super().is_awaited(tx, view)
        return tx.pending is not None and tx.pending.means == self.means


class Me(Action):
    on_a_page = "the names under our question"

    def is_awaited(self, tx: Play, view: View) -> bool:
        return tx.pending is not None and tx.pending.slot in ("by", "target")


class Yield(Action):
    label, says = "Yield", "I yield."
    holds_up_play = in_a_challenge = True
    npc: str | None = None  # it may be named, but the Challenge already says which


class Oppose(Action):
    label, says = "Oppose", "I oppose."
    in_a_challenge = True
    npc: str | None = None  # it may be named, but the Challenge already says which


class Counter(Action):
    label, says = "Counter with", "I counter with {bid}."
    needs = "bid"
    in_a_challenge = True
    bid: Bid = None
    more: bool = False  # than the challenger bid

    def paraphrase(self, tx: PublicTransaction) -> str:
        return super().paraphrase(tx) + " more" * bool(self.more and self.bid)


class Void(Action):
    forms, label, says = (), "Withdraw my Challenge", "I withdraw the Challenge."
    listed = (Listing(HOST, "Void the last Challenge", when=menu.may_void),)
    in_a_challenge = True
    own: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return moments.call(tx) is not None


class DiscardGains(Action):
    listed = (
        Listing(
            HOST,
            "Discard cards won by losing Challenges",
            "Discard {who}'s gains.",
            {"who": "Whose"},
            when=menu.has_gains,
        ),
    )
    who: str | None = None
    count: Count = None


class Hand(Action):
    listed = (Listing(ASK, "Read my cards out", fixed={"aloud": True}, when=menu.has_hidden_cards),)
    during = ("party",)
    aloud: bool = False
    confirmed: bool = False

    def paraphrase(self, tx: PublicTransaction) -> str:
        return tx.part("hear_hand") if self.aloud else super().paraphrase(tx)


class Hide(Action):
    on_a_page = "the cover of the hand"


class PayWith(Action):
    forms, label, says = (), "Pay with other cards", "I pay with other cards."
    open_ended = uses_hand = True
    cards: Cards = ()
    places: Numbers = ()


# Claims, and yes and no


class Claim(Action):
    label, says = "Claim", "I claim {cards}."
    forms, during = ("make_claim",), ("claims",)
    holds_up_play = open_ended = True
    cards: Cards = ()
    all: bool = False  # the same as naming none
    dropped: Cards = ()  # given up in the same breath

    def is_plain_enough(self, tx: Play) -> bool:
        name = who_acts.speaker(tx, view := tx.state.view)
        return bool(name and not self.dropped and len(claims.unclaimed(view, name)) == 1)


class Discard(Action):
    label, says = "Discard", "I discard {cards}."
    during = ("claims", "midnight")
    open_ended = True
    cards: Cards = ()
    all: bool = False  # the same as naming none


class Object(Action):
    label, says = "Object", "I object to {card}."
    open_ended = True
    card: Emotion | None = None
    claimant: str | None = None
    place: str | None = None  # among the cards that we have just listed
    too: Mark = False

    def is_awaited(self, tx: Play, view: View) -> bool:
        if not self.place:
            return super().is_awaited(tx, view)
        return tx.pending is not None and (tx.pending.means, tx.pending.slot) == (self.means, "card")

    def fits(self, tx: Play, view: View) -> bool:
        return bool(view.claim or view.objection or (view.reversible and view.phase != "scene"))


class Second(Action):
    label, says = "Second the objection", "Seconded."
    holds_up_play = True

    def fits(self, tx: Play, view: View) -> bool:
        return view.objection is not None


class LetStand(Action):
    """Not to second an objection, or to withdraw one's own."""

    forms, label, says = (), "Don't second it", "I don't second it."

    def fits(self, tx: Play, view: View) -> bool:
        return view.objection is not None


class Consent(Action):
    """It answers whatever the game has put to the speaker."""

    bare: bool = False  # no more than yes or no
    card: Emotion | None = None  # these two are asked for if a no is an objection
    claimant: str | None = None
    everyone: bool = False

    def is_awaited(self, tx: Play, view: View) -> bool:
        by, agrees = self.by or who_acts.speaker(tx, view), isinstance(self, Agree)
        return (tx.addressed and not self.bare) or waiting.for_consent(tx, view, by, agrees=agrees, bare=self.bare)

    @property
    def seats_needed(self) -> tuple[str | None] | None:
        return None if self.everyone else (self.by,)


class Agree(Consent):
    assents = True
    forms, label, says = ("agree", "vote"), "Agree", "Agreed."


class Refuse(Consent):
    assents = False
    forms, label, says = ("refuse", "vote", "toast"), "Refuse", "I refuse."


# Midnight


class Skip(Action):
    forms, label = ("skip_to_midnight",), "Skip to midnight"


def _kissing_time(view: View) -> bool:
    return bool(waiting.able_to(view, "declare_kiss")) or (view.phase == "claims" and view.last_minute)


class Kiss(Dictation):
    label, says = "Kiss", "I kiss {text}."
    forms = ("declare_kiss",)
    holds_up_play = True

    def fits(self, tx: Play, view: View) -> bool:
        return _kissing_time(view)


class KissEachOther(Action):
    on_a_page = "each one's Kiss button"
    pair: tuple[str, ...]

    def fits(self, tx: Play, view: View) -> bool:
        return _kissing_time(view)


class Swap(Action):
    label, says = "Offer a swap", "Swap {give} for {take}."
    forms, during = ("offer_swap",), ("midnight",)
    open_ended = True
    give: Cards = ()
    take: Cards = ()
    partner: str | None = None


class NoSwap(Action):
    forms, label, says = (), "No swap", "We won't swap."


# Resolutions


class Resolutions(Action):
    forms, during, label = ("start_resolutions",), ("midnight",), "Time for Resolutions"
    confirmed: bool = False


class Resolve(Dictation):
    label, says = "Make a Resolution", "Strength {strength}: {text}"
    dictates_sentences = True
    during = ("resolutions",)
    strength: Annotated[int | None, Unsigned("A Resolution's points")] = None
    all: str | None = None
    to: str | None = None  # it was put as "I resolve to..."
    confirmed: bool = False


class Pledge(Action):
    label, says = "Pledge against it", "I pledge {count}."
    during, needs = ("resolutions",), "count"
    holds_up_play = True
    count: Count = None
    all: str | None = None
    more: bool = False


class Settle(Action):
    during, label = ("resolutions",), "Settle it"


class Catch(Dictation):
    label, says = "Word the catch", "The catch is: {text}"
    dictates_sentences = True
    forms = ("word_downside",)

    def fits(self, tx: Play, view: View) -> bool:
        return bool(resolutions.unworded(view) or (view.resolution and view.resolution.pledges))


class NextYear(Action):
    label, says = "Close the year", "Next year."
    confirmed: bool = False


# Arrival and the sheets


class SheetChange(Dictation):
    story_in_a_scene = True
    who: str | None = None
    confirmed: bool = False
    explicit: Mark = False

    def is_story(self, tx: Play, view: View) -> bool:
        return super().is_story(tx, view) and not self.explicit


class Fact(SheetChange):
    forms, label, says = (), "Add a fact", "Fact about {who}: {text}"
    listed = (
        Listing(
            SHEETS,
            "Update an old fact",
            "Update {who}: {text}",
            {"who": "About", "text": "What is true now"},
            fixed={"update": True},
            when=menu.has_old_facts,
        ),
    )
    dictates_sentences = True
    during = ("arrival",)
    update: bool = False

    def is_story(self, tx: Play, view: View) -> bool:
        """A greeting is overheard, and not taken for dictation."""
        said = tx.heard.text if tx.heard and not (tx.addressed or self.explicit or tx.pending) else ""
        return "!" in said or not {"you", "your"}.isdisjoint(texts(said)) or super().is_story(tx, view)


class MaybeFact(SheetChange):
    """ "Facilitator, Mark is married" is probably a fact for his sheet."""

    on_a_page = "Add a fact"
    sentence: Request = ""


class StrikeFact(SheetChange):
    forms, label = (), "Strike it from the sheet"
    listed = (
        Listing(
            SHEETS,
            "Strike a fact",
            "Strike the fact about {who}: {text}",
            {"who": "About", "text": "Some of its words"},
            when=menu.has_facts,
        ),
    )
    weighty = True
    instead: FreeWords = None  # what the table has agreed to write in its place


class RestoreFact(Action):
    """One that the last Challenge took off a sheet."""

    forms, label, says = (), "Put it back on the sheet", "That fact still stands."


class Reword(Dictation):
    label, says = "Reword it", "Reword it: {text}"
    forms = ()
    who: str | None = None
    old: FreeWords = None


class NameCharacter(SheetChange):
    listed = (
        Listing(
            SHEETS,
            "Name a character",
            "{who}'s character is called {text}.",
            {"who": "Whose", "text": "The name"},
            when=menu.in_play,
        ),
    )
    during = ("arrival",)

    def is_weighty(self, view: View) -> bool:
        return view.phase != "arrival"

    def is_story(self, tx: Play, view: View) -> bool:
        """A greeting is full of names, and "her name is Denise" doesn't give the speaker's."""
        nobodys = not (tx.addressed or self.who or (tx.heard and speaks_of_self(tx.heard.text)))
        return nobodys or super().is_story(tx, view)


class DealFact(Action):
    forms, label, says = (), "Another fact", "Another fact."


class PickUp(Action):
    label, says = "Pick up my cards", "I pick up my cards."
    count: Count = None
    everyone: bool = False
    confirmed: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return bool(view.at_the_door) and view.phase in ("arrival", "party", "claims")


class Review(Action):
    listed = (Listing(SHEETS, "Go through the overheard facts", "What did you overhear?", when=menu.in_a_campaign),)
    during = ("arrival", "party", "claims", "midnight", "resolutions")
    who: str | None = None


class Plays(Action):
    """Who answers to a name from the greetings."""

    on_a_page = "the names under our question"
    text: FreeWords = None
    who: str | None = None
    called_at: int = 0  # a position in the journal
    reviewing: bool = False
    nobody: bool = False

    def is_awaited(self, tx: Play, view: View) -> bool:
        return self.asked(tx) is not None


class KeepDraft(Action):
    forms, label, says = (), "Keep only some", "Keep only {keep}."
    open_ended = True
    keep: Annotated[tuple[int, ...] | None, Unsigned()] = None
    drop: Numbers = ()
    # Our question holds the overheard facts that were read out, each with its player, and where the last was heard.
    batch: tuple[tuple[str, Annotated[str, OwnWords()]], ...] = ()
    up_to: int = 0

    def is_awaited(self, tx: Play, view: View) -> bool:
        return self.asked(tx) is not None


class EditDraft(Dictation):
    forms, label, says = (), "Change one", "Change {number} to {text}"
    number: Number = None

    def is_awaited(self, tx: Play, view: View) -> bool:
        return KeepDraft.asked(tx) is not None


# The Host and the seats


class OpenDoors(Action):
    label = "Open the doors"


class StartParty(Action):
    label, says = "Start the party", "Start the party with {starter}."
    during, needs = ("arrival",), "starter"
    starter: str | None = None
    confirmed: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        choosing = view.phase == "resolutions" and not (view.resolutions or view.resolution)
        return super().fits(tx, view) or bool(self.starter and choosing)


class First(Action):
    forms, label, says = (), "Break the tie", "{starter} goes first."
    starter: str
    confirmed: bool = False


class ChangeHost(Action):
    listed = (Listing(PLAYERS, "Change the Host", "Make {host} the Host.", {"host": "To"}, when=menu.in_company),)
    weighty = True
    host: str | None = None


class Presence(Action):
    story_in_a_scene = True
    who: str


class Remove(Presence):
    listed = (
        Listing(
            HOST,
            "Propose removing a player",
            "Remove {who} from the game.",
            {"who": "Who"},
            fixed={"who": ""},
            when=menu.hosting,
        ),
    )


class Late(Presence):
    on_a_page = "the Pick up button, which waits for them"


class Arrive(Presence):
    forms, label, says = (), "I'm back", "I'm back."
    listed = (
        Listing(
            PLAYERS, "Someone is back", "{who} is back.", {"who": "Who"}, fixed={"who": ""}, when=menu.with_absentees
        ),
    )


class Leave(Presence):
    listed = (
        Listing(
            PLAYERS,
            "Step away for a while",
            "{who} has to leave.",
            {"who": "Who"},
            fixed={"who": "", "named_exactly": True},
            when=menu.in_company,
        ),
    )
    weighty = True
    named_exactly: Mark = False
    confirmed: bool = False

    @property
    def seats_needed(self) -> tuple[str | None, ...]:
        return self.by, self.who


class NewPlayer(Dictation):
    listed = (
        Listing(PLAYERS, "Add a player", "Add a player called {text}.", {"text": "Their name"}, when=menu.has_room),
    )
    weighty = True
    story_in_a_scene = True


class CallVote(Dictation):
    listed = (Listing(PLAYERS, "Call a vote", "Let's vote on {text}.", {"text": "On what"}, when=menu.in_company),)
    weighty = True
    story_in_a_scene = True


class GoOn(Action):
    """Without whoever has still to bid, vote, second, swap or pledge."""

    forms, label, says = (), "Go on without them", "Go on without them."


# Settings


class SetMix(Action):
    listed = (
        Listing(HOST, "Change the mix of emotions", "Use the {mix} mix.", {"mix": "To"}, when=menu.may_change_deck),
    )
    open_ended = True
    mix: str | None = None
    cards: Cards = ()


class Thin(Action):
    listed = (
        Listing(
            HOST,
            "Take emotions out of the deck",
            "Remove {cards} from the deck.",
            {"cards": "Which"},
            fixed={"cards": []},
            when=menu.may_change_deck,
        ),
    )
    open_ended = True
    cards: Cards


class Parting(Dictation):
    listed = (
        Listing(
            STORY,
            "Say why you part",
            "We part because {text}.",
            {"parting": "The parting is", "text": "Because"},
            optional=("parting",),
            when=menu.in_the_last_year,
        ),
    )
    parting: Farewell | None = None

    def fits(self, tx: Play, view: View) -> bool:
        return view.year == YEARS and view.phase == "arrival"


class SetMinutes(Action):
    listed = (
        Listing(
            HOST,
            "Shorten the hour",
            "Make the hour {minutes} minutes.",
            {"minutes": "Minutes, from 10 to 60"},
            fixed={"minutes": 60},
            when=menu.hosting,
        ),
    )
    minutes: Annotated[int, Unsigned("The minutes")]


class SetHands(Action):
    listed = (
        Listing(SETTINGS, "Play with open hands", fixed={"hands": "open"}, when=menu.hands_are_not("open")),
        Listing(SETTINGS, "Keep hands private", fixed={"hands": "laptop"}, when=menu.hands_are_not("laptop")),
        Listing(
            SETTINGS, "Read hands to headphones", fixed={"hands": "headphones"}, when=menu.hands_are_not("headphones")
        ),
    )
    for_the_table = True
    hands: Hands
    confirmed: bool = False


class SetSuggestions(Action):
    listed = (
        Listing(
            SETTINGS,
            "Give a view of every claim",
            fixed={"suggestions": "always"},
            when=menu.suggestions_are_not("always"),
        ),
        Listing(
            SETTINGS,
            "Give a view of a claim only when asked",
            fixed={"suggestions": "asked"},
            when=menu.suggestions_are_not("asked"),
        ),
        Listing(SETTINGS, "Give no view of claims", fixed={"suggestions": "off"}, when=menu.suggestions_are_not("off")),
    )
    suggestions: Suggestions


class SetCards(Action):
    listed = (
        Listing(SETTINGS, "Have the cards dealt for us", fixed={"kind": "virtual"}, when=menu.cards_are_not("virtual")),
        Listing(SETTINGS, "Use a printed deck", fixed={"kind": "physical"}, when=menu.cards_are_not("physical")),
    )
    kind: CardKind


class SetMethod(Action):
    listed = (
        Listing(SETTINGS, "Make characters at the door", fixed={"method": "door"}, when=menu.method_is_not("door")),
        Listing(
            SETTINGS, "Chat first, then make characters", fixed={"method": "clock"}, when=menu.method_is_not("clock")
        ),
        Listing(
            SETTINGS, "Outline our own characters", fixed={"method": "collusion"}, when=menu.method_is_not("collusion")
        ),
    )
    method: Method


# Questions


class QueryAbout(Query):
    who: str | None = None


class Counts(QueryAbout):
    listed = (Listing(ASK, "How many cards does everyone have?", when=menu.always),)
    out_of_character = True


class Scores(QueryAbout):
    listed = (Listing(ASK, "What are the scores?", when=menu.always),)


class Stakes(QueryAbout):
    listed = (Listing(ASK, "What's at stake?", when=menu.always),)


class Sheet(QueryAbout):
    listed = (Listing(SHEETS, "Read out a sheet", "Read {who}'s sheet.", {"who": "Whose"}, when=menu.always),)


class Opinion(QueryAbout):
    listed = (Listing(ASK, "What do you think of the claim?", when=menu.at_the_claims),)
    card: Emotion | None = None


class Seating(QueryAbout):
    listed = (Listing(ASK, "Who is next?", when=menu.always),)


class HoldUp(Query):
    """Why play isn't moving on."""

    on_a_page = "the waiting line"


class Cast(Query):
    listed = (Listing(ASK, "Who is playing whom?", when=menu.always),)


class AtTheDoor(Query):
    listed = (Listing(ASK, "Who is still at the door?", when=menu.always),)


class Kisses(Query):
    listed = (Listing(ASK, "Who has kissed whom?", when=menu.always),)


class Npc(Query):
    """Which have been met."""

    listed = (Listing(ASK, "Which NPCs have we met?", when=menu.always),)


class Idea(Query):
    listed = (Listing(STORY, "Give me an idea", when=menu.in_play),)
    text: FreeWords = None  # whom or what it is for


class Define(Query):
    listed = (Listing(HELP, "What does an emotion mean?", "Define {cards}.", {"cards": "Which"}, when=menu.always),)
    cards: Cards = ()


class Time(Query):
    listed = (Listing(ASK, "What time is it?", when=menu.always),)


class Recap(Query):
    listed = (
        Listing(STORY, "What has happened so far?", when=menu.always),
        Listing(
            STORY,
            "What happened in another year?",
            "What happened in year {year}?",
            {"year": "Which year, from 1"},
            when=menu.after_year_one,
        ),
    )
    year: Annotated[int | str | None, Unsigned()] = None  # an ordinal comes as its digits


class Binding(Query):
    listed = (Listing(ASK, "What were the Resolutions?", when=menu.always),)


class Premise(Query):
    listed = (Listing(ASK, "What is the Premise?", when=menu.always),)


class Deck(Query):
    listed = (Listing(ASK, "What is in the deck?", when=menu.always),)


class Explain(Query):
    listed = (
        Listing(HELP, "How is Decade played?", fixed={"topic": "game"}, when=menu.always),
        Listing(HELP, "How do Stakes work?", fixed={"topic": "stakes"}, when=menu.always),
        Listing(HELP, "How do Challenges work?", fixed={"topic": "challenges"}, when=menu.always),
        Listing(HELP, "How are points scored?", fixed={"topic": "scoring"}, when=menu.always),
        Listing(HELP, "How do Resolutions work?", fixed={"topic": "resolutions"}, when=menu.always),
    )
    topic: str
    ignored: int | None = None
