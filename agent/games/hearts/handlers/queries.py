"""Answers to questions about the game. They change nothing, and come from the public view and our own rules text."""

import re
from fractions import Fraction

from agent.dialogue.common_intents import Help, Where
from agent.dialogue.intent import handler
from agent.games.hearts import announcements, field, notes, owners, past_consequences, wording
from agent.games.hearts import intents as i
from agent.games.hearts.narrator import narrator_of
from agent.games.hearts.page_wording import has_buttons
from agent.games.hearts.story import story_of
from agent.games.hearts.who_acts import focus
from agent.games.shared.story import answers
from agent.games.shared.story.search import people_in
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from prompts import load
from rules.game import listed
from rules.hearts.legal import forms
from rules.hearts.moves import ROLLED_MOVES, Move
from rules.hearts.odds import odds
from rules.hearts.sheet import Sheet, World
from rules.hearts.state import Duel, View

_LATELY = 12  # lines
_HIGHLIGHTS = 4
_MOST_CHOICES, _MOST_HELPED = 3, 2
# What moves play on comes before what is only allowed.
_PRESSING = ("finish", "next_duel", "narrate", "narrate_typed", "time_to_duel", "trap_card", "end_duel", "special")
_SETTING = ("tournament", "venue", "organiser", "prize")
_MOTIVE = re.compile(r"(?i)\b(?:(?:ha(?:ve|s)|needs?|wants?|got) to|must|reasons?|motiv\w+|stakes?)\b")
_RARE = ("exodia", "worst", "rematch")


@handler
def where(tx: PublicTransaction, view: View, intent: Where) -> None:
    duel = view.duel
    if name := notes.floor_holder(tx):
        tx.say("where_floor", name=name)
    elif duel:
        first, second = duel.between
        drive = wording.tally(view, [*duel.between, *(name for name in view.spectators if view.drive[name])])
        tx.say("where_duel", first=first, second=second, control=duel.control, drive=drive)
        if duel.announced:
            tx.say("where_announced", winner=duel.announced)
        if roll := duel.roll:
            tx.say("declared", name=roll.by, move=wording.spoken(roll.move), stat=roll.stat)
            if roll.faces:
                tx.say("rolled", sum=wording.dice_sum(roll))
        announcements.ask_what_is_awaited(tx, view, duel)
        if found := owners.others(tx, view):
            tx.say("where_waiting", waiting=owners.waiting(found))
        elif not (duel.awaited or intent.asking):
            tx.say("where_turn", name=_to_play(tx, view, duel))
    else:
        winner = view.finished[-1].winner
        result = tx.part("parts.won" if winner else "parts.drawn", winner=winner)
        tx.say("where_after", result=result, drive=wording.tally(view, view.pcs))
        if player := notes.epilogue_player(tx):
            tx.say("where_epilogue", player=player)
        elif has_buttons(tx) and (found := owners.owners(tx, view)) and not intent.asking:
            tx.say("where_waiting", waiting=owners.waiting(found))
        elif view.phase == "between" and not intent.asking:
            tx.say("between_duels")


def _to_play(tx: PublicTransaction, view: View, duel: Duel) -> str:
    """An NPC plays as soon as the turn is passed. Two players take turns, and whoever has control leads."""
    if npc := view.npc_duellist:
        return duel.opponent(npc.name)
    opened = tx.recall(notes.DUEL_OPENED)
    for moment in reversed(tx.story(_LATELY)):
        theirs = [name for name in duel.between if moment.speaker in (name, view.pcs[name].player)]
        if moment.position >= opened and len(theirs) == 1:
            return duel.opponent(theirs[0])
    return duel.control


