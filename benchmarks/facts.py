"""Measure the overhearing and comparing of facts: python -m benchmarks.facts [--development] [--chatter FILE]"""

import argparse
import statistics
import time
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agent.games.decade.facts import contradicted, overheard
from agent.language.words import texts

EXAMPLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PLAYERS = [*EXAMPLES["characters"].values(), EXAMPLES["addressee"]]
NAMES = {player: player for player in PLAYERS} | EXAMPLES["characters"]


@dataclass
class Score:
    right: int = 0
    wrong: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        offered, wanted = self.right + len(self.wrong), self.right + len(self.missed)
        return (
            f"precision {self.right / max(offered, 1):.0%} ({self.right} of {offered}), "
            f"recall {self.right / wanted:.0%} ({self.right} of {wanted})"
        )


def score_lines(examples: Mapping[str, Any]) -> Score:
    """A draft is right if it goes to the right player in one of the listed wordings, give or take "still"."""
    score = Score()
    for text, *labels in examples["lines"]:
        wanted = {label: [_labelled(wording) for wording in label.split("|")] for label in labels}
        for player, fact in overheard(text, NAMES, EXAMPLES["speaker"], EXAMPLES["addressee"]):
            if label := next((label for label in wanted if _compared(player, fact) in wanted[label]), None):
                score.right += 1
                del wanted[label]
            else:
                score.wrong.append(f"{text} -> {player}: {fact}")
        score.missed += [f"{text} -> {label}" for label in wanted]
    return score


def score_pairs(examples: Mapping[str, Any]) -> Score:
    missed = [f"{new} / {old}" for new, old in examples["clashing"] if not contradicted(new, [old])]
    wrong = [f"{new} / {old}" for new, old in examples["compatible"] if contradicted(new, [old])]
    return Score(len(examples["clashing"]) - len(missed), wrong, missed)


def _labelled(wording: str) -> tuple[str, ...]:
    player, _, fact = wording.rpartition(": ")
    return _compared(player or EXAMPLES["addressee"], fact)


def _compared(player: str, fact: str) -> tuple[str, ...]:
    return (player, *(word for word in texts(fact) if word != "still"))


def report(examples: Mapping[str, Any], mistakes: bool) -> None:
    lines, pairs = score_lines(examples), score_pairs(examples)
    empty = sum(len(line) == 1 for line in examples["lines"])
    print(f"Facts in {len(examples['lines'])} lines, {empty} of them with none: {lines}")
    print(f"Contradictions in {len(examples['clashing']) + len(examples['compatible'])} pairs: {pairs}")
    for score in (lines, pairs) if mistakes else ():
        print(*(f"wrong:  {each}" for each in score.wrong), *(f"missed: {each}" for each in score.missed), sep="\n")


def report_chatter(transcript: Path, drafts: bool) -> None:
    """Each turn is taken as said to whoever spoke before, so that every "you" counts."""
    turns = [line.split(": ", 1) for line in transcript.read_text(encoding="utf-8").splitlines() if ": " in line]
    fired, seconds, addressee = 0, [], None
    for speaker, text in turns:
        began = time.perf_counter()
        found = overheard(text, NAMES, speaker, addressee)
        seconds.append(time.perf_counter() - began)
        fired, addressee = fired + bool(found), speaker
        if found and drafts:
            print(f"{text} -> {found}")
    print(f"A draft in {fired} of {len(turns)} turns ({fired / len(turns):.2%})")
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
    print(f"Median {median * 1000:.2f} ms a turn, 99th percentile {slow * 1000:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure drafted facts and contradictions on model-labelled examples.")
    parser.add_argument("--development", action="store_true", help="use the set that was tuned on, not the held-out")
    parser.add_argument("--chatter", type=Path, help="instead, count drafts in a file of 'Name: words' lines")
    parser.add_argument("--verbose", action="store_true", help="list the mistakes, or the drafts")
    arguments = parser.parse_args()
    if arguments.chatter:
        report_chatter(arguments.chatter, arguments.verbose)
    else:
        report(EXAMPLES["development" if arguments.development else "held_out"], arguments.verbose)


if __name__ == "__main__":
    main()
