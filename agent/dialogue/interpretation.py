"""From a heard line to all that it would come to, in the light of the line before and of how it reached us."""

from dataclasses import replace

from agent.dialogue.compound_commands import commands_in
from agent.dialogue.continuations import continuation, is_called, split_housekeeping
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.reading import CLOSE
from agent.dialogue.response import Response
from agent.games.api import Game
from agent.language.clauses import trails_off
from agent.language.cues import cue_words
from agent.language.repairs import correction
from agent.language.terms import spelled_out
from agent.language.words import texts
from agent.session.history import READ_AS, History
from agent.session.transaction import Setting, Transaction
from agent.storage.entries import Heard
from rules.game import State


def listen_to(game: Game[State], history: History[State], setting: Setting, heard: Heard) -> Interpreter[State]:
    line = heard.text
    if history.aliases:
        # Someone may since have joined who really has that name.
        taken = {
            " ".join(texts(way)) for ways in game.vocabulary(Transaction(history, setting)).values() for way in ways
        }
        line = spelled_out(line, {alias: name for alias, name in history.aliases.items() if alias not in taken})
    interpreter = Interpreter(game, history, setting, heard, line)
    if joined := split_housekeeping(interpreter):
        return joined
    called = is_called(interpreter)
    if not (called or heard.pushed) or interpreter.understood.addressed:
        return interpreter
    addressed = interpreter.reading(line, addressed=True)
    return addressed if called else _pushed(interpreter, addressed)


def command_in(interpreter: Interpreter[State]) -> Response[State] | None:
    alone = commands_in(interpreter)
    response = continuation(interpreter, alone) or alone
    if response and is_called(interpreter):
        response.tx.gist.setdefault(READ_AS, interpreter.line)  # A correction must find it addressed.
    return response


def is_complete(interpreter: Interpreter[State]) -> bool:
    """Whether the line would be acted on at once, and nothing more could be coming."""
    if trails_off(interpreter.line):
        return False
    if chore := interpreter.housekeeping():
        return interpreter.game.is_whole(chore)
    if interpreter.history.listening != "on" or not (response := command_in(interpreter)) or not response.intent:
        return False
    if response.reading:
        return not response.guessed and interpreter.game.is_whole(response.intent)
    return not (interpreter.question and interpreter.question.values.endswith("+"))


def _pushed(plain: Interpreter[State], addressed: Interpreter[State]) -> Interpreter[State]:
    """Some players use the talk key for everything, so only a command makes such a line addressed.

    Free words would fit most narration, so with those the line is taken as if it had been typed.
    """
    said = addressed.understood.sure
    if chore := addressed.housekeeping():
        # A character may well say "good night".
        farewell = chore.means == "quit" and cue_words("words", "quitting").isdisjoint(texts(plain.line))
        if farewell:
            return replace(plain, heard=plain.heard.but(pushed=False))
        return addressed if said and said.doubt <= CLOSE and not said.story else plain
    if correction(plain.line) and continuation(addressed, None):
        return addressed
    if not (response := commands_in(addressed)) or response.guessed:
        return plain
    if not (said := response.reading) or (said.doubt <= CLOSE and not (said.free_words or said.story)):
        return addressed
    if response.refused or said.free_words or said.story or commands_in(plain):
        return plain
    return replace(addressed, wary=True)
