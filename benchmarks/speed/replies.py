"""From the last sound of a line to the first word of its reply: python -m benchmarks.speed.replies"""

import argparse
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import numpy as np

from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import DEFAULT_LANGUAGE
from agent.models.store import prepare
from benchmarks.speed import duel
from benchmarks.speed.contenders import CONTENDERS
from benchmarks.speed.processes import wait_until_idle
from benchmarks.speed.stopwatch import Stopwatch
from tests.room import Room, wait_for

_PLAYER = "voice-bryce"
_PATIENCE = 30  # seconds
_QUIET = 0.6  # seconds between one reply and the next line


@dataclass
class Timing:
    kind: str
    seconds: float | None  # None if the line was misunderstood or got no answer
    pause: float  # the longest inside the first sentence
    sentences: list[str]


def timings(name, rounds, clips, rate, model):
    with Room() as room, ExitStack() as stack:
        stopwatch = Stopwatch(room, stack)
        contender = CONTENDERS[name](room, stack, model)
        contender.program.send("")
        wait_until_idle(looks=6)
        for number, (round_, clip) in enumerate(zip(rounds, clips, strict=True)):
            contender.expect(round_)
            room.wait_until_quiet(_QUIET)
            timing = _timed(round_, contender, stopwatch, lambda clip=clip: room.play(clip, rate))
            shown = "missed" if timing.seconds is None else f"{timing.seconds:.2f} s"
            print(f"{name:10} {round_.kind if number else 'warm':6} {shown:>7}  {round_.line}", flush=True)
            for sentence in timing.sentences:
                print(f"{'':28}{sentence}{' [written]' * duel.is_written(sentence)}")
            if number:
                yield timing


def _timed(round_, contender, stopwatch, play):
    play()
    time.sleep(0.2)  # The device plays on for a moment.
    ended, seconds, pause = stopwatch.asked[-1], None, 0.0
    with suppress(TimeoutError):
        if contender.understood(round_):
            wait_for(lambda: stopwatch.first_word(ended), "a reply", _PATIENCE)
            seconds = stopwatch.first_word(ended) - ended
    if round_.prompt and seconds:
        contender.hear_out()
        pause = stopwatch.longest_pause(ended + seconds)
    contender.program.send("")  # The rest of the reply would only take time.
    wait_until_idle()
    return Timing(round_.kind, seconds, pause, contender.sentences() if round_.prompt else [])


def report(results):
    print("\n| Reply | Contender | Median | 95th percentile | Spare Chair's median over it | Answered |")
    print("|---" * 6 + "|")
    for kind in ("rules", "play", "answer"):
        asked = {name: [each.seconds for each in found if each.kind == kind] for name, found in results.items()}
        answered = {name: list(filter(None, times)) for name, times in asked.items()}
        ours = answered.get("sparechair")
        for name, times in answered.items():
            if times:
                median, slow = np.percentile(times, [50, 95])
                ratio = f"{np.median(ours) / median:.2f}" if ours and name != "sparechair" else ""
                share = f"{len(times)} of {len(asked[name])}"
                print(f"| {kind} | {name} | {median:.2f} s | {slow:.2f} s | {ratio} | {share} |")
    if npc := [each for each in results.get("sparechair", ()) if each.sentences]:
        said, pauses = [sentence for each in npc for sentence in each.sentences], [each.pause for each in npc]
        print(f"\nWritten lines: {sum(map(duel.is_written, said))} of the NPC's {len(said)} sentences.")
        print(f"Longest pause once it has begun: median {np.median(pauses):.2f} s, worst {max(pauses):.2f} s.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=CONTENDERS, action="append", help="one contender; may be repeated")
    parser.add_argument("--rounds", type=int, default=99, help="stop after so many")
    parser.add_argument("--model", default=DEFAULT_LANGUAGE)
    options = parser.parse_args()
    import onnxruntime  # Only after `agent`, which turns its telemetry off.

    prepare(options.model)
    rounds = duel.rounds(options.model)[: options.rounds + 1]
    onnxruntime.set_seed(1)  # Piper varies its delivery at random.
    player = Synthesiser(prepare(_PLAYER))
    clips = [player.speak(each.line) for each in rounds]
    names = options.only or CONTENDERS
    report({name: list(timings(name, rounds, clips, player.rate, options.model)) for name in names})


if __name__ == "__main__":
    main()
