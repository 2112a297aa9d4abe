"""Playing and recording on one named device of a sound server, and on no other."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ctypes import byref, c_size_t, c_void_p

import numpy as np

from agent.audio.devices import pulse
from agent.audio.devices.basics import BLOCK_SECONDS, BUFFER_SECONDS, NOUNS, Device, Kind, Samples, SoundUnavailable
from agent.audio.devices.pulse import SAMPLE_BYTES

_CLIP_BUFFER_SECONDS = 0.2
_CLOSE_SECONDS = 2.0
_LOWEST_RATE, _HIGHEST_RATE = 16_000, 48_000  # The server resamples.


def play(address: str, samples: Samples, rate: int, stopped: Callable[[], bool]) -> None:
    """Play mono samples there or nowhere, and return when they are over."""
    pa, data = pulse.library(), samples.astype("<f4").tobytes()
    with pulse.pinned("output", address, rate, _CLIP_BUFFER_SECONDS, "A private hand") as (server, stream):
        while data:
            server.wait(lambda: stopped() or pa.pa_stream_writable_size(stream) >= SAMPLE_BYTES)
            if stopped():
                return
            server.check(pulse.is_on(stream, address))
            room = pa.pa_stream_writable_size(stream) // SAMPLE_BYTES * SAMPLE_BYTES
            part, data = data[:room], data[room:]
            server.check(pulse.write(stream, part))
        server.finish(pa.pa_stream_drain(stream, None, None))


class PulseStream:
    """Like a running stream of PortAudio's: its thread hands `on_block` each block, to copy or to fill."""

    def __init__(self, kind: Kind, device: Device, on_block: Callable[[Samples], None]) -> None:
        self.samplerate = min(max(device.rate, _LOWEST_RATE), _HIGHEST_RATE)
        self.latency = BLOCK_SECONDS if kind == "input" else BUFFER_SECONDS + BLOCK_SECONDS
        self._address, self._on_block = str(device.address), on_block
        self._stack, self._closed = ExitStack(), False
        try:
            self._server, self._stream = self._stack.enter_context(
                pulse.pinned(kind, self._address, self.samplerate, self.latency, "The table")
            )
        except SoundUnavailable as error:
            raise SoundUnavailable(
                f"The {NOUNS[kind]} '{device.name}' would not open ({error}): plug it in again, or choose another."
            ) from error
        self._thread = threading.Thread(target=self._run, args=(kind,), name=f"pulse {kind}", daemon=True)
        self._thread.start()

    @property
    def active(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self._closed = True
        self._thread.join(timeout=_CLOSE_SECONDS)

    def _run(self, kind: Kind) -> None:
        pa = pulse.library()
        waiting = pa.pa_stream_readable_size if kind == "input" else pa.pa_stream_writable_size
        with self._stack, suppress(SoundUnavailable):
            while True:
                # A stream that has failed reports the largest size there is.
                self._server.wait(lambda: self._closed or waiting(self._stream) >= SAMPLE_BYTES)
                if self._closed or not pulse.is_on(self._stream, self._address):
                    return
                if kind == "input":
                    self._record()
                else:
                    block = np.zeros((waiting(self._stream) // SAMPLE_BYTES, 1), "<f4")
                    self._on_block(block)
                    self._server.check(pulse.write(self._stream, block.tobytes()))

    def _record(self) -> None:
        pa, data, size = pulse.library(), c_void_p(), c_size_t()
        self._server.check(pa.pa_stream_peek(self._stream, byref(data), byref(size)) == 0 and size.value)
        raw = ctypes.string_at(data, size.value) if data else bytes(size.value)  # No data is a hole.
        pa.pa_stream_drop(self._stream)
        self._on_block(np.frombuffer(raw, "<f4")[:, np.newaxis])
