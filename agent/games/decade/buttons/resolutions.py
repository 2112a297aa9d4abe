"""Making Resolutions, pledging against them and closing the year."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Field, Look, Option, choice
from agent.games.decade import intents as i
from agent.games.decade import moments, wording
from agent.games.decade.buttons.making import big_if, offer, speaks_for
from agent.games.decade.intents import Play
from rules.decade import resolutions
from rules.decade.sheet import YEARS
from rules.decade.state import Resolution, View

_A_ROW = 6  # numbers


def resolving(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    owing = moments.to_word(view)
    if me and me in owing:
        theirs = [view.resolutions[at] for at in resolutions.unworded(view) if view.resolutions[at].worder == me]
        catch, hint = Field("text", "It happens, but"), wording.fact(view, theirs[-1].player, theirs[-1].text)
        yield offer(i.Catch(by=me), big_if(not view.resolution), catch, hint=hint)
    if made := view.resolution:
        yield from _opposing(view, made, me) if me and me != made.player else ()
        yield from _settling(tx, view, made, me)
    elif view.turn:
        yield from () if moments.catch_awaited(tx, view) else _making(view, me, "minor" if me in owing else "big")
    elif not owing or speaks_for(tx, me, owing):
        yield _closing(view, me)


def _making(view: View, me: str | None, look: Look) -> Iterator[Button]:
    if me and me == view.turn:
        points = view.players[me].points
        strength = choice("strength", "Points: more are harder to spoil", range(1, points + 1))
        if points > _A_ROW:
            strength = Field("strength", f"Points, up to {points}: more are harder to spoil", number=True)
        text = Field("text", "What happens to your character next year")
        if points > 1:
            yield offer(i.Resolve(by=me), look, text, strength)
        else:
            yield offer(i.Resolve(by=me, strength=1), look, text, says="Strength 1: {text}", hint="With your 1 point")
    others = [name for name in resolutions.leaders(view) if name != view.turn]
    if others and me in (None, view.host) and not view.this_years_resolutions:
        hint = f"Who goes first, if not {view.turn}?"
        yield offer(i.First(by=me, starter=""), "plain", choice("starter", "", others), hint=hint)


def _opposing(view: View, made: Resolution, me: str) -> Iterator[Button]:
    if me in made.consents:
        yield offer(i.Agree(by=me), "big", label="Agree to be in it", hint="It is about your character too")
        yield offer(i.Refuse(by=me), "big", label="Refuse to be in it", hint="It is withdrawn, at no cost")
    if made.consents or not (hand := view.players[me].hand):
        return
    awaited, others = me in moments.to_pledge(view), sum(made.pledges.values()) - made.pledges.get(me, 0)
    catch, cancel = made.strength - others, 2 * made.strength - others
    if cancel > 0:
        does = {catch: "Catch", cancel: "Cancel"}
        counts = tuple(Option(count, str(count), does.get(count, "")) for count in range(1, min(hand, cancel) + 1))
        hint = (
            f"{catch} for a catch, {cancel} to cancel" if catch > 0 else f"It has a catch already: {cancel} to cancel"
        )
        yield offer(i.Pledge(by=me), big_if(awaited), Field("count", "", counts), hint=hint)
    if awaited or me in made.pledges:
        label = "Let it stand" if awaited else "Take back my pledge"
        yield offer(i.Pledge(by=me, count=0), big_if(awaited), label=label, says="I pledge nothing.")


def _settling(tx: Play, view: View, made: Resolution, me: str | None) -> Iterator[Button]:
    if made.consents:
        return
    times = min(2, sum(made.pledges.values()) // made.strength)
    result = ("It stands", "It comes true, with a catch", "It is cancelled")[times]
    if not (undecided := moments.to_pledge(view)):
        leads = me in (None, made.player) or view.players[made.player].simulated
        yield offer(i.Settle(by=me), big_if(leads), hint=result)
    elif undecided[1:] and speaks_for(tx, me, undecided):
        yield offer(i.Settle(), "plain", label="Nobody else pledges", says="Nobody else pledges.", hint=result)


def _closing(view: View, me: str | None) -> Button:
    look = big_if(me in (None, view.host))
    if view.setup.practice:
        return offer(i.NextYear(by=me), look, label="End the practice", says="End the practice.")
    if view.year == YEARS:
        return offer(i.NextYear(by=me), look, label="End the game", says="End the game.", hint="After your goodbyes")
    return offer(i.NextYear(by=me), look, hint=f"On to the party of {view.date + 1}")
