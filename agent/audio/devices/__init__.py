"""What hearing and speaking share: finding a device, opening it, and keeping it open."""

from agent.audio.devices.basics import BLOCK_SECONDS, Device, Kind, Samples, SoundUnavailable
from agent.audio.devices.devices import find_device, list_devices
from agent.audio.devices.streams import portaudio

__all__ = ["BLOCK_SECONDS", "Device", "Kind", "Samples", "SoundUnavailable", "find_device", "list_devices", "portaudio"]
