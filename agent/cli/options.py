"""The options that every way of playing shares."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    typed: bool = False
    json: bool = False
    plain: bool = False
    llm: str | None = None  # None leaves room for a remembered choice
    model: str | None = None
    silence: float = 6.0  # seconds; well past a pause for thought
    offers: bool = True
    headphones: str | None = None  # part of the name of the device that private hands are read to
