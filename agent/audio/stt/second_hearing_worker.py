"""The child process of `SecondHearing`."""

import base64
import os
from pathlib import Path

from agent.models.child import Parent


def main() -> None:
    parent = Parent(niceness=19)
    # Slow, so they wait until our priority is low.
    import numpy as np

    from agent.audio.stt.whisper import Transcriber
    from agent.models.heap import give_back_memory

    transcriber, loaded = None, ""
    while request := parent.later_requests.get():
        if not transcriber or request["folder"] != loaded:
            transcriber, loaded = None, request["folder"]  # Both at once might not fit.
            transcriber = Transcriber(Path(loaded), threads=min(4, max(1, (os.cpu_count() or 1) // 2)), idle=True)
        lines = [np.frombuffer(base64.b64decode(sound), np.float16).astype(np.float32) for sound in request["sounds"]]
        parent.send(texts=transcriber.transcribe_together(lines, request["hint"]))
        del request, lines
        give_back_memory()


if __name__ == "__main__":
    main()
