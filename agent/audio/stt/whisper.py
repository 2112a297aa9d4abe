"""Whisper on a window as long as the speech: several times faster than padding every turn to 30 seconds."""

import math
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np

from agent.audio.devices import Samples
from agent.audio.stt.detector import RATE
from agent.audio.stt.hallucinations import (
    A_SCRAP,
    Guess,
    after_doubt,
    fuller,
    is_scant,
    likeliest,
    loops,
    may_be_echo,
    mumbled_words,
    score_to_beat,
    words_in,
)
from agent.audio.stt.safety_check import confirmed, recovered
from agent.models.heap import give_back_large_blocks, give_back_memory
from agent.models.store import loading

_SHORTEST_WINDOW, _FULL_WINDOW, _PADDING = 3, 30, 0.8  # seconds
# Whisper loops unless it sees the silence that follows. That is encoded once, and one step in so many is enough.
_SILENCE_STEP = 3
_CAREFUL_BEAMS, _LEVEL = 3, 0.1
_HALF_A_WORD, _LAST_MOMENT, _A_SENTENCE = 0.15, 0.6, 3.0  # seconds
_A_SPEECH = 5.0  # seconds
_FEWEST_FEATURES = 20  # that can be aligned
_FEATURES_PER_SECOND, _STEPS_PER_SECOND = 100, 50
_LARGE, _LARGE_WHEN_IDLE = 8 << 20, 1 << 18  # bytes. With the smaller, a command takes a third longer.
_HINT_TOKENS, _COMMAND_TOKENS = 160, 10

Device = Literal["cpu", "cuda"]


