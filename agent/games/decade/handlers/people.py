"""Questions about who is who, and who does what next. They are answered from the public view."""

import re

from agent.dialogue.intent import handler
from agent.games.decade import intents as i
from agent.games.decade import notes, waiting, who_acts, years
from agent.games.decade.handlers import queries
from agent.games.decade.story import story_of
from agent.games.decade.vocabulary import EVERYONE, ME, vocabulary
from agent.games.shared.story import search
from agent.language import dictation
from agent.language.topics import mentions
from agent.language.words import contains, texts
from agent.session.transaction import PublicTransaction
from rules.decade.sheet import Npc
from rules.decade.state import LAST_SCENE, View
from rules.game import listed

_LONGEST_NAME = 4  # words
_A_ROLE = re.compile(r"(?:an?|the|his|her|their|(?!(?:s?he|it|that|who)')\w+['’]s) ", re.IGNORECASE)


@handler
def cast(tx: PublicTransaction, view: View, intent: i.Cast) -> None:
    players = [view.players[name] for name in view.seated]
    if parts := [tx.part("cast_part", name=each.name, character=each.character) for each in players if each.character]:
        tx.say("cast", parts=listed(parts))
    if nameless := [each.name for each in players if not each.character]:
        tx.say("cast_nameless", names=listed(nameless))


@handler
def seating(tx: PublicTransaction, view: View, intent: i.Seating) -> None:
    name = who_acts.speaker(tx, view) if intent.who == ME else intent.who
    if name and name != EVERYONE and name in view.present and view.present[1:]:
        others = view.going_left(name)[:-1]
        tx.say("neighbours" if others[1:] else "neighbour", name=name, left=others[0], right=others[-1])
    else:
        tx.say("seating", names=listed(view.present))
    if not view.turn or not view.present[1:]:
        return
    if view.phase in ("party", "scene", "claims") and view.minute < LAST_SCENE:
        able = (each for each in view.going_left(view.turn) if view.players[each].hand and each != view.turn)
        following = next(able, None)
        tx.say("next_scene" if following else "where_turn", name=view.turn, following=following)
    elif view.phase == "resolutions":
        tx.say("resolving", name=view.turn)


@handler
def at_the_door(tx: PublicTransaction, view: View, intent: i.AtTheDoor) -> None:
    tx.say("at_the_door" if view.at_the_door else "nobody_at_the_door", names=listed(view.at_the_door))


@handler
def kisses(tx: PublicTransaction, view: View, intent: i.Kisses) -> None:
    if view.phase != "midnight" and not view.kisses:
        tx.say("no_kisses_yet")
        if last := tx.recall(notes.YEAR.numbered(view.year - 1)).kisses:
            tx.say("recap_last")
            years.say_kisses(tx, last)
        return
    years.say_kisses(tx, years.kisses_now(view))
    for name, kiss in view.kisses.items():
        if view.luck(name) == "waiting":
            tx.say("kiss_offered", name=name, partner=kiss.partner)
    undeclared = waiting.to_declare(view) if view.phase == "midnight" else []
    if alone := [name for name in view.kisses if view.luck(name) in ("alone", "rejected") and name not in undeclared]:
        tx.say("kiss_nobody", name=listed(alone))
    if undeclared:
        tx.say("kisses_to_come", names=listed(undeclared))


@handler
def npc(tx: PublicTransaction, view: View, intent: i.Npc) -> None:
    tx.say("npcs" if view.npcs else "no_npcs", names=listed(list(view.npcs)))


def introduce(tx: PublicTransaction, view: View, said: str) -> bool:
    """What the rules know of whoever has this name. True if there is no more to say."""
    if not 0 < len(texts(said)) <= _LONGEST_NAME:
        return False
    name = _meant(tx, view, said)
    if name in view.players:
        queries.sheet(tx, view, i.Sheet(who=name))
    elif met := view.npcs.get(name or ""):
        _describe(tx, met, said)
        if view.scene and (player := view.scene.npcs.get(met.name)):
            tx.say("npc_taken_plain", name=player, npc=met.name)
    return name in view.players


def _meant(tx: PublicTransaction, view: View, said: str) -> str | None:
    """A name goes by its sound only if nobody has it as it stands."""
    names, story = vocabulary(view.seats, view.npcs)["opponent"], story_of(tx)
    if exact := next((way for way in names if texts(way) == texts(said)), None):
        return names[exact]
    for npc in reversed(view.npcs.values()):
        opening = re.split(r"[,.?!;]", npc.about)[0]
        if texts(opening) == texts(said) or contains(npc.about, f"called {said}"):
            return npc.name
    if texts(said)[:-1] in ((), ("the",)) and (role := story.outline.nicknames.get(texts(said)[-1])):
        return role
    if not said[0].isupper() or any(contains(each, said) for each in search.strangers(story.everything, story.names)):
        return None
    guests = [way for way, name in names.items() if name in view.players]
    return names.get(dictation.sounds_like(said, guests) or dictation.sounds_like(said, list(names)) or "")


def _describe(tx: PublicTransaction, npc: Npc, said: str) -> None:
    name, about = npc.name, "" if mentions(npc.about, tx.avoid) else npc.about
    if said.istitle() and (own := re.match(rf"{re.escape(said)}(?:[,.?!;] *|$)", about)):  # It goes by its role.
        name, about = said, f"{npc.name}. {about[own.end() :]}".strip(". ")
    about = re.sub(r", (?=(?:He|She|They)\b)", ". ", about)
    tx.say("memory.npc_is" if _A_ROLE.match(about) else "npc_about" if about else "npc_met", npc=name, about=about)
