"""The judge's model is large, so it is loaded only once suggestions are wanted."""

import json

import pytest

from agent.app.models import load_model
from agent.app.options import Options
from agent.app.replay import replay_file
from agent.games.decade.judge.claim_judge import ClaimJudge
from agent.games.decade.judge.findings import JUDGE_MODEL
from agent.models.store import ModelUnavailable
from tests.games.decade.party import SCENE
from tests.games.decade.test_suggestions import Literal
from tests.playing import TRANSCRIPTS

PLAY = ("We all pick up our cards.", "Facilitator, start the party with Mark.", *SCENE, "Start the scene.")
PLAYED = (*PLAY, "Mark: I am sick with envy.", "End scene.")


class Reading(Literal):
    def read(self, text):
        pass


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    """How often the judge was loaded, the last reply, and the notices."""

    def replayed(suggestions, *lines, trouble=None):
        loads = []

        async def load_or_fake(name, load):
            if name != JUDGE_MODEL:
                return await load_model(name, load)
            loads.append(1)
            if trouble:
                raise trouble
            return ClaimJudge(Reading(), None)

        monkeypatch.setattr("agent.app.models.load_model", load_or_fake)
        table = (TRANSCRIPTS / "tables" / "lighthouse.toml").read_text(encoding="utf-8")
        (tmp_path / "table.toml").write_text(f'suggestions = "{suggestions}"\n{table}', encoding="utf-8")
        (tmp_path / "lines.txt").write_text("\n".join(lines), encoding="utf-8")
        options = Options(json=True, llm="off", offers=False)
        replay_file(tmp_path / "lines.txt", tmp_path / "table.toml", None, 1, options)
        printed, notices = capsys.readouterr()
        return len(loads), " ".join(json.loads(printed.splitlines()[-1])["said"]), notices

    return replayed


def test_it_is_not_loaded_while_suggestions_are_off(replay):
    assert replay("off", *PLAYED, "I claim Envy.")[0] == 0


def test_it_is_loaded_though_offers_are_off(replay):
    loads, said, _ = replay("always", *PLAYED, "I claim Envy.")
    assert (loads, "I'd keep it" in said) == (1, True)


def test_it_is_loaded_in_time_when_they_are_turned_on(replay):
    loads, said, _ = replay("off", *PLAYED, "Facilitator, suggestions on.", "I claim Envy.")
    assert (loads, "I'd keep it" in said) == (1, True)


def test_a_failure_to_load_it_is_mentioned_once(replay):
    loads, _, notices = replay("always", *PLAY[:2], trouble=ModelUnavailable("No network."))
    assert (loads, notices.count("No network.")) == (1, 1)
