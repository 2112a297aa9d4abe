"""Which model answers when none is named. OpenAI's list has only names, so a server's own is asked where it has one."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from agent.llm.backend import is_cloud

Ask = Callable[[str], Awaitable[dict[str, Any]]]
"""What the server has at a path under its root, or nothing."""


def first_for_chat(listed: Sequence[str]) -> str | None:
    """An embedding model can't chat, and a cloud model would send the words away."""
    return next((name for name in listed if "embed" not in name.lower() and not is_cloud(name)), None)


async def local_in_ollama(listed: Sequence[str], ask: Ask) -> str | None:
    """A cloud model can be copied to any name, and not every embedding model says what it is."""
    unfit = {
        model.get("name")
        for model in (await ask("/api/tags")).get("models") or ()
        if model.get("remote_host") or "bert" in (model.get("details") or {}).get("family", "")
    }
    return first_for_chat([name for name in listed if name not in unfit])


async def loaded_in_lm_studio(listed: Sequence[str], ask: Ask) -> str | None:
    """It lists every model that has been downloaded, and would load any of them, however large."""
    if models := (await ask("/api/v1/models")).get("models"):
        loaded = [each["id"] for model in models if model["type"] == "llm" for each in model["loaded_instances"]]
    elif models := (await ask("/api/v0/models")).get("data"):  # before 0.4
        loaded = [model["id"] for model in models if model["type"] != "embeddings" and model["state"] == "loaded"]
    else:
        return first_for_chat(listed)
    return next(iter(loaded), None)
