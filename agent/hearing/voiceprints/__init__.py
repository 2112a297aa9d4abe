"""Who is speaking, among the voices that were enrolled."""

from agent.hearing.voiceprints.features import VoiceSample, sample_of
from agent.hearing.voiceprints.recognising import ENOUGH_SECONDS, Voiceprints

__all__ = ["ENOUGH_SECONDS", "VoiceSample", "Voiceprints", "sample_of"]
