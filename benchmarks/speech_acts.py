"""Telling what kind of thing a player said to an NPC: python -m benchmarks.speech_acts [--replies SEED]

With --replies, it prints 100 lines with the written reply that each would get, to be rated as fits, bland or
non sequitur.
"""

import argparse
import random
import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple, cast

import prompts
from agent.language import meaning
from agent.language.details import topic
from agent.language.embedding import Embedder
from agent.language.reader import Reader
from agent.language.speech_acts import QUESTIONS, Act, act_of, kind_of_turn, turn_of
from agent.models.catalogue import DEFAULT_READER
from agent.models.store import prepare

NPC = {"you": "Mira", "me": "Vex", "want": "to buy back the family farm", "hint": "Not every debt is paid in coin."}


class Line(NamedTuple):
    text: str
    act: Act
    duelling: bool


def held_out() -> list[Line]:
    places = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [
        Line(text, cast(Act, act), place == "duel")
        for place, acts in places.items()
        for act, block in acts.items()
        for text in block.strip().splitlines()
    ]


def turns() -> Counter[tuple[str, str]]:
    """How often each kind of turn in a Duel was taken for each."""
    return Counter((turn_of(line.act), kind_of_turn(line.text)) for line in held_out() if line.duelling)


def _outcome(line: Line) -> str:
    found = act_of(line.text, duelling=line.duelling)
    if found == line.act:
        return "right"
    return "backed off" if found == ("question" if line.act in QUESTIONS else "statement") else "wrong"


def report() -> None:
    taken = turns()
    plays = sum(count for (kind, found), count in taken.items() if (kind == "play") == (found == "play"))
    right = sum(count for (kind, found), count in taken.items() if kind == found)
    print(f"  play against the rest: {plays} of {taken.total()}; six kinds: {right} of {taken.total()}")
    for kind in sorted({kind for kind, _ in taken}):
        print(f"  {kind}, taken for:", {found: count for (each, found), count in taken.most_common() if each == kind})
    print("  acts:", dict(Counter(map(_outcome, held_out()))))


def print_replies(seed: int) -> None:
    draw, script = random.Random(seed), prompts.script("replies")
    acts = {line: act_of(line.text, duelling=line.duelling) for line in held_out()}
    for line in draw.sample([line for line, act in acts.items() if act not in ("play", "aside")], 100):
        table, values = "duel_replies" if line.duelling else "party_replies", NPC | {"topic": topic(line.text)}
        ways = [*script[f"replies.{acts[line]}"], *script.get(f"{table}.{acts[line]}", [])]
        reply = draw.choice([way for way in ways if prompts.fits(way, values)])
        print(f"{line.text}\n    {prompts.fill(reply, values)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, metavar="SEED")
    seed = parser.parse_args().replies
    if seed is None:
        print("Words alone")
        report()
        meaning.use(Embedder(prepare("minilm")))
        print("With the model of meaning")
        report()
    meaning.readers["acts"] = Reader(prepare(DEFAULT_READER), "acts")
    if seed is None:
        print("With the reader")
        report()
    else:
        print_replies(seed)
