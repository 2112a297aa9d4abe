"""An hour of unbroken talk through the real ears, Whisper and a game of Decade: python -m benchmarks.speed.hour"""

import argparse
import asyncio
import os
import queue
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
from rapidfuzz.distance import Levenshtein

from agent.app.models import allow_fetching, start_meaning
from agent.audio.speakers.changes import Changes
from agent.audio.stt.model_choice import LARGER_HEARING
from agent.audio.stt.recogniser import Recogniser
from agent.audio.stt.second_hearing import SecondHearing
from agent.audio.stt.whisper import Transcriber
from agent.audio.tts.loaded_voices import MOST_OTHERS
from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import DEFAULT_HEARING, FIRST_VOICES
from agent.models.store import prepare
from agent.session.better_words import is_plain_talk, reword
from agent.session.players.support import PlayerSupport
from agent.session.speech_hints import hint, names_hint
from agent.storage.entries import Heard
from benchmarks.speed.duel import TABLES, session_for
from benchmarks.speed.party import Party
from benchmarks.speed.processes import resident

_PLAYERS = ("Jane", "Mark", "Linda", "Iris", "Raoul", "Sam", "Ana", "Ben")
_OPENING = (
    ("We all pick up our cards.", "Jane"),
    ("Facilitator, start the party with Mark.", "Jane"),
    ("I stake Shame and invite Jane.", "Mark"),
    ("I join.", "Jane"),
    ("I stake Anger.", "Jane"),
    ("Facilitator, start the scene.", "Mark"),
)


async def play(minutes, phones, characters):
    session = session_for(TABLES / "lighthouse.toml")
    allow_fetching(session)
    await start_meaning(session)
    await session.setting.fetchers["claim_judge"]()
    voices = [Synthesiser(prepare(name)) for name in FIRST_VOICES[: 1 + characters]]
    party, reported, heard, sizes = Party(60 * minutes, _PLAYERS[:phones]), queue.SimpleQueue(), [], []
    transcriber, changes, reheard = Transcriber(prepare(DEFAULT_HEARING)), Changes(prepare), []
    party.recogniser = recogniser = Recogniser(
        transcriber, on_utterance=reported.put, on_trouble=print, voice_sounded=lambda _: False, phones=party.phones
    )
    support = PlayerSupport(session)
    recogniser.is_complete, recogniser.is_urgent = support.is_command, support.is_urgent
    recogniser.change, transcriber.near_misses = lambda samples: changes.first(samples, None), support.near_misses
    again = SecondHearing(
        lambda: prepare(LARGER_HEARING), busy=lambda: True, on_reheard=reheard.append, on_trouble=print
    )
    again.hint = names_hint(session)

    def hear(text, speaker=None, source="keyboard"):
        reply = session.hear(Heard(text=text, speaker=speaker, source=source))
        for line in reply.entry.said:
            voices[len(heard) % len(voices)].speak(line.text)
        recogniser.hint = hint(session)
        return reply.position

    for text, speaker in _OPENING:
        hear(text, speaker)
    if not any(form.kind == "end_scene" for form in session.game.rules.legal(session.state)):
        raise SystemExit("The Scene did not start.")
    recogniser.start(party)
    clock = 0.0
    while not (party.over and reported.empty()):
        with suppress(queue.Empty):
            utterance = reported.get(timeout=0.2)
            heard.append(replace(utterance, samples=utterance.samples[:0].copy()))  # Its sound isn't kept.
            position = hear(utterance.text, utterance.microphone or None, "microphone")
            if position is not None and is_plain_talk(session, position, utterance.text):
                again.add(position, utterance.text, utterance.samples)
            while reheard:
                reword(session, reheard.pop(0))
            for ahead in session.game.background_work(session.transaction()):
                await ahead.work(None)
            list(session.elapse(max(0, utterance.ended - clock)))
            clock = max(clock, utterance.ended)
            sizes.append((clock, resident()))
    recogniser.close()
    again.close()
    return party, heard, sizes


def report(party, heard, sizes):
    spoken = sum(end - start for _, _, start, end in party.said)
    own = {name: [each for each in heard if each.microphone == name] for name, *_ in party.said}
    # A clip has a moment of silence at each end.
    lost = alone = 0.0
    for name, _, start, end in party.said:
        lines = [(each.started, each.ended) for each in own[name]]
        lost += _uncovered(start + 0.1, end - 0.1, lines)
        alone += _uncovered(start + 0.1, end - 0.1, lines + [each[2:] for each in party.said if each[0] != name])
    said = {name: _words(text for owner, text, _, _ in party.said if owner == name) for name in own}
    wrong = sum(Levenshtein.distance(said[name], _words(each.text for each in own[name])) for name in own)
    print(f"Talk: {party.now / 60:.1f} minutes, {len(party.said)} remarks in {len(heard)} lines")
    print(f"Speech in no line of its own microphone: {lost:.1f} s of {spoken:.0f} s, {alone:.1f} s not overlapped")
    print(f"Words wrong or another's, at the first hearing: {wrong / sum(map(len, said.values())):.1%}")
    print(f"Worst backlog: {party.worst:.1f} s; the ears were at work for {party.working / party.now:.0%} of the time")
    quarters = [sizes[(len(sizes) - 1) * part // 4] for part in range(5)]
    print("Memory:", ", ".join(f"{size:.0f} MB at {at / 60:.0f} minutes" for at, size in quarters), end="")
    print(f"; at most {max(size for _, size in sizes):.0f} MB")


def _uncovered(start, end, spans):
    moments = np.arange(start, end, 0.01)
    covered = np.zeros(len(moments), bool)
    for started, ended in spans:
        if started < end and ended > start:
            covered |= (moments >= started) & (moments <= ended)
    return 0.01 * np.sum(~covered)


def _words(texts):
    return re.findall(r"[a-z0-9']+", " ".join(texts).lower())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--phones", type=int, default=4, choices=range(len(_PLAYERS) + 1))
    parser.add_argument("--characters", type=int, default=0, choices=range(MOST_OTHERS + 1), help="that we voice")
    parser.add_argument("--verbose", action="store_true", help="print what was said and what was heard")
    options = parser.parse_args()
    # The talk is made elsewhere, or its five voices would count as our memory.
    subprocess.run([sys.executable, "-m", "benchmarks.speed.talk"], check=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPARECHAIR_HOME"] = home
        party, heard, sizes = asyncio.run(play(options.minutes, options.phones, options.characters))
    if options.verbose:
        lines = [(end, f"said  {name}: {text}") for name, text, _, end in party.said]
        lines += [(each.ended + 0.3, f"HEARD {each.microphone}: {each.text}") for each in heard]
        print(*(f"{at:7.1f} {text}" for at, text in sorted(lines)), sep="\n")
    report(party, heard, sizes)


if __name__ == "__main__":
    main()
