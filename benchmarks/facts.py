"""Measure the overhearing and comparing of facts: python -m benchmarks.facts [--talk FILE] [--verbose]"""

import argparse
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agent.games.decade import intents as i
from agent.games.decade.facts import broken_resolution, contradicted, name_in
from agent.games.registry import GAMES
from agent.language import meaning
from agent.language.embedding import Embedder
from agent.language.reader import Reader
from agent.models.catalogue import DEFAULT_MEANING, DEFAULT_READER
from agent.models.store import prepare
from agent.session.session import Session
from agent.storage.entries import Heard
from agent.storage.journal import Journal

HERE = Path(__file__).parent
TALKS, HELD_OUT = HERE / "overheard-development.toml", HERE / "overheard-held-out.toml"
PREMISE = {"who": "old friends", "how": "they grew up together", "where": "a terraced house", "year": 2005}


@dataclass
class Score:
    right: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    questions: int = 0

    def __str__(self) -> str:
        right = len(self.right)
        offered, wanted = right + len(self.wrong), right + len(self.missed)
        return (
            f"precision {right / max(offered, 1):.0%} ({right} of {offered}), "
            f"recall {right / wanted:.0%} ({right} of {wanted})"
        )

    def details(self) -> str:
        return "\n".join(f"{kind}: {each}" for kind in ("right", "wrong", "missed") for each in getattr(self, kind))


class Table:
    """A real game, brought to the door or into a Scene, whose players answer our questions truthfully."""

    def __init__(self, talk: Mapping[str, Any], models: Mapping[str, object], *, named: bool) -> None:
        self.cast, self.named, self.questions = talk["cast"], named, 0
        self.lines = [(*line.partition(" => ")[0].split(": ", 1), line) for line in talk["lines"].splitlines()]
        game, host, guests = GAMES["decade"], next(iter(self.cast)), talk.get("guests", [])
        known = guests or talk.get("named")
        players = [
            {"name": name} | ({"character": character} if known else {}) for name, character in self.cast.items()
        ]
        table = {"game": "decade", "host": host, "cards": "physical", "premise": PREMISE, "players": players}
        self.session = Session(game, Journal.create(None, game.name, 1))
        self.session.adjust(aloud=True, models=models)
        self.session.open(game.prepare(table, None, HERE))
        if guests:
            starter, *others = guests
            for name in self.cast:
                self.hear(name, "I pick up five cards.")
            self.hear(host, f"Facilitator, start the party with {starter}.")
            self.hear(starter, f"I stake Envy and invite {' and '.join(others)}.")
            for name in others:
                self.hear(name, "I join.")
            self.hear(starter, "Facilitator, start the scene.")
            assert self.session.state.view.phase == "scene"

    def hear(self, speaker: str | None, text: str) -> None:
        self.session.hear(Heard(speaker=speaker, text=text, source="transcript"))

    def play(self) -> None:
        for speaker, text, _ in self.lines:
            self.hear(speaker if self.named else None, text)
            self.answer(speaker)

    def answer(self, speaker: str) -> None:
        """Who spoke, whose a name is, and whether to pick up with the facts that are read out, right or wrong."""
        while asked := self.session.history.question:
            if asked.slot == "by":
                answer = speaker
            elif asked.means == i.Plays.means:
                self.questions += 1
                answer = self.playing(str(asked.slots.get("text", ""))) or "Nobody"
            elif asked.means == i.PickUp.means:
                answer = "Yes."
            else:
                return
            self.hear(speaker if self.named else None, answer)
            if self.session.history.question == asked:
                return

    def playing(self, character: str) -> str | None:
        return next((name for name, each in self.cast.items() if set(_words(character)) & set(_words(each))), None)

    def offered(self) -> Iterator[tuple[str, str]]:
        """Each draft that is read out, with its player or with none, and all that reached a sheet before that."""
        host = next(iter(self.cast))
        while True:
            self.hear(host, "Facilitator, what did you overhear?")
            self.answer(host)
            if not (asked := self.session.history.question) or asked.means != i.KeepDraft.means:
                break
            yield from asked.slots["batch"]
            self.hear(host, "No.")
        for event in (event for entry in self.session.history.entries for event in entry.events):
            if event["kind"] == "character_named":
                yield event["player"], f"is called {event['character']}"
            elif event["kind"] == "fact_recorded" and not name_in(event["fact"]["text"]):
                yield event["about"], event["fact"]["text"]


