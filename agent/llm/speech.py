"""A speech that a model is asked for, and when it has said enough."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from agent.language.words import texts
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt

_A_STUB = 4  # words, as in "Fifty quid?", which wants something after it
_GOES_ON = re.compile(r"(?i)\byour\b|^(?:and|but|so|as|then|who|which)\b")


@dataclass(frozen=True)
class Speech:
    prompt: Prompt
    guard: Guard
    enough: int  # words, after which no sentence is begun
    needed: str = ""  # words that it must say, such as the card that it plays
    opens_alone: bool = False  # Its first sentence has those words and answers nothing, so it can be written ahead.

    def is_whole(self, said: Sequence[str]) -> bool:
        words = texts(" ".join(said))
        stub = len(words) <= _A_STUB and (len(words) < _A_STUB - 1 or said[-1].endswith("?"))
        return not (stub or self._has_only_opened(said)) and self._has_all(said)

    def is_enough(self, said: Sequence[str]) -> bool:
        return len(" ".join(said).split()) >= self.enough and self.is_whole(said)

    def is_overrun(self, said: Sequence[str]) -> bool:
        """It has used its words and still lacks what is needed."""
        return len(" ".join(said).split()) >= self.enough and not self._has_all(said)

    def opening_in(self, sentence: str) -> str:
        """As much of a first sentence as would suit whatever the player does, if that has the needed words."""
        first, *others = sentence.split(", ")
        own = ", ".join((first, *takewhile(lambda clause: not _GOES_ON.search(clause), others)))
        own = own if own == sentence else f"{own}."
        return own if self.opens_alone and self._has_all([own]) and "your" not in texts(own) else ""

    def so_far(self, said: Sequence[str]) -> str:
        """For the model to go on from. An opening is left open, or it goes on about its own card and not theirs."""
        return f"{said[0].rstrip('.!')}, and" if self._has_only_opened(said) else " ".join(said)

    def _has_only_opened(self, said: Sequence[str]) -> bool:
        return len(said) == 1 and self.opening_in(said[0]) == said[0]

    def _has_all(self, said: Sequence[str]) -> bool:
        return set(texts(self.needed)) - {"the"} <= set(texts(" ".join(said)))
