"""The microphone and the voice, either of which may be missing."""

import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from agent.audio.equipment import Equipment
from agent.audio.phones.inbox import Phones
from agent.language.address import hinted
from agent.models.catalogue import FACILITATOR_VOICE, FIRST_VOICES, RECAST
from agent.models.libraries import loading_libraries
from agent.models.store import ModelUnavailable, prepare
from agent.storage.entries import CHIME, Entry, Line
from agent.storage.settings import Comforts
from agent.threads import started

if TYPE_CHECKING:
    from agent.audio.devices import Samples
    from agent.audio.ears import Attention, Ears, Listeners
    from agent.audio.stt.recogniser import Recogniser
    from agent.audio.tts.headphones import Headphones
    from agent.audio.tts.voice import Voice

_LAST_WORDS_SECONDS = 3.0
_PAUSE, _PAUSE_DICTATING = 0.8, 1.4  # seconds that end a turn; people stop to think when making something up

Fetch = Callable[[str], Path]


class Audio:
    """Deaf and mute until opened. A typed game never opens it, and so never loads the audio stack."""

    def __init__(self, notice: Callable[[str], None], equipment: Equipment | None = None) -> None:
        self._notice, self.equipment = notice, equipment or Equipment()
        self._comforts, self.phones = Comforts(), Phones()
        self._ears: Ears | None = None
        self._voice: Voice | None = None
        self._headphones: Headphones | None = None
        self._explained = False
        self._voice_of: Mapping[str, str] = {}
        self._sent_for: set[str] = {FACILITATOR_VOICE}

    def open(self, fetch: Fetch, listeners: "Listeners") -> None:
        """Blocks while models are fetched and loaded. What fails is said in one line, and play goes on without it."""
        from agent.audio.devices import SoundUnavailable

        troubles: dict[str, list[str]] = {}
        attempts: dict[str, Callable[[], None]] = {
            "type your lines": lambda: self._open_ears(fetch, listeners),
            "read mine": started(lambda: self._open_voice(fetch)).result,
        }
        for lost, attempt in attempts.items():
            try:
                with loading_libraries():
                    attempt()
            except (SoundUnavailable, ModelUnavailable) as trouble:
                troubles.setdefault(str(trouble), []).append(lost)
        self.adjust(self._comforts)
        if troubles:
            instead = " and ".join(lost for losses in troubles.values() for lost in losses)
            self.trouble(f"{next(iter(troubles))} For now, {instead}.")

    def equip(self, equipment: Equipment) -> None:
        """Closes what is open, so that other devices can be."""
        self.close()
        self.equipment, self._ears, self._voice, self._headphones = equipment, None, None, None
        self._sent_for = {FACILITATOR_VOICE}

    def attend(self, attention: "Attention") -> None:
        if self._ears:
            self._ears.attend(attention)

    def hear_again(self, position: int, text: str, sound: "Samples", hint: str) -> None:
        """Have a line of talk written down more carefully, in idle time."""
        if self._ears:
            self._ears.second_hearing.hint = hint
            self._ears.second_hearing.add(position, text, sound)

    def hear_again_only(self, stands: Callable[[int, str], bool]) -> None:
        if self._ears:
            self._ears.second_hearing.keep_only(stands)

    def adjust(self, comforts: Comforts) -> None:
        if comforts.screen_reader and not self._comforts.screen_reader:
            self.hush()
        self._comforts = comforts
        if self._voice:
            self._voice.pace, self._voice.volume = comforts.pace, comforts.volume
        if self._recogniser:
            self._recogniser.mode = "muted" if comforts.muted else "push" if comforts.push_to_talk else "open"

    def trouble(self, text: str) -> None:
        """Said as well as shown, for whoever can't see the screen. Safe from any thread."""
        self._notice(text)
        self.say(Line(text=text))

    def tap(self, *, patient: bool) -> None:
        """The talk key. On an open microphone it is only for those who need longer."""
        if not (recogniser := self._recogniser) or not self.has_microphone:
            return
        if not recogniser.pushed and not self._comforts.push_to_talk:
            if not patient:
                return
            if recogniser.busy:  # They began without it, and have finished.
                recogniser.push(True)
        recogniser.push(starting := not recogniser.pushed)
        if self._voice:
            self._voice.blip("open" if starting else "close")

    def hold(self, player: str, *, down: bool) -> bool:
        """A phone's talk button, which says who is speaking. False if there is no microphone, or it is another's."""
        if not (self._ears and self.has_microphone) or not self._ears.holders.change(player, down=down):
            return False
        if down:
            self.hush()
        self._ears.recogniser.push(down)
        if self._voice:
            self._voice.blip("open" if down else "close")
        return True

    @property
    def holder(self) -> str | None:
        return self._ears.holders.current if self._ears else None

    def mark(self, entry: Entry) -> None:
        if self._voice and self._comforts.sounds and entry.heard:
            self._voice.blip("applied" if entry.outcome == "applied" else "heard")

    def status(self) -> str | float:
        """The microphone's level, or else what is happening instead."""
        if self._recogniser and self._recogniser.pushed:
            return "Listening (Enter finishes)"
        if self.speaking:
            return "Speaking (Enter stops me)"
        if not self._recogniser:
            return ""
        states = {"muted": "Muted (Enter unmutes)", "push": "Enter to talk"}
        return states.get(self._recogniser.mode) or self._recogniser.level

    @property
    def listening(self) -> bool:
        return self._recogniser is not None

    @property
    def seconds(self) -> float:
        """Since listening began."""
        return self._ears.seconds if self._ears else 0.0

    @property
    def has_microphone(self) -> bool:
        """Whether this computer has one of its own."""
        return self._ears is not None and self._ears.has_microphone

    @property
    def takes_phones(self) -> bool:
        return self.equipment.phones

    @property
    def level(self) -> float:
        return self._recogniser.level if self._recogniser else 0.0

    @property
    def has_voice(self) -> bool:
        return self._voice is not None and not self._comforts.screen_reader

    @property
    def speaking(self) -> bool:
        return self._voice is not None and self._voice.speaking

    @property
    def hearing_someone(self) -> bool:
        return self._recogniser is not None and self._recogniser.busy

    @property
    def busy(self) -> bool:
        return self.speaking or self.hearing_someone

    def expect(self, hint: str, voices: Mapping[str, str], *, dictating: bool) -> None:
        """The words that are likely to be heard next, and the voices that may have to speak."""
        self._voice_of = {speaker: RECAST.get(voice, voice) for speaker, voice in voices.items()}
        if self._recogniser:
            self._recogniser.hint = hinted(hint)
            self._recogniser.patience = _PAUSE_DICTATING if dictating else _PAUSE
        for name in set(self._voice_of.values()) - self._sent_for if self._voice else ():
            self._sent_for.add(name)
            threading.Thread(target=self._send_for, args=(name,), daemon=True).start()

    def say(self, line: Line) -> None:
        if self._voice and line.sound == CHIME:
            self._voice.ring()
        elif self._voice and self.has_voice:
            self._voice.say(line.text, self._voice_of.get(line.speaker, FACILITATOR_VOICE))
            if line.sound:
                self._voice.play(Path(line.sound))

    def prepare(self, line: Line) -> None:
        """Have the start of a likely line ready."""
        if self._voice and self.has_voice:
            self._voice.prepare(line.text, self._voice_of.get(line.speaker, FACILITATOR_VOICE), start_only=True)

    def whisper(self, text: str) -> bool:
        """Say it on the headphones only. False if there are none, and the first time a notice says why."""
        why = "Sound is off, so hands can't be read to headphones (--headphones NAME)."
        if self._headphones:
            from agent.audio.devices import SoundUnavailable

            try:
                self._headphones.say(text)
            except SoundUnavailable as trouble:
                why = str(trouble)
            else:
                return True
        if not self._explained:
            self._explained = True
            self.trouble(why)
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

    @property
    def _recogniser(self) -> "Recogniser | None":
        return self._ears.recogniser if self._ears else None

    def _open_ears(self, fetch: Fetch, listeners: "Listeners") -> None:
        from agent.audio.ears import Ears

        self._ears = Ears(
            self.equipment,
            fetch,
            listeners,
            phones=self.phones,
            notice=self._notice,
            trouble=self.trouble,
            voice_sounded=lambda at: self._voice is not None and self._voice.sounded(at),
            read_privately=lambda *span: self._headphones.readings.during(*span) if self._headphones else [],
        )
        self._ears.recogniser.own_words = lambda: self._voice.lately() if self._voice else ""

    def _open_voice(self, fetch: Fetch) -> None:
        from agent.audio.devices import find_device
        from agent.audio.tts.playback import Playback
        from agent.audio.tts.voice import Voice

        find_device("output", self.equipment.speaker)
        files = {name: fetch(name) for name in FIRST_VOICES}
        voice = Voice(
            files,
            on_trouble=self._notice,
            hold_while=lambda: self.hearing_someone,
            decoding=lambda: self._recogniser is not None and self._recogniser.decoding,
        )
        speaker = Playback(name=self.equipment.speaker, on_trouble=self._notice)
        speaker.on_played = lambda block, rate, at: (
            self._recogniser.played(block, rate, at) if self._recogniser else None
        )
        voice.start(speaker)
        self._voice = voice
        self._open_headphones(voice)

    def _open_headphones(self, voice: "Voice") -> None:
        from agent.audio.devices import SoundUnavailable
        from agent.audio.tts.headphones import Headphones

        self._headphones = Headphones(voice.first, self.equipment.headphones, self._notice)
        if self.equipment.headphones:
            try:
                self._headphones.find()
            except SoundUnavailable as trouble:
                self.trouble(str(trouble))

    def _send_for(self, name: str) -> None:
        assert self._voice
        try:
            self._voice.learn(name, prepare(name))
        except ModelUnavailable as trouble:
            self._notice(f"{trouble} My own voice stands in for it.")
