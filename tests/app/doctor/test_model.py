import json
from dataclasses import replace

import pytest

from agent.app.doctor import run_doctor
from agent.app.doctor.rehearsal import Rehearsed
from agent.app.doctor.report import Report, Tally
from agent.app.options import Options
from agent.games.decade.judge import model_grades
from agent.llm.backend import choose_backend
from agent.llm.language_model import LanguageModel
from tests.mock_llm import MockLLM


def test_a_dozen_situations_go_through_the_guards(server, monkeypatch, capsys, sparechair_home):
    async def grade(llm):
        return 23, 24

    monkeypatch.setattr(model_grades, "JUDGING_TEST", replace(model_grades.JUDGING_TEST, grade=grade))
    server.default = "You roll a 12 and gain ten Drive, and five cards."
    server.queue("Yes.", *["What a peculiar thing to bring here!"] * 2)
    assert run_doctor(Options(json=True, llm=server.url))
    report = json.loads(capsys.readouterr().out)["language_model"]
    assert (report["situations"], report["guards"]["right"], report["verdict"]) == (12, 1, "mixed")
    assert (report["judging"], report["troubles"]) == ({"right": 23, "out_of": 24}, [])
    assert report["guessing"] == {"share": 0.0, "passed": False}
    assert [each.name for each in sparechair_home.iterdir()] == ["grades.json"]


def test_the_default_model_is_not_judged_again(server, monkeypatch, capsys):
    async def rehearse(llm):
        return [Rehearsed("Hello.", 1.0, ["Good evening to you."])]

    monkeypatch.setattr("agent.app.doctor.model.rehearse", rehearse)
    monkeypatch.setattr(
        "agent.app.doctor.model.LanguageModel", lambda _, health: LanguageModel(choose_backend(server.url, None))
    )
    assert run_doctor(Options(llm="embedded"))
    assert "Measured before release" in (printed := capsys.readouterr().out)
    assert "never asked to guess" in printed
    assert len(server.requests) == 1


def test_a_server_that_is_down_gets_no_grade(capsys):
    with MockLLM() as stopped:
        pass
    assert not run_doctor(Options(llm=stopped.url))
    assert "Trouble: Can't reach" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("changes", "verdict", "words"),
    [
        ({}, "better", "better than the default"),
        ({"judging": Tally(13, 24)}, "same", "no clear gain"),
        ({"judging": Tally(13, 24), "guards": Tally(2, 20)}, "worse", "worse than the default"),
        ({"wait": 9.0}, "too_slow", "too slow"),
        ({"is_default": True}, "default", "this is the default"),
    ],
)
def test_the_verdict_is_plain(monkeypatch, changes, verdict, words):
    monkeypatch.setattr("agent.app.doctor.report.default_judging", lambda: 0.5)
    report = replace(Report("m", situations=12, wait=1.0, guards=Tally(19, 20), judging=Tally(23, 24)), **changes)
    assert (report.verdict, words in report.lines()[-1]) == (verdict, True)
