"""Consent to a voiceprint, and mending the list of players, in new words: python -m benchmarks.corrections"""

import tomllib
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from agent.language import meaning
from agent.language.embedding import Embedder
from agent.language.reader import Reader
from agent.models.store import prepare
from tests.games.decade.party import Party
from tests.playing import Game
from tests.session.players.seated import LabelPrints, Seated

_PLAYERS = {"Jane", "Mark", "Linda", "Iris"}


def consent(line):
    said = Seated(Party()).say("Facilitator, learn our voices.", line)
    return "consent" if "did you eat" in said else "refusal" if "without Jane's" in said else "still open"


def take(line):
    table = Seated(Party())
    said = table.say("Facilitator, learn our voices.", "Yes.", line)
    return "print made" if table.support.voices.names else "refusal" if "without Jane's" in said else "asked again"


def forget(line):
    table = Seated(Party()).enrolled("Jane")
    table.say(line)
    return "kept" if table.support.voices.names else "erased"


def roster(line):
    game = Game(None, game="decade", mode="decade").hear("No.", "Jane, Mark, Linda, Iris and Hello Dolly.")
    before = game.session.game.interview.progress(game.session.transaction()).people
    after = game.hear(line).session.game.interview.progress(game.session.transaction()).people
    if set(after) == _PLAYERS:
        return "mended"
    return "unchanged" if after == before else "garbled" if after else "asked again"


def main():
    meaning.use(Embedder(prepare("minilm")))
    meaning.readers.update({name: Reader(prepare("minilm-weights"), name) for name in ("play", "setup")})
    trials = {"consent": consent, "withdraw": take, "take": take, "forget": forget, "roster": roster}
    with patch("agent.audio.speakers.Voiceprints", LabelPrints):
        for kind, block in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items():
            print(kind, dict(Counter(map(trials[kind.partition("_")[0]], block.strip().splitlines()))))


if __name__ == "__main__":
    main()
