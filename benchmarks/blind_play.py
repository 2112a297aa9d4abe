"""Blind play's figures, as written and as spoken: python -m benchmarks.blind_play [FILE...]

A file in benchmarks/blind_games/ has one game, with the verdict that its player gave each line. Each line that meant
something is then said by a synthetic voice, through the voice detector and Whisper, at the moment when it was written.
It keeps its verdict if it has the same effect, with dictated words apart, since those may be misspelt.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from agent.games.extras import OnMeaning
from agent.games.registry import GAMES
from agent.language import meaning
from agent.language.embedding import Embedder
from agent.language.reader import Reader
from agent.models.store import prepare
from agent.session.players.support import PlayerSupport
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.journal import Journal
from benchmarks.commands import at_the_microphone, clip, utterances
from benchmarks.remembering import RememberingTranscriber

VOICES = ("bryce", "kristin", "john", "ljspeech", "norman")
VERDICTS = ("ok", "asked", "missed", "wrong")
SEED, SECONDS_A_LINE = 7, 8
_DICTATED = ("text", "downside", "npc", "character", "what", "about", "setup", "plan", "statement")


def load_readers():
    meaning.use(Embedder(prepare("minilm")))
    meaning.readers.update({name: Reader(prepare("minilm-weights"), name) for name in ("play", "setup", "acts")})


def begun(name):
    game = GAMES[name]
    session, wanted = Session(game, Journal.create(None, name, SEED)), game.models().items()
    models = {key: each.build(meaning.embedder()) for key, each in wanted if isinstance(each, OnMeaning)}
    session.adjust(aloud=True, models=models)
    session.open(game.prepare({"game": name}, name, Path()))
    return session


def copied(session):
    journal = Journal.create(None, session.game.name, SEED)
    session.journal._database.backup(journal._database)
    again = Session(session.game, journal)
    again.setting = session.setting
    again.history.elapse(session.history.time)
    return again


def hear(session, speaker, text):
    return PlayerSupport(session).hear(Heard(speaker=speaker, text=text)).entry


def effect(entries, session):
    """What was done, and what is asked next. If nothing was done, which of our lines answered it."""
    commands = [{key: it for key, it in each.items() if key not in _DICTATED} for e in entries for each in e.commands]
    lines = [line.key.rpartition("/")[0] for line in entries[-1].said if not line.story] if entries else []
    changed = any(entry.outcome == "applied" for entry in entries)
    question = session.history.question
    asking = question and (lines[-1:] if question.values == "text" else question.means)
    return json.dumps([commands, changed, asking] if changed else [commands, lines]).casefold()


def spoken(before, row, voice, transcriber):
    """The verdict on a line that worked as it was written, and what was heard."""
    written, session, heard, entries = copied(before), copied(before), [], []
    wanted = [hear(written, row["speaker"], row["text"])]
    as_written = effect(wanted, written)
    transcriber.near_misses = PlayerSupport(session).near_misses
    sound = at_the_microphone(clip(voice, row["text"], 1), "clean", 1, None)
    for text in filter(None, utterances(sound, session, transcriber)):
        heard.append(text)
        entries.append(hear(session, row["speaker"], text))
    entries = [entry for entry in entries if entry.outcome != "talk"] or entries
    if effect(entries, session) == as_written:
        return row["verdict"], heard
    if row["verdict"] == "asked":  # It may not have needed to ask.
        as_written = effect([*wanted, hear(written, row["speaker"], "Yes.")], written)
        if effect(entries, session) == as_written:
            return "ok", heard
    if any(entry.outcome == "applied" for entry in entries):
        return "wrong", heard
    if entries and entries[-1].outcome == "asked":
        entries.append(hear(session, row["speaker"], "Yes."))
    return "asked" if effect(entries, session) == as_written else "missed", heard


def measure(path, transcriber):
    first, *rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    session, counts = begun(first["start"]), {"written": Counter(), "spoken": Counter()}
    speakers = list(dict.fromkeys(row["speaker"] for row in rows if "speaker" in row))
    for row in rows:
        list(session.elapse(row.get("wait", SECONDS_A_LINE)))
        if "wait" in row:
            if session.lull_after():
                session.lull()
            continue
        if (verdict := row.get("verdict")) in VERDICTS:
            counts["written"][verdict] += 1
            if verdict in ("ok", "asked"):
                verdict, heard = spoken(session, row, VOICES[speakers.index(row["speaker"]) % len(VOICES)], transcriber)
                if verdict != row["verdict"]:
                    print(f"  {verdict}: {row['text']} -> {' / '.join(heard)}", flush=True)
            counts["spoken"][verdict] += 1
        if (outcome := hear(session, row["speaker"], row["text"]).outcome) != row["outcome"]:
            print(f"  No longer {row['outcome']} but {outcome}, so its verdict may be stale: {row['text']}")
        list(session.elapse(0))
    for how, each in counts.items():
        shares = ", ".join(f"{verdict} {each[verdict]} ({each[verdict] / each.total():.1%})" for verdict in VERDICTS)
        print(f"{path.stem}, {how}, {each.total()} lines: {shares}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="*", type=Path, default=sorted(Path(__file__).with_name("blind_games").glob("*.jsonl"))
    )
    files = parser.parse_args().files
    load_readers()
    transcriber = RememberingTranscriber("whisper-base.en")
    for path in files:
        measure(path, transcriber)


if __name__ == "__main__":
    main()
