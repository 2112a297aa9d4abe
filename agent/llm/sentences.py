"""Cut streamed text into sentences, each as soon as it is certainly complete."""

import re

from agent.language.abbreviations import stop_ends_sentence

_EMOJI = "\u200d\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff"
_CLOSERS = rf"""["'”’)\]*_{_EMOJI}]*"""
_BOUNDARY = re.compile(rf"\n|(?P<marks>[.!?…]+){_CLOSERS}(?=[^\S\n]+(?P<next>\S))")
_LAST_MARKS = re.compile(rf"(?P<marks>[.!?…]+){_CLOSERS}\s*$")
_LIST_ITEM = re.compile(r"\s*\d+")
_MARK = re.compile(r"\*{1,3}|_{1,3}|[][()]")
_BRACKETS = {"(": ")", "[": "]"}


class SentenceSplitter:
    """Italics or brackets that span several sentences are given to each, so that it can be judged alone."""

    def __init__(self) -> None:
        self._text = ""
        self._open: list[str] = []

    def feed(self, chunk: str) -> list[str]:
        self._text += chunk
        sentences = []
        while (end := self._first_end()) is not None:
            sentences.append(self._enclosed(self._text[:end]))
            self._text = self._text[end:]
        return _worth_saying(sentences)

    def finish(self, *, cut_short: bool) -> list[str]:
        """What is left, unless the text was cut short in the middle of it."""
        rest, self._text = self._text, ""
        last = _LAST_MARKS.search(rest)
        return _worth_saying([self._enclosed(rest)]) if not cut_short or (last and _ends_sentence(last)) else []

    def _enclosed(self, text: str) -> str:
        sentence, carried = text.strip(), "".join(self._open)
        for mark in _MARK.finditer(sentence):
            before, after = sentence[: mark.start()][-1:], sentence[mark.end() :][:1]
            if self._open and mark[0] == _closer(self._open[-1]):
                self._open.pop()
            elif mark[0] in _BRACKETS or (mark[0][0] in "*_" and after.strip() and not before.isalnum()):
                self._open.append(mark[0])
        # A mark that is still open at the end of a line was a slip, and nothing says what it covers.
        if text.endswith("\n"):
            self._open = [mark for mark in self._open if mark in _BRACKETS]
        return carried + sentence + "".join(map(_closer, reversed(self._open)))

    def _first_end(self) -> int | None:
        for match in _BOUNDARY.finditer(self._text):
            # A small letter carries the sentence on: "Run!" he cries.
            if match.group() == "\n" or (_ends_sentence(match) and not match["next"].islower()):
                return match.end()
        return None


def _closer(mark: str) -> str:
    return _BRACKETS.get(mark, mark)


def _ends_sentence(match: re.Match[str]) -> bool | None:
    """None if only the next word can tell."""
    marks = match["marks"]
    if marks.endswith(("..", "…")):  # A dramatic pause.
        return False
    before = match.string[: match.start()]
    if marks != ".":
        return True
    if before.endswith(" ") or _LIST_ITEM.fullmatch(before):
        return False
    return stop_ends_sentence(before, match.string[match.end() :])


def _worth_saying(sentences: list[str]) -> list[str]:
    return [sentence.strip() for sentence in sentences if any(character.isalnum() for character in sentence)]
