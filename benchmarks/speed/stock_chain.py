"""The stock chain, as a program: 500 ms of silence, `transcribe()` in English, the whole reply, then Piper.

Its argument is JSON settings. Each JSON line on its input says how to answer the next turn; an empty one hushes it.
"""

import json
import queue
import sys
import threading
from collections import deque

import httpx2
import numpy as np
import openai
import sounddevice
from faster_whisper import WhisperModel
from faster_whisper.vad import get_vad_model
from piper import PiperVoice

RATE, FRAME, CONTEXT = 16_000, 512, 64
SILENT_FRAMES, FRAMES_BEFORE = round(0.5 * RATE / FRAME), 10


def turns():
    frames, session = queue.SimpleQueue(), get_vad_model().session
    h = c = np.zeros((1, 1, 128), np.float32)
    before, turn, silent = deque([np.zeros(FRAME, np.float32)], FRAMES_BEFORE), [], 0
    with sounddevice.InputStream(RATE, FRAME, channels=1, latency="low", callback=lambda x, *_: frames.put(x.copy())):
        print("{}", flush=True)
        while True:
            frame = frames.get()[:, 0]
            heard = np.concatenate([before[-1][-CONTEXT:], frame])[np.newaxis]
            score, h, c = session.run(None, {"input": heard, "h": h, "c": c})
            silent = 0 if score.item() > 0.5 else silent + 1
            if turn or not silent:
                turn = [*(turn or before), frame]
            before.append(frame)
            if turn and silent >= SILENT_FRAMES:
                yield np.concatenate(turn)
                turn = []


class Chain:
    def __init__(self, settings):
        whisper = WhisperModel(settings["whisper"], compute_type="int8", cpu_threads=settings["threads"])
        self._whisper, self._piper = whisper, PiperVoice.load(settings["voice"])
        self._api = openai.OpenAI(
            base_url=settings["url"], api_key=settings["key"], http_client=httpx2.Client(trust_env=False, timeout=120)
        )
        self._answer, self._unplayed = {}, deque()

    def run(self):
        threading.Thread(target=self._take_orders, daemon=True).start()
        rate = self._piper.config.sample_rate
        with sounddevice.OutputStream(rate, rate // 50, channels=1, latency="low", callback=self._fill):
            for turn in turns():
                answer = self._answer
                heard = "".join(segment.text for segment in self._whisper.transcribe(turn, language="en")[0])
                print(json.dumps({"text": heard}), flush=True)
                for sentence in self._piper.synthesize(self._reply(answer)):
                    if answer is not self._answer:
                        break
                    sound = sentence.audio_float_array
                    self._unplayed.extend(np.split(sound, range(rate // 50, len(sound), rate // 50)))

    def _reply(self, answer):
        if "messages" not in answer:
            return answer.get("say", "")
        return self._api.chat.completions.create(model="", **answer).choices[0].message.content

    def _take_orders(self):
        for line in sys.stdin:
            self._answer = json.loads(line.strip() or "{}")
            self._unplayed.clear()

    def _fill(self, block, *_):
        block.fill(0)
        if self._unplayed:
            sound = self._unplayed.popleft()
            block[: len(sound), 0] = sound


if __name__ == "__main__":
    Chain(json.loads(sys.argv[1])).run()
