"""Turns a finished draft into a game: fills the gaps, invents the cast, and has the Duels planned."""

import re
from collections.abc import Iterator
from itertools import chain, cycle
from random import Random

from agent.games.hearts import duel_plan
from agent.games.hearts.card_names import invented_cards
from agent.games.hearts.duel_plan import Chance
from agent.games.hearts.setup import stock
from agent.games.hearts.setup.draft import Draft, DraftCharacter, DraftDuel, DraftNpc
from agent.language.words import texts
from agent.models.catalogue import COMMENTATOR_VOICE, HIGH_VOICES, LOW_VOICES
from rules.hearts.commands import Begin
from rules.hearts.sheet import Npc, PlannedDuel, Role, Setup, Sheet, World
from rules.hearts.state import View

_HER_TITLES = frozenset(
    {"lady", "miss", "mrs", "ms", "madame", "queen", "princess", "countess", "duchess", "baroness"}
    | {"granny", "grandma", "aunt", "auntie", "mum", "mom", "mother", "sister"}
)
_CALLED = re.compile(r"\b(?:called|named) ((?:[A-Z][\w'’.-]* ?){1,4})$")
_HOSTS: tuple[Role, ...] = ("organiser", "commentator")
_FEWEST_RIVALS = {1: 3}  # NPC rivals, by the number of players; otherwise two


def begin(draft: Draft, chance: Chance, *, practice: bool) -> Begin:
    rng, avoid = chance("cast", 0), draft.avoid or ()
    cast = draft.cast
    rivals = (npc for npc in stock.suitable(stock.npcs("rivals"), avoid, rng) if npc.name not in cast)
    spare = chain(cycle(rivals), cycle(stock.npcs("rivals")))
    world = World(**draft.world.filled_from(next(stock.suitable(stock.worlds(), avoid, rng))).model_dump())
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
        "favourite_card": character.favourite_card or rng.choice(invented_cards(deck)),
        "friends": tuple(map(draft.spelled, character.friends or ())),
        "rivals": tuple(map(draft.spelled, character.rivals or ())),
    }
    return Sheet(**character.model_dump(exclude_none=True) | gaps)


def _with_a_duel(draft: Draft, spare: Iterator[DraftNpc]) -> Draft:
    first, *others = draft.characters
    opponents = [other.name for other in others if (other.player or other.name) != (first.player or first.name)]
    opponents += [name for name in map(draft.spelled, first.rivals or ()) if name not in [c.name for c in others]]
    opponents += [npc.name for npc in draft.npcs if npc.deck]
    if not opponents:
        draft = draft.but(npcs=(*draft.npcs, next(spare)))
        opponents.append(draft.npcs[-1].name)
    return draft.but(duels=(DraftDuel(between=(str(first.name), str(opponents[0]))),))


def _with_a_cast(draft: Draft, world: World, spare: Iterator[DraftNpc], rng: Random) -> Draft:
    added = []
    for role in _HOSTS:
        ready_made = stock.npcs(f"{role}s")
        unused = (npc for npc in stock.suitable(ready_made, draft.avoid or (), rng) if npc.name not in draft.cast)
        if not any(npc.role == role for npc in draft.npcs) and (free := next(unused, None)):
            manner = f"{world.organiser}, who runs this tournament" if role == "organiser" else free.manner
            named = _CALLED.search(world.organiser) if role == "organiser" else None
            name = named[1] if named and named[1] not in draft.names else free.name
            added.append(free.but(role=role, manner=manner, name=name))
    if not draft.duels:
        rivals = [name for name in draft.cast if _role(draft, name) == "rival"]
        wanted = _FEWEST_RIVALS.get(len({each.player or each.name for each in draft.characters}), 2)
        more = {npc.name: npc for npc in (next(spare) for _ in range(wanted - len(rivals)))}
        added += [npc for name, npc in more.items() if name not in draft.cast]
    return draft.but(npcs=(*draft.npcs, *added))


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
    return npc.pronouns.lower().startswith("she") if npc.pronouns else bool(_HER_TITLES & set(texts(npc.name)))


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
            lent = next(spare)
            npc = npc.but(deck=lent.deck, favourite_card=npc.favourite_card or lent.favourite_card, cards=lent.cards)
        role = _role(draft, npc.name)
        gaps = {
            "favourite_card": npc.favourite_card or rng.choice(invented_cards(npc.deck or "")),
            "manner": npc.manner or rng.choice(stock.manners(friendly=role == "friend")),
            "role": role,
            "voice": COMMENTATOR_VOICE if role == "commentator" else voices[npc.name],
        }
        yield Npc(**npc.model_dump(exclude_none=True) | gaps)
