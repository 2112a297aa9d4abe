"""PulseAudio's client library, which PipeWire also answers.

On a Linux desktop PortAudio shows the sound server as one device, and its streams are moved to the default output when
theirs is unplugged. Only libpulse can name an output and forbid that move.
"""

import ctypes
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from functools import cache

from agent.sound import Samples, SoundUnavailable

_CONTEXT_READY, _STREAM_READY, _RUNNING, _NO_AUTOSPAWN, _FLOAT32LE = 4, 2, 0, 1, 5
_DONT_MOVE, _ADJUST_LATENCY, _DEFAULT = 0x200, 0x2000, 0xFFFFFFFF
_BUFFER_SECONDS = 0.2
_ANSWER_SECONDS = 0.5  # The game waits for a listing.
_STALLED_SECONDS = 5.0


class _Format(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class _SinkInfo(ctypes.Structure):
    """pa_sink_info, as far as its properties."""

    _fields_ = (
        ("name", c_char_p),
        ("index", c_uint32),
        ("description", c_char_p),
        ("sample_spec", _Format),
        ("channel_map", c_uint32 * 33),
        ("owner_module", c_uint32),
        ("volume", c_uint32 * 33),
        ("mute", c_int),
        ("monitor_source", c_uint32),
        ("monitor_source_name", c_char_p),
        ("latency", c_uint64),
        ("driver", c_char_p),
        ("flags", c_int),
        ("proplist", c_void_p),
    )


_OnSink = ctypes.CFUNCTYPE(None, c_void_p, POINTER(_SinkInfo), c_int, c_void_p)


@dataclass(frozen=True)
class Sink:
    name: str
    description: str
    feeds: tuple[str, ...] = ()  # the sinks that a virtual one passes its sound to


def sinks(name: str | None = None) -> list[Sink]:
    """All the server's outputs, or the one of that name. Raises `SoundUnavailable` if there is no server."""
    pa, found = _library(), []

    def collect(_context: int, pointer: "ctypes._Pointer[_SinkInfo]", _last: int, _data: int) -> None:
        if pointer:
            info = pointer.contents
            keys = (b"device.master_device", b"combine.slaves")
            feeds = b",".join(pa.pa_proplist_gets(c_void_p(info.proplist), key) or b"" for key in keys)
            names = tuple(filter(None, _text(feeds).split(",")))
            found.append(Sink(_text(info.name), _text(info.description or info.name), names))

    callback = _OnSink(collect)
    with _connected(_ANSWER_SECONDS) as server:
        if name is None:
            server.finish(pa.pa_context_get_sink_info_list(server.context, callback, None))
        else:
            server.finish(pa.pa_context_get_sink_info_by_name(server.context, name.encode(), callback, None))
    return found


def play(sink: str, samples: Samples, rate: int, stopped: Callable[[], bool]) -> None:
    """Play mono samples there or nowhere, and return when they are over."""
    pa, data, size = _library(), samples.astype("<f4").tobytes(), 4
    with _connected(_STALLED_SECONDS) as server, ExitStack() as stack:
        stream = pa.pa_stream_new(server.context, b"A private hand", byref(_Format(_FLOAT32LE, rate, 1)), None)
        server.check(stream)
        stack.callback(pa.pa_stream_unref, stream)
        stack.callback(pa.pa_stream_disconnect, stream)
        buffer = (c_uint32 * 5)(_DEFAULT, round(_BUFFER_SECONDS * rate) * size, _DEFAULT, _DEFAULT, _DEFAULT)
        pa.pa_stream_connect_playback(stream, sink.encode(), buffer, _DONT_MOVE | _ADJUST_LATENCY, None, None)
        server.wait(lambda: pa.pa_stream_get_state(stream) >= _STREAM_READY)
        while data:
            server.wait(lambda: stopped() or pa.pa_stream_writable_size(stream) >= size)
            if stopped():
                return
            # PipeWire may put a stream on the default output when the one it asked for has gone.
            server.check(pa.pa_stream_get_device_name(stream) == sink.encode())
            room = pa.pa_stream_writable_size(stream) // size * size
            part, data = data[:room], data[room:]
            server.check(pa.pa_stream_write(stream, part, c_size_t(len(part)), None, c_uint64(0), 0) == 0)
        server.finish(pa.pa_stream_drain(stream, None, None))


@dataclass(frozen=True)
class _Server:
    loop: c_void_p
    context: c_void_p
    patience: float

    def check(self, fine: object) -> None:
        if not fine:
            raise SoundUnavailable("the sound server has lost it")

    def wait(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + self.patience
        while not done():
            if time.monotonic() > deadline:
                raise SoundUnavailable("the sound server does not answer")
            if _library().pa_mainloop_iterate(self.loop, 0, None) <= 0:
                time.sleep(0.002)

    def finish(self, operation: c_void_p) -> None:
        self.check(operation)
        try:
            self.wait(lambda: _library().pa_operation_get_state(operation) != _RUNNING)
        finally:
            _library().pa_operation_unref(operation)


@contextmanager
def _connected(patience: float) -> Iterator[_Server]:
    pa = _library()
    with ExitStack() as stack:
        loop = pa.pa_mainloop_new()
        stack.callback(pa.pa_mainloop_free, loop)
        context = pa.pa_context_new(pa.pa_mainloop_get_api(loop), b"Spare Chair")
        stack.callback(pa.pa_context_unref, context)
        stack.callback(pa.pa_context_disconnect, context)
        server = _Server(loop, context, patience)
        server.check(pa.pa_context_connect(context, None, _NO_AUTOSPAWN, None) == 0)
        server.wait(lambda: pa.pa_context_get_state(context) >= _CONTEXT_READY)
        server.check(pa.pa_context_get_state(context) == _CONTEXT_READY)
        yield server


class _Handle(c_void_p):
    """ctypes turns a plain c_void_p result into an int, which it would pass back cut to 32 bits."""


@cache
def _library() -> ctypes.CDLL:
    try:
        pa = ctypes.CDLL("libpulse.so.0")
    except OSError as error:
        raise SoundUnavailable("libpulse is missing") from error
    for name in (
        "mainloop_new",
        "mainloop_get_api",
        "context_new",
        "context_get_sink_info_list",
        "context_get_sink_info_by_name",
        "stream_new",
        "stream_drain",
    ):
        getattr(pa, f"pa_{name}").restype = _Handle
    pa.pa_proplist_gets.restype = pa.pa_stream_get_device_name.restype = c_char_p
    pa.pa_stream_writable_size.restype = c_size_t
    return pa


def _text(raw: bytes) -> str:
    return raw.decode(errors="replace")
