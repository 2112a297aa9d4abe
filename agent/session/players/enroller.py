"""When voices are learnt: the evening's one offer, a request for it, and which of the table's lines belong to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from agent.dialogue.common_intents import Where
from agent.dialogue.enrolment_replies import meant_in, reply_to_offer
from agent.dialogue.player_requests import EVERYONE, line, reply_in, request_in
from agent.games.api import is_setting_up
from agent.language.words import contains
from agent.session.players.enrolment import Enrolment, Step, known
from agent.session.players.voiceprints import Voices
from agent.session.session import Session
from agent.storage.entries import Entry, Heard, Line

if TYPE_CHECKING:
    from agent.audio.speakers import VoiceSample

_OFFER_LAPSE, _CONSENT_LAPSE = 2, 4  # lines


class Enroller:
    def __init__(
        self, session: Session[Any], voices: Voices, *, microphone: bool, has_a_phone: Callable[[str], bool] | None
    ) -> None:
        self._session, self._voices = session, voices
        self._has_a_phone, self._phones_joining = has_a_phone or (lambda _player: False), has_a_phone is not None
        self._may_offer, self._ignored = microphone, 0
        self.enrolment: Enrolment | None = None

    @property
    def under_way(self) -> bool:
        return bool(self.enrolment and not self.enrolment.only_offered)

    @property
    def sharing(self) -> list[str]:
        """The players who share the table's microphone."""
        return [name for name in self._players() if not self._has_a_phone(name)]

    def offer(self) -> list[Line]:
        """Empty unless this is the moment for it."""
        history, voices = self._session.history, self._voices
        busy = history.question or history.listening != "on" or self._phones_joining
        if not self._may_offer or busy or not self._players():
            return []
        self._may_offer, players = False, self.sharing
        enrolled = [name for name in players if name in voices.names and name not in voices.recorded]
        if enrolled and voices.stale:
            return self._begin("recheck", enrolled, "offer_recheck")
        missing = [name for name in players if name not in voices.names]
        return self._begin("consent", missing, "offer") if len(players) > 1 and missing and not voices.offered else []

    def request(self, chosen: list[str] | None, *, recheck: bool) -> list[Line]:
        """For the `chosen` players, or else for all."""
        names = [name for name in self.sharing if not chosen or name in chosen]
        if not names and any(map(self._has_a_phone, chosen or self._players())):
            return [line("by_phone")]
        self._may_offer = False
        self._voices.settle()
        if recheck and (enrolled := [name for name in names if name in self._voices.names]):
            return self._begin("recheck", enrolled)
        missing = [name for name in names if name not in self._voices.names]
        return [line("privacy"), *self._begin("consent", missing or names or self.sharing)]

    def hear(self, heard: Heard, sample: "VoiceSample | None", urgent: Callable[[str], bool]) -> list[Line] | None:
        """None if the line is for the game."""
        if not (enrolment := self.enrolment) or (heard.seat and enrolment.asking not in ("", heard.seat)):
            return None
        interpreter = self._session.interpreter(heard)
        if enrolment.only_offered:
            meant = reply_to_offer(interpreter)
        else:
            meant = None if enrolment.is_the_line(heard.text) else meant_in(interpreter, taking=enrolment.wants_speech)
        if meant in ("no", "repeat") and self._other_in(heard) in enrolment.asked:
            meant = "mix_up"  # "Jane never said yes" is about her answer.
        addressed = reply_in(heard.text)[1]
        if meant in ("repeat", "why"):
            said = [*[line("why"), line("privacy")] * (meant == "why"), enrolment.question()]
        elif meant == "later" and not enrolment.only_offered:
            enrolment.steps, said = [], [line("cancelled")]
        elif meant in ("forget", "which") and (enrolment.only_offered or self._is_for_others(heard)):
            return None
        elif meant == "which":
            said = [known(self._voices), enrolment.question()]
        elif meant == "forget":
            said = enrolment.withdraw()
        elif meant == "mix_up":
            said = [enrolment.question()] if enrolment.only_offered else enrolment.go_back(self._other_in(heard))
        elif meant:
            if meant != "yes" and not enrolment.only_offered and (other := self._other_in(heard)):
                enrolment.ask_next(other)
            said = enrolment.answer(yes=meant == "yes", to_all_takes=meant == "no_acting")
        elif enrolment.wants_speech and not addressed and self._has_a_phone(enrolment.asking):
            enrolment.pass_over()
            said = [line("by_phone"), *([enrolment.question()] if enrolment.steps else [])]
        elif sample and enrolment.wants_speech and not (addressed or urgent(heard.text)):
            said = enrolment.listen(sample, heard.text)
        elif self._session.history.question and not (enrolment.only_offered or addressed or urgent(heard.text)):
            said = [enrolment.question()]  # Or it might be taken for an answer to the game's older question.
        else:
            return None
        self._ignored = 0
        if enrolment.steps:
            return said
        self.enrolment = None
        return [*said, *self._where()]

    def passed_over(self, entry: Entry, *, by_the_table: bool) -> None:
        """After a line that went to the game. `by_the_table`: it came through the table's microphone."""
        played = entry.outcome in ("applied", "asked")
        if played and by_the_table and not is_setting_up(self._session.state):
            self._phones_joining = False  # Someone is playing without one.
        if self.enrolment:
            self._ignored += not self.enrolment.wants_speech
            if played or self._ignored >= (_OFFER_LAPSE if self.enrolment.only_offered else _CONSENT_LAPSE):
                self.enrolment = None  # They would rather play.

    def _players(self) -> dict[str, str]:
        return dict(self._session.game.players(self._session.state))

    def _is_for_others(self, heard: Heard) -> bool:
        request = request_in(heard.text, self._session.game.seats(self._session.transaction()))
        return bool(self._other_in(heard) or (request and (request.several or request.player == EVERYONE)))

    def _other_in(self, heard: Heard) -> str | None:
        """The one player that a line names, besides the one who is being asked."""
        asking = self.enrolment and self.enrolment.asking
        named = [name for name in self.sharing if name != asking and contains(heard.text, name)]
        return named[0] if len(named) == 1 else None

    def _begin(self, step: Step, names: list[str], *offer: Step) -> list[Line]:
        steps = [*((each, "") for each in offer), *((step, name) for name in names)]
        self.enrolment, self._ignored = Enrolment(self._voices, self._players(), steps), 0
        return [self.enrolment.question()]

    def _where(self) -> list[Line]:
        """Takes the table back to where it was."""
        question = self._session.history.question
        if question and (question.patience or question.slot == "by"):  # It is about a line that is long past.
            self._session.withdraw_question()
        tx, question = self._session.transaction(), self._session.history.question
        if question:
            return [Line(text=question.text)]
        self._session.game.perform(tx, Where())
        return [part for part in tx.reply if isinstance(part, Line)]
