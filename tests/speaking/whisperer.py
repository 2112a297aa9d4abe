"""Whispers or chimes on request, and prints what it hears. A process of its own, as PortAudio finds devices once."""

import sys

import onnxruntime

from agent import senses as module
from agent.facilitating.attending.requests import Alert
from agent.models.store import prepare
from agent.speaking.cast import FACILITATOR_VOICE
from agent.storage.entries import CHIME, Line


class Listening(Alert):
    def is_command(self, text):
        return False


def report(line):
    print(line, flush=True)


def main():
    onnxruntime.set_seed(1)  # so that Piper sounds the same on each run
    module.FIRST_VOICES = (FACILITATOR_VOICE,)  # The others would only take time to load.
    senses = module.Senses(report)
    senses.open(prepare, lambda heard, _sample: report(f"heard {heard.text}"), lambda: None)
    senses.attend(Listening())
    report("ready")
    for line in map(str.strip, sys.stdin):
        if line == "chime":
            senses.say(Line(text="One minute is left in this scene.", sound=CHIME))
        elif line == "hush":
            senses.hush()
        else:
            report(senses.whisper(line))
    senses.close()


if __name__ == "__main__":
    main()
