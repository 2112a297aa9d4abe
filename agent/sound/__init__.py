"""What hearing and speaking share: finding a device, opening it, and keeping it open."""

from agent.sound.basics import BLOCK_SECONDS, Device, Kind, Samples, SoundUnavailable
from agent.sound.devices import find_device, list_devices
from agent.sound.streams import portaudio

__all__ = ["BLOCK_SECONDS", "Device", "Kind", "Samples", "SoundUnavailable", "find_device", "list_devices", "portaudio"]
