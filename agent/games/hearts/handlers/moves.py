"""Moves, dice, Drive, and what comes between Duels."""

from agent.dialogue.common_intents import Declined
from agent.dialogue.intent import handler
from agent.games.hearts import (
    consequences,
    duel_announcements,
    duel_plan,
    floor,
    move_offers,
    notes,
    owners,
    scenes,
    theft,
    tournament_flow,
    turns,
    wording,
)
from agent.games.hearts import intents as i
from agent.games.hearts.execution import play, virtual_roll
from agent.games.hearts.intents import Play
from agent.games.hearts.page_wording import from_a_field
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import actor, candidates
from agent.language.values import read_value
from agent.refusals import Cause, FinalRefusal
from agent.session.transaction import Unclear
from rules.game import Refused, listed
from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.legal import ANYONES, check, special_options, special_targets
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Option
from rules.hearts.state import View

_LAPSE = 2  # lines


@handler
def plain(tx: Play, view: View, intent: i.BasicMove | i.Dice | i.PassTurn | i.CallDuel | i.EndDuel) -> None:
    """A command whose slots are the intent's own. A missing one is asked for."""
    kind, slots = intent.means, intent.slots
    by = None if kind in ANYONES else actor(tx, view, intent, kind)
    ranges = check(view, kind, by)
    if isinstance(intent, i.CallDuel | i.EndDuel) and _checks_first(tx, view, intent):
        return
    if isinstance(intent, i.Exodia):
        theft.leave_to_the_rules(tx, view)
    for slot, values in ranges.items():
        if slot == "stat" and slot not in slots:
            if move_offers.suggest_stat(tx, view, str(by)):
                tx.outcome = "asked"
                return
            raise Unclear(tx.line("ask_stat_again" if view.dice_rolled else "ask_stat").text, slot, "stat", intent)
        if slot not in slots:
            names = listed(list(map(str, values)), "or")
            raise Unclear(tx.line("ask_target", names=names).text, slot, "character", intent)
    # Real dice leave time to undo after the warning. Ours would already have been rolled.
    warned = by is not None and move_offers.warn(tx, view, intent, by)
    if warned and view.setup.dice == "physical":
        tx.say("risk_undo")
    elif warned:
        tx.ask(tx.line("risk_confirm", name=by), intent.but(by=by), to=tx.heard.speaker if tx.heard else None)
        tx.outcome = "asked"
        return
    given = {slot: slots[slot] for slot in ranges} | ({"by": by} if by else {})
    play(
        tx,
        RULES.commands.validate_python({"kind": kind, **given}),
        narrated=isinstance(intent, i.BasicMove) and intent.narrated,
    )


def _checks_first(tx: Play, view: View, intent: i.TableCall) -> bool:
    """From a page, ending a Duel that another player is in takes a second thought."""
    if not (tx.heard and tx.heard.page and view.duel) or (tx.answering and type(intent).asked(tx)):
        return False
    duellists = [name for name in view.duel.between if name in view.pcs]
    mine = [name for name in candidates(tx, view, intent.by) if name in duellists]
    if mine and len({view.seats[name] for name in duellists}) == 1:
        return False
    asker = view.seats.get(tx.heard.speaker or "")
    line = tx.line("ask_to_call" if mine else "ask_to_end", names=listed(duellists), asker=asker or listed(mine))
    tx.ask(line, intent, to=tx.heard.speaker, patience=_LAPSE)
    tx.outcome = "asked"
    return True


@handler
def special(tx: Play, view: View, intent: i.Special) -> None:
    named, option = intent.move, intent.option

    def able(name: str) -> bool:
        return named in (None, view.pcs[name].special) and option in (None, *SPECIAL_MOVES[view.pcs[name].special])

    by = actor(tx, view, intent, "special", able)
    move = view.pcs[by].special
    if not able(by):
        raise Refused(f"{by}'s Special Move is {move}: {wording.options(tx, SPECIAL_MOVES[move])}.", Cause.NOT_YOURS)
    check(view, "special", by)
    if not option:
        options = wording.options(tx, special_options(view, by))
        raise Unclear(tx.line("ask_option", options=options).text, "option", "option")
    if option is Option.STEAL:
        theft.leave_to_the_rules(tx, view)
    what = intent.what or ""
    if what and option in (Option.RESCUE, Option.TAKE_FRIEND):
        what = str(read_value(what, "character", vocabulary_of(view.setup)) or what)
    target = intent.target or intent.whose or (what if option is Option.RESCUE else None)
    if not target and (targets := special_targets(view, by, option)):
        line = tx.line(
            "ask_extra_duel" if option is Option.DUEL else "ask_target", name=by, names=listed(targets, "or")
        )
        raise Unclear(line.text, "target", "character")
    command = c.Special(by=by, option=option, target=target or None)
    play(tx, command, narrated=intent.narrated, detail=what)


