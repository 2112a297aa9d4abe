"""Finding the evidence for a claim."""

import numpy as np
import pytest

from agent.games.decade.judge.findings import JUDGE_MODEL, Case, Judge, load_judge
from agent.games.decade.judge.probe import LABELS, Reading
from agent.games.decade.judge.speakers import Actor, Said
from agent.models.store import prepare
from benchmarks.feelings import digest
from benchmarks.judge import DEVELOPMENT, FITTED, agreement, claims, results, unfounded
from rules.decade.cards import Emotion

WISH, CHAT, HINT = "I wish I had your talent.", "We came up by the coast road this time.", "That must be nice."
NEWS, JEALOUS = "I have sold every painting!", "I am so very jealous."
NO_CONTEXT = np.zeros((len(LABELS), 3 * len(LABELS)))
ENVIOUS = (Emotion.ENVY,)


def read(text):
    envy = 0.9 if any(word in text for word in ("wish", "jealous", "Envy", "envy")) else 0.08 * (HINT in text)
    joy = 0.9 * (text == NEWS)
    chances = dict.fromkeys(LABELS, 0.0) | {Emotion.ENVY: envy, "joy": joy, "none": 1 - envy - joy}
    return Reading(chances, bare=text.startswith("I am"))


def found(lines, card=1, cast=(), context=NO_CONTEXT):
    finding = Judge(read, context).find(Case("Ann", Emotion.ENVY, tuple(Said(*line) for line in lines), card, cast))
    return finding.suggestion, finding.why, finding.quote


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
        ([("Ann", "Hello.")], 1, ("doubt", "nothing", None)),
        ([(None, WISH)], 1, ("unsure", "unknown_speakers", None)),
        ([(None, "Hello.")], 1, ("unsure", "unknown_speakers", None)),
        ([(None, CHAT)], 1, ("doubt", "nothing", None)),
        ([], 1, ("unsure", "little_heard", None)),
        ([("Ann", f"I am full of envy. {CHAT}")], 1, ("doubt", "named", None)),
        ([("Ann", JEALOUS)], 1, ("unsure", "named", None)),
        ([("Ann", HINT)], 1, ("doubt", "nothing", None)),
        ([("Ann", JEALOUS), ("Ann", HINT)], 1, ("keep", "shown", HINT)),
        ([("Ann", JEALOUS), ("Ann", WISH)], 2, ("doubt", "one_moment", None)),
    ],
)
def test_findings(lines, card, expected):
    assert found(lines, card) == expected


def test_a_line_is_read_with_the_one_that_it_answers():
    context = NO_CONTEXT.copy()
    context[LABELS.index(Emotion.ENVY), LABELS.index("joy")] = 2
    assert found([("Bob", NEWS), ("Ann", HINT)], context=context) == ("keep", "shown", HINT)
    assert found([("Bob", CHAT), ("Ann", HINT)], context=context)[0] == "doubt"
    assert found([("Ann", HINT), ("Bob", NEWS)], context=context)[0] == "doubt"


@pytest.mark.parametrize(
    ("lines", "bobs_stake", "expected"),
    [
        ([(None, WISH)], (), ("keep", "probably_theirs", WISH)),
        ([(None, WISH)], ENVIOUS, ("unsure", "unknown_speakers", None)),
        ([(None, f"Lionel, {WISH}")], ENVIOUS, ("keep", "probably_theirs", f"Lionel, {WISH}")),
        ([(None, "How are you, Vonda?"), (None, WISH)], ENVIOUS, ("keep", "probably_theirs", WISH)),
        ([("Bob", CHAT), (None, WISH), ("Bob", CHAT)], ENVIOUS, ("keep", "probably_theirs", WISH)),
        ([("Ann", CHAT), (None, f"Vonda, {WISH}")], ENVIOUS, ("doubt", "nothing", None)),
        ([("Ann", CHAT), ("Bob", WISH), (None, CHAT)], (), ("doubt", "someone_else", None)),
    ],
)
def test_an_unknown_voice_is_told_by_stakes_names_and_turns(lines, bobs_stake, expected):
    assert found(lines, cast=(Actor("Ann", ("Vonda",), ENVIOUS), Actor("Bob", ("Lionel",), bobs_stake))) == expected


@pytest.fixture(scope="module")
def real_judge():
    return load_judge(prepare(JUDGE_MODEL))


@pytest.mark.real
def test_the_development_scenes_meet_the_target(real_judge):
    judged = results(real_judge, claims(DEVELOPMENT))
    assert agreement(judged) >= 0.85
    assert not unfounded(judged)


@pytest.mark.real
@pytest.mark.parametrize(
    ("line", "emotion", "suggestion"),
    [
        ("I am so full of hate right now. Hate hate hate.", "Hate", "doubt"),
        ("Love love love. I'm brimming with love.", "Love", "doubt"),
        ("I am really really angry, grr, so angry.", "Anger", "unsure"),
        ("I'm so nervous. The interview is tomorrow.", "Fear", "keep"),
        ("Whoa! What?! Why?!", "Anger", "doubt"),
        ("Whoa! What?! Why?!", "Fear", "doubt"),
        ("Oh my God! We won! We actually won!", "Fear", "doubt"),
        ("Ugh, you drank out of the vase?", "Hate", "keep"),
        ("What a grubby little nobody he is.", "Hate", "keep"),
    ],
)
def test_acting_is_weighed(real_judge, line, emotion, suggestion):
    assert real_judge.find(Case("Ann", Emotion(emotion), (Said("Ann", line),))).suggestion == suggestion
