"""An hour of unbroken talk through the real ears, Whisper and a game of Decade: python -m benchmarks.speed.hour"""

import argparse
import asyncio
import os
import queue
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import numpy as np
from rapidfuzz.distance import Levenshtein

from agent.app.models import allow_fetching
from agent.audio.stt.recogniser import Recogniser
from agent.audio.stt.turns import Utterance
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import DEFAULT_HEARING, FIRST_VOICES
from agent.models.store import prepare
from agent.session.players.support import PlayerSupport
from agent.session.speech_hints import hint
from agent.storage.entries import Heard
from benchmarks.acoustics import RATE
from benchmarks.speed.duel import TABLES, session_for
from benchmarks.speed.processes import resident
from benchmarks.speed.talk import remarks

_BLOCK = 512  # samples
_HISS = 0.001
_OPENING = (
    ("We all pick up our cards.", "Jane"),
    ("Facilitator, start the party with Mark.", "Jane"),
    ("I stake Shame and invite Jane.", "Mark"),
    ("I join.", "Jane"),
    ("I stake Anger.", "Jane"),
    ("Facilitator, start the scene.", "Mark"),
)


class Party:
    """A microphone that skips only the time in which the ears would have been idle.

    After each block it waits for the ears to finish with it, and adds the time that they took to a clock of their
    own. How far that is behind the talk is the backlog that they would have had in real time.
    """

    def __init__(self, seconds):
        self.said = []  # the text, start and end of each remark
        self.now = self.behind = self.worst = self.working = 0.0
        self.over, self.recogniser = False, None
        self._blocks, self._given = self._all_blocks(seconds), None

    def read(self, timeout):
        self.recogniser.catch_up()
        if self._given:
            took, self._given = time.perf_counter() - self._given, None
            self.working += took
            self.behind = max(0.0, self.behind - _BLOCK / RATE) + took
            self.worst = max(self.worst, self.behind)
        if (block := next(self._blocks, None)) is None:
            self.over = True
            time.sleep(timeout)
            return None
        self.now += len(block) / RATE
        self._given = time.perf_counter()
        return block, self.now

    def close(self):
        self.over = True

    def _all_blocks(self, seconds):
        random, at = np.random.default_rng(1), 0.0
        for remark in remarks():
            last = at + len(remark.samples) / RATE >= seconds
            self.said.append((remark.text, at, at + len(remark.samples) / RATE))
            sound = np.pad(remark.samples, (0, round(RATE * (5 if last else remark.gap))))
            sound = np.pad(sound, (0, -len(sound) % _BLOCK))
            at += len(sound) / RATE
            yield from (sound + random.normal(0, _HISS, len(sound))).astype(np.float32).reshape(-1, _BLOCK)
            if last:
                return


async def play(minutes):
    session = session_for(TABLES / "lighthouse.toml")
    allow_fetching(session)
    await session.setting.fetchers["claim_judge"]()
    voices = [Synthesiser(prepare(name)) for name in FIRST_VOICES]
    party, reported, heard, sizes = Party(60 * minutes), queue.SimpleQueue(), [], []
    transcriber = Transcriber(prepare(DEFAULT_HEARING))
    party.recogniser = recogniser = Recogniser(
        transcriber, on_utterance=reported.put, on_trouble=print, voice_sounded=lambda _: False
    )
    recogniser.is_complete = PlayerSupport(session).is_command

    def hear(text, speaker=None, source="keyboard"):
        for line in session.hear(Heard(text=text, speaker=speaker, source=source)).entry.said:
            voices[len(heard) % len(voices)].speak(line.text)
        recogniser.hint = hint(session)

    for text, speaker in _OPENING:
        hear(text, speaker)
    if not any(form.kind == "end_scene" for form in session.game.rules.legal(session.state)):
        raise SystemExit("The Scene did not start.")
    recogniser.start(party)
    clock = 0.0
    while not (party.over and reported.empty()):
        with suppress(queue.Empty):
            utterance = reported.get(timeout=0.2)
            heard.append(Utterance(utterance.text, utterance.started, utterance.ended))  # Its sound isn't kept.
            hear(utterance.text, source="microphone")
            if ahead := session.game.background_work(session.transaction()):
                await ahead.work(None)
            list(session.elapse(utterance.ended - clock))
            clock = utterance.ended
            sizes.append((clock, resident()))
    recogniser.close()
    return party, heard, sizes


def report(party, heard, sizes):
    spoken = sum(end - start for _, start, end in party.said)
    # A clip has a moment of silence at each end.
    lost = sum(_uncovered(start + 0.1, end - 0.1, heard) for _, start, end in party.said)
    said, written = _words(text for text, _, _ in party.said), _words(each.text for each in heard)
    edits = Levenshtein.editops(said, written)
    dropped = sum(edit.tag == "delete" for edit in edits)
    print(f"Talk: {party.now / 60:.1f} minutes, {spoken / party.now:.0%} of it speech, in {len(heard)} utterances")
    print(f"Speech in no utterance: {lost:.1f} s of {spoken:.0f} s")
    print(f"Words: {len(edits) / len(said):.1%} wrong, {dropped} of {len(said)} left out")
    print(f"Worst backlog: {party.worst:.1f} s; the ears were at work for {party.working / party.now:.0%} of the time")
    thirds = [sizes[0], sizes[len(sizes) // 2], sizes[-1]]
    print("Memory:", ", ".join(f"{size:.0f} MB at {at / 60:.0f} minutes" for at, size in thirds), end="")
    print(f"; at most {max(size for _, size in sizes):.0f} MB")


def _uncovered(start, end, heard):
    moments = np.arange(start, end, 0.01)
    covered = np.zeros(len(moments), bool)
    for each in heard:
        if each.started < end and each.ended > start:
            covered |= (moments >= each.started) & (moments <= each.ended)
    return 0.01 * np.sum(~covered)


def _words(texts):
    return re.findall(r"[a-z0-9']+", " ".join(texts).lower())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--verbose", action="store_true", help="print what was said and what was heard")
    options = parser.parse_args()
    # The talk is made elsewhere, or its five voices would count as our memory.
    subprocess.run([sys.executable, "-m", "benchmarks.speed.talk"], check=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPARECHAIR_HOME"] = home
        party, heard, sizes = asyncio.run(play(options.minutes))
    if options.verbose:
        lines = [(end, f"said  {text}") for text, _, end in party.said]
        lines += [(each.ended + 0.3, f"HEARD {each.text}") for each in heard]
        print(*(f"{at:7.1f} {text}" for at, text in sorted(lines)), sep="\n")
    report(party, heard, sizes)


if __name__ == "__main__":
    main()
