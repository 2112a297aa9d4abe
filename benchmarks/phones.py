"""Whose phone gets each moment of speech, with no Whisper: python -m benchmarks.phones [DATA]

DATA holds speech/librispeech/READER/*.flac. Without it, the voices are Piper's.
"""

import argparse
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from agent.audio.phones.nearest import Nearest
from agent.audio.stt.channel import Channel
from agent.audio.stt.detector import FRAME, FRAME_SECONDS
from agent.audio.stt.turns import LAPTOP, Turns
from benchmarks.acoustics import RATE, in_room, read
from benchmarks.speed.talk import remarks


@dataclass(frozen=True)
class Seating:
    people: int = 4
    phones: int = 4
    laptop: bool = True
    lead: float = 10  # decibels by which a phone hears its player better than the others
    gains: float = 12  # decibels either way
    noises: float = 4  # decibels either way, in the noise that each has of its own
    delays: float = 0.3  # seconds at most
    overlap: float = 0.3  # the share of turns that begin before the last has ended


SEATINGS = {
    "Four phones": Seating(),
    "Four tracks, no laptop": Seating(laptop=False),
    "Eight phones": Seating(people=8, phones=8),
    "Two tracks": Seating(people=2, phones=2, laptop=False),
    "Three phones, five people": Seating(people=5, phones=3),
    "One phone, three people": Seating(people=3, phones=1),
    "Phones only 6 dB nearer": Seating(lead=6),
    "A call: nobody hears another": Seating(laptop=False, lead=90),
}


def evening(seating, voices, seed, turns=40):
    """Each microphone's sound, and each turn as (microphone, start, end)."""
    random, said, at, last = np.random.default_rng(seed), [], 1.5, -1
    for _ in range(turns):
        last = int(random.choice([person for person in range(seating.people) if person != last]))
        clips = voices[last % len(voices)]
        clip = clips[random.integers(len(clips))]
        at = max([at, *(start + len(sound) / RATE + 1 for person, start, sound in said if person == last)])
        said.append((last, at, clip * np.float32(0.03 / clip.std() * 10 ** (random.uniform(-4, 4) / 20))))
        over = random.random() < seating.overlap
        at += len(clip) / RATE + (-random.uniform(0.2, 0.6) * len(clip) / RATE if over else random.uniform(0.1, 1))
    names = [f"P{person}" for person in range(seating.phones)] + [LAPTOP] * seating.laptop
    length, sounds = round((at + 12) * RATE), {}
    for index, name in enumerate(names):
        sound = random.normal(0, 0.0005 * 10 ** (random.uniform(-1, 1) * seating.noises / 20), length)
        late = random.uniform(0, seating.delays) * (name != LAPTOP)
        for person, start, clip in said:
            far = 10 ** ((np.random.default_rng([seed, index, person]).uniform(-2, 2) - seating.lead) / 20)
            heard = far * in_room(clip, (8 * index + person) % 23)
            if name == f"P{person}":
                heard[: len(clip)] += clip
            sound[round((start + late) * RATE) :][: len(heard)] += heard
        sounds[name] = (sound * 10 ** (random.uniform(-1, 1) * seating.gains / 20)).astype(np.float32)
    owner = [f"P{person}" if person < seating.phones else LAPTOP for person in range(seating.people)]
    return sounds, [(owner[person], start, start + len(clip) / RATE) for person, start, clip in said]


def lines_in(sounds):
    nearest, lines = Nearest(list(sounds)), []
    channels = {name: (Channel(), Turns()) for name in sounds}
    for index in range(len(next(iter(sounds.values()))) // FRAME):
        frames = {name: sound[index * FRAME : (index + 1) * FRAME] for name, sound in sounds.items()}
        for name, samples, at, own in nearest.add(frames, index * FRAME_SECONDS):
            channel, turns = channels[name]
            frame = channel.scored(samples, at, own=own)
            if speech := turns.add(frame.samples, at, frame.score, gain=frame.gain):
                lines.append((name, speech.started, speech.ended))
    return lines


def score(said, lines):
    """Turns, those mostly in a line of the right microphone, and lines that were none of that microphone's."""

    def share(one, others):
        name, start, end = one
        return sum(max(0, min(end, b) - max(start, a)) for other, a, b in others if other == name) / (end - start)

    return len(said), sum(share(turn, lines) >= 0.7 for turn in said), sum(share(line, said) < 0.4 for line in lines)


def trimmed(clip):
    loud = np.flatnonzero(np.abs(clip) > 0.1 * np.abs(clip).max())
    return clip[max(0, loud[0] - 800) : loud[-1] + 800][: 6 * RATE]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--only", default="", help="part of a table's title")
    options = parser.parse_args()
    if options.data:
        readers = sorted((options.data / "speech/librispeech").iterdir())
        voices = [[trimmed(read(path)) for path in sorted(reader.glob("*.flac"))] for reader in readers]
    else:
        clips = [trimmed(remark.samples) for remark in islice(remarks(), 40)]
        voices = [clips[first::8] for first in range(8)]
    print("| Table | Turns at the right microphone | Stray lines |\n|---|---|---|")
    for title, seating in (each for each in SEATINGS.items() if options.only in each[0]):
        evenings = (evening(seating, voices, seed) for seed in options.seeds)
        turns, right, stray = np.sum([score(said, lines_in(sounds)) for sounds, said in evenings], axis=0)
        print(f"| {title} | {right} of {turns} | {stray} |", flush=True)


if __name__ == "__main__":
    main()
