"""A prepared model whose files have gone bad costs its own feature, and says how to mend it."""

import asyncio

import pytest

from agent.app.models import allow_fetching, start_meaning
from agent.audio.stt.model_choice import open_transcriber
from agent.models.store import ModelUnavailable, lookup, prepare, prepared
from tests.games.decade.party import Party
from tests.playing import Game


@pytest.fixture
def damage(monkeypatch, tmp_path):
    monkeypatch.setenv("SPARECHAIR_MODELS", str(tmp_path))

    def damaged(name):
        (tmp_path / name).mkdir()
        for file in lookup(name).files:
            (tmp_path / name / file).write_bytes(b"junk")
        return prepared(name)

    return damaged


async def start_judging(session):
    allow_fetching(session)
    await session.setting.fetchers["claim_judge"]()


@pytest.mark.parametrize(("name", "game", "start"), [("minilm", Game, start_meaning), ("mpnet", Party, start_judging)])
def test_play_goes_on_without_a_model_of_meaning(damage, capsys, name, game, start):
    path, session = damage(name), game().session
    asyncio.run(start(session))
    [notice] = capsys.readouterr().err.splitlines()
    assert notice.startswith(f"{path} would not load")
    assert (session.setting.models, session.setting.fetchers.keys() - {"fact_reader"}) == ({}, set())


@pytest.mark.real
def test_whisper_is_named_and_so_is_the_way_to_mend_it(damage):
    damage("whisper-base.en")
    with pytest.raises(ModelUnavailable, match=r"whisper-base.en would not load \(.+\)\. Delete it"):
        open_transcriber(prepare)
