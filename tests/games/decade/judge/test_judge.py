"""Finding the evidence for a claim."""

import numpy as np
import pytest

from agent.games.decade.judge.emotions import read_line
from agent.games.decade.judge.findings import JUDGE_MODEL, Judge, Said, judge
from agent.models.store import prepare
from benchmarks.feelings import digest
from benchmarks.judge import DEVELOPMENT, FITTED, agreement, claims, results, unfounded
from rules.decade.cards import Emotion

WISH, CHAT = "I wish I had your talent.", "We came up by the coast road this time."


def read(line):
    envious = ("wish", "jealous", "Envy")
    return read_line(line, lambda t: dict.fromkeys(Emotion, 0.0) | {Emotion.ENVY: 0.9 * any(w in t for w in envious)})


def test_the_weights_were_fitted_to_these_lines():
    with np.load(FITTED) as fitted:
        assert fitted["digest"] == digest(), "Run python -m benchmarks.judge --refit"


@pytest.mark.parametrize(
    ("lines", "card", "expected"),
    [
        ([("Ann", CHAT), ("Ann", WISH)], 1, ("keep", "shown", WISH)),
        ([("Ann", WISH), ("Ann", WISH)], 2, ("doubt", "one_moment", None)),
        ([("Ann", CHAT), ("Bob", WISH)], 1, ("doubt", "someone_else", None)),
        ([("Ann", CHAT), ("Ann", "I'm not jealous at all.")], 1, ("doubt", "denied", None)),
        ([("Ann", f"I'm not jealous at all. {WISH}")], 1, ("keep", "denied_but_shown", WISH)),
        ([("Ann", CHAT), ("Ann", "You're just jealous."), ("Ann", "I claim Envy.")], 1, ("doubt", "nothing", None)),
        ([(None, WISH)], 1, ("unsure", "unknown_speakers", None)),
        ([], 1, ("unsure", "little_heard", None)),
    ],
)
def test_findings(lines, card, expected):
    finding = judge("Ann", Emotion.ENVY, [Said(*line) for line in lines], card, read)
    assert (finding.suggestion, finding.why, finding.quote) == expected


@pytest.mark.real
def test_the_development_scenes_meet_the_target():
    judged = results(Judge(prepare(JUDGE_MODEL)), claims(DEVELOPMENT))
    assert agreement(judged) >= 0.85
    assert not unfounded(judged)
