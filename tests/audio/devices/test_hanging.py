"""On macOS, stopping a stream can deadlock inside PortAudio."""

import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from agent.audio.devices import connection, streams
from agent.audio.stt.microphone import Microphone
from agent.audio.tts.headphones import Headphones
from agent.audio.tts.playback import Playback
from agent.threads import started
from tests.audio.devices.fake_portaudio import Card, FakePortAudio
from tests.room import wait_for

# Like sounddevice, whose handler at exit has PortAudio stop every stream that is open.
SOUNDDEVICE = """
import atexit, threading
class PortAudioError(Exception): pass
CARD = dict(name="Mic", index=0, hostapi=0, max_input_channels=1, default_samplerate=48e3)
def query_devices(index=None, kind=None): return CARD if kind else [CARD]
class InputStream:
    active, samplerate, latency = True, 48e3, 0.0
    def __init__(self, **settings): pass
    def start(self): pass
    def abort(self, ignore_errors=True): threading.Event().wait()
    close = abort
_initialized = 1
atexit.register(lambda: _initialized and InputStream().abort())
"""
LEAVE = """
from agent.audio.devices import closing, connection, pulse
closing._PATIENCE, pulse.devices = 0.05, lambda kind: []
connection.Connection("input", None, print, on_trouble=print)
"""


@pytest.fixture
def freed(monkeypatch):
    monkeypatch.setattr("agent.audio.devices.closing._PATIENCE", 0.02)
    monkeypatch.setattr(connection, "TICK_SECONDS", 0.001)
    monkeypatch.setattr(connection, "_STALLED_TICKS", 10**6)
    yield (freed := threading.Event())
    freed.set()


def test_another_hand_is_read_after_the_headphones_stream_has_hung(monkeypatch, freed):
    monkeypatch.setattr("agent.audio.tts.headphones.LEAD_IN_SECONDS", 0)
    cards = Card("Laptop (hw:0,0)", "output"), Card("Buds (hw:1,0)", "output", freed=freed)
    system, troubles = FakePortAudio(monkeypatch, *cards, flowing=True), []
    voice = SimpleNamespace(rate=44100, speak=lambda _text: np.ones(100, np.float32))
    with closing(Headphones(voice, None, troubles.append)) as headphones:
        for hands in (1, 2):
            started(lambda: headphones.say("You hold Envy.")).result(timeout=5)  # as the loop does
            wait_for(lambda: len(streams._hung) == hands, "the stream to be left behind")  # noqa: B023
    assert ([np.concatenate(each.played).max() for each in system.streams], troubles) == ([1, 1], [])


def test_a_hung_stream_is_replaced_is_heard_no_more_and_puts_off_a_restart(monkeypatch, freed):
    yeti, laptop = Card("Yeti", freed=freed), Card("Laptop", "output")
    system = FakePortAudio(monkeypatch, yeti, laptop)
    with closing(Microphone()) as microphone, closing(Playback()):
        hung = system.streams[0]
        hung.active = False
        wait_for(lambda: microphone._connection._stream not in (None, hung), "another stream")
        hung.tick()
        assert (microphone.read(0), system.restarts, system.streams[1].active) == (None, 0, True)
        system.streams[-1].tick()
        assert microphone.read(0)
        freed.set()
        wait_for(streams.can_restart, "it to be closed after all")


@pytest.mark.thorough
def test_the_program_still_ends(tmp_path):
    (tmp_path / "sounddevice.py").write_text(SOUNDDEVICE)
    code = f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n{LEAVE}"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=30)
    assert (ran.returncode, ran.stderr) == (0, "")
