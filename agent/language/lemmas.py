"""The one lemmatiser."""

from functools import lru_cache


@lru_cache(maxsize=20_000)
def lemma(word: str) -> str:
    """The dictionary form of a lower-case word.

    >>> [lemma(word) for word in ("died", "kidnaps", "knives", "quillets")]
    ['die', 'kidnap', 'knife', 'quillet']
    """
    import simplemma  # Here, because it takes a quarter of a second.

    if not word:
        return word
    found = simplemma.lemmatize(word, lang="en", low_memory=True).lower()
    made_up = found == word and not simplemma.is_known(word, lang="en", low_memory=True)
    return word[:-1] if made_up and len(word) > 3 and word.endswith("s") and word[-2] not in "siu" else found


def is_form(word: str, base: str) -> bool:
    """Whether it is a real word, and has that lemma.

    >>> is_form("choked", "choke"), is_form("hospitaled", "hospital")
    (True, False)
    """
    import simplemma

    return simplemma.is_known(word, lang="en", low_memory=True) and lemma(word) == base
