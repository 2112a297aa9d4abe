"""Takes our own voice out of the microphone's sound, and knows when it can't.

WebRTC's canceller leaves no echo, but it mangles words that are said over one. Subtracting the predicted echo spares
the words, but leaves a murmur of our own. So Whisper gets the subtraction, and WebRTC says when anyone is there.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import FRAME, FRAME_SECONDS, RATE
from agent.audio.stt.echo_path import SPAN, EchoPath, find_echo
from agent.audio.stt.played import Played

CANNOT_COPE = "My echo is drowning you out, so for now I can't listen while I speak. A lower volume may help."

_EARLIEST, _LATEST = -RATE // 10, RATE  # the delays that are searched
_USUAL_DELAY = RATE // 10
_LEAD = 128  # samples modelled before the strongest echo
_SILENT, _LOUD = 0.001, 0.02
# In frames. Those that judge the cancelling count only while our voice is loud.
_SEARCHED, _BETWEEN_SEARCHES = 32, 12
_TO_TRUST, _TO_DISTRUST, _TO_GIVE_UP = 30, 150, 300
# Three hearings of our own words are too many, but one is forgiven for each minute that goes well.
_MOST_ECHOES, _FORGIVEN = 2.5, FRAME_SECONDS / 60
# Ratios of power: what cancelling must take off, and how far a voice must stand above what it leaves.
_ENOUGH, _STANDS_OUT = 16.0, 4.0
_FEWEST_FRAMES, _HANGOVER = 3, 6
_WEBRTC_BLOCK = RATE // 100


class Cancelled(NamedTuple):
    samples: Samples
    someone: bool
    """Whether more is left than our echo can account for."""


class Canceller:
    """Give `played.add` every block that is played, and `cancel` every frame that is heard."""

    def __init__(self, on_trouble: Callable[[str], None]) -> None:
        self.played = Played()
        self.trusted = False
        """Whether it has lately been seen to work."""
        self.delay = 0.0
        """Seconds from handing a sound to the speaker to hearing it, once that is known."""
        self._on_trouble = on_trouble
        self._webrtc: Any = None
        self._unsent = np.zeros((2, 0), np.float32)
        self._returned: Samples = np.zeros(_WEBRTC_BLOCK, np.float32)
        self._path: EchoPath | None = None
        self._number = 0  # of the played sample whose echo ends the present frame
        self._lag = 0  # of that behind the clock
        self._heard: deque[Samples] = deque(maxlen=_SEARCHED)
        self._until_search = _BETWEEN_SEARCHES
        self._room: deque[float] = deque(maxlen=round(20 / FRAME_SECONDS))  # its power while we are silent
        self._powers: deque[float] = deque(maxlen=_BETWEEN_SEARCHES)  # of what was left
        self._worked: deque[bool] = deque(maxlen=_TO_DISTRUST)
        self._leaks: deque[float] = deque(maxlen=_TO_DISTRUST)
        self._products = np.zeros(3)
        self._echo_power = 0.0
        self._run = self._open_for = 0
        self._doubt = 0.0
        self._echoes = 0.0
        self._told = False

    def heard_ourselves(self) -> None:
        """Our words got through. Start again, and if it keeps happening, give up. Safe from any thread."""
        self._echoes += 1
        self.trusted, self._worked = False, deque(maxlen=_TO_DISTRUST)
        if self._echoes >= _MOST_ECHOES:
            self._tell(CANNOT_COPE)

    def cancel(self, frame: Samples, at: float) -> Cancelled:
        now = self.played.number_at(at + FRAME_SECONDS)
        if now is None:
            self._room.append(float(frame.var()))
            return Cancelled(frame, False)
        self._heard.append(frame)
        self._number += FRAME
        if abs(now - self._number - self._lag) > RATE // 10:  # One of the devices has skipped.
            self._start_again(now, now - _USUAL_DELAY, None)
        self._search(now)
        played = self.played.between(self._number - (SPAN + 1) * FRAME, self._number)
        if np.abs(played).max() < _SILENT:
            self._room.append(float(frame.var()))
            self._powers.append(self._room[-1])
            self._echo_power = 0.0
            if self._path:
                self._path.rest()
            return Cancelled(frame, True)
        echo = self._path.predict(frame, played[-2 * FRAME :]) if self._path else np.zeros_like(frame)
        left = frame - echo
        # WebRTC fears an echo as loud as the sound that it is given, so it is given no more than could be left.
        passed = float(self._suppress(left, echo / np.float32(4)).var())
        return Cancelled(left, self._judge(frame, echo, passed, loud=float(played[-FRAME:].std()) > _LOUD))

    def _search(self, now: int) -> None:
        """Unless cancelling is going well, find the delay and learn the echo afresh. Keep that if it does better."""
        self._until_search -= 1
        if self._until_search > 0 or len(self._heard) < _SEARCHED:
            return
        self._until_search = _BETWEEN_SEARCHES
        if self._path and sum(list(self._worked)[-_BETWEEN_SEARCHES:]) > 0.75 * _BETWEEN_SEARCHES:
            return
        heard = np.concatenate(self._heard)
        first = now - _LATEST - len(heard)
        played = self.played.between(first, now - _EARLIEST)
        if np.abs(played).max() < _LOUD or (found := find_echo(heard, played)) is None:
            return
        number = first + found + len(heard) + _LEAD
        played = self.played.between(number - len(heard) - SPAN * FRAME, number)
        gain = float(heard.var() / (played[-len(heard) :].var() + 1e-6))
        path = EchoPath(gain, self._path.drift if self._path else 0.0)
        powers = [
            float((frame - path.predict(frame, played[(index - 1) * FRAME : (index + 1) * FRAME])).var())
            for index, frame in enumerate(list(self._heard)[:-1], SPAN)
        ]
        if sum(powers[-_BETWEEN_SEARCHES:]) < sum(self._powers) / 2:
            self._start_again(now, number, path)
            self.delay = (now - number + _LEAD) / RATE

    def _start_again(self, now: int, number: int, path: EchoPath | None) -> None:
        self._number, self._lag, self._path = number, now - number, path
        self.trusted = False
        self._worked.clear()
        self._leaks.clear()
        self._products[:] = 0

    def _judge(self, frame: Samples, echo: Samples, passed: float, *, loud: bool) -> bool:
        """Keep score of the cancelling, and say whether someone else can be heard."""
        left = frame - echo
        power = float(left.var())
        self._powers.append(power)
        noise = 1e-8 + (sorted(self._room)[len(self._room) // 10] if self._room else 0.0)
        self._echo_power = max(float(echo.var()), 0.6 * self._echo_power)
        # Another voice has nothing in common with ours. What is left does if the volume or the delay has changed.
        self._products = 0.8 * self._products + [left @ echo, left @ left, echo @ echo]
        shared, *both = self._products
        misfit = bool(shared**2 > 0.3 * np.prod(both) and _ENOUGH * both[0] > both[1])
        if loud:
            self._leaks.append(power / (self._echo_power + 1e-9))
            self._score(worked=_ENOUGH * power < float(frame.var()) or power < _STANDS_OUT * noise)
        leak = min(sorted(self._leaks)[len(self._leaks) // 2], 1 / _ENOUGH) if self._leaks else 1.0
        stands_out = min(power, 2 * passed) > _STANDS_OUT * (leak * self._echo_power + noise)
        self._run = self._run + 1 if stands_out else 0
        opens = self._run >= (1 if self._open_for else _FEWEST_FRAMES)
        self._open_for = 0 if misfit else _HANGOVER if opens else max(0, self._open_for - 1)
        return self._open_for > 0

    def _score(self, *, worked: bool) -> None:
        """People who talk over us look like failure, so trust is slower to lose than to win."""
        record = self._worked
        record.append(worked)
        if self._echoes >= _MOST_ECHOES:
            self.trusted = False
        elif self.trusted:
            self._echoes = max(0.0, self._echoes - _FORGIVEN)
            self.trusted = sum(record) >= 0.25 * len(record)
        else:
            self.trusted = sum(list(record)[-_TO_TRUST - 10 :]) >= _TO_TRUST
        self._doubt = max(0.0, self._doubt + (-0.5 if self.trusted else 1))
        if self._doubt >= _TO_GIVE_UP:
            self._doubt = _TO_GIVE_UP
            self._tell(CANNOT_COPE)

    def _suppress(self, left: Samples, played: Samples) -> Samples:
        if self._webrtc is None and not self._load():
            return left
        self._unsent = np.concatenate([self._unsent, [left, played]], axis=1)
        whole = self._unsent.shape[1] // _WEBRTC_BLOCK * _WEBRTC_BLOCK
        (near, far), self._unsent = self._unsent[:, :whole].copy(), self._unsent[:, whole:]
        ready = np.concatenate([self._returned, self._webrtc.process(near, far)])
        samples, self._returned = ready[:FRAME], ready[FRAME:]
        return samples

    def _load(self) -> bool:
        if self._echoes < _MOST_ECHOES:
            try:
                from pywebrtc_audio import EchoCanceller

                self._webrtc = EchoCanceller(RATE)
            except (ImportError, OSError) as error:
                self._echoes, self.trusted = _MOST_ECHOES, False
                self._tell(f"The echo canceller would not load ({error}), so I won't listen while I speak.")
        return self._webrtc is not None

    def _tell(self, line: str) -> None:
        if not self._told:
            self._told = True
            self._on_trouble(line)