@handler
def help_(tx: PublicTransaction, view: View, intent: Help) -> None:
    if notes.floor_holder(tx) or notes.epilogue_player(tx) or owners.others(tx, view):
        where(tx, view, Where())
        return
    legal, told = forms(view), set()
    for at, name in enumerate(focus(tx, view, None, intent.by)[:_MOST_HELPED]):
        kinds = [form.kind for form in legal if form.by == name or (form.by is None and at == 0)]
        if view.duel and name in view.duel.between and not view.duel.awaited:
            kinds.insert(0, "narrate" if "pass_turn" in kinds and tx.aloud else "narrate_typed")
        elif view.duel and name not in view.duel.between:
            kinds = [kind for kind in kinds if kind not in ("call_duel", "end_duel")]
        kinds = [kind for kind in kinds if kind != "rematch" or not tx.recall(notes.ENDED)]
        kinds += ["scene"] * (view.phase == "between" and at == 0)
        move = next((form.slots["move"][0] for form in legal if (form.kind, form.by) == ("change_move", name)), "")
        other = next((each for each in (*view.npcs, *view.pcs) if each != name), name)
        values = {"special": view.pcs[name].special, "drive": view.drive[name], "move": move, "other": other}
        kinds = [kind for kind in kinds if kind != "pass_turn"]
        kinds.sort(key=lambda kind: (_PRESSING.index(kind) if kind in _PRESSING else len(_PRESSING), kind in _RARE))
        choices = tuple(tx.part(f"help.{kind}", **values) for kind in kinds[:_MOST_CHOICES])
        if choices and choices not in told:
            *others, last = choices
            tx.say("help", name=name, choices=f"{'; '.join(others)}; or {last}" if others else last)
        elif at == 0:
            tx.say("help_nothing", name=name)
        told.add(choices)
    tx.say_once("help_always")


@handler
def drive(tx: PublicTransaction, view: View, intent: i.Drive) -> None:
    playing = [*(view.duel.between if view.duel else ()), *(sheet.name for sheet in view.present)]
    names = dict.fromkeys(playing) if intent.everyone else focus(tx, view, intent.who, intent.by)
    if not (intent.who or intent.everyone) and view.duel:  # It may be anyone's that they want.
        names = dict.fromkeys((*names, *view.duel.between))
    tx.say("drive", drive=listed([f"{name} has {view.drive[name]} Drive" for name in names]))


@handler
def chances(tx: PublicTransaction, view: View, intent: i.Odds) -> None:
    name, duel = focus(tx, view, intent.who, intent.by)[0], view.duel
    sheet, roll = view.pcs[name], duel.roll if duel else None
    if duel and roll and roll.faces:
        where(tx, view, Where())
        return
    topic = intent.topic or ""
    move = _own_move(sheet, topic) or next((move for move in Move if move == topic), None)
    if move and move not in ROLLED_MOVES:
        tx.say("odds_no_roll", move=move)
        return
    stat = intent.stat or (ROLLED_MOVES[move].stat if move else roll.stat if roll else None)
    forward = view.forward(name, duel.opponent(name) if duel and name in duel.between else None)
    if stat:
        bonus = sheet.stats.of(stat) + forward
        percents = {result: _percent(chance) for result, chance in odds(bonus).items()}
        tx.say("odds", stat=stat, bonus=wording.signed(bonus), **percents)
        return
    table = [(stat, odds(sheet.stats.of(stat) + forward)) for stat in wording.ranked(sheet.stats)]
    tx.say(
        "odds_all",
        name=name,
        chances=listed([f"{_percent(1 - chance['failure'])} percent with {stat}" for stat, chance in table]),
        best=table[0][0],
        full=_percent(table[0][1]["full"]),
    )


@handler
def sheet(tx: PublicTransaction, view: View, intent: i.Sheet) -> None:
    name = focus(tx, view, intent.who, intent.by)[0]
    role = view.npcs[name].role if name in view.npcs else ""
    friends = [each.name for each in view.present if name in each.friends]
    if role == "organiser" or (role == "friend" and friends):
        tx.say("sheet_organiser" if role == "organiser" else "sheet_friend", name=name, friends=listed(friends))
    elif role == "rival" and view.npcs[name].manner:
        tx.say("sheet_manner", name=name, manner=view.npcs[name].manner)
    occasion = "sheet_commentator" if role == "commentator" else "sheet"
    tx.say(occasion, name=name, deck=view.cast[name].deck, card=view.cast[name].favourite_card)
    if pc := view.pcs.get(name):
        tx.say("sheet_numbers", name=name, stats=wording.stats(pc.stats), special=pc.special, finisher=pc.finisher)
        tx.say("best_stat", stat=wording.ranked(pc.stats)[0])
    else:
        answers.add_about(tx, story_of(tx), name)


@handler
def cast(tx: PublicTransaction, view: View, intent: i.Cast) -> None:
    tx.say("cast", parts=listed([tx.part("parts.plays", player=each.player, name=each.name) for each in view.present]))
    met = {name for duel in (*view.finished, view.duel) if duel for name in duel.between}
    if ours := [name for name in view.npcs if name in met or not view.setup.practice]:
        tx.say("cast_ours", names=listed(ours))


