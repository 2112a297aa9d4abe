"""Varies an example as speech and its recognition would, so that no two passes of tuning see the same line."""

import re
from collections import defaultdict
from random import Random

from jellyfish import metaphone

from agent.language.examples import NAME, Example
from agent.language.sense import ANYONE, pieces
from agent.language.words import NUMBERS
from prompts import load

Tagged = list[tuple[str, str]]
"""Words, each with the slot that it fills."""

_STOPS = frozenset(",.!;:…—")
_TALK, _LONGEST_ASIDE = ("talk", "chatter", "statement"), 9  # words
_PEOPLE = ("guests", "players")
_WITHOUT_ASIDES = ("rule", "other", "safety", "answer", "correction")


class Variation:
    def __init__(self, examples: list[Example], chance: Random, exchanged: list[list[str]]) -> None:
        self.chance, self.ways = chance, load("readers")["variation"]
        sounds = defaultdict(set)
        for word in {piece.text for each in examples for piece in pieces(each.line) if len(piece.text) > 2}:
            sounds[metaphone(word)].add(word)
        self.sounds = {sound: sorted(words) for sound, words in sounds.items()}
        parts = [part for each in examples for part in each.parts()]
        self.values = {slot: [text for text, other in parts if other in slots] for slots in exchanged for slot in slots}
        # What players say about the game may undercut a move, so asides are acting, or talk of other things.
        talk = (it.line for it in examples if it.label.means in _TALK and (it.label.slots or not it.label.game))
        clauses = {clause.strip() for line in talk if "?" not in line for clause in re.split(r"[,.!]", line)}
        self.asides = sorted(clause for clause in clauses if 3 <= len(clause.split()) <= _LONGEST_ASIDE)

    def of(self, example: Example, *, varied: bool) -> Tagged:
        parts = [(self._value(text, slot) if varied else text, slot) for text, slot in example.parts()]
        said = [word for text, slot in parts for word in self._words(text, slot, varied=varied)]
        if not varied:
            return said
        if example.label.means != "rule":
            said = self._exchanged(said)
        if self._sometimes(0.1):
            said = self._corrected(said)
        if example.label.means not in _WITHOUT_ASIDES and 1 < len(example.line.split()) <= _LONGEST_ASIDE:
            said = self._with_an_aside(said, 0.1 if example.label.means in _TALK else 0.25)
        listing = any(slot in _PEOPLE for _, slot in said)  # A name that is added would be one more of them.
        if self._sometimes(0.2):
            said = self._any_of("openings", nameless=listing) + said
        if self._sometimes(0.1) and said[-1][0] != "?":
            said = said[: -1 if said[-1][0] in _STOPS else None] + self._any_of("endings", nameless=listing)
        at = self.chance.randrange(len(said))
        if at and self._sometimes(0.08) and said[at][0].isalpha() and said[at - 1][0].isalpha():
            within = said[at][1] if said[at][1] == said[at - 1][1] else ""
            said[at:at] = [(word, within) for word, _ in self._any_of("hesitations")]
        elif len(said) > 4 and self._sometimes(0.2) and said[at][0] != ANYONE:
            said[at : at + 1] = self._misheard(*said[at])
        if self._sometimes(0.25):
            dropped = _STOPS | ({"?"} if self._sometimes(0.6) else set())
            return [word for word in said if word[0] not in dropped] or said
        if said[-1][0].isalnum() and self._sometimes(0.5):
            said.append((".", ""))
        return said

    def _sometimes(self, how_often: float) -> bool:
        return self.chance.random() < how_often

    def _value(self, text: str, slot: str) -> str:
        return self.chance.choice(self.values[slot]) if slot in self.values and self._sometimes(0.5) else text

    def _words(self, text: str, slot: str, *, varied: bool = True) -> Tagged:
        """A name that is misheard isn't known to be one."""
        name = self.chance.choice(self.ways["names"]) if varied and self._sometimes(0.12) else ANYONE
        return [(piece.text, slot) for piece in pieces(text.replace(NAME, name))]

    def _any_of(self, kind: str, *, nameless: bool = False) -> Tagged:
        return self._words(self.chance.choice([it for it in self.ways[kind] if not (nameless and NAME in it)]), "")

    def _with_an_aside(self, said: Tagged, how_often: float) -> Tagged:
        """People add a reason or a joke to what they mean. Beside dictation, it would be taken for more of it."""
        if not self._sometimes(how_often) or any(slot == "text" for _, slot in said):
            return said
        aside = self._words(self.chance.choice(self.asides), "")
        if said[-1][0] == "?" or self._sometimes(0.25):
            return [*aside, (self.chance.choice(",."), ""), *said]
        return [*said[: -1 if said[-1][0] in _STOPS else None], (",", ""), *aside]

    def _exchanged(self, said: Tagged) -> Tagged:
        """Only values are, since "I love it" is not "I envy it"."""
        for alike in self.ways["alike"] if self._sometimes(0.5) else ():
            others = dict(zip(alike, self.chance.sample(alike, len(alike)), strict=True))
            values = {word for word, slot in said if slot and slot != "text"}
            said = [(others.get(word, word) if word in values else word, slot) for word, slot in said]
        if self._sometimes(0.15):
            said = [(str(NUMBERS.index(word)) if slot and word in NUMBERS else word, slot) for word, slot in said]
        return said

    def _corrected(self, said: Tagged) -> Tagged:
        """A wrong value comes first, and is taken back."""
        kinds = [*self.ways["alike"], [ANYONE]]
        starts = [at for at, (word, slot) in enumerate(said) if slot not in ("", "text", said[at - 1][1] if at else "")]
        at = self.chance.choice(starts or [0])
        if not starts or not (alike := next((each for each in kinds if said[at][0] in each), None)):
            return said
        again = [(word, "") for word, slot in said[max(0, at - 1) : at] if word.isalpha() and self._sometimes(0.4)]
        return [*said[:at], (self.chance.choice(alike), ""), *self._any_of("repairs"), *again, *said[at:]]

    def _misheard(self, word: str, slot: str) -> Tagged:
        if word in ("not", "no", "t", "never"):  # Without these the line would mean something else.
            return [(word, slot)]
        if not slot and len(word) <= 3 and self._sometimes(0.5):
            return []
        return [(self.chance.choice(self.sounds.get(metaphone(word), [word])), slot)]
