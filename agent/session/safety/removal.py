"""The X-card, going further back, putting a line back, and "forget that"."""

from typing import TYPE_CHECKING, Any

from agent.dialogue.interpreter import Interpreter
from agent.dialogue.safety_requests import named
from agent.language.words import contains, texts
from agent.session.redaction import selection
from agent.session.redaction.own_words import Piece
from agent.session.safety import entries
from agent.session.safety.offers import Withheld
from agent.session.safety.strike import Strike, amount
from agent.session.transaction import Reply
from agent.storage.entries import Entry, Heard
from prompts import load

if TYPE_CHECKING:
    from agent.session.session import Session

_ONE_PRESS = 8.0  # seconds in which a second X-card is the same one

Beginning = dict[int, Entry]
"""The line that began the request's own sentence, if there was one, as it is to be saved."""


class Removal:
    def __init__(self, session: "Session[Any]") -> None:
        self._session = session
        self.strike: Strike | None = None
        """What has gone in this pause, and can still be put back."""
        self.unkept: set[str | None] = set()
        """The players whose last talk is not in the save, so that nothing is forgotten in its place."""
        self.latest_is_kept = True  # whoever said it, for a voice that we don't know
        self._since_press: float | None = None  # seconds

    @property
    def has_struck(self) -> bool:
        return self._since_press is not None or bool(self.strike and self.strike.pieces)

    def elapse(self, seconds: float) -> None:
        if self._since_press is not None:
            self._since_press += seconds

    def end(self) -> None:
        self.strike = self._since_press = None

    def moment(
        self, request: str, interpreter: Interpreter[Any], beginning: Beginning, asked: Withheld | None
    ) -> Reply:
        session, record = self._session, self._session.record()
        if request == "x_card" and self._since_press is not None and self._since_press < _ONE_PRESS:
            return entries.say(session, request, "x_card_already", "applied")
        before = self._before(beginning, asked)
        moment = [*selection.last_moment(record, before), *(selection.all_since(record, before) if asked else ())]
        words = set(named(asked.heard.text if asked else interpreter.line)) - set(texts(" ".join(interpreter.seats)))
        meant = selection.named_lines(record, words)
        earlier = bool(meant) and set(meant).isdisjoint(moment)
        strike = self.strike or Strike(session, beginning)
        reply = self._change(request, strike, strike.adding(meant if earlier else [*moment, *meant]), earlier=earlier)
        if reply.position is not None:
            self._since_press = 0.0
            if any(words.intersection(texts(name)) for name in session.game.voices(session.state)):
                reply.entry = reply.entry.but(said=(*reply.entry.said, session.transaction().line("still_in_the_cast")))
        return reply

    def put_back(self, interpreter: Interpreter[Any]) -> Reply:
        if not (strike := self.strike) or not strike.pieces:
            return entries.say(self._session, "put_back", "nothing_to_put_back", "refused")
        if not (meant := _to_put_back(strike, interpreter)):
            return entries.say(self._session, "put_back", "put_back_which", "refused")
        self._since_press = None
        return self._change("put_back", strike, strike.without(meant))

    def pick(self, piece: Piece, *, out: bool) -> Reply:
        """A line that was chosen on a page."""
        strike, record = self.strike or Strike(self._session, {}), self._session.record()
        if not out:
            return self._change("put_back", strike, strike.without([piece]))
        theirs = not piece.ours and selection.is_a_players(record.entries[piece.position])
        more = selection.with_reply(record, piece.position) if theirs else [piece] * piece.ours
        return self._change("further", strike, strike.adding(more))

    def forget(self, heard: Heard, beginning: Beginning, asked: Withheld | None = None) -> Reply:
        session, record = self._session, self._session.record()
        player = entries.player_of(session, heard.speaker)

        def is_theirs(name: str | None) -> bool:
            return not player or entries.player_of(session, name) in (None, player)

        meant = selection.named_talk(record, is_theirs, named(heard.text))
        anyones = set() if self.latest_is_kept else set(self.unkept)
        if not meant and (unkept := self.unkept & {player, None} if player else anyones):
            self.unkept -= unkept
            self.strike = None
            return entries.say(session, "forget", "never_kept", "answered")
        if not (pieces := meant or selection.last_talk(record, is_theirs, self._before(beginning, asked))):
            return entries.say(session, "forget", "nothing_to_forget", "refused")
        strike, tx = Strike(session, beginning).adding(pieces), entries.labelled(session, "forget")
        rewritten, tx.question = strike.rewriting()
        tx.say("forget_named" if meant else "forget", amount=amount(tx, strike.gone))
        if named(heard.text) and not meant:
            tx.say("forget_unmatched")
        if session.history.listening == "on" and tx.question and tx.question != session.history.question:
            tx.say("asked_again", question=tx.question.text)
        reply = entries.commit(session, tx, rewritten)
        if reply.position is not None:
            self.strike, reply.redraw = None, True
        return reply

    def _before(self, beginning: Beginning, asked: Withheld | None) -> int:
        return asked.position if asked else min(beginning, default=len(self._session.history.entries))

    def _change(self, request: str, was: Strike, now: Strike, *, earlier: bool = False) -> Reply:
        session, tx = self._session, entries.labelled(self._session, request)
        rewritten, tx.question = now.rewriting()
        if request == "put_back":
            back = amount(tx, was.gone - now.gone)
            tx.say("put_back" if back else "put_back_repeats", amount=back)
        elif gone := amount(tx, now.gone - was.gone):
            in_game = any(entry.events != session.history.entries[at].events for at, entry in rewritten.items())
            gone = tx.part("amount.earlier", amount=gone) if earlier else gone
            tx.say(request, amount=tx.part("amount.and_game", amount=gone) if in_game else gone)
            tx.say_once("coach_x_card")
        else:
            tx.say(f"nothing_to_{request}")
        reply = entries.commit(session, tx, rewritten, "paused")
        if reply.position is not None:
            self.strike, reply.redraw = now, True
            self.unkept, self.latest_is_kept = self.unkept - self._speakers(was) | self._speakers(now), False
        return reply

    def _speakers(self, strike: Strike) -> set[str | None]:
        return {entries.player_of(self._session, strike.speaker(piece)) for piece in strike.gone if not piece.ours}


def _to_put_back(strike: Strike, interpreter: Interpreter[Any]) -> list[Piece]:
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
        return selection.about(subject, {piece: strike.words(piece) for piece in strike.pieces})
    if not (players or places or ours):
        if not said.isdisjoint(words["all"].split()):
            return sorted(strike.pieces)
        return [] if "line" in said and len(strike.steps[-1]) > 1 else sorted(strike.steps[-1])
    found = [piece for piece in sorted(strike.pieces) if piece.ours == (ours and not players)]
    found = [piece for piece in found if not players or seats.get(strike.speaker(piece) or "") in players]
    return [found[place] for place in places if -len(found) <= place < len(found)] if places else found
