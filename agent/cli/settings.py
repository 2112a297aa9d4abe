"""`sparechair settings`: where things are kept, and where each setting comes from."""

import json

from agent.models.store import models_folder
from agent.storage.errors import BadInput
from agent.storage.saves import home
from agent.storage.settings import (
    KEYS,
    Settings,
    fault_in,
    overridden_model,
    overrides,
    read_settings,
    settings_path,
    variable,
)

_UNSET = {"llm": "embedded", "screen_reader": False}


def show_settings(as_json: bool) -> None:
    try:
        kept = read_settings()
    except (OSError, ValueError) as error:
        raise BadInput(f"{settings_path()}: {fault_in(error)}. Mend it or delete it.") from None
    places = {"file": settings_path(), "saves": home() / "saves", "models": models_folder()}
    found = _in_force(kept)
    if as_json:
        settings = {key: {"value": value, "from": source} for key, (value, source) in found.items()}
        print(json.dumps({**{name: str(path) for name, path in places.items()}, "settings": settings}))
        return
    print(*(f"{name.capitalize() + ':':<8}{path}" for name, path in places.items()), "", sep="\n")
    for key, (value, source) in found.items():
        shown = "default" if value is None else ("off", "on")[value] if isinstance(value, bool) else value
        print(f"{key:<15}{shown}{'' if source == 'default' else f'  (from {source})'}")


def _in_force(kept: Settings) -> dict[str, tuple[object, str]]:
    written = kept.model_dump(exclude_defaults=True)
    if overridden_model():
        from agent.app.options import Options
        from agent.app.sessions import backend_for

        backend_for(Options())  # It refuses a URL with a login, which must not be printed.
        written = {key: value for key, value in written.items() if key not in ("llm", "model")}
    defaults = Settings().model_dump() | _UNSET
    found: dict[str, tuple[object, str]] = {
        key: (written[key], "file") if key in written else (defaults[key], "default") for key in KEYS
    }
    return found | {key: (value, variable(key)) for key, value in overrides().items()}
