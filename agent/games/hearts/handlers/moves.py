"""Turns what a player meant into commands for the rules."""

from collections.abc import Callable

from agent.dialogue.reading import Intent, read_value
from agent.games.hearts import consequences, duel_announcements, duel_plan, move_offers, tournament_flow, wording
from agent.games.hearts.execution import Play, play, virtual_roll
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import actor
from agent.session.transaction import Unclear
from rules.game import Refused, listed
from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.legal import ANYONES, check, special_options, special_targets
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Move, Option, Stat


def carry_out(tx: Play, intent: Intent) -> None:
    _ORDERS.get(intent.means, _plain)(tx, intent)


def _plain(tx: Play, intent: Intent) -> None:
    """A command whose slots are the intent's own. A missing one is asked for."""
    view, kind = tx.state.view, intent.means
    by = None if kind in ANYONES else actor(tx, view, intent, kind)
    ranges = check(view, kind, by)
    for slot, values in ranges.items():
        if slot == "stat" and slot not in intent.slots:
            if move_offers.suggest_stat(tx, view, str(by)):
                tx.outcome = "asked"
                return
            raise Unclear(tx.line("ask_stat_again" if view.dice_rolled else "ask_stat").text, slot, "stat")
        if slot not in intent.slots:
            raise Unclear(tx.line("ask_target", names=listed(list(map(str, values)), "or")).text, slot, "character")
    # Real dice leave time to undo after the warning. Ours would already have been rolled.
    warned = by is not None and move_offers.warn(tx, view, kind, by)
    if warned and view.setup.dice == "physical":
        tx.say("risk_undo")
    elif warned:
        tx.ask(tx.line("risk_confirm"), intent.given(by=by), to=tx.heard.speaker if tx.heard else None)
        tx.outcome = "asked"
        return
    given = {slot: intent.slots[slot] for slot in ranges} | ({"by": by} if by else {})
    play(tx, RULES.commands.validate_python({"kind": kind, **given}), narrated="narrated" in intent.slots)


def _special(tx: Play, intent: Intent) -> None:
    view, named = tx.state.view, intent.slots.get("move")
    option = Option(str(intent.slots["option"])) if "option" in intent.slots else None

    def able(name: str) -> bool:
        return named in (None, view.pcs[name].special) and option in (None, *SPECIAL_MOVES[view.pcs[name].special])

    by = actor(tx, view, intent, "special", able)
    move = view.pcs[by].special
    if not able(by):
        raise Refused(f"{by}'s Special Move is {move}: {wording.options(tx, SPECIAL_MOVES[move])}.")
    check(view, "special", by)
    if not option:
        options = wording.options(tx, special_options(view, by))
        raise Unclear(tx.line("ask_option", move=move, options=options).text, "option", "option")
    what = str(intent.slots.get("what", ""))
    if what and option in (Option.RESCUE, Option.TAKE_FRIEND):
        what = str(read_value(what, "character", vocabulary_of(view.setup)) or what)
    target = intent.slots.get("target") or intent.slots.get("whose") or (what if option is Option.RESCUE else None)
    if not target and (targets := special_targets(view, by, option)):
        raise Unclear(tx.line("ask_target", names=listed(targets, "or")).text, "target", "character")
    command = c.Special(by=by, option=option, target=str(target) if target else None)
    play(tx, command, narrated="narrated" in intent.slots, detail=what)


def _finish(tx: Play, intent: Intent) -> None:
    view = tx.state.view
    by = actor(tx, view, intent, "finish")
    if intent.slots.get("move", view.pcs[by].finisher) != view.pcs[by].finisher:
        raise Refused(f"{by}'s Finishing Move is {view.pcs[by].finisher}.")
    play(tx, c.Finish(by=by), narrated="narrated" in intent.slots)


def _doubles(tx: Play, intent: Intent) -> None:
    _plain(tx, intent.but(means="dice").given(second=intent.slots["first"]))


def _dice_total(tx: Play, intent: Intent) -> None:
    check(tx.state.view, "dice", actor(tx, tx.state.view, intent, "dice"))
    raise Refused('Tell me both dice, as in "three and four", and I\'ll do the adding.')


def _roll(tx: Play, intent: Intent) -> None:
    if (asked := tx.pending) and asked.means in c.MOVE_OF_KIND and asked.slot in ("", *asked.slots):
        _plain(tx, Intent(means=asked.means, slots=asked.slots))  # "Roll" is as good as "yes".
    else:
        play(tx, virtual_roll(tx, actor(tx, tx.state.view, intent, "dice")))


def _spend(tx: Play, intent: Intent) -> None:
    view = tx.state.view
    by = actor(tx, view, intent, "spend")
    check(view, "spend", by)
    assert view.duel
    assert view.duel.roll
    amount = intent.slots.get("amount", view.duel.roll.shortfalls[0])
    play(tx, c.SpendDrive(by=by, amount=amount if isinstance(amount, int) else view.drive[by]))


