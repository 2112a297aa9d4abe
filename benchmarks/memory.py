"""How well the story is remembered, with no language model: python -m benchmarks.memory FILE... [--unnamed]

A file in benchmarks/stories/ has `[[story]]` tables, each played from the start of a game in transcripts/tables/.
In its `talk`, a line is `Name: words`, and one that starts with "?" is a question or a correction, said to the
Facilitator. After "=>" come words that the reply must have, with "|" between alternatives and "!" before a word that
it must not have. "=> nothing" expects it to say that it doesn't know. Every reply is printed, so that it can be rated.
"""

import argparse
import re
import tomllib
from collections import Counter
from pathlib import Path

from agent.language import meaning
from agent.language.embedding import Embedder
from agent.language.reader import Reader
from agent.models.store import prepare
from agent.storage.entries import Heard
from tests.games.decade.party import Party
from tests.playing import Game

_UNKNOWN = ("memory.unknown", "memory.nothing_between", "memory.no_secrets")


def hear(game, line, *, named=True):
    speaker, _, text = line.partition(": ")
    game.reply = game.session.hear(Heard(speaker=speaker if named else None, text=text))


def scene(game, starter, *guests):
    """Decade's bookkeeping, from whoever's turn it is up to the first word of a Scene."""
    while game.view.turn != starter:
        game.hear(f"{game.view.turn}: I pass.")
    game.hear(f"{starter}: I stake Envy.", f"{starter}: I invite {' and '.join(guests)}.")
    game.hear(*(f"{guest}: I join." for guest in guests), f"{starter}: Facilitator, start the scene.")
    assert game.view.phase == "scene", game.said


def direct(game, what, *names):
    """A line that starts with "@" moves the game on."""
    if what == "scene":
        scene(game, *names)
    elif what == "end":
        starter = game.view.scene.starter
        game.hear(f"{starter}: End scene.", f"{starter}: I discard Envy.")
    elif what == "year":
        kisses = (f"{name}: I kiss nobody." for name in game.view.present)
        game.hear("Jane: Facilitator, skip to midnight.", *kisses, "Facilitator, next year.")
    elif what == "party":
        game.hear(*(f"{name}: I pick up three cards." for name in game.view.present))
        game.hear("Jane: Facilitator, start the party with Mark.")
    elif what == "finish":
        game.hear(f"{names[0]}: Call the duel.", f"{names[0]}: Finishing move.", f"{names[0]}: Six and six.")
        game.hear(f"{names[0]}: Facilitator, done.")
    else:
        raise ValueError(what)


def is_right(game, expected):
    if expected.strip() == "nothing":
        return any(line.key.startswith(_UNKNOWN) for line in game.reply.entry.said)
    return all(
        bool(re.search(word.lstrip("!"), game.said, re.IGNORECASE)) != word.startswith("!") for word in expected.split()
    )


def play(story, tally, *, named):
    game = Party().started() if story["game"] == "decade" else Game("carnival")
    for line in story["talk"].strip().splitlines():
        said, _, expected = line.partition(" => ")
        if said.startswith("@"):
            direct(game, *said[1:].split())
        elif said.startswith("?"):
            hear(game, said[1:].replace(": ", ": Facilitator, ", 1), named=named)
        else:
            hear(game, said.lstrip("!"), named=named or said.startswith("!"))
            tally["talk"] += not said.startswith("!")
            if not said.startswith("!") and game.outcome != "talk":
                tally["interrupted"] += 1
                print(f"  ({said} -> {game.said})")
        if expected:
            tally["asked"] += 1
            tally["right"] += (right := is_right(game, expected))
            tally["words"] += len(game.said.split())
            print(f"{'ok  ' if right else 'MISS'} {said}\n       {game.said}")
        if game.session.history.listening != "on":  # It was taken for an X-card, and no Scene could ever start.
            game.hear("Facilitator, put it back.", "Facilitator, resume.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--unnamed", action="store_true", help="as from one microphone, with no voice recognised")
    options = parser.parse_args()
    meaning.use(Embedder(prepare("minilm")))
    meaning.readers["play"] = Reader(prepare("minilm-weights"), "play")
    tally = Counter()
    for path in options.files:
        for story in tomllib.loads(path.read_text(encoding="utf-8"))["story"]:
            play(story, tally, named=not options.unnamed)
    print(f"{tally['right']} of {tally['asked']} replies had the main thing, in {tally['words'] / tally['asked']:.0f}")
    print(f"words on average. {tally['interrupted']} of {tally['talk']} lines of talk were taken for something else.")


if __name__ == "__main__":
    main()
