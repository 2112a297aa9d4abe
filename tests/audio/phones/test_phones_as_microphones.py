"""The ears with scripted phones, where any loud frame is speech, and a line's words are its length."""

import threading

import numpy as np
import pytest
import soxr

from agent.audio.phones.inbox import Chunk, Phones
from agent.audio.phones.tracks import Track
from agent.audio.stt import channel
from agent.audio.stt.detector import FRAME, RATE
from agent.audio.stt.recogniser import Recogniser
from agent.audio.stt.turns import LAPTOP
from tests.audio.phones.babble import heard_by

pytestmark = pytest.mark.thorough

BLOCK, PHONE_RATE = RATE // 50, 48_000


class Table:
    def __init__(self, monkeypatch, turns, seconds, players=("Ana", "Ben")):
        monkeypatch.setattr(channel, "Detector", lambda: self)
        self.now, self.heard, self.decodes, self.steps = 0.0, [], 0, {}
        self.sending = {player: lambda _now: True for player in players}
        self.holding = set()
        self.phones = Phones(lambda: self.now)
        self._laptop, self._blocks, self._over = heard_by(LAPTOP, turns, seconds), 0, threading.Event()
        sounds = {player: soxr.resample(heard_by(player, turns, seconds), RATE, PHONE_RATE) for player in players}
        self._pcm = {player: (sound * 32767).astype("<i2") for player, sound in sounds.items()}
        self._sent = dict.fromkeys(players, 0)
        self.recogniser = Recogniser(
            self,
            on_utterance=self.heard.append,
            on_trouble=pytest.fail,
            voice_sounded=lambda _at: False,
            phones=self.phones,
        )

    def lines(self):
        self.recogniser.start(self)
        assert self._over.wait(30)
        self.recogniser.close()
        return [(each.microphone, round(each.started), round(each.ended)) for each in self.heard]

    def read(self, timeout):
        self.recogniser.catch_up()
        if len(block := self._laptop[self._blocks * BLOCK :][:BLOCK]) < BLOCK:
            self._over.set()
            return None
        self._blocks += 1
        self.now = self._blocks * BLOCK / RATE
        self.steps.get(self.now, lambda: None)()
        for player in self._pcm if self._blocks % 5 == 0 else ():
            end = round(self.now * PHONE_RATE)
            start = max(self._sent[player], end - PHONE_RATE * (0.1 if player in self.holding else 1))
            if self.sending[player](self.now):
                pcm, self._sent[player] = self._pcm[player][int(start) : end].tobytes(), end
                held = player in self.holding
                self.phones.add(player, pcm, rate=PHONE_RATE, stream="one", position=int(start), pushed=held)
        return block, self.now

    def close(self):
        pass

    def score(self, frame):
        return float(frame.std() > 0.015)

    def reset(self):
        pass

    def transcribe(self, samples, hint=""):
        self.decodes += 1
        return f"{len(samples) / RATE:.0f} s"


def test_each_line_is_reported_once_and_the_laptop_has_the_rest(monkeypatch):
    turns = [("Ana", 1, 3), ("Cy", 5, 7), ("Ben", 9, 11)]
    assert Table(monkeypatch, turns, 14).lines() == [("Ana", 1, 3), (LAPTOP, 5, 7), ("Ben", 9, 11)]


def test_eight_phones_cost_no_more_decodes_than_one(monkeypatch):
    one, eight = (Table(monkeypatch, [("A", 1, 3)], 6, players) for players in ("A", "ABCDEFGH"))
    assert one.lines() == eight.lines() == [("A", 1, 3)]
    assert eight.decodes < 1.5 * one.decodes  # How many are made ahead of a pause varies a little.


def test_lines_come_in_the_order_in_which_they_began(monkeypatch):
    table = Table(monkeypatch, [("Ben", 1, 3), ("Ana", 5, 8), ("Ben", 6, 7)], 11)
    assert [name for name, _, _ in table.lines()] == ["Ben", "Ana", "Ben"]


def test_a_hiccup_on_the_network_loses_nothing(monkeypatch):
    table = Table(monkeypatch, [("Ana", 1, 5)], 8)
    table.sending["Ana"] = lambda now: not 2.5 < now < 3.2
    assert table.lines() == [("Ana", 1, 5)]


def test_a_phone_that_drops_is_shown_and_falls_back_to_the_laptop_until_it_returns(monkeypatch):
    table, states = Table(monkeypatch, [("Ana", 1, 3), ("Ana", 6, 8), ("Ana", 12, 14)], 17), []
    table.sending["Ana"] = lambda now: not 4 < now < 10
    table.steps = dict.fromkeys((2, 7, 13), lambda: states.append(table.phones.state("Ana")))
    assert table.lines() == [("Ana", 1, 3), (LAPTOP, 6, 8), ("Ana", 12, 14)]
    assert states == ["open", "dropped", "open"]


def test_the_words_before_a_phone_is_turned_off_are_kept(monkeypatch):
    table = Table(monkeypatch, [("Ana", 1, 3)], 6, ["Ana"])
    table.sending["Ana"], table.steps[3.2] = lambda now: now < 3.2, lambda: table.phones.leave("Ana")
    assert (table.lines(), table.phones.state("Ana")) == ([("Ana", 1, 3)], "off")


def test_a_held_button_makes_one_pushed_line_across_a_long_pause(monkeypatch):
    table = Table(monkeypatch, [("Ana", 2, 3), ("Ana", 5, 6), ("Cy", 8, 9)], 12)
    table.holding.add("Ana")
    table.sending["Ana"], table.steps[6.4] = lambda now: 1.6 < now < 6.4, lambda: table.phones.leave("Ana")
    assert table.lines() == [("Ana", 2, 6), (LAPTOP, 8, 9)]
    assert [each.pushed for each in table.heard] == [True, False]


def test_muting_covers_the_phones_and_drops_their_turns(monkeypatch):
    table = Table(monkeypatch, [("Ana", 1, 3), ("Ben", 4, 5), ("Ben", 8, 9)], 12)
    table.steps = {2: lambda: setattr(table.recogniser, "mode", "muted")}
    table.steps[7] = lambda: setattr(table.recogniser, "mode", "open")
    assert table.lines() == [("Ben", 8, 9)]


def test_lost_and_repeated_chunks_keep_a_track_in_step():
    ramp = np.arange(4 * FRAME, dtype="<i2")

    def chunk(first, last):
        return Chunk("Ana", ramp[first * FRAME : last * FRAME].tobytes(), RATE, "one", first * FRAME, True, last)

    track = Track(chunk(0, 1))
    for part in ((0, 1), (0, 2), (3, 4)):
        track.add(chunk(*part))
    assert [round(frame[0] * 32768) for frame, _ in iter(track.next_frame, None)] == [0, FRAME, 0, 3 * FRAME]
