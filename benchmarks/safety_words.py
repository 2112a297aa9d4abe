"""Safety words heard and invented, with and without confirming them by sound: python -m benchmarks.safety_words

Each line is one turn, decoded with the hint and the rescoring of a real game. Clips and decodes are kept in the
temporary folder.
"""

import argparse
import zlib
from collections import Counter, defaultdict
from functools import cache, partial
from itertools import product

import numpy as np

from agent.audio.stt.detector import FRAME
from agent.audio.stt.gain import Gain
from agent.audio.stt.hooks import Hooks
from agent.audio.stt.safety_check import requests_in_a_pause
from agent.language.safety_words import safety_word
from agent.session import speech_hints
from benchmarks import acoustics
from benchmarks.acoustics import RATE
from benchmarks.commands import clip
from benchmarks.plain_phrases import MOMENTS
from benchmarks.remembering import RememberingTranscriber
from benchmarks.safety_lines import HELD_OUT, TUNING

SETS = {"tuning": (TUNING, ("john", "ljspeech", "norman")), "held-out": (HELD_OUT, ("bryce", "kristin", "cori"))}
CONDITIONS = ("quiet", "low", "noisy")
_LOW_LEVEL = 10 ** (-60 / 20)
_DECIBELS = {"low": 15, "noisy": 5}  # of speech over babble


def at_the_microphone(speech, condition, seed):
    speech = np.pad(speech, RATE // 4)
    if condition == "quiet":
        return speech
    echoing = acoustics.in_room(speech, seed % 64)
    sound = acoustics.mixed(echoing, acoustics.babble(len(echoing) / RATE, seed), _DECIBELS[condition])
    if condition == "low":
        sound = np.round(sound * _LOW_LEVEL / sound.std() * 2**15) / 2**15
        gain, frames = Gain(), np.pad(sound, (0, -len(sound) % FRAME), "wrap").astype(np.float32).reshape(-1, FRAME)
        for frame in (*frames, *frames):  # Twice, as if there had been talk before it.
            gain.follow(frame)
        sound = sound * gain.factor
    return sound.astype(np.float32)


@cache
def listening(moment):
    """The hint and the near misses, in either game, while looking for an interruption, or in a pause."""
    session = MOMENTS["scene" if moment == "interrupting" else moment]().session
    first = f"{Hooks().interruption_hint} " if moment == "interrupting" else ""
    return first + speech_hints.hint(session), cache(partial(speech_hints.near_misses, session))


def cases(name, conditions=CONDITIONS):
    """Kind, words, voice, condition, moment and sound. The voices take turns at the moments."""
    lines, voices = SETS[name]
    for (turn, voice), (kind, sentences) in product(enumerate(voices), lines.items()):
        for (at, words), condition in product(enumerate(sentences), conditions):
            paused = kind in ("in_pause", "paused_talk")
            moment = "paused" if paused else ("scene", "duel", "interrupting")[(turn + at) % 3]
            seed = zlib.crc32(f"{voice} {words}".encode())
            speech = clip(voice, words.replace("X-card", "ex card"), 2)
            yield kind, words, voice, condition, moment, at_the_microphone(speech, condition, seed)


class Unconfirmed(RememberingTranscriber):
    def _confirm(self, encoded, hint, text, unhinted):
        return text


def holds(text, moment):
    if moment == "paused":
        return next((each.name for each in requests_in_a_pause(text)), None)
    return safety_word(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default="held-out")
    parser.add_argument("--kinds", nargs="+", choices=TUNING, default=TUNING)
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=CONDITIONS)
    parser.add_argument("--hinting", default="", metavar="SENTENCE", help="add this to the hint's safety words")
    parser.add_argument("--model", default="whisper-base.en")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    tallies = defaultdict(Counter)
    # One after the other, so that the second finds the first's decodes.
    for way, make in (("unconfirmed", Unconfirmed), ("confirmed", RememberingTranscriber)):
        transcriber = make(options.model, options.threads)
        for kind, words, voice, condition, moment, sound in cases(options.set, options.conditions):
            if kind not in options.kinds:
                continue
            hint, transcriber.near_misses = listening(moment)
            text = transcriber.transcribe(sound, hint.replace("X-card.", f"X-card. {options.hinting}".strip()))
            wanted, found = holds(words, moment), holds(text, moment)
            for row in (condition, "all"):
                tallies[kind, row][way] += found == wanted if wanted else found is not None
                tallies[kind, row]["of"] += way == "confirmed"
            if found != wanted:
                print(f"{way}: {voice}, {condition}, {moment}: {words!r} as {text!r}", flush=True)
    for (kind, condition), tally in sorted(tallies.items()):
        counted = "invented" if kind.endswith("talk") else "heard"
        print(f"{kind}, {condition}: {counted} {tally['unconfirmed']}, then {tally['confirmed']}, of {tally['of']}")


if __name__ == "__main__":
    main()
