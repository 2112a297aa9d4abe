"""One request to a language model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    """A system message, any earlier exchanges, and a user's message: roles alternate, as some chat templates demand.

    Servers cache a prompt from its start, so whatever changes from turn to turn belongs at the end.
    """

    system: str
    user: str
    max_tokens: int
    temperature: float = 0.8
    seed: int | None = None
    stop: tuple[str, ...] = ()
    exchanges: tuple[tuple[str, str], ...] = ()
    """Before `user`: each thing that was said to the model, with its reply."""
    said: str = ""
    """Its reply so far, which it is to go on from. Only the embedded server can."""

    @property
    def messages(self) -> list[dict[str, str]]:
        turns = (*(text for exchange in self.exchanges for text in exchange), self.user)
        said = [{"role": "assistant" if at % 2 else "user", "content": text} for at, text in enumerate(turns)]
        return [{"role": "system", "content": self.system}, *said]

    @property
    def whole(self) -> str:
        return "\n".join(message["content"] for message in self.messages)
