"""Kills games at random moments, and resumes them until they end: python -m benchmarks.saves.kills

Each life is the real command, forked from this process so that it needn't import anything. After each kill the save
must hold every line that was answered and at most one more, and be the game that an unbroken run has at that line.
"""

import argparse
import json
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from random import Random

from agent.app import live_game  # noqa: F401  Loaded once, for every fork.
from agent.app.saves import look_at
from agent.cli.app import main as command
from agent.storage.backups import backups
from agent.storage.database import rollback_file
from agent.storage.saves import find_save
from benchmarks.saves import scripts

_OPTIONS = ("--typed", "--json", "--llm", "off")
_MOMENTS = ("anywhere", "waiting", "writing", "chapter's end", "starting", "writing", "waiting", "anywhere")
_FARTHEST = 12  # lines between kills


class Life:
    """One run of the command."""

    def __init__(self, *words):
        (their_in, our_in), (our_out, their_out) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                sys.argv = ["sparechair", *map(str, words), *_OPTIONS]
                sys.stdin, sys.stdout = os.fdopen(their_in), os.fdopen(their_out, "w")
                sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
                os.close(our_in)
                command()
            finally:
                os._exit(1)
        os.close(their_in)
        os.close(their_out)
        self._typing, self._output = os.fdopen(our_in, "w"), os.fdopen(our_out)

    def type(self, line):
        print(line, file=self._typing, flush=True)

    def record(self):
        return json.loads(self._output.readline())

    def answer(self):
        while self.record()["outcome"] == "cue":
            pass

    def kill(self):
        """How many more lines it had answered."""
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        with self._typing, self._output:
            return sum(json.loads(line)["outcome"] != "cue" for line in self._output if line.endswith("\n"))


class Game:
    """A script that is played, over and over, in many lives."""

    def __init__(self, name, lines):
        self.name, self.lines, self.number, self.at, self.begun = name, lines, 1, 0, False
        session = scripts.begun(name)
        self.states, self.chapters = [_timeless(session.public())], [0]
        self.took = self.starting = 0.0  # seconds for a line and for resuming, as last seen
        for line in lines:
            _expect(scripts.hear(session, line).entry.outcome != "refused", f"The script is wrong at: {line}")
            self.states.append(_timeless(session.public()))
            self.chapters.append(session.game.rules.chapters(session.state))

    @property
    def save(self):
        return f"{self.name}-{self.number}"

    def live_and_die(self, moment, random):
        """Returns what the kill turned out to interrupt."""
        began, resuming = time.perf_counter(), self.begun
        life, self.begun = self._life(), True
        if moment == "starting" and resuming:
            time.sleep(random.uniform(0, self.starting))
            return self._after(life, self.at, {"while resuming"})
        life.record()
        self.starting, target = time.perf_counter() - began, self._target(moment, random)
        for line in self.lines[self.at : target]:
            began = time.perf_counter()
            life.type(line)
            life.answer()
            self.took = time.perf_counter() - began
        writing = rollback_file(find_save(self.save))
        life.type(self.lines[target])
        give_up = time.perf_counter() + 1
        while moment in ("writing", "chapter's end") and not writing.exists() and time.perf_counter() < give_up:
            pass
        time.sleep(random.uniform(0, self.took * (0.1 if moment == "writing" else 1.2)))
        return self._after(life, target, self._kinds(target))

    def finish(self):
        """Plays to the end unharmed."""
        life = self._life()
        life.record()
        for line in self.lines[self.at :]:
            life.type(line)
            life.answer()
        self._after(life, len(self.lines), set())

    def _life(self):
        if self.begun:
            return Life("resume", self.save, "--no-offers")
        options = ["--no-offers"] if self.name == "hearts" else ["--suggestions", "off"]
        table = scripts.TABLES[self.name]
        return Life(self.name, "--table", table, "--save", self.save, "--seed", scripts.SEED, *options)

    def _kinds(self, at):
        """What is going on as this line is heard."""
        state = self.states[at]
        kinds = {
            "mid-roll": state.get("waiting"),
            "mid-Challenge": state.get("challenge"),
            "at the end of a year or Duel": self.chapters[at + 1] > self.chapters[at],
            "while forgetting": self.lines[at] == scripts.FORGET,
        }
        return {kind for kind, so in kinds.items() if so}

    def _target(self, moment, random):
        """The line to be killed during."""
        wanted = {
            "waiting": {"mid-roll", "mid-Challenge"},
            "chapter's end": {"at the end of a year or Duel", "while forgetting"},
        }.get(moment, set())
        ahead = range(self.at, len(self.lines))
        fitting = [at for at in ahead if wanted & self._kinds(at)]
        return random.choice(fitting[:2] or ahead[:_FARTHEST])

    def _after(self, life, answered, kinds):
        answered += life.kill()
        path = find_save(self.save)
        kinds |= (
            {"mid-write"}
            if any(path.parent.glob(f"{self.save}.*/*-journal")) or rollback_file(path).exists()
            else set()
        )
        game, history, _ = look_at(path)
        self.at = sum(entry.outcome != "cue" for entry in history.entries)
        _expect(answered <= self.at <= answered + 1, f"{answered} lines were answered, and {self.at} saved")
        _expect(_timeless(game.rules.public(history.state)) == self.states[self.at], f"wrong state at line {self.at}")
        for label, backup in backups(path).items():
            _expect(label == f"{game.rules.chapter}-{game.rules.chapters(look_at(backup)[1].state)}", f"bad {label}")
        if "while resuming" not in kinds:  # Resuming makes the one that a kill prevented.
            _expect(len(backups(path)) >= self.chapters[answered], f"a backup is missing at line {self.at}")
        if not any(scripts.SECRET in line for line in self.lines[max(0, self.at - 2) : self.at]):
            files = (path, *backups(path).values())
            _expect(all(scripts.SECRET.encode() not in each.read_bytes() for each in files), "a forgotten word is left")
        if self.at == len(self.lines):
            self.number, self.at, self.begun = self.number + 1, 0, False
        return kinds


def run(kills, seed, years=10):
    """Counts of what the kills interrupted. Raises AssertionError at the first loss."""
    random, counts = Random(seed), Counter()
    games = Game("decade", scripts.campaign(years)), Game("hearts", scripts.tournament())
    for moment, game in islice(((moment, game) for moment in cycle(_MOMENTS) for game in games), kills):
        counts.update({"kills survived", *game.live_and_die(moment, random)})
    for game in games:
        if game.begun:
            game.finish()
        counts[f"games of {game.name.capitalize()} played to the end"] = game.number - 1
    return counts


def _expect(so, otherwise):
    if not so:
        raise AssertionError(otherwise)


def _timeless(state):
    return {key: value for key, value in state.items() if key not in ("clock", "scene")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--years", type=int, default=10, help="of each campaign")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["SPARECHAIR_HOME"]:
        for kind, count in run(options.kills, options.seed, options.years).most_common():
            print(f"{count:4} {kind}")


if __name__ == "__main__":
    main()
