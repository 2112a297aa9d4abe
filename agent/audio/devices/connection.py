"""A stream that outlives its device: the loss is noticed, announced once, and mended when it can be."""

import atexit
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from agent.audio.devices import pulse, streams
from agent.audio.devices.basics import NOUNS, Device, Kind, Samples, SoundUnavailable
from agent.audio.devices.devices import find_device, named
from agent.audio.devices.pulse_streams import PulseStream

TICK_SECONDS = 0.1
# These are counted in ticks and not timed, so that a laptop waking from sleep raises no alarm.
_STALLED_TICKS = 30
_LOOK_TICKS = 15
_STAND_IN_TICKS = 4 * _LOOK_TICKS  # Without a server each look starts a process, and play is going on.
_MEND_SECONDS = 3.0

_DOING = {"input": "listening", "output": "speaking"}
_MEANWHILE = {"input": "Until then, you can type.", "output": "Until then, my lines are only on the screen."}
_connections: list["Connection"] = []  # guarded by streams.lock


def named_speakers() -> list[Device]:
    """The outputs that the table hears in place of the default."""
    return [each.device for each in tuple(_connections) if each._kind == "output" and each._name and not each._only]


class Connection:
    """`on_block` is given each block, its rate, and whether it follows a gap. Callbacks come from other threads.

    While the chosen device is away the default stands in, unless `only` forbids it.
    """

    def __init__(
        self,
        kind: Kind,
        name: str | None,
        on_block: Callable[[Samples, int, bool], None],
        *,
        on_trouble: Callable[[str], None],
        on_down: Callable[[], None] = lambda: None,
        only: bool = False,
    ) -> None:
        self.up = True
        """False from when a stream fails until another has moved a block. `on_down` is called at each tick between."""
        self.rate, self.latency = 0, 0.0
        self._kind, self._name, self._only = kind, name, only
        self._on_block, self._on_trouble, self._on_down = on_block, on_trouble, on_down
        self._stream: Any = None
        self._blocks = self._idle = self._ticks = 0
        self._seen: list[Device] | None = None  # at the last look; PortAudio is restarted only for news
        self._closed = threading.Event()
        with streams.lock:
            self.device = self._home = find_device(kind, name)
            self._announced: Device | None = self.device
            self._open(self.device)
            _connections.append(self)
        self._thread = threading.Thread(target=self._watch, name=f"{NOUNS[kind]} watch", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # before PortAudio's own handler pulls the stream from under it

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed.set()
        if streams.lock.acquire(timeout=5):  # A driver can hang on a device that has gone.
            try:
                self._drop()
                with suppress(ValueError):
                    _connections.remove(self)
            finally:
                streams.lock.release()
        if self._thread is not threading.current_thread():
            self._thread.join(timeout=0.5)

    def _watch(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            self._idle, self._ticks = self._idle + 1, self._ticks + 1
            if self._has_failed():
                self._mend()
            elif self._ticks % _LOOK_TICKS == 0:
                self._look()
            if self._stream is not None and self._blocks:
                self.up = True
                self._announce(self.device)
            elif self._stream is None and not self.up:
                self._announce(None)
            if not self.up:
                self._on_down()

    def _has_failed(self) -> bool:
        # Whoever has the lock may be restarting PortAudio, or stuck in a driver.
        if not streams.lock.acquire(blocking=False):
            return self._stream is not None and self._idle > _STALLED_TICKS
        try:
            return self.up if self._stream is None else self._idle > _STALLED_TICKS or not self._stream.active
        except Exception:  # PortAudioError, which can't be named without loading PortAudio
            return True
        finally:
            streams.lock.release()

    def _mend(self) -> None:
        """One quiet attempt is enough for a stream that only broke, as they do when a laptop sleeps."""
        first, self.up = self.up, False
        self._on_down()
        overdue = threading.Timer(_MEND_SECONDS, self._announce, [None])  # Even closing a dead stream can hang.
        overdue.daemon = True
        overdue.start()
        self._drop()
        if first:
            self._seen = None
            self._look()
        overdue.cancel()
        overdue.join()

    def _look(self) -> None:
        """Move to the best device that there is."""
        if self._home.served:
            try:
                found = pulse.devices(self._kind)
            except SoundUnavailable:
                return
        elif self._stream is not None and (
            not self._name or self.device.same_as(self._home) or self._ticks % _STAND_IN_TICKS
        ):
            return
        else:
            found = streams.devices_now(self._kind)
        best, changed, self._seen = self._best(found), found != self._seen, found
        with streams.lock:
            if self._closed.is_set():
                return
            if self._stream is not None and (best.same_as(self.device) if best else not self._home.served):
                return
            self._drop()  # A server has moved it somewhere by now, perhaps to the speaker's own monitor.
            if best and not best.served:
                if changed:
                    self._restart_portaudio()
                self._reopen()
            elif best:
                with suppress(SoundUnavailable):
                    self._open(best)

    def _best(self, found: Sequence[Device]) -> Device | None:
        if self._name:
            if home := next((each for each in found if each.same_as(self._home)), None):
                return home
            with suppress(SoundUnavailable):  # Another socket can give it another name.
                if not self._only and not (again := named(self._kind, found, self._name)).monitor:
                    return again
        usable = (each for each in found if each.default and (not each.monitor or each.same_as(self._home)))
        return None if self._only else next(usable, None)

    def _restart_portaudio(self) -> None:
        if not streams.can_restart():
            self._seen = None  # so that the next look tries again
            return
        others = [each for each in _connections if each._stream is not None and each._uses_portaudio]
        for other in others:
            other._drop()
        streams.restart()
        for other in others:
            other._reopen()

    @property
    def _uses_portaudio(self) -> bool:
        return not (self._name and self._home.served)

    def _reopen(self) -> None:
        """By name, since a restart renumbers the devices."""
        with suppress(SoundUnavailable):
            if best := self.device if self._home.served else self._best(streams.devices(self._kind)):
                self._open(best)

    def _open(self, device: Device) -> None:
        opened = None

        def on_block(block: Samples, _frames: int = 0, _times: Any = None, status: Any = None) -> None:
            if opened is not None and opened is self._stream:
                gap = not self._blocks or bool(status and status.input_overflow)
                self._blocks, self._idle = self._blocks + 1, 0
                self._on_block(block, self.rate, gap)
            elif self._kind == "output":  # A block can come before the stream is handed back, or after it is dropped.
                block.fill(0)

        if not self._uses_portaudio:
            stream: Any = PulseStream(self._kind, device, on_block)
        else:
            stream = streams.open_stream(self._kind, on_block, int(device.address) if self._name else None)
        self.rate, self.latency = int(stream.samplerate), float(stream.latency)
        self._stream, self.device, self._blocks, self._idle = stream, device, 0, 0
        opened = stream

    def _drop(self) -> None:
        with streams.lock:
            stream, self._stream = self._stream, None
            if isinstance(stream, PulseStream):
                stream.close()
            elif stream is not None:
                streams.close_stream(stream)

    def _announce(self, now: Device | None) -> None:
        before, self._announced = self._announced, now
        if self._closed.is_set() or (now.same_as(before) if now and before else now is before):
            return
        noun, doing = NOUNS[self._kind], _DOING[self._kind]
        if now is None:
            line = f"I have lost the {noun}. Plug it in again and I will carry on. {_MEANWHILE[self._kind]}"
        elif now.same_as(self._home):
            line = f"The {noun} is back."
        elif self._name and before and before.same_as(self._home):
            line = f"I have lost the {noun}, so I am {doing} through {now.label}. Plug it in again to go back."
        else:
            line = f"I am now {doing} through {now.label}."
        self._on_trouble(line)
