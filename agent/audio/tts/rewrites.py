"""A table of expressions and what to say for each, applied in order."""

import re
from collections.abc import Callable


def rewriter(*rows: tuple[str, str | Callable[[re.Match[str]], str]]) -> Callable[[str], str]:
    """
    >>> rewriter(("&", "and"), ("^a", "A"))("a & b")
    'A and b'
    """
    compiled = [(re.compile(pattern, re.MULTILINE), spoken) for pattern, spoken in rows]

    def rewritten(text: str) -> str:
        for pattern, spoken in compiled:
            text = pattern.sub(spoken, text)
        return text

    return rewritten