@handler
def finish(tx: Play, view: View, intent: i.Finish) -> None:
    by = actor(tx, view, intent, "finish")
    if intent.move not in (None, view.pcs[by].finisher):
        raise Refused(f"{by}'s Finishing Move is {view.pcs[by].finisher}.", Cause.NOT_YOURS)
    play(tx, c.Finish(by=by), narrated=intent.narrated)


@handler
def doubles(tx: Play, view: View, intent: i.Doubles) -> None:
    plain(tx, view, i.Dice(by=intent.by, first=intent.first, second=intent.first))


@handler
def dice_total(tx: Play, view: View, intent: i.DiceTotal) -> None:
    check(view, "dice", actor(tx, view, intent, "dice"))
    raise Refused('Tell me both dice, as in "three and four", and I\'ll do the adding.', Cause.INCOMPLETE)


@handler
def roll(tx: Play, view: View, intent: i.Roll) -> None:
    if (move := i.BasicMove.asked(tx)) and tx.pending and tx.pending.slot in ("", *move.slots):
        plain(tx, view, move)  # "Roll" is as good as "yes".
    else:
        play(tx, virtual_roll(tx, actor(tx, view, intent, "dice")))


@handler
def spend(tx: Play, view: View, intent: i.Spend) -> None:
    by = actor(tx, view, intent, "spend")
    check(view, "spend", by)
    assert view.duel
    assert view.duel.roll
    amount = view.duel.roll.shortfalls[0] if intent.amount is None else intent.amount
    roll, amount = view.duel.roll, amount if isinstance(amount, int) else view.drive[by]
    if tx.heard and tx.heard.page and 0 < amount < roll.shortfalls[0]:
        message = f"{amount} Drive wouldn't change the result. It takes {roll.shortfalls[0]}."
        raise FinalRefusal(message, Cause.OUT_OF_RANGE)
    play(tx, c.SpendDrive(by=by, amount=amount))


@handler
def give(tx: Play, view: View, intent: i.Give) -> None:
    by = actor(tx, view, intent, "give")
    check(view, "give", by)
    assert view.duel
    assert view.duel.gift
    gift = view.duel.gift
    shares = [
        (intent.target, gift.drive if intent.amount is None else intent.amount),
        (intent.other_target, intent.other_amount),
    ]
    if intent.each:
        shares = [(name, 1) for name in gift.among]
    given = [c.GiveDrive(by=by, target=to, amount=amount) for to, amount in shares if to and amount]
    if not 1 <= sum(share.amount for share in given) <= gift.drive:
        raise Refused(f"{by} has {gift.drive} Drive to hand out.", Cause.OUT_OF_RANGE)
    play(tx, *given)


@handler
def swap(tx: Play, view: View, intent: i.Swap) -> None:
    by = actor(tx, view, intent, "swap")
    if intent.pair:
        intent = intent.but(stat=intent.pair[0], other_stat=intent.pair[1])
    if not (intent.stat and intent.other_stat):
        check(view, "swap", by)
        so_far = intent.but(by=by, stat=intent.stat or intent.other_stat, other_stat=None)
        line = tx.line("ask_other_stat" if so_far.stat else "ask_swap", stat=so_far.stat)
        raise Unclear(line.text, "other_stat" if so_far.stat else "stat", "stat", so_far)
    stats = intent.stat, intent.other_stat
    tx.do(c.SwapStats(by=by, stat=stats[0], other_stat=stats[1]))
    tx.say("swapped", name=by, stats=wording.stats(tx.state.view.pcs[by].stats, stats))


@handler
def change_move(tx: Play, view: View, intent: i.ChangeMove) -> None:
    if not (move := intent.move):
        by = actor(tx, view, intent, "change_move")
        moves = listed([str(each) for each in check(view, "change_move", by)["move"]], "or")
        raise Unclear(tx.line("ask_target", names=moves).text, "move", "move", intent.but(by=by))
    growth = "finisher" if move in FINISHING_MOVES else "special"
    by = actor(tx, view, intent, "change_move", lambda name: (name, growth) in view.growth)
    tx.do(c.ChangeMove(by=by, move=move))
    tx.say("changed_move", name=by, move=move)


@handler
def rematch(tx: Play, view: View, intent: i.Rematch) -> None:
    check(view, "rematch", None)
    if not (view.setup.practice or tournament_flow.finale_is_due(tx, view)):
        raise Refused("The tournament has had its ending.", Cause.NOT_NOW)
    last = view.finished[-1]
    winner = duel_plan.any_pc(view.setup, last.between, tx.chance("plan", ("rematch", len(view.finished))))
    play(tx, c.Rematch(winner=winner, control=last.opponent(last.controllers[0])))


@handler
def next_duel(tx: Play, view: View, intent: i.NextDuel) -> None:
    check(view, "next_duel", None)
    if not (tx.recall(notes.FIXED_PLAN) or view.setup.practice):
        tx.do(c.Replan(plan=duel_plan.replanned(tx.state, tx.chance)))
    play(tx, c.NextDuel())


