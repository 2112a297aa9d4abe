"""From text to sound: Piper voices and playback."""
