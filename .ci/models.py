"""Fetches the models that the real tests use, so that none of them waits for a download."""

from agent.models.catalogue import FIRST_VOICES
from agent.models.store import prepare

if __name__ == "__main__":
    voices = (*FIRST_VOICES, "voice-bryce", "voice-kristin", "voice-john")
    meaning = ("minilm", "minilm-weights", "mpnet", "deberta-base")
    for name in ("whisper-base.en", "whisper-small.en", "segmentation", *voices, *meaning, "smollm2-135m"):
        prepare(name)
