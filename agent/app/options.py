"""The options that every way of playing shares, and the ways to start a game that the menu offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class WhisperSize(StrEnum):
    AUTO = "auto"
    BASE = "base"
    SMALL = "small"


@dataclass(frozen=True)
class Options:
    """Where there is a None, it leaves room for a remembered choice."""

    typed: bool = False
    json: bool = False
    plain: bool = False
    llm: str | None = None
    model: str | None = None
    silence: float = 6.0  # seconds; well past a pause for thought
    offers: bool = True
    headphones: str | None = None
    microphone: str | None = None
    speaker: str | None = None
    push_to_talk: bool | None = None
    screen_reader: bool | None = None
    patient: bool = False
    interrupting: bool = True
    whisper: WhisperSize = WhisperSize.AUTO
    web: bool = False
    phones: bool = False
    address: str | None = None
    port: int | None = None

    @property
    def has_board(self) -> bool:
        return self.web or self.phones


@dataclass(frozen=True)
class MenuEntry:
    game: str
    mode: str  # for `Game.prepare`, and the start of the save's name
    title: str
    phrase: str  # what chooses it, as a template like those of the phrase files
    hint: str  # its name in a few words, for speech recognition to expect
    settings: Mapping[str, object] = field(default_factory=dict)  # as in a table file
    about: str = ""  # for the home page: how many play, and for how long
