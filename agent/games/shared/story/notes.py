"""The little that is stored. Everything else is worked out from the journal's story, and so is struck with it."""

from agent.session.memory import Digest, Gist
from rules.game import Frozen, Name, Verbatim, Words

Place = tuple[int, int]
"""A sentence: the position of its entry, and which it is there."""


class Correction(Frozen):
    """Its words are the first that its line dictated."""

    by: Name = ""
    part: int  # where the part that it is about starts
    voids: tuple[Place, ...] = ()
    mends: tuple[Place, ...] = ()  # those in which it changes a word


class Written(Frozen):
    """What a model made of one part."""

    source: Verbatim  # a hash of what it was shown
    summary: tuple[Words, ...] = ()
    people: tuple[Words, ...] = ()
    things: tuple[Words, ...] = ()
    secrets: tuple[Words, ...] = ()


WEIGHTS = Gist("weights", tuple[tuple[Verbatim, int], ...], ())  # each sentence's kind, and how much it matters, in %
CORRECTION = Gist("correction", Correction | None, None)
WRITTEN = Digest(Written | None, None)
