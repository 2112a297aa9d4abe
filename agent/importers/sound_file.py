"""Reads the sound of an audio or video file."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE

if TYPE_CHECKING:
    from av import AudioFrame, Packet
    from av.container import InputContainer


def check_recording(path: Path) -> None:
    """Raises `ValueError` if it has no sound to read. It is quick, and needs no model."""
    with closing(blocks_of(path)) as blocks:
        next(blocks, None)


def read_sound(path: Path) -> Samples:
    """All of it, at 16 kHz. Raises `ValueError` if it can't be read."""
    return np.concatenate([np.zeros(0, np.float32), *blocks_of(path)])


def blocks_of(path: Path, on_progress: Callable[[float], None] = lambda _: None) -> Generator[Samples, None, None]:
    """At 16 kHz, in one channel. `on_progress` is given the fraction read."""
    import av

    try:
        # An absolute path can't be taken for a URL, and the option keeps a playlist from naming one.
        with av.open(str(path.absolute()), options={"protocol_whitelist": "file"}, metadata_errors="ignore") as file:
            if not file.streams.audio:
                raise ValueError(f"{path}: it has no sound in it")
            total, size = (file.duration or 0) / av.time_base * RATE, max(1, file.size or 0)
            count, percent = 0, 0
            for packet, frame in _resampled(file):
                yield frame.to_ndarray()[0].astype(np.float32) / 32768
                count += frame.samples
                # What a browser records has no length in its header.
                done = count / total if total > 0 else (packet.pos or 0) / size
                if percent < (percent := max(percent, min(99, int(100 * done)))):
                    on_progress(percent / 100)
    except (av.FFmpegError, OSError) as error:
        raise ValueError(f"{path}: it can't be read as audio ({error.strerror})") from error
    on_progress(1.0)


def _resampled(file: "InputContainer") -> Iterator[tuple["Packet[Any]", "AudioFrame"]]:
    """A damaged stretch is passed over, as a player would, and files that were joined may change their rate."""
    import av

    resampler, shape, damage = av.AudioResampler(), None, None
    for packet in file.demux(file.streams.audio[0]):
        try:
            frames = packet.decode()
        except av.FFmpegError as error:
            damage = error
            continue
        for frame in frames:
            if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
                resampler = av.AudioResampler(format="s16", layout="mono", rate=RATE)
            yield from ((packet, each) for each in resampler.resample(frame))
    if shape:
        yield from ((packet, each) for each in resampler.resample(None))
    elif damage:
        raise damage
