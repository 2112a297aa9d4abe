"""Plugs devices into a room's sound server, and pulls them out."""

import subprocess


class Sockets:
    def __init__(self, room):
        self._env, self._modules = room.env, {}

    def pactl(self, *words):
        return subprocess.run(["pactl", *words], env=self._env, check=True, capture_output=True, text=True).stdout

    def plug_microphone(self, name):
        """It hears the room."""
        settings = f"source_name={name.lower()}", f"source_properties=device.description={name}"
        self._modules[name] = self.pactl("load-module", "module-remap-source", "master=room.monitor", *settings)

    def plug_speaker(self, name, rate=48000):
        settings = f"sink_name={name.lower()}", f"sink_properties=device.description={name}", f"rate={rate}"
        self._modules[name] = self.pactl("load-module", "module-null-sink", "norewinds=1", *settings)

    def unplug(self, name):
        self.pactl("unload-module", self._modules.pop(name).strip())
