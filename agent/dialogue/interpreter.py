"""Decides what one heard line is: an answer, a command, a guess to confirm, or talk."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Self

from agent.dialogue import ambiguity, seat_permissions
from agent.dialogue.reading import EXACT, Intent, Reading, Understanding, read_value, understand
from agent.dialogue.response import Response
from agent.dialogue.safety_requests import OFFERS
from agent.games.api import Game
from agent.language.address import ADDRESS_WORD, find_address
from agent.language.disfluencies import unrepeated
from agent.language.matcher import Vocabulary
from agent.language.words import texts
from agent.session.history import DICTATED, History, takes_any_words
from agent.session.transaction import FinalRefusal, NotAnAnswer, PrivateRefusal, Setting, Transaction, Unclear
from agent.storage.entries import Heard, Line, Question
from rules.game import Refused, State

HOUSEKEEPING = ("pause", "x_card", "resume", "off_record", "forget", "avoiding", "undo", "repeat", "quit")
_REPAIR = 0.1  # how much worse a legal reading may fit than an illegal one
_A_TRY = 3  # words: anything so short, after our question, was probably meant as the answer
_GUESS_LAPSE = 2  # lines


@dataclass(frozen=True)
class Interpreter(Generic[State]):
    """Each reading of the line is tried on a fresh turn, so a refusal leaves nothing behind."""

    game: Game[State]
    history: History[State]
    setting: Setting
    heard: Heard
    line: str  # the words to be read: those that were heard, or a part or a mended form of them
    trusted: str = ""  # a kind of command that needs no confirming
    wary: bool = False  # every command does

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.game.vocabulary(Transaction(self.history, self.setting))

    @cached_property
    def seats(self) -> dict[str, str]:
        return dict(self.game.seats(Transaction(self.history, self.setting, self.heard)))

    @cached_property
    def understood(self) -> Understanding:
        state = self.history.state
        expected = bool(self.question) or any(form.kind in self.game.waits for form in self.game.rules.legal(state))
        return understand(self.line, self.game.phrases(state), self.vocabulary, expected=expected)

    @property
    def question(self) -> Question | None:
        return self.history.question

    @property
    def interviewing(self) -> bool:
        return takes_any_words(self.question)

    def reading(self, words: str, *, addressed: bool = False) -> Self:
        """The same moment and speaker, and other words."""
        return replace(self, line=f"{ADDRESS_WORD}, {words}" if addressed else words)

    def transaction(self, story: str = "") -> Transaction[State]:
        return Transaction(self.history, self.setting, self._as_read, story)

    def housekeeping(self) -> Intent | None:
        best = next((reading for reading in self.understood.readings if self._reaches_us(reading)), None)
        return best.intent if best and best.sure and best.intent.means in HOUSEKEEPING else None

    def command(self) -> Response[State] | None:
        return self._answer() or self._command()

    def otherwise(self) -> Response[State]:
        """For a line that is no command."""
        return self._free_answer() or self._not_understood() or Response(self._talk())

    def refusal(self, reason: str | Refused) -> Transaction[State]:
        tx = self.transaction()
        tx.reply.append(Line(text=str(reason)))
        if isinstance(reason, PrivateRefusal):
            tx.private.append(reason.reason)
        tx.outcome, tx.question = "refused", self.question
        return tx

    @cached_property
    def _as_read(self) -> Heard:
        """Games look for the address word themselves, so it is put where they will find it."""
        if not self.line:  # A button, which has no words to search.
            return self.heard.but(text="", pushed=False)
        hidden = self.understood.addressed and not find_address(self.line)
        text = f"{ADDRESS_WORD}, {self.understood.request}" if hidden else self.line
        return self.heard.but(text=text, pushed=self.heard.pushed and self.understood.addressed)

    @property
    def _direct(self) -> bool:
        return self.understood.addressed or self.heard.source == "keyboard" or self.heard.pushed

    @property
    def _alone(self) -> bool:
        """One player, who has nobody else to be asking."""
        return len(set(self.seats.values())) <= 1

    def _talk(self) -> Transaction[State]:
        stray = any(reading.sure and reading.intent.means in ("yes", "no") for reading in self.understood.readings)
        tx = self.transaction("" if stray else self.heard.text)
        self.game.overhear(tx)
        if tx.question:
            tx.outcome = tx.outcome or "asked"
        elif self.question and not (tx.commands or tx.closes_question):
            patience = self.question.patience
            tx.question = (
                self.question.but(patience=patience and patience - 1) if patience != 1 else self.question.behind
            )
        tx.outcome = tx.outcome or "talk"
        return tx

    def _reaches_us(self, reading: Reading) -> bool:
        if self.interviewing and reading.doubt > _REPAIR:
            return False  # Any words at all may be the answer, so a near miss probably is.
        if reading.phrase.reach != "addressed" or self.understood.addressed:
            return True
        # Without the address word, only the phrase itself will do: no guessing.
        return reading.sure and (self._direct or self.interviewing or (self._alone and reading.phrase.informs))

    def _asked_of_speaker(self) -> Question | None:
        if not (question := self.question) or question.means in OFFERS:  # Those are answered before this is asked.
            return None
        speaker = self.heard.speaker
        theirs = not question.to or not speaker or self.seats.get(question.to) == self.seats.get(speaker)
        return question if theirs or (self.understood.addressed and not self.heard.seat) else None

    def _answer(self) -> Response[State] | None:
        if not (question := self._asked_of_speaker()):
            return None
        intent, request = Intent(means=question.means, slots=question.slots), self.understood.request
        said = {reading.intent.means for reading in self.understood.readings if reading.sure}
        if question.slot in ("", *question.slots) and "yes" in said:
            return self.attempt(intent)
        fuller = any(
            each.intent.means == question.means and each.doubt <= EXACT and len(each.intent.slots) > 1
            for each in self.understood.readings
        )
        if question.means == ambiguity.EITHER:
            if chosen := ambiguity.chosen(question, request, self.vocabulary):
                return self.attempt(chosen)
        elif question.values not in ("", "text") and not fuller:
            for words in dict.fromkeys((request, unrepeated(request))):
                if (value := read_value(words, question.values, self.vocabulary)) is not None:
                    return self.attempt(intent.given(**{question.slot: value}))
        return self._declined(question) if "no" in said and question.values != "text" else None

    def _declined(self, question: Question) -> Response[State]:
        tx, declined = self.transaction(), Intent(means="declined", slots={**question.slots, "what": question.means})
        try:
            seat_permissions.check_actors(self.heard.seat, [question.slots.get("by")], self.seats)
            self.game.perform(tx, declined)
        except Refused as refusal:
            return Response(self.refusal(refusal), declined)
        tx.outcome = "applied" if tx.commands or tx.notes else "answered"
        if question.behind and tx.outcome == "answered":
            tx.reply, tx.question = [Line(text=question.behind.text)], question.behind
        return Response(tx, declined)

    def _free_answer(self) -> Response[State] | None:
        question = self._asked_of_speaker()
        if not question or question.values != "text":
            return None
        intent = Intent(means=question.means, slots={**question.slots, question.slot: self.understood.dictation})
        overheard = not (self._direct or self._alone)
        try:
            story = self.heard.text if question.patience else ""
            return Response(self._perform(intent.given(overheard=overheard), story))
        except Refused as refusal:
            # A question of flavour takes what answers it, and leaves the rest as talk.
            chatter = overheard and (len(self.heard.text.split()) > _A_TRY or self.heard.text.endswith("?"))
            talk = question.patience or (isinstance(refusal, NotAnAnswer) and (chatter or not str(refusal)))
            return None if talk else Response(self.refusal(refusal))

    def _command(self) -> Response[State] | None:
        refused, most_doubt = None, 1.0
        for reading in filter(self._reaches_us, self.understood.readings):
            if reading.intent.means in (*HOUSEKEEPING, "yes", "no") or reading.doubt > most_doubt:
                continue
            awaited = self.game.awaits(self.transaction(), reading.intent)
            if reading.phrase.reach == "awaited" and not (awaited or (self._direct and reading.phrase.distinct)):
                continue
            if not refused and (doubt := ambiguity.in_doubt(reading, self.understood.request, self.vocabulary)):
                legal = [intent for intent in doubt.intents if self._seems_legal(intent)]
                if len(legal) > 1 or (legal and self.game.draws_on_secrets(self.history.state, reading.intent)):
                    return self._ask(reading, doubt)
                reading = replace(reading, intent=legal[0]) if legal else reading
            try:
                tx = self._perform(reading.intent, reading.story)
            except PrivateRefusal as refusal:  # A guess is put whether or not the hand allows it.
                if not self._needs_no_confirming(reading, commands=True):
                    return refused or self._ask(reading)
                return refused or Response(self.refusal(refusal), reading.intent, reading)
            except Refused as refusal:
                # With free words in it, and no address word, it may well have been narration.
                narration = reading.phrase.ends_narration or (
                    reading.phrase.reach == "addressed"
                    and "text" in reading.intent.slots
                    and not (self.interviewing or awaited)
                )
                if reading.sure and str(refusal) and not refused and (self.understood.addressed or not narration):
                    refused = Response(self.refusal(refusal), reading.intent, reading)
                    if isinstance(refusal, FinalRefusal):
                        break
                    most_doubt = reading.doubt + (_REPAIR if reading.doubt > EXACT else 0)
                continue
            if self._needs_no_confirming(reading, commands=bool(tx.commands)):
                return Response(tx, reading.intent, reading)
            return refused or self._ask(reading)
        return refused

    def _needs_no_confirming(self, reading: Reading, *, commands: bool) -> bool:
        if reading.phrase.informs or reading.intent.means == self.trusted:
            return True
        if (reading.tentative or self.wary) and commands and not self.interviewing:
            return False
        return reading.sure or (reading.last_word and (self._direct or self._alone))

    def is_legal(self, intent: Intent) -> bool:
        try:
            self._perform(intent)
        except Refused:
            return False
        return True

    def _seems_legal(self, intent: Intent) -> bool:
        """As far as the table can tell."""
        try:
            self._perform(intent)
        except Refused as refusal:
            return isinstance(refusal, PrivateRefusal)
        return True

    def _perform(self, intent: Intent, story: str = "", *, answering: bool = False) -> Transaction[State]:
        tx = self.transaction(story)
        tx.answering = answering
        if seat := self.heard.seat:
            seat_permissions.check_intent(seat, intent, self.heard.speaker, self.seats)
        try:
            self.game.perform(tx, intent)
        except Unclear as unclear:
            tx, dictated = self.transaction(story), tx.gist.get(DICTATED)
            if isinstance(dictated, list):
                tx.dictate(*map(str, dictated))
            tx.ask(
                Line(text=unclear.question),
                unclear.so_far or intent,
                slot=unclear.slot,
                values=unclear.values,
                to=self.heard.speaker,
            )
            tx.outcome = "asked"
        if seat:
            seat_permissions.check_commands(seat, tx.commands, self.seats, self.game.players(self.history.state))
            tx.private.clear()  # Their hand is in front of them.
        tx.outcome = tx.outcome or ("applied" if tx.commands or tx.notes else "answered")
        if tx.outcome == "answered" or tx.aside:
            tx.question = tx.question or self.question
        return tx

    def attempt(self, intent: Intent) -> Response[State] | None:
        try:
            return Response(self._perform(intent, answering=True), intent)
        except Refused as refusal:
            return Response(self.refusal(refusal), intent) if str(refusal) else None

    def _ask(self, reading: Reading, doubt: ambiguity.Doubt | None = None) -> Response[State]:
        """Puts a guess, or a choice between two."""
        addressed = self.understood.addressed
        tx = self.transaction(reading.story if addressed or (doubt and reading.sure) else self.heard.text)
        behind = self.question and (self.question.behind or (None if self.question.patience else self.question))
        patience = None if addressed else _GUESS_LAPSE
        details: dict[str, Any] = {"to": self.heard.speaker, "patience": patience, "behind": behind}
        if doubt:
            ambiguity.ask(tx, doubt, **details)
        else:
            tx.ask(tx.line("guess", command=self.game.paraphrase(tx, reading.intent)), reading.intent, **details)
        tx.outcome = "asked"
        return Response(tx, reading.intent, reading, guessed=True)

    def _not_understood(self) -> Response[State] | None:
        if not self.understood.addressed:
            return None
        tx = self.transaction()
        tx.outcome, tx.question = "refused", self.question
        if not texts(self.understood.request):
            tx.outcome = "answered"
            tx.say("listening")
        elif self.question and not self.question.patience:
            tx.say("not_an_answer", question=self.question.text)
        elif self.understood.unmeant:
            tx.outcome = "answered"
            tx.say("nothing_changes")
        else:
            tx.say("not_understood")
            return Response(tx, puzzled=True)
        return Response(tx)
