"""One Piper voice."""

import json
import os
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from agent.audio.devices import Samples
from agent.audio.tts.espeak_data import readable
from agent.audio.tts.noises import Phonemes, with_noises
from agent.audio.tts.wording import pieces
from agent.models.heap import give_back_memory

PAUSE_SECONDS = 0.15
_VOLUME = 0.8  # Resampling overshoots a signal that is already at full scale.
# Working memory grows with a piece's length. After one longer than this it is given back, though that takes time.
_LONG = 40  # phonemes
_MARGINS = 0.01, 0.07  # seconds. The first is a delay to every reply.
_LONGEST_SOUND, _LONGEST_PHONEME = 1.0, 0.1  # seconds, at nearly twice what speech takes
_SILENCE = " " * 10
_first_use = threading.Lock()


class Abandoned(Exception):
    """The synthesis was called off."""


class Attempt:
    """Lets another thread call off a synthesis, which then stops within a few milliseconds."""

    def __init__(self) -> None:
        import onnxruntime

        self.options = onnxruntime.RunOptions()
        self.options.log_severity_level = 4  # Stopping is logged as an error.

    def abandon(self) -> None:
        self.options.terminate = True


class Synthesiser:
    def __init__(self, path: Path) -> None:
        from piper import PiperConfig, PiperVoice
        from piper.phonemize_espeak import ESPEAK_DATA_DIR

        config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_text(encoding="utf-8")))
        self._piper = PiperVoice(session=_session(path), config=config, espeak_data_dir=readable(ESPEAK_DATA_DIR))
        give_back_memory()
        self.rate: int = config.sample_rate
        self.pace = 1.0
        """For `speak`. Below 1 is slower."""

    def speak(self, text: str) -> Samples:
        """The whole text as mono samples at `rate`."""
        pause = np.zeros(round(PAUSE_SECONDS * self.rate), np.float32)
        parts = [part for piece in pieces(text) for part in (pause, self.speak_piece(piece, self.pace))]
        return np.concatenate(parts[1:] or [pause[:0]])

    def speak_piece(self, piece: str, pace: float = 1.0, attempt: Attempt | None = None) -> Samples:
        """One of `pieces`, without the silence that Piper leaves at each end."""
        chunks = [self._steady(each, pace, attempt or Attempt()) for each in self.phonemes(piece) if each]
        samples = np.concatenate([np.zeros(0, np.float32), *chunks])
        audible = np.flatnonzero(np.abs(samples) > 0.01)
        if not audible.size:
            return samples[:0]
        before, after = (round(seconds * self.rate) for seconds in _MARGINS)
        return np.asarray(samples[max(0, audible[0] - before) : audible[-1] + after] * _VOLUME, np.float32)

    def phonemes(self, piece: str) -> Phonemes:
        """What is said for one of `pieces`, sentence by sentence."""
        return with_noises(piece, self._piper.phonemize)

    def _steady(self, phonemes: list[str], pace: float, attempt: Attempt) -> Samples:
        """A voice may babble for seconds on a lone "Ha!". Given silence to fill, it mostly doesn't."""
        sound = self._sound(phonemes, pace, attempt)
        if len(sound) / self.rate * pace < _LONGEST_SOUND + _LONGEST_PHONEME * len(phonemes):
            return sound
        return min(sound, self._sound([*phonemes, *_SILENCE], pace, attempt), key=len)

    def _sound(self, phonemes: list[str], pace: float, attempt: Attempt) -> Samples:
        """As Piper's own `synthesize`, which can't be called off."""
        config, ids = self._piper.config, self._piper.phonemes_to_ids(phonemes)
        inputs = {
            "input": np.array([ids], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array([config.noise_scale, config.length_scale / pace, config.noise_w_scale], np.float32),
        }
        if config.num_speakers > 1:
            inputs["sid"] = np.zeros(1, np.int64)
        if len(phonemes) > _LONG:
            attempt.options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        try:
            sound = self._piper.session.run(None, inputs, attempt.options)[0].ravel()
        except Exception as error:  # onnxruntime's errors share no narrower base.
            if attempt.options.terminate:
                raise Abandoned from error
            raise
        if len(phonemes) > _LONG:
            give_back_memory()
        return np.asarray(sound / max(1e-8, np.abs(sound).max()), np.float32)


def _session(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # Piper's own loader leaves threads spinning on cores that Whisper and the language model need.
    options.intra_op_num_threads = min(2, os.cpu_count() or 1)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Optimising takes most of the time of a load, and makes these voices no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # Each voice would otherwise keep 100 MB of working memory, and as much again for each plan of how to use it.
    options.enable_mem_pattern = False
    with _first_use:
        _share_working_memory()
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def _share_working_memory() -> None:
    import onnxruntime as ort

    arena = ort.OrtMemoryInfo("Cpu", ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, ort.OrtMemType.DEFAULT)
    ort.create_and_register_allocator(arena, None)
