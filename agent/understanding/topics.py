"""Whether some text touches a topic that the table keeps out."""

import re
from functools import lru_cache


@lru_cache(maxsize=10_000)
def mentions(text: str, topics: tuple[str, ...]) -> bool:
    """Whether the text has every telling word of any topic, in any of its usual forms.

    >>> mentions("A spider drops in!", ("spiders",)), mentions("The animals cheer.", ("harm to animals",))
    (True, False)
    """
    if not topics:
        return False
    said = set(map(_stem, re.findall(r"\w+", text.casefold())))
    wanted = ({_stem(word) for word in re.findall(r"\w+", topic.casefold())} - _SMALL_WORDS for topic in topics)
    return any(words and words <= said for words in wanted)


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|ing|ed|es|s|e|y)$", "", word)


_SMALL_WORDS = set(map(_stem, ("a", "an", "the", "to", "of", "in", "no", "any", "anything", "about", "with", "please")))
