"""Facts, picking up cards and starting the party."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Field, Look, Option, choice
from agent.games.decade import intents as i
from agent.games.decade import moments
from agent.games.decade.buttons.making import big_if, offer
from agent.games.decade.intents import Play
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
    yield from picking_up(view, me)
    if me in view.at_the_door and len(view.present) == 1:
        yield offer(i.DealFact(by=me), "plain", hint="For one more card")
    if hosting and len(view.present) == 1:
        starting = i.StartParty(by=me, starter=view.host)
        yield offer(starting, big_if(not view.at_the_door), label="Start the party", says="Start the party.")
    elif hosting:
        starter = choice("starter", "", view.present)
        look: Look = "minor" if view.at_the_door else "big"
        yield offer(i.StartParty(by=me), look, starter, hint="Whoever has the first Scene")


def picking_up(view: View, me: str | None) -> Iterator[Button]:
    if not me or me not in view.at_the_door:
        return
    if (earned := view.players[me].facts_earned(view.year)) >= FEWEST_FACTS:
        yield offer(i.PickUp(by=me), "big", hint=f"{counted(min(earned, MOST_FACTS))}, one for each fact about you")
    count = choice("count", "", range(FEWEST_FACTS, MOST_FACTS + 1))
    hint = "One for each fact about you"
    look: Look = "big" if earned < FEWEST_FACTS else "minor"
    yield offer(i.PickUp(by=me), look, count, label="Pick up cards", says="I pick up {count} cards.", hint=hint)


def sheets(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    """Only the sheets that would take a fact are offered."""
    yield from _drafts(tx, me)
    if view.socialising:
        return
    arriving = view.phase == "arrival"
    names = [
        name for name in (view.at_the_door if arriving else view.present) if name != me or name not in view.at_the_door
    ]
    greeting = [name for name in view.at_the_door if name != me and view.phase in ("arrival", "party")]
    if names:
        acting = view.phase == "scene" and me in tx.setting.phones  # On the board, it would push out the Stakes.
        interrupted = view.challenge or view.motion or moments.call(tx)
        look: Look = "plain" if (greeting or acting) and not interrupted else "minor"
        look = "big" if arriving and me and me not in view.at_the_door and len(names) <= _A_ROW else look
        who = choice("who", "About", names, preset=None if names[1:] else names[0])
        hint = "Each earns them a card" if arriving else "From the story"
        yield offer(i.Fact(by=me), look, who, Field("text", "The fact"), hint=hint)
    if me in view.at_the_door and view.setup.method == "collusion":
        outline, hint = Field("text", "Who you would like to be"), "It counts as three facts"
        yield offer(i.Fact(by=me, who=me), "plain", outline, label="My outline", says="My outline: {text}", hint=hint)


def _drafts(tx: Play, me: str | None) -> Iterator[Button]:
    """Beside the Yes and No of "Keep them?"."""
    if not (asked := i.KeepDraft.asked(tx)):
        return
    drafts = tuple(Option(number, str(number), fact) for number, (_, fact) in enumerate(asked.batch, 1))
    if drafts[1:]:
        yield offer(i.KeepDraft(by=me), "plain", Field("keep", "", drafts, most=len(drafts)))
    words = Field("text", "The right words, or whose it is")
    yield offer(i.EditDraft(by=me), "plain", Field("number", "Which", drafts), words)
