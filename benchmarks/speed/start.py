"""The real command's warm start, and the memory of all its processes: python -m benchmarks.speed.start"""

import argparse
import statistics
from contextlib import ExitStack
from functools import cache

from agent.audio.tts.synthesiser import Synthesiser
from agent.models.store import prepare
from benchmarks.speed.duel import SEED, TABLES
from benchmarks.speed.processes import resident, spare_chair, wait_until_idle
from tests.room import Room, wait_for

# Enough play for each game to use its voices, its judge or spotter, and the language model.
_GAMES = {
    "hearts": (
        ["duel", "--table", TABLES / "practice.toml"],
        ["I summon the Pancake Dragon. Your move.", "Time to duel with Skill.", "I rolled one and two.", "No."],
    ),
    "decade": (
        ["decade", "--table", TABLES / "lighthouse.toml"],
        [
            "Jane: No.",
            "Jane: We all pick up our cards.",
            "Jane: Facilitator, start the party with Mark.",
            "Mark: I stake Shame and invite Jane.",
            "Jane: I join.",
            "Jane: I stake Anger.",
            "Mark: Facilitator, start the scene.",
            "Mark: I still have the lifejacket. I can't look at it and I can't throw it out.",
            "Mark: End scene.",
            "Mark: I claim Shame.",
        ],
    ),
    "practice": (["decade", "--practice"], ["Yes.", "I stake Joy."]),
}


def seconds_to_listen(words, room):
    with ExitStack() as stack:
        return spare_chair(words, room.env, stack).wait_until_ready()


def megabytes(words, lines, room):
    """The most that was resident at any time, and what was at the end."""
    with ExitStack() as stack:
        game, sizes = spare_chair(words, room.env, stack), []

        def noting(condition):
            sizes.append(resident(game.process.pid))
            return condition

        wait_for(lambda: noting(game.records), "the opening", 300)
        wait_until_idle(looks=6, each_look=lambda: noting(True))
        for line in lines:
            game.send(line)
            wait_until_idle(looks=2, each_look=lambda: noting(True))
        game.send("")
        room.wait_until_quiet(0.6)
        seen = len(game.records)
        room.play(*_something_said())  # Whisper takes its working memory at its first decode.
        wait_for(lambda: noting(any(record["text"] for record in game.records[seen:])), "it to hear", 120)
        return max(sizes), sizes[-1]


@cache
def _something_said():
    player = Synthesiser(prepare("voice-bryce"))
    return player.speak("Facilitator, where are we?"), player.rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=7, help="how many are timed, after one that warms the disk")
    parser.add_argument("--llm", choices=("off", "embedded"), action="append")
    parser.add_argument("--game", choices=_GAMES, action="append")
    options = parser.parse_args()
    print("| Game | Language model | Listening after | Most memory | Memory at the end |")
    print("|---" * 5 + "|")
    with Room() as room:
        for name in options.game or _GAMES:
            words, lines = _GAMES[name]
            commands = {llm: [*words, "--seed", SEED, "--llm", llm] for llm in options.llm or ("off", "embedded")}
            sizes = {llm: megabytes(command, lines, room) for llm, command in commands.items()}
            times = {llm: [] for llm in commands}
            for _ in range(options.starts):  # In turn, since the machine's speed drifts by more than they differ.
                for llm, command in commands.items():
                    times[llm].append(seconds_to_listen(command, room))
            for llm, (most, last) in sizes.items():
                listening = f"{statistics.median(times[llm]):.1f} s" if times[llm] else ""
                print(f"| {name} | {llm} | {listening} | {most:,.0f} MB | {last:,.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
