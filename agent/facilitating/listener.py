"""Decides what a heard line is: an answer, a command, a guess to confirm, or talk."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from agent.facilitating.game import Game
from agent.facilitating.stage import NotAnAnswer, Turn, Unclear
from agent.storage.entries import Heard, Line, Question
from agent.understanding.matching import Vocabulary
from agent.understanding.reading import Intent, Reading, Understanding, read_value
from rules.game import Refused, State

HOUSEKEEPING = ("pause", "x_card", "resume", "off_record", "forget", "undo", "repeat", "quit")
_EXACT = 0.02  # a phrase heard this clearly is refused, not repaired into a legal one
_REPAIR = 0.1  # how much worse a legal reading may fit than an illegal one
_A_TRY = 3  # words: anything so short, after our question, was probably meant as the answer
_GUESS_PATIENCE = 2  # lines


@dataclass
class Listener(Generic[State]):
    """One line. Each reading of it is tried on a fresh turn, so a refusal leaves nothing behind."""

    game: Game[State]
    new_turn: Callable[[str], Turn[State]]
    heard: Heard
    understood: Understanding
    vocabulary: Vocabulary
    question: Question | None
    alone: bool  # one player, who has nobody else to be asking
    puzzled: bool = False  # it was said to us, and we made nothing of it

    def housekeeping(self) -> str | None:
        best = next((reading for reading in self.understood.readings if self._reaches_us(reading)), None)
        return best.intent.means if best and best.sure and best.intent.means in HOUSEKEEPING else None

    def respond(self) -> Turn[State]:
        return self._answer() or self._command() or self._free_answer() or self._not_understood() or self.talk()

    def talk(self) -> Turn[State]:
        stray = any(reading.sure and reading.intent.means in ("yes", "no") for reading in self.understood.readings)
        turn = self.new_turn("" if stray else self.heard.text)
        self.game.overhear(turn)
        if turn.question:
            turn.outcome = turn.outcome or "asked"
        elif self.question and not (turn.commands or turn.closes_question):
            patience = self.question.patience
            turn.question = (
                self.question.but(patience=patience and patience - 1) if patience != 1 else self.question.behind
            )
        turn.outcome = turn.outcome or "talk"
        return turn

    @property
    def _direct(self) -> bool:
        return self.understood.addressed or self.heard.source == "keyboard"

    @property
    def _interviewing(self) -> bool:
        return self.question is not None and self.question.values == "text" and not self.question.patience

    def _reaches_us(self, reading: Reading) -> bool:
        if self._interviewing and reading.doubt > _REPAIR:
            return False  # Any words at all may be the answer, so a near miss probably is.
        if reading.phrase.reach != "addressed" or self.understood.addressed:
            return True
        # Without the address word, only the phrase itself will do: no guessing.
        return reading.sure and (self._direct or self._interviewing or (self.alone and reading.phrase.informs))

    def _asked_of_speaker(self) -> Question | None:
        if not (question := self.question):
            return None
        seats = self.game.seats(self.new_turn(""))
        theirs = not question.to or not self.heard.speaker or seats.get(question.to) == seats.get(self.heard.speaker)
        return question if theirs or self.understood.addressed else None

    def _answer(self) -> Turn[State] | None:
        if not (question := self._asked_of_speaker()):
            return None
        intent = Intent(means=question.means, slots=question.slots)
        said = {reading.intent.means for reading in self.understood.readings if reading.sure}
        if question.slot in ("", *question.slots) and "yes" in said:
            return self._attempt(intent)
        fuller = any(
            each.intent.means == question.means and each.doubt <= _EXACT and len(each.intent.slots) > 1
            for each in self.understood.readings
        )
        if question.values not in ("", "text") and not fuller:
            value = read_value(self.understood.request, question.values, self.vocabulary)
            if value is not None:
                return self._attempt(intent.given(**{question.slot: value}))
        if "no" in said and question.values != "text":
            turn = self.new_turn("")
            self.game.perform(turn, Intent(means="declined", slots={**question.slots, "what": question.means}))
            turn.outcome = "applied" if turn.commands or turn.notes else "answered"
            if question.behind and turn.outcome == "answered":
                turn.reply, turn.question = [Line(text=question.behind.text)], question.behind
            return turn
        return None

    def _free_answer(self) -> Turn[State] | None:
        question = self._asked_of_speaker()
        if not question or question.values != "text":
            return None
        intent = Intent(means=question.means, slots={**question.slots, question.slot: self.understood.request})
        overheard = not (self._direct or self.alone)
        try:
            return self._perform(intent.given(overheard=overheard), self.heard.text if question.patience else "")
        except Refused as refusal:
            # A question of flavour takes what answers it, and leaves the rest as talk.
            chatter = overheard and (len(self.heard.text.split()) > _A_TRY or self.heard.text.endswith("?"))
            talk = question.patience or (isinstance(refusal, NotAnAnswer) and (chatter or not str(refusal)))
            return None if talk else self._refusal(refusal)

    def _command(self) -> Turn[State] | None:
        refused, most_doubt = None, 1.0
        for reading in filter(self._reaches_us, self.understood.readings):
            if reading.intent.means in (*HOUSEKEEPING, "yes", "no") or reading.doubt > most_doubt:
                continue
            awaited = self.game.awaits(self.new_turn(""), reading.intent)
            if reading.phrase.reach == "awaited" and not (awaited or (self._direct and reading.phrase.distinct)):
                continue
            try:
                turn = self._perform(reading.intent, reading.story)
            except Refused as refusal:
                # With free words in it, and no address word, it may well have been narration.
                narration = reading.phrase.ends_narration or (
                    reading.phrase.reach == "addressed"
                    and "text" in reading.intent.slots
                    and not (self._interviewing or awaited)
                )
                if reading.sure and str(refusal) and not refused and (self.understood.addressed or not narration):
                    refused = self._refusal(refusal)
                    most_doubt = reading.doubt + (_REPAIR if reading.doubt > _EXACT else 0)
                continue
            if reading.sure or reading.phrase.informs or (reading.last_word and (self._direct or self.alone)):
                return turn
            return refused or self._guess(reading)
        return refused

    def _perform(self, intent: Intent, story: str = "", *, answering: bool = False) -> Turn[State]:
        turn = self.new_turn(story)
        turn.answering = answering
        try:
            self.game.perform(turn, intent)
        except Unclear as unclear:
            turn, dictated = self.new_turn(story), turn.gist.get("dictated")
            if isinstance(dictated, list):
                turn.dictate(*map(str, dictated))
            turn.ask(
                Line(text=unclear.question),
                unclear.so_far or intent,
                slot=unclear.slot,
                values=unclear.values,
                to=self.heard.speaker,
            )
            turn.outcome = "asked"
        turn.outcome = turn.outcome or ("applied" if turn.commands or turn.notes else "answered")
        if turn.outcome == "answered" or turn.aside:
            turn.question = turn.question or self.question
        return turn

    def _attempt(self, intent: Intent) -> Turn[State] | None:
        try:
            return self._perform(intent, answering=True)
        except Refused as refusal:
            return self._refusal(refusal) if str(refusal) else None

    def _refusal(self, refusal: Refused) -> Turn[State]:
        turn = self.new_turn("")
        turn.reply.append(Line(text=str(refusal)))
        turn.outcome, turn.question = "refused", self.question
        return turn

    def _guess(self, reading: Reading) -> Turn[State]:
        addressed = self.understood.addressed
        turn = self.new_turn(reading.story if addressed else self.heard.text)
        line = turn.line("guess", command=self.game.paraphrase(turn, reading.intent))
        behind = self.question and (self.question.behind or (None if self.question.patience else self.question))
        patience = None if addressed else _GUESS_PATIENCE
        turn.ask(line, reading.intent, to=self.heard.speaker, patience=patience, behind=behind)
        turn.outcome = "asked"
        return turn

    def _not_understood(self) -> Turn[State] | None:
        if not self.understood.addressed:
            return None
        turn = self.new_turn("")
        turn.outcome, turn.question = "refused", self.question
        if not self.understood.request.strip(" .,!?"):
            turn.outcome = "answered"
            turn.say("listening")
        elif self.question and not self.question.patience:
            turn.say("not_an_answer", question=self.question.text)
        else:
            turn.say("not_understood")
            self.puzzled = True
        return turn
