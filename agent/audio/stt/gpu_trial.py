"""The child process in which `choosing` tries a decode on the GPU."""

from pathlib import Path

from agent.models.child import Parent


def main() -> None:
    parent = Parent(niceness=10)
    from ctranslate2 import get_cuda_device_count

    from agent.audio.stt.whisper import Transcriber

    if there := get_cuda_device_count() > 0:
        Transcriber(Path(parent.request["folder"]), "cuda").trial()
    parent.send(works=there)


if __name__ == "__main__":
    main()
