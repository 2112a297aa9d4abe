"""What hearing and speaking share: finding a device, opening it, and keeping it open."""

from agent.sound.basics import BLOCK_SECONDS, BUFFER_SECONDS, Device, Kind, Samples, SoundUnavailable
from agent.sound.devices import find_device, list_devices
from agent.sound.streams import close_stream, default_device, open_stream, portaudio

__all__ = [
    "BLOCK_SECONDS",
    "BUFFER_SECONDS",
    "Device",
    "Kind",
    "Samples",
    "SoundUnavailable",
    "close_stream",
    "default_device",
    "find_device",
    "list_devices",
    "open_stream",
    "portaudio",
]
