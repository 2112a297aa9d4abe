"""Flips single bits in saves, and counts what comes of each: python -m benchmarks.saves.flips

A whole tournament and a two-year campaign are played to disk, with their backups, a voiceprint and a phone's key. Each
flip is at a random place in a fresh copy, which is then shown, exported and resumed. It is harmless only if the game,
the seed, every entry and all that is kept about the players are the same.
"""

import argparse
import os
import secrets
import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from agent.app.export import exported
from agent.app.sessions import saved_session
from agent.storage.errors import BadInput
from agent.storage.journal import Journal, read_save
from agent.storage.saves import new_save
from benchmarks.saves import scripts

KEPT = {"voiceprint": Random(0).randbytes(1024), "phone": b"k3y" * 7}


def played(game):
    session = scripts.begun(game, path := new_save(game, ""))
    with closing(session.journal):
        for line in scripts.tournament() if game == "hearts" else scripts.campaign(2) + list(scripts.TO_THE_SCENE):
            scripts.hear(session, line)
        for kind, value in KEPT.items():
            session.journal.keep(kind, "Iris", value)
    return path


def everything(path):
    with closing(Journal(path)) as journal:
        return journal.read(), [journal.kept(kind) for kind in KEPT]


def outcome(path, truth):
    try:
        exported(path, ["markdown"])
        same = everything(path) == truth
        with saved_session(path) as session:
            session.resume()
    except BadInput:
        return "noticed"
    except Exception:
        return "met a fault"
    return "harmless" if same else "silently changed"


def after_repair(path, truth):
    from agent.app.repair import repair

    try:
        if not repair(path)[0]:
            return "not repaired"
    except BadInput:
        return "not repaired"
    was, now = truth[0].entries, read_save(path).entries
    if now == was:
        return "repaired, with no play lost"
    # One more entry says what a lost one undid or struck.
    kept = now[:-1] if now[-1].undoes is not None or now[-1].strikes else now
    return "repaired, to an earlier point" if kept == was[: len(kept)] else "repaired, to another game"


def run(save, bits, *, repairing=True):
    """What came of flipping each of these bits, by itself."""
    counts, sound = Counter(), save.read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "saves", save.name)

        def fresh(data):
            shutil.rmtree(path.parent, ignore_errors=True)
            path.parent.mkdir()
            path.write_bytes(data)
            if (backups := save.with_suffix(".backups")).exists():
                shutil.copytree(backups, path.with_suffix(".backups"))

        fresh(sound)
        truth = everything(path)
        for bit in bits:
            data = bytearray(sound)
            data[bit // 8] ^= 1 << bit % 8
            fresh(data)
            counts[result := outcome(path, truth)] += 1
            if result == "noticed" and path.read_bytes() != data:
                counts["altered, though noticed"] += 1
            if result == "noticed" and repairing:
                counts[after_repair(path, truth)] += 1
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saves", nargs="*", default=["hearts", "decade"], help="games to play, or files")
    parser.add_argument("--flips", type=int, default=600)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--no-repair", action="store_true", help="only count what is noticed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["SPARECHAIR_HOME"]:
        for name in options.saves:
            save = played(name) if name in scripts.TABLES else Path(name)
            bits = Random(options.seed).sample(range(8 * (size := save.stat().st_size)), options.flips)
            print(f"{save.name}: {size:,} bytes, {len(read_save(save).entries)} entries, seed {options.seed}")
            for result, count in sorted(run(save, bits, repairing=not options.no_repair).items()):
                print(f"{count:5} {result}", flush=True)


if __name__ == "__main__":
    main()
