"""Holds a microphone and a speaker open, prints what they announce, and answers each line with how they are."""

import sys
import threading
import time

import numpy as np

from agent.audio.stt.microphone import Microphone
from agent.audio.tts.playback import Playback


def report(line):
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def main():
    microphone, speaker = Microphone(sys.argv[1] or None, report), Playback(name=sys.argv[2] or None, on_trouble=report)
    heard = threading.Event()

    def listen():
        while True:
            if (block := microphone.read(1)) and np.abs(block[0]).max(initial=0) > 0.1:
                heard.set()

    threading.Thread(target=listen, daemon=True).start()
    report(f"{microphone.name} and {speaker.name}")
    for line in sys.stdin:
        if line.strip() == "hear":
            heard.clear()
            report("listening")
            report("heard" if heard.wait(30) else "deaf")
        else:
            speaker.play(0.5 * np.sin(np.arange(speaker.rate // 4, dtype=np.float32) / 10))
            while speaker.playing:
                time.sleep(0.01)
            report("dropped" if speaker.dropped else "played")
    microphone.close()
    speaker.close()


if __name__ == "__main__":
    main()
