"""Stop sequences in streamed text, found wherever the chunks happen to split."""

from collections.abc import Iterable


class StopFilter:
    """Ends the text at the first stop sequence, for servers that refuse or ignore them."""

    def __init__(self, stops: Iterable[str]) -> None:
        self._stops = [stop for stop in stops if stop]
        self._held = ""
        self._begun = False
        self.stopped = False

    def feed(self, chunk: str) -> str:
        if self.stopped:
            return ""
        # Blank lines before the reply, as follow a reasoning block, must not count as a stop.
        text = self._held + (chunk if self._begun else chunk.lstrip())
        self._begun = self._begun or bool(text)
        if found := [text.index(stop) for stop in self._stops if stop in text]:
            self.stopped, self._held = True, ""
            return text[: min(found)]
        certain = len(text) - overlap(text, self._stops)
        self._held = text[certain:]
        return text[:certain]

    def flush(self) -> str:
        held, self._held = self._held, ""
        return held


def overlap(text: str, markers: Iterable[str]) -> int:
    """How many of the last characters of `text` could be the start of a marker."""
    return max((n for marker in markers for n in range(1, len(marker)) if text.endswith(marker[:n])), default=0)
