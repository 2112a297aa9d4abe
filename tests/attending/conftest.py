import pytest

from tests.attending.seated import LabelPrints


@pytest.fixture(autouse=True)
def label_prints(monkeypatch):
    monkeypatch.setattr("agent.hearing.voiceprints.Voiceprints", LabelPrints)
