"""Unbroken synthetic talk at a party: a few minutes of lines, in ever different order, pitch and loudness."""

from dataclasses import dataclass

import numpy as np
import soxr

from benchmarks.acoustics import RATE
from benchmarks.speech import spoken

_VOICES = ("voice-bryce", "voice-kristin", "voice-norman", "voice-ljspeech", "voice-john")
_LINES = (
    "I still have the lifejacket. It's under the bed, and I can't look at it.",
    "I was in the water for fifty minutes. I could hear you breathing in that thing.",
    "You pushed it at me, and you said take it.",
    "Oh, leave him be. Look at him, he's shaking.",
    "I hear you bought a racehorse. With whose money?",
    "It's only a small one.",
    "We were on the air until the water reached the turntables, and nobody ever thanked us for it.",
    "That is not how I remember it.",
    "She left without a goodbye, and then she sent me a silver teapot in the post.",
    "Have another drink and tell me about your mother.",
    "Nobody was insured, you know, not the ship and not one of the records.",
    "I never forgave you for that.",
    "When the light goes round I can see the place where she went down, every eleven seconds, all night long.",
    "Who told you that?",
    "He reads the shipping forecast now, which I think is in very poor taste.",
    "I kept the old logbook, and there are two pages missing from the night of the storm.",
    "You always were a coward.",
    "My husband pulled you out of the sea, and you asked him for a comb.",
    "They offered me the morning show and I said that I would rather sell carpets.",
    "It's nearly midnight, so if anyone has something to confess they had better be quick.",
)
# Seconds between one line and the next. Most are too short to end a turn, so people run on for a long time.
_GAPS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 1.0)


@dataclass(frozen=True)
class Remark:
    speaker: int
    text: str
    samples: np.ndarray
    gap: float  # seconds after it


def remarks():
    """For ever."""
    random = np.random.default_rng(0)
    lines = [(text, (at + turn) % len(_VOICES)) for turn in (0, 2) for at, text in enumerate(_LINES)]
    clips = [(speaker, text, spoken(_VOICES[speaker], text)) for text, speaker in lines]
    while True:
        for at in random.permutation(len(clips)):
            speaker, text, clip = clips[at]
            varied = soxr.resample(clip, RATE * random.uniform(0.92, 1.08), RATE) * random.uniform(0.2, 0.8)
            yield Remark(speaker, text, varied.astype(np.float32), float(random.choice(_GAPS)))


if __name__ == "__main__":
    next(remarks())
