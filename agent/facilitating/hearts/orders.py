"""Turns what a player meant into commands for the rules."""

from collections.abc import Callable

from agent.facilitating.hearts import consequences, framing, hosting, offers, planning, wording
from agent.facilitating.hearts.actors import actor
from agent.facilitating.hearts.playing import Play, play, virtual_roll
from agent.facilitating.hearts.vocabulary import vocabulary_of
from agent.facilitating.stage import Unclear
from agent.understanding.reading import Intent, read_value
from rules.game import Refused, listed
from rules.hearts import RULES
from rules.hearts import commands as c
from rules.hearts.legal import ANYONES, check, special_options, special_targets
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Move, Option, Stat


def carry_out(turn: Play, intent: Intent) -> None:
    _ORDERS.get(intent.means, _plain)(turn, intent)


def _plain(turn: Play, intent: Intent) -> None:
    """A command whose slots are the intent's own. A missing one is asked for."""
    view, kind = turn.state.view, intent.means
    by = None if kind in ANYONES else actor(turn, view, intent, kind)
    ranges = check(view, kind, by)
    for slot, values in ranges.items():
        if slot == "stat" and slot not in intent.slots:
            if offers.suggest_stat(turn, view, str(by)):
                turn.outcome = "asked"
                return
            raise Unclear(turn.line("ask_stat_again" if view.dice_rolled else "ask_stat").text, slot, "stat")
        if slot not in intent.slots:
            raise Unclear(turn.line("ask_target", names=listed(list(map(str, values)), "or")).text, slot, "character")
    # Real dice leave time to undo after the warning. Ours would already have been rolled.
    warned = by is not None and offers.warn(turn, view, kind, by)
    if warned and view.setup.dice == "physical":
        turn.say("risk_undo")
    elif warned:
        turn.ask(turn.line("risk_confirm"), intent.given(by=by), to=turn.heard.speaker if turn.heard else None)
        turn.outcome = "asked"
        return
    given = {slot: intent.slots[slot] for slot in ranges} | ({"by": by} if by else {})
    play(turn, RULES.commands.validate_python({"kind": kind, **given}), narrated="narrated" in intent.slots)


def _special(turn: Play, intent: Intent) -> None:
    view, named = turn.state.view, intent.slots.get("move")
    option = Option(str(intent.slots["option"])) if "option" in intent.slots else None

    def able(name: str) -> bool:
        return named in (None, view.pcs[name].special) and option in (None, *SPECIAL_MOVES[view.pcs[name].special])

    by = actor(turn, view, intent, "special", able)
    move = view.pcs[by].special
    if not able(by):
        raise Refused(f"{by}'s Special Move is {move}: {wording.options(turn, SPECIAL_MOVES[move])}.")
    check(view, "special", by)
    if not option:
        options = wording.options(turn, special_options(view, by))
        raise Unclear(turn.line("ask_option", move=move, options=options).text, "option", "option")
    what = str(intent.slots.get("what", ""))
    if what and option in (Option.RESCUE, Option.TAKE_FRIEND):
        what = str(read_value(what, "character", vocabulary_of(view.setup)) or what)
    target = intent.slots.get("target") or intent.slots.get("whose") or (what if option is Option.RESCUE else None)
    if not target and (targets := special_targets(view, by, option)):
        raise Unclear(turn.line("ask_target", names=listed(targets, "or")).text, "target", "character")
    command = c.Special(by=by, option=option, target=str(target) if target else None)
    play(turn, command, narrated="narrated" in intent.slots, detail=what)


def _finish(turn: Play, intent: Intent) -> None:
    view = turn.state.view
    by = actor(turn, view, intent, "finish")
    if intent.slots.get("move", view.pcs[by].finisher) != view.pcs[by].finisher:
        raise Refused(f"{by}'s Finishing Move is {view.pcs[by].finisher}.")
    play(turn, c.Finish(by=by), narrated="narrated" in intent.slots)


def _doubles(turn: Play, intent: Intent) -> None:
    _plain(turn, intent.but(means="dice").given(second=intent.slots["first"]))


def _dice_total(turn: Play, intent: Intent) -> None:
    check(turn.state.view, "dice", actor(turn, turn.state.view, intent, "dice"))
    raise Refused('Tell me both dice, as in "three and four", and I\'ll do the adding.')


