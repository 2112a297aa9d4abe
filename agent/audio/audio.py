"""The microphone and the voice, either of which may be missing."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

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
    from agent.audio.devices import Samples
    from agent.audio.speakers import Voiceprints, VoiceSample
    from agent.audio.speakers.changes import Changes
    from agent.audio.stt.model_choice import Size
    from agent.audio.stt.recogniser import Recogniser, Utterance
    from agent.audio.stt.second_hearing import Rewording, SecondHearing
    from agent.audio.stt.whisper import Transcriber
    from agent.audio.tts.headphones import Headphones
    from agent.audio.tts.voice import Voice

_LAST_WORDS_SECONDS = 3.0
_PAUSE, _PAUSE_DICTATING = 0.8, 1.4  # seconds that end a turn; people stop to think when making something up

Fetch = Callable[[str], Path]


class Listeners(NamedTuple):
    """Each is called from a thread of the ears'."""

    on_heard: Callable[[Heard, "VoiceSample | None", tuple[float, float], "Samples"], None]
    on_reheard: Callable[[Sequence["Rewording"]], None]
    on_interrupt: Callable[[], None]


@dataclass(frozen=True)
class Equipment:
    """Devices go by part of their name. None is the default."""

    microphone: str | None = None
    speaker: str | None = None
    headphones: str | None = None
    whisper: "Size" = "auto"
    interrupting: bool = True
    phones: bool = False


class Attention(Protocol):
    """What the recogniser asks of whoever is listening, from its own threads."""

    def is_command(self, text: str) -> bool: ...

    def is_urgent(self, text: str) -> bool: ...

    def is_interruption(self, text: str) -> bool: ...

    def near_misses(self, text: str) -> Mapping[str, float]: ...

    def patience_for(self, sample: "VoiceSample") -> float | None: ...

    def patience_of(self, player: str) -> float | None: ...

    @property
    def prints(self) -> "Voiceprints | None": ...

    @property
    def alone(self) -> bool: ...


class Audio:
    """Deaf and mute until opened. A typed game never opens it, and so never loads the audio stack."""

    def __init__(self, notice: Callable[[str], None], equipment: Equipment | None = None) -> None:
        self._notice, self._equipment = notice, equipment or Equipment()
        self._comforts, self._holders = Comforts(), Holders()
        self.phones = Phones()
        self._recogniser: Recogniser | None = None
        self._transcriber: Transcriber | None = None
        self._changes: Changes | None = None
        self._second_hearing: SecondHearing | None = None
        self._began: float | None = None  # listening, by the monotonic clock
        self.has_microphone = False
        """Whether this computer has one of its own."""
        self._voice: Voice | None = None
        self._headphones: Headphones | None = None
        self._explained = False
        self._voice_of: Mapping[str, str] = {}
        self._sent_for: set[str] = set(FIRST_VOICES)

    def open(self, fetch: Fetch, listeners: Listeners) -> None:
        """Blocks while models are fetched and loaded. What fails is said in one line, and play goes on without it."""
        from agent.audio.devices import SoundUnavailable

        troubles: dict[str, list[str]] = {}
        attempts: dict[str, Callable[[], None]] = {
            "type your lines": lambda: self._open_ears(fetch, listeners),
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
            recogniser.patience_of = attention.patience_of
            if changes := self._changes:
                recogniser.change = lambda samples: None if attention.alone else changes.first(samples, attention.prints)
        self._began = time.monotonic()

    def hear_again(self, position: int, text: str, sound: "Samples", hint: str) -> None:
        """Have a line of talk written down more carefully, in idle time."""
        if self._second_hearing:
            self._second_hearing.hint = hint
            self._second_hearing.add(position, text, sound)

    def hear_again_only(self, stands: Callable[[int, str], bool]) -> None:
        if self._second_hearing:
            self._second_hearing.keep_only(stands)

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
        if not (self._recogniser and self.has_microphone) or not self._holders.change(player, down=down):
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
    def seconds(self) -> float:
        """Since listening began."""
        return 0.0 if self._began is None else time.monotonic() - self._began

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
        if self._second_hearing:
            self._second_hearing.close()
        if self._headphones:
            self._headphones.close()
        deadline = time.monotonic() + _LAST_WORDS_SECONDS
        while gently and self.speaking and time.monotonic() < deadline:
            time.sleep(0.05)
        if self._voice:
            self._voice.close()

    def _open_ears(self, fetch: Fetch, listeners: Listeners) -> None:
        from agent.audio.devices import SoundUnavailable, find_device
        from agent.audio.speakers import sample_of
        from agent.audio.speakers.changes import Changes
        from agent.audio.stt.listener import NoMicrophone, SoundSource
        from agent.audio.stt.microphone import Microphone
        from agent.audio.stt.model_choice import open_transcriber, second_model
        from agent.audio.stt.recogniser import Recogniser
        from agent.audio.stt.second_hearing import SecondHearing

        def on_utterance(utterance: "Utterance") -> None:
            if (began := self._began) is None:
                return
            started, ended, phone = utterance.started, utterance.ended, utterance.microphone
            speaker = phone or (self._holders.during(started, ended) if utterance.pushed else None)
            heard = Heard(text=tidy(utterance.text), speaker=speaker, source="microphone", pushed=utterance.pushed)
            span = max(0.0, started - began), max(0.0, ended - began)
            listeners.on_heard(heard, None if phone else sample_of(utterance.samples), span, utterance.samples)

        equipment = self._equipment
        if not equipment.phones:
            find_device("input", equipment.microphone)  # Before any download.
        self._transcriber = open_transcriber(fetch, equipment.whisper, self._notice)
        try:
            self._changes = Changes(fetch)
        except ModelUnavailable as trouble:
            self._notice(f"{trouble} For now, only a silence ends a line.")
        recogniser = Recogniser(
            self._transcriber,
            on_utterance=on_utterance,
            on_trouble=self.trouble,
            voice_sounded=lambda at: self._voice is not None and self._voice.sounded(at),
            phones=self.phones,
        )
        recogniser.on_interrupt, recogniser.interrupting = listeners.on_interrupt, equipment.interrupting
        recogniser.own_words = lambda: self._voice.lately() if self._voice else ""
        recogniser.mode = "muted"  # until it is adjusted
        try:
            microphone: SoundSource = Microphone(equipment.microphone, self.trouble)
            self.has_microphone = True
        except SoundUnavailable as trouble:
            if not equipment.phones:
                raise
            microphone = NoMicrophone()
            self._notice(f"{trouble} For now, I hear only through phones.")
        recogniser.start(microphone)
        self._recogniser = recogniser
        self._second_hearing = SecondHearing(
            lambda: second_model(equipment.whisper),
            busy=lambda: recogniser.busy,
            on_reheard=listeners.on_reheard,
            on_trouble=self._notice,
        )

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
