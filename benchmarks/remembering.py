"""A transcriber that keeps Whisper's raw results, so that a change to anything after them is measured in seconds."""

import hashlib
import json
from functools import cache, partial

from agent.audio.stt.hallucinations import Guess
from agent.audio.stt.whisper import Transcriber
from agent.models.store import prepare
from benchmarks.acoustics import CACHE


class RememberingTranscriber(Transcriber):
    """It keeps digests of the sound, and can't see a change in how Whisper is run: delete its file after one."""

    def __init__(self, model, threads=None):
        super().__init__(prepare(model), threads=threads)
        self._path = CACHE / f"{model}.jsonl"
        CACHE.mkdir(exist_ok=True)
        self._known = dict(map(json.loads, self._path.read_text().splitlines())) if self._path.exists() else {}

    def _encode(self, samples, *, whole=False):
        encode = partial(super()._encode, samples, whole=whole)
        if self._silence is None:  # It is being made.
            return encode()
        return f"{hashlib.sha1(samples.tobytes()).hexdigest()} {whole}", cache(encode)

    def _decode(self, encoded, seconds, hint, beams):
        name, encode = encoded
        if (key := f"{name} {beams} {hint}") not in self._known:
            self._keep(key, super()._decode(encode(), seconds, hint, beams))
        return Guess(*self._known[key])

    def _score(self, encoded, hint, texts):
        name, encode = encoded
        keys = {text: f"{name} {hint} | {text}" for text in texts}
        if new := [text for text in keys if keys[text] not in self._known]:
            for text, score in zip(new, super()._score(encode(), hint, new), strict=True):
                self._keep(keys[text], score)
        return [self._known[keys[text]] for text in texts]

    def _keep(self, key, value):
        self._known[key] = value
        with self._path.open("a") as file:
            print(json.dumps([key, value]), file=file)
