"""All that hears: the microphones, both hearings of the words, and whose each line is."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from agent.audio.devices import Samples, SoundUnavailable, find_device
from agent.audio.equipment import Equipment
from agent.audio.phones.inbox import Phones
from agent.audio.readings import without
from agent.audio.speakers import Voiceprints, VoiceSample, sample_of
from agent.audio.speakers.changes import Changes
from agent.audio.stt.listener import NoMicrophone, SoundSource
from agent.audio.stt.microphone import Microphone
from agent.audio.stt.model_choice import open_transcriber, second_model
from agent.audio.stt.recogniser import Recogniser, Utterance
from agent.audio.stt.second_hearing import Rewording, SecondHearing
from agent.audio.stt.talk_buttons import Holders
from agent.models.store import ModelUnavailable
from agent.storage.entries import Heard
from agent.storage.text import tidy

_LONGEST_LINE = 30.0  # seconds


class Listeners(NamedTuple):
    """Each is called from a thread of the ears'."""

    on_heard: Callable[[Heard, VoiceSample | None, tuple[float, float], Samples | None], None]
    on_reheard: Callable[[Sequence[Rewording]], None]
    on_interrupt: Callable[[], None]
    on_heard_so_far: Callable[[Heard], None] = lambda _heard: None


class Attention(Protocol):
    """What the recogniser asks of whoever is listening, from its own threads."""

    def is_command(self, text: str) -> bool: ...

    def is_urgent(self, text: str) -> bool: ...

    def is_interruption(self, text: str) -> bool: ...

    def near_misses(self, text: str) -> Mapping[str, float]: ...

    def patience_for(self, sample: VoiceSample) -> float | None: ...

    def patience_of(self, player: str) -> float | None: ...

    @property
    def prints(self) -> Voiceprints | None: ...

    @property
    def alone(self) -> bool: ...


class Ears:
    """They open muted. Raises `SoundUnavailable` or `ModelUnavailable`. A `trouble` is said as well as shown."""

    def __init__(
        self,
        equipment: Equipment,
        fetch: Callable[[str], Path],
        listeners: Listeners,
        *,
        phones: Phones,
        notice: Callable[[str], None],
        trouble: Callable[[str], None],
        voice_sounded: Callable[[float], bool],
        read_privately: Callable[[float, float], list[str]],
    ) -> None:
        self.holders, self._listeners, self._read_privately = Holders(), listeners, read_privately
        self._began: float | None = None  # listening, by the monotonic clock
        if not equipment.phones:
            find_device("input", equipment.microphone)  # Before any download.
        self._transcriber = open_transcriber(fetch, equipment.whisper, notice)
        self._changes: Changes | None = None
        try:
            self._changes = Changes(fetch)
        except ModelUnavailable as error:
            notice(f"{error} For now, only a silence ends a line.")
        self.recogniser = recogniser = Recogniser(
            self._transcriber, on_utterance=self._report, on_trouble=trouble, voice_sounded=voice_sounded, phones=phones
        )
        recogniser.on_interrupt, recogniser.interrupting = listeners.on_interrupt, equipment.interrupting
        recogniser.on_words_so_far = self._report_so_far
        recogniser.mode = "muted"
        try:
            microphone: SoundSource = Microphone(equipment.microphone, trouble)
        except SoundUnavailable as error:
            if not equipment.phones:
                raise
            microphone = NoMicrophone()
            notice(f"{error} For now, I hear only through phones.")
        self.has_microphone = not isinstance(microphone, NoMicrophone)
        recogniser.start(microphone)
        self.second_hearing = SecondHearing(
            lambda: second_model(equipment.whisper),
            busy=lambda: recogniser.busy,
            on_reheard=listeners.on_reheard,
            on_trouble=notice,
        )

    @property
    def seconds(self) -> float:
        """Since listening began."""
        return 0.0 if self._began is None else time.monotonic() - self._began

    def attend(self, attention: Attention) -> None:
        """Whatever was said before now is dropped."""
        recogniser = self.recogniser
        recogniser.is_complete, recogniser.is_urgent = attention.is_command, attention.is_urgent
        recogniser.is_interruption, recogniser.patience_of = attention.is_interruption, attention.patience_of
        recogniser.patience_for = lambda samples: attention.patience_for(sample_of(samples))
        if changes := self._changes:
            recogniser.change = lambda samples: None if attention.alone else changes.first(samples, attention.prints)
        self._transcriber.near_misses = attention.near_misses
        self._began = time.monotonic()

    def close(self) -> None:
        self.recogniser.close()
        self.second_hearing.close()

    def _report_so_far(self, text: str, phone: str) -> None:
        read = self._read_privately((now := time.monotonic()) - _LONGEST_LINE, now)
        if text := without(text, read, self.recogniser.is_urgent):
            self._listeners.on_heard_so_far(Heard(text=tidy(text), speaker=phone or None, source="microphone"))

    def _report(self, utterance: Utterance) -> None:
        if (began := self._began) is None:
            return
        started, ended, phone = utterance.started, utterance.ended, utterance.microphone
        speaker = phone or (self.holders.during(started, ended) if utterance.pushed else None)
        read = self._read_privately(started, ended)
        if not (text := without(utterance.text, read, self.recogniser.is_urgent)) and read:
            return
        heard = Heard(text=tidy(text), speaker=speaker, source="microphone", pushed=utterance.pushed)
        span = max(0.0, started - began), max(0.0, ended - began)
        sound = None if read else utterance.samples  # A second hearing could bring the hand back.
        self._listeners.on_heard(heard, None if phone else sample_of(utterance.samples), span, sound)
