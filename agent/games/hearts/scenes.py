"""Scenes between Duels, where an NPC will talk and no move triggers (T25)."""

import re

from agent.games.hearts import bystanders, field, notes, npc_speech
from agent.games.hearts import intents as i
from agent.games.hearts.narrator import narrator_of
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import candidates, request, subject
from agent.language.calling import called, nicknames
from agent.language.names import places_of
from agent.language.words import contains
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts.state import View

_PREMISE = re.compile(r"(?i)\b(?:where|in which|when) ")
_PLACE = re.compile(
    r"(?i)\b(?:in|on|at|into|onto|inside|outside|behind|under|aboard|(?<!talk )(?<!talks )(?<!speak )(?<!speaks )to) "
    r"((?:the|an?|my|our|his|her|their|\w+['’]s) .+?)"
    r"(?= (?:with|and|to|where|while|because|for|so|please|now)\b|[,.;!?]|$)"
)
_NO_PLACE = re.compile(r"(?i)\b(?:scene|duel|match|final|meantime|moment|minute|mood|same time|way|own)$")


def partner(tx: PublicTransaction) -> str | None:
    scene = tx.recall(notes.SCENE)
    return scene.npc if scene else None


def cast(tx: PublicTransaction) -> list[str]:
    """The player characters in the scene. Others may chat without the NPC answering."""
    return list(scene.pcs) if (scene := tx.recall(notes.SCENE)) else []


def open_with(tx: PublicTransaction, view: View, who: object, pcs: list[str]) -> None:
    ours = who and who not in view.pcs
    tx.note(notes.SCENE, notes.Scene(npc=str(who), pcs=tuple(dict.fromkeys(pcs))) if ours else None)
    tx.note(notes.OWN_SCENE, None if ours else tuple(name for name in view.pcs if name in (*pcs, who)))


def close(tx: PublicTransaction) -> None:
    tx.note(notes.SCENE, None)
    tx.note(notes.OWN_SCENE, None)


def everyone_in(tx: PublicTransaction) -> list[str]:
    """The player characters, whether or not an NPC is with them."""
    return cast(tx) or list(tx.recall(notes.OWN_SCENE))


def begin(tx: PublicTransaction, view: View, intent: i.Scene | i.OwnScene, you: str) -> None:
    if view.duel:
        raise Refused(
            "Scenes come between Duels. Until then, talk from the sideline as much as you like.", Cause.NOT_NOW
        )
    own_words = intent.line or request(tx, intent) or (isinstance(intent, i.OwnScene) and intent.text)
    words, mine = own_words or "", candidates(tx, view, intent.by)
    named = _named(view, words)
    who = next((name for name in (intent.who, *named, npc_in(tx, view, words)) if name and name not in view.pcs), None)
    named = named or [name for name in [intent.who] if name]
    own = [name for name in named if name in mine and name != who]
    you = subject(view, view.pcs, f". {_PREMISE.split(words)[-1]}") or (own[0] if len(own) == 1 else you)
    pcs = [name for name in named if name in view.pcs]
    tx.outcome = "applied"
    open_with(tx, view, who, [you, *pcs] if pcs else mine)
    if place := _place(tx, view, words):
        narrator_of(tx, view).frame(f"in {place}", list(dict.fromkeys((you, *pcs, *filter(None, [who])))))
    if npc := view.npcs.get(who or ""):
        occasion = "scene_opens_friend" if npc.role == "friend" else "scene_opens_other"
        tx.narrate(occasion, npc.name, you=you, ace=field.ace(view, npc.name))
    elif not place:
        tx.say("scene_with" if who else "scene_yours", name=you, npc=who)


def _named(view: View, words: str) -> list[str]:
    """In the order that they come, and not if it is only something of theirs."""
    ways = vocabulary_of(view.setup)["character"].items()
    places = ((start, end, name) for way, name in ways for start, end in places_of(way, words))
    return list(dict.fromkeys(name for _, end, name in sorted(places) if not re.match(r"['’]s|: ", words[end:])))


def _place(tx: PublicTransaction, view: View, words: str) -> str:
    """Whoever is spoken "to" is no place."""
    places = (found[1] for found in _PLACE.finditer(words) if not _NO_PLACE.search(found[1]))
    return next((each for each in places if not _named(view, each) and not spoken_to(tx, view, f"I ask {each}")), "")


def end(tx: PublicTransaction, view: View) -> None:
    if view.phase != "between":
        raise Refused("There's no scene to end.", Cause.NO_SUCH_THING)
    tx.outcome = "applied"
    close(tx)
    tx.say("scene_ends")


def overhear(tx: PublicTransaction, view: View, speakers: list[str]) -> None:
    """Speaking to an NPC, or going to find one, brings them in. Speaking to a player's character lets them go."""
    name, there = spoken_to(tx, view, tx.narration, seeking=True), everyone_in(tx)
    if not name or (name in view.pcs and not there):
        return
    onlooker = tx.heard and tx.heard.page and there and set(there).isdisjoint(speakers)
    if not onlooker or name in ([partner(tx)] if partner(tx) else there):
        open_with(tx, view, name, [*(there if name in view.pcs else cast(tx)), *speakers])


def spoken_to(tx: PublicTransaction, view: View, line: str, *, seeking: bool = False) -> str | None:
    return called(line, _ways_to_call(tx, view), seeking=seeking)


def npc_in(tx: PublicTransaction, view: View, words: str) -> str | None:
    ways = _ways_to_call(tx, view).items()
    return next((name for way, name in ways if name not in view.pcs and contains(words, way)), None)


def _ways_to_call(tx: PublicTransaction, view: View) -> dict[str, str]:
    """A role that several have is the opponent's."""
    npcs = sorted(view.npcs.values(), key=lambda npc: npc == view.npc_duellist)
    roles = nicknames({npc.name: f"{npc.role} {npc.manner}" for npc in npcs})
    roles |= {nickname: npc.name for npc in npcs for nickname in npc.nicknames}
    return {**bystanders.ways_to_call(tx, view), **roles, **vocabulary_of(view.setup)["character"]}


def reply(tx: PublicTransaction, view: View, you: str) -> None:
    if (npc := partner(tx)) and (npc in view.npcs or npc in bystanders.known(tx, view)):
        npc_speech.npc_converses(tx, view, npc, you)
