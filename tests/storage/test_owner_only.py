"""Saves are closed to the computer's other users."""

import os
import stat
from contextlib import closing
from pathlib import Path

import pytest

from agent.storage import management
from agent.storage.backups import backups
from agent.storage.database import rollback_file
from agent.storage.entries import Entry
from agent.storage.journal import Journal, read_save
from agent.storage.saves import new_save
from agent.storage.settings import Settings, write_settings

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")


@pytest.fixture
def top(tmp_path, monkeypatch):
    monkeypatch.setenv("SPARECHAIR_HOME", str(tmp_path / "top" / "home"))
    return tmp_path / "top"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def modes(folder):
    return {(path.is_dir(), mode(path)) for path in (folder, *folder.rglob("*"))}


def saved(name):
    with closing(Journal.create(path := new_save(name, "hearts"), "hearts", 1)) as journal:
        journal.write({0: Entry()})
        journal.back_up("duel-1")
    return path


@pytest.mark.parametrize("umask", [0o000, 0o022, 0o277])
def test_saves_backups_side_files_and_restored_copies_are_the_owners_whatever_the_umask(top, umask):
    before = os.umask(umask)
    try:
        path = saved("first")
        management.rename(management.restore(backups(path)["duel-1"], "second"), "third")
        with closing(Journal(path)) as journal:
            journal._database.execute("DELETE FROM journal")
            assert rollback_file(path).exists()
            assert modes(top) == {(True, 0o700), (False, 0o600)}
    finally:
        os.umask(before)


def test_an_open_save_is_closed_when_it_is_next_played_but_not_by_a_look(top):
    path = saved("old")
    for each in (path.parent, *path.parent.rglob("*")):
        each.chmod(0o755 if each.is_dir() else 0o644)
    read_save(path)
    assert mode(path) == 0o644
    with closing(Journal(path)):
        assert modes(path.parent) == {(True, 0o700), (False, 0o600)}


def test_a_home_is_closed_if_we_make_it_and_left_alone_if_the_user_did(top):
    write_settings(Settings())
    assert modes(top) == {(True, 0o700), (False, 0o600)}
    (top / "home").chmod(0o755)
    saved("game")
    assert mode(top / "home") == 0o755


def test_a_file_system_without_modes_still_saves(top, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    for owner, name in ((Path, "chmod"), (os, "chmod"), (os, "fchmod")):
        monkeypatch.setattr(owner, name, refuse)
    assert len(read_save(saved("game")).entries) == 1
