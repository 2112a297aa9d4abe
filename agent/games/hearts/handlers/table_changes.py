"""The table's word is final: corrections to the game, settings, and players who come and go."""

from functools import partial
from itertools import chain
from typing import get_args

from agent.dialogue.common_intents import Avoid
from agent.dialogue.intent import handler
from agent.games.hearts import (
    consequences,
    duel_announcements,
    duel_plan,
    execution,
    late_answers,
    notes,
    owners,
    tournament_flow,
    wording,
)
from agent.games.hearts import intents as i
from agent.games.hearts.intents import Play
from agent.games.hearts.page_wording import from_a_field
from agent.games.hearts.setup import cast_list, fields, stock
from agent.games.hearts.setup.draft import Draft, DraftNpc, Progress
from agent.games.hearts.setup.people import person, pronouns_in
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import candidates
from agent.games.shared import our_name, safety
from agent.games.shared.draft_fields import among
from agent.language import dictation
from agent.language.address import ADDRESS_WORD
from agent.language.dictation import LONGEST_ANSWER
from agent.language.names import bare
from agent.refusals import Cause
from agent.session.transaction import Unclear
from rules.game import Refused, listed
from rules.hearts import commands as c
from rules.hearts.moves import Move
from rules.hearts.sheet import Npc, Talk, World
from rules.hearts.state import View

_LONGEST_ASIDE = 10  # words


@handler
def set_drive(tx: Play, view: View, intent: i.SetDrive) -> None:
    who, amount = _whose(tx, intent), intent.amount
    if amount is None:
        raise Unclear(tx.line("ask_drive", name=who).text, "amount", "number", intent.but(who=who))
    events = tx.do(c.SetDrive(who=who, amount=amount))
    tx.say("drive_set", name=who, amount=amount)
    if later := [event for at, event in enumerate(events) if at or event.kind != "drive_changed"]:
        execution.tell(tx, later)


@handler
def set_control(tx: Play, view: View, intent: i.SetControl) -> None:
    duellists = view.duel.between if view.duel else view.cast
    names = [intent.who] if intent.who else [name for name in candidates(tx, view, intent.by) if name in duellists]
    if view.duel and len(names) != 1:
        raise Unclear(tx.line("ask_target", names=listed(view.duel.between, "or")).text, "who", "character")
    tx.do(c.SetControl(who=names[0]))
    tx.say("control_set", name=names[0])


@handler
def set_talk(tx: Play, view: View, intent: i.SetTalk) -> None:
    levels = get_args(Talk)
    now = levels.index(tx.state.view.setup.talk)
    level = levels[min(max(now + intent.step, 0), len(levels) - 1)]
    _amend(tx, talk=level)
    tx.say(f"talk_{level}")


@handler
def use_dice(tx: Play, view: View, intent: i.UseDice) -> None:
    _amend(tx, dice=intent.dice)
    tx.say(f"dice_{intent.dice}")
    duel = tx.state.view.duel
    if intent.dice == "virtual" and duel and duel.roll and not duel.roll.faces:
        execution.play(tx)


@handler
def avoid(tx: Play, view: View, intent: Avoid) -> None:
    _amend(tx, avoid=safety.add(tx, safety.topics_to_add(tx, intent.text or "")))


@handler
def correct(tx: Play, view: View, intent: i.Correct) -> None:
    tx.say("corrected", answer=_correct(tx, view, intent))


def _correct(tx: Play, view: View, intent: i.Correct) -> str:
    """Gives the new answer as it is said."""
    field, text, typed = intent.field, intent.text or "", from_a_field(tx)
    if field == "name":
        raise Refused("Names are fixed once the game has begun.", Cause.NOT_NOW)
    if len(text) > LONGEST_ANSWER:
        raise Refused(f"An answer can be {LONGEST_ANSWER} characters at most.", Cause.OUT_OF_RANGE)
    if field in World.model_fields:
        answer = fields.typed(field, text) if typed else fields.value(field, text, vocabulary_of(view.setup))
        npcs = _under_new_management(view, answer) if field == "organiser" else view.setup.npcs
        _amend(tx, world=view.setup.world.but(**{field: answer}), npcs=npcs)
    else:
        name = _whose(tx, intent)
        character = view.cast[name]
        if field not in type(character).model_fields:
            raise Refused(f"{name} is played by me, and has no such thing.", Cause.NO_SUCH_THING)
        value, answer = _sheet_value(tx, view, name, field, text)
        changed = character.but(**{field: value} | ({"song_file": ""} if field == "song" else {}))
        changed = stock.without_lent_cards(changed)
        cast = "characters" if name in view.pcs else "npcs"
        _amend(tx, **{cast: tuple(changed if each is character else each for each in getattr(view.setup, cast))})
    return answer


def _under_new_management(view: View, described: str) -> tuple[Npc, ...]:
    """Nobody can be renamed in play, so an organiser with another name takes over, and the old one only watches."""
    (name, manner), old = person(described), tournament_flow.with_role(view, "organiser")
    if not old or old is view.npc_duellist:
        return view.setup.npcs
    others, new = [npc for npc in view.setup.npcs if npc is not old], old.but(manner=manner or old.manner)
    if not name or among(name, [*view.cast, *view.seats]):
        return (*others, new)
    return (*others, old.but(role="friend"), new.but(name=name, pronouns=pronouns_in(described)))


