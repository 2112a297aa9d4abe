"""What a long history costs, to resume and for each line: python -m benchmarks.saves.history

Each campaign is played into the tenth year's Scene, and each Scene is lengthened by repeating the entries of forty
lines. The same lines are then timed in each by turns, with the write to disk, so the last column is a ratio in one run.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack

from agent.app.sessions import saved_session
from agent.storage.saves import new_save
from benchmarks.saves import scripts

_ROUNDS, _RESUMES = 30, 3
_ROUND = (
    ("Talk", scripts.TALK[1]),
    ("A command", scripts.CHALLENGE),
    ("Undo", "Facilitator, undo."),
    ("", scripts.TALK[3]),
    ("Forget that", scripts.FORGET),
    ("A line to an NPC, with its answer", scripts.TO_AN_NPC),
    ("X-card", "X-card."),
    ("", "Facilitator, resume."),
)


def build(lines):
    path = new_save(str(lines), "")
    session, repeats = scripts.begun("decade", path), max(0, round((lines / 10 - 70) / 40))
    for year in range(1, 11):
        _play(session, *scripts.TO_THE_SCENE, *scripts.FORTY_LINES)
        _repeat(session, session.history.entries[-40:], repeats)
        _play(session, *scripts.rest_of_the_year(year) if year < 10 else ())
    session.journal.close()
    return path


def _play(session, *lines):
    for line in lines:
        if scripts.hear(session, line).entry.outcome == "refused":
            raise SystemExit(f"Refused: {line}")


def _repeat(session, entries, times):
    start = len(session.history.entries)
    for shift in range(len(entries), (times + 1) * len(entries), len(entries)):
        for entry in entries:
            session.history.add(entry if entry.undoes is None else entry.but(undoes=entry.undoes + shift))
    if times:
        session.journal.write(dict(enumerate(session.history.entries[start:], start)))


def resume(path):
    """Until the welcome back is saved."""
    began = time.perf_counter()
    with saved_session(path) as session:
        session.resume()
        return time.perf_counter() - began


def command(path):
    """From starting Python to the first line of output."""
    words = [sys.executable, "-c", "from agent.cli.app import main; main()", "resume", path.stem]
    began, pipes = time.perf_counter(), dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*words, "--typed", "--json", "--llm", "off", "--no-offers"], **pipes) as process:
        if not process.stdout.readline():
            raise SystemExit(process.stderr.read().decode())
        took = time.perf_counter() - began
        process.communicate()
    return took


def lines(sessions):
    times = defaultdict(lambda: [[] for _ in sessions])
    for _ in range(_ROUNDS):
        for kind, line in _ROUND:
            for at, session in enumerate(sessions):
                began = time.perf_counter()
                _play(session, line)
                heard = time.perf_counter()
                session.game.prompts(session.transaction())
                times[kind][at].append(heard - began)
                times["Readying prompts, when idle"][at].append(time.perf_counter() - heard)
    return {kind: [statistics.median(each) for each in found] for kind, found in times.items() if kind}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=[1000, 10_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["SPARECHAIR_HOME"], ExitStack() as stack:
        paths = [build(count) for count in options.lines]
        rows = {
            "Resume": [statistics.median(resume(path) for _ in range(_RESUMES)) for path in paths],
            "The whole command": [statistics.median(command(path) for _ in range(_RESUMES)) for path in paths],
        }
        sessions = [stack.enter_context(saved_session(path)) for path in paths]
        print(f"{'Lines':36}", *(f"{len(session.history.entries):9}" for session in sessions))
        print(f"{'MB':36}", *(f"{path.stat().st_size / 1e6:9.1f}" for path in paths))
        for kind, seconds in (rows | lines(sessions)).items():
            print(
                f"{kind + ', ms':36}", *(f"{1000 * each:9.1f}" for each in seconds), f"{seconds[-1] / seconds[0]:7.1f}x"
            )


if __name__ == "__main__":
    main()
