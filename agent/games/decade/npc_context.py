"""Whom we speak for in a Scene, and what each of them knows. From the public view only."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.games.decade import notes
from agent.games.decade.story import story_of
from agent.games.shared.story.parts import OPEN
from agent.session.history import Moment, count_before
from agent.session.memory import DICTATED, TO
from agent.session.transaction import PublicTransaction
from rules.decade.cards import Cards, Emotion
from rules.decade.state import View

_REMEMBERED = 150  # lines said to an NPC: this many of the latest, and as many from all the years before
_SCENES, _LATELY = 6, 14  # and moments


@dataclass(frozen=True)
class Role:
    """An NPC or a simulated Guest."""

    name: str  # "the bartender", "Joey"
    about: tuple[str, ...]  # the NPC's description, or the simulated Guest's sheet
    who: str  # the Premise
    how: str
    where: str
    date: str  # this New Year's Eve: "1998"
    sheets: Mapping[str, tuple[str, ...]]  # the facts about each other character in the Scene, oldest first
    others: tuple[str, ...] = ()  # every other name that a player answers to
    stakes: Mapping[str, Cards] = field(default_factory=dict)  # by character
    past: tuple[str, ...] = ()  # from earlier Scenes, oldest first: 'In 1996 Vonda told you: "..."'
    years: tuple[str, ...] = ()  # what came of each earlier year, oldest first: 'In 1996: Adam got a show'
    talk: tuple[tuple[str, str], ...] = ()  # who said what, to and by it in this Scene, up to its last line
    active: tuple[str, ...] = ()  # the characters who have spoken lately, to anyone
    feeling: Emotion | None = None  # what a simulated Guest is portraying
    to: str = ""  # the character who is being answered; empty if we can't tell who spoke
    words: str = ""  # what they said; empty if it speaks first


def voiced(view: View) -> list[str]:
    """The NPCs that we are playing now."""
    return (
        [npc for npc, player in view.scene.npcs.items() if not player] if view.scene and view.phase == "scene" else []
    )


def simulated(view: View) -> list[str]:
    guests = view.scene.guests if view.scene and view.phase == "scene" else ()
    return [name for name in guests if view.players[name].simulated]


def ours(view: View) -> list[str]:
    """Everyone in the Scene whom we speak for."""
    return [*voiced(view), *simulated(view)]


def said_in_scene(tx: PublicTransaction) -> list[Moment]:
    began = tx.recall(notes.SCENE_BEGAN)
    return [moment for moment in tx.story(500) if moment.position >= began and not DICTATED.of(moment.gist)]


def role(tx: PublicTransaction, view: View, name: str, to: str | None = None, words: str = "") -> Role:
    """`to` is the player who is being answered."""
    guests = [view.players[each] for each in (view.scene.guests if view.scene else ()) if each != name]
    lately = {view.seats.get(moment.speaker or "") for moment in tx.story(_LATELY)}
    premise, npc = view.setup.premise, view.npcs.get(name)
    return Role(
        name=name,
        about=tuple(filter(None, [npc.about])) if npc else tuple(fact.text for fact in view.players[name].facts),
        who=premise.who,
        how=premise.how,
        where=premise.where,
        date=str(view.date),
        sheets={guest.called: tuple(fact.text for fact in guest.facts if fact.text) for guest in guests},
        others=tuple(each for each in view.seats if each != name),
        stakes={guest.called: guest.stake for guest in guests if guest.stake} | ({} if npc else {name: ()}),
        past=_past(tx, view, name) if npc else (),
        years=(*_years(view), *_witnessed(tx, name)),
        talk=_talk(tx, view, name),
        active=tuple(guest.called for guest in guests if guest.name in lately),
        to=view.players[to].called if to in view.players else "",
        words=words,
    )


def _past(tx: PublicTransaction, view: View, npc: str) -> tuple[str, ...]:
    moments = tx.said_to(npc)
    end = count_before(moments, tx.recall(notes.SCENE_BEGAN))
    older = max(0, end - _REMEMBERED)
    told = (*moments[: older : older // _REMEMBERED + 1], *moments[older:end])
    return tuple(f'In {notes.DATE.of(each.gist)} {_teller(view, each)} told you: "{each.text}"' for each in told)


def _years(view: View) -> tuple[str, ...]:
    """A year is summed up by its strongest Resolution that came true."""
    came_true = (each for each in view.resolutions if each.text and each.result != "negated")
    strongest = {each.year: each.text for each in sorted(came_true, key=lambda each: (each.year, each.strength))}
    return tuple(f"In {view.setup.premise.year + year}: {text}" for year, text in strongest.items())


def _witnessed(tx: PublicTransaction, name: str) -> list[str]:
    """What mattered in the latest Scenes that it was in."""
    story = story_of(tx)
    scenes = [part for part in story.parts if name in part.cast and part.end != OPEN][-_SCENES:]
    return [f"In {part.date}: {each.told}" for part in scenes for each in story.summary(part)]


def _talk(tx: PublicTransaction, view: View, name: str) -> tuple[tuple[str, str], ...]:
    talk = [
        (name if moment.ours else _teller(view, moment), moment.text)
        for moment in said_in_scene(tx)
        if (moment.speaker if moment.ours else TO.of(moment.gist)) == name
    ]
    while talk and talk[-1][0] != name:  # Those are the words now being answered.
        talk.pop()
    return tuple(talk)


def _teller(view: View, moment: Moment) -> str:
    player = view.players.get(notes.BY.of(moment.gist) or "")
    return player.called if player else "a Guest"
