"""Kisses and swaps."""

from agent.facilitating import dictation
from agent.facilitating.decade import actors, playing, prompting
from agent.facilitating.decade.orders.scenes import npc_named
from agent.facilitating.decade.playing import Play, play
from agent.facilitating.decade.vocabulary import vocabulary_of
from agent.facilitating.stage import NotAnAnswer, Stage
from agent.understanding.names import opens_with
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from rules.decade import commands as c
from rules.decade import midnight
from rules.decade.cards import holds
from rules.decade.state import View
from rules.game import Refused

_NOBODY = (("nobody",), ("no", "one"), ("noone",), ("none",))
_THEM = (("her",), ("him",), ("them",), ("you",), ("back",))
_MISHEARD, _MISTYPED = 0.4, 0.2  # errors per letter


def skip(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.SkipToMidnight(by=actors.host(turn, view, intent)))


def kiss(turn: Play, view: View, intent: Intent) -> None:
    text = str(intent.slots["text"]).removesuffix(" back")
    if view.phase not in ("midnight", "claims") and not actors.addressed(turn):
        raise NotAnAnswer("")  # A kiss in a Scene is only story.
    name = actors.actor(
        turn,
        view,
        intent,
        prompting.to_declare(view) or actors.able_to(view, "declare_kiss"),
        prompted=bool(prompting.to_declare(view)),
    )
    people = vocabulary_of(view)["pc"]
    parts = text.split(" and ")
    if len(parts) > 1 and all(texts(part) in map(texts, people) for part in parts):  # DR23
        raise Refused("One kiss each. Whom will it be?")
    if texts(text) in _NOBODY:
        play(turn, c.DeclareKiss(by=name))
    elif texts(text) in _THEM and (wooing := prompting.suitor(view, name)):
        play(turn, c.DeclareKiss(by=name, partner=wooing))
    elif text not in view.npcs and (said := _guest_in(turn, text, list(people))):
        play(turn, c.DeclareKiss(by=name, partner=people[said]))
    elif texts(text) in _THEM or texts(text) == ("myself",):
        raise Refused("Whom? Give a name.")
    else:
        play(
            turn,
            c.DeclareKiss(by=name, npc=npc_named(turn, view, text, actors.teller(turn, view, intent) or name).name),
        )


def overhear_name(stage: Stage, view: View) -> None:
    """A bare name may answer "whom do you kiss?", or may only be called across the table, so it is asked about."""
    waiting = prompting.to_declare(view) if view.phase == "midnight" and not view.challenge else []
    if not waiting or actors.speaker(stage, view) not in (None, waiting[0]) or stage.narration.endswith("?"):
        return
    named = (player for said, player in vocabulary_of(view)["pc"].items() if texts(said) == texts(stage.narration))
    if (partner := next(named, None)) and partner != waiting[0]:
        line = stage.line("confirm_kiss", name=waiting[0], partner=partner)
        stage.ask(line, Intent(means="kiss", slots={"by": waiting[0], "text": partner}), to=waiting[0], patience=2)


def _guest_in(stage: Stage, text: str, names: list[str]) -> str | None:
    """ "Raoul on the cheek" is Raoul, and "Raoul's brother" isn't."""
    opening = [name for name in names if opens_with(name, text)]
    return max(opening, key=len, default=None) or dictation.sounds_like(
        text, names, _MISHEARD if stage.aloud else _MISTYPED
    )


def kiss_each_other(turn: Play, view: View, intent: Intent) -> None:
    if len(pair := actors.guests(turn, view, intent, "pair")) != 2 or not set(pair) <= set(view.people):
        raise NotAnAnswer("")
    play(turn, c.DeclareKiss(by=pair[0], partner=pair[1]), c.DeclareKiss(by=pair[1], partner=pair[0]))


def swap(turn: Play, view: View, intent: Intent) -> None:
    give, take = actors.cards(intent, "give"), actors.cards(intent, "take")
    partners = {name: partner for name in view.present if (partner := midnight.partner_of(view, name))}
    able = [
        name
        for name, partner in partners.items()
        if holds(view.players[name].kept, give) and holds(view.players[partner].kept, take)
    ]
    name = actors.actor(turn, view, intent, able or list(partners)[:1])
    if playing.toast_due(turn) is not None:
        playing.give(turn, c.Toast())
    playing.give(turn, c.OfferSwap(by=name, give=give, take=take))
    playing.carry_on(turn, view)
