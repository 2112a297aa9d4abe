"""What to hear and speak with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.audio.stt.model_choice import Size


@dataclass(frozen=True)
class Equipment:
    """Devices go by part of their name. None is the default."""

    microphone: str | None = None
    speaker: str | None = None
    headphones: str | None = None
    whisper: "Size" = "auto"
    interrupting: bool = True
    phones: bool = False
