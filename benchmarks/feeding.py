"""Feeds the ears faster than real time, with a simulated speaker whose echo comes back to the microphone."""

import threading
from dataclasses import dataclass

import numpy as np

from agent.audio.stt.detector import RATE
from agent.audio.stt.recogniser import Recogniser
from agent.audio.tts.playback import TAIL_SECONDS
from benchmarks.acoustics import in_room

DECODE_SECONDS = 0.35
"""The feed waits for each decode, so our voice is left to run on for this long after an interruption is found."""
PLAYER = 0.02
"""How loud a player is at the microphone."""
_BLOCK = RATE // 50
_HISS = 0.0005
_REPORTED_LATENCY = 0.06


@dataclass(frozen=True)
class Path:
    """From the speaker to the microphone."""

    decibels: float | None = 10  # above a player; None for headphones
    delay: float = 0.1
    drive: float = 1  # how hard the speaker is pushed into saturation
    drift: float = 0  # between the two devices' clocks, in parts per million
    wander: float = 0  # seconds that the delay swings by, every few seconds
    change: tuple[float, float, float] | None = None  # when, then added decibels and added delay

    def echo(self, played, start=0.0):
        """What the microphone hears of a sound that begins at that time, for as long as the sound lasts."""
        if self.decibels is None:
            return np.zeros_like(played)
        times = np.arange(len(played)) / RATE
        response = np.random.default_rng(0).standard_normal(6400) * 10 ** (-3 * np.arange(6400) / RATE / 0.4)
        response *= 0.3 / np.linalg.norm(response)
        response[[0, 7, 20]] = 1, 0.4, -0.3
        size = 1 << (len(played) + len(response)).bit_length()
        bent = np.tanh(self.drive * played) / np.tanh(self.drive * 0.3) * 0.3
        sound = np.fft.irfft(np.fft.rfft(bent, size) * np.fft.rfft(response, size))[: len(played)]
        when, louder, later = self.change or (0, 0, 0)
        clock = start + times
        delay = self.delay + self.drift * 1e-6 * clock + self.wander * np.sin(clock) ** 2 + later * (clock > when)
        gain = PLAYER / 0.15 * 10 ** ((self.decibels + louder * (clock > when)) / 20)
        return (gain * _at(sound, (times - delay) * RATE)).astype(np.float32)


def _at(sound, positions):
    """Band-limited interpolation, with silence before the start."""
    whole, taps = np.floor(positions).astype(int), range(-7, 9)
    padded = np.pad(sound, (2 * RATE, 16))
    offsets = positions - whole
    if not np.round(offsets, 6).astype(bool).any():
        return padded[whole + 2 * RATE]
    return sum(padded[whole + tap + 2 * RATE] * np.sinc(offsets - tap) * np.sinc((offsets - tap) / 8) for tap in taps)


def track(seconds, *sounds):
    """Silence with (start, samples) pairs laid on it."""
    samples = np.zeros(round(seconds * RATE), np.float32)
    for start, sound in sounds:
        part = samples[round(start * RATE) :][: len(sound)]
        part += sound[: len(part)]
    return samples


def from_a_seat(samples, seed):
    return in_room(samples, seed) * np.float32(PLAYER / samples.std())


class Feed:
    """A microphone that hears `room`, while we say `lines` of (start, text, samples). Set up `recogniser`, then `run`.

    Each block waits until the last has been dealt with, so a run comes out the same on any machine.
    """

    def __init__(self, transcriber, room, lines=(), path=None, hiss=_HISS):
        self.heard, self.trouble, self.interruptions, self.decodes = [], [], [], []
        self.reported = []
        """When each of `heard` came."""
        self.now = 0.0
        self.listened_while_speaking = []
        self._transcriber, self._path = transcriber, path or Path()
        self._room = room + np.random.default_rng(0).normal(0, hiss, len(room)).astype(np.float32)
        self._lines = [(start, start + len(samples) / RATE, text) for start, text, samples in lines]
        self._played = track(len(room) / RATE, *((start, samples) for start, _, samples in lines))
        self._echo = np.zeros_like(self._played)
        for start, end, _ in self._lines:
            self._ring(start, end)
        self._position = 0
        self._over = threading.Event()
        self.recogniser = Recogniser(
            self, on_utterance=self._hear, on_trouble=self.trouble.append, voice_sounded=self._sounded
        )
        self.recogniser.on_interrupt = self._hush
        self.recogniser.own_words = lambda: " ".join(
            text for start, end, text in self._lines if start <= self.now <= end + 3
        )

    def run(self):
        self.recogniser.start(self)
        self._over.wait()
        self.recogniser.close()
        return self

    def transcribe(self, samples, hint=""):
        text = self._transcriber.transcribe(samples, hint)
        self.decodes.append((self.now, text))
        return text

    def read(self, timeout):
        self.recogniser.catch_up()
        block = slice(self._position, self._position + _BLOCK)
        if block.stop > len(self._room):
            self._over.set()
            return None
        if self._lines:
            self.recogniser.played(self._played[block], RATE, self.now)
        if self._sounded(self.now):
            self.listened_while_speaking.append(self.recogniser.can_interrupt)
        self._position, self.now = block.stop, block.stop / RATE
        return np.clip(self._room[block] + self._echo[block], -1, 1), self.now

    def close(self):
        self._over.set()

    def _hear(self, utterance):
        self.heard.append(utterance)
        self.reported.append(self.now)

    def _sounded(self, at):
        return any(start <= at <= end + _REPORTED_LATENCY + TAIL_SECONDS for start, end, _ in self._lines)

    def _hush(self):
        self.interruptions.append(self.now)
        cut = self.now + DECODE_SECONDS
        for index, (start, end, text) in enumerate(self._lines):
            if start <= cut < end:
                self._lines[index] = start, cut, text
                self._played[round(cut * RATE) : round(end * RATE) + 1] = 0
                self._ring(start, end)

    def _ring(self, start, end):
        """Lines are far enough apart for each one's echo to be worked out alone."""
        span = slice(round(start * RATE), round((end + self._path.delay + 0.6) * RATE))
        self._echo[span] = self._path.echo(self._played[span], span.start / RATE)
