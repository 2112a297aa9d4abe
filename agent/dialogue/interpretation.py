"""From a heard line to all that it would come to, in the light of the line before and of how it reached us."""

from dataclasses import replace
from typing import Any, NamedTuple

from agent.dialogue.common_intents import No, Quit, Resume, Yes
from agent.dialogue.compound_commands import commands_in
from agent.dialogue.continuations import continuation, is_called, split_request
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.reading import EXACT
from agent.games.api import Game
from agent.language.clauses import trails_off
from agent.language.cues import cue_words
from agent.language.repairs import correction
from agent.language.terms import spelled_out
from agent.language.words import texts
from agent.session.history import History
from agent.session.memory import READ_AS
from agent.session.transaction import Setting, Transaction
from agent.storage.entries import Heard
from rules.game import State


def interpreter_for(game: Game[State], history: History[State], setting: Setting, heard: Heard) -> Interpreter[State]:
    line = heard.text
    if history.aliases:
        # Someone may since have joined who really has that name.
        taken = {
            " ".join(texts(way)) for ways in game.vocabulary(Transaction(history, setting)).values() for way in ways
        }
        line = spelled_out(line, {alias: name for alias, name in history.aliases.items() if alias not in taken})
    interpreter = Interpreter(game, history, setting, heard, line)
    if joined := split_request(interpreter):
        return joined
    called = is_called(interpreter)
    if not (called or heard.pushed) or interpreter.understood.addressed:
        return interpreter
    addressed = interpreter.reading(line, addressed=True)
    return addressed if called else _pushed(interpreter, addressed)


def command_in(interpreter: Interpreter[State]) -> Response[State] | None:
    alone = commands_in(interpreter)
    response = continuation(interpreter, alone) or alone
    if response and is_called(interpreter) and not READ_AS.is_in(response.tx.gist):
        READ_AS.put(response.tx.gist, interpreter.line)  # A correction must find it addressed.
    return response


def is_complete(interpreter: Interpreter[State]) -> bool:
    """Whether the line would be acted on at once, and nothing more could be coming."""
    *_, before, last = "", "", *texts(interpreter.line)
    if trails_off(interpreter.line) or before == last:  # They may be stuck on that word.
        return False
    if request := interpreter.request():
        return request.is_whole
    if interpreter.history.listening != "on" or not (response := command_in(interpreter)) or not response.intent:
        return False
    if response.reading:
        return not response.guessed and response.intent.is_whole
    return not (interpreter.question and interpreter.question.values.endswith("+"))


class Meaning(NamedTuple):
    what: object  # equal for two wordings that would do the same
    exact: bool = True  # it was heard word for word, with no dictated word that could be a misheard name


def meaning(interpreter: Interpreter[Any]) -> Meaning | None:
    """None unless the words are surely a legal command or answer, or have to be left as they are."""
    understood, listening = interpreter.understood, interpreter.history.listening == "on"
    if understood.unmeant or interpreter.interviewing:
        return Meaning(interpreter.line)  # A denial must stay one, and any words at all may answer an interview.
    said = understood.sure
    if said and (request := interpreter.request()):
        legal = isinstance(request, Resume) != listening or said.phrase.urgent
    elif said and isinstance(said.intent, Yes | No) and interpreter.question:
        legal = True
    elif listening and (response := interpreter.command()) and response.intent:
        legal, said = not response.refused or bool(response.tx.private), response.reading
        if not said:
            return Meaning(response.intent) if legal else None
    else:
        return None
    return Meaning(said.intent, said.doubt <= EXACT and not said.free_words) if legal and said.sure else None


def _pushed(plain: Interpreter[State], addressed: Interpreter[State]) -> Interpreter[State]:
    """Some players use the talk key for everything, so only a command makes such a line addressed.

    Free words would fit most narration, so with those the line is taken as if it had been typed.
    """
    said = addressed.understood.sure
    if request := addressed.request():
        # A character may well say "good night".
        farewell = isinstance(request, Quit) and cue_words("words", "quitting").isdisjoint(texts(plain.line))
        if farewell:
            return replace(plain, heard=plain.heard.but(pushed=False))
        return addressed if said and said.close and not said.story else plain
    if correction(plain.line) and continuation(addressed, None):
        return addressed
    if not (response := commands_in(addressed)) or response.guessed:
        return plain
    if not (said := response.reading) or (said.close and not (said.free_words or said.story)):
        return addressed
    if response.refused or said.free_words or said.story or commands_in(plain):
        return plain
    return replace(addressed, wary=True)
