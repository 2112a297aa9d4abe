"""Words wrong in real conversation, at each hearing: python -m benchmarks.conversation DATA

DATA/table/talk holds recordings, and words.json has each one's words by its name.
"""

import argparse
import json
import queue
import re
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from agent.audio.speakers.changes import Changes
from agent.audio.stt.model_choice import LARGER_HEARING
from agent.audio.stt.second_hearing import SecondHearing
from agent.audio.stt.whisper import Transcriber
from agent.language.words import NUMBERS
from agent.models.catalogue import DEFAULT_HEARING
from agent.models.store import prepare
from agent.session.speech_hints import hint, names_hint
from benchmarks.acoustics import RATE, read
from benchmarks.feeding import Feed
from benchmarks.speed.duel import TABLES, session_for

_FILLERS = {"um", "uh", "hmm", "hm", "mm", "mmm", "mhm", "huh", "er", "erm", "ah", "oh", "eh"}
_SPELLINGS = {str(number): word for number, word in enumerate(NUMBERS)} | {"ok": "okay", "kay": "okay"}


def words(text):
    found = (word.strip("'") for word in re.findall(r"[a-z0-9']+", text.lower()))
    return [_SPELLINGS.get(word, word) for word in found if word and word not in _FILLERS]


def both_hearings(sound, transcriber, changes):
    session, windows = session_for(TABLES / "lighthouse.toml"), queue.SimpleQueue()
    feed = Feed(transcriber, np.pad(sound, 3 * RATE), hiss=0)
    feed.recogniser.hint, feed.recogniser.change = hint(session), lambda samples: changes.first(samples, None)
    again = SecondHearing(lambda: prepare(LARGER_HEARING), busy=bool, on_reheard=windows.put, on_trouble=print)
    again.hint, lines = names_hint(session), []
    for position, utterance in enumerate(feed.run().heard):
        again.add(position, utterance.text, utterance.samples)
    while len(lines) < len(feed.heard):
        lines += windows.get()
    again.close()
    return " ".join(line.first for line in lines), " ".join(line.better for line in lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "table/talk"
    transcriber, changes = Transcriber(prepare(DEFAULT_HEARING), threads=1), Changes(prepare)
    print("| Recording | Level | Words | First hearing | Second |\n|---|---|---|---|---|")
    for name, text in json.loads((folder / "words.json").read_text()).items():
        for decibels in (0, -30):
            sound = np.round(read(folder / name) * np.float32(10 ** (decibels / 20)) * 32768) / 32768
            wrong = (
                Levenshtein.distance(words(text), words(each)) for each in both_hearings(sound, transcriber, changes)
            )
            shares = " | ".join(f"{each / len(words(text)):.0%}" for each in wrong)
            print(f"| {name} | {decibels} dB | {len(words(text))} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
