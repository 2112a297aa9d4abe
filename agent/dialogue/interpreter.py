"""Decides what one heard line is: an answer, a command, a guess to confirm, or talk."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self

from agent.dialogue import ambiguity, seat_permissions
from agent.dialogue.common_intents import Chatter, Declined, Either, Help, No, OtherRequest, SessionRequest, Yes
from agent.dialogue.intent import Intent
from agent.dialogue.phrases import common_phrases
from agent.dialogue.reading import EXACT, Reading, Understanding, understand
from agent.dialogue.senses import Manner, chances_in, sense_of
from agent.games.api import Game
from agent.language.address import ADDRESS_WORD
from agent.language.disfluencies import unrepeated
from agent.language.examples import Label
from agent.language.matcher import Vocabulary
from agent.language.sense import Sense
from agent.language.values import read_value
from agent.language.words import texts
from agent.refusals import FinalRefusal, NotAnAnswer, PrivateRefusal
from agent.session.history import History, takes_any_words
from agent.session.memory import DICTATED
from agent.session.transaction import Setting, Transaction, Unclear
from agent.storage.entries import Heard, Line, Question
from rules.game import Refused, State

_REPAIR = 0.1  # how much worse a legal reading may fit than an illegal one
_A_TRY = 3  # words: anything so short, after our question, was probably meant as the answer
GUESS_LAPSE = 2  # lines
_NO_MISHEARING, _ACTING, _TABLE_TALK, _AN_ANSWER = 0.9, 0.8, 0.9, 0.05  # chances


@dataclass
class Response(Generic[State]):
    tx: Transaction[State]
    intent: Intent | None = None
    reading: Reading | None = None  # an answer to our question has none
    guessed: bool = False
    puzzled: bool = False  # it was said to us, and we made nothing of it
    partial: bool = False  # its reading is of one part of the line, which was refused
    by_meaning: bool = False  # and not by a phrase
    undoes: int | None = None  # the entry whose effects this replaces

    @property
    def refused(self) -> bool:
        return self.tx.outcome == "refused"

    @property
    def accepted(self) -> bool:
        return not (self.refused or self.guessed)

    @property
    def clear(self) -> bool:
        """Whether it was one phrase, heard exactly and carried out."""
        return self.accepted and self.reading is not None and self.reading.plain


class Trial(NamedTuple, Generic[State]):
    """What an intent would do. Nothing has happened until the session commits the transaction."""

    tx: Transaction[State]
    refusal: Refused | None = None

    @property
    def legal(self) -> bool:
        return not self.refusal

    @property
    def seems_legal(self) -> bool:
        """As far as the table can tell. What we guess, ask or seem to hear must not depend on a hand."""
        return self.legal or isinstance(self.refusal, PrivateRefusal)


@dataclass(frozen=True)
class Interpreter(Generic[State]):
    """Each reading of the line is tried on a fresh transaction, so a refusal leaves nothing behind."""

    game: Game[State]
    history: History[State]
    setting: Setting
    heard: Heard
    line: str  # the words to be read: those that were heard, or a part or a mended form of them
    trusted: type[Intent] | None = None  # a kind of command that needs no confirming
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
        expected = bool(self.question) or self.game.is_held_up(state)
        return understand(self.line, self.game.phrases(state), self.vocabulary, expected=expected)

    @cached_property
    def sense(self) -> Sense | None:
        return sense_of(self.understood, self.game.name, self.game.mentionable(self.vocabulary))

    @cached_property
    def chances(self) -> dict[Label, float]:
        """With nothing known of the moment."""
        return chances_in(self.sense, self.game.name) if self.sense else {}

    @cached_property
    def manner(self) -> Manner:
        if self.understood.addressed or (self.interviewing and self.wants_something_else):
            return "addressed"
        return "acting" if self.game.is_acting(self.transaction()) else "overheard"

    @property
    def question(self) -> Question | None:
        return self.history.question

    @cached_property
    def asked(self) -> Intent | None:
        """What the open question would do. None too if an older release asked for a slot that it doesn't have."""
        if not (question := self.question):
            return None
        intent = self.game.saved_intent(self.history.state, question.means, question.slots)
        return intent if isinstance(intent, Either) or question.slot in ("", *type(intent).model_fields) else None

    @property
    def interviewing(self) -> bool:
        return takes_any_words(self.question)

    def reading(self, words: str, *, addressed: bool = False) -> Self:
        """The same moment and speaker, and other words."""
        return replace(self, line=f"{ADDRESS_WORD}, {words}" if addressed else words)

    def transaction(self, story: str = "") -> Transaction[State]:
        """For a game, which is told how the line came, and not its words."""
        tx = Transaction(self.history, self.setting, self.heard.but(text=""), story)
        if self.line:  # A button has none.
            tx.addressed, tx.resembles = self.understood.addressed, self._surely
        return tx

    def request(self) -> SessionRequest | None:
        best = next((reading for reading in self.understood.readings if self.reaches_us(reading)), None)
        if not (best and best.sure and isinstance(best.intent, SessionRequest)):
            return None
        if best.doubt > EXACT and sum(chance for label, chance in self.chances.items() if label.game) >= _NO_MISHEARING:
            return None  # "Can I pass?" is very like "can I pause?".
        return best.intent

    @property
    def wants_something_else(self) -> bool:
        """Whether our question waits for words, and these ask for something instead of answering it."""
        return isinstance(self.as_an_answer, OtherRequest)

    def pause_request(self) -> Reading | None:
        """What can be said only after an X-card."""
        return understand(self.line, common_phrases("safety/phrases"), {"player": self.seats}, expected=False).sure

    def command(self) -> Response[State] | None:
        return self.answer() or self._command()

    def otherwise(self) -> Response[State]:
        """For a line that is no command."""
        return self._free_answer() or self._not_understood() or Response(self._talk())

    def trial(
        self, intent: Intent, story: str = "", *, answering: bool = False, overheard: bool = False
    ) -> Trial[State]:
        """The one way to ask whether something is legal: it is carried out, on a transaction that may be dropped."""
        trial = tx, _ = self._perform(intent, story, answering=answering, overheard=overheard)
        tx.outcome = tx.outcome or ("applied" if tx.commands or tx.notes else "answered")
        if tx.outcome == "answered" or tx.aside:
            tx.question = tx.question or self.question
        return trial

    def attempt(self, intent: Intent) -> Response[State] | None:
        """For an answer or a button. None if it is refused without a reason."""
        tx, refusal = self.trial(intent, answering=True)
        if not refusal:
            return Response(tx, intent)
        return Response(self.refusal(refusal), intent) if str(refusal) else None

    def respond(self, intent: Intent) -> Response[State] | None:
        """For what the line was found to mean. None if it is refused without a reason."""
        told = self.understood.story if self.sense and self.sense.line == self.understood.request else ""
        if not (told or self.understood.addressed) and intent.is_told_in(self.heard.text):
            told = self.heard.text
        tx, refusal = self.trial(intent, told)
        if not refusal:
            return Response(tx, intent)
        return Response(self.refusal(refusal), intent) if str(refusal) else None

    def what_we_need(self) -> Response[State]:
        """For a line that was meant for us, and that we can't place."""
        tx = self.transaction("" if self.understood.addressed else self.heard.text)
        if self.question and (not self.question.patience or (self.question.slot and self.asked_of_speaker())):
            tx.say("not_an_answer", question=self.question.text)
        else:
            tx.say("not_understood")
            self.game.perform(tx, Help())
        tx.outcome, tx.question = "refused", self.question
        return Response(tx, puzzled=not self.question or bool(self.question.patience))

    def lapsing(self, patience: int | None) -> dict[str, Any]:
        """The details of a question to the speaker, after which the one that it interrupts is open again."""
        behind = self.question and (self.question.behind or (None if self.question.patience else self.question))
        return {"to": self.heard.speaker, "patience": patience, "behind": behind}

    def is_secret(self, intent: Intent) -> bool:
        """Whether going by its legality would give a hand away."""
        return intent.uses_hand and self.game.hides_hands(self.history.state)

    def refusal(self, reason: str | Refused) -> Transaction[State]:
        tx = self.transaction()
        tx.reply.append(Line(text=str(reason)))
        if isinstance(reason, PrivateRefusal):
            tx.private.append(reason.reason)
        tx.outcome, tx.question = "refused", self.question
        return tx

    @cached_property
    def _surely(self) -> frozenset[type[Intent]]:
        return frozenset(type(each.intent) for each in self.understood.readings if each.sure and not each.story)

    @property
    def _direct(self) -> bool:
        return self.understood.addressed or self.heard.source == "keyboard" or self.heard.pushed

    @property
    def _alone(self) -> bool:
        """One player, who has nobody else to be asking."""
        return len(set(self.seats.values())) <= 1

    def _talk(self) -> Transaction[State]:
        stray = any(reading.sure and isinstance(reading.intent, Yes | No) for reading in self.understood.readings)
        tx = self.transaction("" if stray else self.heard.text)
        talk = defaultdict[str, float](float)
        for label, chance in self.chances.items():
            if label.means == "talk":
                talk[label.slots.get("kind", "table")] += chance
        tx.in_character = talk["acting"] >= _ACTING / 2 and talk["acting"] + talk["unrelated"] >= _ACTING
        tx.out_of_character = talk["table"] >= _TABLE_TALK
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

    def reaches_us(self, reading: Reading) -> bool:
        if self.interviewing and reading.doubt > _REPAIR:
            return False  # Any words at all may be the answer, so a near miss probably is.
        if reading.phrase.reach != "addressed" or self.understood.addressed:
            return True
        # Without the address word, only the phrase itself will do: no guessing.
        return reading.sure and (self._direct or self.interviewing or (self._alone and reading.phrase.informs))

    def asked_of_speaker(self) -> Question | None:
        if not (question := self.question) or isinstance(self.asked, SessionRequest):  # Safety sees to its own offers.
            return None
        speaker = self.heard.speaker
        theirs = not question.to or not speaker or self.seats.get(question.to) == self.seats.get(speaker)
        return question if theirs or (self.understood.addressed and not self.heard.seat) else None

    def answer(self) -> Response[State] | None:
        if not (question := self.asked_of_speaker()) or not (asked := self.asked):
            return None
        request, readings = self.understood.request, self.understood.readings
        said = {type(reading.intent) for reading in readings if reading.sure}
        if question.slot in ("", *question.slots) and Yes in said:
            return self.attempt(asked)
        fuller = any(
            type(it.intent) is type(asked) and it.doubt <= EXACT and len(it.intent.slots) > 1 for it in readings
        )
        if isinstance(asked, Either):
            if way := ambiguity.chosen(asked, question.values, request, self.vocabulary):
                return self.attempt(self.game.saved_intent(self.history.state, way.means, way.slots))
        elif question.values not in ("", "text") and not fuller:
            for words in dict.fromkeys((request, unrepeated(request))):
                if (value := read_value(words, question.values, self.vocabulary)) is not None:
                    return self.attempt(asked.given({question.slot: value}))
        return self._declined(question, asked) if No in said and question.values != "text" and self._is_a_no else None

    @property
    def _is_a_no(self) -> bool:
        """ "Naturally" is very like "not really"."""
        if any(isinstance(each.intent, No) and each.doubt <= EXACT for each in self.understood.readings):
            return True
        return not self.chances or self.chances.get(Label("", "no"), 0) >= _AN_ANSWER

    def _declined(self, question: Question, asked: Intent) -> Response[State]:
        tx, refusal = self._perform(declined := Declined(asked_about=asked))
        if refusal:
            return Response(self.refusal(refusal), declined)
        tx.outcome = "applied" if tx.commands or tx.notes else "answered"
        if question.behind and tx.outcome == "answered":
            tx.reply, tx.question = [Line(text=question.behind.text)], question.behind
        return Response(tx, declined)

    @cached_property
    def as_an_answer(self) -> Intent | None:
        """By the game's own reading, while our question waits for words."""
        if not (self.question and self.asked and self.question.values == "text" and self.history.listening == "on"):
            return None
        tx = self.transaction()
        tx.overheard = not self._direct or bool(self.heard.speaker and not (tx.addressed or self._alone))
        return self.game.answer_in(tx, self.asked, self.understood.dictation, theirs=bool(self.asked_of_speaker()))

    def _free_answer(self) -> Response[State] | None:
        question, meant = self.question, self.as_an_answer
        if not question or not self.asked or question.values != "text" or isinstance(meant, Chatter):
            return None
        if isinstance(meant, OtherRequest | SessionRequest):  # Nothing else has made sense of it.
            reminder = self.transaction().line("not_an_answer", question=question.text)
            return None if question.patience else Response(self.refusal(reminder.text))
        if not (meant or self.asked_of_speaker()):
            return None
        intent = meant or self.asked.given({question.slot: self.understood.dictation})
        overheard = not (meant or self._direct or self._alone or self._seems_to_answer(question))
        tx, refusal = self.trial(intent, self.heard.text if question.patience else "", overheard=overheard)
        if not refusal:
            return Response(tx)
        # A question of flavour takes what answers it, and leaves the rest as talk.
        chatter = overheard and (len(self.heard.text.split()) > _A_TRY or self.heard.text.endswith("?"))
        talk = question.patience or (isinstance(refusal, NotAnAnswer) and (chatter or not str(refusal)))
        return None if talk else Response(self.refusal(refusal))

    def _seems_to_answer(self, question: Question) -> bool:
        own = sum(chance for label, chance in self.chances.items() if label.means == question.means)
        return bool(question.to and self.heard.speaker) and own >= _AN_ANSWER

    def _command(self) -> Response[State] | None:
        refused, most_doubt = None, 1.0
        for reading in filter(self.reaches_us, self.understood.readings):
            if isinstance(reading.intent, SessionRequest | Yes | No) or reading.doubt > most_doubt:
                continue
            awaited = self.game.awaits(self.transaction(), reading.intent)
            if reading.phrase.reach == "awaited" and not (awaited or (self._direct and reading.phrase.distinct)):
                continue
            if not refused and (doubt := ambiguity.in_doubt(reading, self.understood.request, self.vocabulary)):
                legal = [intent for intent in doubt.intents if self.trial(intent).seems_legal]
                if len(legal) > 1 or (legal and self.is_secret(reading.intent)):
                    return self._ask(reading, doubt)
                reading = replace(reading, intent=legal[0]) if legal else reading
            trial = tx, refusal = self.trial(reading.intent, reading.story)
            if trial.seems_legal:  # A guess is put whether or not the hand allows it.
                # Narration that ends in a move gets one question, not two.
                asks_anyway = reading.last_word and reading.doubt <= EXACT and tx.outcome == "asked" and not tx.commands
                if not (asks_anyway or self._needs_no_confirming(reading, commands=bool(refusal or tx.commands))):
                    return refused or self._ask(reading)
                if refusal:
                    return refused or Response(self.refusal(refusal), reading.intent, reading)
                return Response(tx, reading.intent, reading)
            # With free words in it, and no address word, it may well have been narration.
            narration = reading.phrase.ends_narration or (
                reading.phrase.reach == "addressed"
                and "text" in reading.intent.slots
                and not (self.interviewing or awaited)
            )
            if (
                refusal
                and str(refusal)
                and reading.sure
                and not refused
                and (self.understood.addressed or not narration)
            ):
                refused = Response(self.refusal(refusal), reading.intent, reading)
                if isinstance(refusal, FinalRefusal):
                    break
                most_doubt = reading.doubt + (_REPAIR if reading.doubt > EXACT else 0)
        return refused

    def _needs_no_confirming(self, reading: Reading, *, commands: bool) -> bool:
        if reading.phrase.informs or type(reading.intent) is self.trusted:
            return True
        if (reading.tentative or self.wary) and commands and not self.interviewing:
            return False
        return reading.sure or (reading.last_word and (self._direct or self._alone))

    def _perform(
        self, intent: Intent, story: str = "", *, answering: bool = False, overheard: bool = False
    ) -> Trial[State]:
        tx, seat = self.transaction(story), self.heard.seat
        tx.answering, tx.addressed, tx.overheard = answering, tx.addressed or answering, overheard
        try:
            if seat:  # Before the rules are asked, since their refusal could tell what is in someone else's hand.
                seat_permissions.check_intent(seat, intent, self.heard.speaker, self.seats)
            self.game.perform(tx, intent)
            if seat and not isinstance(intent, Declined):  # What follows from a no is our doing.
                seat_permissions.check_commands(seat, tx.commands, self.seats, self.game.players(self.history.state))
                tx.private.clear()  # Their hand is in front of them.
        except Refused as refusal:
            return Trial(tx, refusal)
        except Unclear as unclear:
            tx, gist = self.transaction(story), tx.gist
            if DICTATED.is_in(gist):
                tx.dictate(*DICTATED.of(gist))
            details: dict[str, Any] = {"slot": unclear.slot, "values": unclear.values, "to": self.heard.speaker}
            tx.ask(Line(text=unclear.question), unclear.so_far or intent, **details)
            tx.outcome = "asked"
        return Trial(tx)

    def _ask(self, reading: Reading, doubt: ambiguity.Doubt | None = None) -> Response[State]:
        """Puts a guess, or a choice between two."""
        addressed = self.understood.addressed
        tx = self.transaction(reading.story if addressed or (doubt and reading.sure) else self.heard.text)
        details = self.lapsing(None if addressed else GUESS_LAPSE)
        if doubt:
            ambiguity.ask(tx, doubt, **details)
        else:
            tx.ask(tx.line("guess", command=reading.intent.paraphrase(tx)), reading.intent, **details)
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
        elif self.understood.unmeant and not (self.question and not self.question.patience):
            tx.outcome = "answered"
            tx.say("nothing_changes")
        else:
            return self.what_we_need()
        return Response(tx)
