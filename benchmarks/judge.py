"""Fit and measure the evidence behind claim suggestions: python -m benchmarks.judge [--refit | --development]"""

import argparse
import statistics
import time
import tomllib
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import prompts
from agent.games.decade.judge.findings import JUDGE_MODEL, Finding, Judge, Said
from agent.games.decade.judge.probe import WEIGHTS, FeelingFeatures
from agent.models.store import prepare
from benchmarks.feelings import digest, examples, fit
from rules.decade.cards import Emotion

FITTED = Path(prompts.__file__).parent.joinpath(*WEIGHTS)
DEVELOPMENT = FITTED.with_name("development.toml")
HELD_OUT = Path(__file__).with_name("scenes.toml")


class Claim(NamedTuple):
    player: str
    emotion: Emotion
    card: int
    shown: bool
    case: str
    scene: list[Said]


Result = tuple[Claim, Finding]


def refit(model: Path) -> None:
    weights, bias = fit(examples(), FeelingFeatures(model).of)
    np.savez_compressed(FITTED, weights=weights.astype(np.float16), bias=bias, digest=digest())


def claims(path: Path) -> list[Claim]:
    """A Scene holds one claim, or a list of them. A blank speaker is an unknown voice."""
    found = []
    for scene in tomllib.loads(path.read_text(encoding="utf-8"))["scene"]:
        lines = [Said(speaker or None, text) for speaker, text in scene["lines"]]
        for player, emotion, card, shown, case in scene.get("claims") or [[scene[key] for key in Claim._fields[:-1]]]:
            found.append(Claim(player, Emotion(emotion), card, shown, case, lines))
    return found


def results(judge: Judge, made: Sequence[Claim]) -> list[Result]:
    return [(claim, judge.find(claim.player, claim.emotion, claim.scene, claim.card)) for claim in made]


def agreement(judged: Sequence[Result]) -> float:
    """Unsure counts half."""
    return statistics.fmean(
        0.5 if finding.suggestion == "unsure" else (finding.suggestion == "keep") == claim.shown
        for claim, finding in judged
    )


def unfounded(judged: Sequence[Result]) -> int:
    """Quotes that aren't the claimant's words, and keeps without a quote."""
    return sum(
        not any(finding.quote in said.text for said in claim.scene if said.speaker == claim.player)
        if finding.quote
        else finding.suggestion == "keep"
        for claim, finding in judged
    )


def report(judged: Sequence[Result]) -> None:
    headings: list[Callable[[Claim], str]] = [
        lambda claim: claim.emotion,
        lambda claim: claim.case,
        lambda claim: "true claims" if claim.shown else "false claims",
    ]
    for heading in headings:
        groups = defaultdict(list)
        for claim, finding in judged:
            groups[heading(claim)].append((claim, finding))
        for name, group in sorted(groups.items()):
            print(f"{name:24} {agreement(group):4.0%} of {len(group):3}")
        print()
    unsure = sum(finding.suggestion == "unsure" for _, finding in judged)
    print(f"{agreement(judged):.1%} of {len(judged)} claims, {unsure} unsure, {unfounded(judged)} unfounded quotes")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure claim suggestions on held-out Scenes.")
    parser.add_argument("--refit", action="store_true", help="instead, fit the weights to the lines again")
    parser.add_argument("--development", action="store_true", help="use the Scenes that the thresholds were set on")
    arguments = parser.parse_args()
    model = prepare(JUDGE_MODEL)
    if arguments.refit:
        refit(model)
        return
    made = claims(DEVELOPMENT if arguments.development else HELD_OUT)
    lines = {said.text for claim in made for said in claim.scene}
    began = time.process_time()
    judge = Judge(model)
    loaded = time.process_time()
    for line in lines:
        judge.read(line)
    read = time.process_time()
    judged = results(judge, made)
    finding = (time.process_time() - read) / len(made)
    report(judged)
    print(f"CPU: {loaded - began:.1f} s to load, {(read - loaded) / len(lines) * 1000:.0f} ms a line, ", end="")
    print(f"then {finding * 1000:.1f} ms a claim")


if __name__ == "__main__":
    main()
