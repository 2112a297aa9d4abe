"""What a capable language model finds in the talk, in idle time. The table confirms it like any other draft."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from pydantic import create_model

from agent.games.decade.facts.conversation import Placed
from agent.games.decade.facts.lexicon import table
from agent.games.decade.facts.sheet_wording import name_in, tidied
from agent.games.decade.facts.turns import NOBODY, Turn
from agent.language.cues import is_grammar
from agent.language.morphology import lemma
from agent.language.pronouns import speaks_of_self
from agent.language.words import texts
from agent.llm.backend import LanguageModelUnavailable
from agent.llm.language_model import LanguageModel
from agent.llm.prompt import Prompt
from prompts import fill

_MOST_FACTS, _MOST_WORDS = 3, 16  # in a line; in a fact
_BEFORE, _AFTER, _BACKLOG = 6, 1, 12  # turns
_SHORTEST_LINE, _LONGEST_LINE = 3, 600  # words; characters
_TOKENS, _WITHIN = 140, 120.0


class ModelNotes:
    """Held in memory only, and only for as long as the turns that they rest on are in the story."""

    def __init__(self) -> None:
        self._found: dict[int, tuple[tuple[Turn, ...], list[Placed]]] = {}

    def of(self, turns: Sequence[Turn]) -> Iterator[Placed]:
        standing = {(turn.position, turn.text) for turn in turns}
        for read, found in self._found.values():
            if all((turn.position, turn.text) in standing for turn in read):
                yield from found

    async def follow(self, turns: Sequence[Turn], seats: Mapping[str, str], llm: LanguageModel | None) -> None:
        standing = {(turn.position, turn.text) for turn in turns}
        self._found = {
            position: each
            for position, each in self._found.items()
            if all((turn.position, turn.text) in standing for turn in each[0])
        }
        if not (llm and llm.profile.capable):
            return
        with suppress(LanguageModelUnavailable):
            for at, turn in list(enumerate(turns))[-_BACKLOG:]:
                worth_reading = turn.there and turn.kind != "aside" and len(turn.text.split()) >= _SHORTEST_LINE
                if worth_reading and turn.position not in self._found:
                    around = tuple(turns[max(0, at - _BEFORE) : at + 1 + _AFTER])
                    self._found[turn.position] = around, await _read(llm, turn, around, seats)


async def _read(llm: LanguageModel, turn: Turn, around: Sequence[Turn], seats: Mapping[str, str]) -> list[Placed]:
    book, players = table("model"), tuple(dict.fromkeys(seats.values()))
    characters = {player: name for name, player in seats.items() if name != player}
    cast = ", ".join(f"{name} plays {characters.get(name, book['nameless'])}" for name in players)
    talk = "\n".join(
        f"{'>>> ' * (each is turn)}{book['npc'] if each.speaker == NOBODY else each.speaker or book['unknown']}: "
        f"{each.text[:_LONGEST_LINE]}"
        for each in around
    )
    literal: Any = Literal
    fields: dict[str, Any] = {}
    for number in range(1, _MOST_FACTS + 1):
        fields |= {f"fact_{number}": (str, ...), f"player_{number}": (literal[("nobody", *players)], ...)}
    prompt = Prompt(book["system"], fill(book["user"], {"cast": cast, "talk": talk}), _TOKENS, 0.0, 1)
    said = dict(await llm.structured(prompt, create_model("Facts", **fields), within=_WITHIN, background=True))
    found = []
    for number in range(1, _MOST_FACTS + 1):
        player = said[f"player_{number}"]
        fact = tidied(said[f"fact_{number}"], [player, characters.get(player, "")])
        open_to_it = player in turn.there if turn.at_the_door else player in players  # D8, D10
        if open_to_it and _rests_on(fact, turn, around, seats):
            found.append(Placed(turn.position, player, fact))
    return found


def _rests_on(fact: str, turn: Turn, around: Sequence[Turn], seats: Mapping[str, str]) -> bool:
    """It says something that the line says, and nothing that neither the line nor the two before it say."""
    if name_in(fact) or len(fact.split()) > _MOST_WORDS or speaks_of_self(fact):
        return False  # A name is settled by who answers to it.
    at = around.index(turn)
    own = _content(fact) - _content(" ".join([*seats, table("model")["free_words"]]))
    nearby = _content(" ".join(each.text for each in around[max(0, at - 2) : at + 1]))
    return bool(own & _content(turn.text)) and own <= nearby


def _content(text: str) -> set[str]:
    return {lemma(word) for word in texts(text) if not is_grammar(word)}
