"""The microphone and the voice, either of which may be missing."""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from agent.audio.phones.inbox import Phones
from agent.audio.stt.talk_buttons import Holders
from agent.language.address import hinted
from agent.models.catalogue import FACILITATOR_VOICE, FIRST_VOICES
from agent.models.store import ModelUnavailable, prepare
from agent.storage.entries import CHIME, Entry, Heard, Line
from agent.storage.settings import Comforts
from agent.storage.text import tidy
from agent.threads import started

if TYPE_CHECKING:
    from agent.audio.speakers import VoiceSample
    from agent.audio.stt.model_choice import Size
    from agent.audio.stt.recogniser import Recogniser, Utterance
    from agent.audio.stt.whisper import Transcriber
    from agent.audio.tts.headphones import Headphones
    from agent.audio.tts.voice import Voice

_LAST_WORDS_SECONDS = 3.0
_PAUSE, _PAUSE_DICTATING = 0.8, 1.4  # seconds that end a turn; people stop to think when making something up

Fetch = Callable[[str], Path]
OnHeard = Callable[[Heard, "VoiceSample"], None]


@dataclass(frozen=True)
class Equipment:
    """Devices go by part of their name. None is the default."""

    microphone: str | None = None
    speaker: str | None = None
    headphones: str | None = None
    whisper: "Size" = "auto"
    interrupting: bool = True


class Attention(Protocol):
    """What the recogniser asks of whoever is listening, from its own threads."""

    def is_command(self, text: str) -> bool: ...

    def is_urgent(self, text: str) -> bool: ...

    def is_interruption(self, text: str) -> bool: ...

    def near_misses(self, text: str) -> Mapping[str, float]: ...

    def patience_for(self, sample: "VoiceSample") -> float | None: ...


