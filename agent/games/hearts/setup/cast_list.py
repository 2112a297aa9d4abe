"""Turns a finished draft into a game: fills the gaps, invents the cast, and has the Duels planned."""

from collections.abc import Iterator
from itertools import chain, cycle
from random import Random

from agent.games.hearts import duel_plan
from agent.games.hearts.card_names import invented_cards
from agent.games.hearts.duel_plan import Chance
from agent.games.hearts.setup import stock
from agent.games.hearts.setup.draft import Draft, DraftCharacter, DraftDuel, DraftNpc, DraftWorld
from agent.games.hearts.setup.people import person, pronouns_in
from agent.games.shared.draft_fields import among
from agent.language.dictation import LONGEST_ANSWER
from agent.language.words import contains
from agent.models.catalogue import COMMENTATOR_VOICE, HIGH_VOICES, LOW_VOICES
from rules.hearts.commands import Begin
from rules.hearts.sheet import Npc, PlannedDuel, Setup, Sheet, World
from rules.hearts.state import View

_RIVALS, _SOLO_RIVALS = 2, 3  # NPCs. A group that has invented any rival of its own gets none of ours.


def begin(draft: Draft, chance: Chance, *, practice: bool) -> Begin:
    rng, avoid = chance("cast", 0), draft.avoid or ()
    cast = draft.cast
    rivals = (npc for npc in stock.suitable(stock.npcs("rivals"), avoid, rng) if npc.name not in cast)
    spare = chain(cycle(rivals), cycle(stock.npcs("rivals")))
    world = World(**stock.finished(_with_its_organiser(draft), avoid, rng).model_dump())
    if practice and not draft.duels:
        draft = _with_a_duel(draft, spare)
    if not practice:
        draft = _with_a_cast(draft, world, spare, rng)
    setup = Setup(
        practice=practice,
        talk=draft.talk,
        dice=draft.dice or "virtual",
        avoid=avoid,
        house_rules=draft.house_rules,
        world=world,
        characters=tuple(sheet(character, draft, rng) for character in draft.characters),
        npcs=tuple(_npcs(draft, spare, rng)),
    )
    if not draft.duels:
        return Begin(setup=setup, plan=duel_plan.plan(View(setup=setup), (), draft.duel_count, chance))
    duels = draft.duels[:1] if practice else draft.duels
    return Begin(setup=setup, plan=tuple(_planned(draft, setup, duel, chance, at) for at, duel in enumerate(duels)))


def sheet(character: DraftCharacter, draft: Draft, rng: Random) -> Sheet:
    deck = character.deck or rng.choice(stock.characters()).deck or ""
    gaps = {
        "player": character.player or character.name,
        "deck": deck,
        "favourite_card": character.favourite_card or _favourite(character.cards, deck, rng),
        "friends": tuple(map(draft.spelled, character.friends or ())),
        "rivals": tuple(map(draft.spelled, character.rivals or ())),
    }
    return Sheet(**character.model_dump(exclude_none=True) | gaps)


def _favourite(cards: tuple[str, ...], deck: str, rng: Random) -> str:
    return cards[0] if cards else rng.choice(invented_cards(deck))


def _with_its_organiser(draft: Draft) -> DraftWorld:
    """One who has an entry of their own needs no describing by us."""
    given = next((npc for npc in draft.npcs if npc.role == "organiser"), None)
    if not given or draft.world.organiser:
        return draft.world
    return draft.world.but(organiser=", ".join(filter(None, (given.name, given.manner))))


def _with_a_duel(draft: Draft, spare: Iterator[DraftNpc]) -> Draft:
    first, *others = draft.characters
    opponents = [other.name for other in others if (other.player or other.name) != (first.player or first.name)]
    opponents += [name for name in map(draft.spelled, first.rivals or ()) if name not in [c.name for c in others]]
    opponents += [npc.name for npc in draft.npcs if npc.deck or npc.role == "rival"]
    if not opponents:
        draft = draft.but(npcs=(*draft.npcs, next(spare)))
        opponents.append(draft.npcs[-1].name)
    return draft.but(duels=(DraftDuel(between=(str(first.name), str(opponents[0]))),))


