"""The program around the rules: audio, dialogue, games, storage, screens and the loop that joins them."""

import os
import sys

# ONNX Runtime reports its use to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
# Whisper's matrix library would keep buffers for each length of speech.
os.environ.setdefault("MKL_DISABLE_FAST_MM", "1")
# Hearing, speech and the language model need a C++ runtime that a new Windows lacks. msvc-runtime puts one here.
if sys.platform == "win32":
    os.add_dll_directory(sys.prefix)
