import os
import select
import subprocess
import sys

import pytest

from agent.app.awake import kept_awake


@pytest.mark.parametrize("killed", [False, True])
def test_the_inhibitor_lasts_as_long_as_the_game_however_that_ends(tmp_path, killed):
    os.mkfifo(sign := tmp_path / "sign")
    for name in ("systemd-inhibit", "caffeinate"):
        # It holds the pipe open for as long as it lives, and runs its last argument as the real one does.
        (tmp_path / name).write_text(f'#!/bin/sh\nexec 3>"{sign}"\nfor last; do :; done\nexec "$last"\n')
        (tmp_path / name).chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}:{os.defpath}", "XDG_CURRENT_DESKTOP": ""}
    program = "import sys, agent.app.awake\nwith agent.app.awake.kept_awake(): sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", program], env=env, stdin=subprocess.PIPE) as game, sign.open() as held:
        assert not select.select([held], [], [], 0.02)[0]
        game.kill() if killed else game.stdin.close()
        assert select.select([held], [], [], 30)[0]


def test_a_missing_or_broken_inhibitor_is_passed_over_in_silence(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", str(tmp_path))
    for script in (None, "#!/bin/sh\necho 'Failed to inhibit' >&2; exit 1", "not a program"):
        if script:
            (tmp_path / "systemd-inhibit").write_text(script)
            (tmp_path / "systemd-inhibit").chmod(0o755)
        with kept_awake():
            pass
    assert capfd.readouterr() == ("", "")
