"""How much a language model's verdict counts. The evidence is faked, and so is the model."""

import asyncio
import json
import math

import pytest

from agent.games.decade.judge import model_grades
from agent.games.decade.judge.cases import read_cases
from agent.games.decade.judge.claim_judge import ClaimJudge
from agent.games.decade.judge.findings import Case, Finding
from agent.games.decade.judge.model_opinion import excerpt
from agent.games.decade.judge.speakers import Actor, Said
from agent.llm.backend import choose_backend
from agent.llm.grades import remember
from agent.llm.language_model import LanguageModel
from agent.storage.errors import BadInput
from rules.decade.cards import Emotion
from tests.mock_llm import ERROR, MockLLM, Reply

LINE = "It must be lovely, having so much talent."
CASE = Case("Mark", Emotion.ENVY, (Said("Iris", "I gave it away."), Said("Mark", f"Oh. {LINE}")))
FINDINGS = {
    "keep": Finding("keep", LINE, "shown", 0.85, moments=(LINE,)),
    "unsure": Finding("unsure", None, "hinted", 0.45, moments=(LINE,)),
    "doubt": Finding("doubt", None, "nothing", 0.1, moments=(LINE,)),
    "certain": Finding("keep", LINE, "shown", 0.99, moments=(LINE,)),
    "named": Finding("unsure", None, "named", 0.3, moments=(LINE,)),
    "unknown": Finding("unsure", None, "unknown_speakers", 0.5, moments=(LINE,)),
}


class Evidence:
    def __init__(self, finding):
        self.finding = finding

    def find(self, *_):
        return self.finding


