"""How much a language model's verdict counts. The evidence is faked, and so is the model."""

import asyncio
import json

import pytest

from agent.games.decade.judge import model_grades
from agent.games.decade.judge.cases import read_cases
from agent.games.decade.judge.claim_judge import ClaimJudge
from agent.games.decade.judge.findings import Finding, Said
from agent.games.decade.judge.model_opinion import Case
from agent.llm.backend import choose_backend
from agent.llm.grades import remember
from agent.llm.language_model import LanguageModel
from agent.storage.errors import BadInput
from rules.decade.cards import Emotion
from tests.mock_llm import ERROR, MockLLM

LINE = "It must be lovely, having so much talent."
CASE = Case("Mark", Emotion.ENVY, (Said("Iris", "I gave it away."), Said("Mark", f"Oh. {LINE}")))
FINDINGS = {
    "keep": Finding("keep", LINE, "shown", 0.9, moments=(LINE,)),
    "unsure": Finding("unsure", None, "hinted", 0.5, moments=(LINE,)),
    "doubt": Finding("doubt", None, "nothing", 0.1, moments=(LINE,)),
    "unknown": Finding("unsure", None, "unknown_speakers", 0.5, moments=(LINE,)),
}


class Evidence:
    def __init__(self, finding):
        self.finding = finding

    def find(self, *_):
        return self.finding


def opinion(emotion, feeling="He wishes that he had her gift"):
    return json.dumps({"line": 1, "emotion": emotion, "feeling": feeling})


@pytest.fixture(scope="module")
def server():
    with MockLLM() as server:
        yield server


def counselled(server, grades, found, replies, share=None, model="mock"):
    async def prepare():
        llm = LanguageModel(choose_backend(server.url, model))
        await llm.start()
        if share is not None:
            remember(llm.backend, grades, share)
        await claim_judge.prepare([CASE], llm)
        await llm.close()

    claim_judge = ClaimJudge(Evidence(FINDINGS[found]), grades)
    server.queue(*replies)
    asyncio.run(prepare())
    return claim_judge


@pytest.mark.parametrize(
    ("share", "found", "seen", "suggestion"),
    [
        (0.5, "unsure", None, "unsure"),
        (0.8, "unsure", "Envy", "keep"),
        (0.8, "unsure", "Anger", "doubt"),
        (0.8, "keep", "Anger", "keep"),
        (0.95, "keep", "Anger", "doubt"),
        (0.95, "doubt", "Envy", "keep"),
        (0.95, "unknown", None, "unsure"),
    ],
)
def test_a_verdict_counts_as_far_as_the_model_has_earned(server, tmp_path, share, found, seen, suggestion):
    asked = len(server.requests)
    given = counselled(server, tmp_path / "grades.json", found, [opinion(seen)] * bool(seen), share).suggest(CASE)
    assert (given.suggestion, given.quote) == (suggestion, LINE if suggestion == "keep" else None)
    assert len(server.requests) - asked == bool(seen)


@pytest.mark.parametrize(
    ("reply", "ending"),
    [
        (opinion("Envy"), "He wishes that he had her gift."),
        (opinion("Envy", 'He said "I want it all" twice'), 'talent."'),
        (opinion("Envy", "He is green about the spiders"), 'talent."'),
        ('{"line": 7, "emotion": "Envy", "feeling": "x"}', 'talent."'),
    ],
)
def test_the_model_words_the_reason_but_never_the_quote(server, tmp_path, reply, ending):
    claim_judge = counselled(server, tmp_path / "grades.json", "keep", [reply], 0.95)
    reason = claim_judge.suggest(CASE, "Vonda", ("spiders",)).reason
    assert (reason.startswith(f'Vonda said, "{LINE}"'), reason.endswith(ending)) == (True, True), reason


def test_an_opinion_is_void_once_its_words_are_struck(server, tmp_path):
    claim_judge = counselled(server, tmp_path / "grades.json", "unsure", [opinion("Envy")], 0.95)
    assert claim_judge.suggest(Case("Mark", Emotion.ENVY, CASE.scene[1:])).suggestion == "unsure"


def test_a_new_model_is_graded_once_and_a_failing_one_not_at_all(server, tmp_path):
    grades = tmp_path / "grades.json"
    assert counselled(server, grades, "unsure", [ERROR] * 3).suggest(CASE).suggestion == "unsure"
    assert not grades.exists()
    right = [opinion(case.emotion if shown else "none") for case, shown in model_grades.trials()]
    assert counselled(server, grades, "unsure", [*right, opinion("Envy")]).suggest(CASE).suggestion == "keep"
    assert list(json.loads(grades.read_text()).values()) == [1.0]


def test_an_unnamed_model_has_its_own_grade_and_not_its_servers(tmp_path):
    grades = tmp_path / "grades.json"
    right = [opinion(case.emotion if shown else "none") for case, shown in model_grades.trials()]
    with MockLLM(default=opinion("none"), models=("wise",)) as server:
        assert counselled(server, grades, "unsure", [*right, opinion("Envy")], model=None).suggest(CASE).quote
        server.models = ("foolish",)
        assert counselled(server, grades, "unsure", [], model=None).suggest(CASE).suggestion == "unsure"
        server.models = ("wise",)
        assert counselled(server, grades, "unsure", [opinion("Envy")], model=None).suggest(CASE).quote
    assert [key.split()[-1] for key in json.loads(grades.read_text())] == ["wise", "foolish"]


def test_a_grade_that_was_kept_for_a_whole_server_is_ignored(tmp_path):
    backend = choose_backend("ollama", None)
    (grades := tmp_path / "grades.json").write_text(json.dumps({backend.describe(): 0.1}))
    assert ClaimJudge(None, grades).worth_asking(backend)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{player", "line 2: this is not JSON"),
        ("[]", "line 2: this should be an object"),
        ('{"player": "A", "emotion": "Envie", "scene": []}', 'Did you mean "Envy"?'),
        ('{"player": "A", "emotion": "Envy", "scene": [{"speaker": "A"}]}', "line 2: scene, entry 1, text"),
    ],
)
def test_a_bad_claim_names_its_line(tmp_path, line, message):
    (path := tmp_path / "claims.jsonl").write_text(f'{{"player": "A", "emotion": "envy", "scene": []}}\n{line}')
    with pytest.raises(BadInput) as fault:
        read_cases(path)
    assert message in str(fault.value)
