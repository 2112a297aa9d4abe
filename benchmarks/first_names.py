"""First names heard rightly when Decade asks who is playing: python -m benchmarks.first_names"""

import argparse
from collections import Counter

import numpy as np
import onnxruntime
import soxr

from agent.audio.stt.detector import RATE
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.synthesiser import Synthesiser
from agent.language.words import texts
from agent.models.catalogue import DEFAULT_HEARING
from agent.models.store import prepare
from agent.session.speech_hints import hint
from prompts import load
from tests.playing import Game

_NAMES = {
    "tuning": "Robert Priya Owen Helen Carlos Beth Tom Nadia Will Grace Marcus Ruth",
    "held-out": "Daniel Olivia Raj Wendy Kevin Leila Simon Holly Andrew Tessa Felix Mei",
}
_WAYS = {
    "Alone": ("{0}.", "Facilitator, {0}.", "Uh, {0}."),
    "In a sentence": ("And I'm {0}.", "My name is {0}.", "{0} here.", "It's {0}, that's all of us."),
    "In a list": ("{0}, {1} and {2}.",),
    "No name": ("Um.", "Hang on.", "That's everyone.", "Go back.", "Pause the game.", "Yeah.", "Just me.", "Sorry?"),
}


def clips(names):
    onnxruntime.set_seed(1)
    for voice in (Synthesiser(prepare(f"voice-{each}")) for each in ("bryce", "john", "kristin", "norman")):
        for way, templates in _WAYS.items():
            for template in templates:
                for at in range(len(names) if "{" in template else 2):
                    said = template.format(*names[at:], *names)
                    yield way, said, np.pad(soxr.resample(voice.speak(said), voice.rate, RATE), RATE // 5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=_NAMES, default="held-out")
    parser.add_argument("--hint", action="append", default=[], help="another list of names to try")
    options = parser.parse_args()
    spoken, transcriber = list(clips(_NAMES[options.set].split())), Transcriber(prepare(DEFAULT_HEARING))
    listed = load("interview")["hint_players"]
    bare = hint(Game(None, game="decade", mode="decade").hear("Facilitator, no.").session).removesuffix(listed)
    totals = Counter(way for way, _, _ in spoken)
    for names in ("", listed, *options.hint):
        right = Counter(way for way, said, x in spoken if texts(transcriber.transcribe(x, bare + names)) == texts(said))
        print(names or "No list", *(f"{way}: {right[way]} of {count}" for way, count in totals.items()), sep="\n  ")


if __name__ == "__main__":
    main()
