"""A simulated room and its noise, for the benchmarks. All sound is 16 kHz mono float32, and a seed fixes it."""

import os
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

RATE = 16_000
CACHE = Path(tempfile.gettempdir()) / "sparechair-benchmarks"

_ROOM = np.array([5.0, 4.2, 2.6])  # metres
_MICROPHONE = np.array([2.3, 2.0, 0.85])  # a laptop on the table
_RT60, _SPEED_OF_SOUND = 0.4, 343.0
# Reflections are traced one by one for this long; after it they are too dense to tell from noise.
_EARLY_SECONDS = 0.05
_TALKERS = 12
_CHATTER = (
    "We took the early train and still missed the start of it.",
    "Her brother has been living above a bakery since the spring.",
    "I would have the soup if it weren't so warm outside.",
    "They say the road will be closed for most of next month.",
    "Nobody told me that the meeting had moved upstairs.",
    "It was a much better film than the book deserved.",
    "Did you ever find out what happened to the old piano?",
    "My neighbour keeps bees, and gives us honey every autumn.",
)


def in_room(samples, seed):
    """The sound as a microphone about a metre away hears it, equally loud, with its echo's tail added on."""
    response = impulse_response(seed)
    length = len(samples) + len(response) - 1
    size = 1 << length.bit_length()
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size), size)[:length]
    return (heard * np.sqrt(np.sum(np.square(samples)) / max(np.sum(heard**2), 1e-12))).astype(np.float32)


@cache
def impulse_response(seed):
    """From a seat 0.8 to 1.2 m from the microphone: image sources, then a diffuse tail."""
    random = np.random.default_rng([seed, 1])
    angle, distance, rise = random.uniform(0, 2 * np.pi), random.uniform(0.8, 1.2), random.uniform(0.3, 0.45)
    across = np.sqrt(distance**2 - rise**2)
    mouth = _MICROPHONE + np.array([across * np.cos(angle), across * np.sin(angle), rise])
    volume, surface = _ROOM.prod(), 2 * (_ROOM * np.roll(_ROOM, 1)).sum()
    reflected = np.exp(-0.161 * volume / (surface * _RT60) / 2)  # Eyring's formula, for amplitude

    response = np.zeros(round(1.25 * _RT60 * RATE))
    for cells, flips in product(product(range(-4, 5), repeat=3), product((0, 1), repeat=3)):
        cell, flip = np.array(cells), np.array(flips)
        path = np.linalg.norm((1 - 2 * flip) * mouth + 2 * cell * _ROOM - _MICROPHONE)
        delay, bounces = (path - distance) / _SPEED_OF_SOUND, np.sum(np.abs(cell - flip) + np.abs(cell))
        if delay < _EARLY_SECONDS:
            # Random signs stand in for the walls' phase, without which the reflections add up to a hum.
            sign = random.choice((-1, 1)) if bounces else 1
            response[round(max(0, delay) * RATE)] += sign * reflected**bounces / path
    times = np.arange(len(response)) / RATE
    level = np.sqrt(4 * np.pi * _SPEED_OF_SOUND / (volume * RATE)) * 10 ** (-3 * times / _RT60)
    response += (times >= _EARLY_SECONDS) * level * random.standard_normal(len(response))
    return response


def babble(seconds, seed, recording=None):
    """Twelve synthetic people talking at once, or a stretch of `recording`, looped if need be."""
    sound = read(recording) if recording else _synthetic_babble()
    start = np.random.default_rng([seed, 2]).integers(len(sound))
    return sound.take(np.arange(start, start + round(seconds * RATE)), mode="wrap")


def mixed(speech, noise, decibels):
    """Speech that is so many decibels above the noise while it is active. Short noise is looped."""
    noise = np.resize(noise, len(speech))
    frames = np.square(np.pad(speech, (0, -len(speech) % 320))).reshape(-1, 320).mean(axis=1)
    active = frames[frames >= frames.max() / 1000].mean()
    both = speech + noise * np.sqrt(active / max(np.mean(np.square(noise)), 1e-12) / 10 ** (decibels / 10))
    return (both / max(1.0, np.abs(both).max())).astype(np.float32)


@cache
def read(path):
    """Any audio file."""
    from faster_whisper.audio import decode_audio

    return decode_audio(str(path), RATE)


def cached(name, make):
    """The array that `make` returns, kept in the temporary folder for the next run."""
    path = CACHE / f"{name}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.npy")
        np.save(partial, make())
        partial.replace(path)
    return np.load(path)


@cache
def _synthetic_babble():
    return cached("babble", _make_babble)


def _make_babble():
    import soxr

    from agent.audio.tts.synthesiser import Synthesiser
    from agent.models import catalogue, store

    random, voices, lines = np.random.default_rng(0), catalogue.names("voice"), []
    for name in voices:
        voice = Synthesiser(store.prepare(name))
        lines.append([(voice.speak(text), voice.rate) for text in _CHATTER])
    total = np.zeros(30 * RATE, np.float32)
    for talker in range(_TALKERS):
        own, pitch = lines[talker % len(voices)], random.uniform(0.88, 1.12)
        said = [soxr.resample(own[line][0], own[line][1] * pitch, RATE) for line in random.permutation(len(own))]
        talk = in_room(np.concatenate(said), 1000 + talker)
        total += np.resize(np.roll(talk, random.integers(len(talk))), len(total)) / talk.std()
    return total * np.float32(0.05 / total.std())
