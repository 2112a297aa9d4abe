"""What answers each of Decade's set-up questions, for the reader."""

from agent.dialogue.common_intents import Help
from agent.dialogue.intent import Intent
from agent.games.shared.setup_intents import Answer, Choose
from agent.games.shared.setup_reading import MORE_PLAYERS, PLAYERS, TOPICS, YES_OR_NO, Expected

_OWN = {"own": Answer(text="own")}
_SAMPLES = {label: Answer(text=label) for label in ("artists", "veterans", "superheroes", "wizards", "hollywood")}


def _setting(name: str, *options: str, **others: Intent | str) -> Expected:
    """Each option is a word that prompts/decade/keywords.toml has for it."""
    return Expected(name, (name,), {**dict(zip(options, options, strict=True)), **others, "yes": Choose(choice="yes")})


BY_QUESTION = {
    "avoid": TOPICS,
    "avoid_more": TOPICS,
    "practice_players": PLAYERS,
    "players": PLAYERS,
    "more_players": MORE_PLAYERS,
    "host": Expected("host", ("host",)),
    "premise": Expected("premise", ("who", "how"), _OWN | _SAMPLES | {"sample": Answer(text="sample")}),
    "sample": Expected("sample", options=_OWN | _SAMPLES, listed=5),
    "invented": Expected("invented", options={**YES_OR_NO, **_OWN, "sample": Answer(text="sample")}),
    "who": Expected("who, how", ("who", "how"), paired=True),
    "how": Expected("how", ("how",)),
    "where": Expected("where, year", ("where", "year"), paired=True),
    "year": Expected("year", ("year",)),
    "mix": _setting("mix", "beginner", "classic", "friendship", "backstabbing", own="custom"),
    "cards": Expected("cards", ("cards",), {"physical": "physical", "virtual": "virtual", **YES_OR_NO}),
    "hands": _setting("hands", "laptop", "headphones", "open", phones=Help()),
    "method": _setting("method", "door", "clock", "collusion"),
    "start": Expected("ready", options=YES_OR_NO | {"done": Choose(choice="yes")}),
}

OUT_OF_TURN = {
    slot: BY_QUESTION[slot]
    for slot in ("avoid", "players", "host", "who", "how", "where", "year", "mix", "cards", "hands", "method")
}
