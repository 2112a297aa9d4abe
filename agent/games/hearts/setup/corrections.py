"""Reads back or changes an earlier answer while the game is still being set up."""

from agent.dialogue.intent import handler
from agent.games.hearts import intents as i
from agent.games.hearts import wording
from agent.games.hearts.handlers import queries
from agent.games.hearts.intents import Play
from agent.games.hearts.setup import fields, interview, stock
from agent.games.hearts.setup.draft import DraftNpc, DraftWorld, Progress
from agent.games.hearts.setup.interview import INTERVIEW
from agent.games.hearts.setup.people import person
from agent.games.shared.interview import Ask
from agent.language import dictation
from agent.language.values import read_value
from agent.refusals import Cause
from rules.game import Refused
from rules.hearts.state import View


@handler
def correct(tx: Play, view: View, intent: i.Correct) -> None:
    now, field, who, text = INTERVIEW.progress(tx), intent.field, intent.who, intent.text or ""
    if field == "name":
        new = dictation.name(text)
        INTERVIEW.rename(tx, who or str(now.draft.characters[_seat_of(tx, now, None)].name), new)
        return
    if field == "commentator":
        name, manner = person(text)
        npc = DraftNpc(name=name or stock.unnamed(field), manner=manner or None, role="commentator")
        tx.say("read_back_commentator", name=npc.name)
        now = now.drafting(npcs=(*(each for each in now.draft.npcs if each.role != npc.role), npc))
    elif field in ("friends", "rivals"):
        now = interview.with_ties(tx, now, Ask(field, _seat_of(tx, now, who)), dictation.items(text), text)
    elif field == "stats":
        seat = _seat_of(tx, now, who)
        stats = fields.restacked(now.draft.characters[seat].stats, text, now.vocabulary)
        tx.say("read_back", answer=wording.stats(stats))
        now = now.character(seat, stats=stats)
    else:
        value = fields.value(field, text, now.vocabulary)
        tx.say("corrected", answer=value)
        ask = Ask(field) if field in DraftWorld.model_fields else Ask(field, _seat_of(tx, now, who))
        now = interview.with_value(tx, now, ask, value)
    INTERVIEW.go_on(tx, now)


@handler
def correct_last(tx: Play, view: View, intent: i.Meant) -> None:
    now = INTERVIEW.progress(tx)
    if not now.last_asked:
        raise Refused('Say "go back", and I\'ll ask again.', Cause.NOT_NOW)
    field, seat = now.last_asked
    correct(
        tx, view, i.Correct(field=field, who=now.draft.characters[seat].name if seat >= 0 else None, text=intent.text)
    )


@handler
def redeal(tx: Play, view: View, intent: i.Redeal) -> None:
    now, rng = INTERVIEW.progress(tx), tx.chance("cast", tx.position)
    if intent.field == "world":
        others = [each for each in stock.worlds() if each != now.draft.world]
        dealt = next(stock.suitable(others, now.draft.avoid or (), rng))
        tx.say("dealt_world", **dealt.model_dump())
        INTERVIEW.go_on(tx, now.drafting(world=dealt))
        return
    seat = _seat_of(tx, now, intent.who or named(now, intent.whose))
    old, new = now.draft.characters[seat], rng.choice([*stock.free_characters(tx, now)])
    tx.say("redealt", name=new.name, deck=new.deck)
    now = now.renamed(str(old.name), str(new.name))
    INTERVIEW.go_on(tx, now.seated(seat, new.but(player=old.player, friends=old.friends, rivals=old.rivals)))


@handler
def use_dice(tx: Play, view: View, intent: i.UseDice) -> None:
    tx.say(f"dice_{intent.dice}")
    INTERVIEW.go_on(tx, INTERVIEW.progress(tx).drafting(dice=intent.dice))


@handler
def read_back(tx: Play, view: View, intent: i.Sheet | i.Detail) -> None:
    now, field = INTERVIEW.progress(tx), intent.field if isinstance(intent, i.Detail) else "stats"
    if field in DraftWorld.model_fields:
        wording.say_detail(tx, getattr(now.draft.world, field))
    else:
        character = now.draft.characters[_seat_of(tx, now, intent.who)]
        if field != "stats":
            wording.say_detail(tx, getattr(character, field))
        elif character.stats and character.special and character.finisher:
            moves = {"special": character.special, "finisher": character.finisher}
            tx.say("sheet_numbers", name=character.name, stats=wording.stats(character.stats), **moves)
        else:
            tx.say("sheet_unfinished")
    INTERVIEW.ask_or_begin(tx)


@handler
def explain(tx: Play, view: View, intent: i.Explain) -> None:
    queries.explain(tx, view, intent)
    if intent.topic in fields.MOVES.get(INTERVIEW.pending(INTERVIEW.progress(tx)).question, ()):
        INTERVIEW.note_described(tx, intent.topic)


def named(now: Progress, words: str | None) -> str | None:
    """The player or character that these words name."""
    found = (read_value(words, values, now.vocabulary) for values in ("seat", "character") if words)
    return next(filter(None, found), None)


def _seat_of(tx: Play, now: Progress, who: str | None) -> int:
    seats = [seat for seat, character in enumerate(now.draft.characters) if character.name]
    asked = INTERVIEW.pending(now).seat
    if who and who not in (*now.players, *now.people):
        raise Refused(tx.line("no_sheet", name=who).text, Cause.NO_SUCH_THING)
    who = who or (tx.heard.speaker if tx.heard else None)
    theirs = [seat for seat in seats if who in (now.draft.characters[seat].name, now.draft.characters[seat].player)]
    if who and theirs:
        seats = theirs if asked < 0 else theirs[-1:]
    elif asked >= 0:  # "My" is whoever is being asked, or was just now.
        seats = [seat for seat in seats if seat <= asked][-1:]
    if len(seats) != 1:
        example = next(iter(now.players), None)
        raise Refused(
            f'Say whose, by name, as in "{example}\'s deck".' if example else "Nobody has a character yet.",
            Cause.INCOMPLETE,
        )
    return seats[0]