@handler
def epilogue(tx: Play, view: View, intent: i.Epilogue) -> None:
    if not tournament_flow.finale_is_due(tx, view):
        raise Refused(
            "The tournament has had its ending." if view.phase == "over" else "That comes after the last Duel.",
            Cause.NOT_NOW,
        )
    tournament_flow.finale(tx, view)


@handler
def describe(tx: Play, view: View, intent: i.Describe) -> None:
    number = intent.consequence
    noted = view.consequences[number]
    read = consequences.as_typed if from_a_field(tx) else consequences.detail_in
    what = read(tx, view, noted, intent.what or "")
    if noted.mark == "card" and view.has_lost(noted.to, what):
        tx.say("lost_already", to=noted.to, what=what)
        return
    if not tx.narration:  # It came from a button.
        tx.dictate(what)
    tx.outcome = "talk"
    _detail(tx, number, what)


@handler
def agree_price(tx: Play, view: View, intent: i.AgreePrice) -> None:
    tx.say("price_agreed")
    tx.note(notes.OPEN_CONSEQUENCE, None)
    duel_announcements.move_on(tx, view)


@handler
def let_go(tx: Play, view: View, intent: i.LetGo | i.GoOn) -> None:
    """Ends a moment with nothing more said: the speaker's own, or for `GoOn` those of the others."""
    found = owners.owners(tx, view)
    mine = candidates(tx, view, intent.by)
    theirs = (
        [owner for owner in found if owner.name in mine] if isinstance(intent, i.LetGo) else owners.others(tx, view)
    )
    if not theirs:
        raise Refused("Nothing is waiting for that.", Cause.NOT_NOW)
    tx.outcome = "applied"
    if theirs[0].kind in ("speech", "epilogue"):
        turns.respond(tx)
    elif theirs[0].kind == "growth":
        names = [owner.name for owner in theirs]
        tx.note(notes.KEPT, (*tx.recall(notes.KEPT), *names))
        moves = {name: owners.unchanged_move(view, name) for name in names}
        if unchanged := [name for name in names if not moves[name]]:
            tx.say("kept", names=listed(unchanged))
        for name in filter(moves.get, names):
            tx.say("kept_move", name=name, move=moves[name])
    elif theirs[0].may_play_on:
        _move_along(tx, view, {owner.kind for owner in theirs})
    else:
        _leave_unsaid(tx)


def _move_along(tx: Play, view: View, kinds: set[owners.Kind]) -> None:
    if "telling" in kinds:
        tx.note(notes.TELLING, None)
        tx.say("play_on")
    if "question" in kinds:
        tx.say("later_skipped")
        tx.closes_question = True
    if "scene" in kinds:
        scenes.end(tx, view)


def _leave_unsaid(tx: Play) -> None:
    consequences.let_go(tx)
    if not tx.reply:
        tx.say("left_unsaid")
    tx.closes_question = True
    duel_announcements.move_on(tx, tx.state.view)


@handler
def declined(tx: Play, view: View, intent: Declined) -> None:
    asked = intent.asked_about
    if isinstance(asked, i.AgreePrice):  # The price is renegotiated; the win stands (TR26).
        _detail(tx, asked.consequence, consequences.obvious_detail(tx, view, view.consequences[asked.consequence]))
    elif isinstance(asked, i.Rematch) and tournament_flow.finale_is_due(tx, view):
        tournament_flow.finale(tx, view)
    else:
        tx.say("no_rematch" if isinstance(asked, i.Rematch) else "declined")


@handler
def done(tx: Play, view: View, intent: i.Done) -> None:
    if (name := notes.floor_holder(tx)) and not (tx.addressed or floor.is_theirs(tx, view)):
        raise Refused(f"{name} has the floor.", Cause.NOT_YOURS)
    if not (view.duel or name) and owners.open_consequence(tx, view) is not None:
        _leave_unsaid(tx)
        return
    if view.setup.practice and not (view.duel or name):  # It is the evening that they are done with.
        tx.say("no_rematch")
        tx.outcome, tx.closes_question = "applied", True
        return
    turns.respond(tx)


@handler
def scene(tx: Play, view: View, intent: i.Scene | i.OwnScene) -> None:
    scenes.begin(tx, view, intent, turns.speaker(tx, view))


@handler
def end_scene(tx: Play, view: View, intent: i.EndScene) -> None:
    scenes.end(tx, view)


def _detail(tx: Play, number: int, what: str) -> None:
    events = tx.do(c.Describe(consequence=number, what=what))
    tx.note(notes.OPEN_CONSEQUENCE, None)
    consequences.tell(tx, tx.state.view, events)
    if not tx.question:
        duel_announcements.move_on(tx, tx.state.view)
