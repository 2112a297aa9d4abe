"""Whispers or chimes on request, and prints what it hears. A process of its own, as PortAudio finds devices once."""

import sys

import onnxruntime

from agent.audio import audio as module
from agent.audio.ears import Listeners
from agent.models.catalogue import FACILITATOR_VOICE
from agent.models.store import prepare
from agent.session.players.support import SafetyWatch
from agent.storage.entries import CHIME, Line


class Listening(SafetyWatch):
    def is_command(self, text):
        return False


def report(line):
    print(line, flush=True)


def main():
    onnxruntime.set_seed(1)  # so that Piper sounds the same on each run
    module.FIRST_VOICES = (FACILITATOR_VOICE,)  # The others would only take time to load.
    audio = module.Audio(report)
    audio.open(prepare, Listeners(lambda heard, *_: report(f"heard {heard.text}"), print, lambda: None))
    audio.attend(Listening())
    report("ready")
    for line in map(str.strip, sys.stdin):
        if line == "chime":
            audio.say(Line(text="One minute is left in this scene.", sound=CHIME))
        elif line == "hush":
            audio.hush()
        else:
            report(audio.whisper(line))
    audio.close()


if __name__ == "__main__":
    main()