class Audio:
    """Deaf and mute until opened. A typed game never opens it, and so never loads the audio stack."""

    def __init__(self, notice: Callable[[str], None], equipment: Equipment | None = None) -> None:
        self._notice, self._equipment = notice, equipment or Equipment()
        self._comforts, self._holders = Comforts(), Holders()
        self.phones = Phones()
        self._recogniser: Recogniser | None = None
        self._transcriber: Transcriber | None = None
        self._voice: Voice | None = None
        self._headphones: Headphones | None = None
        self._attended = self._explained = False
        self._voice_of: Mapping[str, str] = {}
        self._sent_for: set[str] = set(FIRST_VOICES)

    def open(self, fetch: Fetch, on_heard: OnHeard, on_interrupt: Callable[[], None]) -> None:
        """Blocks while models are fetched and loaded. What fails is said in one line, and play goes on without it."""
        from agent.audio.devices import SoundUnavailable

        troubles: dict[str, list[str]] = {}
        attempts: dict[str, Callable[[], None]] = {
            "type your lines": lambda: self._open_ears(fetch, on_heard, on_interrupt),
            "read mine": started(lambda: self._open_voice(fetch)).result,
        }
        for lost, attempt in attempts.items():
            try:
                attempt()
            except (SoundUnavailable, ModelUnavailable) as trouble:
                troubles.setdefault(str(trouble), []).append(lost)
        self.adjust(self._comforts)
        if troubles:
            instead = " and ".join(lost for losses in troubles.values() for lost in losses)
            self.trouble(f"{next(iter(troubles))} For now, {instead}.")

    def attend(self, attention: Attention) -> None:
        """Whatever was said before now is dropped."""
        if (recogniser := self._recogniser) and self._transcriber:
            from agent.audio.speakers import sample_of

            recogniser.is_complete, recogniser.is_urgent = attention.is_command, attention.is_urgent
            recogniser.is_interruption = attention.is_interruption
            recogniser.patience_for = lambda samples: attention.patience_for(sample_of(samples))
            self._transcriber.near_misses = attention.near_misses
        self._attended = True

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
        if not (recogniser := self._recogniser):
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
        if not self._recogniser or not self._holders.change(player, down=down):
            return False
        if down:
            self.hush()
        self._recogniser.push(down)
        if self._voice:
            self._voice.blip("open" if down else "close")
        return True

    @property
    def holder(self) -> str | None:
        return self._holders.current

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
    def hears_phones(self) -> bool:
        return self.listening

    @property
    def has_microphone(self) -> bool:
        """Whether this computer has one of its own."""
        return self.listening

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
        self._voice_of = voices
        if self._recogniser:
            self._recogniser.hint = hinted(hint)
            self._recogniser.patience = _PAUSE_DICTATING if dictating else _PAUSE
        for name in set(voices.values()) - self._sent_for if self._voice else ():
            self._sent_for.add(name)
            threading.Thread(target=self._send_for, args=(name,), daemon=True).start()

    def say(self, line: Line) -> None:
        if self._voice and line.sound == CHIME:
            self._voice.ring()
        elif self._voice and self.has_voice:
            self._voice.say(line.text, self._voice_of.get(line.speaker, FACILITATOR_VOICE))
            if line.sound:
                self._voice.play(Path(line.sound))

    def begin(self, words: str, speaker: str) -> bool:
        """Say the start of a line that is still being made up. False if there is no voice."""
        if self._voice and self.has_voice:
            self._voice.begin(words, self._voice_of.get(speaker, FACILITATOR_VOICE))
        return self.has_voice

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
        if self._recogniser:
            self._recogniser.close()
        if self._headphones:
            self._headphones.close()
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while gently and self.speaking and time.monotonic() < deadline:
            time.sleep(0.05)
        if self._voice:
            self._voice.close()

    def _open_ears(self, fetch: Fetch, on_heard: OnHeard, on_interrupt: Callable[[], None]) -> None:
        from agent.audio.devices import find_device
        from agent.audio.speakers import sample_of
        from agent.audio.stt.microphone import Microphone
        from agent.audio.stt.model_choice import open_transcriber
        from agent.audio.stt.recogniser import Recogniser

        def on_utterance(utterance: "Utterance") -> None:
            if self._attended:
                speaker = self._holders.during(utterance.started, utterance.ended) if utterance.pushed else None
                heard = Heard(text=tidy(utterance.text), speaker=speaker, source="microphone", pushed=utterance.pushed)
                on_heard(heard, sample_of(utterance.samples))

        find_device("input", self._equipment.microphone)  # Before any download.
        self._transcriber = open_transcriber(fetch, self._equipment.whisper, self._notice)
        recogniser = Recogniser(
            self._transcriber,
            on_utterance=on_utterance,
            on_trouble=self.trouble,
            voice_sounded=lambda at: self._voice is not None and self._voice.sounded(at),
        )
        recogniser.on_interrupt, recogniser.interrupting = on_interrupt, self._equipment.interrupting
        recogniser.own_words = lambda: self._voice.lately() if self._voice else ""
        recogniser.mode = "muted"  # until it is adjusted
        recogniser.start(Microphone(self._equipment.microphone, self.trouble))
        self._recogniser = recogniser

    def _open_voice(self, fetch: Fetch) -> None:
        from agent.audio.devices import find_device
        from agent.audio.tts.playback import Playback
        from agent.audio.tts.voice import Voice

        find_device("output", self._equipment.speaker)
        files = {name: fetch(name) for name in FIRST_VOICES}
        voice = Voice(
            files,
            on_trouble=self._notice,
            hold_while=lambda: self.hearing_someone,
            decoding=lambda: self._recogniser is not None and self._recogniser.decoding,
        )
        speaker = Playback(name=self._equipment.speaker, on_trouble=self._notice)
        speaker.on_played = lambda block, rate, at: (
            self._recogniser.played(block, rate, at) if self._recogniser else None
        )
        voice.start(speaker)
        self._voice = voice
        self._open_headphones(voice)

    def _open_headphones(self, voice: "Voice") -> None:
        from agent.audio.devices import SoundUnavailable
        from agent.audio.tts.headphones import Headphones

        self._headphones = Headphones(voice.first, self._equipment.headphones, self._notice)
        if self._equipment.headphones:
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
