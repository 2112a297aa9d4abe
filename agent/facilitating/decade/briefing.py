"""An actor's prompt. Each part has its own room, in tokens, so the whole fits however long the campaign runs."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from agent.facilitating.decade import retelling
from agent.facilitating.decade.part import Part
from agent.facilitating.veiling import closest_allowed, veiled
from agent.llm import quoting
from agent.understanding.topics import mentions, might_mention
from prompts import fill, load, script
from rules.game import listed

_PINNED, _CONVERSATION = 330, 340
_A_FACT, _A_MEMORY, _A_LINE, _A_PREMISE, _AVOIDED = 70, 100, 130, 45, 70
_OWN_FACTS = 3

Topics = tuple[str, ...]


def system(part: Part, manner: Mapping[str, Any], avoid: Topics) -> str:
    """It holds nothing that a line of talk changes, so that it stays cached."""
    me = quoting.name(part.name)
    premise = veiled({"who": part.who, "how": part.how, "where": part.where}, script("decade/acting"), avoid)
    examples = [example for example in manner["examples"] if not might_mention(" ".join(example), avoid)]
    return _worded(
        "system",
        **{key: quoting.quoted(text, _A_PREMISE).rstrip(".") for key, text in premise.items()},
        avoid=_worded("avoid", topics=quoting.quoted(listed(avoid, "or"), _AVOIDED)) if avoid else "",
        examples="\n".join(_worded("example", heard=heard, me="You", reply=it) for heard, it in examples),
        date=part.date,
        me=me,
        manner=manner["is"],
        known=" ".join(_pinned(_known(part), avoid)),
    )


def conversation(part: Part, avoid: Topics) -> list[str]:
    said = [_line("You" if who == part.name else who, words) for who, words in part.talk if not mentions(words, avoid)]
    return quoting.window(said, _CONVERSATION)


def user(part: Part, direction: str, avoid: Topics) -> str:
    """The conversation so far, which is cached, and then whatever is new."""
    words, known = "" if mentions(part.words, avoid) else part.words, _known(part)
    recalled = closest_allowed(words, reversed(known), avoid, ignoring=(part.name, *part.sheets, "told"))
    fetched = "" if recalled in _pinned(known, avoid) else recalled
    heard = _worded("now", line=_line(part.to or _worded("someone"), words)) if words else ""
    return "\n".join(filter(None, (*conversation(part, avoid), fetched, heard, direction)))


def _pinned(known: list[str], avoid: Topics) -> list[str]:
    """A campaign has many facts, so only those that would be used are checked."""
    while unwanted := {text for text in quoting.within(known, _PINNED) if mentions(text, avoid)}:
        known = [text for text in known if text not in unwanted]
    return quoting.within(known, _PINNED)


def _known(part: Part) -> list[str]:
    """All that the actor knows, as sentences, the most needed first: who it is, then the latest of each kind."""
    own = [_own(fact) for fact in _sayable(part.about)][::-1]
    sheets = (
        [_about(name, fact) for fact in _sayable(facts) if not re.search(r"\bname is\b", fact)][::-1]
        for name, facts in part.sheets.items()
    )
    past = [quoting.quoted(memory, _A_MEMORY) for memory in _sayable(part.past)][::-1]
    years = [_sentence(year) for year in _sayable(part.years)][::-1]
    in_turn = (text for texts in zip_longest(past, years, *sheets, own[_OWN_FACTS:]) for text in texts if text)
    return [*own[:_OWN_FACTS], *in_turn]


def _sayable(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if quoting.defused(text).strip(".")]


def _own(fact: str) -> str:
    told = retelling.as_yours(fact) or (f"you are {fact}" if re.match(r"an? |the ", fact) else f"you: {fact}")
    return _sentence(told[0].upper() + told[1:])


def _about(name: str, fact: str) -> str:
    """A fact as a sentence, whether or not it came with a subject."""
    subjectless = retelling.as_yours(fact) and not re.match(r"s?he ", fact, re.IGNORECASE)
    return _sentence(f"{quoting.name(name)}{'' if subjectless else ':'} {fact}")


def _sentence(text: str) -> str:
    return f"{quoting.quoted(text, _A_FACT).rstrip('.')}."


def _line(who: str, words: str) -> str:
    """The end of a long speech is the part that wants an answer."""
    return _worded("heard", name=quoting.name(who), words=quoting.quoted(words, _A_LINE, ending=True))


def _worded(template: str, **values: str) -> str:
    return fill(load("decade/acting")["act_prompt"][template], values)
