"""How many words it says for each of the players': python -m benchmarks.wordiness [--show] [FILE...]

A transcript is played again by the command on its first line, with `--llm off`. A file in benchmarks/blind_games/ is
played as if spoken. Any other JSON Lines file is taken to be the `--json` output of a game, and is only counted.
Set-up counts, and so does everyone whom the program plays.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
GAMES = [
    *(ROOT / "transcripts" / f"{name}.txt" for name in ("tournament", "practice-duel", "practice-real-dice")),
    ROOT / "benchmarks" / "blind_games" / "hearts.jsonl",
]


def replayed(path):
    header, *rest = path.read_text(encoding="utf-8").splitlines()
    command = [str(Path(sys.executable).with_name("sparechair")), *shlex.split(header)[2:], "--llm", "off", "--json"]
    typed = "\n".join(line for line in rest if line and not line.startswith("#"))
    with tempfile.TemporaryDirectory() as home:
        settings = {"cwd": path.parent, "env": os.environ | {"SPARECHAIR_HOME": home}, "encoding": "utf-8"}
        output = subprocess.run(command, input=typed, capture_output=True, check=True, **settings).stdout
    return list(map(json.loads, output.splitlines()))


def spoken(game, rows):
    from benchmarks import blind_play

    blind_play.load_readers()
    session = blind_play.begun(game)
    for row in rows:
        list(session.elapse(row.get("wait", blind_play.SECONDS_A_LINE)))
        if "wait" not in row:
            blind_play.hear(session, row["speaker"], row["text"])
        elif session.lull_after():
            session.lull()
    return [
        {
            "text": entry.heard and entry.heard.text,
            "said": [line.text for line in entry.said],
            "said_by": [line.speaker for line in entry.said],
        }
        for entry in session.history.entries
    ]


def records(path):
    if path.suffix != ".jsonl":
        return replayed(path)
    first, *rest = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return spoken(first["start"], rest) if "start" in first else [first, *rest]


def words(game):
    """
    >>> words([{"text": "I yield.", "said": ["Iris yields.", "Ha!"], "said_by": ["Facilitator", "Vex"]}])
    Counter({'players': 2, 'Facilitator': 2, 'characters': 1})
    """
    count = Counter()
    for record in game:
        count["players"] += len((record["text"] or "").split())
        for speaker, text in zip(record["said_by"], record["said"], strict=True):
            count[speaker if speaker == "Facilitator" else "characters"] += len(text.split())
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=GAMES)
    parser.add_argument("--show", action="store_true", help="print each game too")
    options = parser.parse_args()
    for path in options.files:
        game = records(path.absolute())
        for record in game if options.show else ():
            print(
                f"> {record['text'] or ''}", *(f"    {text}" for text in [" ".join(record["said"])] if text), sep="\n"
            )
        count = words(game)
        ours = count.total() - count["players"]
        print(
            f"{path.name}: {ours / count['players']:.2f} words for each of the players' ("
            f"{count['Facilitator']} as the Facilitator, {count['characters']} in character, "
            f"{count['players']} theirs)"
        )


if __name__ == "__main__":
    main()
