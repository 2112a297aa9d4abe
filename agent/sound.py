"""What hearing and speaking share: PortAudio, loaded only when a device is wanted."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Kind = Literal["input", "output"]

BLOCK_SECONDS = 0.02
# Callbacks wait their turn for the interpreter, so the device needs a few blocks in hand.
BUFFER_SECONDS = 0.06

_NAMES = {"input": "microphone", "output": "speaker"}
_redirecting = threading.Lock()


class SoundUnavailable(Exception):
    """A sound device can't be used. The message is one line that gives the cause and the fix."""


def portaudio() -> Any:
    """The `sounddevice` module, whose import fails on a machine without PortAudio."""
    try:
        import sounddevice
    except (ImportError, OSError) as error:
        fix = (
            "install it with `sudo apt install libportaudio2` (Fedora and Arch call it `portaudio`)"
            if sys.platform == "linux"
            else "run `pip install --force-reinstall sounddevice`"
        )
        raise SoundUnavailable(f"PortAudio, the sound library, is missing: {fix}.") from error
    except Exception as error:  # PortAudioError, which can't be named when its module fails to load
        raise SoundUnavailable(f"PortAudio could not start ({error}): restart your sound server.") from error
    _mute_alsa()
    return sounddevice


def default_device(kind: Kind) -> Any:
    sounddevice = portaudio()
    try:
        return sounddevice.query_devices(kind=kind)
    except (sounddevice.PortAudioError, ValueError) as error:
        fix = "connect one, or choose one in your sound settings"
        raise SoundUnavailable(f"No {_NAMES[kind]} was found: {fix}.") from error


def open_stream(kind: Kind, callback: Callable[..., None], index: int | None = None) -> Any:
    """Start a float32 stream on that device or the default one, at its own rate."""
    sounddevice, name = portaudio(), _NAMES[kind]
    device = default_device(kind) if index is None else sounddevice.query_devices(index)
    rate = int(device["default_samplerate"])
    most = device[f"max_{kind}_channels"]
    stream_type = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
    failure = None
    # Sound servers claim dozens of channels and mean two; some raw devices accept only their full count.
    for channels in dict.fromkeys([min(most, 2), most, 1]):
        stream = None
        try:
            with _stderr_discarded():
                stream = stream_type(
                    device=index,
                    samplerate=rate,
                    channels=channels,
                    dtype="float32",
                    blocksize=round(rate * BLOCK_SECONDS),
                    latency=BUFFER_SECONDS,
                    callback=callback,
                )
                stream.start()
        except sounddevice.PortAudioError as error:
            failure = failure or error
            if stream is not None:
                close_stream(stream)
        else:
            return stream
    raise SoundUnavailable(
        f"The {name} '{device['name']}' would not open ({failure}): "
        "close programs that use it, and check that this terminal is allowed to."
    ) from failure


def close_stream(stream: Any) -> None:
    """Stop at once, even if the device has gone."""
    with _stderr_discarded():
        stream.abort(ignore_errors=True)
        stream.close(ignore_errors=True)


def _mute_alsa() -> None:
    """ALSA prints every underrun from its own thread, in the middle of the transcript."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            # Any harmless C function will do. A Python one could be called while the interpreter shuts down.
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)


@contextmanager
def _stderr_discarded() -> Iterator[None]:
    """PortAudio writes failed assertions straight to the descriptor, and also returns them as errors."""
    with _redirecting, Path(os.devnull).open("wb") as nowhere:
        saved = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
