"""When sound went into a room's microphone and came out of its speaker."""

import subprocess
import threading
import time

import numpy as np

_RATE, _BLOCK = 16_000, 160
_AUDIBLE = 0.02
# Our chime and blips are all higher than this, and a voice's pitch is lower.
_HIGHEST_VOICE = 500
_WINDOW = np.hanning(2 * _BLOCK)
_LOW = np.fft.rfftfreq(2 * _BLOCK, 1 / _RATE) <= _HIGHEST_VOICE


def is_voice(samples):
    """Of two blocks."""
    return np.abs(np.fft.rfft(samples * _WINDOW))[_LOW].max() / (_WINDOW.sum() / 2) > _AUDIBLE / 2


class Stopwatch:
    """Lists of monotonic times. Both taps are equally late, so the difference between two times is true."""

    def __init__(self, room, stack):
        self.asked, self.sounded, self.spoke = [], [], []
        raw = ["--raw", "--format=float32le", "--channels=1", f"--rate={_RATE}", "--latency-msec=10"]
        for sink, loud, voiced in (("room", self.asked, []), ("speaker", self.sounded, self.spoke)):
            tap = subprocess.Popen(["parec", "-d", f"{sink}.monitor", *raw], env=room.env, stdout=subprocess.PIPE)
            stack.callback(tap.wait)
            stack.callback(tap.kill)
            threading.Thread(target=_watch, args=(tap.stdout, loud, voiced), daemon=True).start()

    def first_word(self, after):
        return next((moment for moment in self.spoke if moment > after), None)

    def longest_pause(self, after):
        """Between sounds, from that time until now."""
        return float(np.diff([moment for moment in self.sounded if moment >= after] or [0]).max(initial=0))


def _watch(stream, loud, voiced):
    before = np.zeros(_BLOCK, np.float32)
    while len(data := stream.read(4 * _BLOCK)) == 4 * _BLOCK:
        block, now = np.frombuffer(data, "<f4"), time.monotonic()
        if np.abs(block).max() > _AUDIBLE:
            loud.append(now)
            if is_voice(np.concatenate([before, block])):
                voiced.append(now)
        before = block
