"""What the table is likely to say next, for speech recognition. Both functions only read, so any thread may call."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from agent.facilitating.listener import HOUSEKEEPING
from agent.facilitating.session import Session
from agent.facilitating.stage import Turn, Unclear
from agent.storage.entries import Heard, Question
from agent.understanding.addressing import ADDRESS_WORD, find_address
from agent.understanding.matching import Vocabulary
from agent.understanding.reading import Intent, Reading, read_value, understand
from agent.understanding.sounds import error_table, shape
from agent.understanding.words import NUMBERS, texts, words
from prompts import load
from rules.game import Refused

_LONGEST, _LONGEST_ANSWER = 16, 3  # words
_NEAR = 0.6  # errors per letter
_TRIED, _KEPT, _ANSWERS_KEPT = 12, 3, 6
# Head starts, in log odds: how much likelier than chance a legal command is, given how it was said.
_OVERHEARD, _ADDRESSED, _ANSWERING = 4.0, 8.0, 4.0
_COUNTS = tuple(NUMBERS[1:11])
_DICTATED = "..."


class _Wordings(NamedTuple):
    said: list[str]
    letters: list[str]
    sounds: list[str]


def hint(session: Session[Any]) -> str:
    """The game's own hint, and then the answers to an open question."""
    turn = session.turn()
    answers = _answers(session.past.question, session.game.vocabulary(turn))
    return " ".join([session.game.hint(turn), *answers])


def near_misses(session: Session[Any], text: str) -> dict[str, float]:
    """The legal commands that a transcription may have been, each with its head start over the words heard."""
    if not 0 < len(texts(text)) <= _LONGEST:
        return {}
    moment = _Moment(session)
    if moment.meaning(text) is not None:
        return {}
    found: dict[str, tuple[str, float]] = {}
    for wording in moment.answers() if len(texts(text)) <= _LONGEST_ANSWER else ():
        if (meaning := moment.meaning(wording)) is not None:
            found.setdefault(meaning, (wording, _ANSWERING))
    answers = sorted(found.values(), key=lambda each: _unlikeness(texts(text), _index((each[0],)))[0])
    found, start = {}, _ADDRESSED if find_address(text) else _OVERHEARD
    for wording in islice(moment.nearest(text), _TRIED):
        if len(found) < _KEPT and (meaning := moment.meaning(wording)) is not None:
            found.setdefault(meaning, (wording, start))
    return dict([*answers[:_ANSWERS_KEPT], *found.values()])


class _Moment:
    def __init__(self, session: Session[Any]) -> None:
        self._game, self._past, self._question = session.game, session.past, session.past.question
        # The models behind these belong to another thread, and have no say in what is legal.
        self._setting = replace(session.setting, spot=None, counsel=None)
        self._vocabulary = self._game.vocabulary(self._turn(""))
        self._phase = str(session.public()["phase"])

    def answers(self) -> list[str]:
        return _answers(self._question, self._vocabulary)

    def nearest(self, text: str) -> Iterator[str]:
        """The plain wordings that are spelt or sound like this text, nearest first."""
        plain = load(f"{self._game.name}/phrases")["plain"]
        templates = (*plain["always"], *plain.get(self._phase, ()))
        lists = {name: _spellings(ways) for name, ways in self._vocabulary.items()} | {"number": _COUNTS}
        whole, openings = _expanded(templates, tuple(lists.items()))
        address = find_address(text)
        request = address.request if address else text
        heard, found = words(request), []
        for count in range(1, len(heard) + 1):
            among = whole if count == len(heard) else openings
            rest = request[heard[count].start :] if count < len(heard) else ""
            wrong = _unlikeness(tuple(word.text for word in heard[:count]), among)
            found += [(wrong[at], among.said[at].replace(_DICTATED, rest)) for at in np.flatnonzero(wrong <= _NEAR)]
        for _, wording in sorted(found):
            # With the address word already heard, it is what follows that is in doubt.
            if not (address and wording.startswith(ADDRESS_WORD)):
                yield _addressed(wording) if address else wording

    def meaning(self, text: str) -> str | None:
        """What these words would surely and legally do, in a form that can be compared."""
        question = self._question
        understood = understand(text, self._game.phrases(self._past.state), self._vocabulary, expected=bool(question))
        if question and question.values == "text" and not question.patience:
            return text  # Any words at all may be the answer.
        if question and question.values not in ("", "text"):
            value = read_value(understood.request, question.values, self._vocabulary)
            intent = Intent(means=question.means, slots={**question.slots, question.slot: value})
            if value is not None and self._is_legal(intent, text):
                return repr(intent)
        for reading in understood.readings:
            if reading.sure and self._counts(reading, text, understood.addressed):
                return repr(reading.intent)
        return None

    def _counts(self, reading: Reading, text: str, addressed: bool) -> bool:
        intent, reach = reading.intent, reading.phrase.reach
        if intent.means in ("yes", "no"):
            return self._question is not None
        if reach == "addressed" and not addressed:
            return False
        if intent.means in HOUSEKEEPING:
            return (intent.means == "resume") == (self._past.listening != "on") or intent.means != "resume"
        awaited = reach != "awaited" or self._game.awaits(self._turn(text), intent)
        return awaited and self._past.listening == "on" and self._is_legal(intent, text)

    def _is_legal(self, intent: Intent, text: str) -> bool:
        try:
            self._game.perform(self._turn(text), intent)
        except Unclear:
            return True  # It depends on who spoke, which is not known yet.
        except Refused:
            return False
        return True

    def _turn(self, text: str) -> Turn[Any]:
        return Turn(self._past, self._setting, Heard(text=text, source="microphone"))


def _answers(question: Question | None, vocabulary: Vocabulary) -> list[str]:
    if not question or question.values == "text":
        return []
    if not question.values:
        return ["Yes.", "No."]
    values = _COUNTS if question.values == "number" else _spellings(vocabulary.get(question.values, {}))
    return [f"{_capitalised(value)}." for value in values]


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _spellings(ways: Mapping[str, str]) -> tuple[str, ...]:
    """Names and terms, without their loose synonyms."""
    return tuple(said for said, value in ways.items() if said == value or said.istitle())


def _addressed(wording: str) -> str:
    return (
        f"{ADDRESS_WORD}, {wording if re.match(r'I |X-|Earth|Shadow', wording) else wording[0].lower() + wording[1:]}"
    )


@lru_cache(maxsize=8)
def _expanded(
    templates: tuple[str, ...], lists: tuple[tuple[str, tuple[str, ...]], ...]
) -> tuple[_Wordings, _Wordings]:
    """Every whole wording, and every opening for dictated words, with the address word and without."""
    values, said = dict(lists), []
    for template in templates:
        parts = [
            [value for choice in part.split("|") for value in values.get(choice, [choice])] if at % 2 else [part]
            for at, part in enumerate(re.split(r"\{(.*?)\}", template))
        ]
        said += [_capitalised("".join(way)) for way in product(*parts)]
    said += [_addressed(each) for each in said]
    return _index([each for each in said if _DICTATED not in each]), _index(
        [each for each in said if _DICTATED in each]
    )


def _index(said: Sequence[str]) -> _Wordings:
    shapes = [shape(texts(each)) for each in said]
    return _Wordings(list(said), [each[0] for each in shapes], [each[1] for each in shapes])


def _unlikeness(heard: tuple[str, ...], among: _Wordings) -> Any:
    return error_table([heard], among.letters, among.sounds)[0] / [len(each) for each in among.letters]
