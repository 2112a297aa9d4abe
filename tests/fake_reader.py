"""A reader that is told what to make of each line."""

import json
import math

from agent.language import meaning
from agent.language.examples import Example, Label
from agent.language.sense import Sense, pieces


def label(name, /, **slots):
    """ "decade stake", or "yes" for one of no game."""
    *game, means = name.split()
    return Label("".join(game), means, json.dumps(slots, sort_keys=True))


def reads(marked, chances, usual=()):
    """Has the reader give these chances for a line, whose slots are marked as an example's are. Returns the line."""
    parts = Example(label("talk"), marked).parts()
    line, slots = "".join(text for text, _ in parts), sorted({slot for _, slot in parts} - {""})
    tagged = [slot for text, slot in parts for _ in pieces(text)]
    tags = [{slot: 10.0 * (slot == own) for slot in ("", *slots)} for own in tagged]
    scores = {label(each) if isinstance(each, str) else each: math.log(chance) for each, chance in chances.items()}
    reader = meaning.readers.setdefault("play", _Reader())
    reader.senses[line] = Sense(line, scores, pieces(line), tags, lambda _: slots, lambda _: usual)
    return line


class _Reader:
    def __init__(self):
        self.senses = {}

    def read(self, line, names=(), context=""):
        return self.senses.get(line) or Sense(line, {label("talk"): 0.0})
