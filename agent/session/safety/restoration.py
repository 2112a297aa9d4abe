"""Which of the lines that have gone someone wants back, when they can't be quoted."""

from typing import Any

from agent.dialogue.interpreter import Interpreter
from agent.dialogue.safety_requests import named
from agent.language.words import contains, texts
from agent.session.redaction import line_search
from agent.session.redaction.own_words import Piece
from agent.session.safety.strike import Strike
from prompts import load


def meant(strike: Strike, interpreter: Interpreter[Any]) -> list[Piece]:
    """By their subject, by whose they were and their place, or else all that went last. Empty if it can't be told."""
    request, seats, words = interpreter.understood.request, interpreter.seats, load("speech")["putting_back"]
    said = set(texts(request))
    players = {player for name, player in seats.items() if contains(request, name)}
    if not said.isdisjoint(words["mine"].split()) and (me := seats.get(interpreter.heard.speaker or "")):
        players.add(me)
    places = [place for place, word in enumerate(words["places"].split()) if word in said] + [-1] * ("last" in said)
    ours = not said.isdisjoint(words["ours"].split())
    places = places if not said.isdisjoint(("line", "one", "reply")) else []  # "The last lot" is no line.
    if subject := [word for word in named(request) if word not in texts(" ".join(seats))]:
        return line_search.about(subject, {piece: strike.words(piece) for piece in strike.pieces})
    if not (players or places or ours):
        if not said.isdisjoint(words["all"].split()):
            return sorted(strike.pieces)
        return [] if "line" in said and len(strike.steps[-1]) > 1 else sorted(strike.steps[-1])
    found = [piece for piece in sorted(strike.pieces) if piece.ours == (ours and not players)]
    found = [piece for piece in found if not players or seats.get(strike.speaker(piece) or "") in players]
    return [found[place] for place in places if -len(found) <= place < len(found)] if places else found
