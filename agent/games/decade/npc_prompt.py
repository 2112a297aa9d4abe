"""What a speaker knows at the party, put into sentences: the Premise, the sheets, and the years gone by."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from agent.games.decade.npc_context import Role
from agent.games.shared.npc_speech import YOU, Speaker, pinned
from agent.language import pronouns
from agent.llm import quotation
from agent.session.topic_filter import veiled
from agent.session.transaction import PublicTransaction
from prompts import load, script

BOOK = "decade/acting"
_PINNED, _A_FACT, _A_MEMORY, _A_PREMISE = 150, 70, 100, 45  # tokens
_OWN_FACTS = 3


def speaker(tx: PublicTransaction, role: Role, manner: str, motives: str) -> Speaker:
    templates, known = load(BOOK)["act_prompt"], _known(role)
    premise = veiled({"who": role.who, "where": role.where}, script(BOOK), tx.avoid)
    facts = pinned(known, _PINNED * tx.setting.profile.room * tx.setting.profile.freedom, tx.avoid)
    values = {key: quotation.quoted(text, _A_PREMISE).rstrip(".") for key, text in premise.items()} | {
        "date": role.date,
        "me": quotation.name(role.name),
        "manner": manner,
        "known": " ".join(facts) + motives,
    }
    return Speaker(
        role.name,
        templates["system"],
        values,
        templates["examples"],
        avoid=tx.avoid,
        present=(role.name, *role.sheets),
        players=tuple(name for name in (*role.sheets, *role.others) if name != role.name),
        talk=[(YOU if who == role.name else who, words) for who, words in role.talk],
        memories=known[::-1],
        pinned=facts,
        to=role.to or templates["someone"],
        words=role.words,
    )


def _known(role: Role) -> list[str]:
    """All that the speaker knows, as sentences, the most needed first: who it is, then the latest of each kind."""
    own = [_own(fact) for fact in _sayable(role.about)][::-1]
    sheets = (
        [_about(name, fact) for fact in _sayable(facts) if not re.search(r"\bname is\b", fact)][::-1]
        for name, facts in role.sheets.items()
    )
    past = [quotation.quoted(memory, _A_MEMORY) for memory in _sayable(role.past)][::-1]
    years = [_sentence(year) for year in _sayable(role.years)][::-1]
    in_turn = (text for texts in zip_longest(past, years, *sheets, own[_OWN_FACTS:]) for text in texts if text)
    return [*own[:_OWN_FACTS], *in_turn]


def _sayable(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if quotation.defused(text).strip(".")]


def _own(fact: str) -> str:
    told = pronouns.as_yours(fact) or (f"you are {fact}" if re.match(r"an? |the ", fact) else f"you: {fact}")
    return _sentence(told[0].upper() + told[1:])


def _about(name: str, fact: str) -> str:
    """A fact as a sentence, whether or not it came with a subject."""
    subjectless = pronouns.as_yours(fact) and not re.match(r"s?he ", fact, re.IGNORECASE)
    return _sentence(f"{quotation.name(name)}{'' if subjectless else ':'} {fact}")


def _sentence(text: str) -> str:
    return f"{quotation.quoted(text, _A_FACT).rstrip('.')}."
