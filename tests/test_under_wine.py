"""The Windows build, installed from a fresh clone into a Windows that has only Python: `scripts/test -m wine`."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from agent.models.store import models_folder, prepare
from tests.browser import chromium
from tests.command import PRACTICE
from tests.installs import DUEL, ROOT, fresh_clone, is_won
from tests.test_for_real import player, recorded  # noqa: F401
from tests.ui.web.gathering import Gathering

pytestmark = pytest.mark.wine

WINE = ROOT / "scripts" / "wine"
PLAYING = ("--table", PRACTICE.name, "--llm", "off")


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, folder):
        self.clone = fresh_clone(folder).rename(folder / "Zoë's games")
        shutil.copy(PRACTICE, self.clone)

    @contextmanager
    def started(self, *words, **variables):
        env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
        env |= {"SPARECHAIR_HOME": on_windows(self.clone / "home"), "SPARECHAIR_MODELS": on_windows(models_folder())}
        env |= {"LC_ALL": "C.UTF-8", **variables}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [WINE, *map(str, words)]
        with subprocess.Popen(command, cwd=self.clone, env=env, encoding="utf-8", errors="replace", **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *words, typed="", **variables):
        with self.started(*words, **variables) as process:
            printed = process.communicate(typed, timeout=900)
        return subprocess.CompletedProcess(words, process.returncode, *printed)

    def play(self, *words, **options):
        return self.run("cmd", "/c", r"scripts\play.cmd", *words, **options)

    def last_state(self, *words, **options):
        done = self.play(*words, "--json", **options)
        assert (done.returncode, "met a fault" in done.stderr) == (0, False), done.stderr
        return json.loads(done.stdout.splitlines()[-1])["state"]


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    for name in ("minilm", "minilm-weights", "whisper-base.en", "whisper-small.en", "segmentation", "smollm2-135m"):
        prepare(name)
    windows = Windows(tmp_path_factory.mktemp("windows"))
    # Under Wine 8, uv can wait for ever on downloads that run side by side.
    windows.first_start = windows.play("--version", UV_CONCURRENT_DOWNLOADS="1")
    assert windows.first_start.returncode == 0, windows.first_start.stderr
    return windows


@pytest.fixture
def recording(windows, player):  # noqa: F811
    return recorded(windows.clone / "duel.wav", *player).name


def test_the_script_installs_once_and_leaves_output_and_status_to_the_program(windows):
    assert re.fullmatch(r"sparechair \S+\n", windows.first_start.stdout)
    assert windows.first_start.stderr.startswith("Installing Spare Chair's packages.")
    later = windows.play("show", "no such game")
    assert (later.returncode, later.stdout, len(later.stderr.splitlines())) == (2, "", 1)
    assert "no such game" in later.stderr


def test_a_typed_duel_is_won_saved_and_exported(windows):
    assert is_won(windows.last_state("duel", *PLAYING, "--typed", "--save", "typed", typed=DUEL))
    assert is_won(json.loads(windows.play("show", "typed", "--json").stdout))
    assert windows.play("export", "typed", "--to", "keepsakes").returncode == 0
    assert "Pancake Dragon" in (windows.clone / "keepsakes" / "typed.html").read_text(encoding="utf-8")


def test_a_recording_is_replayed(windows, recording):
    assert is_won(windows.last_state("replay", recording, *PLAYING))


def test_a_duel_is_played_on_a_served_page(windows, tmp_path):
    command = (windows.clone / ".venv/Scripts/sparechair.exe", "duel", *PLAYING, "--typed", "--web", "--port", "0")
    # Under Wine, loading a model can hold the server up for longer than the browser waits.
    no_models = {"SPARECHAIR_MODELS": on_windows(tmp_path), "HF_HUB_OFFLINE": "1"}
    with windows.started(*command, BROWSER="cmd /c rem %s", **no_models) as game, chromium() as browser:
        address = next(found[0] for line in game.stderr if (found := re.search(r"http://\S+#\S+", line)))
        table = Gathering(browser, address)
        for line in DUEL.splitlines():
            table.say(table.board, line)
        table.sees(table.board, "Mira wins", "#captions")
        assert table.faults == []


def test_the_voice_speaks_and_the_language_model_answers(windows):
    prepare("voice-bryce")
    program = """if True:
        import asyncio
        from agent.audio.tts.synthesiser import Synthesiser
        from agent.llm.backend import choose_backend
        from agent.llm.language_model import LanguageModel, Prompt
        from agent.models.store import prepare

        async def main():
            voice, llm = Synthesiser(prepare("voice-bryce")), LanguageModel(choose_backend("embedded", "smollm2-135m"))
            await llm.start()
            asked = Prompt("Answer in one sentence.", "What is the capital of France?", max_tokens=30, temperature=0)
            async for sentence in llm.sentences(asked, first_within=120, within=120):
                print(abs(voice.speak(sentence)).max() > 0.1, sentence)
            await llm.close()

        asyncio.run(main())
    """
    done = windows.run(r".venv\Scripts\python.exe", "-c", program)
    assert re.match("True .*Paris", done.stdout), done.stderr


def test_without_the_cpp_runtime_its_lack_is_named_and_no_model_is_blamed(windows, recording):
    without = {"WINEDLLOVERRIDES": "msvcp140="}
    typed = windows.play("duel", *PLAYING, "--typed", "--json", typed=DUEL, **without)
    assert is_won(json.loads(typed.stdout.splitlines()[-1])["state"])
    replayed = windows.play("replay", recording, *PLAYING, **without)
    graded = windows.play("doctor", "--model", "smollm2-135m", **without)
    for printed in (typed.stderr, replayed.stderr, graded.stdout):
        assert "Windows lacks msvcp140.dll" in printed
        assert not re.search("delete|met a fault", printed, re.IGNORECASE)
    assert (replayed.returncode, graded.returncode) == (1, 1)
