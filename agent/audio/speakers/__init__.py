"""Who is speaking, among the voices that were enrolled."""

from agent.audio.speakers.features import VoiceSample, sample_of
from agent.audio.speakers.recognition import ENOUGH_SECONDS, Voiceprints
from agent.audio.speakers.takes import ways_in

__all__ = ["ENOUGH_SECONDS", "VoiceSample", "Voiceprints", "sample_of", "ways_in"]
