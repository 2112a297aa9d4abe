"""Every button that one page has now: answers to the open question, and the game's own."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile
from typing import Any

from agent.dialogue.buttons import Button, Option, choice, menu
from agent.dialogue.common_intents import Either, SessionRequest
from agent.dialogue.intent import Intent
from agent.dialogue.interpreter import Interpreter
from agent.session.session import Session
from agent.storage.entries import Heard, Question

_NUMBERS = range(31)
_STAND_INS = ("me", "everyone")


def offered(session: Session[Any], player: str | None) -> list[Button]:
    if session.history.listening != "on":
        return []
    heard = Heard(text="", speaker=player, source="keyboard", page=True)
    interpreter = session.wordless(heard)
    own = session.game.buttons(session.transaction(heard), player)
    return [*_answers(session, player), *(each for each in own if _belongs(each, interpreter, player))]


def _belongs(button: Button, interpreter: Interpreter[Any], player: str | None) -> bool:
    if not button.intent:
        return True
    if not player and interpreter.is_secret(button.intent):
        return False  # The board has a lone player's buttons, even while the others are only away.
    return bool(button.fields) or interpreter.trial(button.intent).legal


def _answers(session: Session[Any], player: str | None) -> Iterator[Button]:
    heard = Heard(text="", speaker=player, source="keyboard", page=True, seat=player)
    interpreter = session.wordless(heard)
    if not (question := interpreter.question) or not (asked := interpreter.asked):
        return
    if player and question.to and interpreter.seats.get(question.to) != player:
        return
    if question.slot in ("", *question.slots):
        if player and not isinstance(asked, SessionRequest) and not interpreter.trial(asked).legal:
            return
        yield Button(question.text, "{answer}", None, (choice("answer", "", ("Yes", "No")),), repr(question))
    if question.values not in ("", "text") and (options := _options(interpreter, question, asked)):
        label = "Or instead" if question.slot in question.slots else question.text
        field = menu("answer", "", dict(options))
        yield Button(label, "{answer}", None, (field,), repr(question))


def _options(interpreter: Interpreter[Any], question: Question, asked: Intent) -> list[Option]:
    if isinstance(asked, Either):
        return [Option(name, name) for name in asked.ways]
    if interpreter.is_secret(asked) and not interpreter.heard.seat:
        return []

    def is_legal(value: Any) -> bool:
        return interpreter.trial(asked.given({question.slot: value})).legal

    if question.values == "number":  # The legal ones are a single run.
        legal = takewhile(is_legal, dropwhile(lambda number: not is_legal(number), _NUMBERS))
        return [Option(number, str(number)) for number in legal]
    labels: dict[Any, str] = {}
    for said, value in interpreter.vocabulary.get(question.values, {}).items():
        if value not in _STAND_INS and (value not in labels or said == value):
            labels[value] = said[0].upper() + said[1:]
    return [Option(*each) for each in labels.items() if is_legal(each[0])]
