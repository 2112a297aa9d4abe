"""What is remembered from one game to the next, which is never a key, and the variables that outrank it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from agent.language.address import ADDRESS_WORD, checked
from agent.storage.errors import BadInput
from agent.storage.owner_only import replace_file
from agent.storage.saves import home


@dataclass(frozen=True)
class Comforts:
    """How this computer's table likes to be heard and spoken to."""

    pace: float = 1.0
    sounds: bool = False
    muted: bool = False
    push_to_talk: bool = False
    screen_reader: bool = False
    address_word: str = ADDRESS_WORD
    volume: float = 1.0


class _Choices(BaseModel):
    llm: str | None = None
    model: str | None = None
    microphone: str | None = None  # part of a device's name
    speaker: str | None = None
    screen_reader: bool | None = None  # None until it has been offered
    push_to_talk: bool = False
    sounds: bool = False
    pace: float = Field(1.0, ge=0.5, le=2.0)
    address_word: Annotated[str, AfterValidator(checked)] = ADDRESS_WORD
    volume: float = Field(1.0, ge=0.25, le=4.0)


KEYS = tuple(_Choices.model_fields)


class Settings(_Choices):
    """The file."""

    model_config = ConfigDict(extra="allow")  # A newer Spare Chair's settings survive an older one.


def variable(key: str) -> str:
    return f"SPARECHAIR_{key.upper()}"


class _Overrides(BaseSettings, _Choices):
    model_config = SettingsConfigDict(alias_generator=variable, case_sensitive=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, object]) -> dict[str, str]:
        return {name: text for name, value in given.items() if (text := str(value).strip())}


def overrides(**options: object) -> dict[str, Any]:
    """What outranks the file, by key: those of `options` that aren't None, and then the variables."""
    given: dict[str, Any] = {variable(key): value for key, value in options.items() if value is not None}
    try:
        return _Overrides(**given).model_dump(exclude_unset=True)
    except ValidationError as error:
        fault = error.errors()[0]
        name = fault["loc"][0]
        if fault["type"] == "value_error":
            raise BadInput(f"{name} won't do. {fault['ctx']['error']}") from None
        number = f"a number from {'0.25 to 4' if name == variable('volume') else '0.5 to 2'}"
        wanted = {"bool_parsing": "on or off", "string_unicode": "text"}.get(fault["type"], number)
        raise BadInput(f"{name} should be {wanted}, not {fault['input']!r}.") from None


def overridden_model() -> tuple[str, str | None] | None:
    """`llm` and `model` are one choice, as their options are: a model alone means the embedded server."""
    given = overrides()
    return (given.get("llm", "embedded"), given.get("model")) if given.keys() & {"llm", "model"} else None


def settings_path() -> Path:
    return home() / "settings.json"


def read_settings() -> Settings:
    """Raises OSError or ValueError if the file is there but can't be used."""
    try:
        return Settings.model_validate_json(settings_path().read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return Settings()


def kept_address_word() -> str:
    try:
        kept = read_settings()
    except (OSError, ValueError):
        kept = Settings()
    return str(overrides().get("address_word", kept.address_word))


def fault_in(error: OSError | ValueError) -> str:
    """Why `read_settings` failed, for someone who edits the file."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return ": ".join([*map(str, first["loc"]), first["msg"]])
    return str(error.strerror) if isinstance(error, OSError) else "it is not UTF-8 text"


def write_settings(settings: Settings) -> None:
    """All or nothing. Raises OSError."""
    path = settings_path()
    try:
        read_settings()
    except ValueError:  # One slip in editing it shouldn't lose the rest.
        replace_file(path.with_suffix(".bad.json"), path.read_bytes())
    replace_file(path, f"{json.dumps(settings.model_dump(exclude_defaults=True), indent=2)}\n".encode())
