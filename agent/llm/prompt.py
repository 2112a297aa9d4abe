"""One request to a language model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    """One system and one user message, which every chat template accepts.

    Servers cache a prompt from its start, so whatever changes from turn to turn belongs at the end.
    """

    system: str
    user: str
    max_tokens: int
    temperature: float = 0.8
    seed: int | None = None
    stop: tuple[str, ...] = ()
    opening: str = ""
    """Words that the reply must begin with. Only the embedded server is held to them."""
    echoing: bool = False
    """The reply should reuse the prompt's last words, which the embedded server otherwise steers away from."""
