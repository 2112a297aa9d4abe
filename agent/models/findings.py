"""What was measured on this machine, kept among the models."""

import os
import platform
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ValidationError

from agent.models import store


class MachineFindings(BaseModel):
    file: ClassVar[str]
    machine: str

    @classmethod
    def recall(cls, measured: str) -> Self:
        """Blank if `measured` has changed, or if the models folder was copied from another machine."""
        machine = f"{platform.node()} {platform.machine()} {os.cpu_count()} {measured}"
        with suppress(OSError, ValidationError):
            if (found := cls.model_validate_json(cls._path().read_bytes())).machine == machine:
                return found
        return cls(machine=machine)

    def remember(self) -> None:
        with suppress(OSError):  # In a read-only folder, it is measured at each start.
            self._path().write_text(self.model_dump_json(), encoding="utf-8")

    @classmethod
    def _path(cls) -> Path:
        return store.models_folder() / cls.file
