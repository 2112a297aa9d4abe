"""The whole interview as one form. Whatever is left blank is dealt."""

from collections.abc import Iterator, Mapping
from typing import Any

from agent.dialogue.buttons import Button, Field, choice, menu
from agent.games.hearts.setup import defaults, interview
from agent.games.hearts.setup.draft import MOST_DUELS, Draft, DraftCharacter
from agent.games.hearts.setup.questions import Ask, Progress
from agent.games.shared import safety
from agent.games.shared.draft_fields import keep
from agent.games.shared.setup_intents import FillIn
from agent.importers.table_file import validated
from agent.session.transaction import PublicTransaction
from rules.game import Refused
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Stat
from rules.hearts.overruling import MOST_PLAYERS
from rules.hearts.sheet import Stats

_PRACTICE_SEATS = 2
_WORDS = {"player": "Player", "name": "Character", "deck": "Deck", "favourite_card": "Favourite card"}
_WORLD = {"tournament": "Tournament", "card_game": "Card game", "venue": "Venue", "prize": "Prize"}


def offer(tx: PublicTransaction) -> Iterator[Button]:
    if tx.recall("setup") and (now := interview.progress(tx)).guided:
        hint = "Name each player. Whatever else you leave blank is dealt for you."
        hint += "" if now.practice else " Two players get two duellists each."
        label = "Start the Duel" if now.practice else "Start the tournament"
        yield Button(label, "The form is filled in.", FillIn(), tuple(_fields(now)), look="form", hint=hint)


def _fields(now: Progress) -> Iterator[Field]:
    for seat in range(_PRACTICE_SEATS if now.practice else MOST_PLAYERS):
        optional: dict[str, Any] = {"least": 0, "group": f"Duellist {seat + 1}"}
        yield from (Field(f"{key}{seat}", label, **optional) for key, label in _WORDS.items())
        yield choice(f"best{seat}", "Best stat", Stat, **optional)
        yield choice(f"special{seat}", "Special Move", SPECIAL_MOVES, **optional)
        yield choice(f"finisher{seat}", "Finishing Move", FINISHING_MOVES, **optional)
    if not now.practice:
        yield from (Field(key, label, least=0, group="The world") for key, label in _WORLD.items())
        yield choice("duel_count", "Duels", range(1, MOST_DUELS + 1), preset=now.draft.duel_count, group="The table")
    dice = {"virtual": "Rolled for us", "physical": "Our own"}
    yield menu("dice", "Dice", dice, preset=now.draft.dice or "virtual", group="The table")
    yield Field("avoid", "Topics to keep out", least=0, group="The table")


def fill_in(tx: PublicTransaction, answers: Mapping[str, Any]) -> None:
    now = interview.progress(tx)
    rows = [
        {key[:-1]: value for key, value in answers.items() if key.endswith(str(seat))} for seat in range(MOST_PLAYERS)
    ]
    if not (rows := [row for row in rows if row]) or not all(row.keys() & {"player", "name"} for row in rows):
        raise Refused("Each duellist needs a player's name.")
    players = [row.get("player") or row["name"] for row in rows]
    for row, player in zip(rows, players, strict=True):
        if row.get("name") in set(players) - {player}:  # Their lines would be taken for each other's.
            raise Refused(f"{row['name']} is another player's name. Try another.")
    if len(set(players)) == 2 and not now.practice:  # T7
        rows += [{"player": player} for player in players if players.count(player) == 1]
    table = now.draft.model_dump(exclude_none=True) | {
        "dice": answers["dice"],
        "duel_count": answers.get("duel_count", now.draft.duel_count),
        "avoid": safety.add_from_form(tx, answers.get("avoid", "")),
        "world": now.draft.world.model_dump() | {key: answers[key] for key in _WORLD if key in answers},
        "characters": [{key: value for key, value in row.items() if key != "best"} for row in rows],
    }
    try:
        now = Progress(draft=validated(Draft, table), practice=now.practice, guided=False)
    except ValueError as fault:
        raise Refused(str(fault)) from None
    for seat, row in enumerate(rows):
        now = now.seated(seat, _whole(tx, now, now.draft.characters[seat], row.get("best")))
    rng = tx.chance("cast", "form")
    for seat in range(len(rows)):
        now = now.character(seat, rivals=(defaults.tie(now, Ask("rivals", seat), rng),))
        now = now.character(seat, friends=(defaults.tie(now, Ask("friends", seat), rng),))
    keep(tx, now if now.practice else defaults.quick_start(tx, now))


def _whole(tx: PublicTransaction, now: Progress, given: DraftCharacter, best: str | None) -> DraftCharacter:
    """A ready-made character lends a named one only what the rules need."""
    dealt = next(defaults.free_characters(tx, now)).but(friends=None, rivals=None)
    if given.name or given.deck:
        name = given.name or dealt.name
        dealt = DraftCharacter(name=name, stats=dealt.stats, special=dealt.special, finisher=dealt.finisher)
    if best and (stats := dealt.stats):
        dealt = dealt.but(stats=Stats.ranked(sorted(Stat, key=lambda stat: (stat != best, -stats.of(stat)))))
    return dealt.but(**given.model_dump(exclude_defaults=True))
