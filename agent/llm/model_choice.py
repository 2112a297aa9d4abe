"""Chooses the default language model by this machine's measured speed."""

import os
import platform
from contextlib import suppress
from pathlib import Path

import psutil
from pydantic import BaseModel, ValidationError

from agent.models import store
from agent.models.catalogue import DEFAULT_LANGUAGE, LARGER_LANGUAGE

# The larger reads half as fast, and at 60 tokens a second has read a player's line in half a second.
_QUICK = 120.0  # tokens a second, of the smaller
_ENOUGH_MEMORY = 11_000_000_000  # bytes: what a 12 GB computer reports
_TRIALS = 3  # one a game, since other work may spoil any of them


class Findings(BaseModel):
    machine: str
    speeds: list[float] = []  # the smaller model's, in tokens read a second

    @property
    def suits_larger(self) -> bool:
        return max(self.speeds, default=0) >= _QUICK and psutil.virtual_memory().total >= _ENOUGH_MEMORY

    @property
    def is_settled(self) -> bool:
        return self.suits_larger or len(self.speeds) >= _TRIALS


def default_model() -> str:
    """The best that is ready now."""
    return LARGER_LANGUAGE if recall().suits_larger and store.prepared(LARGER_LANGUAGE) else DEFAULT_LANGUAGE


def recall() -> Findings:
    """What was found on this machine. A models folder may have been copied from another."""
    machine = f"{platform.node()} {platform.machine()} {os.cpu_count()} {DEFAULT_LANGUAGE}"
    with suppress(OSError, ValidationError):
        if (found := Findings.model_validate_json(_path().read_bytes())).machine == machine:
            return found
    return Findings(machine=machine)


def remember(speed: float) -> None:
    found = recall()
    found.speeds.append(speed)
    with suppress(OSError):  # In a read-only folder, the smaller stays.
        _path().write_text(found.model_dump_json(), encoding="utf-8")


def _path() -> Path:
    return store.models_folder() / "language.json"
