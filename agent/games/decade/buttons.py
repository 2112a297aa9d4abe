"""A button for each legal command. Only a player's own buttons are made from their hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agent.dialogue.buttons import Button, Field, Option, choice, literally, menu
from agent.dialogue.reading import Intent
from agent.games.decade.execution import Play
from agent.games.decade.handlers.hands import numbered
from agent.games.decade.setup import form as setup
from rules.decade.cards import Emotion, counted, named
from rules.decade.challenge import just_paid
from rules.decade.legal import forms
from rules.decade.midnight import MOST_SWAPPED
from rules.decade.sheet import FEWEST_FACTS
from rules.decade.state import Kiss, State, View
from rules.game import Form

# For each kind with nothing to choose: its intent, its label and its line.
_PLAIN = {
    "yield": ("yield", "Yield", "I yield."),
    "oppose": ("oppose", "Oppose", "I oppose."),
    "open_doors": ("open_doors", "Open the doors", "Open the doors."),
    "join": ("join", "Join the Scene", "I join."),
    "decline": ("decline", "Decline", "I decline."),
    "pass": ("pass", "Pass", "I pass."),
    "start_scene": ("start_scene", "Start the Scene", "Start the Scene."),
    "end_scene": ("end_scene", "End the Scene", "End scene."),
    "skip_to_midnight": ("skip", "Skip to midnight", "Skip to midnight."),
    "agree": ("agree", "Agree", "Agreed."),
    "refuse": ("refuse", "Refuse", "I refuse."),
    "second": ("second", "Second the objection", "Seconded."),
    "toast": ("refuse", "Count down", "No more Challenges."),
    "start_resolutions": ("resolutions", "Time for Resolutions", "Time for Resolutions."),
    "settle": ("settle", "Settle it", "Settle it."),
    "next_year": ("next_year", "Close the year", "Next year."),
}
# The board belongs to nobody, so it has the commands that we needn't know the giver of.
_ANYONES = ("open_doors", "start_party", "start_scene", "end_scene", "skip_to_midnight", "add_guest")
_ON_A_CLAIM = ("agree", "object", "second")


def buttons(tx: Play, player: str | None) -> Iterator[Button]:
    view = tx.state.view
    if view.phase == "setup":
        yield from [] if player else setup.offer(tx)
        return
    people = view.people
    player = player or (people[0] if len(people) == 1 else None)
    legal = [form for form in forms(view) if form.by in (None, player)] if player else _the_tables(view)
    # The same words answer a vote or a swap first, so until then these would do something else.
    masked = ("agree", "refuse", "toast") if view.motion else ("toast",) if view.swap else ()
    found = [button for form in legal if form.kind not in masked for button in _buttons(tx.state, form)]
    if any(form.kind == "make_challenge" for form in legal) and player:
        intent = Intent(means="challenge", slots={"by": player})
        found.insert(0, Button("Challenge!", "Challenge!", intent, look="big"))
    if player in view.present:
        found += _always_open(tx.state, player)
    open_now = (view.claim, view.objection, view.challenge, view.swap, view.motion and view.motion.subject)
    about = repr((view.year, view.phase, view.turn, len(view.resolutions), open_now))
    yield from (replace(button, about=about) for button in found)


def _the_tables(view: View) -> list[Form]:
    kinds = (*_ANYONES, *(_ON_A_CLAIM if view.claim or view.objection else ()))
    nobodys = (replace(form, by=None) for form in forms(view) if form.by is None or form.kind in kinds)
    return list({repr(form): form for form in nobodys}.values())


def _button(by: str | None, means: str, label: str, says: str, *fields: Field, **details: Any) -> Button:
    slots = details.pop("slots", {}) | ({"by": by} if by else {})
    return Button(label, says, Intent(means=means, slots=slots), fields, **details)


def _buttons(state: State, form: Form) -> Iterator[Button]:
    view, by, slots = state.view, form.by, form.slots
    match form.kind:
        case "vote":
            yield _button(by, "agree", "Vote yes", "I vote yes.")
            yield _button(by, "refuse", "Vote no", "I vote no.")
        case "pick_up" if view.players[str(by)].facts_earned(view.year) >= FEWEST_FACTS:
            yield _button(by, "pick_up", "Pick up my cards", "I pick up my cards.", look="big")
        case "pick_up":
            count, hint = choice("count", "", slots["count"]), "One for each fact that you were given"
            yield _button(by, "pick_up", "Pick up cards", "I pick up {count} cards.", count, hint=hint)
        case "start_party":
            starter = choice("starter", "", slots["starter"])
            yield _button(by, "start_party", "Start the party with", "Start the party with {starter}.", starter)
        case "stake":
            yield _stake(state, str(by), len(slots["count"]))
        case "invite":
            guests = choice("guests", "Guests", slots["guest"], most=len(slots["guest"]))
            yield _button(by, "invite", "Invite", "I invite {guests}.", guests)
        case "add_guest":
            guest = choice("guest", "", slots["guest"])
            yield _button(by, "add_guest", "Add a Guest", "Add {guest} to the Scene.", guest, look="minor")
        case "play_npc":
            yield _button(by, "play_npc", "Play an NPC", "I play {text}.", Field("text", "Who?"), look="minor")
        case "make_challenge":
            yield _challenge(form)
        case "counter":
            yield _button(by, "counter", "Counter with", "I counter with {bid}.", choice("bid", "", slots["bid"]))
        case "make_claim":
            yield _button(by, "claim", "Claim", "I claim {cards}.", _one_card(slots["card"], or_all=True))
        case "discard":
            yield _button(by, "discard", "Discard", "I discard {cards}.", _one_card(slots["card"]))
        case "object":
            claimant, card = slots["claimant"][0], slots["card"][0]
            late = not (view.claim and view.claim.by == claimant and card in view.claim.cards)
            label, about = f"Object to {claimant}'s {card}", {"claimant": claimant, "card": card}
            says = f"I object to {literally(claimant)}'s {card}."
            if not (view.objection and (view.objection.claimant, view.objection.card) == (claimant, card)):
                yield _button(by, "object", label, says, slots=about, look="minor" if late else "plain")
        case "declare_kiss":
            partners = choice("text", "", (name or "Nobody" for name in reversed(slots["partner"])))
            yield _button(by, "kiss", "Kiss", "I kiss {text}.", partners)
            if not view.kisses.get(str(by), Kiss()).negated:
                yield _button(by, "kiss", "Kiss an NPC", "I kiss {text}.", Field("text", "Who?"), look="minor")
        case "offer_swap":
            least = int(not view.setup.house_rules.uneven_swaps)
            sides = {"give": "Give", "take": "Take"}
            fields = (
                choice(side, label, slots[side], least=least, most=min(len(slots[side]), MOST_SWAPPED))
                for side, label in sides.items()
                if slots[side]
            )
            says = " for ".join(f"{{{side}}}" for side in sides if slots[side])
            yield _button(by, "swap", "Offer a swap", f"Swap {says}.", *fields, look="minor")
        case "resolve":
            fields_ = Field("text", "What happens this year"), choice("strength", "Strength", slots["strength"])
            yield _button(by, "resolve", "Make a Resolution", "Strength {strength}: {text}", *fields_)
        case "pledge":
            counts = menu("count", "", {each: counted(int(str(each))) for each in slots["count"]})
            yield _button(by, "pledge", "Pledge against it", "I pledge {count}.", counts)
        case "word_downside":
            yield _button(by, "catch", "Word the catch", "The catch is: {text}", Field("text", "It happens, but"))
        case kind:
            means, label, says = _PLAIN[kind]
            yield _button(by, means, label, says, look="minor" if kind == "skip_to_midnight" else "plain")


def _stake(state: State, by: str, room: int) -> Button:
    if state.view.setup.cards == "physical":
        return _button(by, "stake", "Stake", "I stake {cards}.", _one_card(state.view.setup.copies))
    hand = choice("cards", f"Up to {counted(room)}", sorted(state.faces.hands.get(by, ())), most=room)
    return _button(by, "stake", "Stake", "I stake {cards}.", hand)


def _one_card(cards: Any, *, or_all: bool = False) -> Field:
    options = [Option([card], str(card)) for card in dict.fromkeys(cards)]
    return Field("cards", "", (*options, *[Option(list(cards), named(cards))] * (or_all and len(cards) > 1)))


def _challenge(form: Form) -> Button:
    target = choice("target", "Whom", form.slots["target"])
    if "bid" not in form.slots:
        return _button(form.by, "challenge", "Challenge an NPC", "Challenge {target}.", target, look="minor")
    fields = target, choice("bid", "Cards", form.slots["bid"])
    return _button(form.by, "challenge", "Challenge by name", "Challenge {target}, {bid}.", *fields, look="minor")


def _always_open(state: State, by: str) -> Iterator[Button]:
    view = state.view
    if view.phase == "party" and view.players[by].stake:
        yield _button(by, "unstake", "Take back my Stake", "I take back my Stake.", look="minor")
    if paid := len(just_paid(state, by)):
        hand = tuple(Option(place, Emotion(card)) for place, card in enumerate(numbered(state, by), 1))
        places = Field("places", f"Choose {counted(paid)}", hand, least=paid, most=paid)
        yield _button(by, "pay_with", "Pay with other cards", "I pay with other cards.", places, look="minor")
    if (others := [name for name in view.present if name != by]) and view.phase != "over":
        fields = choice("who", "About", others), Field("text", "The fact")
        look = "plain" if view.phase == "arrival" else "minor"
        yield _button(by, "fact", "Add a fact", "Fact about {who}: {text}", *fields, look=look)
