"""Choosing and testing the microphone and the speaker, on the home page."""

import asyncio
import time
from dataclasses import replace

from agent.app.device_choice import chosen_devices, device_names
from agent.app.peripherals import Peripherals
from agent.dialogue.player_requests import line
from agent.session.players.support import SafetyWatch
from agent.storage.errors import BadInput
from agent.threads import in_daemon_thread
from agent.ui.web.home import DeviceChoice, Sound

_TO_SPEAK, _TO_GO_ON = 60.0, 8.0  # seconds that a test waits for its first words, and for more


class SoundCheck:
    def __init__(self, peripherals: Peripherals) -> None:
        self._peripherals, self._audio = peripherals, peripherals.audio
        self._microphones: tuple[str, ...] = ()
        self._speakers: tuple[str, ...] = ()
        self._testing_until, self._heard = 0.0, ""

    def state(self) -> Sound | None:
        if self._peripherals.options.typed:
            return None
        audio, equipment = self._audio, self._audio.equipment
        return Sound(
            DeviceChoice(self._microphones, equipment.microphone or "", audio.has_microphone),
            DeviceChoice(self._speakers, equipment.speaker or "", audio.has_voice),
            opening=not self._peripherals.opened.done(),
            level=round(audio.level, 1) if self._testing else None,
            heard=self._heard,
        )

    async def look(self) -> None:
        """For devices that have been plugged in."""
        self._heard = ""
        if not self._peripherals.options.typed:
            await asyncio.shield(self._peripherals.opened)
            found = await in_daemon_thread(lambda: (device_names("input"), device_names("output")))
            self._microphones, self._speakers = found

    async def choose(self, noun: str, name: str) -> None:
        """With any other noun, the same devices are tried again."""
        if not (state := self.state()) or state.opening:
            raise BadInput("The sound is still being got ready." if state else "This game was started without sound.")
        given = (name if noun == each else None for each in ("microphone", "speaker"))
        try:
            found = dict(zip(("microphone", "speaker"), chosen_devices(*given, remember=True), strict=True))
        except BadInput as fault:
            raise BadInput(str(fault).removeprefix(f"--{noun}: ")) from None
        now = self._audio.equipment
        microphone = found["microphone"] if noun == "microphone" else now.microphone
        speaker = found["speaker"] if noun == "speaker" else now.speaker
        self._peripherals.reopen(replace(now, microphone=microphone, speaker=speaker))
        self._looking = asyncio.create_task(self._listen_again())

    async def _listen_again(self) -> None:
        await self.look()
        self._audio.attend(SafetyWatch())

    def test(self, noun: str) -> None:
        if noun == "speaker":
            self._audio.say(line("speaker_test"))
        else:
            self._audio.hush()
            self._audio.attend(SafetyWatch())
            self._testing_until, self._heard = time.monotonic() + _TO_SPEAK, ""

    def take(self, words: str) -> bool:
        """Whether they were said for the test, and so choose nothing."""
        if testing := self._testing:
            self._testing_until, self._heard = time.monotonic() + _TO_GO_ON, words
        return testing

    @property
    def _testing(self) -> bool:
        return time.monotonic() < self._testing_until
