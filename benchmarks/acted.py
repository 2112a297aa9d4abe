"""Real people at one microphone, for benchmarks/voiceprints.py: who is named as they act, and where lines are cut.

A table's folder holds NAME.flac for each person to enrol from, scene.flac, and turns.json, which lists each turn's
speaker, start and end. The scene opens with the room's quiet.
"""

import json
from itertools import pairwise

import numpy as np

from agent.audio.speakers import Voiceprints, sample_of, ways_in
from agent.audio.stt.turns import LAPTOP
from agent.importers.recording import listen_to_recording
from agent.importers.sound_file import Track
from benchmarks.acoustics import RATE, read

_MARGIN, _A_WORD, _NEAR = 0.08, 0.7, 0.3  # seconds


class _AnyWords:
    """In Whisper's place, since who spoke doesn't depend on what they said."""

    def transcribe_carefully(self, _samples, _hint):
        return "words"


class Table:
    def __init__(self, folder):
        self._scene = folder / "scene.flac"
        self._turns = json.loads((folder / "turns.json").read_text())
        self._names = sorted({turn["speaker"] for turn in self._turns})
        self._ways = {name: ways_in(read(folder / f"{name}.flac")) for name in self._names}

    def prints(self, *, without=None, calm=False):
        prints = Voiceprints()
        for name, ways in self._ways.items():
            quietest = min(ways, key=lambda takes: np.median([np.median(take.levels) for take in takes]))
            for takes in () if name == without else [quietest] if calm else ways:
                prints.enrol(name, takes)
        return prints

    def trials(self, changes):
        """For each turn: the condition, who spoke, and who was named."""
        yield from self._in_play("The whole scene", changes, self.prints())
        yield from self._in_play("The same, learning nothing", changes, self.prints(), learning=False)
        yield from self._in_play("The same, enrolled calm only", changes, self.prints(calm=True))
        prints, others = self.prints(), {name: self.prints(without=name) for name in self._names}
        for turn in self._turns:
            name, sample = turn["speaker"], sample_of(self._sound(turn["start"], turn["end"]))
            yield "Each turn alone", name, prints.recognise(sample)
            yield (
                "Its first 0.7 s",
                name,
                prints.recognise(sample_of(self._sound(turn["start"], turn["start"] + _A_WORD))),
            )
            yield "Named: a stranger", name, others[name].recognise(sample)

    def cuts(self, changes):
        """For each turn or pair of turns: the condition, and whether it was cut. Two people must be cut in the gap."""
        quiet = read(self._scene)[: RATE // 4]
        for enrolled, prints in (("enrolled", self.prints()), ("not enrolled", None)):
            for turn in self._turns:
                sound = self._sound(turn["start"], turn["end"])
                growing = (sound[:end] for end in (*range(RATE, len(sound), RATE // 2), len(sound)))
                yield f"One turn as it grows, {enrolled}", any(changes.first(part, prints) for part in growing)
            for name in self._names:
                for one, two in pairwise(turn for turn in self._turns if turn["speaker"] == name):
                    word, rest = (
                        self._sound(one["start"], one["start"] + _A_WORD),
                        self._sound(two["start"], two["end"]),
                    )
                    cut = changes.first(np.concatenate([word, quiet, rest]), prints)
                    yield f"A word, then a new mood, {enrolled}", cut is not None
            for one, two in pairwise(self._turns):
                cut = changes.first(self._sound(one["start"], two["end"]), prints)
                if one["speaker"] == two["speaker"]:
                    yield f"Two turns of one person, {enrolled}", cut is not None
                    continue
                yield f"Two people, {enrolled}", _in_the_gap(cut, one, two)
                word = np.concatenate([self._sound(one["start"], two["start"] + _A_WORD), quiet])
                yield f"A word after another's turn, {enrolled}", _in_the_gap(changes.first(word, prints), one, two)

    def _in_play(self, condition, changes, prints, *, learning=True):
        named = []
        for line in lines_in(self._scene, lambda samples: changes.first(samples, prints)):
            named.append((line, name := prints.recognise(sample := sample_of(line.samples))))
            if name and learning:
                prints.adapt(name, sample, certain=False)
        for turn in self._turns:
            middle = (turn["start"] + turn["end"]) / 2
            heard = [name for line, name in named if line.started <= middle <= line.ended]
            yield condition, turn["speaker"], heard[0] if heard else None
            if condition == "The whole scene":
                yield "Share not heard as speech", turn["speaker"], None if heard else turn["speaker"]

    def _sound(self, start, end):
        return read(self._scene)[round((start - _MARGIN) * RATE) : round((end + _MARGIN) * RATE)]


def lines_in(recording, change):
    return listen_to_recording({LAPTOP: Track(recording)}, _AnyWords(), str, change=change)


def _in_the_gap(cut, one, two):
    return cut is not None and one["end"] - _NEAR < one["start"] - _MARGIN + cut / RATE < two["start"] + _NEAR
