"""Measure how well voices are told apart: python -m benchmarks.voiceprints DATA

DATA holds table/acted-*/ (see acted.py), table/talk/pair.flac, speech/librispeech/READER/*.flac, and meetings/*.flac,
each with its .rttm.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import permutations
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from agent.audio.speakers import ENOUGH_SECONDS, Voiceprints, sample_of
from agent.audio.speakers.changes import Changes
from agent.models.store import prepare
from benchmarks.acoustics import RATE, babble, in_room, mixed, read
from benchmarks.acted import Table, lines_in
from benchmarks.voices import equalised, readers, shifted

SEATS = 8
_CLIPS = 6  # of each person, for each condition and enrolment
_ENROLMENTS = 2
_PUT_ON = (1.15, 0.87)
_SILENCE = RATE * 3 // 10


class Person:
    """Enrolled on the first seconds of their clips, and tested on the clips that enrolment did not touch."""

    def __init__(self, name, clips, seat, random):
        self.name, self._random = name, random
        needed = round(ENOUGH_SECONDS * RATE)
        used = int(np.searchsorted(np.cumsum([len(clip) for clip in clips]), needed)) + 1
        own, rest = np.concatenate(clips[:used]), np.concatenate(clips[used:])
        put_on, moved = _PUT_ON[seat % 2], seat + 20
        self.own = [self.hear(half, seat) for half in np.array_split(own[:needed], 2)]
        self.character = [self.hear(half, seat) for half in np.array_split(shifted(own, put_on)[:needed], 2)]
        self.sounds = [self.sound(clip, seat) for clip in _cuts(rest, 2)]
        self.two_seconds = [sample_of(sound) for sound in self.sounds]
        self.one_second = [self.hear(clip, seat) for clip in _cuts(rest, 1)]
        self.half_a_second = [self.hear(clip, seat) for clip in _cuts(rest, 0.5)]
        self.in_babble = [sample_of(mixed(sound, babble(3, random.integers(10**6)), 10)) for sound in self.sounds]
        self.put_on = [self.hear(clip, seat) for clip in _cuts(shifted(rest, put_on), 2)]
        early, late = np.array_split(rest, 2)
        self.certain = [self.hear(clip, moved) for clip in _cuts(early, 2, min(4, len(early) // (2 * RATE)))]
        self.moved = [self.hear(clip, moved) for clip in _cuts(late, 2)]

    def sound(self, clip, seat):
        """From their seat, equally loud as everyone else, over a faint rumble."""
        echoing = in_room(np.pad(clip / clip.std() * 0.04, (_SILENCE, 0)), seat)[: len(clip) + 2 * _SILENCE]
        return mixed(echoing, np.convolve(self._random.normal(size=len(echoing)), 0.9 ** np.arange(60), "same"), 30)

    def hear(self, clip, seat):
        return sample_of(self.sound(clip, seat))


def _cuts(sound, seconds, count=_CLIPS):
    length = round(seconds * RATE)
    return [sound[start : start + length] for start in np.linspace(0, len(sound) - length, count).astype(int)]


def trials(players, strangers):
    """For each line said at one table: the condition, who said it, and who was named."""

    def heard(condition, prints, kind, people=players):
        for person in people:
            for sample in getattr(person, kind):
                yield condition, person.name, prints.recognise(sample)

    prints = _enrolled(players)
    yield from heard("Two seconds", prints, "two_seconds")
    yield from heard("One second", prints, "one_second")
    yield from heard("Half a second", prints, "half_a_second")
    yield from heard("Babble at 10 dB", prints, "in_babble")
    yield from heard("Changed seat", prints, "moved")
    for person in players:
        for sample in person.certain:
            prints.adapt(person.name, sample)
    yield from heard("Changed seat, after adapting", prints, "moved")

    prints = _enrolled(players)
    yield from heard("Put-on voice, not enrolled", prints, "put_on")
    for person in players:
        prints.enrol(person.name, person.character)
    yield from heard("Put-on voice, enrolled", prints, "put_on")
    yield from heard("Own voice, with both enrolled", prints, "two_seconds")
    yield from heard("Two seconds, three enrolled", _enrolled(players[:3]), "two_seconds", players[:3])
    for person in players[:2]:
        yield from heard("Two seconds, one enrolled", _enrolled([person]), "two_seconds", [person])

    prints = _enrolled(players)
    yield from heard("Named: a stranger", prints, "two_seconds", strangers)
    yield from heard("Named: a stranger in babble", prints, "in_babble", strangers)
    yield from heard("Named: a stranger, three enrolled", _enrolled(players[:3]), "two_seconds", strangers)
    yield from heard("Named: a stranger, one enrolled", _enrolled(players[:1]), "two_seconds", strangers)
    for person, other in zip(players, players[1:] + players[:1], strict=True):
        one, two = person.sounds[0], other.sounds[-1]
        named = prints.recognise(sample_of(one + two))
        yield "Named: two at once", person.name, named
        yield "Named: two at once, as a third", person.name, None if named in (person.name, other.name) else named
        both = np.concatenate([one[:-_SILENCE], two[_SILENCE:]])
        yield "Named: one after another", person.name, prints.recognise(sample_of(both))
        for whose, speaker in (("another player's", other), ("a stranger's", strangers[0])):
            misled = prints.adapt(person.name, speaker.two_seconds[0])
            yield f"Named: adapted from {whose} line", person.name, person.name if misled else None
            prints = _enrolled(players) if misled else prints


def _enrolled(players):
    prints = Voiceprints()
    for person in players:
        prints.enrol(person.name, person.own)
    return prints


def at_tables(voices):
    """Everyone takes a turn as one of the strangers."""
    random = np.random.default_rng(0)
    for enrolment in range(_ENROLMENTS):
        people = []
        for seat, (name, clips) in enumerate(voices.items()):
            first = 2 * enrolment
            people.append(Person(name, clips[first:] + clips[:first], seat, random))
        for turn in range(0, len(people), 2):
            seated = people[turn:] + people[:turn]
            yield from trials(seated[2 : 2 + SEATS], seated[:2])


def in_meetings(folder):
    """Enrol from one excerpt, and name the stretches of the other where one person speaks, in clips up to 2 s."""
    excerpts = [_alone(path) for path in sorted(folder.glob("*.flac"))]
    for enrolling, testing in permutations(excerpts, 2):
        prints = Voiceprints()
        for name, stretches in enrolling.items():
            sound = np.concatenate(stretches)[: round(ENOUGH_SECONDS * RATE)]
            if (sample := sample_of(sound)).seconds >= 1:
                prints.enrol(name, [sample])
        for name in prints.names:
            for stretch in testing.get(name, ()):
                for start in range(0, len(stretch) - RATE + 1, 2 * RATE):
                    yield "Meetings", name, prints.recognise(sample_of(stretch[start : start + 2 * RATE]))


def _alone(path):
    sound = read(path)
    speaking = defaultdict(lambda: np.zeros(len(sound), int))
    for fields in map(str.split, path.with_suffix(".rttm").read_text().splitlines()):
        start, seconds = float(fields[3]), float(fields[4])
        speaking[fields[7]][round(start * RATE) : round((start + seconds) * RATE)] = 1
    alone = {name: mask * (sum(speaking.values()) == 1) for name, mask in speaking.items()}
    edges = {name: np.flatnonzero(np.diff(mask, prepend=0, append=0)).reshape(-1, 2) for name, mask in alone.items()}
    return {name: [sound[start:end] for start, end in pairs] for name, pairs in edges.items() if len(pairs)}


def report(columns):
    """Per cent right / wrong, the rest being unsure; or, where nobody should be named, how often someone was."""
    cells = defaultdict(list)
    for results in columns.values():
        tallies = defaultdict(Counter)
        for condition, speaker, named in results:
            tallies[condition]["unsure" if named is None else "right" if named == speaker else "wrong"] += 1
        for condition, tally in tallies.items():
            right, wrong = (100 * tally[outcome] / tally.total() for outcome in ("right", "wrong"))
            cell = f"{right + wrong:.0f}" if condition.startswith(("Named", "Share")) else f"{right:.0f} / {wrong:.1f}"
            cells[condition].append(f"{cell} (of {tally.total()})")
    _print(columns, cells)


def report_cuts(columns):
    """Per cent that were cut."""
    cells = defaultdict(list)
    for results in columns.values():
        tallies = defaultdict(list)
        for condition, cut in results:
            tallies[condition].append(cut)
        for condition, cuts in tallies.items():
            cells[condition].append(f"{100 * statistics.mean(cuts):.0f} (of {len(cuts)})")
    _print(columns, cells)


def _print(columns, cells):
    for row in [["", *columns], *([condition, *row] for condition, row in cells.items())]:
        print(f"{row[0]:44}" + "".join(f"{cell:22}" for cell in row[1:]), flush=True)


def costs(voices, changes):
    """Processor time at a full table, where everyone has four ways of speaking."""
    random = np.random.default_rng(0)
    players = [Person(name, voices[name], seat, random) for seat, name in enumerate(list(voices)[:SEATS])]
    prints, person = _enrolled(players), players[0]
    for player in players:
        for take in (player.character[0], *player.put_on[:2]):
            prints.enrol(player.name, [take])
    stored, long = prints.stored(person.name), np.resize(np.concatenate(person.sounds), 26 * RATE)
    for name, work in {
        "sample_of, 2 s": lambda: sample_of(person.sounds[0]),
        "recognise, 2 s": lambda: prints.recognise(person.two_seconds[0]),
        "A change, 2 s, enrolled": lambda: changes.first(person.sounds[0], prints),
        "A change, 2 s, not enrolled": lambda: changes.first(person.sounds[0], None),
        "A change, 26 s, enrolled": lambda: changes.first(long, prints),
        "A change, 26 s, not enrolled": lambda: changes.first(long, None),
        "adapt, 2 s": lambda: prints.adapt(person.name, person.two_seconds[0]),
    }.items():
        times = []
        for _ in range(21):
            started = time.process_time()
            work()
            times.append(time.process_time() - started)
        print(f"{name}: {1000 * statistics.median(times):.1f} ms")
    print(f"A print with four ways of speaking: {len(stored)} bytes")


def acted(data):
    changes = Changes(prepare)
    tables = {folder.name: Table(folder) for folder in sorted((data / "table").glob("acted-*"))}
    report({name: table.trials(changes) for name, table in tables.items()})
    report_cuts({name: table.cuts(changes) for name, table in tables.items()})


def talk(data):
    changes, pair = Changes(prepare), data / "table" / "talk" / "pair.flac"
    uncut, cut = (len(list(lines_in(pair, each))) for each in (lambda _: None, partial(changes.first, prints=None)))
    print(f"Two people, not enrolled: {cut} lines, and {uncut} if cut only at pauses")
    report({"AMI": in_meetings(data / "meetings")})


def reading(data):
    real = readers(data / "speech" / "librispeech")
    report({"As recorded": at_tables(real), "Equalised": at_tables(equalised(real))})
    costs(real, Changes(prepare))


def main():
    parts = {part.__name__: part for part in (acted, talk, reading)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    threadpool_limits(1)  # as in play
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments.data)


if __name__ == "__main__":
    main()
