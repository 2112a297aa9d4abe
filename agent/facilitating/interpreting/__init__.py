"""From a heard line to all that it would come to, in the light of the line before and of how it reached us."""

from dataclasses import replace

from agent.facilitating.game import Game
from agent.facilitating.interpreting.breaths import whole_breath
from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.response import Response
from agent.facilitating.interpreting.sequels import is_called, sequel, split_housekeeping
from agent.facilitating.past import READ_AS, Past
from agent.facilitating.stage import Setting, Turn
from agent.storage.entries import Heard
from agent.understanding.clauses import trails_off
from agent.understanding.cues import cue_words
from agent.understanding.mending import correction
from agent.understanding.reading import CLOSE
from agent.understanding.terms import spelled_out
from agent.understanding.words import texts
from rules.game import State


def listen_to(game: Game[State], past: Past[State], setting: Setting, heard: Heard) -> Listener[State]:
    line = heard.text
    if past.aliases:
        # Someone may since have joined who really has that name.
        taken = {" ".join(texts(way)) for ways in game.vocabulary(Turn(past, setting)).values() for way in ways}
        line = spelled_out(line, {alias: name for alias, name in past.aliases.items() if alias not in taken})
    listener = Listener(game, past, setting, heard, line)
    if joined := split_housekeeping(listener):
        return joined
    called = is_called(listener)
    if not (called or heard.pushed) or listener.understood.addressed:
        return listener
    addressed = listener.reading(line, addressed=True)
    return addressed if called else _pushed(listener, addressed)


def command_in(listener: Listener[State]) -> Response[State] | None:
    alone = whole_breath(listener)
    response = sequel(listener, alone) or alone
    if response and is_called(listener):
        response.turn.gist.setdefault(READ_AS, listener.line)  # A correction must find it addressed.
    return response


def is_complete(listener: Listener[State]) -> bool:
    """Whether the line would be acted on at once, and nothing more could be coming."""
    if trails_off(listener.line):
        return False
    if chore := listener.housekeeping():
        return listener.game.is_whole(chore)
    if listener.past.listening != "on" or not (response := command_in(listener)) or not response.intent:
        return False
    if response.reading:
        return not response.guessed and listener.game.is_whole(response.intent)
    return not (listener.question and listener.question.values.endswith("+"))


def _pushed(plain: Listener[State], addressed: Listener[State]) -> Listener[State]:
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
    if correction(plain.line) and sequel(addressed, None):
        return addressed
    if not (response := whole_breath(addressed)) or response.guessed:
        return plain
    if not (said := response.reading) or (said.doubt <= CLOSE and not (said.free_words or said.story)):
        return addressed
    if response.refused or said.free_words or said.story or whole_breath(plain):
        return plain
    return replace(addressed, wary=True)
