"""People whom the story has brought in, and who can be talked to. They have no sheet, and go if their words do."""

import re
from collections.abc import Iterator
from functools import lru_cache

from agent.games.hearts import notes
from agent.games.hearts.vocabulary import vocabulary_of
from agent.language.calling import nicknames, roles
from agent.language.short_names import parts
from agent.language.words import contains, texts
from agent.session.history import Moment
from agent.session.memory import DICTATED
from agent.session.transaction import PublicTransaction
from agent.storage.entries import FACILITATOR
from prompts import load
from rules.hearts.state import View

_NAME = r"(?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?"
_REMEMBERED, _LATELY = 400, 40  # moments: for someone with a name, and for one with only a job


def known(tx: PublicTransaction, view: View) -> dict[str, Moment]:
    """Each, with where they first came up."""
    story, found = tx.story(_REMEMBERED), dict[str, Moment]()
    for at, moment in enumerate(story, 1):
        for name in _brought_in(moment, recent=len(story) - at < _LATELY):
            found.setdefault(name, moment)
    taken = [*vocabulary_of(view.setup)["character"], *view.seats]
    return {name: it for name, it in found.items() if not any(contains(each, name) for each in taken)}


def ways_to_call(tx: PublicTransaction, view: View) -> dict[str, str]:
    names = known(tx, view)
    ways = {way: name for name in names for way in (*parts(name), name) if way.istitle() or way == name}
    return nicknames(dict.fromkeys(names, "")) | ways


def named(words: str) -> str:
    """
    >>> named("my little brother Pim, who is nine"), named("A judge")
    ('Pim', 'the judge')
    """
    first = re.sub(r"(?i)^(?:an?|the|that|my|our) ", "the ", re.split(r"[,;]| who ", words)[0].strip(" .?!"))
    return found[0] if (found := re.search(rf"{_NAME}$", first)) else first


def _brought_in(moment: Moment, *, recent: bool) -> Iterator[str]:
    if notes.BYSTANDER.of(moment.gist):
        yield from map(named, filter(texts, DICTATED.of(moment.gist)[:1]))
    elif not moment.ours or moment.speaker == FACILITATOR:
        names, jobs = _mentioned(moment.text)
        noted = notes.FIELD_TOLD.of(moment.gist) if names or jobs else ()
        cards = [each.card for each in noted if isinstance(each, notes.CardChange)]
        found = (*names, *(f"the {job}" for job in jobs if recent))
        yield from (name for name in found if not any(contains(card, name.removeprefix("the ")) for card in cards))


@lru_cache(maxsize=_REMEMBERED)
def _mentioned(line: str) -> tuple[list[str], list[str]]:
    """The names that come with a role, as in "my brother Pim", and the jobs."""
    said = set(texts(line))
    naming = rf"(?:,| (?:\w+ )?(?:called|named))? ({_NAME})"
    names = [name for role in sorted(said.intersection(roles())) for name in re.findall(rf"\b{role}{naming}", line)]
    return names, sorted(said.intersection(load("hearts/cast")["bystanders"].split()))