class Transcriber:
    """English speech to text, from a CTranslate2 folder."""

    def __init__(self, folder: Path, device: Device = "cpu", threads: int | None = None, *, idle: bool = False) -> None:
        """`idle`: nobody waits for it, so memory matters more than time."""
        from faster_whisper import WhisperModel
        from faster_whisper.tokenizer import Tokenizer
        from threadpoolctl import threadpool_limits

        for name in ("model.bin", "tokenizer.json"):
            # faster-whisper would go to the hub for what is missing.
            if not (folder / name).is_file():
                raise FileNotFoundError(f"{folder} is not a Whisper model: it has no {name}")
        # NumPy's threads spin on after the spectrogram's one small product, and take a core from the encoder.
        threadpool_limits(1, "blas")
        give_back_large_blocks(_LARGE_WHEN_IDLE if idle else _LARGE)
        with loading(folder):
            self._whisper = WhisperModel(
                str(folder),
                device=device,
                compute_type="int8" if device == "cpu" else "auto",
                cpu_threads=threads or min(4, os.cpu_count() or 1),
            )
        self._tokenizer = Tokenizer(
            self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, task="transcribe", language="en"
        )
        self._silence: Samples | None = None
        if device == "cpu":  # A GPU has time for the whole window.
            give_back_memory()  # What loading used would add to the peak of this.
            self._silence = np.array(self._encode(np.zeros(RATE, np.float32), whole=True))
        give_back_memory()
        self._suppressed = [-1, *self._tokenizer.non_speech_tokens]
        self.near_misses: Callable[[str], Mapping[str, float]] = lambda _text: {}
        """What else a transcription may have been, each with its head start in log odds. The sound decides."""

    def transcribe(self, samples: Samples, hint: str = "") -> str:
        """The words in one turn of 16 kHz mono speech, or "" if there are none. `hint` suggests spellings."""
        text = self._transcribe(samples, hint, beams=1)
        if len(samples) > _A_SPEECH * RATE:  # Not after a command, whose reply would wait for it.
            give_back_memory()
        return text

    def transcribe_carefully(self, samples: Samples, hint: str = "") -> str:
        """Fewer errors for more work, for when nobody is waiting for a reply."""
        return self._transcribe(samples, hint, beams=_CAREFUL_BEAMS)

    def transcribe_together(self, lines: Sequence[Samples], hint: str = "") -> list[str]:
        """The words of each of some lines, under 30 seconds in all, which Whisper hears as one conversation."""
        samples = np.concatenate([line * np.float32(_LEVEL / (line.std() + 1e-9)) for line in lines])
        ends, texts, line = np.cumsum([len(each) / RATE for each in lines[:-1]]), [""] * len(lines), 0
        for word, at in self._timed_words(samples, hint):
            if word.startswith(" "):
                line = int(np.searchsorted(ends, at))
            texts[line] += word
        return [" ".join(each.split()) for each in texts]

    def trial(self) -> float:
        """The seconds that decoding a command takes. It goes on to run the rest of what a turn can."""
        began = time.perf_counter()
        encoded = self._encode(np.zeros(RATE, np.float32))
        prompt = [*self._prompt(""), self._tokenizer.no_timestamps]
        # With no way to end, it writes as many tokens as it may, which is half of `max_length`.
        self._whisper.model.generate(
            encoded, [prompt], beam_size=1, max_length=2 * _COMMAND_TOKENS, suppress_tokens=[self._tokenizer.eot]
        )
        seconds = time.perf_counter() - began
        self._score(encoded, "", ["Yes."])
        return seconds

    def _timed_words(
        self, samples: Samples, hint: str, start: float = 0.0, *, again: bool = False
    ) -> Iterator[tuple[str, float]]:
        encoded, seconds = self._encode(samples, whole=again), len(samples) / RATE
        # With no time stamps to write, it tends to follow only the loudest speaker. A beam search passes over more.
        guess = self._decode(encoded, seconds, hint, beams=1, stamped=True)
        if guess.ran_on or may_be_echo(guess, hint, seconds) or not (text := words_in(guess)):
            yield from () if again else self._timed_words(samples, "", start, again=True)
            return
        # It may stop at a pause, as if the rest belonged to the next window.
        until = guess.until if 0 < guess.until < seconds - _A_SENTENCE else seconds
        tokens, frames = [self._tokenizer.encode(" " + text)], max(_FEWEST_FEATURES, int(until * _FEATURES_PER_SECOND))
        for word in self._whisper.find_alignment(self._tokenizer, tokens, encoded, frames)[0]:
            # A word's span takes in the silence before it.
            yield word["word"], start + max((word["start"] + word["end"]) / 2, word["end"] - _HALF_A_WORD)
        if until < seconds:
            yield from self._timed_words(samples[round(max(1.0, until) * RATE) :], hint, start + max(1.0, until))

    def _transcribe(self, samples: Samples, hint: str, beams: int) -> str:
        seconds = len(samples) / RATE
        if seconds < 0.05 or not samples.any():
            return ""
        if seconds > _FULL_WINDOW:
            segments, _ = self._whisper.transcribe(samples, language="en", beam_size=beams, vad_filter=True)
            return "".join(segment.text for segment in segments).strip()

        encoded = self._encode(samples)
        guess = self._decode(encoded, seconds, hint, beams)
        if self._silence is not None and loops(guess):
            encoded = self._encode(samples, whole=True)
            guess = self._decode(encoded, seconds, hint, beams)
        first = guess
        unhinted = cache(lambda: self._decode(encoded, seconds, "", beams) if hint else first)
        if hint and (guess.ran_on or may_be_echo(guess, hint, seconds)):
            if (believed := after_doubt(guess, unhinted(), hint, seconds)) is None:
                return ""
            guess = believed
        elif hint and is_scant(guess, seconds):
            guess = fuller(guess, unhinted())
        if text := words_in(guess):
            text = self._rescore(encoded, hint, text, score_to_beat(guess)) or text
        elif seconds > A_SCRAP:
            text = mumbled_words(unhinted(), seconds)
        return self._confirm(encoded, hint, text, unhinted)

    def _confirm(self, encoded: Any, hint: str, text: str, unhinted: Callable[[], Guess]) -> str:
        score = partial(self._score, encoded, "")
        return recovered(confirmed(text, hint, score, lambda: words_in(unhinted())), score)

    def _rescore(self, encoded: Any, hint: str, text: str, to_beat: float) -> str | None:
        # No log probability is above zero, so a head start that doesn't reach is not worth scoring.
        near = {} if math.isinf(to_beat) else self.near_misses(text)
        if not any(start > to_beat for start in near.values()):
            return None
        scores = zip(near, self._score(encoded, hint, list(near)), strict=True)
        return likeliest({wording: score + near[wording] for wording, score in scores}, to_beat)

    def _encode(self, samples: Samples, *, whole: bool = False) -> Any:
        from ctranslate2 import StorageView

        silence = None if whole else self._silence
        needed = max(_SHORTEST_WINDOW, math.ceil(len(samples) / RATE + _PADDING))
        window = _FULL_WINDOW if silence is None else min(_FULL_WINDOW, needed)
        features = self._whisper.feature_extractor(np.pad(samples, (0, window * RATE - len(samples))))
        encoded = self._whisper.encode(features[:, : window * _FEATURES_PER_SECOND])
        if silence is None:
            return encoded
        rest = silence[:, window * _STEPS_PER_SECOND :: _SILENCE_STEP]
        return StorageView.from_array(np.concatenate([np.asarray(encoded), rest], axis=1))

    def _decode(self, encoded: Any, seconds: float, hint: str, beams: int, *, stamped: bool = False) -> Guess:
        prompt = [*self._prompt(hint), *[self._tokenizer.no_timestamps] * (not stamped)]
        cap = min(220, 12 + round((9 if stamped else 7) * seconds))
        (result,) = self._whisper.model.generate(
            encoded,
            [prompt],
            beam_size=beams,
            max_length=max(2 * cap, len(prompt) + cap),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens, until = result.sequences_ids[0], 0.0
        for index, token in enumerate(tokens):
            until = max(until, (token - self._tokenizer.timestamp_begin) / _STEPS_PER_SECOND)
            if until and until > seconds - _LAST_MOMENT:  # Whatever it writes after the sound has ended is a loop.
                tokens = tokens[: index + 1]
                break
        text = self._tokenizer.decode(tokens).strip()
        return Guess(text, result.scores[0], result.no_speech_prob, len(tokens) >= cap, len(tokens), until)

    def _score(self, encoded: Any, hint: str, texts: Sequence[str]) -> list[float]:
        """The log probability that Whisper would write each of these for the sound."""
        from ctranslate2 import Device, StorageView

        batch = np.repeat(np.asarray(encoded.to_device(Device.cpu)), len(texts), axis=0)
        tokens = [self._tokenizer.encode(" " + text) for text in texts]
        # Only the probabilities are wanted, so the alignment itself is given next to no frames.
        found = self._whisper.model.align(
            StorageView.from_array(batch), self._prompt(hint), tokens, 4, median_filter_width=1
        )
        return [float(np.log(np.maximum(each.text_token_probs, 1e-12)).sum()) for each in found]

    def _prompt(self, hint: str) -> list[int]:
        hinted = self._tokenizer.encode(" " + hint.strip())[:_HINT_TOKENS] if hint.strip() else []
        return list(self._whisper.get_prompt(self._tokenizer, hinted))
