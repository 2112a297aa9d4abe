"""Questions about who is who, and who does what next. They are answered from the public view."""

from agent.dialogue.intent import handler
from agent.games.decade import intents as i
from agent.games.decade import notes, waiting, who_acts, years
from agent.games.decade.handlers import queries
from agent.games.decade.vocabulary import EVERYONE, ME, vocabulary
from agent.language import dictation
from agent.language.words import texts
from agent.session.transaction import PublicTransaction
from rules.decade.state import LAST_SCENE, View
from rules.game import listed

_LONGEST_NAME = 4  # words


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
    names = vocabulary(view.seats, view.npcs)["opponent"]
    exact = next((way for way in names if texts(way) == texts(said)), None)
    name = names.get(exact or (said[0].isupper() and dictation.sounds_like(said, list(names))) or "")
    if name in view.players:
        queries.sheet(tx, view, i.Sheet(who=name))
    elif met := view.npcs.get(name or ""):
        tx.say("npc_about" if met.about else "npc_met", npc=met.name, about=met.about)
        if view.scene and (player := view.scene.npcs.get(met.name)):
            tx.say("npc_taken_plain", name=player, npc=met.name)
    return name in view.players
