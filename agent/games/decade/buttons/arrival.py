"""Facts, picking up cards and starting the party."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Field, Look, Option, choice
from agent.games.decade import intents as i
from agent.games.decade import moments, overheard_facts, waiting, wording
from agent.games.decade.buttons.making import big_if, offer
from agent.games.decade.facts import sentence
from agent.games.decade.intents import Play
from agent.language.pronouns import SOMEONE
from rules.decade.cards import counted
from rules.decade.sheet import FEWEST_FACTS, MOST_FACTS
from rules.decade.state import View

_A_ROW = 3  # names


def at_the_door(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    hosting = me in (None, view.host)
    if view.socialising:
        if hosting:
            yield offer(i.OpenDoors(by=me), "big", hint="When everyone has stepped outside")
        return
    yield from picking_up(tx, view, me)
    if me in view.at_the_door and len(view.present) == 1:
        yield offer(i.DealFact(by=me), "plain", hint="For one more card")
    if hosting and len(view.present) == 1:
        starting = i.StartParty(by=me, starter=view.host)
        yield offer(starting, big_if(not view.at_the_door), says="Start the party.")
    elif hosting:
        starter = choice("starter", "", view.present)
        look: Look = "minor" if view.at_the_door else "big"
        yield offer(i.StartParty(by=me), look, starter, hint="Choose who has the first Scene")


def picking_up(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    if not me or me not in view.at_the_door:
        return
    if (earned := view.players[me].facts_earned(view.year)) >= FEWEST_FACTS:
        yield offer(i.PickUp(by=me), "big", hint=f"{counted(min(earned, MOST_FACTS))}, one for each fact about you")
    elif earned + overheard_facts.at_the_door(tx, view)[me] >= FEWEST_FACTS:
        yield offer(i.PickUp(by=me), "big", hint="With the facts that were overheard")


def _spoken_facts(view: View, me: str | None, *, has_room: bool) -> Iterator[Button]:
    """It closes the sheet (D10), so it takes more than one tap."""
    if me and me in view.at_the_door and view.phase in ("arrival", "party", "claims") and not view.claim:
        count = Field("count", f"How many in all, from {FEWEST_FACTS} to {MOST_FACTS}", number=True)
        look: Look = "plain" if has_room and me in waiting.short_of_facts(view) else "minor"
        label, hint = "Pick up for facts said aloud", "Once you have been given them all"
        yield offer(i.PickUp(by=me), look, count, label=label, says="I pick up {count} cards.", hint=hint)


def sheets(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    """Only the sheets that would take a fact are offered."""
    yield from _drafts(tx, view, me)
    if view.socialising:
        return
    arriving = view.phase == "arrival"
    names = [
        name for name in (view.at_the_door if arriving else view.present) if name != me or name not in view.at_the_door
    ]
    greeting = [name for name in view.at_the_door if name != me and view.phase in ("arrival", "party")]
    if names:
        cast = (*view.scene.guests, *view.scene.npcs.values()) if view.scene and view.phase == "scene" else ()
        acting = me in cast and me in tx.setting.phones  # On the board, it would push out the Stakes.
        interrupted = view.challenge or view.motion or moments.call(tx)
        look: Look = "plain" if (greeting or acting) and not interrupted else "minor"
        # More names than a row wouldn't fit a small phone whole, but they still come first.
        giving = arriving and me and len(names) <= _A_ROW and not any(picking_up(tx, view, me))
        look = "big" if giving and not interrupted else look
        who = choice("who", "About", names, preset=None if names[1:] else names[0])
        hint = "Each earns them a card" if arriving else "From the story"
        yield offer(i.Fact(by=me), look, who, Field("text", "The fact"), hint=hint)
    if me in view.at_the_door and view.setup.method == "collusion":
        outline, hint = Field("text", "Who you would like to be"), "It counts as three facts"
        look = big_if(view.present == waiting.short_of_facts(view) == [me])
        yield offer(i.Fact(by=me, who=me), look, outline, label="My outline", says="My outline: {text}", hint=hint)
    # Under Add a fact, a phone would show its label and not its box.
    yield from _spoken_facts(view, me, has_room=not (greeting and me in tx.setting.phones))


def _drafts(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    """Beside the Yes and No of "Keep them?"."""
    if not (asked := i.KeepDraft.asked(tx)):
        return
    told = (wording.fact(view, name, fact) if name else sentence(SOMEONE, fact) for name, fact in asked.batch)
    drafts = tuple(Option(number, str(number), fact) for number, fact in enumerate(told, 1))
    if drafts[1:]:
        yield offer(i.KeepDraft(by=me), "plain", Field("keep", "", drafts, most=len(drafts)))
    words = Field("text", "The right words, or whose it is")
    yield offer(i.EditDraft(by=me), "plain", Field("number", "Which", drafts), words)
