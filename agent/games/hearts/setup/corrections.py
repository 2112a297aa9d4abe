"""Changes an earlier answer while the game is still being set up."""

from pydantic import JsonValue

from agent.dialogue.intent import Intent
from agent.games.hearts import wording
from agent.games.hearts.setup import defaults, fields, interview, stock
from agent.games.hearts.setup.draft import DraftWorld
from agent.games.hearts.setup.questions import Ask, Progress, next_question
from agent.games.shared import draft_fields, safety
from agent.language import dictation
from agent.language.matcher import Vocabulary
from agent.language.sounds import unlikeness
from agent.session.transaction import PublicTransaction
from rules.game import Refused, listed
from rules.hearts.moves import Stat
from rules.hearts.sheet import Stats

_RESPELLING = 0.6  # how unlike a name its spelling may be


def correct(tx: PublicTransaction, intent: Intent, vocabulary: Vocabulary) -> None:
    now, text = interview.progress(tx), str(intent.slots.get("text", ""))
    field, who = str(intent.slots.get("field", "")), intent.slots.get("who")
    if intent.means == "meant":
        if not now.last_asked:
            raise Refused('Say "go back", and I\'ll ask again.')
        field, seat = now.last_asked
        who = now.draft.characters[seat].name if seat >= 0 else None
    if intent.means == "redeal":
        now = _redealt(tx, now, who, world=field == "world")
    elif intent.means == "avoid":
        now = now.avoiding(safety.add(tx, safety.topics_to_add(tx, text)))
    elif intent.means == "spell" or field == "name":
        new = dictation.name(text)
        old = _meant(tx, now, new, who, spelled=intent.means == "spell")
        interview.flag_sound_alike(tx, new, [name for name in now.draft.cast if name != old])
        tx.say("renamed", old=old, new=new)
        now = _renamed(now, old, new)
    elif field in ("friends", "rivals"):
        now = interview.with_ties(tx, now, Ask(field, seat_of(tx, now, who)), dictation.items(text))
    elif field == "stats":
        seat = seat_of(tx, now, who)
        stats = restacked(now.draft.characters[seat].stats, text, vocabulary)
        tx.say("read_back", answer=wording.stats(stats))
        now = now.character(seat, stats=stats)
    else:
        value = fields.value(field, text, vocabulary)
        tx.say("corrected", answer=value)
        ask = Ask(field) if field in DraftWorld.model_fields else Ask(field, seat_of(tx, now, who))
        now = interview.with_value(tx, now, ask, value)
    draft_fields.keep(tx, now)


def restacked(stats: Stats | None, text: str, vocabulary: Vocabulary) -> Stats:
    """The named stats go to the top, and the rest keep their order."""
    top, bottom = fields.stats(text, vocabulary)
    if not top and not bottom:
        raise Refused(f"Name the stats, best first: {listed(list(Stat))}.")
    middle = [stat for stat in (wording.ranked(stats) if stats else Stat) if stat not in (*top, *bottom)]
    return Stats.ranked([*top, *middle, *reversed(bottom)])


def seat_of(tx: PublicTransaction, now: Progress, who: JsonValue) -> int:
    named = [seat for seat, character in enumerate(now.draft.characters) if character.name]
    pending = next_question(now)
    if who and who not in (*now.players, *now.people):
        raise Refused(f"{who} is played by me, and has no sheet until the game begins.")
    who = who or (tx.heard.speaker if tx.heard else None)
    theirs = [seat for seat in named if who in (now.draft.characters[seat].name, now.draft.characters[seat].player)]
    if who and theirs:
        named = theirs if not pending or pending.seat < 0 else theirs[-1:]
    elif pending and pending.seat >= 0:  # "My" is whoever is being asked, or was just now.
        named = [seat for seat in named if seat <= pending.seat][-1:]
    if len(named) != 1:
        example = next(iter(now.players), None)
        raise Refused(f'Say whose, by name, as in "{example}\'s deck".' if example else "Nobody has a character yet.")
    return named[0]


def _redealt(tx: PublicTransaction, now: Progress, who: JsonValue, *, world: bool) -> Progress:
    rng = tx.chance("cast", tx.position)
    if world:
        others = [each for each in stock.worlds() if each != now.draft.world]
        dealt = next(stock.suitable(others, now.draft.avoid or (), rng))
        tx.say("dealt_world", **dealt.model_dump())
        return now.but(draft=now.draft.but(world=dealt))
    seat = seat_of(tx, now, who)
    old, new = now.draft.characters[seat], rng.choice([*defaults.free_characters(tx, now)])
    tx.say("redealt", name=new.name, deck=new.deck)
    now = _renamed(now, str(old.name), str(new.name))
    return now.seated(seat, new.but(player=old.player, friends=old.friends, rivals=old.rivals))


def _meant(tx: PublicTransaction, now: Progress, new: str, who: JsonValue, *, spelled: bool) -> str:
    if who:
        return str(who)
    if not spelled:
        return str(now.draft.characters[seat_of(tx, now, None)].name)
    names = [*now.draft.cast, *now.people]
    if not names:
        raise Refused("I have no name to spell yet.")
    closest = min(names, key=lambda name: (unlikeness(new, name), name != now.last_named))
    return closest if unlikeness(new, closest) <= _RESPELLING else now.last_named or closest


def _renamed(now: Progress, old: str, new: str) -> Progress:
    def renamed(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return names and tuple(new if name == old else name for name in names)

    if (new != old and new.casefold() in [name.casefold() for name in now.draft.cast]) or now.draft.duels:
        raise Refused(f"I can't call anyone else {new}." if not now.draft.duels else "Change names in the table file.")
    characters = tuple(
        each.but(
            name=new if each.name == old else each.name,
            player=new if each.player == old else each.player,
            friends=renamed(each.friends),
            rivals=renamed(each.rivals),
        )
        for each in now.draft.characters
    )
    npcs = tuple(npc.but(name=new) if npc.name == old else npc for npc in now.draft.npcs)
    return now.but(draft=now.draft.but(characters=characters, npcs=npcs), roster=renamed(now.roster), last_named=new)
