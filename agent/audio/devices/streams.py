"""PortAudio, loaded only when a device is wanted."""

import atexit
import ctypes
import json
import os
import platform
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from agent.audio.devices.basics import BLOCK_SECONDS, BUFFER_SECONDS, NOUNS, PERMISSION, Device, Kind, SoundUnavailable
from agent.audio.devices.closing import Closer

lock = threading.RLock()
"""PortAudio is not safe across threads, and restarting it changes what its numbers mean."""

_WINDOWS_ALIASES = ("Microsoft Sound Mapper", "Primary Sound Driver")
_MME_NAME_LENGTH = 31
_LOOK = "import json, sounddevice as s; print(json.dumps([list(s.query_devices()), list(s.default.device)]))"
_LOOK_SECONDS = 20
_IMPORTING = threading.Lock()  # A thread that waits on another's failing import is handed the half-made module.
_closers: dict[Any, Closer] = {}  # by stream; guarded by `lock`
_hung: list[Closer] = []  # likewise


def portaudio() -> Any:
    """The `sounddevice` module, whose import fails on a machine without PortAudio."""
    try:
        with _IMPORTING:
            import sounddevice
    except (ImportError, OSError) as error:
        fix = (
            "install it with `sudo apt install libportaudio2` (Fedora and Arch call it `portaudio`)"
            if sys.platform == "linux"
            else "install Spare Chair again, since it comes with its `sounddevice` package"
        )
        raise SoundUnavailable(f"PortAudio, the sound library, is missing: {fix}.") from error
    except Exception as error:  # PortAudioError, which can't be named when its module fails to load
        raise SoundUnavailable(f"PortAudio could not start ({error}): restart your sound server.") from error
    _mute_alsa()
    _guard_exit()
    return sounddevice


def none_found(kind: Kind) -> SoundUnavailable:
    return SoundUnavailable(f"No {NOUNS[kind]} was found: connect one, or choose one in your sound settings.")


def default_device(kind: Kind) -> Any:
    sounddevice = portaudio()
    try:
        with lock:
            return sounddevice.query_devices(kind=kind)
    except (sounddevice.PortAudioError, ValueError) as error:
        raise none_found(kind) from error


def devices(kind: Kind) -> list[Device]:
    """Those that were there when PortAudio started."""
    sounddevice, default = portaudio(), -1
    with lock:
        with suppress(SoundUnavailable):
            default = default_device(kind)["index"]
        try:
            return _distinct(kind, list(sounddevice.query_devices()), default)
        except sounddevice.PortAudioError as error:
            raise none_found(kind) from error
        except UnicodeDecodeError as error:
            name = error.object.decode(errors="replace")
            raise SoundUnavailable(f"The sound device {name!r} has a name that can't be read: unplug it.") from error


def devices_now(kind: Kind) -> list[Device]:
    """Those that a restart would find. Another process looks, because a restart stops every stream in this one."""
    command = [sys.executable, "-P", "-c", _LOOK]
    try:
        looked = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_LOOK_SECONDS)
        listed, defaults = json.loads(looked.stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return []
    return _distinct(kind, listed, defaults[kind == "output"])


def can_restart() -> bool:
    """Not while a stream is hung, since PortAudio would wait for it. Any that has come free is closed."""
    with lock, _quietly():
        _hung[:] = [closer for closer in _hung if not closer.finish()]
        return not _hung


def restart() -> None:
    """Make PortAudio look for devices again, if it can. Every stream must be closed first."""
    sounddevice = portaudio()
    with lock:
        if not can_restart():
            return
        with suppress(sounddevice.PortAudioError):  # The last restart may have failed half way.
            sounddevice._terminate()
        with suppress(sounddevice.PortAudioError):
            sounddevice._initialize()


def open_stream(kind: Kind, callback: Callable[..., None], index: int | None = None) -> Any:
    """Start a float32 stream on that device or the default one, at its own rate."""
    sounddevice = portaudio()
    with lock, _quietly():
        can_restart()  # A stream that was slow to stop may still have the device.
        try:
            device = default_device(kind) if index is None else sounddevice.query_devices(index)
        except sounddevice.PortAudioError as error:
            raise none_found(kind) from error
        rate = int(device["default_samplerate"])
        most = device[f"max_{kind}_channels"]
        stream_type = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
        failure = None
        # Sound servers claim dozens of channels and mean two; some raw devices accept only their full count.
        for channels in dict.fromkeys([min(most, 2), most, 1]):
            stream = None
            try:
                stream = stream_type(
                    device=index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * BLOCK_SECONDS),
                    latency=BUFFER_SECONDS,
                    callback=callback,
                )
                _closers[stream] = Closer(stream)
                stream.start()
            except sounddevice.PortAudioError as error:
                failure = failure or error
                if stream is not None:
                    close_stream(stream)
            else:
                return stream
    raise SoundUnavailable(
        f"The {NOUNS[kind]} '{device['name']}' would not open ({failure}): {_fix(kind, failure, rate)}."
    ) from failure


