"""Hears an audio file: the microphone's detector and decoder, with time to take more care."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE, Detector, Framer
from agent.audio.stt.safety_check import requests_in_a_pause
from agent.audio.stt.turns import Speech, Turns, Utterance
from agent.audio.stt.whisper import Transcriber
from agent.language.address import hinted
from agent.language.safety_words import safety_word

if TYPE_CHECKING:
    from av import AudioFrame, Packet
    from av.container import InputContainer

# What was just said helps Whisper with a sentence that a pause cut in two.
_WORDS_OF_CONTEXT = 30


def listen_to_recording(
    path: Path,
    transcriber: Transcriber,
    hint: Callable[[], str],
    on_progress: Callable[[float], None] | None = None,
) -> Iterator[Utterance]:
    """Each utterance in the file, read only as far as is asked for, so that `hint` can follow the game.

    `on_progress` is given the fraction read, from 0 to 1. Iterating raises `ValueError` if the file is unreadable.
    """
    before: deque[str] = deque(maxlen=_WORDS_OF_CONTEXT)
    for speech in _speeches(_blocks(path, on_progress or (lambda _fraction: None))):
        if speech is None or not speech.final:
            continue
        text = transcriber.transcribe_carefully(speech.samples, " ".join([hinted(hint()), *before]))
        if before and not text:
            # Whisper can pass over a line that repeats the last one, as if it had already written it.
            text = transcriber.transcribe_carefully(speech.samples, hinted(hint()))
        if text:
            before.extend(text.split())
            if safety_word(text) or requests_in_a_pause(text):
                before.clear()  # Whisper may copy its context, and what is struck or private must not come back.
            yield Utterance(text, speech.started, speech.ended)


def _speeches(blocks: Iterator[Samples]) -> Iterator[Speech | None]:
    detector, framer, turns = Detector(), Framer(), Turns()
    count = 0
    for block in blocks:
        count += len(block)
        for frame, at in framer.frames(block, count / RATE):
            yield turns.add(frame, max(0.0, at), detector.score(frame))
    yield turns.finish()


def check_recording(path: Path) -> None:
    """Raises `ValueError` if it has no sound to read. It is quick, and needs no model."""
    with closing(_blocks(path, lambda _fraction: None)) as blocks:
        next(blocks, None)


def read_sound(path: Path) -> Samples:
    """All of it, at 16 kHz. Raises `ValueError` if it can't be read."""
    return np.concatenate([np.zeros(0, np.float32), *_blocks(path, lambda _fraction: None)])


def _blocks(path: Path, on_progress: Callable[[float], None]) -> Generator[Samples, None, None]:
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
