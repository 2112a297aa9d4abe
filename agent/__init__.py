"""The program around the rules: audio, dialogue, games, storage, screens and the loop that joins them."""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# Whisper's matrix library would keep buffers for each length of speech.
os.environ.setdefault("MKL_DISABLE_FAST_MM", "1")
