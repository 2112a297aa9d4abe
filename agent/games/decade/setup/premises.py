"""Premises that the table doesn't have to make up, and the parts of one as people say them."""

import re
from itertools import cycle, islice
from random import Random
from typing import Any

from agent.games.decade.setup.draft import DraftPremise
from agent.language import dictation
from agent.language.sounds import amount, number, numbers
from agent.language.words import texts
from agent.session.topic_filter import chosen, fitting
from prompts import load, script

_PLACES = ("first", "second", "third", "fourth", "fifth")


def samples(avoid: tuple[str, ...] = ()) -> list[dict[str, Any]]:
    every = load("decade/stock")["samples"]
    return list(fitting(every, avoid, lambda each: [", ".join(map(str, each["premise"].values()))]))


def sample(text: str, avoid: tuple[str, ...] = (), *, by_place: bool = True) -> DraftPremise | None:
    """
    >>> sample("The superheroes one").year, sample("the second one").year, sample("Number 5").year
    (2006, 1946, 1922)
    """
    said = texts(text)
    found = [each for each in samples() if set(each["called"]) & set(said)]
    if by_place and not found:
        offered = samples(avoid)
        places = [_PLACES.index(word) + 1 for word in said if word in _PLACES] or [len(offered)] * ("last" in said)
        places = places or numbers(text)
        found = [offered[place - 1] for place in places if 1 <= place <= len(offered)]
    return DraftPremise(**found[0]["premise"]) if len(found) == 1 else None


def invented(chance: Random, number: int, avoid: tuple[str, ...]) -> DraftPremise:
    """No circle comes up twice until all have."""
    circles = load("decade/stock")["circles"]
    fit = fitting(chance.sample(circles, len(circles)), avoid, lambda circle: [circle["who"]])
    circle = next(islice(cycle(fit), number, None))
    plain = script("decade/acting")
    how, where = (chosen(circle[part], avoid, chance) or plain[f"stand_ins.{part}"][0] for part in ("how", "where"))
    return DraftPremise(who=circle["who"], how=how, where=where, year=chance.randint(*circle["years"]))


def finished(own: DraftPremise, chance: Random, number: int, avoid: tuple[str, ...]) -> DraftPremise:
    """With its gaps filled. A circle of the table's own gets a past and a place that would suit any."""
    dealt = invented(chance, number, avoid)
    if own.who or own.how:
        plain = load("decade/stock")["any_circle"]
        dealt = dealt.but(**{part: chosen(plain[part], avoid, chance) or plain[part][0] for part in plain})
    return dealt.but(**{part: said for part, said in own if said})


def words(part: str, text: str, *, typed: bool = False) -> str:
    """
    >>> words("where", "They meet in a ski lodge."), words("how", "We were at school together")
    ('a ski lodge', 'you were at school together')
    """
    said = text.strip(' .!"“”') if typed else dictation.substance(text, sentence=part == "how")
    lead_ins = {
        "who": r"^(?:(?:they|we)(?:['’]re| are) )?(?:all )?",
        "where": r"^(?:(?:we|they) meet )?(?:(?:in|at|on) )?",
        "how": r"^$",
    }
    said = re.sub(r"(?i)^(?:we|they)\b", "you", re.sub(lead_ins[part], "", said, flags=re.IGNORECASE))
    # Speech recognition capitalises the first word of everything.
    common = re.match(r"(?:An?|The|My|Our|From)\b", said) or (said[1:].islower() and part != "where")
    return said[:1].lower() + said[1:] if common else said


def year(text: str) -> int | None:
    """
    >>> [year(said) for said in ("In 1996.", "nineteen eighty-two", "twenty oh six", "two thousand and ten", "'82")]
    [1996, 1982, 2006, 2010, 1982]
    """
    said = [word for word in texts(text) if word in ("hundred", "thousand") or ((n := number(word)) and not n[1])]
    if not said or min(numbers(text), default=0) < 0 or not (first := amount(said[:1])):
        return None
    if first > 99 or {"hundred", "thousand"} & set(said):
        found = first if first > 99 else amount(said) or 0
    elif first < 30 and len(said) > 1:
        found = 100 * first + (amount(said[1:]) or 0)
    else:
        found = 1900 + (amount(said) or 0) if first >= 30 else 0
    return found if 0 < found <= 9999 else None