def _give(tx: Play, intent: Intent) -> None:
    view, slots = tx.state.view, intent.slots
    by = actor(tx, view, intent, "give")
    check(view, "give", by)
    assert view.duel
    assert view.duel.gift
    gift = view.duel.gift
    shares = [
        (slots.get("target"), slots.get("amount", gift.drive)),
        (slots.get("other_target"), slots.get("other_amount")),
    ]
    if "each" in slots:
        shares = [(name, 1) for name in gift.among]
    given = [c.GiveDrive(by=by, target=str(to), amount=int(str(amount))) for to, amount in shares if to and amount]
    if not 1 <= sum(share.amount for share in given) <= gift.drive:
        raise Refused(f"{by} has {gift.drive} Drive to hand out.")
    play(tx, *given)


def _swap(tx: Play, intent: Intent) -> None:
    by = actor(tx, tx.state.view, intent, "swap")
    stats = [Stat(str(intent.slots[slot])) for slot in ("stat", "other_stat")]
    tx.do(c.SwapStats(by=by, stat=stats[0], other_stat=stats[1]))
    tx.say("swapped", name=by, stats=wording.stats(tx.state.view.pcs[by].stats, stats))


def _change_move(tx: Play, intent: Intent) -> None:
    move = Move(str(intent.slots["move"]))
    growth = "finisher" if move in FINISHING_MOVES else "special"
    by = actor(tx, tx.state.view, intent, "change_move", lambda name: (name, growth) in tx.state.view.growth)
    tx.do(c.ChangeMove(by=by, move=move))
    tx.say("changed_move", name=by, move=move)


def _rematch(tx: Play, intent: Intent) -> None:
    view = tx.state.view
    check(view, "rematch", None)
    if not (view.setup.practice or tournament_flow.finale_is_due(tx, view)):
        raise Refused("The tournament has had its ending.")
    last = view.finished[-1]
    winner = duel_plan.any_pc(view.setup, last.between, tx.chance("plan", ("rematch", len(view.finished))))
    play(tx, c.Rematch(winner=winner, control=last.opponent(last.controllers[0])))


def _next_duel(tx: Play, intent: Intent) -> None:
    check(tx.state.view, "next_duel", None)
    if not (tx.recall("fixed_plan") or tx.state.view.setup.practice):
        tx.do(c.Replan(plan=duel_plan.replanned(tx.state, tx.chance)))
    play(tx, c.NextDuel())


def _epilogue(tx: Play, intent: Intent) -> None:
    view = tx.state.view
    if not tournament_flow.finale_is_due(tx, view):
        raise Refused(
            "The tournament has had its ending." if view.phase == "over" else "That comes after the last Duel."
        )
    tournament_flow.finale(tx, view)


def _describe(tx: Play, intent: Intent) -> None:
    view, number = tx.state.view, int(str(intent.slots["consequence"]))
    noted = view.consequences[number]
    what = consequences.detail_in(tx, view, noted, str(intent.slots["what"]))
    if noted.mark == "card" and view.has_lost(noted.to, what):
        tx.say("lost_already", to=noted.to, what=what)
        return
    tx.outcome = "talk"
    _detail(tx, number, what)


def _agree_price(tx: Play, intent: Intent) -> None:
    tx.say("price_agreed")
    duel_announcements.move_on(tx, tx.state.view)


def _declined(tx: Play, intent: Intent) -> None:
    view = tx.state.view
    if intent.slots["what"] == "rematch" and tournament_flow.finale_is_due(tx, view):
        tournament_flow.finale(tx, view)
        return
    if intent.slots["what"] != "agree_price":
        tx.say("no_rematch" if intent.slots["what"] == "rematch" else "declined")
        return
    # The price is renegotiated; the win stands (TR26).
    number = int(str(intent.slots["consequence"]))
    what = consequences.obvious_detail(tx, view, view.consequences[number])
    _detail(tx, number, what)


def _detail(tx: Play, number: int, what: str) -> None:
    events = tx.do(c.Describe(consequence=number, what=what))
    consequences.tell(tx, tx.state.view, events)
    if not tx.question:
        duel_announcements.move_on(tx, tx.state.view)


_ORDERS: dict[str, Callable[[Play, Intent], None]] = {
    "special": _special,
    "finish": _finish,
    "doubles": _doubles,
    "dice_total": _dice_total,
    "roll": _roll,
    "spend": _spend,
    "give": _give,
    "swap": _swap,
    "change_move": _change_move,
    "rematch": _rematch,
    "next_duel": _next_duel,
    "epilogue": _epilogue,
    "describe": _describe,
    "agree_price": _agree_price,
    "declined": _declined,
}
