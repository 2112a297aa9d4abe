"""What is typed in whole games, of any length."""

from collections.abc import Iterator
from pathlib import Path

from agent.app.sessions import prepare_game
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.journal import Journal

_TABLES = Path(__file__).parents[2] / "transcripts" / "tables"
TABLES = {"decade": _TABLES / "campaign.toml", "hearts": _TABLES / "carnival.toml"}
SEED = 1
SECRET, FORGET = "zeppelin", "Facilitator, forget that."

_GUESTS = ("Jane", "Mark", "Linda", "Raoul", "Iris")
TALK = (
    "Mark: I still have the lifejacket under the bed, and I can't throw it out.",
    "Iris: Nobody has rung since June. What if that was all of it?",
    "Mark: We carried four hundred records up a ladder in a gale.",
    "Iris: It was colder that winter, and the lamp never worked.",
    "Linda: Does anyone want more tea while they sort this out?",
    "Mark: The sea was flat as a plate the night we went off the air.",
)
TO_AN_NPC = "Mark: Bartender, what did the harbour look like in the storm?"
CHALLENGE = "Iris: Challenge Mark, one card."
TO_THE_SCENE = (
    *(f"{name}: I pick up five cards." for name in _GUESTS),
    *("Jane: Facilitator, start the party with Mark.", "Mark: I stake Envy and invite Iris.", "Iris: I join."),
    *("Iris: I stake Love.", "Mark: Facilitator, start the scene.", "Mark: Facilitator, you play the bartender."),
)
# These leave the hands as they were, so a Scene can go on for ever.
FORTY_LINES = (
    *(*TALK[:3], CHALLENGE, "Mark: I yield.", TO_AN_NPC, *TALK * 2, *TALK[:4]),
    *("Mark: Challenge Iris, one card.", "Iris: I yield.", "Iris: Facilitator, undo.", "Iris: I yield."),
    *(TO_AN_NPC, *TALK * 2, TALK[0]),
)


def rest_of_the_year(number: int) -> Iterator[str]:
    yield from ("Mark: End scene.", "Mark: I claim them all.", "Iris: I claim them all.", "Jane: Agreed.")
    yield from ("Jane: Facilitator, skip to midnight.", "Mark: I kiss Iris.", "Iris: I kiss Mark.")
    yield from (f"{name}: I kiss nobody." for name in ("Jane", "Linda", "Raoul"))
    yield "Jane: Facilitator, time for resolutions."
    for name in ("Mark", "Iris"):
        yield from (f"{name}: Facilitator, one point: I buy boat number {number}.", "Jane: Facilitator, settle it.")
    # This gets into the year's backup, and then has to be got out.
    yield from (f"Linda: My password is {SECRET}.", "Jane: Facilitator, next year.", FORGET)


def campaign(years: int) -> list[str]:
    return [line for number in range(1, years + 1) for line in (*TO_THE_SCENE, *FORTY_LINES, *rest_of_the_year(number))]


def tournament() -> list[str]:
    """Found by playing it, since whether Drive is offered depends on what went before."""
    session, lines = begun("hearts"), []

    def say(*said: str) -> None:
        for line in said:
            lines.append(line)
            hear(session, line)
            if (waiting := session.public()["waiting"]) and waiting["for"] == "drive":
                say(f"{waiting['who']}: No Drive.")

    for who in ("Mira", "Sol", "Kai"):
        say(f"{who}: I summon Pancake Dragon, and it floods your side with syrup.")
        if session.public()["control"] != who:
            say(f"{who}: Facilitator, trap card.")
        for stat, dice in (("Skill", "six and six"), ("Money", "six and five"), ("Luck", "one and one")):
            say(f"{who}: Facilitator, time to duel with {stat}.", f"{who}: I rolled {dice}.")
        if not session.public()["announced"]:
            say("Facilitator, call the duel.")
        say(f"{who}: Facilitator, finishing move.", f"{who}: I rolled six and six.")
        if who != "Kai":
            say("Facilitator, next duel.")
    return lines


def begun(game: str, path: Path | None = None) -> Session:
    found, prepared = prepare_game(game, game, TABLES[game])
    session = Session(found, Journal.create(path, game, SEED))
    session.open(prepared)
    return session


def hear(session: Session, line: str):
    reply = session.hear(Heard(text=line, source="keyboard"))
    list(session.elapse(0))
    return reply
