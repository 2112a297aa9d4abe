"""Lines in Piper's voices, at the microphone's rate, and kept for the next run."""

import hashlib
from functools import cache

import soxr

from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare
from benchmarks.acoustics import RATE, cached


def spoken(voice, text):
    def speak():
        synthesiser = _synthesiser(voice)
        return soxr.resample(synthesiser.speak(text), synthesiser.rate, RATE)

    return cached(f"speech-{voice}-{hashlib.sha256(text.encode()).hexdigest()[:12]}", speak)


@cache
def _synthesiser(voice):
    import onnxruntime

    onnxruntime.set_seed(1)  # Piper draws noise for every line.
    return Synthesiser(prepare(voice))