def odds(yes):
    """As a server that gives log probabilities answers."""
    tokens = [{"token": word, "logprob": math.log(chance)} for word, chance in (("Yes", yes), ("No", 1 - yes))]
    logprobs = {"content": [tokens[0] | {"top_logprobs": tokens}]}
    chunk = {"choices": [{"index": 0, "delta": {"content": "Yes"}, "logprobs": logprobs}]}
    return Reply(raw=f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")


def right_answers():
    return ["Yes" if shown else "No" for _, shown in model_grades.trials()]


@pytest.fixture(scope="module")
def server():
    with MockLLM() as server:
        yield server


def counselled(server, grades, found, replies, share=None, model="mock"):
    async def prepare():
        llm = LanguageModel(choose_backend(server.url, model))
        await llm.start()
        if share is not None:
            remember(llm.backend, grades, share, model_grades.EXAM)
        await claim_judge.prepare([CASE, CASE], llm)
        await llm.close()

    claim_judge = ClaimJudge(Evidence(FINDINGS[found]), grades)
    server.queue(*replies)
    asyncio.run(prepare())
    return claim_judge


@pytest.mark.parametrize(
    ("share", "found", "answer", "suggestion"),
    [
        (0.5, "unsure", None, "unsure"),
        (0.8, "unsure", "Yes.", "keep"),
        (0.8, "unsure", "No.", "doubt"),
        (0.8, "unsure", odds(0.7), "keep"),
        (0.8, "unsure", odds(0.5), "unsure"),
        (0.8, "unsure", odds(0.3), "doubt"),
        (0.8, "keep", None, "keep"),
        (0.95, "keep", "No.", "doubt"),
        (0.95, "keep", odds(0.3), "keep"),
        (0.95, "doubt", "Yes.", "keep"),
        (0.95, "certain", None, "keep"),
        (0.95, "named", None, "unsure"),
        (0.95, "unknown", None, "unsure"),
    ],
)
def test_its_odds_count_as_far_as_the_model_has_earned(server, tmp_path, share, found, answer, suggestion):
    asked = len(server.requests)
    given = counselled(server, tmp_path / "grades.json", found, [answer] * bool(answer), share).suggest(CASE)
    assert (given.suggestion, given.quote) == (suggestion, LINE if suggestion == "keep" else None)
    assert len(server.requests) - asked == bool(answer)


def test_an_answer_that_is_neither_leaves_the_evidence(server, tmp_path):
    claim_judge = counselled(server, tmp_path / "grades.json", "unsure", ["Perhaps."], 0.95)
    assert claim_judge.suggest(CASE).suggestion == "unsure"


@pytest.mark.parametrize(("model", "sees_others"), [("mock-3b", False), ("mock-70b", True)])
def test_only_a_capable_model_is_shown_the_other_speakers(server, tmp_path, model, sees_others):
    counselled(server, tmp_path / "grades.json", "unsure", ["Yes"], 0.95, model)
    asked = server.requests[-1]["messages"][-1]["content"]
    assert (LINE in asked, "I gave it away." in asked) == (True, sees_others)


def test_a_second_card_is_not_asked_about_the_first_moment():
    first, second = "I wish I had your house.", "And your hair."
    case = Case("Mark", Emotion.ENVY, (Said("Mark", first), Said("Iris", "Oh?"), Said("Mark", f"{first} {second}")), 2)
    finding = Finding("unsure", second, "hinted", 0.45, moments=(first, second))
    assert excerpt(case, finding, 4) == [Said("Iris", "Oh?"), Said("Mark", second)]


def test_an_opinion_outlasts_later_lines_and_is_void_once_its_words_are_struck(server, tmp_path):
    claim_judge = counselled(server, tmp_path / "grades.json", "unsure", ["Yes"], 0.95)
    assert claim_judge.suggest(CASE._replace(scene=(*CASE.scene, Said("Iris", "Thanks.")))).suggestion == "keep"
    assert claim_judge.suggest(CASE._replace(scene=CASE.scene[1:])).suggestion == "unsure"


def test_the_default_model_has_no_say():
    assert not ClaimJudge(None, None).worth_asking(choose_backend("embedded", "smollm2-1.7b"))


def test_a_new_model_is_graded_once_and_a_failing_one_not_at_all(server, tmp_path):
    grades = tmp_path / "grades.json"
    assert counselled(server, grades, "unsure", [ERROR] * 3).suggest(CASE).suggestion == "unsure"
    assert not grades.exists()
    right = right_answers()
    assert counselled(server, grades, "unsure", [*right, "Yes"]).suggest(CASE).suggestion == "keep"
    assert list(json.loads(grades.read_text()).values()) == [1.0]


def test_a_model_that_is_right_by_a_hair_earns_no_say(server, tmp_path):
    timid = [odds(0.55 if shown else 0.45) for _, shown in model_grades.trials()]
    assert counselled(server, grades := tmp_path / "grades.json", "unsure", timid).suggest(CASE).suggestion == "unsure"
    assert list(json.loads(grades.read_text()).values()) == [13 / 24]


def test_an_unnamed_model_has_its_own_grade_and_not_its_servers(tmp_path):
    grades = tmp_path / "grades.json"
    right = right_answers()
    with MockLLM(default="No", models=("wise",)) as server:
        assert counselled(server, grades, "unsure", [*right, "Yes"], model=None).suggest(CASE).quote
        server.models = ("foolish",)
        assert counselled(server, grades, "unsure", [], model=None).suggest(CASE).suggestion == "unsure"
        server.models = ("wise",)
        assert counselled(server, grades, "unsure", ["Yes"], model=None).suggest(CASE).quote
    assert [key.removesuffix(model_grades.EXAM).split()[-1] for key in json.loads(grades.read_text())] == [
        "wise",
        "foolish",
    ]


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
        ('{"player": "A", "emotion": "Envy", "scene": [], "stakes": {"B": ["Joy"]}}', "not one of the twelve"),
    ],
)
def test_a_bad_claim_names_its_line(tmp_path, line, message):
    (path := tmp_path / "claims.jsonl").write_text(f'{{"player": "A", "emotion": "envy", "scene": []}}\n{line}')
    with pytest.raises(BadInput) as fault:
        read_cases(path)
    assert message in str(fault.value)


def test_stakes_in_a_file_give_the_cast(tmp_path):
    (path := tmp_path / "claims.jsonl").write_text(
        '{"player": "A", "emotion": "envy", "scene": [], "stakes": {"B": ["pity"]}}'
    )
    assert read_cases(path)[0].cast == (Actor("A", stake=(Emotion.ENVY,)), Actor("B", stake=(Emotion.PITY,)))
