"""Rebuild the extract of WordNet 3.0: python -m benchmarks.wordnet FOLDER, such as Debian's /usr/share/wordnet"""

import re
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import groupby, permutations
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import simplemma
from tokenizers import Tokenizer

import prompts
from agent.models.catalogue import DEFAULT_MEANING
from agent.models.store import prepare
from agent.understanding.dictionary import FILE, Entry, base_of, sheet_of
from agent.understanding.embedding import Embedder

_PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_A_WORD = r"[a-z]+(?:_[a-z]+)?"
_DERIVED, _KIND_OF = ("+", "\\"), ("@", "@i")
_USUAL = 0.2  # the least share of a word's uses that a link must rest on
_A_NAME = 0.3  # how much less likely a sense is that needs a capital
_STEPS_UP = 3
_ALIKE = 0.72  # in meaning
_TOO_BROAD = 500  # words of one kind, such as "device"


class Sense(NamedTuple):
    words: list[str]
    pointers: list[tuple[str, str, int, int]]  # kind, sense, and which word of each if it joins words
    definition: str


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses: dict[str, Sense] = {}
        self.index: dict[str, list[list[str]]] = defaultdict(list)
        self.uses: Counter[tuple[str, str, int]] = Counter()
        self.irregular = {line.split()[0] for line in _lines(folder / "verb.exc")}
        for name, part in _PARTS.items():
            self.senses |= {part + line[:8]: _sense(line) for line in _lines(folder / f"data.{name}")}
            for fields in map(str.split, _lines(folder / f"index.{name}")):
                self.index[fields[0]].append([part + place for place in fields[-int(fields[2]) :]])
        for key, number, count in map(str.split, _lines(folder / "cntlist.rev")):
            word, kind = key.split("%")
            self.uses[word, "nvara"[int(kind[0]) - 1], int(number)] += int(count)
        self.shares = cache(self._shares)

    def _shares(self, word: str) -> dict[str, float]:
        """How much of the word's use falls to each of its senses."""
        uses = {
            key: (self.uses[word, key[0], rank] + 1 / rank) * (1 if word in self.senses[key].words else _A_NAME)
            for keys in self.index[word]
            for rank, key in enumerate(keys, 1)
        }
        return {key: count / sum(uses.values()) for key, count in uses.items()}

    def entry(self, word: str) -> Entry:
        relatives, kinds, shares = Counter(), Counter(), self.shares(word)
        if word.endswith(("ed", "ing", "s")) or word in self.irregular:  # But "dice" have nothing to do with dying.
            relatives[base_of(word)] = 1
        for key, share in shares.items():
            words, pointers, _ = self.senses[key]
            derived = [each for each in pointers if each[0] in _DERIVED and each[2] and words[each[2] - 1] == word]
            relatives.update(dict.fromkeys((self.senses[to].words[at - 1].lower() for _, to, _, at in derived), share))
            level, above = [key], {}
            for _ in range(_STEPS_UP + 1):
                above |= {it: share * self.shares(it)[at] ** 0.5 for at in level for it in self._names(at)}
                level = [to for at in level for kind, to, _, _ in self.senses[at].pointers if kind in _KIND_OF]
            kinds.update(above)
        links = (tuple(sorted(it for it in each if each[it] >= _USUAL and it != word)) for each in (relatives, kinds))
        commonest = max(shares, key=shares.__getitem__)
        return Entry(word, commonest[0], *links, self.senses[commonest].definition)

    def is_wanted(self, word: str) -> bool:
        """Names are left out, and so are words too obscure for the lemmatiser, and all but the shortest phrases."""
        common = any(word in self.senses[key].words for key in self.shares(word))
        known = all(simplemma.is_known(part, "en") for part in word.split("_") if part)
        return common and known and bool(re.fullmatch(_A_WORD, word))

    def _names(self, key: str) -> list[str]:
        return [word for word in self.senses[key].words if re.fullmatch(_A_WORD, word)]


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _sense(line: str) -> Sense:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = [fields[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
    return Sense(
        [word.partition("(")[0] for word in fields[4:end:2]],
        [(kind, part.replace("s", "a") + to, *bytes.fromhex(words)) for kind, to, part, words in pointers],
        gloss.partition('"')[0].strip("; "),
    )


def _with_plurals(entries: list[Entry], irregular: list[str]) -> list[Entry]:
    """The lemmatiser takes "wives" and "thieves" for verbs."""
    found = {each.word: each for each in entries}
    for plural, single, *_ in map(str.split, irregular):
        if single in found and found[single].part == "n":
            known = found.get(plural, found[single])
            found[plural] = known._replace(word=plural, relatives=tuple(sorted({single, *known.relatives})))
    return sorted(found.values())


def _cousins(words: list[str]) -> dict[str, set[str]]:
    """Words that start alike and mean alike. WordNet has no link from "dead" to "death"."""
    model = prepare(DEFAULT_MEANING)
    embedder, known = Embedder(model), Tokenizer.from_file(str(model.with_name("tokenizer.json"))).get_vocab()
    found = defaultdict(set)
    for _, group in groupby((word for word in words if word in known), key=lambda word: word[:3]):
        vectors = {word: embedder.embed(word) for word in group}
        for word, other in permutations(vectors, 2):
            if vectors[word] @ vectors[other] >= _ALIKE:
                found[word].add(other)
    return found


def build(folder: Path) -> None:
    wordnet, sheets = WordNet(folder), defaultdict(str)
    entries = [wordnet.entry(word) for word in sorted(wordnet.index) if wordnet.is_wanted(word)]
    entries = _with_plurals(entries, _lines(folder / "noun.exc"))
    breadth = Counter(kind for each in entries for kind in each.kinds)
    cousins = _cousins([each.word for each in entries])
    for word, part, relatives, kinds, definition in entries:
        kinds = sorted({kind for kind in kinds if breadth[kind] < _TOO_BROAD} | cousins[word] - set(relatives))
        sheets[sheet_of(word)] += "\n" + "\t".join((word, part, " ".join(relatives), " ".join(kinds), definition))
    with ZipFile(Path(prompts.__file__).parent / FILE, "w") as book:
        for name, text in sorted(sheets.items()):
            book.writestr(ZipInfo(name), text, ZIP_DEFLATED, 9)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
