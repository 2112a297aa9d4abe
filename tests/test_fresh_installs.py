"""The README's installs, with nothing borrowed. They need the network: `scripts/test -m installing`."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.installs import ALLOWED, ROOT, TOO_NEW, built_wheel, duel_is_won, fresh_clone, output

pytestmark = pytest.mark.installing

UV = shutil.which("uv") or shutil.which("uv", path=ROOT / ".uv" / "bin")
OLDEST, NEWEST = ALLOWED[0], ALLOWED[-1]
SYSTEMS = {
    "x86_64-manylinux_2_28": NEWEST,
    "aarch64-manylinux_2_28": NEWEST,
    "x86_64-pc-windows-msvc": NEWEST,
    "aarch64-apple-darwin": NEWEST,
    "x86_64-apple-darwin": "3.13",
}


@pytest.fixture(autouse=True)
def _a_strangers_shell(monkeypatch, tmp_path):
    for name in ("PYTHONPATH", "UV_PYTHON", "VIRTUAL_ENV"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """That version, from conda-forge if there is micromamba, or else as uv finds or downloads it."""

    @cache
    def of(version):
        if sys.platform != "win32" and shutil.which("micromamba"):
            folder = tmp_path_factory.mktemp("python") / version
            output("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", f"python={version}")
            return folder / "bin" / "python"
        where = "import sys; print(sys._base_executable)"
        return Path(output(UV, "run", "--no-project", "--python", version, "python", "-c", where).strip())

    return of


def version_in(environment):
    python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    return output(python, "-c", "import sys; print(*sys.version_info[:2], sep='.')").strip()


@pytest.mark.parametrize("version", [OLDEST, NEWEST])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_wheel_and_a_git_url_install_and_play_a_duel(python, tmp_path, source, version):
    requirement = built_wheel(tmp_path) if source == "wheel" else f"git+{fresh_clone(tmp_path).as_uri()}"
    output(UV, "tool", "install", "--python", python(version), requirement)
    assert version_in(tmp_path / "tools" / "sparechair") == version
    assert duel_is_won(tmp_path / "bin" / "sparechair", tmp_path)


@pytest.mark.parametrize("way", ["folder", "git", "script"])
def test_a_default_python_that_is_too_new_is_passed_over(python, monkeypatch, tmp_path, way):
    """From a wheel, uv takes no notice of the ceiling, and has to be given --python."""
    folders = python(TOO_NEW).parent, python(NEWEST).parent, Path(UV).parent, os.environ["PATH"]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    clone, environment = fresh_clone(tmp_path), tmp_path / "tools" / "sparechair"
    if way == "folder":
        output(UV, "tool", "install", "--constraints", "constraints.txt", ".", cwd=clone)
    elif way == "git":
        output(UV, "tool", "install", f"git+{clone.as_uri()}")
    else:
        environment = clone / ".venv"
        assert duel_is_won(clone / "scripts" / ("play.cmd" if sys.platform == "win32" else "play"), tmp_path)
    assert version_in(environment) in ALLOWED


@pytest.mark.parametrize("pins", [(), ("--constraints", ROOT / "constraints.txt")], ids=["newest", "pinned"])
@pytest.mark.parametrize(("system", "version"), [(name, each) for name in SYSTEMS for each in (OLDEST, SYSTEMS[name])])
def test_all_that_would_be_installed_has_a_wheel(monkeypatch, system, version, pins):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "13.0" if system.startswith("x86_64") else "14.0")
    target = ("--python", sys.executable, "--python-platform", system, "--python-version", version)
    resolve = (UV, "pip", "compile", "--no-header", "--no-annotate", ROOT / "pyproject.toml", *target, *pins)
    assert output(*resolve) == output(*resolve, "--only-binary", ":all:")
