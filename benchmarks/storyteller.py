"""Measure the storyteller with the default model: python -m benchmarks.storyteller [--development] [--only WORD]

Every exchange is written to a file, because only reading them shows what the guard missed.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
import tomllib
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from agent.app.loop import Loop
from agent.app.models import WAIT_ALOUD
from agent.audio.audio import Audio
from agent.games.registry import GAMES
from agent.importers.table_file import read_table_file
from agent.language.details import telling
from agent.llm.backend import choose_backend
from agent.llm.guard import Guard
from agent.llm.improviser import Improviser
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from agent.session.session import Session
from agent.storage.entries import FACILITATOR, Heard
from agent.storage.journal import Journal
from agent.ui.terminal.screen import PlainScreen, notice

CONVERSATIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["conversation"]
TABLES = Path(__file__).parent.parent / "transcripts" / "tables"


@dataclass
class Exchange:
    heard: str
    speaker: str
    spoken: list[str] = field(default_factory=list)
    openings: list[str] = field(default_factory=list)  # each that was tried
    own_words: str = ""  # the model's, without the openings that it was given
    fell_back: bool = False
    took_up: bool = False
    first_after: float = 0.0  # seconds
    rejected: list[tuple[str, str]] = field(default_factory=list)
    counts: list[tuple[int, int]] = field(default_factory=list)  # cached and uncached tokens, for each request


@dataclass
class Recorder(Improviser):
    """Chooses as it would aloud, but is never cut off, so that slowness and bad sentences are counted apart."""

    heard: str = ""
    exchanges: list[Exchange] = field(default_factory=list)
    guard: Guard = field(default_factory=lambda: Guard(""))

    async def sentences(
        self, prompt: Prompt, guard: Guard, openings: Sequence[str], written: Sequence[str], unsteered: str
    ) -> AsyncGenerator[tuple[int, str | None]]:
        exchange, began, self.guard = Exchange(self.heard, guard.speaker), time.monotonic(), guard
        self.exchanges.append(exchange)
        prefilled = [guard.speaker, *guard.players]
        async for beat, sentence in super().sentences(prompt, guard, openings, written, unsteered):
            exchange.first_after = exchange.first_after or time.monotonic() - began
            planned = openings[beat] == written[beat]
            exchange.spoken.append(sentence or f"[{'planned' if planned else 'FALLBACK'}] {written[beat]}")
            exchange.fell_back |= not (sentence or planned)
            given = max((openings[beat], *filter((sentence or "").startswith, exchange.openings)), key=len)
            exchange.own_words += f" {(sentence or '')[len(given) :]}"
            prefilled.append(given)
            yield beat, sentence
        exchange.took_up = bool((telling(self.heard) - telling(" ".join(prefilled))) & telling(exchange.own_words))

    async def _finish(self, prompt: Prompt, said: str, opening: str) -> str:
        self.exchanges[-1].openings.append(opening)
        sentence = await super()._finish(prompt, said, opening)
        if fault := self.guard.fault(self.guard.cleaned(sentence)):
            self.exchanges[-1].rejected.append((fault, sentence))
        return sentence

    def count_tokens(self) -> None:
        """llama.cpp gives its counts with the last chunk, which we seldom wait for, unless asked for them on each."""
        completions: Any = self.llm._connected()._completions
        create = completions.create

        async def counted(chunks: AsyncIterator[Any]) -> AsyncIterator[Any]:
            noted = False
            async for chunk in chunks:
                if not noted and (timings := getattr(chunk, "timings", None)):
                    self.exchanges[-1].counts.append((timings["cache_n"], timings["prompt_n"]))
                    noted = True
                yield chunk

        async def counting(**request: Any) -> Any:
            stream = await create(**request | {"extra_body": request["extra_body"] | {"timings_per_token": True}})
            if request["extra_body"]["max_tokens"] > 1:  # Not warming.
                stream._iterator = counted(stream._iterator)
            return stream

        completions.create = counting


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
        if not any(command in line for command in ("Facilitator,", ": I rolled", "No Drive")):
            recorder.heard = _heard(line).text
        await table.hear(_heard(line))
    await table.close()
    return recorder.exchanges


def write(title: str, exchanges: list[Exchange], file: TextIO) -> None:
    print(f"## {title}", file=file)
    for each in exchanges:
        notes = f"{'took up, ' * each.took_up}{each.first_after:.1f} s, {'+'.join(str(n) for _, n in each.counts)}"
        print(f"> {each.heard}\n  {each.speaker}: {' '.join(each.spoken)} ({notes})", file=file)
        file.writelines(f"    rejected, {fault}: {sentence}\n" for fault, sentence in each.rejected)
    file.flush()


def report(title: str, exchanges: list[Exchange]) -> None:
    def share(count: int, among: list[Exchange]) -> str:
        return f"{count / max(len(among), 1):.0%} ({count} of {len(among)})"

    npcs = [each for each in exchanges if each.speaker != FACILITATOR]
    counted = [each.counts for each in exchanges if each.counts]
    if not counted:
        return
    first, whole = [counts[0][1] for counts in counted], [sum(n for _, n in counts) for counts in counted]
    print(f"{title}:")
    print(f"  fell back to a written line: {share(sum(each.fell_back for each in exchanges), exchanges)}")
    print(f"  NPC replies that use a word of the player's: {share(sum(each.took_up for each in npcs), npcs)}")
    late = sum(each.first_after > WAIT_ALOUD for each in exchanges)
    median = statistics.median(each.first_after for each in exchanges)
    print(f"  first sentence: median {median:.1f} s, later than {WAIT_ALOUD} s in {share(late, exchanges)}")
    print(f"  uncached tokens before the first word: median {statistics.median(first):.0f}, most {max(first)}")
    print(f"  uncached tokens in a whole reply: median {statistics.median(whole):.0f}")
    print(f"  longest prompt: {max(sum(count) for counts in counted for count in counts)} tokens")
    print(f"  rejected: {dict(Counter(fault for each in exchanges for fault, _ in each.rejected))}")


async def measure(conversations: list[dict[str, Any]], seed: int, file: TextIO) -> None:
    backend = choose_backend("embedded", None)
    assert backend
    llm, groups = LanguageModel(backend), dict[str, list[Exchange]]()
    try:
        await llm.start()
        recorder = Recorder(llm, WAIT_ALOUD, lambda: True)
        recorder.count_tokens()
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
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "storyteller.txt")
    options = parser.parse_args()
    chosen = [
        each
        for each in CONVERSATIONS
        if any(word in each["title"] for word in options.only) and not (options.development and each.get("held_out"))
    ]
    with options.out.open("w", encoding="utf-8") as file:
        asyncio.run(measure(chosen, options.seed, file))
    print(f"The exchanges are in {options.out}.")


if __name__ == "__main__":
    main()
