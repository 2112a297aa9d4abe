"""Fit and measure the evidence behind claim suggestions: python -m benchmarks.judge [OPTION]"""

import argparse
import asyncio
import statistics
import time
import tomllib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

import prompts
from agent.games.decade.judge.claim_judge import ClaimJudge
from agent.games.decade.judge.findings import JUDGE_MODEL, Case, Finding, Judge, load_judge
from agent.games.decade.judge.probe import WEIGHTS, FeelingFeatures
from agent.games.decade.judge.speakers import Actor, Said
from agent.llm.backend import choose_backend
from agent.llm.grades import grades_path
from agent.llm.language_model import LanguageModel
from agent.models.store import prepare
from benchmarks.feelings import Scene, digest, fit, scenes, unpunctuated
from rules.decade.cards import Emotion

FITTED = Path(prompts.__file__).parent.joinpath(*WEIGHTS)
DEVELOPMENT = FITTED.with_name("development.toml")
HELD_OUT = Path(__file__).with_name("scenes.toml")
HELD_OUT_ENSEMBLE = Path(__file__).with_name("ensemble.toml")

_LOUD = (Emotion.ANGER, Emotion.FEAR, Emotion.HATE)


class Claim(NamedTuple):
    case: Case
    shown: bool
    kind: str


Result = tuple[Claim, Finding]


def refit(model: Path) -> None:
    arrays = fit(cache(FeelingFeatures(model).of), scenes())
    np.savez_compressed(
        FITTED,
        weights=arrays["weights"].astype(np.float16),
        bias=arrays["bias"],
        context=arrays["context"],
        digest=digest(),
    )


def claims(path: Path) -> list[Claim]:
    """A Scene holds one claim, or a list of them. A blank speaker is an unknown voice."""
    found = []
    for scene in tomllib.loads(path.read_text(encoding="utf-8"))["scene"]:
        lines = tuple(Said(speaker or None, text) for speaker, text in scene["lines"])
        made = scene.get("claims") or [[scene[key] for key in ("player", "emotion", "card", "shown", "case")]]
        for player, emotion, card, shown, kind in made:
            found.append(Claim(Case(player, Emotion(emotion), lines, card), shown, kind))
    return found


def ensemble_claims(acted: Sequence[Scene]) -> list[Claim]:
    """Each emotion that a speaker showed, and as many false claims: to Anger, Fear, Hate or what another showed."""
    true, false, random = [], [], Random(0)
    for scene in acted:
        lines = tuple(Said(row.speaker, row.text) for row in scene)
        for player in dict.fromkeys(row.speaker or "" for row in scene):
            labels = {row.label for row in scene if row.speaker == player}
            kind = "another emotion" if labels & {*Emotion} else "excited" if labels & {"joy", "surprise"} else "flat"
            for emotion in Emotion:
                if emotion in labels:
                    true.append(Claim(Case(player, emotion, lines), True, "acted"))
                elif emotion in _LOUD or any(row.label == emotion for row in scene):
                    false.append(Claim(Case(player, emotion, lines), False, kind))
    return true + random.sample(false, len(true))


def unpunctuated_claims(made: Sequence[Claim]) -> list[Claim]:
    def heard(case: Case) -> Case:
        return case._replace(scene=tuple(Said(said.speaker, unpunctuated(said.text)) for said in case.scene))

    return [claim._replace(case=heard(claim.case)) for claim in made]


def nameless_claims(made: Sequence[Claim]) -> list[Claim]:
    """With no voice known. Everyone who spoke is in the cast, and has Staked what they claim, truly or not."""
    found = []
    for claim in made:
        others = [other.case for other in made if other.case.scene == claim.case.scene]
        players = dict.fromkeys(said.speaker or "" for said in claim.case.scene)
        cast = tuple(
            Actor(name, stake=tuple(each.emotion for each in others if each.player == name)) for name in players
        )
        scene = tuple(Said(None, said.text) for said in claim.case.scene)
        found.append(claim._replace(case=claim.case._replace(scene=scene, cast=cast)))
    return found


def results(judge: Judge, made: Sequence[Claim]) -> list[Result]:
    return [(claim, judge.find(claim.case)) for claim in made]


async def with_a_say(judge: Judge, made: Sequence[Claim], model: str) -> list[Result]:
    llm, judged = LanguageModel(choose_backend("embedded", model)), []
    advised = ClaimJudge(judge, grades_path())
    try:
        await llm.start()
        for claim, finding in results(judge, made):
            await advised.prepare([claim.case], llm, print)
            judged.append((claim, replace(finding, suggestion=advised.suggest(claim.case).suggestion)))
    finally:
        await llm.close()
    return judged


def agreement(judged: Sequence[Result]) -> float:
    """Unsure counts half."""
    return statistics.fmean(
        0.5 if finding.suggestion == "unsure" else (finding.suggestion == "keep") == claim.shown
        for claim, finding in judged
    )


def unfounded(judged: Sequence[Result]) -> int:
    """Quotes that aren't the claimant's words, and keeps without a quote."""
    return sum(
        not any(finding.quote in said.text for said in claim.case.scene if said.speaker == claim.case.player)
        if finding.quote
        else finding.suggestion == "keep"
        for claim, finding in judged
    )


def report(judged: Sequence[Result]) -> None:
    headings: list[Callable[[Claim], str]] = [
        lambda claim: claim.case.emotion,
        lambda claim: claim.kind,
        lambda claim: "true claims" if claim.shown else "false claims",
    ]
    for heading in headings:
        groups = defaultdict(list)
        for claim, finding in judged:
            groups[heading(claim)].append((claim, finding))
        for name, group in sorted(groups.items()):
            print(f"{name:24} {agreement(group):4.0%} of {len(group):3}")
        print()
    print(f"{summary(judged)}, {unfounded(judged)} unfounded quotes")


def summary(judged: Sequence[Result]) -> str:
    unsure = sum(finding.suggestion == "unsure" for _, finding in judged)
    return f"{agreement(judged):.1%} of {len(judged)} claims, {unsure} unsure"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure claim suggestions on held-out Scenes.")
    parser.add_argument("--refit", action="store_true", help="instead, fit the weights to the lines again")
    parser.add_argument("--development", action="store_true", help="use the Scenes that the thresholds were set on")
    parser.add_argument("--ensemble", action="store_true", help="use the held-out scenes for several speakers")
    parser.add_argument("--model", help="also with this embedded model's say")
    arguments = parser.parse_args()
    model = prepare(JUDGE_MODEL)
    if arguments.refit:
        refit(model)
        return
    made = claims(DEVELOPMENT if arguments.development else HELD_OUT)
    if arguments.ensemble:
        made = ensemble_claims(scenes(HELD_OUT_ENSEMBLE))
    lines = {said.text for claim in made for said in claim.case.scene}
    began = time.process_time()
    judge = load_judge(model)
    loaded = time.process_time()
    for line in lines:
        judge.read(line)
    read = time.process_time()
    judged = results(judge, made)
    finding = (time.process_time() - read) / len(made)
    report(judged)
    if arguments.model:
        print(f"With its say: {summary(asyncio.run(with_a_say(judge, made, arguments.model)))}")
    if arguments.ensemble:
        print(f"Without punctuation: {summary(results(judge, unpunctuated_claims(made)))}")
        print(f"With no voice known: {summary(results(judge, nameless_claims(made)))}")
    print(f"CPU: {loaded - began:.1f} s to load, {(read - loaded) / len(lines) * 1000:.0f} ms a line, ", end="")
    print(f"then {finding * 1000:.1f} ms a claim")


if __name__ == "__main__":
    main()
