"""Hears a recording, or a track for each player, by the microphones' own path but with time to take more care."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice, zip_longest

from agent.audio.devices import Samples
from agent.audio.phones.nearest import Nearest, Share
from agent.audio.stt.channel import Channel
from agent.audio.stt.detector import FRAME_SECONDS, Framer
from agent.audio.stt.order import Order
from agent.audio.stt.safety_check import requests_in_a_pause
from agent.audio.stt.turns import LAPTOP, Change, Speech, Turns, Utterance
from agent.audio.stt.whisper import Transcriber
from agent.importers.sound_file import Track, blocks_of
from agent.language.address import hinted
from agent.language.safety_words import safety_word

# What was just said helps Whisper with a sentence that a pause cut in two.
_WORDS_OF_CONTEXT = 30
_LEARNT_FROM = round(120 / FRAME_SECONDS)  # frames of the tracks, so that their gains are known from the first word

Progress = Callable[[float], None]


def listen_to_recording(
    tracks: Mapping[str, Track],
    transcriber: Transcriber,
    hint: Callable[[], str],
    on_progress: Progress = lambda _fraction: None,
    change: Change = lambda _samples: None,
) -> Iterator[Utterance]:
    """Each utterance in the order begun, read only as far as is asked for, so that `hint` can follow the game.

    `tracks` has each microphone's track, and one for the whole table is the `LAPTOP`'s. `on_progress` is given the
    fraction read, from 0 to 1. Iterating raises `ValueError` if a file is unreadable.
    """
    before: deque[str] = deque(maxlen=_WORDS_OF_CONTEXT)
    for speech in _in_order(_shares(tracks, on_progress), change):
        text = transcriber.transcribe_carefully(speech.samples, " ".join([hinted(hint()), *before]))
        if before and not text:
            # Whisper can pass over a line that repeats the last one, as if it had already written it.
            text = transcriber.transcribe_carefully(speech.samples, hinted(hint()))
        if text:
            before.extend(text.split())
            if safety_word(text) or requests_in_a_pause(text):
                before.clear()  # Whisper may copy its context, and what is struck or private must not come back.
            yield replace(speech, text=text)


def _in_order(shares: Iterator[Share], change: Change) -> Iterator[Utterance]:
    """With no words yet."""
    order, followed = Order(wait=math.inf), dict[str, tuple[Channel, Turns]]()

    def line_up(name: str, speech: Speech | None) -> None:
        if speech:
            order.add(Utterance("", speech.started, speech.ended, speech.samples, microphone=name))

    for name, samples, at, own in shares:
        channel, turns = followed.get(name) or followed.setdefault(name, (Channel(), Turns()))
        frame = channel.scored(samples, max(0.0, at), own=own)
        line_up(name, turns.add(frame.samples, frame.at, frame.score, gain=frame.gain))
        while name == LAPTOP and (speech := turns.cut(change)):
            line_up(name, speech)
        if order.waiting:
            yield from order.due((each.started, 0.0) for _, each in followed.values() if each.started is not None)
    for name, (_, turns) in followed.items():
        line_up(name, turns.finish())
    yield from order.due(())


def _shares(tracks: Mapping[str, Track], on_progress: Progress) -> Iterator[Share]:
    if len(tracks) == 1:
        for index, frames in enumerate(_frames(tracks, on_progress)):
            yield from (Share(name, frame, index * FRAME_SECONDS, own=True) for name, frame in frames.items())
        return
    nearest = Nearest(list(tracks))
    for frames in islice(_frames(tracks, lambda _fraction: None), _LEARNT_FROM):
        nearest.add(frames, 0.0)
    nearest.flush()
    for index, frames in enumerate(_frames(tracks, on_progress)):
        yield from nearest.add(frames, index * FRAME_SECONDS)
    yield from nearest.flush()


def _frames(tracks: Mapping[str, Track], on_progress: Progress) -> Iterator[dict[str, Samples]]:
    """A frame from each track that has not ended."""
    read = dict.fromkeys(tracks, 0.0)

    def framed(name: str) -> Iterator[Samples]:
        def note(fraction: float) -> None:
            read[name] = fraction
            on_progress(min(read.values()))

        framer = Framer()
        for block in stack.enter_context(closing(blocks_of(tracks[name], note))):
            yield from (frame for frame, _ in framer.frames(block, 0.0))

    with ExitStack() as stack:
        for frames in zip_longest(*map(framed, tracks)):
            yield {name: frame for name, frame in zip(tracks, frames, strict=True) if frame is not None}
