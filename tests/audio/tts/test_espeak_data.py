"""eSpeak ends the process if it can't read its data, so the real one is tried in a process of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agent.audio.tts import espeak_data
from agent.models.store import ModelUnavailable, loading, prepare

SPEAK = """
import sys, pathlib, piper.espeakbridge as bridge, piper.phonemize_espeak as espeak
from agent.audio.tts.synthesiser import Synthesiser
initialize = bridge.initialize
bridge.initialize = lambda path: initialize(path.encode()[:159].decode(errors="ignore"))  # as on macOS
espeak.ESPEAK_DATA_DIR = pathlib.Path(sys.argv[2])
print(len(Synthesiser(pathlib.Path(sys.argv[1])).speak("Your move.")))
"""


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "Zoë Müller").mkdir()
    for name in espeak_data._NEEDED:
        (folder / name).write_text(name)
    return folder


@pytest.mark.real
def test_the_voice_speaks_from_a_path_too_long_for_espeak(tmp_path):
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    far = shutil.copytree(ESPEAK_DATA_DIR, tmp_path.joinpath(*["x" * 60] * 3, "espeak-ng-data"))
    ran = subprocess.run([sys.executable, "-c", SPEAK, prepare("voice-kristin"), far], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert int(ran.stdout) > 5000


def test_windows_without_short_names_gets_a_copy_outside_the_users_folder(data, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(espeak_data, "_short_name", lambda path: path)
    monkeypatch.setattr("tempfile.tempdir", str(data))
    monkeypatch.setenv("PUBLIC", str(tmp_path))
    path = espeak_data.readable(data)
    assert (str(path).isascii(), path.parent.parent, (path / "phontab").read_text()) == (True, tmp_path, "phontab")
    assert not path.is_symlink()


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("")], ids=["gone", "empty"])
def test_lost_data_is_named_and_the_voices_own_file_is_not_blamed(data, damage):
    damage(data / "phondata")
    with pytest.raises(ModelUnavailable, match=r"phondata\. Install Spare Chair again\.$"), loading(Path("voice.onnx")):
        espeak_data.readable(data)
