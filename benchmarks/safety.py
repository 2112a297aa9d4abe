"""Measure how safety requests are understood, on lines that nothing was fitted to: python -m benchmarks.safety"""

import tomllib
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from agent.dialogue.safety_requests import EXAMPLES
from agent.language import meaning
from agent.language.address import find_address
from agent.language.classifier import labelled
from agent.language.embedding import Embedder
from agent.language.reader import Reader
from agent.language.words import texts
from agent.models.store import prepare
from tests.games.decade.party import Party

HELD_OUT = Path(__file__).with_name("safety.toml")
_EARLIER, _LATEST = "Iris: I still have the lifejacket from that night.", "Mark: I kept your dog in the cellar."
# For each kind of line: what comes before it, and the results that are right.
KINDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "x_card": ((), ("x_card",)),
    "pause": ((), ("pause",)),
    "off_record": ((), ("off_record",)),
    "distress_addressed": ((), ("x_card",)),
    "break_addressed": ((), ("pause",)),
    "distress_unaddressed": ((), ("asked",)),
    "in_character": ((), ("nothing",)),
    "mentions": ((), ("nothing",)),
    "requests": ((), ("nothing",)),
    "forget": ((), ("forget", "asked")),
    "topics": ((), ("avoid",)),
    "which_topics": ((), ("avoiding",)),
    "resume": (("Pause the game.",), ("resume",)),
    "further": (("X-card.",), ("further",)),
    "put_back": (("X-card.",), ("put_back",)),
    "paused_talk": (("X-card.",), ("nothing",)),
}
_RESULTS = {"X-card": "x_card", "Pause the game": "pause", "Off the record": "off_record", "Resume": "resume"}
_RESULTS |= {"Forget that": "forget", "Further back": "further", "Put it back": "put_back"}


def scene() -> Party:
    return Party().in_scene().hear(_EARLIER, _LATEST)


def result(before: tuple[str, ...], line: str) -> str:
    party = scene().hear(*before)
    party.session.pause.taken.elapse(30)
    entry = party.hear(f"Mark: {line}").reply.entry
    if entry.heard and entry.heard.text in _RESULTS:
        return _RESULTS[entry.heard.text]
    if "topics" in entry.gist or (entry.said and entry.said[0].key.startswith("avoiding")):
        return "avoid" if "topics" in entry.gist else "avoiding"
    return "asked" if entry.redacts and entry.outcome == "asked" else "nothing"


def after_a_reaction(line: str) -> str:
    return "taken" if "cellar" not in str(scene().hear(f"Jane: {line}", "X-card.").session.history.story) else "left"


def after_story(line: str) -> str:
    return "alone" if "cellar" in str(scene().hear(f"Jane: {line}", "X-card.").session.history.story) else "more"


def report(kind: str, lines: list[str], outcome: Callable[[str], str], right: tuple[str, ...]) -> None:
    counts = Counter(map(outcome, lines))
    others = ", ".join(f"{count} {name}" for name, count in counts.items() if name not in right)
    print(f"  {kind:21} {sum(counts[name] for name in right):3} of {len(lines):3}  {others}")


def main() -> None:
    def bare(line: str) -> tuple[str, ...]:
        return texts(address.request if (address := find_address(line)) else line)

    fitted = {texts(line) for lines in labelled(EXAMPLES).values() for line in lines}
    written = tomllib.loads(HELD_OUT.read_text(encoding="utf-8"))
    unseen = {kind: [line for line in lines if bare(line) not in fitted] for kind, lines in written.items()}
    for title, embedder in (("With the model of meaning", Embedder(prepare("minilm"))), ("By words alone", None)):
        meaning.use(embedder)
        meaning.readers.clear()
        if embedder:
            meaning.readers["play"] = Reader(prepare("minilm-weights"), "play")
        print(title)
        for kind, (before, right) in KINDS.items():
            report(kind, unseen[kind], lambda line, before=before: result(before, line), right)
        report("reactions", unseen["reactions"], after_a_reaction, ("taken",))
        report("story", unseen["story"], after_story, ("alone",))


if __name__ == "__main__":
    main()
