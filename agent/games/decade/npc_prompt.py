"""An actor's prompt. Each part has its own room, in tokens, so the whole fits however long the campaign runs."""

import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from agent.games.decade import paraphrases
from agent.games.decade.npc_role import Role
from agent.language.topics import mentions, might_mention
from agent.llm import quotation
from agent.session.topic_filter import closest_allowed, veiled
from prompts import fill, load, script
from rules.game import listed

_PINNED, _CONVERSATION = 330, 340
_A_FACT, _A_MEMORY, _A_LINE, _A_PREMISE, _AVOIDED = 70, 100, 130, 45, 70
_OWN_FACTS = 3

Topics = tuple[str, ...]


def system(part: Role, manner: Mapping[str, Any], avoid: Topics) -> str:
    """It holds nothing that a line of talk changes, so that it stays cached."""
    me = quotation.name(part.name)
    premise = veiled({"who": part.who, "how": part.how, "where": part.where}, script("decade/acting"), avoid)
    examples = [example for example in manner["examples"] if not might_mention(" ".join(example), avoid)]
    return _worded(
        "system",
        **{key: quotation.quoted(text, _A_PREMISE).rstrip(".") for key, text in premise.items()},
        avoid=_worded("avoid", topics=quotation.quoted(listed(avoid, "or"), _AVOIDED)) if avoid else "",
        examples="\n".join(_worded("example", heard=heard, me="You", reply=it) for heard, it in examples),
        date=part.date,
        me=me,
        manner=manner["is"],
        known=" ".join(_pinned(_known(part), avoid)),
    )


def conversation(part: Role, avoid: Topics) -> list[str]:
    said = [_line("You" if who == part.name else who, words) for who, words in part.talk if not mentions(words, avoid)]
    return quotation.window(said, _CONVERSATION)


def user(part: Role, direction: str, avoid: Topics) -> str:
    """The conversation so far, which is cached, and then whatever is new."""
    words, known = "" if mentions(part.words, avoid) else part.words, _known(part)
    recalled = closest_allowed(words, reversed(known), avoid, ignoring=(part.name, *part.sheets, "told"))
    fetched = "" if recalled in _pinned(known, avoid) else recalled
    heard = _worded("now", line=_line(part.to or _worded("someone"), words)) if words else ""
    return "\n".join(filter(None, (*conversation(part, avoid), fetched, heard, direction)))


def _pinned(known: list[str], avoid: Topics) -> list[str]:
    """A campaign has many facts, so only those that would be used are checked."""
    while unwanted := {text for text in quotation.within(known, _PINNED) if mentions(text, avoid)}:
        known = [text for text in known if text not in unwanted]
    return quotation.within(known, _PINNED)


def _known(part: Role) -> list[str]:
    """All that the actor knows, as sentences, the most needed first: who it is, then the latest of each kind."""
    own = [_own(fact) for fact in _sayable(part.about)][::-1]
    sheets = (
        [_about(name, fact) for fact in _sayable(facts) if not re.search(r"\bname is\b", fact)][::-1]
        for name, facts in part.sheets.items()
    )
    past = [quotation.quoted(memory, _A_MEMORY) for memory in _sayable(part.past)][::-1]
    years = [_sentence(year) for year in _sayable(part.years)][::-1]
    in_turn = (text for texts in zip_longest(past, years, *sheets, own[_OWN_FACTS:]) for text in texts if text)
    return [*own[:_OWN_FACTS], *in_turn]


def _sayable(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if quotation.defused(text).strip(".")]


def _own(fact: str) -> str:
    told = paraphrases.as_yours(fact) or (f"you are {fact}" if re.match(r"an? |the ", fact) else f"you: {fact}")
    return _sentence(told[0].upper() + told[1:])


def _about(name: str, fact: str) -> str:
    """A fact as a sentence, whether or not it came with a subject."""
    subjectless = paraphrases.as_yours(fact) and not re.match(r"s?he ", fact, re.IGNORECASE)
    return _sentence(f"{quotation.name(name)}{'' if subjectless else ':'} {fact}")


def _sentence(text: str) -> str:
    return f"{quotation.quoted(text, _A_FACT).rstrip('.')}."


def _line(who: str, words: str) -> str:
    """The end of a long speech is the part that wants an answer."""
    return _worded("heard", name=quotation.name(who), words=quotation.quoted(words, _A_LINE, ending=True))


def _worded(template: str, **values: str) -> str:
    return fill(load("decade/acting")["act_prompt"][template], values)
