"""What comes of each request for safety. All that it holds is in memory, and so goes however the program stops."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from agent.facilitating import housekeeping
from agent.facilitating.interpreting.listener import Listener
from agent.facilitating.interpreting.rehearing import same_voice
from agent.facilitating.past import REPLACES, TOPICS
from agent.facilitating.redaction.moments import is_unfinished
from agent.facilitating.reply import Reply
from agent.facilitating.safety import entries, offers
from agent.facilitating.safety.requests import STOPS, is_reaction, is_talk, label, may_want_to_resume, named, takes_back
from agent.facilitating.safety.taking_back import Beginning, TakingBack
from agent.facilitating.stage import Turn
from agent.storage.entries import Entry, Heard
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from rules.game import listed

if TYPE_CHECKING:
    from agent.facilitating.session import Session


class Pause:
    def __init__(self, session: "Session[Any]") -> None:
        self._session, self.taken = session, TakingBack(session)
        self._withheld: offers.Withheld | None = None
        self.offered_to_resume = False  # in reply to the last line
        self._echoed = False  # a terminal shows something that was typed in this pause

    @property
    def is_asking(self) -> bool:
        return entries.is_an_offer(self._session.past.question)

    def take(self, request: str, listener: Listener[Any]) -> Reply:
        session, heard, beginning = self._session, listener.heard, _beginning(listener)
        asked = self._withheld if listener.question and listener.question.means == request else None
        has_a_reason = len(session.record().own_words(listener.line)) > 1
        match request:
            case "x_card" | "further":
                reply = self.taken.moment(request, listener, beginning, asked)
            case "x_card_again":
                reply = entries.say(session, "x_card", "x_card_already", "answered")
            case "put_back":
                reply = self.taken.put_back(listener)
            case "forget" if has_a_reason and listener.understood.story and is_talk(listener.understood.story):
                reply = entries.say(session, request, "never_kept", "answered")
            case "forget":
                reply = self.taken.forget(heard, beginning, asked)
            case "resume":
                reply = self._resume(beginning)
            case "avoid":
                said = listener.understood.sure
                whole = Intent(means="avoid", slots={"text": listener.understood.dictation})
                reply = self._avoid(said.intent if said and said.intent.means == "avoid" else whole, listener)
            case "avoiding":
                turn = session.turn()
                topics = turn.line("avoiding_now" if turn.avoid else "avoiding_none", topics=listed(turn.avoid))
                return Reply(Entry(outcome="answered", heard=heard, said=(topics,)))
            case _:
                reply = self._stop(request, beginning)
                earlier = named(listener.line) or not (has_a_reason or beginning)  # than this very sentence
                if takes_back(listener.line) and earlier and reply.position is not None:
                    forgotten = self.taken.forget(heard, {})
                    reply.entry = reply.entry.but(said=(*forgotten.entry.said, *reply.entry.said))
                    reply.redraw = forgotten.redraw
        if has_a_reason and request in STOPS:
            self._note_unkept(heard)
        reply.redraw |= heard.source == "keyboard" and not heard.page
        return reply

    def ask(self, request: str, listener: Listener[Any]) -> Reply | None:
        if self.is_asking:
            return Reply(Entry(outcome="talk", heard=label("unkept")))
        if (reply := offers.ask(self._session, request, listener)) and reply.position is not None:
            self._withheld = offers.Withheld(reply.position, listener.heard)
            if request != "forget":
                self._note_unkept(listener.heard)
        return reply

    def answer(self, listener: Listener[Any]) -> Reply | None:
        """None if the line is no answer to our offer."""
        session, offer, asked = self._session, listener.question, self._withheld
        asker = not asked or same_voice(listener, asked.heard)
        if not offer or (agreed := offers.answer_in(listener, asker=asker)) is None:
            return offers.remind(listener) if offer else None
        if not agreed:
            if story := asked if asker and offers.was_story(listener) else None:
                self.note_kept(story.heard)
            return offers.decline(session, story)
        if offer.means == "avoid_topics":
            return self._avoid(Intent(means="avoid", slots=offer.slots), listener)
        if offer.means == "forget":
            return self.taken.forget(asked.heard if asked else label("forget"), {}, asked)
        return self.take(offer.means, listener)

    def explain(self) -> Reply:
        """The line only seemed to ask about a safety word, so it isn't kept either."""
        talk = "safety_talk" if self._session.setting.aloud else "safety_talk_typed"
        return entries.say(self._session, "unkept", talk, "answered")

    def discard(self, listener: Listener[Any]) -> Reply:
        """A line typed on a page is shown until we resume, since it may be that player's only voice."""
        heard, session = listener.heard, self._session
        self._echoed |= heard.source == "keyboard"
        if is_talk(heard.text) or (len(session.record().own_words(heard.text)) > 1 and not is_reaction(heard.text)):
            self._note_unkept(heard)
        shown = heard if heard.page else label("unkept")
        self.offered_to_resume = may_want_to_resume(listener.line)
        if self.offered_to_resume:
            return Reply(Entry(outcome="asked", heard=shown, said=(session.turn().line("offer_resume"),)))
        # Whoever gives a command has forgotten that we are paused.
        playing = (said := listener.understood.sure) and said.phrase.reach == "anywhere"
        if not (playing or listener.understood.addressed or (heard.source == "keyboard" and not heard.page)):
            return Reply(Entry(outcome="talk", heard=shown))
        reminder = session.turn().line("still_struck" if self.taken.has_struck else f"still_{session.past.listening}")
        return Reply(Entry(outcome="refused", heard=shown, said=(reminder,)))

    def keep_topics(self, turn: Turn[Any]) -> None:
        """Only the topics are kept: not who asked, nor why."""
        if turn.heard:
            self._note_unkept(turn.heard)
        turn.heard = Heard(text=f"Facilitator, add {listed(turn.topics_added)} to the topics to avoid.")
        turn.narration, turn.gist = "", {key: value for key, value in turn.gist.items() if key == REPLACES}
        turn.gist[TOPICS] = list(turn.topics_added)
        self.taken.strike = None  # The game has moved on from what it would put back.

    def note_kept(self, heard: Heard) -> None:
        player = entries.player_of(self._session, heard.speaker)
        self.taken.unkept -= {player, None} if player else set(self.taken.unkept)
        self.taken.latest_is_kept = True

    def _note_unkept(self, heard: Heard) -> None:
        self.taken.unkept.add(entries.player_of(self._session, heard.speaker))
        self.taken.latest_is_kept = False

    def _stop(self, request: str, beginning: Beginning) -> Reply:
        turn, paused = entries.labelled(self._session, request), self._session.past.listening == "paused"
        turn.say(request)
        return entries.commit(
            self._session, turn, beginning, "paused" if paused or request == "pause" else "off_record"
        )

    def _resume(self, beginning: Beginning) -> Reply:
        turn = entries.labelled(self._session, "resume")
        turn.say("resume")
        question, turn.question = turn.question, None
        housekeeping.reorient(self._session.game, turn, question)
        reply = entries.commit(self._session, turn, beginning, "on")
        if reply.position is not None:
            reply.hush, reply.redraw, self._echoed = False, self._echoed, False
            self.taken.end()
        return reply

    def _avoid(self, intent: Intent, listener: Listener[Any]) -> Reply:
        session = self._session
        response = replace(listener, past=listener.past.asking(entries.games_question(session))).attempt(intent)
        if not response or not response.turn.topics_added:
            return entries.say(session, "unkept", "avoid_what", "refused")
        self.keep_topics(response.turn)
        return session.commit(response.turn)


def _beginning(listener: Listener[Any]) -> Beginning:
    past = listener.past
    if (at := past.latest_heard()) is None or not (entry := past.entries[at]).heard or entry.events or entry.redacts:
        return {}
    start = texts(entry.heard.text)
    joined = listener.line != listener.heard.text and texts(listener.line)[: len(start)] == start
    cut_off = same_voice(listener, entry.heard) and entry.outcome == "talk" and is_unfinished(entry.heard.text)
    return {at: entry.but(heard=None, story="", gist={}, said=())} if joined or cut_off else {}
