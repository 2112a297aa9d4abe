"""Hearts' set-up form. Whatever is left blank is dealt."""

from agent.games.hearts.setup import stock
from agent.games.hearts.setup.draft import Draft, DraftCharacter, Progress
from agent.games.shared.interview import Ask
from agent.games.shared.setup_form import FieldGroup, Layout, Table, drafted
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts.moves import Stat
from rules.hearts.overruling import MOST_PLAYERS
from rules.hearts.sheet import Stats

_PRACTICE_SEATS = 2
_HINT = "Name each player. Whatever else you leave blank is dealt for you."


def layout(now: Progress) -> Layout | None:
    if not now.guided:
        return None
    sheet = ["players", "name", "deck", "favourite_card", "stats", "special", "finisher"]
    seats = FieldGroup(
        "Duellist {seat}", sheet, into="characters", rows=_PRACTICE_SEATS if now.practice else MOST_PLAYERS
    )
    if now.practice:
        return Layout([seats, FieldGroup("The table", ["dice", "avoid"])], "Start the Duel", _HINT)
    world = FieldGroup("The world", ["tournament", "card_game", "venue", "prize"], into="world")
    table = FieldGroup("The table", ["duel_count", "dice", "avoid"])
    return Layout([seats, world, table], "Start the tournament", f"{_HINT} Two players get two duellists each.")


def complete(tx: PublicTransaction, now: Progress, table: Table) -> Progress:
    if not (rows := table["characters"]) or not all(row.keys() & {"player", "name"} for row in rows):
        raise Refused("Each duellist needs a player's name.", Cause.INCOMPLETE)
    players = [row.get("player") or row["name"] for row in rows]
    for row, player in zip(rows, players, strict=True):
        if row.get("name") in set(players) - {player}:  # Their lines would be taken for each other's.
            raise Refused(f"{row['name']} is another player's name. Try another.", Cause.NAME_TAKEN)
    if len(set(players)) == 2 and not now.practice:  # T7
        rows += [{"player": player} for player in players if players.count(player) == 1]
    best = [row.pop("best", None) for row in rows]
    now = Progress(draft=drafted(Draft, table), practice=now.practice, guided=False)
    for seat, stat in enumerate(best):
        now = now.seated(seat, _whole(tx, now, now.draft.characters[seat], stat))
    rng = tx.chance("cast", "form")
    for seat in range(len(rows)):
        now = now.character(seat, rivals=(stock.tie(now, Ask("rivals", seat), rng),))
        now = now.character(seat, friends=(stock.tie(now, Ask("friends", seat), rng),))
    return now if now.practice else stock.quick_start(tx, now)


def _whole(tx: PublicTransaction, now: Progress, given: DraftCharacter, best: str | None) -> DraftCharacter:
    """A ready-made character lends a named one only what the rules need."""
    dealt = next(stock.free_characters(tx, now)).but(friends=None, rivals=None)
    if given.name or given.deck:
        name = given.name or dealt.name
        dealt = DraftCharacter(name=name, stats=dealt.stats, special=dealt.special, finisher=dealt.finisher)
    if best and (stats := dealt.stats):
        dealt = dealt.but(stats=Stats.ranked(sorted(Stat, key=lambda stat: (stat != best, -stats.of(stat)))))
    return dealt.but(**given.model_dump(exclude_defaults=True))
