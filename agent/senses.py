"""The microphone and the voice, either of which may be missing."""

import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from agent.models.catalogue import DEFAULT_HEARING
from agent.models.store import ModelUnavailable, prepare
from agent.speaking.cast import FACILITATOR_VOICE, FIRST_VOICES
from agent.storage.entries import CHIME, Heard, Line
from agent.storage.text import tidy

if TYPE_CHECKING:
    from agent.hearing.ears import Ears
    from agent.speaking.headphones import Headphones
    from agent.speaking.voice import Voice

_LAST_WORDS_SECONDS = 3.0
_PAUSE, _PAUSE_DICTATING = 0.8, 1.4  # seconds that end a turn; people stop to think when making something up


class Senses:
    """Deaf and mute until opened. A typed game never opens it, and so never loads the audio stack."""

    def __init__(self, notice: Callable[[str], None], *, headphones: str | None = None) -> None:
        self._notice, self._headphones_name = notice, headphones
        self._ears: Ears | None = None
        self._voice: Voice | None = None
        self._headphones: Headphones | None = None
        self._explained = False
        self._voice_of: Mapping[str, str] = {}
        self._sent_for: set[str] = set(FIRST_VOICES)

    def open(
        self, fetch: Callable[[str], Path], on_heard: Callable[[Heard], None], is_command: Callable[[str], bool]
    ) -> None:
        """Blocks while models are fetched and loaded. What fails is said in one line, and play goes on without it."""
        from agent.sound import SoundUnavailable

        troubles: dict[str, list[str]] = {}
        attempts: dict[str, Callable[[], None]] = {
            "type your lines": lambda: self._open_ears(fetch, on_heard, is_command),
            "read mine": lambda: self._open_voice(fetch),
        }
        for lost, attempt in attempts.items():
            try:
                attempt()
            except (SoundUnavailable, ModelUnavailable) as trouble:
                troubles.setdefault(str(trouble), []).append(lost)
        if troubles:
            instead = " and ".join(lost for losses in troubles.values() for lost in losses)
            self._notice(f"{next(iter(troubles))} For now, {instead}.")

    @property
    def listening(self) -> bool:
        return self._ears is not None

    @property
    def has_voice(self) -> bool:
        return self._voice is not None

    @property
    def speaking(self) -> bool:
        return self._voice is not None and self._voice.speaking

    @property
    def hearing_someone(self) -> bool:
        return self._ears is not None and self._ears.busy

    @property
    def busy(self) -> bool:
        return self.speaking or self.hearing_someone

    @property
    def level(self) -> float | None:
        return self._ears.level if self._ears else None

    def expect(self, hint: str, voices: Mapping[str, str], *, dictating: bool) -> None:
        """The words that are likely to be heard next, and the voices that may have to speak."""
        self._voice_of = voices
        if self._ears:
            self._ears.hint = hint
            self._ears.patience = _PAUSE_DICTATING if dictating else _PAUSE
        for name in set(voices.values()) - self._sent_for if self._voice else ():
            self._sent_for.add(name)
            threading.Thread(target=self._send_for, args=(name,), daemon=True).start()

    def say(self, line: Line) -> None:
        if self._voice and line.sound == CHIME:
            self._voice.ring()
        elif self._voice:
            self._voice.say(line.text, self._voice_of.get(line.speaker, FACILITATOR_VOICE))
            if line.sound:
                self._voice.play(Path(line.sound))

    def whisper(self, text: str) -> bool:
        """Say it on the headphones only. False if there are none, and the first time a notice says why."""
        why = "Sound is off, so hands can't be read to headphones (--headphones NAME)."
        if self._headphones:
            from agent.sound import SoundUnavailable

            try:
                self._headphones.say(text)
            except SoundUnavailable as trouble:
                why = str(trouble)
            else:
                return True
        if not self._explained:
            self._explained = True
            self._notice(why)
        return False

    def hush(self) -> None:
        if self._headphones:
            self._headphones.hush()
        if self._voice:
            self._voice.hush()

    def close(self, *, gently: bool = False) -> None:
        if self._ears:
            self._ears.close()
        if self._headphones:
            self._headphones.close()
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while gently and self.speaking and time.monotonic() < deadline:
            time.sleep(0.05)
        if self._voice:
            self._voice.close()

    def _open_ears(
        self, fetch: Callable[[str], Path], on_heard: Callable[[Heard], None], is_command: Callable[[str], bool]
    ) -> None:
        from agent.hearing.ears import Ears
        from agent.hearing.whisper import Transcriber
        from agent.sound import default_device

        default_device("input")  # Before any download.
        ears = Ears(
            Transcriber(fetch(DEFAULT_HEARING)),
            on_utterance=lambda utterance: on_heard(Heard(text=tidy(utterance.text), source="microphone")),
            on_trouble=self._notice,
            voice_sounded=lambda at: self._voice is not None and self._voice.sounded(at),
        )
        ears.is_complete = is_command
        ears.start()
        self._ears = ears

    def _open_voice(self, fetch: Callable[[str], Path]) -> None:
        from agent.sound import default_device
        from agent.speaking.voice import Voice

        default_device("output")
        files = {name: fetch(name) for name in FIRST_VOICES}
        voice = Voice(files, on_trouble=self._notice, hold_while=lambda: self.hearing_someone)
        voice.start()
        self._voice = voice
        self._open_headphones(voice)

    def _open_headphones(self, voice: "Voice") -> None:
        from agent.sound import SoundUnavailable
        from agent.speaking.headphones import Headphones

        self._headphones = Headphones(voice.first, self._headphones_name, self._notice)
        if self._headphones_name:
            try:
                self._headphones.find()
            except SoundUnavailable as trouble:
                self._notice(str(trouble))

    def _send_for(self, name: str) -> None:
        assert self._voice
        try:
            self._voice.learn(name, prepare(name))
        except ModelUnavailable as trouble:
            self._notice(f"{trouble} My own voice stands in for it.")