def _roll(turn: Play, intent: Intent) -> None:
    if (asked := turn.pending) and asked.means in c.MOVE_OF_KIND and asked.slot in ("", *asked.slots):
        _plain(turn, Intent(means=asked.means, slots=asked.slots))  # "Roll" is as good as "yes".
    else:
        play(turn, virtual_roll(turn, actor(turn, turn.state.view, intent, "dice")))


def _spend(turn: Play, intent: Intent) -> None:
    view = turn.state.view
    by = actor(turn, view, intent, "spend")
    check(view, "spend", by)
    assert view.duel
    assert view.duel.roll
    amount = intent.slots.get("amount", view.duel.roll.shortfalls[0])
    play(turn, c.SpendDrive(by=by, amount=amount if isinstance(amount, int) else view.drive[by]))


def _give(turn: Play, intent: Intent) -> None:
    view, slots = turn.state.view, intent.slots
    by = actor(turn, view, intent, "give")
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
    play(turn, *given)


def _swap(turn: Play, intent: Intent) -> None:
    by = actor(turn, turn.state.view, intent, "swap")
    stats = [Stat(str(intent.slots[slot])) for slot in ("stat", "other_stat")]
    turn.do(c.SwapStats(by=by, stat=stats[0], other_stat=stats[1]))
    turn.say("swapped", name=by, stats=wording.stats(turn.state.view.pcs[by].stats, stats))


def _change_move(turn: Play, intent: Intent) -> None:
    move = Move(str(intent.slots["move"]))
    growth = "finisher" if move in FINISHING_MOVES else "special"
    by = actor(turn, turn.state.view, intent, "change_move", lambda name: (name, growth) in turn.state.view.growth)
    turn.do(c.ChangeMove(by=by, move=move))
    turn.say("changed_move", name=by, move=move)


def _rematch(turn: Play, intent: Intent) -> None:
    view = turn.state.view
    check(view, "rematch", None)
    if not (view.setup.practice or hosting.finale_is_due(turn, view)):
        raise Refused("The tournament has had its ending.")
    last = view.finished[-1]
    winner = planning.any_pc(view.setup, last.between, turn.chance("plan", ("rematch", len(view.finished))))
    play(turn, c.Rematch(winner=winner, control=last.opponent(last.controllers[0])))


def _next_duel(turn: Play, intent: Intent) -> None:
    check(turn.state.view, "next_duel", None)
    if not (turn.recall("fixed_plan") or turn.state.view.setup.practice):
        turn.do(c.Replan(plan=planning.replanned(turn.state, turn.chance)))
    play(turn, c.NextDuel())


def _epilogue(turn: Play, intent: Intent) -> None:
    view = turn.state.view
    if not hosting.finale_is_due(turn, view):
        raise Refused(
            "The tournament has had its ending." if view.phase == "over" else "That comes after the last Duel."
        )
    hosting.finale(turn, view)


def _describe(turn: Play, intent: Intent) -> None:
    view, number = turn.state.view, int(str(intent.slots["consequence"]))
    noted = view.consequences[number]
    what = consequences.detail_in(turn, view, noted, str(intent.slots["what"]))
    if noted.mark == "card" and view.has_lost(noted.to, what):
        turn.say("lost_already", to=noted.to, what=what)
        return
    turn.outcome = "talk"
    _detail(turn, number, what)


def _agree_price(turn: Play, intent: Intent) -> None:
    turn.say("price_agreed")
    framing.move_on(turn, turn.state.view)


def _declined(turn: Play, intent: Intent) -> None:
    view = turn.state.view
    if intent.slots["what"] == "rematch" and hosting.finale_is_due(turn, view):
        hosting.finale(turn, view)
        return
    if intent.slots["what"] != "agree_price":
        turn.say("no_rematch" if intent.slots["what"] == "rematch" else "declined")
        return
    # The price is renegotiated; the win stands (TR26).
    number = int(str(intent.slots["consequence"]))
    what = consequences.obvious_detail(turn, view, view.consequences[number])
    _detail(turn, number, what)


def _detail(turn: Play, number: int, what: str) -> None:
    events = turn.do(c.Describe(consequence=number, what=what))
    consequences.tell(turn, turn.state.view, events)
    if not turn.question:
        framing.move_on(turn, turn.state.view)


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
