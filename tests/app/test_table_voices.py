import wave

import numpy as np
import pytest

from agent.app.live_game import begun
from agent.app.options import Options
from agent.app.replay import replay_file
from agent.audio.speakers import sample_of
from agent.session.players.support import PlayerSupport
from agent.storage.errors import BadInput
from agent.storage.saves import find_save, saves
from tests.audio.speakers.vowels import RATE, vowels
from tests.playing import TRANSCRIPTS

# Each game's table file, the line that the voice goes under, and whose it then is.
TABLES = {
    "decade": ("lighthouse", 'name = "Mark"\n', "players, entry 2", "Mark"),
    "hearts": ("practice", 'player = "Ana"\n', "characters, entry 1", "Ana"),
}


def record(path, sound):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())


def table_file(folder, game, voice="takes/private-name.wav"):
    name, line, *_ = TABLES[game]
    text = (TRANSCRIPTS / "tables" / f"{name}.toml").read_text(encoding="utf-8")
    (path := folder / "table.toml").write_text(text.replace(line, f'{line}voice = "{voice}"\n'), encoding="utf-8")
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "takes").mkdir()
    takes = [vowels("Mark", 3, seed, shouting=seed == 2) / 2 for seed in range(3)]
    record(tmp_path / "takes" / "private-name.wav", np.concatenate(takes))
    return tmp_path


@pytest.mark.parametrize("game", TABLES)
def test_a_recording_enrols_its_player_and_its_name_is_not_saved(folder, game):
    with begun(game, "duel" if game == "hearts" else game, table_file(folder, game), "kept", 1) as new:
        new.opening()
        voices = PlayerSupport(new.session).voices
        lines = [sample_of(vowels("Mark", 1.6, 7, shouting=loud)) for loud in (False, True)]
        assert [voices.recognise(line) for line in lines] == [TABLES[game][3]] * 2
    assert b"private-name" not in find_save("kept").read_bytes()


def test_its_name_is_not_saved_by_an_unfinished_interview_or_printed_by_a_replay(folder, capsys):
    (table := folder / "table.toml").write_text(
        'game = "hearts"\n[[characters]]\nplayer = "Ana"\nvoice = "takes/private-name.wav"\n'
    )
    (lines := folder / "lines.txt").write_text("Ana: Facilitator, whose voices do you know?\n")
    replay_file(lines, table, "kept", 1, Options(llm="off", json=True, offers=False))
    printed = "".join(capsys.readouterr())
    assert "I know Ana's voice." in printed
    assert "private-name" not in printed
    assert b"private-name" not in find_save("kept").read_bytes()


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize(
    ("voice", "cause"),
    [
        ("absent.wav", "there is no such file"),
        ("takes", "there is no such file"),
        ("table.toml", "it can't be read as audio"),
        ("silent.wav", "it has no speech in it"),
    ],
)
def test_a_bad_recording_is_refused_before_a_save_is_made(folder, game, voice, cause):
    record(folder / "silent.wav", np.zeros(3 * RATE))
    table = table_file(folder, game, voice)
    with pytest.raises(BadInput) as refusal, begun(game, "duel" if game == "hearts" else game, table, "kept", 1):
        pass
    assert str(refusal.value).startswith(f"{table}: {TABLES[game][2]}, voice: {folder / voice}: {cause}")
    assert not saves()


def test_a_voice_needs_someone_to_belong_to(folder):
    (table := folder / "table.toml").write_text('game = "hearts"\n[[characters]]\nvoice = "takes/private-name.wav"\n')
    with (
        pytest.raises(BadInput, match="entry 1, voice: this needs a `player`"),
        begun("hearts", "hearts", table, None, 1),
    ):
        pass
