"""The few words that a page puts on a move or a result, for someone who has never read the rules."""

from agent.games.hearts.first_names import on_a_button
from prompts import fill, load
from rules.hearts.duel import opposed
from rules.hearts.moves import ROLLED_MOVES, Gains, Move, Stat, Takes, Who
from rules.hearts.state import Roll, View


def hint(name: str, /, **values: object) -> str:
    return fill(load("hearts/pages")["hints"][name], values)


def result(before: View, roll: Roll) -> str:
    """What it comes to as it stands, and why not all of that if someone lacks the Drive."""
    words = str(load("hearts/pages")["results"][roll.move][roll.tier])
    for effect in ROLLED_MOVES[roll.move].effects(roll.tier):
        if isinstance(effect, Takes) or (isinstance(effect, Gains) and effect.drive < 0):
            payer = roll.by if (effect.off if isinstance(effect, Takes) else effect.who) is Who.MOVER else roll.target
            has = before.drive[str(payer)] - roll.spent * (payer == roll.by)
            if has < abs(effect.drive):
                words += " " + hint(
                    "short_of_drive", name=on_a_button(str(payer), before), has=f"only {has}" if has else "none"
                )
    return words


def bonus(view: View, by: str, stat: Stat) -> str:
    return f"{stat} {view.pcs[by].stats.of(stat):+}"


def before_dice(view: View, roll: Roll) -> Roll:
    """With what the rules will add once the dice are in."""
    if roll.faces or not view.duel:
        return roll
    forward = view.forward(roll.by, opposed(view.duel, roll.move, roll.target))
    return roll.but(modifier=view.pcs[roll.by].stats.of(roll.stat), forward=forward)


def spends(view: View, roll: Roll) -> list[Roll]:
    """The roll as it stands, and then at each better result that its roller can afford."""
    return [roll.but(spent=cost) for cost in (0, *roll.shortfalls) if cost <= view.drive[roll.by]]


def short(move: Move) -> str:
    return str(load("hearts/pages")["labels"].get(move, move))