def close_stream(stream: Any) -> None:
    """Stop at once, even if the device has gone. A stream that hangs is left behind, and may still call back."""
    with lock, _quietly():
        if not (closer := _closers.pop(stream)).finish():
            _hung.append(closer)


@cache
def _guard_exit() -> None:
    atexit.register(_before_exit)  # after sounddevice's own handler is, and so to run before it


def _before_exit() -> None:
    if _hung:
        portaudio()._initialized = 0  # Or that handler would have PortAudio wait for the stream.


def _fix(kind: Kind, failure: Exception | None, rate: int) -> str:
    if "sample rate" in str(failure).lower():
        return f"it refuses its own rate of {rate} Hz, so set it to 48000 Hz in your sound settings, or choose another"
    # Windows reports a missing permission as an "unanticipated host error".
    return "close programs that use it" + (f", and {PERMISSION}" if kind == "input" else ", or choose another")


def _distinct(kind: Kind, listed: list[dict[str, Any]], default: int) -> list[Device]:
    """Windows lists every device again under each of its sound interfaces, and the usual one cuts names short.

    That one also claims 44,100 Hz for any device, which Windows then resamples. Only WASAPI has the true rate.
    """
    usable = {index: each for index, each in enumerate(listed) if each[f"max_{kind}_channels"]}
    interface = usable[default]["hostapi"] if default in usable else 0
    names = [each["name"] for each in usable.values()]

    def whole(name: str) -> str:
        cut = sys.platform == "win32" and len(name) == _MME_NAME_LENGTH
        return max((other for other in names if other.startswith(name)), key=len) if cut else name

    def rate(own: dict[str, Any]) -> int:
        twins = (
            each for each in usable.values() if each["hostapi"] != interface and each["name"] == whole(own["name"])
        )
        return int(min(each["default_samplerate"] for each in (own, *twins)))

    return [
        Device(whole(each["name"]), index, rate(each), default=index == default)
        for index, each in usable.items()
        if each["hostapi"] == interface and (index == default or not each["name"].startswith(_WINDOWS_ALIASES))
    ]


@cache
def _mute_alsa() -> None:
    """ALSA prints every underrun from its own thread, in the middle of the transcript."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            # Any harmless C function will do. A Python one could be called while the interpreter shuts down.
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)


@contextmanager
def _quietly() -> Iterator[None]:
    """On Linux PortAudio prints failed assertions, and also returns them as errors. Hold `lock`.

    Only C's `stderr` is diverted. Diverting the descriptor would swallow the notice that a device has gone.
    """
    if not (nowhere := _nowhere()):
        yield
        return
    stderr = ctypes.c_void_p.in_dll(ctypes.CDLL(None), "stderr")
    saved, stderr.value = stderr.value, nowhere
    try:
        yield
    finally:
        stderr.value = saved


@cache
def _nowhere() -> int | None:
    if sys.platform != "linux" or platform.libc_ver()[0] != "glibc":  # Other C libraries make `stderr` a constant.
        return None
    fopen = ctypes.CDLL(None).fopen
    fopen.restype = ctypes.c_void_p
    file: int | None = fopen(os.devnull.encode(), b"we")
    return file
