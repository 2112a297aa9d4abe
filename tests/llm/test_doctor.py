import json
from dataclasses import replace

import pytest

from agent.cli.doctoring import run_doctor
from agent.cli.doctoring.rehearsal import Attempt
from agent.cli.doctoring.report import Report, Score
from agent.cli.options import Options
from agent.llm.backend import choose_backend
from agent.llm.mind import Mind
from tests.mock_llm import MockLLM


def test_a_dozen_situations_go_through_the_guards(server, monkeypatch, capsys, sparechair_home):
    async def grade(mind):
        return 23, 24

    monkeypatch.setattr("agent.cli.doctoring.model.grade", grade)
    server.default = "You roll a 12 and gain ten Drive, and five cards."
    server.queue("Yes.", *["What a peculiar thing to bring here!"] * 2)
    assert run_doctor(Options(json=True, llm=server.url))
    report = json.loads(capsys.readouterr().out)["language_model"]
    assert (report["situations"], report["guards"]["right"], report["verdict"]) == (12, 1, "mixed")
    assert (report["judging"], report["troubles"]) == ({"right": 23, "out_of": 24}, [])
    assert not list(sparechair_home.iterdir())


def test_the_default_model_is_not_judged_again(server, monkeypatch, capsys):
    async def rehearse(mind):
        return [Attempt("Hello.", 1.0, ["Good evening to you."])]

    monkeypatch.setattr("agent.cli.doctoring.model.rehearse", rehearse)
    monkeypatch.setattr("agent.cli.doctoring.model.Mind", lambda _, health: Mind(choose_backend(server.url, None)))
    assert run_doctor(Options(llm="embedded"))
    assert "Measured before release" in capsys.readouterr().out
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
        ({"judging": Score(13, 24)}, "same", "no clear gain"),
        ({"judging": Score(13, 24), "guards": Score(2, 20)}, "worse", "worse than the default"),
        ({"wait": 9.0}, "too_slow", "too slow"),
        ({"is_default": True}, "default", "this is the default"),
    ],
)
def test_the_verdict_is_plain(monkeypatch, changes, verdict, words):
    monkeypatch.setattr("agent.cli.doctoring.report.default_judging", lambda: 0.5)
    report = replace(Report("m", situations=12, wait=1.0, guards=Score(19, 20), judging=Score(23, 24)), **changes)
    assert (report.verdict, words in report.lines()[-1]) == (verdict, True)
