"""The first clause of a begun sentence, which can be said while the model is still finishing the rest."""

import re

from agent.llm.guard import Guard

_CLAUSE_END = re.compile(r"[,?!](?= |$)|(?<=\w)(?= and(?: its)?$)")
_A_NAME = re.compile(r" (?!I\b)[A-Z]")
_SHORTEST = 3  # words
_CHARACTERS_A_SECOND = 14
_DRAMATIC_PAUSE, _LONGEST_DELAY = 0.6, 1.0  # seconds


def lead_of(opening: str, guard: Guard) -> str:
    """It must stand alone, in case the model fails, and name something, or it would only be a filler.

    >>> guard = Guard("Vex")
    >>> lead_of("I have seen Gearjaw before, and", guard), lead_of("You call that Gearjaw? Its", guard)
    ('I have seen Gearjaw before,', 'You call that Gearjaw?')
    >>> lead_of("Between you and me,", guard), lead_of("That Gearjaw of yours can keep its", guard)
    ('', '')
    """
    if not (ends := list(_CLAUSE_END.finditer(opening))):
        return ""
    words = opening[: ends[-1].start()]
    fit = len(words.split()) >= _SHORTEST and _A_NAME.search(words) and guard.passed(f"{words}.") == f"{words}."
    return words + (ends[-1][0] or ",") if fit else ""


def delay_for(lead: str, expected: float) -> float:
    """Seconds to hold it back, so that a sentence which takes `expected` follows after no more than a pause.

    >>> delay_for("Oh no, Gearjaw,", 1.0), delay_for("Oh no, Gearjaw,", 9.0)
    (0.0, 1.0)
    """
    return min(_LONGEST_DELAY, max(0.0, expected - len(lead) / _CHARACTERS_A_SECOND - _DRAMATIC_PAUSE))


def followed_by(lead: str, written: str) -> str:
    """What has been said in all, when a written line has to take over.

    >>> followed_by("Oh no, Gearjaw,", "Spare me.")
    'Oh no, Gearjaw! Spare me.'
    """
    return f"{re.sub(',$', '!', lead)} {written}"
