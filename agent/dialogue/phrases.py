"""Reads a phrase file: the wordings of some intents, in the notation of agent/language/grammar.py.

Each `[[phrase]]` says which intent it `means`, and lists templates by their reach. It may also have:

- `slots` that it fixes, and `traits` (see `Phrase`);
- `marks`: slots that are true if the line's plain words match an expression;
- `exact`: slots that are true if another slot's name was heard word for word;
- `verbatim`: a slot for the whole request;
- what we say of the intent: `say` in the manual, `paraphrase` to confirm it, `help` to list it, `who` to ask whose it
  is, `gloss` for a model, `hint` for Whisper, and the written lines that it `answers`. Where one of these depends on
  the kind of legal command, it is a table by kind;
- `plain`: by phase, or "always", wordings that a near miss is checked against by sound. Braces hold choices, each a
  list's name or words, and "..." stands for dictated words.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from pydantic import JsonValue

from agent.dialogue.common_intents import COMMON
from agent.dialogue.intent import Intent
from agent.language.grammar import Pattern, parse
from agent.language.patterns import words_in
from agent.language.words import FILLERS
from prompts import load

Reach = Literal["anywhere", "awaited", "addressed"]
"""When a phrase counts: whenever it is all that is said; only when it fits the moment; only when said to us."""
REACHES: tuple[Reach, ...] = ("anywhere", "awaited", "addressed")
Wording = Literal["say", "paraphrase", "help", "who", "gloss", "hint", "answers", "plain"]


@dataclass(frozen=True)
class Phrase:
    intent: type[Intent]
    reach: Reach
    pattern: Pattern
    slots: Mapping[str, JsonValue] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)
    exact: Mapping[str, str] = field(default_factory=dict)
    verbatim: str = ""
    distinct: bool = False  # out of its moment it is refused with the reason, if it was said to us
    from_anyone: bool = False  # even from a speaker who is not in the game
    polite: bool = False  # it is usually put as a question, and meant all the same
    urgent: bool = False  # it counts in any clause of any line
    ends_narration: bool = False  # it counts at the end of other talk, as "your move" does
    wary: bool = False  # it is listened for amid ordinary talk, where one badly heard word is usually another word
    unguessed: bool = False  # too slight to ask about: it is heard clearly or not at all

    @property
    def informs(self) -> bool:
        return self.intent.informs


def phrases(path: str, intents: Iterable[type[Intent]], macros_of: str = "") -> tuple[Phrase, ...]:
    """Those of the file that mean one of these intents. Its own macros, or those named, outrank the common ones."""
    book, kinds = load(path), {kind.means: kind for kind in intents}
    macros = load("phrases")["macros"] | load(macros_of or path).get("macros", {})
    return tuple(
        Phrase(
            kinds[group["means"]],
            reach,
            parse(template, macros),
            **{key: group[key] for key in ("slots", "marks", "exact", "verbatim") if key in group},
            **book.get("traits", {}) | group.get("traits", {}),
        )
        for group in book["phrase"]
        if group["means"] in kinds
        for reach in REACHES
        for template in group.get(reach, ())
    )


@cache
def common_phrases(path: str = "phrases") -> tuple[Phrase, ...]:
    return phrases(path, COMMON.values())


@cache
def wordings(what: Wording, *paths: str) -> dict[str, list[str]]:
    """By intent, by kind of command or by phase."""
    found: dict[str, list[str]] = {}
    for group in (group for path in paths for group in load(path)["phrase"] if what in group):
        table = group[what] if isinstance(group[what], dict) else {group["means"]: group[what]}
        for name, ways in table.items():
            found.setdefault(name, []).extend([ways] if isinstance(ways, str) else ways)
    return found


def known_words(phrases: Iterable[Phrase]) -> frozenset[str]:
    return words_in(*(phrase.pattern for phrase in phrases)) | FILLERS
