"""Plays the installed command through a virtual microphone and speaker, as a player would."""

import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import cache
from itertools import cycle

import onnxruntime
from rapidfuzz import fuzz

from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare
from tests.command import COMMAND
from tests.room import RATE, Room, wait_for

_TRIES = 3
_ALIKE = 75  # per cent


@cache
def _player(voice):
    onnxruntime.set_seed(1)  # Piper varies its delivery at random.
    return Synthesiser(prepare(voice))


class Aloud:
    def __init__(self, room, process):
        self.room, self.process, self.printed = room, process, []
        self._paces = cycle((1.0, 0.95, 1.05))
        threading.Thread(target=lambda: self.printed.extend(process.stdout), daemon=True).start()

    def speak(self, words, voice="voice-bryce"):
        player = _player(voice)
        player.pace = next(self._paces)  # Nobody says a thing the same way twice.
        self.room.play(player.speak(words), player.rate)

    def press_enter(self):
        self.room.forget()
        print(file=self.process.stdin, flush=True)
        wait_for(lambda: abs(self.room.played()).max(initial=0) > 0.02, "the blip")

    def say(self, words, until, voice="voice-bryce"):
        """An addressed line is said over our voice. One that doesn't bring `until` is said again, in the quiet."""
        for attempt in range(_TRIES):
            if attempt or not words.startswith("Facilitator"):
                self.room.wait_until_quiet(1.5)
            before = len(self.printed)
            self.speak(words, voice)
            self.room.forget()
            with suppress(TimeoutError):
                return self.wait_for(until, since=before, timeout=12)
        raise AssertionError(f"{words!r} never brought {until!r}:\n{''.join(self.printed)}")

    def wait_for(self, text, since=0, timeout=60):
        wait_for(lambda: text in "".join(self.printed[since:]), repr(text), timeout)

    def listen_for(self, *words):
        """In what has come out of the speaker since the last thing was said. If we miss it, we ask for it again."""
        whisper = Transcriber(prepare("whisper-base.en"))
        for _ in range(_TRIES):
            self.room.wait_until_quiet(2)
            heard = whisper.transcribe(self.room.played()[-28 * RATE :]).lower()
            if all(fuzz.partial_ratio(each, heard) >= _ALIKE for each in words) and len(heard.split()) > 3:
                return
            self.speak("Facilitator, repeat.")
            self.room.forget()
            self.room.wait_until_sound(after=self.room.last_sound)
        raise AssertionError(f"Heard {heard!r}")


@contextmanager
def aloud(*words, command=(COMMAND,), stdin=subprocess.DEVNULL, **furnishing):
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with Room(**furnishing) as room, subprocess.Popen([*command, *map(str, words)], env=room.env, **pipes) as process:
        try:
            table = Aloud(room, process)
            table.wait_for("The microphone is on", timeout=300)
            yield table
        finally:
            process.kill()
