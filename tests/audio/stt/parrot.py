"""Prints what it hears, and says what it is sent. It is a process of its own as PortAudio finds devices only once."""

import re
import sys

import onnxruntime

from agent.audio.stt.recogniser import Recogniser
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.playback import Playback
from agent.audio.tts.voice import Voice
from agent.models.store import prepare
from tests.room import wait_for


def report(line):
    print(line, flush=True)


def main():
    onnxruntime.set_seed(1)  # so that Piper sounds the same on each run
    guarded = True
    voice = Voice({"host": prepare("voice-kristin")}, on_trouble=report, hold_while=lambda: recogniser.busy)
    recogniser = Recogniser(
        Transcriber(prepare("whisper-base.en")),
        on_utterance=lambda utterance: report(utterance.text),
        on_trouble=report,
        voice_sounded=lambda at: guarded and voice.sounded(at),
    )
    recogniser.hint = "Mira. Facilitator, time to duel. I spend one Drive."
    recogniser.is_interruption = lambda text: bool(re.search(r"stop|facilitator|pause the game|x.card", text.lower()))
    recogniser.on_interrupt, recogniser.own_words = voice.hush, voice.lately
    speaker = Playback()
    speaker.on_played = recogniser.played
    voice.start(speaker)
    recogniser.start()
    report("listening")
    for line in sys.stdin:
        match line.strip():
            case "/hush":
                voice.hush()
            case "/unguard":
                guarded = False
            case "/half-duplex":
                recogniser.interrupting = False
            case "/tell when it can be interrupted":
                wait_for(lambda: recogniser.can_interrupt, "the echo to be learnt")
                report("can be interrupted")
            case text:
                voice.say(text, "host")


if __name__ == "__main__":
    main()
