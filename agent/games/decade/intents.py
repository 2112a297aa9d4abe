"""What players can mean in Decade. Their phrases are in prompts/decade/phrases.toml."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from agent.dialogue.buttons import Button, Field, Option, choice, literally, menu
from agent.dialogue.intent import FreeWords, Intent, Mark, Number, Numbers, Query, Request, Unsigned
from agent.games.decade import waiting, who_acts
from agent.language.pronouns import speaks_of_self
from agent.language.words import texts
from agent.session.transaction import PublicTransaction, Transaction
from rules.decade import claims, midnight, resolutions
from rules.decade.cards import Cards, Emotion, counted, named
from rules.decade.challenge import just_paid
from rules.decade.sheet import FEWEST_FACTS, YEARS, CardKind, Hands, Method, Suggestions
from rules.decade.sheet import Parting as Farewell
from rules.decade.state import Kiss as KissState
from rules.decade.state import State, View
from rules.game import Form, OwnWords

Play = Transaction[State]
Bid = Annotated[int | None, Unsigned("A bid")]
Count = Annotated[int | None, Unsigned("A number of cards")]


class Action(Intent):
    """Something that moves play on. Unless it is said to us, it is talk outside its moment."""

    during: ClassVar[tuple[str, ...]] = ()  # the phases that are its moment
    in_a_challenge: ClassVar[bool] = False  # nothing else has its moment while one is open
    opens_next_scene: ClassVar[bool] = False  # so its moment begins with the last claim
    story_in_a_scene: ClassVar[bool] = False  # there it needs the address word, even when it is typed
    on_the_board: ClassVar[bool] = False  # its button needn't know whose it is

    def is_awaited(self, tx: Play, view: View) -> bool:
        return tx.addressed or (self.in_a_challenge if view.challenge else self.fits(tx, view))

    def fits(self, tx: Play, view: View) -> bool:
        return view.phase in self.during or bool(self.opens_next_scene and view.claim and not claims.claimants(view))

    def is_story(self, tx: Play, view: View) -> bool:
        asked_for = tx.pending is not None and (tx.pending.means, tx.pending.values) == (self.means, "text")
        return self.story_in_a_scene and view.phase == "scene" and not (tx.addressed or asked_for)

    def spoken(self, value: object) -> str:
        return named(value) if isinstance(value, tuple) and isinstance(value[0], Emotion) else super().spoken(value)

    @classmethod
    def standing_button(cls, state: State, by: str) -> Button | None:
        """For what is open at any time, and so has no form."""
        return None


class Dictation(Action):
    text: FreeWords = None
    teller: str | None = None  # who said the words, if they came in an earlier line; empty if that isn't known


def numbered(state: State, name: str) -> Cards:
    """Cards that were just paid keep their places, so that the numbers hold from before a payment to after it."""
    return tuple(sorted(state.faces.hands.get(name, ()) + just_paid(state, name)))


def _one_card(cards: Iterable[Any], *, or_all: bool = False) -> Field:
    cards = list(cards)
    options = [Option([card], str(card)) for card in dict.fromkeys(cards)]
    return Field("cards", "", (*options, *[Option(cards, named(cards))] * (or_all and len(cards) > 1)))


# Scenes


class Stake(Action):
    during = ("party",)
    holds_up_play = open_ended = uses_hand = opens_next_scene = True
    cards: Cards = ()
    places: Numbers = ()
    guests: tuple[str, ...] = ()

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        setup, room = tx.state.view.setup, len(form.slots["count"])
        hand = choice("cards", f"Up to {counted(room)}", sorted(tx.state.faces.hands.get(str(form.by), ())), most=room)
        cards = _one_card(setup.copies) if setup.cards == "physical" else hand
        yield cls(by=form.by).button("Stake", "I stake {cards}.", cards)


class Unstake(Action):
    uses_hand = True
    cards: Cards = ()
    instead: Cards = ()
    latest: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return view.phase == "party" and view.scene is not None

    @classmethod
    def standing_button(cls, state: State, by: str) -> Button | None:
        staked = state.view.phase == "party" and state.view.players[by].stake
        return cls(by=by).button("Take back my Stake", "I take back my Stake.", look="minor") if staked else None


class StakeNothing(Action):
    during = ("party",)


class Invite(Action):
    during = ("party",)
    open_ended = opens_next_scene = True
    guests: tuple[str, ...] = ()
    misheard: FreeWords = None
    confirmed: bool = False

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        guests = choice("guests", "Guests", form.slots["guest"], most=len(form.slots["guest"]))
        yield cls(by=form.by).button("Invite", "I invite {guests}.", guests)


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
    for_safety: bool = False


class Pass(Action):
    during, label, says = ("party",), "Pass", "I pass."
    opens_next_scene = True

    def fits(self, tx: Play, view: View) -> bool:
        return bool(midnight.undeclared(view)) if view.phase == "midnight" else super().fits(tx, view)


class AddGuest(Action):
    during = ("party", "scene")
    on_the_board = True
    guest: str = ""

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        guest = choice("guest", "", form.slots["guest"])
        yield cls(by=form.by).button("Add a Guest", "Add {guest} to the Scene.", guest, look="minor")


class StartScene(Action):
    during, label = ("party",), "Start the Scene"
    on_the_board = True


class EndScene(Action):
    during, label, says = ("scene",), "End the Scene", "End scene."
    on_the_board = True
    confirmed: bool = False


class PlayNpc(Dictation):
    confirmed: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return bool(waiting.able_to(view, "play_npc"))

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        yield cls(by=form.by).button("Play an NPC", "I play {text}.", Field("text", "Who?"), look="minor")


class VoiceNpc(Dictation):
    describes_someone = True
    explicit: Mark = False

    def is_story(self, tx: Play, view: View) -> bool:
        return view.phase == "scene" and not (tx.addressed or self.explicit)


class DismissNpc(Action):
    npc: str | None = None


class YourTurn(Action):
    def is_awaited(self, tx: Play, view: View) -> bool:
        return bool(waiting.unanswered(tx, view))


# Challenges


class Challenge(Action):
    forms, during, needs = ("make_challenge",), ("party", "scene", "midnight"), "bid"
    target: str | None = None
    bid: Bid = None
    stranger: FreeWords = None  # a name that we don't know
    someone: str | None = None  # a bare name, in answer to "who?" or "whom?"

    def is_awaited(self, tx: Play, view: View) -> bool:
        if not self.someone:
            return super().is_awaited(tx, view)
        return tx.pending is not None and tx.pending.means == self.means and tx.pending.slot in ("by", "target")

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        target, challenge = choice("target", "Whom", form.slots["target"]), cls(by=form.by)
        if "bid" in form.slots:
            bid = choice("bid", "Cards", form.slots["bid"])
            yield challenge.button("Challenge by name", "Challenge {target}, {bid}.", target, bid, look="minor")
        else:
            yield challenge.button("Challenge an NPC", "Challenge {target}.", target, look="minor")


class Me(Action):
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
    needs = "bid"
    in_a_challenge = True
    bid: Bid = None
    more: bool = False  # than the challenger bid

    def paraphrase(self, tx: PublicTransaction) -> str:
        return super().paraphrase(tx) + " more" * bool(self.more and self.bid)

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        yield cls(by=form.by).button("Counter with", "I counter with {bid}.", choice("bid", "", form.slots["bid"]))


class Void(Action):
    in_a_challenge = True
    own: bool = False


class DiscardGains(Action):
    who: str | None = None
    count: Count = None


class Hand(Action):
    during = ("party",)
    aloud: bool = False
    confirmed: bool = False

    def paraphrase(self, tx: PublicTransaction) -> str:
        return tx.part("hear_hand") if self.aloud else super().paraphrase(tx)


class Hide(Action): ...


class PayWith(Action):
    open_ended = uses_hand = True
    cards: Cards = ()
    places: Numbers = ()

    @classmethod
    def standing_button(cls, state: State, by: str) -> Button | None:
        if not (paid := len(just_paid(state, by))):
            return None
        hand = tuple(Option(place, card) for place, card in enumerate(numbered(state, by), 1))
        places = Field("places", f"Choose {counted(paid)}", hand, least=paid, most=paid)
        return cls(by=by).button("Pay with other cards", "I pay with other cards.", places, look="minor")


# Claims, and yes and no


class Claim(Action):
    forms, during = ("make_claim",), ("claims",)
    holds_up_play = open_ended = True
    cards: Cards = ()
    all: bool = False  # the same as naming none
    dropped: Cards = ()  # given up in the same breath

    def is_plain_enough(self, tx: Play) -> bool:
        name = who_acts.speaker(tx, view := tx.state.view)
        return bool(name and not self.dropped and len(claims.unclaimed(view, name)) == 1)

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        yield cls(by=form.by).button("Claim", "I claim {cards}.", _one_card(form.slots["card"], or_all=True))


class Discard(Action):
    during = ("claims", "midnight")
    open_ended = True
    cards: Cards = ()
    all: bool = False  # the same as naming none

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        yield cls(by=form.by).button("Discard", "I discard {cards}.", _one_card(form.slots["card"]))


class Object(Action):
    open_ended = on_the_board = True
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

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        view, claimant, card = tx.state.view, str(form.slots["claimant"][0]), Emotion(str(form.slots["card"][0]))
        late = not (view.claim and view.claim.by == claimant and card in view.claim.cards)
        made = view.objection and (view.objection.claimant, view.objection.card) == (claimant, card)
        if not made and (form.by or view.claim or view.objection):
            label, says = f"Object to {claimant}'s {card}", f"I object to {literally(claimant)}'s {card}."
            yield cls(by=form.by, claimant=claimant, card=card).button(label, says, look="minor" if late else "plain")


class Second(Action):
    label, says = "Second the objection", "Seconded."
    holds_up_play = on_the_board = True

    def fits(self, tx: Play, view: View) -> bool:
        return view.objection is not None


class Consent(Action):
    """It answers whatever the game has put to the speaker."""

    captions: ClassVar[dict[str, tuple[str, str]]]  # for each form, its button's label and line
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

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        view = tx.state.view
        # The same words answer a vote or a swap first, so until then these would do something else.
        masked = form.kind != "vote" if view.motion else form.kind == "toast" and view.swap
        if not masked and (
            form.by or form.kind == "toast" or (form.kind == "agree" and (view.claim or view.objection))
        ):
            yield cls(by=form.by).button(*cls.captions[form.kind])


class Agree(Consent):
    assents = True
    captions = {"agree": ("Agree", "Agreed."), "vote": ("Vote yes", "I vote yes.")}
    forms = tuple(captions)
    on_the_board = True


class Refuse(Consent):
    assents = False
    captions = {
        "refuse": ("Refuse", "I refuse."),
        "vote": ("Vote no", "I vote no."),
        "toast": ("Count down", "No more Challenges."),
    }
    forms = tuple(captions)


# Midnight


class Skip(Action):
    forms, label, look = ("skip_to_midnight",), "Skip to midnight", "minor"
    on_the_board = True


def _kissing_time(view: View) -> bool:
    return bool(waiting.able_to(view, "declare_kiss")) or (view.phase == "claims" and view.last_minute)


class Kiss(Dictation):
    forms = ("declare_kiss",)
    holds_up_play = True

    def fits(self, tx: Play, view: View) -> bool:
        return _kissing_time(view)

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        partners = choice("text", "", (name or "Nobody" for name in reversed(form.slots["partner"])))
        yield cls(by=form.by).button("Kiss", "I kiss {text}.", partners)
        if not tx.state.view.kisses.get(str(form.by), KissState()).negated:
            yield cls(by=form.by).button("Kiss an NPC", "I kiss {text}.", Field("text", "Who?"), look="minor")


class KissEachOther(Action):
    pair: tuple[str, ...]

    def fits(self, tx: Play, view: View) -> bool:
        return _kissing_time(view)


class Swap(Action):
    forms, during = ("offer_swap",), ("midnight",)
    open_ended = True
    give: Cards = ()
    take: Cards = ()
    partner: str | None = None

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        least = int(not tx.state.view.setup.house_rules.uneven_swaps)
        sides = {side: form.slots[side] for side in ("give", "take") if form.slots[side]}
        fields = (
            choice(side, side.capitalize(), cards, least=least, most=min(len(cards), midnight.MOST_SWAPPED))
            for side, cards in sides.items()
        )
        says = " for ".join(f"{{{side}}}" for side in sides)
        yield cls(by=form.by).button("Offer a swap", f"Swap {says}.", *fields, look="minor")


# Resolutions


class Resolutions(Action):
    forms, during, label = ("start_resolutions",), ("midnight",), "Time for Resolutions"
    confirmed: bool = False


class Resolve(Dictation):
    dictates_sentences = True
    during = ("resolutions",)
    strength: Annotated[int | None, Unsigned("A Resolution's points")] = None
    all: str | None = None
    to: str | None = None  # it was put as "I resolve to..."
    confirmed: bool = False

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        fields = Field("text", "What happens this year"), choice("strength", "Strength", form.slots["strength"])
        yield cls(by=form.by).button("Make a Resolution", "Strength {strength}: {text}", *fields)


class Pledge(Action):
    during, needs = ("resolutions",), "count"
    holds_up_play = True
    count: Count = None
    all: str | None = None
    more: bool = False

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        counts = menu("count", "", {each: counted(int(str(each))) for each in form.slots["count"]})
        yield cls(by=form.by).button("Pledge against it", "I pledge {count}.", counts)


class Settle(Action):
    during, label = ("resolutions",), "Settle it"


class Catch(Dictation):
    dictates_sentences = True
    forms = ("word_downside",)

    def fits(self, tx: Play, view: View) -> bool:
        return bool(resolutions.unworded(view) or (view.resolution and view.resolution.pledges))

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        yield cls(by=form.by).button("Word the catch", "The catch is: {text}", Field("text", "It happens, but"))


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
    dictates_sentences = True
    during = ("arrival",)
    update: bool = False

    def is_story(self, tx: Play, view: View) -> bool:
        """A greeting is overheard, and not taken for dictation."""
        said = tx.heard.text if tx.heard and not (tx.addressed or self.explicit or tx.pending) else ""
        return "!" in said or not {"you", "your"}.isdisjoint(texts(said)) or super().is_story(tx, view)

    @classmethod
    def standing_button(cls, state: State, by: str) -> Button | None:
        if not (others := [name for name in state.view.present if name != by]) or state.view.phase == "over":
            return None
        fields, arriving = (choice("who", "About", others), Field("text", "The fact")), state.view.phase == "arrival"
        return cls(by=by).button(
            "Add a fact", "Fact about {who}: {text}", *fields, look="plain" if arriving else "minor"
        )


class MaybeFact(SheetChange):
    """ "Facilitator, Mark is married" is probably a fact for his sheet."""

    sentence: Request = ""


class StrikeFact(SheetChange):
    weighty = True
    instead: FreeWords = None  # what the table has agreed to write in its place


class NameCharacter(SheetChange):
    during = ("arrival",)

    def is_weighty(self, view: View) -> bool:
        return view.phase != "arrival"

    def is_story(self, tx: Play, view: View) -> bool:
        """A greeting is full of names, and "her name is Denise" doesn't give the speaker's."""
        nobodys = not (tx.addressed or self.who or (tx.heard and speaks_of_self(tx.heard.text)))
        return nobodys or super().is_story(tx, view)


class DealFact(Action): ...


class PickUp(Action):
    count: Count = None
    everyone: bool = False
    confirmed: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        return bool(view.at_the_door) and view.phase in ("arrival", "party", "claims")

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        if tx.state.view.players[str(form.by)].facts_earned(tx.state.view.year) >= FEWEST_FACTS:
            yield cls(by=form.by).button("Pick up my cards", "I pick up my cards.", look="big")
        else:
            count, hint = choice("count", "", form.slots["count"]), "One for each fact that you were given"
            yield cls(by=form.by).button("Pick up cards", "I pick up {count} cards.", count, hint=hint)


class Review(Action):
    during = ("arrival", "party", "claims", "midnight", "resolutions")
    who: str | None = None


class Plays(Action):
    """Who answers to a name from the greetings."""

    text: FreeWords = None
    who: str | None = None
    called_at: int = 0  # a position in the journal
    reviewing: bool = False
    nobody: bool = False

    def is_awaited(self, tx: Play, view: View) -> bool:
        return self.asked(tx) is not None


class KeepDraft(Action):
    open_ended = True
    keep: Annotated[tuple[int, ...] | None, Unsigned()] = None
    drop: Numbers = ()
    # Our question holds the overheard facts that were read out, each with its player, and where the last was heard.
    batch: tuple[tuple[str, Annotated[str, OwnWords()]], ...] = ()
    up_to: int = 0

    def is_awaited(self, tx: Play, view: View) -> bool:
        return self.asked(tx) is not None


class EditDraft(Dictation):
    number: Number = None

    def is_awaited(self, tx: Play, view: View) -> bool:
        return KeepDraft.asked(tx) is not None


# The Host and the seats


class OpenDoors(Action):
    label = "Open the doors"
    on_the_board = True


class StartParty(Action):
    during, needs = ("arrival",), "starter"
    on_the_board = True
    starter: str | None = None
    confirmed: bool = False

    def fits(self, tx: Play, view: View) -> bool:
        choosing = view.phase == "resolutions" and not (view.resolutions or view.resolution)
        return super().fits(tx, view) or bool(self.starter and choosing)

    @classmethod
    def buttons(cls, tx: Play, form: Form) -> Iterator[Button]:
        starter = choice("starter", "", form.slots["starter"])
        yield cls(by=form.by).button("Start the party with", "Start the party with {starter}.", starter)


class First(Action):
    starter: str
    confirmed: bool = False


class ChangeHost(Action):
    weighty = True
    host: str | None = None


class Presence(Action):
    story_in_a_scene = True
    who: str


class Remove(Presence): ...


class Late(Presence): ...


class Arrive(Presence): ...


class Leave(Presence):
    weighty = True
    named_exactly: Mark = False
    confirmed: bool = False

    @property
    def seats_needed(self) -> tuple[str | None, ...]:
        return self.by, self.who


class NewPlayer(Dictation):
    weighty = True
    story_in_a_scene = True


class CallVote(Dictation):
    weighty = True
    story_in_a_scene = True


# Settings


class SetMix(Action):
    open_ended = True
    mix: str | None = None
    cards: Cards = ()


class Thin(Action):
    open_ended = True
    cards: Cards


class Parting(Dictation):
    parting: Farewell | None = None

    def fits(self, tx: Play, view: View) -> bool:
        return view.year == YEARS and view.phase == "arrival"


class SetMinutes(Action):
    minutes: Annotated[int, Unsigned("The minutes")]


class SetHands(Action):
    for_the_table = True
    hands: Hands
    confirmed: bool = False


class SetSuggestions(Action):
    suggestions: Suggestions


class SetCards(Action):
    kind: CardKind


class SetMethod(Action):
    method: Method


# Questions


class QueryAbout(Query):
    who: str | None = None


class Counts(QueryAbout):
    out_of_character = True


class Scores(QueryAbout): ...


class Stakes(QueryAbout): ...


class Sheet(QueryAbout): ...


class Opinion(QueryAbout):
    card: Emotion | None = None


class Seating(QueryAbout): ...


class Cast(Query): ...


class AtTheDoor(Query): ...


class Kisses(Query): ...


class Npc(Query):
    """Which have been met."""


class Idea(Query):
    text: FreeWords = None  # whom or what it is for


class Define(Query):
    cards: Cards = ()


class Time(Query): ...


class Recap(Query):
    year: Annotated[int | str | None, Unsigned()] = None  # an ordinal comes as its digits


class Binding(Query): ...


class Premise(Query): ...


class Deck(Query): ...


class Explain(Query):
    topic: str
    ignored: int | None = None
