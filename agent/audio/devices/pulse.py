"""PulseAudio's client library, which PipeWire also answers.

On a Linux desktop PortAudio shows the sound server as one device, and its streams are moved to the default when theirs
is unplugged. Only libpulse can name a device and forbid that move.
"""

import ctypes
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass, replace
from functools import cache

from agent.audio.devices.basics import Device, Kind, SoundUnavailable

SAMPLE_BYTES = 4
_CONTEXT_READY, _STREAM_READY, _RUNNING, _NO_AUTOSPAWN, _FLOAT32LE = 4, 2, 0, 1, 5
_DONT_MOVE, _ADJUST_LATENCY, _UNSET = 0x200, 0x2000, 0xFFFFFFFF
_ANSWER_SECONDS = 2.0
_STALLED_SECONDS = 5.0
_POLL_MICROSECONDS = 20_000
_DUMMY = "auto_null"  # what a server offers when it has no output


class _Format(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class _Info(ctypes.Structure):
    """pa_sink_info and pa_source_info, which are alike as far as their properties."""

    _fields_ = (
        ("name", c_char_p),
        ("index", c_uint32),
        ("description", c_char_p),
        ("sample_spec", _Format),
        ("channel_map", c_uint32 * 33),
        ("owner_module", c_uint32),
        ("volume_channels", c_uint8),
        ("volume", c_uint32 * 32),
        ("mute", c_int),
        ("monitor", c_uint32),
        ("monitor_name", c_char_p),
        ("latency", c_uint64),
        ("driver", c_char_p),
        ("flags", c_int),
        ("proplist", c_void_p),
    )


_OnInfo = ctypes.CFUNCTYPE(None, c_void_p, POINTER(_Info), c_int, c_void_p)


def devices(kind: Kind) -> list[Device]:
    """What the server has now. Raises `SoundUnavailable` if there is no server."""
    pa, noun, found = library(), "source" if kind == "input" else "sink", list[Device]()
    callback = _OnInfo(lambda _context, info, _last, _data: found.append(_device(kind, info[0])) if info else None)
    wanted = os.getenv(f"PULSE_{noun.upper()}") or f"@DEFAULT_{noun.upper()}@"
    with _connected(_ANSWER_SECONDS) as server:
        by_name, every = (getattr(pa, f"pa_context_get_{noun}_info_{how}") for how in ("by_name", "list"))
        server.finish(by_name(server.context, os.fsencode(wanted), callback, None))
        default = found.pop() if found else None
        server.finish(every(server.context, callback, None))
    return [replace(each, default=each == default) for each in found if not str(each.address).startswith(_DUMMY)]


def _device(kind: Kind, info: _Info) -> Device:
    keys = (b"device.master_device", b"combine.slaves")
    feeds = b",".join(library().pa_proplist_gets(c_void_p(info.proplist), key) or b"" for key in keys)
    return Device(
        (info.description or info.name).decode(errors="replace"),
        os.fsdecode(info.name),
        info.sample_spec.rate,
        monitor=kind == "input" and info.monitor != _UNSET,
        muted=bool(info.mute) or not any(info.volume[: info.volume_channels]),
        feeds=tuple(filter(None, os.fsdecode(feeds).split(","))),
    )


@dataclass(frozen=True)
class Server:
    loop: c_void_p
    context: c_void_p
    timeout: float

    def check(self, fine: object) -> None:
        if not fine:
            raise SoundUnavailable("the sound server has lost it")

    def wait(self, done: Callable[[], bool]) -> None:
        pa, polls = library(), 0
        deadline = time.monotonic() + self.timeout
        while not done():
            polls += 1
            # Polls count too, so that neither a busy machine nor one that slept is taken for a dead server.
            if time.monotonic() > deadline and polls * _POLL_MICROSECONDS > self.timeout * 1e6:
                raise SoundUnavailable("the sound server does not answer")
            self.check(pa.pa_mainloop_prepare(self.loop, _POLL_MICROSECONDS) >= 0)
            self.check(_blocking().pa_mainloop_poll(self.loop) >= 0)
            self.check(pa.pa_mainloop_dispatch(self.loop) >= 0)

    def finish(self, operation: c_void_p) -> None:
        self.check(operation)
        try:
            self.wait(lambda: library().pa_operation_get_state(operation) != _RUNNING)
        finally:
            library().pa_operation_unref(operation)
        self.check(library().pa_context_get_state(self.context) == _CONTEXT_READY)


@contextmanager
def pinned(kind: Kind, address: str, rate: int, seconds: float, title: str) -> Iterator[tuple[Server, c_void_p]]:
    """A mono float stream that fails rather than be moved to another device. `seconds` is its buffer."""
    pa, flags, name = library(), _DONT_MOVE | _ADJUST_LATENCY, os.fsencode(address)
    with _connected(_STALLED_SECONDS) as server, ExitStack() as stack:
        stream = pa.pa_stream_new(server.context, title.encode(), byref(_Format(_FLOAT32LE, rate, 1)), None)
        server.check(stream)
        stack.callback(pa.pa_stream_unref, stream)
        stack.callback(pa.pa_stream_disconnect, stream)
        size = round(seconds * rate) * SAMPLE_BYTES
        if kind == "input":
            buffer = (c_uint32 * 5)(_UNSET, _UNSET, _UNSET, _UNSET, size)
            server.check(pa.pa_stream_connect_record(stream, name, buffer, flags) == 0)
        else:
            buffer = (c_uint32 * 5)(_UNSET, size, _UNSET, _UNSET, _UNSET)
            server.check(pa.pa_stream_connect_playback(stream, name, buffer, flags, None, None) == 0)
        server.wait(lambda: pa.pa_stream_get_state(stream) >= _STREAM_READY)
        server.check(is_on(stream, address))
        yield server, stream


def is_on(stream: c_void_p, address: str) -> bool:
    """PipeWire may put a stream on the default device when the one it asked for has gone."""
    return bool(library().pa_stream_get_device_name(stream) == os.fsencode(address))


def write(stream: c_void_p, data: bytes) -> bool:
    return bool(library().pa_stream_write(stream, data, c_size_t(len(data)), None, c_uint64(0), 0) == 0)


@contextmanager
def _connected(timeout: float) -> Iterator[Server]:
    pa = library()
    with ExitStack() as stack:
        loop = pa.pa_mainloop_new()
        stack.callback(pa.pa_mainloop_free, loop)
        context = pa.pa_context_new(pa.pa_mainloop_get_api(loop), b"Spare Chair")
        stack.callback(pa.pa_context_unref, context)
        stack.callback(pa.pa_context_disconnect, context)
        server = Server(loop, context, timeout)
        server.check(_blocking().pa_context_connect(context, None, _NO_AUTOSPAWN, None) == 0)
        server.wait(lambda: pa.pa_context_get_state(context) >= _CONTEXT_READY)
        server.check(pa.pa_context_get_state(context) == _CONTEXT_READY)
        yield server


class _Handle(c_void_p):
    """ctypes turns a plain c_void_p result into an int, which it would pass back cut to 32 bits."""


@cache
def library() -> ctypes.CDLL:
    """For calls that return at once. They keep the interpreter's lock, which can take 5 ms to get back."""
    _blocking()
    pa = ctypes.PyDLL("libpulse.so.0")
    listings = [f"context_get_{noun}_info_{how}" for noun in ("sink", "source") for how in ("list", "by_name")]
    for name in ("mainloop_new", "mainloop_get_api", "context_new", "stream_new", "stream_drain", *listings):
        getattr(pa, f"pa_{name}").restype = _Handle
    pa.pa_proplist_gets.restype = pa.pa_stream_get_device_name.restype = c_char_p
    pa.pa_stream_writable_size.restype = pa.pa_stream_readable_size.restype = c_size_t
    return pa


@cache
def _blocking() -> ctypes.CDLL:
    if sys.platform != "linux":
        raise SoundUnavailable("only Linux has a sound server")
    try:
        return ctypes.CDLL("libpulse.so.0")
    except OSError as error:
        raise SoundUnavailable("libpulse is missing") from error