def _with_a_cast(draft: Draft, world: World, spare: Iterator[DraftNpc], rng: Random) -> Draft:
    draft, added = _with_an_organiser(draft, world.organiser, rng), []
    commentators = stock.suitable(stock.npcs("commentators"), draft.avoid or (), rng)
    free = next((npc for npc in commentators if npc.name not in draft.cast), None)
    if free and not any(npc.role == "commentator" for npc in draft.npcs):
        added.append(free.but(role="commentator"))
    if not draft.duels:
        rivals = [name for name in draft.cast if _role(draft, name) == "rival"]
        players = len({each.player or each.name for each in draft.characters})
        wanted = _SOLO_RIVALS if players == 1 else len(rivals) or _RIVALS
        more = {npc.name: npc for npc in (next(spare) for _ in range(wanted - len(rivals)))}
        added += [npc for name, npc in more.items() if name not in draft.cast]
    return draft.but(npcs=(*draft.npcs, *added))


def _with_an_organiser(draft: Draft, described: str, rng: Random) -> Draft:
    """Whoever the world says runs it, under the table's name for them. They may be in the cast already."""
    lent = next(stock.suitable(stock.npcs("organisers"), draft.avoid or (), rng))
    name, manner = person(described)
    theirs = [name for each in draft.characters for name in (each.name, each.player) if name]
    others = [each for each in draft.cast if each not in theirs]
    known = among(name, others) or next((each for each in others if contains(name, each)), None)
    host = next((npc for npc in draft.npcs if npc.role == "organiser"), None)
    host = host or next((npc for npc in draft.npcs if npc.name == known and not npc.role), None)
    if not host:
        taken = among(name, [*theirs, *(npc.name for npc in draft.npcs)])
        host = DraftNpc(name=lent.name if taken or not name else known or name)
        if among(host.name, draft.names):
            return draft
    manner = host.manner or (f"{manner}, who runs this tournament" if manner else "the host")[:LONGEST_ANSWER]
    whole = (host if host.deck else _with_a_deck(host, lent)).but(role="organiser", manner=manner)
    return draft.but(npcs=(*(npc for npc in draft.npcs if npc is not host), whole))


def _role(draft: Draft, name: str) -> str | None:
    if any(each.name == name for each in draft.characters):
        return None
    given = next((npc.role for npc in draft.npcs if npc.name == name), None)
    friends = [draft.spelled(friend) for each in draft.characters for friend in each.friends or ()]
    rivals = [draft.spelled(rival) for each in draft.characters for rival in each.rivals or ()]
    return given or ("friend" if name in friends and name not in rivals else "rival")


def _planned(draft: Draft, setup: Setup, duel: DraftDuel, chance: Chance, number: int) -> PlannedDuel:
    first, second = between = tuple(map(draft.spelled, duel.between))
    winner = duel.winner or duel_plan.any_pc(setup, between, chance("plan", number))
    # Control is public, so it is drawn apart from the winner. A newcomer facing an NPC gets to lead.
    control = duel.control or duel_plan.any_pc(setup, between, chance("control", number))
    return PlannedDuel(between=(first, second), winner=draft.spelled(winner), control=draft.spelled(control))


def _has_a_high_voice(npc: DraftNpc) -> bool:
    return (npc.pronouns or pronouns_in(f"{npc.name} {npc.manner or ''}")).lower().startswith("she")


def _with_a_deck(npc: DraftNpc, lent: DraftNpc) -> DraftNpc:
    """Any cards that the table gave them come first."""
    favourite = npc.favourite_card or next(iter(npc.cards), lent.favourite_card)
    return npc.but(deck=lent.deck, favourite_card=favourite, cards=npc.cards or lent.cards)


def _npcs(draft: Draft, spare: Iterator[DraftNpc], rng: Random) -> Iterator[Npc]:
    ready_made = {npc.name: npc for npc in stock.npcs("rivals")}
    drafts = [
        *draft.npcs,
        *(ready_made.get(name, DraftNpc(name=name)) for name in draft.cast if name not in draft.names),
    ]
    duellists = [draft.spelled(name) for duel in draft.duels for name in duel.between]
    low, high = cycle(LOW_VOICES), cycle(HIGH_VOICES)
    # Those who will be heard most get the first voices, which are the clearest, and are fetched before play.
    order = sorted(drafts, key=lambda npc: (npc.name not in duellists, _role(draft, npc.name) != "rival"))
    voices = {npc.name: next(high if _has_a_high_voice(npc) else low) for npc in order}
    for npc in drafts:
        if not npc.deck:
            npc = _with_a_deck(npc, next(spare))
        role = _role(draft, npc.name)
        gaps = {
            "favourite_card": npc.favourite_card or _favourite(npc.cards, npc.deck or "", rng),
            "manner": npc.manner or rng.choice(stock.manners(friendly=role == "friend")),
            "role": role,
            "voice": COMMENTATOR_VOICE if role == "commentator" else voices[npc.name],
        }
        yield Npc(**npc.model_dump(exclude_none=True) | gaps)
