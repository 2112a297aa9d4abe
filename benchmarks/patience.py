"""Commands with repetitions and blocks, heard with and without patience: python -m benchmarks.patience [--verbose]"""

import argparse
import statistics
from collections import Counter
from itertools import product

import numpy as np

from agent.audio.stt.detector import RATE
from agent.audio.stt.whisper import Transcriber
from agent.models.store import prepare
from agent.session import speech_hints
from agent.session.players.patience import USUAL
from agent.session.players.support import PlayerSupport
from agent.storage.entries import Heard
from benchmarks.feeding import Feed, from_a_seat
from benchmarks.speech import spoken
from tests.games.decade.party import Party

# The moment, who speaks, and their words before and after the place where they stick.
COMMANDS = (
    (Party.at_claims, "Mark", "I", "claim Envy."),
    (Party.started, "Mark", "I stake", "Confidence."),
    (Party.in_scene, "Mark", "Challenge Iris,", "two cards."),
)
VOICES = ("voice-bryce", "voice-kristin", "voice-ljspeech")
BLOCK_SECONDS = 5
_LEAD_IN, _ONSET_SECONDS = 0.5, 0.13


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def onsets(word, *gaps):
    """The word's first sound, cut off before each gap."""
    start = int(np.argmax(np.abs(word) > 0.01))
    onset = word[start : start + round(_ONSET_SECONDS * RATE)]
    fade = np.minimum(1, np.linspace(5, 0, len(onset), dtype=np.float32))
    return [sound for gap in gaps for sound in (onset * fade, quiet(gap))]


MANNERS = {
    "Fluent": lambda _word: [],
    "Repetitions": lambda word: [quiet(0.15), *onsets(word, 0.2, 0.4, 0.25)],
    "A five-second block": lambda _word: [quiet(BLOCK_SECONDS)],
    "Both": lambda word: [quiet(0.15), *onsets(word, 0.3, BLOCK_SECONDS, 0.25)],
}


def outcome(transcriber, command, sound, patience):
    """What became of the game, against what the typed command makes of it; and the feed."""
    moment, speaker, *words = command
    game, meant = moment(Party()), moment(Party()).hear(f"{speaker}: {' '.join(words)}")
    before, session = game.view, game.session
    assert meant.view != before
    feed = Feed(transcriber, np.concatenate([quiet(_LEAD_IN), sound, quiet((patience or 0) + 1)]))
    feed.recogniser.hint, feed.recogniser.is_complete = speech_hints.hint(session), PlayerSupport(session).is_command
    feed.recogniser.patience_for = lambda _samples: patience
    transcriber.near_misses = lambda text: speech_hints.near_misses(session, text)
    replies = [session.hear(Heard(speaker=speaker, text=each.text, source="microphone")) for each in feed.run().heard]
    results = {
        "right": game.view == meant.view,
        "wrong": game.view not in (meant.view, before),
        "cut": len(replies) > 1,
        "talked over": any(reply.entry.said for reply in replies[:-1]),
    }
    return results, feed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verbose", action="store_true")
    verbose = parser.parse_args().verbose
    transcriber = Transcriber(prepare("whisper-base.en"), threads=1)
    print("| Speech | Patience | Right | Wrong command | Cut in pieces | Talked over | Ended after |")
    print("|---" * 7 + "|")
    for (manner, sticking), patience in product(MANNERS.items(), (None, USUAL)):
        tally, waits, trials = Counter(), [], list(product(VOICES, COMMANDS))
        for seat, (voice, command) in enumerate(trials):
            first, rest = (spoken(voice, words) for words in command[2:])
            sound = np.concatenate([first, *sticking(rest), rest])
            heard = from_a_seat(sound, seat) * (sound.std() / np.concatenate([first, rest]).std())
            results, feed = outcome(transcriber, command, heard, patience)
            tally.update(results)
            last_sound = _LEAD_IN + np.flatnonzero(np.abs(sound) > 0.01)[-1] / RATE
            waits += [at - last_sound for at in feed.reported[-1:]]
            if verbose:
                print(f"  {voice} {results['right']} {waits[-1]:.2f} {[each.text for each in feed.heard]}")
        right, *faults = (int(tally[name]) for name in results)
        cells = manner, f"{patience} s" if patience else "off", f"{right} of {len(trials)}", *faults
        print("|", " | ".join(map(str, cells)), f"| {statistics.median(waits):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
