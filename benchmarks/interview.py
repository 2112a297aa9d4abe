"""How long the spoken interview takes, from launch until the first Duel has been opened.

    python -m benchmarks.interview

Both sides are spoken by Piper. Each answer is also given time for thought, and for being heard.
"""

from pathlib import Path

from agent.audio.tts.synthesiser import Synthesiser
from agent.games.registry import GAMES
from agent.language import meaning
from agent.language.reader import Reader
from agent.models.catalogue import DEFAULT_READER, FACILITATOR_VOICE
from agent.models.store import prepare
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.journal import Journal

PAUSE_SECONDS = 5.0
WORLD = [
    "It's called Soup Wars, and it's on an island.",
    "The Ladle Cup, run by a talking dog.",
    "You win one wish, but the duels summon dragons.",
]
SHEET = [
    "Breakfast dragons, and the best card is Pancake Dragon.",
    "Skill, Heart, Luck.",
    "Shadow Game.",
    "Take a Chance.",
]
NAMES = ["Mira", "Kai", "Quentin", "Delphine"]


def answers(players: int, own: bool) -> list[str]:
    names = NAMES[: max(players, 4 * (players == 2))]
    start = ["Spiders.", "That's all.", "Yes.", " and ".join(["Ana", "Ben", "Cyrus", "Dana"][:players])]
    if not own:
        return [*start, "Quick start.", "Ready."]
    sheets = [line for name in names for line in (f"{name}, they them.", *SHEET)]
    ties = [f"My rival is {names[at - 2]}, and my friend is {names[at - 1]}." for at in range(len(names))]
    return [*start, "Make our own.", *WORLD, *sheets, "Later.", "Ready.", *ties, "Ready."]


def minutes(lines: list[str], voice: Synthesiser) -> float:
    game = GAMES["hearts"]
    session = Session(game, Journal.create(None, game.name, 1))
    session.adjust(aloud=True)
    replies = [session.open(game.prepare({}, "hearts", Path()))]
    replies += [session.hear(Heard(text=line, source="microphone")) for line in lines]
    assert session.public()["phase"] == "duel"
    spoken = [*lines, *(line.text for reply in replies for line in reply.entry.said)]
    return (sum(len(voice.speak(text)) for text in spoken) / voice.rate + PAUSE_SECONDS * len(lines)) / 60


if __name__ == "__main__":
    voice = Synthesiser(prepare(FACILITATOR_VOICE))
    meaning.readers["setup"] = Reader(prepare(DEFAULT_READER), "setup")
    for players, own in ((4, False), (3, True), (4, True)):
        lines = answers(players, own)
        way = "their own" if own else "quick start"
        print(f"{players} players, {way}: {len(lines)} answers, {minutes(lines, voice):.1f} minutes")
