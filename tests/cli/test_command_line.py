"""The command, run as a user's script would run it."""

import importlib
import json
import os
import subprocess
import sys

import pytest

import agent
from agent.cli.app import main
from tests.command import COMMAND, PRACTICE, records, run
from tests.mock_llm import MockLLM

DUEL = ("duel", "--table", PRACTICE, "--llm", "off", "--no-offers")


@pytest.fixture
def call(monkeypatch, capsys):
    """The command in this process, which is quicker where it reads no input. Gives its status and output."""

    def called(*words):
        monkeypatch.setattr(sys, "argv", ["sparechair", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return called


def test_json_has_the_opening_then_one_record_a_line():
    printed = records(*DUEL, "--typed", typed="Mira: time to duel with Skill\n\nI rolled 9 and 9\n")
    assert [(record["speaker"], record["text"], record["outcome"]) for record in printed] == [
        (None, None, "cue"),
        ("Mira", "time to duel with Skill", "applied"),
        (None, "I rolled 9 and 9", "refused"),
    ]
    assert printed[-1]["state"]["waiting"] == {"for": "dice", "who": "Mira"}


@pytest.mark.thorough
def test_a_killed_game_is_listed_shown_and_resumed_mid_roll(call):
    words = [COMMAND, *map(str, DUEL), "--typed", "--json", "--save", "cut short"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        print("time to duel with Skill\n3 and 4", file=game.stdin, flush=True)
        last = [json.loads(game.stdout.readline()) for _ in range(3)][-1]
        game.kill()
    assert json.loads(call("show", "cut short", "--json")[1]) == last["state"]
    assert "> 3 and 4" in call("show", "cut short")[1]
    assert call("games")[1].startswith("cut short")
    assert "1. Resume cut short" in run().stdout
    resumed = records("resume", "--typed", "--llm", "off", "--no-offers", typed="yes\n")
    assert resumed[-1]["state"]["characters"]["Mira"]["drive"] == 2


@pytest.mark.thorough
def test_a_replay_repeats_with_its_seed_heeds_its_times_and_saves_nothing(tmp_path, sparechair_home):
    (tmp_path / "game.txt").write_text(
        "[0:01] Mira: I summon a crab.\n[0:04] Mira: It waves.\n[0:30] Mira: Call the duel.\n"
    )
    first, second = (records("replay", tmp_path / "game.txt", *DUEL[1:], "--seed", 7) for _ in range(2))
    assert first == second
    assert [record["outcome"] for record in first] == ["cue", "talk", "talk", "cue", "applied"]
    assert not list(sparechair_home.iterdir())


def test_without_portaudio_it_says_why_in_one_line_and_plays_on(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    done = run(*DUEL, typed="call the duel\n", env={**os.environ, "PYTHONPATH": str(tmp_path)})
    trouble, saved = done.stderr.splitlines()
    assert trouble.startswith("PortAudio")
    assert saved.startswith("Saved")
    assert "finishing move" in done.stdout


@pytest.mark.thorough
def test_a_server_that_is_down_is_mentioned_once_and_play_goes_on():
    with MockLLM() as stopped:
        pass
    done = run(
        "duel",
        "--table",
        PRACTICE,
        "--typed",
        "--no-offers",
        "--llm",
        stopped.url,
        typed="I summon a crab.\nI summon an eel.\n",
    )
    assert (done.stderr.count("Written lines stand in"), done.stdout.count("Baron Vex:")) == (1, 3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("duel", "--table", "missing.toml"), "missing.toml: can't be read"),
        (("duel", "--llm", "skynet"), "'skynet' is not embedded"),
        (("replay", "missing.txt", "--table", PRACTICE), "missing.txt: there is no such file"),
        (("--web", "duel"), "Put --web after the command"),
        (("resume",), "no saved game yet"),
        (("resume", ""), "no saved game yet"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(call, words, message):
    status, printed, error = call(*words)
    assert (status, printed, len(error.splitlines())) == (2, "", 1)
    assert message in error


def test_onnx_runtime_is_told_not_to_report_before_anything_can_load_it(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    importlib.reload(agent)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
