"""A stand-in for the sounddevice module on a machine with no sound server. Like PortAudio, it lists devices once."""

import sys
import threading
import time
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

from agent.audio.devices import SoundUnavailable, pulse, streams


@dataclass
class Card:
    name: str
    kind: str = "input"
    rate: int = 44100
    channels: int = 2
    accepts: object = range(99)  # channel counts
    refusal: str = "Device unavailable"
    interface: int = 0
    level: float = 0.1
    stalled: bool = False
    freed: threading.Event | None = None  # Stopping its stream hangs until this is set.


class PortAudioError(Exception):
    pass


class Stream:
    def __init__(self, card, plugged, flowing, **settings):
        self.__dict__.update(settings, card=card, plugged=plugged, flowing=flowing, active=True, played=[])

    def start(self):
        if self.flowing:
            threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        while self.active:
            if self.card in self.plugged and not self.card.stalled:
                self.tick()
            time.sleep(0.001)

    def tick(self, frames=None):
        block = np.full((frames or self.blocksize, self.channels), self.card.level, np.float32)
        self.callback(block, len(block), None, SimpleNamespace(input_overflow=False))
        self.played.append(block[:, 0])

    def abort(self, ignore_errors):
        if self.card.freed:
            self.card.freed.wait()
        self.active = False

    close = abort


class FakePortAudio:
    """The first card of each kind is the default. With `flowing`, streams run by themselves, far faster than life."""

    PortAudioError = PortAudioError

    def __init__(self, monkeypatch, *cards, flowing=False):
        self.plugged, self.listed, self.flowing = list(cards), list(cards), flowing
        self.streams, self.restarts = [], 0
        monkeypatch.setitem(sys.modules, "sounddevice", self)
        monkeypatch.setattr(streams, "_hung", [])
        monkeypatch.setattr(pulse, "devices", self._no_server)
        monkeypatch.setattr(streams, "devices_now", self._look)

    def query_devices(self, index=None, kind=None):
        listed = self._described(self.listed)
        if kind:
            index = self._default(self.listed, kind)
        if index == -1:
            raise PortAudioError("Error querying device -1")
        return listed if index is None else listed[index]

    def InputStream(self, **settings):
        return self._stream("input", **settings)

    def OutputStream(self, **settings):
        return self._stream("output", **settings)

    def _terminate(self):
        assert not any(stream.active for stream in self.streams), "PortAudio would free a stream that is in use"

    def _initialize(self):
        self.listed = list(self.plugged)
        self.restarts += 1

    def _stream(self, kind, device, **settings):
        card = self.listed[self._default(self.listed, kind) if device is None else device]
        if settings["channels"] not in card.accepts or card not in self.plugged:
            raise PortAudioError(card.refusal)
        self.streams.append(Stream(card, self.plugged, self.flowing, **settings))
        return self.streams[-1]

    def _look(self, kind):
        cards = list(self.plugged)
        return streams._distinct(kind, self._described(cards), self._default(cards, kind))

    def _no_server(self, _kind):
        raise SoundUnavailable("no server")

    def _default(self, cards, kind):
        return next((index for index, card in enumerate(cards) if card.kind == kind), -1)

    def _described(self, cards):
        return [
            {"name": card.name, "index": index, "hostapi": card.interface, "default_samplerate": float(card.rate)}
            | {"max_input_channels": 0, "max_output_channels": 0, f"max_{card.kind}_channels": card.channels}
            for index, card in enumerate(cards)
        ]
