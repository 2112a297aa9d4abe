import pytest

from tests.session.players.seated import LabelPrints


@pytest.fixture(autouse=True)
def label_prints(monkeypatch):
    monkeypatch.setattr("agent.audio.speakers.Voiceprints", LabelPrints)
