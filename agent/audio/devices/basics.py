"""The terms that every way of reaching a device has in common."""

import re
import sys
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
Kind = Literal["input", "output"]

BLOCK_SECONDS = 0.02
# Callbacks wait their turn for the interpreter, so the device needs a few blocks in hand.
BUFFER_SECONDS = 0.06

NOUNS: dict[Kind, str] = {"input": "microphone", "output": "speaker"}
PERMISSION = {
    "darwin": "allow this terminal in System Settings, under Privacy and Security, then Microphone",
    "win32": "allow desktop apps in Settings, under Privacy and security, then Microphone",
}.get(sys.platform, "check that the right input is chosen in your sound settings")


class SoundUnavailable(Exception):
    """A sound device can't be used. The message is one line that gives the cause and the fix."""


@dataclass(frozen=True)
class Device:
    name: str
    address: str | int  # a sound server's name for it, or PortAudio's number
    rate: int = field(default=48_000, compare=False)
    default: bool = field(default=False, compare=False)
    monitor: bool = field(default=False, compare=False)  # an input that only repeats an output
    muted: bool = field(default=False, compare=False)  # Only a sound server tells.
    feeds: tuple[str, ...] = field(default=(), compare=False)  # the outputs that a virtual one passes its sound to

    @property
    def served(self) -> bool:
        """Whether it belongs to PulseAudio or PipeWire."""
        return isinstance(self.address, str)

    @property
    def label(self) -> str:
        """The name without ALSA's numbers, which change when it is plugged in again and can't be said.

        >>> Device("Yeti: USB Audio (hw:1,0)", 4).label
        'Yeti: USB Audio'
        """
        return re.sub(r" \(hw:\d+,\d+\)$", "", self.name)

    def same_as(self, other: "Device") -> bool:
        return self.address == other.address if self.served else self.label == other.label
