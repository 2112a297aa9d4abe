"""Telling speech from chatter, and emphasis from stage directions: python -m benchmarks.speakable"""

import tomllib
from collections import Counter
from pathlib import Path

from agent.language import meaning
from agent.language.embedding import Embedder
from agent.llm.chatter import kind_of
from agent.llm.guard import Guard
from agent.models.store import prepare

LINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _outcome(row: str) -> str:
    written, _, wanted = (part.strip() for part in row.partition("|"))
    said = Guard("Vex").passed(written) or ""
    return "right" if said == wanted else "wrongly spoken" if said else "dropped"


def report() -> None:
    for label, block in LINES["sentences"].items():
        print(f"  {label}, taken for:", dict(Counter(map(kind_of, block.strip().splitlines()))))
    for label, block in LINES["marked"].items():
        print(f"  {label}:", dict(Counter(map(_outcome, block.strip().splitlines()))))


if __name__ == "__main__":
    print("Words alone")
    report()
    meaning.use(Embedder(prepare("minilm")))
    print("With the model of meaning")
    report()
