import json

import pytest

from agent.app.options import Options
from agent.app.replay import replay_file
from agent.importers.transcript import read_transcript
from tests.playing import TRANSCRIPTS


@pytest.fixture
def read(tmp_path):
    def reading(text):
        (tmp_path / "call.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        lines = read_transcript(tmp_path / "call.txt").lines
        return [(each.heard.speaker, each.heard.text, each.started) for each in lines if not each.heading]

    return reading


@pytest.fixture
def replayed(tmp_path, capsys):
    def replaying(text, table="practice.toml", save=None):
        (tmp_path / "call.txt").write_text(text, encoding="utf-8")
        options = Options(typed=True, json=True, llm="off", offers=False)
        replay_file(tmp_path / "call.txt", TRANSCRIPTS / "tables" / table, save, 1, options)
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err

    return replaying
