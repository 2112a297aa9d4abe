"""What answers each of Hearts' set-up questions, for the reader."""

from dataclasses import replace

from agent.dialogue.intent import Intent
from agent.games.hearts import intents as i
from agent.games.hearts.setup.draft import DraftWorld
from agent.games.shared.setup_intents import Choose
from agent.games.shared.setup_reading import MORE_PLAYERS, PLAYERS, TOPICS, YES_OR_NO, Expected
from rules.hearts.moves import FINISHING_MOVES, SPECIAL_MOVES, Stat


def _choices(**choices: str) -> dict[str, Intent]:
    return {label: Choose(choice=choice) for label, choice in choices.items()}


def _pair(context: str, first: str, second: str, **choices: str) -> dict[str, Expected]:
    return {
        first: Expected(context, (first, second), _choices(**choices), paired=True),
        second: Expected(context.partition(", ")[2], (second,)),
    }


def _moves(context: str, slot: str, labels: tuple[str, ...], moves: list[str]) -> Expected:
    options = dict(zip(labels, moves, strict=True))
    return Expected(context, (slot,), {**options, "yes": Choose(choice="yes")}, listed=len(moves))


_READY = Expected(
    "ready",
    options=_choices(done="ready", yes="ready", no="no")
    | {"new_character": i.Redeal(), "new_world": i.Redeal(field="world")},
)
_STAT = Expected("stat", options={stat.lower(): str(stat) for stat in Stat})

BY_QUESTION = {
    "avoid": TOPICS,
    "avoid_more": TOPICS,
    "explain": Expected("hear rules", options=YES_OR_NO | _choices(done="no", skip="no")),
    "players": PLAYERS,
    "more_players": MORE_PLAYERS,
    "second": Expected("second character", options=YES_OR_NO | _choices(skip="no")),
    "pace": Expected("pace", options=_choices(ready_made="ready", surprise="ready", yes="ready", own="own", no="own")),
    **_pair("card game, venue", "card_game", "venue"),
    **_pair("tournament, organiser", "tournament", "organiser"),
    **_pair("prize, secret", "prize", "secret"),
    "ready_made": Expected(
        "offer",
        options=YES_OR_NO | _choices(own="own", two="two", new_character="no", ready_made="yes", done="yes"),
        instead="name",
    ),
    **_pair("name, pronouns", "name", "pronouns", ready_made="ready"),
    **_pair("deck, favourite card", "deck", "favourite_card"),
    "stats": Expected("stats", ("best", "worst")),
    "special": _moves("special move", "special", ("shadow_game", "my_friends", "stop_at_nothing"), [*SPECIAL_MOVES]),
    "finisher": _moves("finishing move", "finisher", ("take_a_chance", "over_before", "my_heart"), [*FINISHING_MOVES]),
    "flavour": Expected("now or later", options=_choices(now="now", yes="now", no="skip", done="skip")),
    **_pair("look, song", "look", "song"),
    **_pair("why play, why win", "why_play", "why_win"),
    "introductions": replace(_READY, chatter=4),
    **_pair("rival, friend", "rivals", "friends"),
    "ready": _READY,
    "start": _READY,
}

_SHEET = ("name", "pronouns", "deck", "favourite_card", "special", "finisher", "look", "song", "why_play", "why_win")
OUT_OF_TURN = {
    slot: BY_QUESTION[slot] for slot in ("avoid", "players", *DraftWorld.model_fields, *_SHEET, "rivals", "friends")
} | {"best": _STAT, "worst": _STAT}


def in_play(field: str) -> Expected:
    """For a question from the sheet that was put off until it mattered."""
    return Expected(f"duel {field.replace('_', ' ')}", (field,), chatter=0.15)