@handler
def idea(tx: PublicTransaction, view: View, intent: i.Idea) -> None:
    named = [name for name in people_in(intent.text or "", story_of(tx).names) if name in view.pcs]
    name, duel = (named or focus(tx, view, None, intent.by))[0], view.duel
    pc = view.pcs[name]
    if not duel:
        others = [each for each in (*pc.rivals, *pc.friends) if each in view.cast] or list(view.cast.keys() - {name})
        tx.say(
            "idea.scene" if view.phase == "between" else "idea.ending",
            name=name,
            other=tx.wording.choice(sorted(others)),
        )
        return
    if name in duel.between:
        other, occasion = duel.opponent(name), "idea.leading" if name == duel.control else "idea.trailing"
    else:
        other, occasion = tx.wording.choice(duel.between), "idea.watching"
    card, theirs = field.in_play(tx, view, name), field.in_play(tx, view, other)
    tx.say(occasion, name=name, other=other, card=card, theirs=theirs, deck=pc.deck)


@handler
def detail(tx: PublicTransaction, view: View, intent: i.Detail) -> None:
    asked, name = intent.field, focus(tx, view, intent.who, intent.by)[0]
    value = getattr(view.setup.world if asked in World.model_fields else view.cast[name], asked, None)
    if asked == "stats":
        sheet(tx, view, i.Sheet(who=name))
    elif asked == "why_win" and view.duel and view.duel.announced and not _asks_for_a_motive(tx):
        tx.say("where_announced", winner=view.duel.announced)
        tx.say("coach_fate")
    elif asked == "look" and name in view.npcs and not value:
        narrator_of(tx, view).portray(name)
    elif isinstance(value, Move):
        explain(tx, view, i.Explain(topic="Special Moves" if asked == "special" else "Finishing Moves", who=name))
    else:
        wording.say_detail(tx, value)


@handler
def duels_left(tx: PublicTransaction, view: View, intent: i.DuelsLeft) -> None:
    final = view.phase == "over" or (view.duel and view.duel.final)
    tx.say("duels_none" if final else "duels_more", played=len(view.finished))
    seen = {name for duel in (*view.finished, view.duel) if duel for name in duel.between}
    if not final and (rested := [each.name for each in view.present if each.name not in seen]):
        tx.say("yet_to_duel", names=listed(rested))


@handler
def explain(tx: PublicTransaction, view: View, intent: i.Explain) -> None:
    topic, names = intent.topic, focus(tx, view, intent.who, intent.by)
    own = _own_move(view.pcs[names[0]], topic) if len(names) == 1 else None
    rule = load("hearts/rules")[own or topic]
    tx.reply.append(Line(text=f"{wording.spoken(own)}. {rule['text']}" if own else rule["text"]))
    if "ruling" in rule:
        tx.say("ruling", ruling=rule["ruling"])


@handler
def who_wins(tx: PublicTransaction, view: View, intent: i.WhoWins) -> None:
    if view.duel and view.duel.announced:
        tx.say("where_announced", winner=view.duel.announced)
    else:
        tx.say("coy")


@handler
def story_so_far(tx: PublicTransaction, view: View, intent: i.Story) -> None:
    story, world = story_of(tx), view.setup.world
    highlights = story.highlights(story.parts, _HIGHLIGHTS)
    told = [tx.part(f"world.{about}", value=value) for about, value in world if value and about in _SETTING]
    if told and not highlights:
        tx.say("story_world", details=listed(told))
    say_secret(tx, view)
    answers.tell(tx, highlights)
    for duel in view.finished:
        loser = duel.winner and duel.opponent(duel.winner)
        tx.say("result_won" if loser else "result_drawn", winner=duel.winner, loser=loser, names=listed(duel.between))
    standing = () if tx.recall(notes.ENDED) else reversed(past_consequences.standing(view))
    tx.reply += [Line(text=past_consequences.fact(view, noted)) for _, noted in standing]
    if view.duel:
        tx.say("story_now", names=listed(view.duel.between), control=view.duel.control)
    if not (highlights or view.finished or past_consequences.standing(view)):
        tx.say("no_story")


def say_secret(tx: PublicTransaction, view: View) -> None:
    if view.setup.world.secret and tx.has_happened("secret"):
        tx.say("story_secret", secret=view.setup.world.secret)


def _asks_for_a_motive(tx: PublicTransaction) -> bool:
    """Once the winner is named, "why does she win?" is about the rules, and "why must she win?" is still about her."""
    return not tx.heard or bool(_MOTIVE.search(tx.heard.text))


def _own_move(sheet: Sheet, topic: str) -> Move | None:
    return {"Special Moves": sheet.special, "Finishing Moves": sheet.finisher}.get(topic)


def _percent(chance: Fraction) -> int:
    return round(100 * chance)
