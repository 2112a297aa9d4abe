"""Which server answers, from `--llm` and `--model`."""

import ipaddress
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from agent.llm.model_choice import default_model
from agent.models import catalogue
from agent.models.hub_names import hub_name

_OPENAI_URL = "https://api.openai.com/v1"
_OPENAI_MODEL = "gpt-4.1-mini"  # Quick, and it spends none of a short reply's budget on reasoning.
_OLLAMA_URL = "http://127.0.0.1:11434/v1"
_LM_STUDIO_URL = "http://127.0.0.1:1234/v1"


class LanguageModelUnavailable(Exception):
    """The language model can't answer now. The message is the cause, in one line."""


class UnreadableReply(LanguageModelUnavailable):
    """It answered, but not in the form that was asked for."""


@dataclass(frozen=True)
class Backend:
    kind: Literal["embedded", "openai", "ollama", "lmstudio", "url"]
    model: str | None
    """For the embedded server, a catalogue name, a hub name or a file. For others, None leaves it to the server."""
    url: str = ""
    api_key: str | None = field(default=None, repr=False)
    is_default: bool = field(default=False, compare=False)
    """Nobody named its model, which is the one that suits this machine."""

    @property
    def catalogued(self) -> catalogue.Model | None:
        """The model that may have to be downloaded first, if this back end has one."""
        if self.kind == "embedded" and self.model and self.model in catalogue.names("language"):
            return catalogue.lookup(self.model)
        named = hub_name(self.model or "") if self.kind == "embedded" else None  # A file's path is absolute.
        return named.model if named else None

    @property
    def nearby(self) -> bool:
        """Whether the server is on this computer or its own network, where a proxy must not be used."""
        host = urlsplit(self.url).hostname or ""
        try:
            return not ipaddress.ip_address(host).is_global
        except ValueError:
            return "." not in host or host.endswith((".local", ".localhost", ".lan", ".internal"))

    def describe(self) -> str:
        """Where the table's words go, such as "SmolLM2 1.7B on this computer"."""
        if self.kind == "embedded":
            return f"{self.catalogued.title if self.catalogued else Path(self.model or '').name} on this computer"
        place = {
            "openai": "OpenAI's servers, over the internet",
            "ollama": "Ollama's cloud, over the internet" if is_cloud(self.model or "") else "Ollama on this computer",
            "lmstudio": "LM Studio on this computer",
            "url": f"the server at {urlsplit(self.url).netloc}",
        }[self.kind]
        return f"{self.model} through {place}" if self.model else place


def is_cloud(model: str) -> bool:
    """Whether Ollama would pass the words on to its makers' servers."""
    return model.lower().endswith((":cloud", "-cloud"))


def choose_backend(llm: str, model: str | None) -> Backend | None:
    """The back end that the options name, or None for "off". Raises ValueError for a bad one."""
    match llm.strip().lower():
        case "off":
            return None
        case "embedded":
            return Backend("embedded", _embedded_model(model or default_model()), is_default=not model)
        case "openai":
            if not (key := _key("OPENAI_API_KEY")):
                raise ValueError("--llm openai needs your key in the environment variable OPENAI_API_KEY.")
            return Backend("openai", model or _OPENAI_MODEL, _OPENAI_URL, key)
        case "ollama":
            return Backend("ollama", model or None, _OLLAMA_URL)
        case "lmstudio":
            return Backend("lmstudio", model or None, _LM_STUDIO_URL, _key("SPARECHAIR_API_KEY"))
    return Backend("url", model or None, _server_url(llm.strip()), _key("SPARECHAIR_API_KEY"))


def _key(variable: str) -> str | None:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):  # The HTTP library's own complaint would print the key.
        raise ValueError(f"{variable} holds characters that a key can't have. Copy it again.")
    return key or None


def _embedded_model(model: str) -> str:
    names = catalogue.names("language")
    if model.lower() in names:
        return model.lower()
    path = Path(os.path.expanduser(model)).absolute()  # noqa: PTH111 (pathlib's raises for an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (and for a name that is too long)
        # A mistyped path is not sent to the hub.
        mistyped = model.lower().endswith(".gguf") and os.path.isdir(model.partition("/")[0])  # noqa: PTH112
        if (named := hub_name(model)) and not mistyped:
            return str(named)
        if not model.lower().endswith(".gguf"):
            raise ValueError(
                f"--model {model!r} is not {', '.join(names)}, a GGUF file or a hub name such as owner/repo:Q4_K_M. "
                "For a server's model, give --llm too."
            )
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise ValueError(f"--model: can't read {path} ({error.strerror}).") from error
    if magic != b"GGUF":
        raise ValueError(f"--model: {path} is not a GGUF file.")
    return str(path)


def _server_url(text: str) -> str:
    if "@" in text or "?" in text:  # First, because the other complaint quotes the text.
        raise ValueError("--llm: give the URL without a login or a query, and put any key in SPARECHAIR_API_KEY.")
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in text
    except ValueError:
        usable = False
    if not usable:
        raise ValueError(
            f"--llm {text!r} is not embedded, off, openai, ollama, lmstudio or a URL such as http://localhost:8080/v1."
        )
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return f"{parts.scheme}://{parts.netloc}{path}"
