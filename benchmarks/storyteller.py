"""Try the storyteller on set situations: python -m benchmarks.storyteller [--development] [--only WORD]

Every exchange is written to a file, because only reading them shows what the guard missed.
"""

import argparse
import asyncio
import tempfile
import tomllib
from collections import Counter
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TextIO

from agent.app.loop import Loop
from agent.app.models import WAIT_ALOUD
from agent.audio.audio import Audio
from agent.games.registry import GAMES
from agent.importers.table_file import read_table_file
from agent.llm.backend import choose_backend
from agent.llm.guard import Guard
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModel
from agent.llm.speech import Speech
from agent.models.catalogue import DEFAULT_LANGUAGE
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.journal import Journal
from agent.ui.terminal.screen import PlainScreen, notice
from benchmarks.blind_play import load_readers

CONVERSATIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["conversation"]
TABLES = Path(__file__).parent.parent / "transcripts" / "tables"


@dataclass
class Exchange:
    asked: str
    speaker: str
    spoken: list[str] = field(default_factory=list)
    fell_back: bool = False
    rejected: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Recorder(Improviser):
    """Is never cut off, so that slowness and bad sentences are counted apart."""

    exchanges: list[Exchange] = field(default_factory=list)

    async def sentences(self, speech: Speech) -> AsyncGenerator[str]:
        self.exchanges.append(exchange := Exchange(speech.prompt.user.replace("\n", " "), speech.guard.speaker))

        class Noting(Guard):
            def fault(self, sentence: str) -> str | None:
                if fault := super().fault(sentence):
                    exchange.rejected.append((fault, sentence))
                return fault

        async for sentence in super().sentences(replace(speech, guard=Noting(**vars(speech.guard)))):
            exchange.spoken.append(sentence)
            yield sentence
        exchange.fell_back = not speech.is_whole(exchange.spoken)


class NoScreen(PlainScreen):
    def show(self, *_: object, **__: object) -> None:
        pass


def _heard(line: str) -> Heard:
    speaker, colon, text = line.partition(": ")
    return Heard(speaker=speaker, text=text) if colon else Heard(text=line, source="keyboard")


def _table(conversation: dict[str, Any]) -> dict[str, Any]:
    name = conversation.get("table")
    return {**(read_table_file(TABLES / f"{name}.toml") if name else {}), **conversation.get("changes", {})}


async def play(conversation: dict[str, Any], recorder: Recorder, seed: int) -> list[Exchange]:
    contents = _table(conversation)
    game, recorder.exchanges = GAMES[contents["game"]], []
    session = Session(game, Journal.create(None, game.name, seed))
    session.open(game.prepare(contents, None, TABLES))
    for line in conversation.get("before", ()):
        session.hear(_heard(line))
    table = Loop(session, NoScreen(echo_typed=False), Audio(notice), recorder, asyncio.Queue(), 1.0, scripted=True)
    for line in conversation["lines"]:
        await table.hear(_heard(line))
    await table.close()
    return recorder.exchanges


def write(title: str, exchanges: list[Exchange], file: TextIO) -> None:
    print(f"## {title}", file=file)
    for each in exchanges:
        print(f"> {each.asked}\n  {each.speaker}: {' '.join(each.spoken)}{' [written]' * each.fell_back}", file=file)
        file.writelines(f"    rejected, {fault}: {sentence}\n" for fault, sentence in each.rejected)
    file.flush()


def report(title: str, exchanges: list[Exchange]) -> None:
    rejected = Counter(fault for each in exchanges for fault, _ in each.rejected)
    written = sum(each.fell_back for each in exchanges)
    print(f"{title}: {written} of {len(exchanges)} needed a written line. Rejected: {dict(rejected)}")


async def measure(conversations: list[dict[str, Any]], model: str, seed: int, file: TextIO) -> None:
    backend = choose_backend("embedded", model)
    assert backend
    load_readers()
    llm, groups = LanguageModel(backend), dict[str, list[Exchange]]()
    try:
        await llm.start()
        recorder = Recorder(llm, WAIT_ALOUD, lambda: True)
        for conversation in conversations:
            exchanges = await play(conversation, recorder, seed + CONVERSATIONS.index(conversation))
            split = "Held out" if conversation.get("held_out") else "Development"
            write(f"{conversation['title']} ({split.lower()})", exchanges, file)
            for group in ("All", split, _table(conversation)["game"].capitalize()):
                groups.setdefault(group, []).extend(exchanges)
    finally:
        await llm.close()
    for title, exchanges in sorted(groups.items()):
        report(title, exchanges)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--development", action="store_true", help="leave out the held-out conversations")
    parser.add_argument("--only", nargs="+", default=[""], help="conversations with any of these in the title")
    parser.add_argument("--model", default=DEFAULT_LANGUAGE)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "storyteller.txt")
    options = parser.parse_args()
    chosen = [
        each
        for each in CONVERSATIONS
        if any(word in each["title"] for word in options.only) and not (options.development and each.get("held_out"))
    ]
    with options.out.open("w", encoding="utf-8") as file:
        asyncio.run(measure(chosen, options.model, options.seed, file))
    print(f"The exchanges are in {options.out}.")


if __name__ == "__main__":
    main()
