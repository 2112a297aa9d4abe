"""What comes of each request for safety. Its sentence and its speaker are never saved or shown."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from agent.facilitating import housekeeping
from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.past import REPLACES, TOPICS
from agent.facilitating.redaction import moments
from agent.facilitating.redaction.own_words import Piece
from agent.facilitating.reply import Reply
from agent.facilitating.safety import putting_back
from agent.facilitating.safety.requests import OFFERS, kinds_of, label
from agent.facilitating.safety.striking import Strike, amount
from agent.facilitating.stage import Turn
from agent.storage.entries import Entry, Heard, Listening, Outcome
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from rules.game import listed

if TYPE_CHECKING:
    from agent.facilitating.session import Session

_ONE_PRESS = 8.0  # seconds in which a second X-card is the same one
_PATIENCE = 3  # lines
_BARE = 5  # words: a safety sentence with more has said something besides
_TALK = 0.5  # chance


class Pause:
    """All that it holds is in memory only, so it goes when the program stops, however that happens."""

    def __init__(self, session: "Session[Any]") -> None:
        self._session = session
        self.strike: Strike | None = None
        """What has gone in this pause, and can still be put back."""
        self._since_press: float | None = None  # seconds
        self._unkept: set[str | None] = set()  # whose last talk was never saved
        self._withheld: tuple[int, Heard] | None = None  # the line that we are asking about
        self._echoed = False  # a terminal shows something that was typed in this pause

    @property
    def has_struck(self) -> bool:
        return self._since_press is not None or self.strike is not None

    @property
    def is_asking(self) -> bool:
        return (question := self._session.past.question) is not None and question.means in OFFERS

    def elapse(self, seconds: float) -> None:
        if self._since_press is not None:
            self._since_press += seconds

    def was_asker(self, speaker: str | None) -> bool:
        """Whether this may be the player whose line we are asking about."""
        asker = self._withheld and self._withheld[1].speaker
        return not (asker and speaker) or self._player(asker) == self._player(speaker)

    def note_kept(self, heard: Heard) -> None:
        self._unkept -= {self._player(heard.speaker), None}

    def take(self, request: str, listener: Listener[Any]) -> Reply:
        heard = listener.heard
        if request != "forget" and request != "resume" and len(texts(listener.understood.request)) > _BARE:
            self._unkept.add(self._player(heard.speaker))
        match request:
            case "x_card" if self._since_press is not None and self._since_press < _ONE_PRESS:
                reply = self._say("x_card", "x_card_already", "applied")
            case "x_card" | "further":
                reply = self._strike_moment(request, listener)
            case "put_back":
                reply = self._put_back(listener)
            case "forget":
                reply = self._forget(heard.speaker, _beginning(listener))
            case "resume":
                reply = self._resume(_beginning(listener))
            case "avoid":
                said = listener.understood.sure
                asked = Intent(means="avoid", slots={"text": listener.understood.dictation})
                reply = self._avoid(said.intent if said and said.intent.means == "avoid" else asked, listener)
            case "avoiding":
                turn = self._session.turn()
                said_so = turn.line("avoiding_now" if turn.avoid else "avoiding_none", topics=listed(turn.avoid))
                return Reply(Entry(outcome="answered", heard=heard, said=(said_so,)))
            case _:
                stays_paused = request == "pause" or self._session.past.listening == "paused"
                turn = self._turn(label(request))
                turn.say(request)
                reply = self._commit(turn, _beginning(listener), "paused" if stays_paused else "off_record")
        reply.redraw |= heard.source == "keyboard" and not heard.page
        return reply

    def ask(self, request: str, listener: Listener[Any]) -> Reply | None:
        """One gentle question. Until it is turned down, the line is treated as if it had been meant."""
        session, slots = self._session, dict[str, Any]()
        if self.is_asking:
            return Reply(Entry(outcome="talk", heard=label("unkept")))
        turn = self._turn(label("unkept"))
        if request == "avoid":
            tried = listener.attempt(Intent(means="avoid", slots={"text": listener.line}))
            if not tried or not tried.turn.topics_added:
                return None
            request, slots = "avoid_topics", {"text": ", ".join(tried.turn.topics_added)}
        line = turn.line(f"offer_{request}", topics=slots.get("text"))
        turn.ask(line, Intent(means=request, slots=slots), patience=_PATIENCE, behind=session.past.question)
        turn.outcome = "asked"
        reply = self._commit(turn)
        if reply.position is not None:
            self._withheld = reply.position, listener.heard
            self._unkept |= set() if request == "forget" else {self._player(listener.heard.speaker)}
        return reply

    def agree(self, offer: Intent, listener: Listener[Any]) -> Reply:
        asker, self._withheld = self._withheld and self._withheld[1].speaker, None
        if offer.means == "avoid_topics":
            return self._avoid(offer.but(means="avoid"), listener)
        return self._forget(asker, {}) if offer.means == "forget" else self.take(offer.means, listener)

    def decline(self, listener: Listener[Any]) -> Reply:
        """It was story after all."""
        past, turn, told = self._session.past, self._turn(label("unkept")), {}
        if self._withheld:
            (at, heard), self._withheld = self._withheld, None
            told[at] = past.entries[at].but(outcome="talk", heard=heard, story=heard.text, said=(), redacts=False)
            self.note_kept(heard)
        turn.say("declined")
        turn.outcome = "answered"
        return self._commit(turn, told)

    def explain(self) -> Reply:
        """The line only seemed to ask about a safety word, so it isn't kept either."""
        return self._say("unkept", "safety_talk" if self._session.setting.aloud else "safety_talk_typed", "answered")

    def discard(self, listener: Listener[Any]) -> Reply:
        """A line typed on a page is shown until we resume, since it may be that player's only voice."""
        heard, listening = listener.heard, self._session.past.listening
        self._echoed |= heard.source == "keyboard"
        if kinds_of(heard.text)["story"] >= _TALK:
            self._unkept.add(self._player(heard.speaker))
        shown = heard if heard.page else label("unkept")
        if not (listener.understood.addressed or (heard.source == "keyboard" and not heard.page)):
            return Reply(Entry(outcome="talk", heard=shown))
        reminder = self._session.turn().line("still_struck" if self.strike else f"still_{listening}")
        return Reply(Entry(outcome="refused", heard=shown, said=(reminder,)))

    def pick(self, piece: Piece, *, out: bool) -> Reply:
        """A line that was chosen on a page."""
        strike = self.strike or Strike(self._session)
        if not out:
            return self._change("put_back", strike, strike.without([piece]), {})
        record = self._session.record()
        shown = [each for each in moments.with_reply(record, piece.position) if each.ours or not piece.ours]
        more = [each for each in shown if each.ours or moments.is_a_players(record.entries[each.position])]
        return self._change("further", strike, strike.adding(more[:1] if piece.ours else more), {})

    def keep_topics(self, turn: Turn[Any]) -> None:
        """Only the topics are kept: not who asked, nor why."""
        if turn.heard:
            self._unkept.add(self._player(turn.heard.speaker))
        turn.heard = Heard(text=f"Facilitator, add {listed(turn.topics_added)} to the topics to avoid.")
        turn.narration, turn.gist = "", {key: value for key, value in turn.gist.items() if key == REPLACES}
        turn.gist[TOPICS] = list(turn.topics_added)
        self.strike = None  # The game has moved on from what it would put back.

    def _strike_moment(self, request: str, listener: Listener[Any]) -> Reply:
        strike = self.strike or Strike(self._session)
        reply = self._change(
            request, strike, strike.adding(moments.last_moment(self._session.record())), _beginning(listener)
        )
        if reply.position is not None:
            self._since_press = 0.0
        return reply

    def _put_back(self, listener: Listener[Any]) -> Reply:
        if not (strike := self.strike) or not strike.pieces:
            return self._say("put_back", "nothing_to_put_back", "refused")
        if not (meant := putting_back.meant(strike, listener)):
            return self._say("put_back", "put_back_which", "refused")
        self._since_press = None
        return self._change("put_back", strike, strike.without(meant), {})

    def _change(self, request: str, was: Strike, now: Strike, beginning: dict[int, Entry]) -> Reply:
        turn = self._turn(label(request))
        rewritten, turn.question = now.rewriting()
        if request == "put_back":
            back = amount(turn, was.gone - now.gone)
            turn.say("put_back" if back else "put_back_repeats", amount=back)
        elif gone := amount(turn, now.gone - was.gone):
            in_game = any(entry.events != self._session.past.entries[at].events for at, entry in rewritten.items())
            turn.say(f"{request}{'_and_game' * in_game}", amount=gone)
            turn.say_once("coach_x_card")
        else:
            turn.say(f"nothing_to_{request}")
        reply = self._commit(turn, rewritten | beginning, "paused")
        if reply.position is not None:
            self.strike, reply.redraw = now, True
        return reply

    def _forget(self, speaker: str | None, beginning: dict[int, Entry]) -> Reply:
        player, session = self._player(speaker), self._session
        if unkept := (self._unkept & {player, None} if player else set(self._unkept)):
            self._unkept -= unkept
            return self._say("forget", "never_kept", "answered")
        pieces = moments.last_talk(session.record(), lambda name: not player or self._player(name) in (None, player))
        if not pieces:
            return self._say("forget", "nothing_to_forget", "refused")
        strike, turn = Strike(session).adding(pieces), self._turn(label("forget"))
        rewritten, turn.question = strike.rewriting()
        turn.say("forget", amount=amount(turn, strike.gone))
        if session.past.listening == "on" and turn.question and turn.question != session.past.question:
            turn.reply.append(turn.line("asked_again", question=turn.question.text))
        reply = self._commit(turn, rewritten | beginning)
        if reply.position is not None:
            self.strike, reply.redraw = None, True
        return reply

    def _resume(self, beginning: dict[int, Entry]) -> Reply:
        turn = self._turn(label("resume"))
        turn.say("resume")
        question, turn.question = turn.question, None
        housekeeping.reorient(self._session.game, turn, question)
        reply = self._commit(turn, beginning, "on")
        if reply.position is not None:
            reply.hush, reply.redraw = False, self._echoed
            self.strike, self._since_press, self._echoed = None, None, False
            self._unkept.clear()
        return reply

    def _avoid(self, intent: Intent, listener: Listener[Any]) -> Reply:
        listener = replace(listener, past=listener.past.asking(self._turn(None).question))
        response = listener.attempt(intent)
        if not response or not response.turn.topics_added:
            turn = response.turn if response else self._turn(None)
            turn.heard, turn.narration = label("unkept"), ""
            return self._commit(turn)
        self.keep_topics(response.turn)
        return self._session.commit(response.turn)

    def _say(self, request: str, occasion: str, outcome: Outcome) -> Reply:
        turn = self._turn(label(request))
        turn.say(occasion)
        turn.outcome = outcome
        return self._commit(turn)

    def _turn(self, heard: Heard | None) -> Turn[Any]:
        """With the question open that our own had interrupted."""
        turn, question = self._session.turn(heard), self._session.past.question
        turn.outcome, turn.question = "applied", question.behind if question and self.is_asking else question
        return turn

    def _commit(
        self, turn: Turn[Any], rewritten: dict[int, Entry] | None = None, listening: Listening | None = None
    ) -> Reply:
        reply = self._session.commit(turn, rewritten, undoable=False, listening=listening, redacts=True)
        reply.hush |= turn.outcome in ("applied", "asked")
        return reply

    def _player(self, speaker: str | None) -> str | None:
        return self._session.game.seats(self._session.turn()).get(speaker or "", speaker)


def _beginning(listener: Listener[Any]) -> dict[int, Entry]:
    """The line before, without its words and speaker, if it was the start of this sentence."""
    past, whole = listener.past, texts(listener.line)
    if listener.line == listener.heard.text or (at := past.latest_heard()) is None:
        return {}
    entry = past.entries[at]
    start = texts(entry.heard.text) if entry.heard and not entry.events else ()
    return {at: entry.but(heard=None, story="", gist={}, said=())} if start and whole[: len(start)] == start else {}
