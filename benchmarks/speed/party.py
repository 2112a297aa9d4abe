"""The microphones at a party that never stops talking."""

import time

import numpy as np
import soxr

from agent.audio.phones.inbox import Phones
from agent.audio.stt.turns import LAPTOP
from benchmarks.acoustics import RATE, in_room
from benchmarks.speed.talk import remarks

_BLOCK, _BLOCKS_SENT = 512, 3  # samples, and blocks in each of a phone's requests
_HISS, _FAR, _PHONE_RATE = 0.001, 0.3, 48_000
_OVERLAPPING, _OVERLAP = 0.3, 0.8  # the share of lines, and seconds


class Party:
    """It skips only the time in which the ears would have been idle.

    After each block it waits for the ears to finish with it, and adds the time that they took to a clock of their
    own. How far that is behind the talk is the backlog that they would have had in real time.
    """

    def __init__(self, seconds, players):
        """`players` have phones, which differ in gain and delay and all hear everyone. With phones, lines overlap."""
        self.said = []  # the microphone, text, start and end of each remark
        self.now = self.behind = self.worst = self.working = 0.0
        self.over, self.recogniser, self.phones = False, None, Phones(lambda: self.now)
        self._players, self._unsent, self._sent = players, [], 0
        self._resampler = soxr.ResampleStream(RATE, _PHONE_RATE, max(1, len(players)), dtype="float32")
        self._blocks, self._given = self._all_blocks(seconds), None

    def read(self, timeout):
        self.recogniser.catch_up()
        if self._given:
            took, self._given = time.perf_counter() - self._given, None
            self.working += took
            self.behind = max(0.0, self.behind - _BLOCK / RATE) + took
            self.worst = max(self.worst, self.behind)
        if (block := next(self._blocks, None)) is None:
            self.over = True
            time.sleep(timeout)
            return None
        self.now += _BLOCK / RATE
        if self._players:
            self._send(block[:, 1:])
        self._given = time.perf_counter()
        return block[:, 0], self.now

    def close(self):
        self.over = True

    def _send(self, block):
        self._unsent.append(block)
        if len(self._unsent) == _BLOCKS_SENT:
            sound = self._resampler.resample_chunk(np.concatenate(self._unsent))
            for player, own in zip(self._players, (np.clip(sound, -1, 1) * 32767).astype("<i2").T, strict=True):
                self.phones.add(player, own.tobytes(), rate=_PHONE_RATE, stream="", position=self._sent, pushed=False)
            self._unsent, self._sent = [], self._sent + len(sound)

    def _all_blocks(self, seconds):
        """With a column for each microphone."""
        random, names = np.random.default_rng(1), [LAPTOP, *self._players]
        gains, delays = random.uniform(0.25, 1, len(names)), random.integers(RATE // 5, size=len(names))
        gains[0], delays[0] = 1, 0
        ahead, at, start, last = np.zeros((20 * RATE, len(names)), np.float32), 0, 2 * RATE, None  # from sample `at`
        for remark in remarks():
            if self._players and last and remark.speaker != last.speaker and random.random() < _OVERLAPPING:
                start = max(at, start - round(RATE * (last.gap + _OVERLAP)))
            owner = names[remark.speaker + 1] if remark.speaker < len(self._players) else LAPTOP
            far = _FAR * in_room(remark.samples, remark.speaker) if self._players else remark.samples
            for index, name in enumerate(names):
                ahead[start - at + delays[index] :][: len(far), index] += far
                if name == owner != LAPTOP:
                    ahead[start - at + delays[index] :][: len(remark.samples), index] += remark.samples
            end, last = start + len(remark.samples), remark
            self.said.append((owner, remark.text, start / RATE, end / RATE))
            over = end >= seconds * RATE
            ready = ((end + 5 * RATE if over else start) - at) // _BLOCK * _BLOCK
            heard = (ahead[:ready] + random.normal(0, _HISS, (ready, len(names)))) * gains
            yield from heard.astype(np.float32).reshape(-1, _BLOCK, len(names))
            if over:
                return
            ahead, at, start = np.pad(ahead[ready:], ((0, ready), (0, 0))), at + ready, end + round(RATE * remark.gap)
