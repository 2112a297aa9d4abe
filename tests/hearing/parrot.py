"""Prints what it hears, and says what it is sent. It is a process of its own as PortAudio finds devices only once."""

import re
import sys

import onnxruntime

from agent.hearing.ears import Ears
from agent.hearing.whisper import Transcriber
from agent.models.store import prepare
from agent.speaking.speaker import Speaker
from agent.speaking.voice import Voice
from tests.room import wait_for


def report(line):
    print(line, flush=True)


def main():
    onnxruntime.set_seed(1)  # so that Piper sounds the same on each run
    guarded = True
    voice = Voice({"host": prepare("voice-kristin")}, on_trouble=report, hold_while=lambda: ears.busy)
    ears = Ears(
        Transcriber(prepare("whisper-base")),
        on_utterance=lambda utterance: report(utterance.text),
        on_trouble=report,
        voice_sounded=lambda at: guarded and voice.sounded(at),
    )
    ears.hint = "Mira. Facilitator, time to duel. I spend one Drive."
    ears.is_interruption = lambda text: bool(re.search(r"stop|facilitator|pause the game|x.card", text.lower()))
    ears.on_interrupt, ears.own_words = voice.hush, voice.lately
    speaker = Speaker()
    speaker.on_played = ears.played
    voice.start(speaker)
    ears.start()
    report("listening")
    for line in sys.stdin:
        match line.strip():
            case "/hush":
                voice.hush()
            case "/unguard":
                guarded = False
            case "/half-duplex":
                ears.interrupting = False
            case "/tell when it can be interrupted":
                wait_for(lambda: ears.can_interrupt, "the echo to be learnt")
                report("can be interrupted")
            case text:
                voice.say(text, "host")


if __name__ == "__main__":
    main()
