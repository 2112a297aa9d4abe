"""The sections of the pages' menu, and when each of Decade's entries is shown."""

from collections.abc import Callable

from agent.games.decade import notes
from agent.session.transaction import Transaction
from rules.decade.arrival import undealt
from rules.decade.cards import MOST_PLAYERS
from rules.decade.sheet import YEARS, CardKind, Hands, Method, Suggestions
from rules.decade.state import THE_HOUR, State

ASK, STORY, SHEETS, PLAYERS, HOST, SETTINGS = "Ask", "Story", "Sheets", "Players", "Host", "Settings"

_Play = Transaction[State]
When = Callable[[_Play], bool]


def always(tx: _Play) -> bool:
    return tx.state.view.phase != "setup"


def in_play(tx: _Play) -> bool:
    view = tx.state.view
    return view.phase not in ("setup", "over") and _seat(tx) in (None, *view.present)


def in_company(tx: _Play) -> bool:
    return in_play(tx) and len(tx.state.view.people) > 1


def in_a_campaign(tx: _Play) -> bool:
    return in_play(tx) and not tx.state.view.setup.practice


def after_year_one(tx: _Play) -> bool:
    return tx.state.view.year > 1


def in_the_last_year(tx: _Play) -> bool:
    return in_play(tx) and tx.state.view.year == YEARS


def at_the_claims(tx: _Play) -> bool:
    view = tx.state.view
    return view.phase == "claims" and view.setup.suggestions != "off"


def in_the_scene(tx: _Play) -> bool:
    view = tx.state.view
    cast = (*view.scene.guests, *view.scene.npcs.values()) if view.scene and view.phase != "claims" else ()
    return any(name and _seat(tx) in (None, name) for name in cast)


def with_npcs(tx: _Play) -> bool:
    scene = tx.state.view.scene
    return bool(scene and scene.npcs)


def with_absentees(tx: _Play) -> bool:
    view = tx.state.view
    return in_play(tx) and not _seat(tx) and view.present != view.seated


def has_room(tx: _Play) -> bool:
    return in_play(tx) and len(tx.state.view.seated) < MOST_PLAYERS


def has_facts(tx: _Play) -> bool:
    return in_play(tx) and any(player.facts for player in tx.state.view.players.values())


def has_old_facts(tx: _Play) -> bool:
    return has_facts(tx) and after_year_one(tx) and bool(tx.state.view.at_the_door)


def has_hidden_cards(tx: _Play) -> bool:
    view = tx.state.view
    dealt = any(view.players[name].hand for name in view.people if _seat(tx) in (None, name))
    return dealt and in_company(tx) and view.setup.cards == "virtual" and view.setup.hands != "open"


def hosting(tx: _Play) -> bool:
    return in_play(tx) and _seat(tx) in (None, tx.state.view.host)


def may_void(tx: _Play) -> bool:
    view = tx.state.view
    return hosting(tx) and view.phase in THE_HOUR and bool(view.challenge or (view.outcome and not view.toasted))


def has_gains(tx: _Play) -> bool:
    return hosting(tx) and any(player.gains for player in tx.state.view.players.values())


def may_change_deck(tx: _Play) -> bool:
    return hosting(tx) and undealt(tx.state.view)


def hands_are_not(hands: Hands) -> When:
    """It is for the whole table to decide, so no seat has it."""
    return lambda tx: (
        in_company(tx)
        and not _seat(tx)
        and tx.state.view.setup.cards == "virtual"
        and tx.state.view.setup.hands != hands
    )


def suggestions_are_not(suggestions: Suggestions) -> When:
    return lambda tx: in_play(tx) and tx.state.view.setup.suggestions != suggestions


def cards_are_not(kind: CardKind) -> When:
    def when(tx: _Play) -> bool:
        view = tx.state.view
        in_time = undealt(view) or view.year < view.setup.years
        return in_play(tx) and in_time and (tx.recall(notes.NEXT_CARDS) or view.setup.cards) != kind

    return when


def method_is_not(method: Method) -> When:
    return lambda tx: in_play(tx) and undealt(tx.state.view) and tx.state.view.setup.method != method


def _seat(tx: _Play) -> str | None:
    return tx.heard.seat if tx.heard else None
