"""The program around the rules: audio, dialogue, games, storage, screens and the loop that joins them."""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
