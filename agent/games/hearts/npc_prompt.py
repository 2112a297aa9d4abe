"""What a speaker knows in a tournament: the world, the decks, earlier Duels, and what has been said to it."""

from collections.abc import Iterator
from itertools import pairwise

from agent.games.hearts import bystanders, notes, past_consequences
from agent.games.hearts.story import story_of
from agent.games.shared.motives import Motives, motives_of
from agent.games.shared.npc_speech import YOU, Speaker, Values, pinned
from agent.games.shared.story.parts import OPEN
from agent.llm import quotation
from agent.session.history import Moment
from agent.session.memory import DICTATED
from agent.session.topic_filter import veiled
from agent.session.transaction import PublicTransaction
from agent.storage.entries import FACILITATOR
from prompts import fill, load, script
from rules.game import listed
from rules.hearts.state import Duel, View

BOOK = "hearts/storyteller"
_FACTS, _RESULTS, _A_FACT, _A_MEMORY, _A_VALUE = 140, 70, 69, 90, 45  # tokens
_A_NARRATION, _A_TURN = 1, 13  # words; so a narration is one sentence
_DUELS = 6
_LONGEST_EVENING = 3000  # moments


def speaker(tx: PublicTransaction, view: View, duel: Duel | None, name: str, to: str = "", words: str = "") -> Speaker:
    """An NPC's conversation starts afresh with each Duel, and what came before is memory. The Facilitator has none."""
    role = "scene" if not duel else "opponent" if name in duel.between else "announcer"
    began, exchanges = tx.recall(notes.DUEL_OPENED), _exchanges(tx, view, name)
    return Speaker(
        name,
        load(BOOK)["system"][role],
        _values(tx, view, duel, name, role),
        load(BOOK)["examples"]["shown"][role],
        enough=_A_NARRATION if role == "announcer" else _A_TURN,
        avoid=view.setup.avoid,
        present=tuple(view.cast),
        players=tuple(view.pcs),
        talk=[(_who(view, each), each.text) for each in exchanges if each.position >= began],
        memories=[quotation.quoted(each, _A_MEMORY) for each in _witnessed(tx, view, name)]
        + [
            _worded("told", name=quotation.name(_who(view, each)), words=quotation.quoted(each.text, _A_MEMORY))
            for each in exchanges
            if each.position < began and not each.ours
        ],
        to=to,
        words=words,
    )


def motives(tx: PublicTransaction, view: View, name: str) -> Motives:
    """The organiser's secret is the tournament's."""
    if not (npc := view.npcs.get(name)):
        return Motives()
    own = Motives(npc.want, npc.secret or (view.setup.world.secret if npc.role == "organiser" else ""))
    return motives_of(tx, name, **load(BOOK)["motives"]["friend" if npc.role == "friend" else "duellist"], own=own)


def _values(tx: PublicTransaction, view: View, duel: Duel | None, name: str, role: str) -> Values:
    book, topics, stand_ins = load(BOOK), view.setup.avoid, script("hearts/story")
    involved = duel.between if duel else ()
    chosen = view.setup.world.model_dump(exclude={"secret"})
    if npc := view.npcs.get(name):
        chosen |= {"me": name, "manner": npc.manner, "deck": npc.deck}
    elif role == "scene":
        chosen |= {"me": name, **book["bystander"]}
    if duel and role == "opponent":
        you = view.cast[duel.opponent(name)]
        chosen |= {"you": you.name, "their_deck": you.deck}
    decks = (veiled({"name": each, "deck": view.cast[each].deck}, stand_ins, topics) for each in involved)
    profile, history = tx.setting.profile, _history(view, duel, name, tx.setting.profile.room)
    history += pinned([quotation.quoted(each, _A_FACT) for each in _situation(tx, view, name, role)], _FACTS, topics)
    if profile.capable:
        so_far = [quotation.defused(each) for each in reversed(story_of(tx).summaries())]
        history += reversed(pinned(so_far, _FACTS * profile.room, topics))
    return {key: quotation.name(value, _A_VALUE) for key, value in veiled(chosen, stand_ins, topics).items()} | {
        "decks": " ".join(quotation.worded(book["system"]["deck"], deck) for deck in decks),
        "history": " ".join(history) + motives(tx, view, name).standing(tx),
    }


def _situation(tx: PublicTransaction, view: View, name: str, role: str) -> Iterator[str]:
    """Who someone is to the table, and what an onlooker can see."""
    if role != "scene":
        return
    if npc := view.npcs.get(name):
        friends = listed([sheet.name for sheet in view.present if name in sheet.friends])
        if npc.role in load(BOOK)["roles"] and (friends or npc.role != "friend"):
            yield fill(load(BOOK)["roles"][npc.role], {"friends": friends})
    elif moment := bystanders.known(tx, view).get(name):
        yield moment.text if moment.ours else _worded("introduced", name=_who(view, moment), words=moment.text)
    if view.duel:
        yield _worded("watching", names=listed(view.duel.between))


def _history(view: View, duel: Duel | None, name: str, room: int) -> list[str]:
    """How earlier Duels ended, and what came of them. A lost card is the last thing to be forgotten."""
    involved = set(duel.between if duel else (name,))
    number = view.finished.index(duel) if duel in view.finished else len(view.finished)
    earlier = [noted for _, noted in past_consequences.standing(view, involved) if noted.duel < number]
    earlier.sort(key=lambda noted: (name not in (noted.by, noted.to), noted.mark != "card"))
    facts = [quotation.quoted(past_consequences.fact(view, noted), _A_FACT) for noted in earlier]
    results = (_result(each) for each in reversed(view.finished[:number]) if involved & set(each.between))
    return [*reversed(quotation.within(results, _RESULTS * room)), *pinned(facts, _FACTS * room, view.setup.avoid)]


def _witnessed(tx: PublicTransaction, view: View, name: str) -> list[str]:
    """What mattered in earlier Duels, which everyone saw. The announcer keeps to the play in hand."""
    story = story_of(tx)
    duels = [part for part in story.parts if part.kind == "duel" and part.end != OPEN] if name in view.npcs else []
    return [each.told for part in duels[-_DUELS:] for each in story.summary(part) if each.kind != "ruled"]


def _result(duel: Duel) -> str:
    first = duel.winner or duel.between[0]
    names = {"winner": quotation.name(first), "loser": quotation.name(duel.opponent(first))}
    return _worded("won" if duel.winner else "drawn", **names)


def _exchanges(tx: PublicTransaction, view: View, name: str) -> list[Moment]:
    """An NPC's own lines, and each line that it answered."""
    story = [moment for moment in tx.story(_LONGEST_EVENING) if not DICTATED.of(moment.gist)]
    found = []
    for before, moment in pairwise([None, *story]) if name != FACILITATOR else ():
        if moment and moment.ours and moment.speaker == name:
            found += [before, moment] if before and not before.ours else [moment]
    return found


def _who(view: View, moment: Moment) -> str:
    """By character, whichever name the line came with."""
    names = (sheet.name for sheet in view.setup.characters if moment.speaker in (sheet.player, sheet.name))
    return YOU if moment.ours else next(names, "Duellist")


def _worded(template: str, **values: str) -> str:
    return fill(load(BOOK)["system"][template], values)
