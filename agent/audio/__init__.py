"""Sound: devices, speech to text, text to speech, and who is speaking."""
