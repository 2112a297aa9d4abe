"""Finds the most of a damaged game that can still be played, and says what that is."""

import secrets
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from textwrap import shorten
from typing import Any

from agent.games.api import Game
from agent.games.registry import GAMES
from agent.session.history import History
from agent.session.memory import TOPICS
from agent.session.redaction.migration import upgraded
from agent.session.transaction import Setting, Transaction
from agent.session.undo import reorient
from agent.storage.entries import Entry
from agent.storage.salvage import Remains, Start, remains, starts
from agent.storage.tables import Contents, Row, stored
from agent.ui.keepsake.exports import exports
from prompts import fill, load

_QUOTED = 80  # characters


@dataclass(frozen=True)
class GoodPoint:
    contents: Contents
    summary: str  # what is still good, and how much is lost
    topics: list[str]  # to avoid, which were named in the lost lines


@dataclass(frozen=True)
class _Trial:
    game: Game[Any]
    seed: int
    start: Start
    length: int  # of the part of `start` that can be played


def last_good_point(save: Path) -> GoodPoint | None:
    left, best = remains(save), None
    for start in starts(save, left):
        if len(start.entries) > (best.length if best else 0):
            best = max(filter(None, (best, _tried(start, left))), key=lambda each: each.length, default=None)
    if not best:
        return None
    entries = _entries(best.game, best.start, best.length, left)
    rows = [*(each.row for each in best.start.entries[: best.length]), *map(Row, map(stored, entries[best.length :]))]
    contents = Contents(best.game.name, best.seed, rows, left.personal)
    later = {at: each.entry for at, each in left.entries.items() if at >= best.length}
    undone = {each.undoes for each in later.values()}
    topics = [topic for at in sorted(later.keys() - undone) for topic in TOPICS.of(later[at].gist)]
    return GoodPoint(contents, " ".join(_summary(best, upgraded(best.game, entries)[0], left)), topics)


def rehearse(game: Game[Any], history: History[Any], seed: int) -> None:
    """Raises whatever resuming or exporting it would. Without checksums, some damage shows in no other way."""
    tx = Transaction(history, Setting(seed, game.script))
    game.status(tx)
    game.rules.public(history.state)
    reorient(game, tx, history.question)
    exports(game.name, history, "", date.today(), ["markdown"])


def _tried(start: Start, left: Remains) -> _Trial | None:
    """Without a header, the entries tell which game it is, and the dice still to come get a new seed."""
    header = start.header
    named = header and (header.checked or header.game in GAMES)
    games = [game for name, game in GAMES.items() if not (header and named) or name == header.game]
    seed = header.seed if header else secrets.randbits(48)
    trials = [_Trial(game, seed, start, _playable(game, seed, start, left)) for game in games]
    longest = [each for each in trials if each.length == max(other.length for other in trials)]
    return longest[0] if len(longest) == 1 and longest[0].length else None


def _playable(game: Game[Any], seed: int, start: Start, left: Remains) -> int:
    def fails(length: int) -> bool:
        try:
            rehearse(game, upgraded(game, _entries(game, start, length, left))[0], seed)
        except Exception:  # Damaged events can break the rules in any way.
            return True
        return False

    whole = len(start.entries)
    return bisect_left(range(1, whole), True, key=fails) if fails(whole) else whole


def _entries(game: Game[Any], start: Start, length: int, left: Remains) -> list[Entry]:
    """With one more, if a later entry struck or undid any of them."""
    entries = [each.entry for each in start.entries[:length]]
    later = [*_after(length, left), *start.marks, *left.strikes]
    strikes = {at for each in later for at in each.strikes if 0 <= at < length}
    strikes -= {at for each in entries for at in each.strikes}
    undone = [each.undoes for each in later if each.undoes is not None and 0 < each.undoes < length]
    if not (strikes or undone):
        return entries
    history = History(game.rules, entries)
    undoes = min((at for at in undone if not history.is_undone(at)), default=None)
    question = history.question if undoes is None else history.question_before(undoes)
    return [*entries, Entry(time=entries[-1].time, strikes=tuple(sorted(strikes)), undoes=undoes, question=question)]


def _after(length: int, left: Remains) -> Sequence[Entry]:
    return [each.entry for at, each in left.entries.items() if at >= length]


def _summary(best: _Trial, history: History[Any], left: Remains) -> Iterator[str]:
    game, state, lines = best.game, history.state, load("menu")["repair"]
    status = game.status(Transaction(history, Setting(best.seed, game.script)))
    ended = game.rules.chapters(state)
    where = f", after {game.rules.chapter} {ended}" * bool(ended) + f": {status.replace(' |', ';')}"
    later = _after(best.length, left)
    unread = 0 if left.length is None else max(0, left.length - best.length - len(later))
    lost = unread + sum(entry.heard is not None for entry in later)
    if left.length is not None and not lost:
        yield fill(lines["whole"], {"where": where})
    else:
        yield fill(lines["good"], {"where": where})
        if said := next((each.heard.text for each in reversed(list(history.told())) if each.heard), None):
            yield fill(lines["last_line"], {"words": shorten(said, _QUOTED, placeholder="…")})
        how_many = lines["one_line"] if lost == 1 else fill(lines["lines"], {"count": lost})
        key = "lost_unknown" if not lost else "lost_at_least" if left.length is None else "lost"
        yield fill(lines[key], {"lines": how_many})
    if not (left.header and left.checked and len(left.personal) == left.header.personal):
        yield lines["personal"]