def _sheet_value(tx: Play, view: View, name: str, field: str, text: str) -> tuple[object, str]:
    """The value, and how to say it back."""
    vocabulary = vocabulary_of(view.setup)
    if field == "stats":
        stats = fields.restacked(view.pcs[name].stats, text, vocabulary)
        return stats, wording.stats(stats)
    if field in ("friends", "rivals"):
        names = tuple(fields.one_of(list(view.cast), each, "character", vocabulary) for each in dictation.items(text))
        return names, listed(names)
    typed = from_a_field(tx) and field not in fields.MOVES
    answer = fields.typed(field, text) if typed else fields.value(field, text, vocabulary, overheard=tx.overheard)
    return Move(answer) if field in fields.MOVES else answer, answer


@handler
def flavour(tx: Play, view: View, intent: i.Flavour) -> None:
    text = intent.text or ""
    in_a_duel = intent.field in ("song", "look")  # where most of what is said is a play
    a_play = len(text.split()) > _LONGEST_ASIDE or text.startswith("I ")
    doubtful = not intent.picked and (text.endswith("?") or (in_a_duel and a_play))
    # A "done" may come after we have already taken the speech as finished.
    misplaced = i.Done in tx.resembles or (in_a_duel and late_answers.is_late(tx, text))
    if (doubtful or misplaced) and not from_a_field(tx):
        raise Refused("That isn't an answer.", Cause.NOT_AN_ANSWER)
    if text:
        _correct(tx, view, i.Correct(who=intent.who, field=intent.field, text=text))
        tx.say("noted")
        tx.dictate(getattr(tx.state.view.pcs[str(intent.who)], intent.field))
    else:
        tx.say("later_skipped")
    tx.outcome, tx.aside = "talk", False


@handler
def join(tx: Play, view: View, intent: i.Join) -> None:
    stranger = tx.heard.speaker if tx.heard and intent.oneself else None
    if not (said := intent.text or stranger):
        raise Unclear(tx.line("ask_newcomer").text, "text", "text")
    known = view.seats
    player = said if intent.exact else dictation.people(said)[0]
    player = next((name for name in known if bare(name) == bare(player)), player)
    away = [name for name, owner in known.items() if name in view.away or owner in [known[each] for each in view.away]]
    if back := player if player in known else not intent.exact and dictation.sounds_like(player, away):
        tx.do(c.Seat(player=known[back], present=True))
        tx.say("welcomed_back", player=known[back])
    elif bare(player) in map(bare, (*view.npcs, ADDRESS_WORD)):
        raise Refused(f"{player} is played by me. Give the new player's own name.", Cause.NAME_TAKEN)
    else:
        draft = Draft(npcs=tuple(DraftNpc(name=name) for name in view.cast), avoid=view.setup.avoid)
        free = partial(stock.free_characters, tx, Progress(draft=draft, practice=False, guided=False))
        decks = {bare(each.deck) for each in view.cast.values()}
        dealt = next(chain((each for each in free() if bare(each.deck or "") not in decks), free()))
        rng = tx.chance("cast", tx.position)
        rival, *friends = rng.sample([sheet.name for sheet in view.present], min(2, len(view.present)))
        sheet = cast_list.sheet(dealt.but(player=player, rivals=(rival,), friends=tuple(friends)), draft, rng)
        _amend(tx, characters=(*view.setup.characters, sheet))
        tx.note(notes.NEWCOMERS, (*tx.recall(notes.NEWCOMERS), player))
        tx.say("joined", **sheet.model_dump() | {"rival": rival})


@handler
def leave(tx: Play, view: View, intent: i.Leave) -> None:
    player, *others = {view.seats[name] for name in ([intent.who] if intent.who else candidates(tx, view, intent.by))}
    if others:
        raise Unclear(tx.line("ask_leaver").text, "who", "seat")
    theirs = view.played_by(player)
    without = view.but(away=(*view.away, *theirs))
    plan = tx.state.fate.plan
    bought = [duel for duel in plan if duel.bought and not set(duel.between) & set(theirs)]
    if without.present and view.setup.npcs and any(set(duel.between) & set(theirs) for duel in plan):
        plan = duel_plan.plan(without, bought, sum(not duel.bought for duel in plan), tx.chance)
        tx.note(notes.FIXED_PLAN, None)
    awaited = next((owner.kind for owner in owners.owners(tx, view) if owner.player == player), None)
    events = tx.do(c.Seat(player=player, present=False, plan=plan))
    tx.say("left", player=player, names=listed(theirs))
    if awaited in ("detail", "consent"):
        consequences.let_go(tx)
    execution.tell(tx, events)
    if awaited == "epilogue":
        tournament_flow.next_epilogue(tx, tx.state.view)
    elif awaited in ("detail", "consent") and not view.duel and tx.state.view.phase == view.phase:
        duel_announcements.move_on(tx, tx.state.view)


def _whose(tx: Play, intent: i.ChangeToSomeone) -> str:
    names = [intent.who] if intent.who else candidates(tx, tx.state.view, intent.by)
    if len(names) > 1:
        raise Unclear(tx.line("ask_whose", names=listed(names, "or")).text, "who", "character")
    return names[0]


def _amend(tx: Play, **changes: object) -> None:
    our_name.check_change(setup := tx.state.view.setup.but(**changes), tx.state.view.setup)
    tx.do(c.Amend(setup=setup))
    tx.aside = True
