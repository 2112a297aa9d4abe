"""Reads the sound of an audio or video file."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream, Packet
    from av.container import InputContainer

_MEMORY = 2.0 * RATE  # samples over which channels are compared
_OPPOSED = 0.3  # a correlation that is no accident


class Track(NamedTuple):
    """One of a file's sound tracks."""

    path: Path
    number: int = 0
    title: str = ""


def tracks_of(path: Path) -> list[Track]:
    """Those that can be read, or else `ValueError`. It is quick, and needs no model."""
    with _opened(path) as file:
        tags = [{key.lower(): value for key, value in each.metadata.items()} for each in file.streams.audio]
    tracks, faults = [], []
    for number, tag in enumerate(tags):
        track = Track(path, number, tag.get("title") or tag.get("name") or tag.get("handler_name", ""))
        try:
            with closing(blocks_of(track)) as blocks:
                next(blocks, None)
            tracks.append(track)
        except ValueError as fault:  # A phone's video may have a second track in a format of its maker's.
            faults.append(fault)
    if not tracks:
        raise faults[0]
    return tracks


def is_silent(track: Track) -> bool:
    with closing(blocks_of(track)) as blocks:
        return not any(np.abs(block).max(initial=0) > 2 / 32768 for block in blocks)  # Dither is no sound.


def read_sound(path: Path) -> Samples:
    """All of the first track that isn't silent, at 16 kHz. Raises `ValueError` if it can't be read."""
    tracks = tracks_of(path)
    track = next((each for each in tracks if not is_silent(each)), tracks[0])
    return np.concatenate([np.zeros(0, np.float32), *blocks_of(track)])


def blocks_of(track: Track, on_progress: Callable[[float], None] = lambda _: None) -> Generator[Samples, None, None]:
    """At 16 kHz, in one channel. `on_progress` is given the fraction read."""
    import av

    with _opened(track.path) as file:
        stream, mixer = file.streams.audio[track.number], _Mixer()
        total, size = (file.duration or 0) / av.time_base * RATE, max(1, file.size or 0)
        count, percent = round((_start(stream) - min(map(_start, file.streams.audio))) * RATE), 0
        yield from (np.zeros(min(RATE, count - at), np.float32) for at in range(0, count, RATE))
        for packet, frame in _resampled(file, stream):
            yield mixer.mixed(frame.to_ndarray().reshape(frame.samples, -1).astype(np.float32) / np.float32(32768))
            count += frame.samples
            # What a browser records has no length in its header.
            done = count / total if total > 0 else (packet.pos or 0) / size
            if percent < (percent := max(percent, min(99, int(100 * done)))):
                on_progress(percent / 100)
    on_progress(1.0)


class _Mixer:
    """A miswired cable turns a channel upside down, so that a plain mix of them would be silence."""

    def __init__(self) -> None:
        self._products, self._signs = np.zeros((0, 0)), np.ones(0, np.float32)

    def mixed(self, channels: Samples) -> Samples:
        if (count := channels.shape[1]) == 1:
            return channels[:, 0]
        if count != len(self._signs):
            self._products, self._signs = np.zeros((count, count)), np.ones(count, np.float32)
        centred = channels - channels.mean(axis=0)
        self._products = self._products * np.exp(-len(channels) / _MEMORY) + centred.T @ centred
        powers = self._products.diagonal()
        loudest = int(powers.argmax())
        shared = self._products[loudest]
        related = np.abs(shared) > _OPPOSED * np.sqrt(powers * powers[loudest])
        self._signs[related] = np.sign(shared[related]) * self._signs[loudest]
        return channels @ (self._signs / np.float32(count))


@contextmanager
def _opened(path: Path) -> Iterator["InputContainer"]:
    import av

    try:
        # An absolute path can't be taken for a URL, and the option keeps a playlist from naming one.
        with av.open(str(path.absolute()), options={"protocol_whitelist": "file"}, metadata_errors="ignore") as file:
            if not file.streams.audio:
                raise ValueError(f"{path}: it has no sound in it")
            yield file
    except (av.FFmpegError, OSError) as error:
        raise ValueError(f"{path}: it can't be read as audio ({error.strerror})") from error


def _start(stream: "AudioStream") -> float:
    return float((stream.start_time or 0) * (stream.time_base or 0))


def _resampled(file: "InputContainer", stream: "AudioStream") -> Iterator[tuple["Packet[Any]", "AudioFrame"]]:
    """A damaged stretch becomes silence, so that tracks stay in step. Files that were joined may change their rate."""
    import av

    resampler, shape, damage = av.AudioResampler(), None, None
    for packet in file.demux(stream):
        try:
            frames = packet.decode()
        except av.FFmpegError as error:
            damage, lost = error, round((packet.duration or 0) * (packet.time_base or 0) * RATE)
            if shape and 0 < lost <= RATE:
                yield packet, av.AudioFrame.from_ndarray(np.zeros((1, lost), np.int16), format="s16", layout="mono")
            continue
        for frame in frames:
            if shape != (shape := (frame.format.name, frame.layout.name, frame.sample_rate)):
                resampler = av.AudioResampler(format="s16", rate=RATE)
            yield from ((packet, each) for each in resampler.resample(frame))
    if shape:
        yield from ((packet, each) for each in resampler.resample(None))
    elif damage:
        raise damage
