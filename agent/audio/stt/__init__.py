"""From sound to text: the microphone, voice detection and Whisper."""
