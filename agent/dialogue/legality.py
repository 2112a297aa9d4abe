"""What some words would do at this moment, found without doing it. It only reads, so any thread may ask."""

from dataclasses import replace
from typing import Any, NamedTuple

from agent.dialogue.interpreter import HOUSEKEEPING
from agent.dialogue.reading import EXACT, Intent, Reading, read_value, understand
from agent.session.history import takes_any_words
from agent.session.session import Session
from agent.session.transaction import PrivateRefusal, Transaction, Unclear
from agent.storage.entries import Heard
from rules.game import Refused


class Meaning(NamedTuple):
    what: str  # the same for two wordings that would do the same
    exact: bool = True  # it was heard word for word, with no dictated word that could be a misheard name


class Legality:
    def __init__(self, session: Session[Any]) -> None:
        self._game, self._history, self._question = session.game, session.history, session.history.question
        # The models behind these belong to another thread, and have no say in what is legal.
        self._setting = replace(session.setting, spot=None, claim_judge=None)
        self.vocabulary = self._game.vocabulary(self._turn(""))

    def meaning(self, text: str) -> Meaning | None:
        """None unless the words are surely a legal command or answer, or have to be left as they are."""
        question = self._question
        understood = understand(text, self._game.phrases(self._history.state), self.vocabulary, expected=bool(question))
        if understood.unmeant or takes_any_words(question):
            return Meaning(text)  # A denial must stay one, and any words at all may answer an interview.
        if question and question.values not in ("", "text"):
            value = read_value(understood.request, question.values, self.vocabulary)
            intent = Intent(means=question.means, slots={**question.slots, question.slot: value})
            if value is not None and self._is_legal(intent, text):
                return Meaning(repr(intent))
        for reading in understood.readings:
            if reading.sure and self._counts(reading, text, understood.addressed):
                return Meaning(repr(reading.intent), reading.doubt <= EXACT and not reading.free_words)
        return None

    def _counts(self, reading: Reading, text: str, addressed: bool) -> bool:
        intent, reach = reading.intent, reading.phrase.reach
        if intent.means in ("yes", "no"):
            return self._question is not None
        if reach == "addressed" and not addressed:
            return False
        if intent.means in HOUSEKEEPING:
            return (intent.means == "resume") != (self._history.listening == "on") or reading.phrase.urgent
        awaited = reach != "awaited" or self._game.awaits(self._turn(text), intent)
        return awaited and self._history.listening == "on" and self._is_legal(intent, text)

    def _is_legal(self, intent: Intent, text: str) -> bool:
        try:
            self._game.perform(self._turn(text), intent)
        except Unclear:
            return True  # It depends on who spoke, which is not known yet.
        except Refused as refusal:
            return isinstance(refusal, PrivateRefusal)  # What we seem to hear must not depend on a hand.
        return True

    def _turn(self, text: str) -> Transaction[Any]:
        return Transaction(self._history, self._setting, Heard(text=text, source="microphone"))
