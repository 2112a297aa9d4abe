"""What WordNet says of a word. The extract is in many small sheets, so that only those that are needed are read."""

import zlib
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile

import prompts
from agent.understanding.lemmas import lemma

FILE = "topics/wordnet.zip"
_SHEETS = 512


class Entry(NamedTuple):
    word: str
    part: str = ""  # of speech, at its commonest: n, v, a or r
    relatives: tuple[str, ...] = ()  # derived from it, or it from them
    kinds: tuple[str, ...] = ()  # what it is another word for, or a kind of
    definition: str = ""


@lru_cache(maxsize=20_000)
def entry(word: str) -> Entry:
    """For a lower-case word, or several joined by underscores. Blank if neither it nor its lemma is known.

    >>> entry("pregnancies").relatives, "spider" in entry("tarantula").kinds, entry("zzyzx").definition
    (('pregnant',), True, '')
    """
    return _listed(word) or _listed(base := base_of(word)) or Entry(base)


def sheet_of(word: str) -> str:
    return f"{zlib.crc32(word.encode()) % _SHEETS}.tsv"


def base_of(word: str) -> str:
    """The lemmatiser leaves a word like "stalking" alone, since it is also a noun, but it knows "stalked".

    >>> base_of("stalking"), base_of("morning"), base_of("heart_attacks")
    ('stalk', 'morning', 'heart_attack')
    """
    *first, last = word.split("_")
    base = lemma(last)
    if len(base) > 5 and base.endswith("ing") and lemma(past := f"{base[:-3]}ed") != past:
        base = lemma(past)
    return "_".join((*first, base))


def _listed(word: str) -> Entry | None:
    _, found, rest = _book().read(sheet_of(word)).decode().partition(f"\n{word}\t")
    if not found:
        return None
    part, relatives, kinds, definition = rest.partition("\n")[0].split("\t")
    return Entry(word, part, tuple(relatives.split()), tuple(kinds.split()), definition)


@cache
def _book() -> ZipFile:
    return ZipFile(BytesIO(files(prompts).joinpath(*FILE.split("/")).read_bytes()))
