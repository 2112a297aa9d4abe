import numpy as np
import pytest
import soxr

from agent.audio.stt.detector import RATE
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare


@pytest.fixture(scope="session")
def transcriber():
    return Transcriber(prepare("whisper-base"))


@pytest.fixture
def spoken():
    """Text as a player's speech, at 16 kHz, with a moment of silence on each side."""
    import onnxruntime

    # Piper draws noise for every line. Seeded, a test hears the same speech on each run.
    onnxruntime.set_seed(1)
    synthesiser = Synthesiser(prepare("voice-bryce"))
    return lambda text: np.pad(soxr.resample(synthesiser.speak(text), synthesiser.rate, RATE), RATE // 4)
