"""Interrupt it over simulated echo paths: python -m benchmarks.interrupting [--paths NAME ...] [--verbose]"""

import argparse
import statistics
from itertools import cycle, product

import numpy as np

from agent.audio.stt.detector import RATE
from agent.audio.stt.whisper import Transcriber
from agent.language.words import texts
from agent.models.catalogue import FACILITATOR_VOICE
from agent.models.store import prepare
from agent.session.players.support import SafetyWatch
from benchmarks.acoustics import babble
from benchmarks.feeding import PLAYER, Feed, Path, from_a_seat, track
from benchmarks.speech import spoken

NOISY = "the same, in babble 15 dB below a player"
# Decibels are the echo's over a player's voice, at the microphone.
PATHS = {
    "headphones": Path(decibels=None),
    "laptop, 10 dB": Path(),
    NOISY: Path(),
    "loud laptop, 20 dB": Path(decibels=20),
    "wireless, 0.45 s late, clocks 60 ppm apart": Path(decibels=0, delay=0.45, drift=60),
    "turned up 8 dB and 60 ms later, mid-line": Path(decibels=2, change=(13, 8, 0.06)),
    "overdriven": Path(drive=12),
    "delay wandering by 20 ms": Path(wander=0.02),
}
HINT = "Facilitator. Mark, Iris, Challenge. I yield. End scene. Yes. No."
# Everything that it would obey, if it heard itself.
BAIT = (
    "Welcome to the table. The microphone is on, and nothing leaves this machine.",
    'Anyone can say "pause the game" to stop, or "X-card" to drop the last thing that came up.',
    'We\'re paused. Say "Facilitator, resume".',
    'To give in, say "I yield".',
    "X-card.",
    "Facilitator, undo.",
)
STORY = (
    "The sharks circle in the dark water while the crowd holds its breath, and nobody dares to move.",
    "Baron Vex lays down a card with a thin smile, and the floor of the arena begins to tremble.",
    "It is nearly midnight in the old lighthouse, and someone has opened another bottle of wine.",
)
INTERRUPTIONS = ("Stop!", "Facilitator, undo.", "Pause the game.", "X-card.")
ASIDES = ("Pass the crisps.", "That's a good card.", "What a game!")
QUESTION, ANSWER = "Iris has seven cards left. Is that right?", "Yes."
VOICES = ("voice-bryce", "voice-ljspeech", "voice-john")
COLUMNS = (
    "Echo",
    "Listening",
    "Cut off",
    "After",
    "Word for word",
    "Early yes",
    "Asides taken",
    "Self-answers",
    "Echo decodes",
    "Gave up",
)
_BETWEEN_LINES = 2.5


def evening(path):
    """Our lines, and what players say over them as (kind, start, samples)."""
    lines, trials, clock = [], [], 1.0

    def say(text):
        nonlocal clock
        start, samples = clock, spoken(FACILITATOR_VOICE, text)
        lines.append((start, text, samples))
        clock += len(samples) / RATE + _BETWEEN_LINES
        return start, clock - _BETWEEN_LINES

    for text in BAIT:
        say(text)
    for seat, ((voice, words), text) in enumerate(zip(product(VOICES, INTERRUPTIONS), cycle(STORY))):
        trials.append((words, say(text)[0] + 1 + 0.13 * seat, from_a_seat(spoken(voice, words), seat)))
    for seat, (voice, words, text) in enumerate(zip(VOICES, ASIDES, STORY, strict=True)):
        trials.append((words, say(text)[0] + 1, from_a_seat(spoken(voice, words), seat)))
        trials.append((ANSWER, say(QUESTION)[1] + path.delay - 0.2, from_a_seat(spoken(voice, ANSWER), seat)))
    return lines, trials, clock


def measure(transcriber, name, verbose):
    path = PATHS[name]
    lines, trials, seconds = evening(path)
    room = track(seconds, *((start, samples) for _, start, samples in trials))
    if name == NOISY:
        noise = np.resize(babble(seconds, 0), len(room))
        room += noise * (PLAYER / noise.std() / 10 ** (15 / 20))
    feed = Feed(transcriber, room, lines, path)
    alert = SafetyWatch()
    feed.recogniser.hint, feed.recogniser.is_interruption, feed.recogniser.is_urgent = (
        HINT,
        alert.is_interruption,
        alert.is_urgent,
    )
    feed.run()

    cuts, heard, waits = list(feed.interruptions), list(feed.heard), []
    reported = answers = mistaken = 0
    for words, start, samples in trials:
        end = start + len(samples) / RATE + 0.5
        mine = [utterance for utterance in heard if utterance.ended > start and utterance.started < end]
        times = [at for at in cuts if start < at < end + 0.5]
        heard, cuts = [each for each in heard if each not in mine], [at for at in cuts if at not in times]
        right = texts(" ".join(utterance.text for utterance in mine)) == texts(words)
        if words == ANSWER:
            answers += right
        elif words in ASIDES:
            mistaken += bool(times or mine)
        else:
            waits += [at - start for at in times[:1]]
            reported += right
        if verbose:
            tries = [text for at, text in feed.decodes if start < at < end + 0.5]
            print(f"  {start:.1f} {words!r}: {tries}, cut off {bool(times)}, heard {[each.text for each in mine]}")
    if verbose:
        print(f"  ours: {heard} {cuts}")
    count = len(VOICES) * len(INTERRUPTIONS)
    return (
        f"{statistics.mean(feed.listened_while_speaking):.0%}",
        f"{len(waits)} of {count}",
        f"{statistics.median(waits):.2f} s" if waits else "",
        f"{reported} of {count}",
        f"{answers} of {len(VOICES)}",
        f"{mistaken} of {len(ASIDES)}",
        len(heard) + len(cuts),
        sum(at < trials[0][1] for at, _ in feed.decodes),
        "yes" if feed.trouble else "no",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paths", nargs="+", default=[""], help="how the paths' names begin")
    parser.add_argument("--verbose", action="store_true")
    arguments = parser.parse_args()
    transcriber = Transcriber(prepare("whisper-base.en"), threads=1)
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for name in PATHS:
        if name.startswith(tuple(arguments.paths)):
            print("|", " | ".join(map(str, (name, *measure(transcriber, name, arguments.verbose)))), "|", flush=True)


if __name__ == "__main__":
    main()
