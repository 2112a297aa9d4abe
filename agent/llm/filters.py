"""Filters for streamed text, which find stop sequences and reasoning wherever the chunks happen to split."""

import re
from collections.abc import Iterable

_NAMES = ("think", "thinking", "thought", "reasoning", "reflection", "analysis", "scratchpad", "seed:think", "mm:think")
_PAIRS = {
    **{f"<{name}>": f"</{name}>" for name in _NAMES},
    "[think]": "[/think]",  # Mistral
    "◁think▷": "◁/think▷",  # Kimi
    "<|channel>": "<channel|>",  # Gemma
    "<|think|>": "<|/think|>",
    "<|start_thinking|>": "<|end_thinking|>",  # Cohere
    "<|begin_of_thought|>": "<|end_of_thought|>",
}
_APRIEL = "[begin final response]"
_CLOSING = (*_PAIRS.values(), _APRIEL)
# gpt-oss speaks only in its final channel. A server that strips its tokens leaves the words between them.
_FINAL = (
    *(f"final{form}<|message|>" for form in ("", " ", " json", "<|constrain|>json", " <|constrain|>json")),
    "assistantfinal",
)
_CHANNELS = ("<|channel|>", "<|start|>", "<|end|>")
_ANSWER_PAIRS = {
    "<answer>": "</answer>",
    "<response>": "</response>",
    "<|start_response|>": "<|end_response|>",
    "<|start_text|>": "<|end_text|>",
    "<|begin_of_solution|>": "<|end_of_solution|>",
}
_END_OF_TURN = ("<|return|>", "<|im_end|>", "<|eot_id|>", "<turn|>", "<end_of_turn>", "<seed:eos>", "</s>")
# Each marker that hides what follows, and those that end the hiding.
_HIDING: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_PAIRS, _CLOSING),
    **dict.fromkeys(_CHANNELS, _FINAL),
    **dict.fromkeys((*_ANSWER_PAIRS.values(), *_END_OF_TURN, "[end final response]"), ()),
}
_AFTER_REASONING = (*_CLOSING, "assistantfinal")
_MARKERS = (*_HIDING, *_AFTER_REASONING, *_ANSWER_PAIRS, "<|message|>")
# Plain words, which are markers only as the first of a reply and in this case.
_GRANITE = ("here is my response:", "here's my response:")
_FIRST_WORDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("analysis", "commentary", "assistantanalysis", "assistantcommentary"), _FINAL),
    **dict.fromkeys(("Here is my thought process:", "Here's my thought process:"), _GRANITE),
    **dict.fromkeys(("thought\n", "Here are my reasoning steps:"), _CLOSING),
}
_FINAL_ALONE = re.compile(r"^final(?=[^a-z ])")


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


class ReasoningFilter:
    def __init__(self) -> None:
        self._held = ""
        self._begun = self._shown = False
        self._until: tuple[str, ...] | None = None  # what would end the reasoning that we are in
        self.marked = False
        """Reasoning has ended, so what follows is known to be the answer."""
        self.unopened = False
        """It was opened by the chat template, so all that earlier chunks gave was reasoning too."""

    def feed(self, chunk: str) -> str:
        text, visible = self._held + chunk, ""
        if not self._begun:
            if any(words.startswith(text.lstrip()) for words in (*_FIRST_WORDS, "final")):
                self._held = text
                return ""
            self._begun, text = True, _FINAL_ALONE.sub("", text.lstrip())
            self._until = next((ends for words, ends in _FIRST_WORDS.items() if text.startswith(words)), None)
        while found := _first(text, self._awaited):
            marker = found[0].lower()
            if self._until is None:
                visible += text[: found.start()]
            ends_reasoning = marker in _AFTER_REASONING or self._until is not None
            if ends_reasoning and not self.marked and (self._until is None or marker in _FINAL):
                self.unopened, visible = self._shown or bool(visible.strip()), ""
            self.marked |= ends_reasoning
            self._until, text = _HIDING.get(marker), text[found.end() :]
        certain = len(text) - overlap(text.lower(), self._awaited)
        self._held = text[certain:]
        visible += text[:certain] if self._until is None else ""
        self._shown |= bool(visible.strip())
        return visible

    def flush(self) -> str:
        """The last characters, which turned out to begin no marker."""
        held, self._held = self._held, ""
        return held if self._until is None else ""

    @property
    def _awaited(self) -> tuple[str, ...]:
        return _MARKERS if self._until is None else self._until


def _first(text: str, markers: Iterable[str]) -> re.Match[str] | None:
    pattern = "|".join(map(re.escape, markers))
    return re.search(pattern, text, re.IGNORECASE) if pattern else None