def labels_of(line: str) -> list[list[str]]:
    return [label.split(": ") for label in line.partition(" => ")[2].split("; ") if label]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has(fact: str, wanted: str) -> bool:
    return any(all(word[:5] in fact.casefold() for word in _words(choice)) for choice in wanted.split("|"))


def _label(wanted: list[list[str]], player: str, fact: str) -> list[str] | None:
    """A name's label has a capital and comes first, so a fact that mentions the name takes another if it can."""
    found = [each for each in wanted if each[0] == player and _has(fact, each[1])]
    return found[0 if fact.startswith("is called") else -1] if found else None


def score_talk(talks: list[dict[str, Any]], models: Mapping[str, object], *, named: bool) -> tuple[Score, int]:
    """With the number of facts that were read out as nobody's, for the table to place. They count as not found."""
    score, unplaced = Score(), 0
    for talk in talks:
        table = Table(talk, models, named=named)
        table.play()
        wanted = [label for *_, line in table.lines for label in labels_of(line)]
        for player, fact in table.offered():
            if not player:
                unplaced += 1
            elif label := _label(wanted, player, fact):
                wanted.remove(label)
                score.right.append(f"{player} {fact}")
            else:
                score.wrong.append(f"{player} {fact}")
        score.missed += map(": ".join, wanted)
        score.questions += table.questions
    return score, unplaced


def score_pairs(pairs: Mapping[str, Any], clash: Callable[[str, list[str]], str | None]) -> Score:
    score = Score(wrong=[f"{new} / {old}" for new, old in pairs["compatible"] if clash(new, [old])])
    for new, old in pairs["clashing"]:
        (score.right if clash(new, [old]) else score.missed).append(f"{new} / {old}")
    return score


def load_models() -> dict[str, object]:
    meaning.use(Embedder(prepare(DEFAULT_MEANING)))
    meaning.readers["play"] = Reader(prepare(DEFAULT_READER), "play")
    wanted = GAMES["decade"].models()["fact_reader"]
    return {"fact_reader": wanted.load(prepare(wanted.name))}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure drafted facts and contradictions on model-labelled examples.")
    parser.add_argument(
        "--development", action="store_true", help="use the talk and pairs that were tuned on, not the held-out"
    )
    parser.add_argument("--talk", type=Path, help="another file of greetings and Scenes")
    parser.add_argument("--verbose", action="store_true", help="list what was right, wrong and missed")
    options = parser.parse_args()
    kind, models = "development" if options.development else "held-out", load_models()
    talks = tomllib.loads((options.talk or (TALKS if options.development else HELD_OUT)).read_text(encoding="utf-8"))[
        "talk"
    ]
    for named in (True, False):
        score, unplaced = score_talk(talks, models, named=named)
        print("Speakers named:" if named else "No speakers:", f"{score}, {score.questions} names asked about", end="")
        print(f", {unplaced} facts left for the table to place", *[score.details()] * options.verbose, sep="\n")
    if options.talk:
        return
    pairs = tomllib.loads((HERE / "facts.toml").read_text(encoding="utf-8"))[kind.replace("-", "_")]
    scores = {"a sheet": score_pairs(pairs["sheets"], contradicted)}
    scores["a Resolution"] = score_pairs(pairs["resolutions"], broken_resolution)
    for against, score in scores.items():
        print(f"Facts against {against}: {score}", *[score.details()] * options.verbose, sep="\n")


if __name__ == "__main__":
    main()
