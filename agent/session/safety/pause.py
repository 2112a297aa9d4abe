"""What comes of each request for safety. All that it holds is in memory, and so goes however the program stops."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from agent.dialogue.common_intents import Avoid, AvoidTopics
from agent.dialogue.corrections import same_voice
from agent.dialogue.interpreter import Interpreter
from agent.dialogue.safety_requests import (
    STOPS,
    is_reaction,
    is_talk,
    label,
    may_want_a_strike_changed,
    may_want_to_resume,
    named,
    takes_back,
)
from agent.language.words import texts
from agent.session import undo
from agent.session.memory import REPLACES, TOPICS
from agent.session.redaction.selection import is_unfinished
from agent.session.safety import entries, offers
from agent.session.safety.removal import Beginning, Removal
from agent.session.transaction import Reply, Transaction
from agent.storage.entries import Entry, Heard
from rules.game import listed

if TYPE_CHECKING:
    from agent.session.session import Session


class Pause:
    def __init__(self, session: "Session[Any]") -> None:
        self._session, self.taken = session, Removal(session)
        self._withheld: offers.Withheld | None = None
        self.offered_to_resume = False  # in reply to the last line
        self._echoed = False  # a terminal shows something that was typed in this pause

    @property
    def is_asking(self) -> bool:
        return entries.is_an_offer(self._session.history.question)

    def take(self, request: str, interpreter: Interpreter[Any]) -> Reply:
        session, heard, beginning = self._session, interpreter.heard, _beginning(interpreter)
        asked = self._withheld if interpreter.question and interpreter.question.means == request else None
        has_a_reason = len(session.record().own_words(interpreter.line)) > 1
        match request:
            case "x_card" | "further":
                reply = self.taken.moment(request, interpreter, beginning, asked)
            case "x_card_again":
                reply = entries.say(session, "x_card", "x_card_already", "answered")
            case "put_back":
                reply = self.taken.put_back(interpreter)
            case "forget" if has_a_reason and interpreter.understood.story and is_talk(interpreter.understood.story):
                reply = entries.say(session, request, "never_kept", "answered")
            case "forget":
                reply = self.taken.forget(heard, beginning, asked)
            case "resume":
                reply = self._resume(beginning)
            case "avoid":
                said = interpreter.understood.sure
                whole = Avoid(text=interpreter.understood.dictation)
                reply = self._avoid(said.intent if said and isinstance(said.intent, Avoid) else whole, interpreter)
            case "avoiding":
                tx = session.transaction()
                topics = tx.line("avoiding_now" if tx.avoid else "avoiding_none", topics=listed(tx.avoid))
                return Reply(Entry(outcome="answered", heard=heard, said=(topics,)))
            case _:
                reply = self._stop(request, beginning)
                earlier = named(interpreter.line) or not (has_a_reason or beginning)  # than this very sentence
                if takes_back(interpreter.line) and earlier and reply.position is not None:
                    forgotten = self.taken.forget(heard, {})
                    reply.entry = reply.entry.but(said=(*forgotten.entry.said, *reply.entry.said))
                    reply.redraw = forgotten.redraw
        if has_a_reason and request in STOPS:
            self._note_unkept(heard)
        reply.redraw |= heard.source == "keyboard" and not heard.page
        return reply

    def ask(self, request: str, interpreter: Interpreter[Any]) -> Reply | None:
        if self.is_asking:
            return Reply(Entry(outcome="talk", heard=label("unkept")))
        if (reply := offers.ask(self._session, request, interpreter)) and reply.position is not None:
            self._withheld = offers.Withheld(reply.position, interpreter.heard)
            if request != "forget":
                self._note_unkept(interpreter.heard)
        return reply

    def answer(self, interpreter: Interpreter[Any]) -> Reply | None:
        """None if the line is no answer to our offer."""
        session, offer, asked = self._session, interpreter.question, self._withheld
        asker = not asked or same_voice(interpreter, asked.heard)
        if not offer or (agreed := offers.answer_in(interpreter, asker=asker)) is None:
            return offers.remind(interpreter) if offer else None
        if not agreed:
            if story := asked if asker and offers.was_story(interpreter) else None:
                self.note_kept(story.heard)
            return offers.decline(session, story)
        if isinstance(interpreter.asked, AvoidTopics):
            return self._avoid(Avoid(text=interpreter.asked.text), interpreter)
        if offer.means == "forget":
            return self.taken.forget(asked.heard if asked else label("forget"), {}, asked)
        return self.take(offer.means, interpreter)

    def explain(self) -> Reply:
        """The line only seemed to ask about a safety word, so it isn't kept either."""
        talk = "safety_talk" if self._session.setting.aloud else "safety_talk_typed"
        return entries.say(self._session, "unkept", talk, "answered")

    def discard(self, interpreter: Interpreter[Any]) -> Reply:
        """A line typed on a page is shown until we resume, since it may be that player's only voice."""
        heard, session = interpreter.heard, self._session
        self._echoed |= heard.source == "keyboard"
        self._note_discarded(heard)
        shown = heard if heard.page else label("unkept")
        self.offered_to_resume = may_want_to_resume(interpreter.line)
        if self.offered_to_resume:
            return Reply(Entry(outcome="asked", heard=shown, said=(session.transaction().line("offer_resume"),)))
        # Whoever gives a command has forgotten that we are paused.
        playing = (said := interpreter.understood.sure) and said.phrase.reach == "anywhere"
        for_us = interpreter.understood.addressed or (self.taken.has_struck and may_want_a_strike_changed(heard.text))
        if not (playing or for_us or (heard.source == "keyboard" and not heard.page)):
            return Reply(Entry(outcome="talk", heard=shown))
        reminder = session.transaction().line(
            "still_struck" if self.taken.has_struck else f"still_{session.history.listening}"
        )
        return Reply(Entry(outcome="refused", heard=shown, said=(reminder,)))

    def discard_late(self, heard: Heard) -> Reply:
        """The line was begun before we resumed."""
        self._note_discarded(heard)
        return Reply(Entry(outcome="talk", heard=label("unkept")))

    def keep_topics(self, tx: Transaction[Any]) -> None:
        """Only the topics are kept: not who asked, nor why."""
        if tx.heard:
            self._note_unkept(tx.heard)
        tx.heard = Heard(text=f"Facilitator, add {listed(tx.topics_added)} to the topics to avoid.")
        tx.narration, tx.gist = "", REPLACES.alone(tx.gist)
        TOPICS.put(tx.gist, tuple(tx.topics_added))
        self.taken.strike = None  # The game has moved on from what it would put back.

    def note_kept(self, heard: Heard) -> None:
        player = entries.player_of(self._session, heard.speaker)
        self.taken.unkept -= {player, None} if player else set(self.taken.unkept)
        self.taken.latest_is_kept = True

    def _note_discarded(self, heard: Heard) -> None:
        text = heard.text
        if is_talk(text) or (len(self._session.record().own_words(text)) > 1 and not is_reaction(text)):
            self._note_unkept(heard)

    def _note_unkept(self, heard: Heard) -> None:
        self.taken.unkept.add(entries.player_of(self._session, heard.speaker))
        self.taken.latest_is_kept = False

    def _stop(self, request: str, beginning: Beginning) -> Reply:
        tx, paused = entries.labelled(self._session, request), self._session.history.listening == "paused"
        tx.say(request)
        return entries.commit(self._session, tx, beginning, "paused" if paused or request == "pause" else "off_record")

    def _resume(self, beginning: Beginning) -> Reply:
        tx = entries.labelled(self._session, "resume")
        tx.say("resume")
        question, tx.question = tx.question, None
        undo.reorient(self._session.game, tx, question)
        reply = entries.commit(self._session, tx, beginning, "on")
        if reply.position is not None:
            reply.hush, reply.redraw, self._echoed = False, self._echoed, False
            self.taken.end()
        return reply

    def _avoid(self, intent: Avoid, interpreter: Interpreter[Any]) -> Reply:
        session = self._session
        response = replace(interpreter, history=interpreter.history.asking(entries.games_question(session))).attempt(
            intent
        )
        if not response or not response.tx.topics_added:
            return entries.say(session, "unkept", "avoid_what", "refused")
        self.keep_topics(response.tx)
        return session.commit(response.tx)


def _beginning(interpreter: Interpreter[Any]) -> Beginning:
    history = interpreter.history
    if (
        (at := history.latest_heard()) is None
        or not (entry := history.entries[at]).heard
        or entry.events
        or entry.redacts
    ):
        return {}
    start = texts(entry.heard.text)
    joined = interpreter.line != interpreter.heard.text and texts(interpreter.line)[: len(start)] == start
    cut_off = same_voice(interpreter, entry.heard) and entry.outcome == "talk" and is_unfinished(entry.heard.text)
    return {at: entry.but(heard=None, story="", gist={}, said=())} if joined or cut_off else {}
