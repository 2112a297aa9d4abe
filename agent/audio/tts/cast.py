"""Who gets which of the catalogue's voices."""

# Clearest first. The Facilitator talks most, so it gets the one that is both clear and brisk.
FACILITATOR_VOICE = "voice-kristin"
COMMENTATOR_VOICE = "voice-john"
LOW_VOICES = ("voice-bryce", "voice-norman")
HIGH_VOICES = ("voice-ljspeech",)
FIRST_VOICES = (FACILITATOR_VOICE, LOW_VOICES[0], HIGH_VOICES[0])
"""Enough for any practice Duel. The rest are fetched when a cast needs them."""
