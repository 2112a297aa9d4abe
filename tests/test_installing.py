"""What a stranger installs: a wheel, or a git URL. The dependencies are borrowed, since fetching them takes minutes."""

import ast
import os
import re
import shutil
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import packages_distributions, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.command import run
from tests.installs import ALLOWED, PACKAGES, PROJECT, ROOT, TOO_NEW, built_wheel, duel_is_won, fresh_clone, output

pytestmark = pytest.mark.real

WHERE = f"import {', '.join(PACKAGES)}; print({', '.join(f'*{name}.__path__' for name in PACKAGES)}, sep='\\n')"


def shipped():
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    return {path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts}


def installed(requirement, folder):
    """The command, in a new environment that has nothing of ours but what `requirement` brings."""
    home = folder / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    site, programs = (Path(sysconfig.get_path(name, "venv", {"base": home})) for name in ("purelib", "scripts"))
    # A folder that a .pth file names has its own .pth files ignored, and it is one of those that leads to the checkout.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="locale")
    python, options = programs / "python", ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile")
    output(python, "-m", "pip", "install", "--isolated", "--ignore-installed", *options, requirement, cwd=folder)
    assert output(python, "-c", WHERE, cwd=folder).splitlines() == [str(site / name) for name in PACKAGES]
    assert [name for name in shipped() if not (site / name).is_file()] == []
    return programs / "sparechair"


def test_a_wheel_holds_every_file_and_plays_outside_the_checkout(tmp_path):
    wheel = built_wheel(tmp_path)
    with zipfile.ZipFile(wheel) as contents:
        assert {name for name in contents.namelist() if ".dist-info/" not in name} == shipped()
    command = installed(wheel, tmp_path)
    assert duel_is_won(command, tmp_path)
    assert run("--version", command=command, cwd=tmp_path).stdout == f"sparechair {PROJECT['version']}\n"


def test_a_git_url_installs_and_plays_outside_the_checkout(tmp_path):
    assert duel_is_won(installed(f"git+{fresh_clone(tmp_path).as_uri()}", tmp_path), tmp_path, "--no-offers")


def test_the_dependencies_are_exactly_what_is_imported():
    def normal(name):
        return re.sub(r"[-_.]+", "-", name).lower()

    modules = set()
    for name in filter(lambda name: name.endswith(".py"), shipped()):
        for node in ast.walk(ast.parse((ROOT / name).read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [each.name for each in node.names] if isinstance(node, ast.Import) else [node.module]
                modules |= {name.partition(".")[0] for name in names}
    owners = packages_distributions()
    imported = {normal(owners[module][0]) for module in modules - sys.stdlib_module_names - set(PACKAGES)}
    declared = {normal(re.match(r"[\w.-]+", line)[0]) for line in PROJECT["dependencies"]}
    assert imported == declared - {"msvc-runtime"}  # It has libraries for Windows to load, and nothing to import.


def test_no_later_xllamacpp_than_the_tested_one_can_be_installed():
    [allowed] = (each.specifier for each in map(Requirement, PROJECT["dependencies"]) if each.name == "xllamacpp")
    year, month, build = map(int, (tested := version("xllamacpp")).split("."))
    assert list(allowed.filter([tested, f"{year}.{month}.{build + 1}", f"{year + 1}.1.1"])) == [tested]


def test_the_workflow_is_sound_and_tries_the_oldest_and_newest_python_that_can_install():
    workflow = ROOT / ".github" / "workflows" / "test.yml"
    assert TOO_NEW not in ALLOWED
    assert f'python: ["{ALLOWED[0]}", "{ALLOWED[-1]}"]' in workflow.read_text(encoding="utf-8")
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "servers", "actionlint", "bin"))])
    if not (actionlint := shutil.which("actionlint", path=path)):
        pytest.skip("needs actionlint, which .ci/provision installs")
    assert output(actionlint, workflow, env={**os.environ, "PATH": path}) == ""
