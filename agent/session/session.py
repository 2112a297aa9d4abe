"""One game being played: a line comes in, is journalled with all that came of it, and a reply goes out."""

from collections.abc import Awaitable, Iterator
from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import Any, Generic

from pydantic import JsonValue

from agent.dialogue import own_words
from agent.dialogue.candidates import candidates, guessed
from agent.dialogue.common_intents import Avoiding, Quit, Repeat, Resume, SessionRequest, Undo
from agent.dialogue.common_intents import Pause as PauseRequest
from agent.dialogue.compound_commands import undo_and_more
from agent.dialogue.intent import Intent
from agent.dialogue.interpretation import command_in, interpreter_for
from agent.dialogue.interpreter import Interpreter, Response
from agent.dialogue.safety_requests import label
from agent.games.api import Game, Keeping, is_setting_up, record_of
from agent.language.names import bare
from agent.llm.guessing import Command, Guess
from agent.refusals import Private, PrivateRefusal
from agent.session.lasting_topics import keep_through_undo
from agent.session.memory import DICTATED, REPLACES
from agent.session.redaction.migration import upgraded
from agent.session.redaction.own_words import Record
from agent.session.safety import precedence as safety
from agent.session.safety.pause import Pause
from agent.session.transaction import Improvisation, Reply, Ruled, Setting, Transaction, with_address_word
from agent.session.undo import answer_request, note_seen_secrets, reorient
from agent.storage.database import uncollected
from agent.storage.entries import Entry, Heard, Line, Listening
from agent.storage.errors import BadInput
from agent.storage.journal import Journal, NotSaved
from rules.game import State

_HEARTBEAT = 30  # seconds of a running clock that a crash may lose
_BY_MEANING: tuple[type[SessionRequest], ...] = (Undo, Repeat, Quit, PauseRequest, Avoiding)


class Session(Generic[State]):
    def __init__(self, game: Game[State], journal: Journal) -> None:
        with uncollected():
            saved = journal.read()
            self.history, self._upgrades = upgraded(game, saved.entries)
        self.game, self.journal = game, journal
        self.setting = Setting(saved.seed, game.script)
        self._snapshot = self.history.snapshot()
        self.pause = Pause(self)
        self._unsaved_stop: Listening | None = None  # it goes into the next entry that can be saved
        self._cause = ""  # of the latest failure to save
        self._fraction = 0.0  # of a second, not yet on the clock
        self._stuck = False  # a tick could not be saved, and the clock waits until it can
        self.improvising = False
        """Whether a model is ready. If not, written lines are put straight into each reply."""

    @property
    def state(self) -> State:
        return self.history.state

    def adjust(self, **changes: Any) -> None:
        self.setting = replace(self.setting, **changes)

    def public(self) -> dict[str, JsonValue]:
        return self.game.rules.public(self.state)

    def transaction(self, heard: Heard | None = None, story: str = "") -> Transaction[State]:
        return Transaction(self.history, self.setting, heard, story)

    def interpreter(self, heard: Heard) -> Interpreter[State]:
        return interpreter_for(self.game, self.history, self.setting, heard)

    def wordless(self, heard: Heard) -> Interpreter[State]:
        """For trying intents that no line has asked for."""
        return Interpreter(self.game, self.history, self.setting, heard, "")

    def preview(self, text: str) -> Interpreter[State]:
        """For words that are still being heard. Safe from any thread, since it has a snapshot and no models."""
        setting = replace(self.setting, models={})
        return interpreter_for(self.game, self._snapshot, setting, Heard(text=text, source="microphone"))

    def record(self) -> Record:
        return record_of(self.game, self.history, self.history.entries)

    def open(self, prepared: Any) -> Reply:
        tx = self.transaction()
        self.game.open(tx, prepared)
        return self._or_stop(self.commit(tx))

    def resume(self) -> Reply:
        tx = self.transaction()
        tx.say("welcome_back")
        if self.history.listening == "on":
            reorient(self.game, tx, self.history.question)
        else:
            tx.say(f"still_{self.history.listening}")
            tx.question = self.history.question
        if self.history.chapter_end == len(self.history.entries) - 1:  # We may have been killed before its backup.
            tx.reply += self._back_up()
        return self._or_stop(self.commit(tx, self._upgrades))

    def hear(self, heard: Heard) -> Reply:
        interpreter = self.interpreter(heard := self.attributed(heard))
        if reply := safety.first(self, interpreter):
            return reply
        seats, understood = interpreter.seats, interpreter.understood
        seated = not seats or heard.speaker is None or heard.speaker in seats
        seated |= understood.addressed and any(reading.phrase.from_anyone for reading in understood.readings[:1])
        request, listening = interpreter.request(), self.history.listening == "on"
        meant = None if request or not (listening and seated) else own_words.request(interpreter, _BY_MEANING)
        if meant and (reply := safety.by_meaning(self, interpreter, None, meant=True)):
            return reply
        if isinstance(meant, PauseRequest | Avoiding):
            return self.pause.take(meant.means, interpreter)
        request = request or meant
        redone = undo_and_more(interpreter) if isinstance(request, Undo | None) and listening else None
        if isinstance(request, Undo | Repeat | Quit) and not redone and seated:
            return answer_request(self, request, self.transaction(heard))
        if not listening:
            return self.pause.discard(interpreter)
        if isinstance(request, Resume) and understood.addressed:
            return Reply(Entry(outcome="answered", heard=heard, said=(self.transaction().line("not_paused"),)))
        response = redone if seated else None
        if seated and not redone:
            response = own_words.understood(interpreter, command_in(interpreter)) or interpreter.otherwise()
        if reply := safety.by_meaning(self, interpreter, response):
            return reply
        if not response:
            response = Response(self.transaction(heard, heard.text))
            response.tx.outcome, response.tx.question = "talk", self.history.question
        if heard.page and heard.seat and (reason := _for_its_typist(interpreter, response)):
            return Reply(Entry(outcome="refused", heard=label("unkept")), private=reason)
        tx = response.tx
        tx.heard = heard  # The journal keeps what was heard, however it was read.
        if tx.topics_added:
            self.pause.keep_topics(tx)
        elif tx.narration:
            self.pause.note_kept(heard)
        reply = self.commit(tx, self._superseded(tx), undoes=response.undoes)
        reply.puzzle = understood.request if response.puzzled and reply.position is not None else ""
        reply.redraw = bool(tx.topics_added) and heard.source == "keyboard" and not heard.page
        return reply

    def press(self, heard: Heard, intent: Intent) -> Reply:
        """A button, whose meaning needs no working out."""
        if self.history.listening != "on":  # Nothing is played, or kept, until we resume.
            reminder = self.transaction().line(f"still_{self.history.listening}")
            return Reply(Entry(outcome="refused", heard=heard, said=(reminder,)))
        interpreter = self.interpreter(heard)
        tx = (
            response.tx if (response := interpreter.attempt(intent)) else interpreter.refusal("That can't be done now.")
        )
        tx.heard = heard.but(pressed=True)
        if tx.narration:
            self.pause.note_kept(heard)
        return self.commit(tx)

    def candidates(self, reply: Reply) -> list[Command]:
        heard = reply.entry.heard
        return candidates(self.interpreter(heard)) if heard and not is_setting_up(self.state) else []

    def guess(self, reply: Reply, meant: Guess) -> Reply | None:
        """A model's reading of a puzzle, which changes nothing until a yes. None if play has moved on."""
        heard, later = reply.entry.heard, self.history.entries[(reply.position or 0) + 1 :]
        moved_on = any(entry.outcome not in ("talk", "cue") or entry.events for entry in later)
        if not heard or moved_on or self.history.listening != "on":
            return None
        interpreter, tx = self.interpreter(heard), self.transaction()
        if not (intent := guessed(interpreter, meant)) or not (trial := interpreter.trial(intent)).seems_legal:
            return None
        if intent.informs:
            tx.say("models_answer")
            tx.reply += [part for part in trial.tx.reply if isinstance(part, Line)]
            tx.question = trial.tx.question
        else:
            asking = tx.line("models_guess", command=intent.paraphrase(tx))
            tx.ask(asking, intent, to=heard.speaker, patience=2, behind=self.history.question)
        return self.commit(tx)

    def lull_after(self) -> float | None:
        return (
            self.game.lull_after(self.transaction())
            if self.history.listening == "on" and not self.pause.is_asking
            else None
        )

    def lull(self) -> Reply:
        tx = self.transaction()
        self.game.lull(tx)
        tx.question = tx.question or (None if tx.commands or tx.closes_question else self.history.question)
        return self.commit(tx)

    def elapse(self, seconds: float) -> Iterator[Reply]:
        """Lets time pass, with a reply for each thing that falls due. A pause adds none."""
        self.pause.taken.elapse(seconds)
        if not self.game.rules.elapse or self.history.listening == "paused":
            return
        whole, self._fraction = divmod(self._fraction + seconds, 1)
        until = self.history.time + int(whole)
        while (wait := self.game.deadline(self.transaction())) is not None and self.history.time + wait <= until:
            self.history.elapse(self.history.time + wait)
            tx = self.transaction()
            self.game.tick(tx)
            tx.question = tx.question or (None if tx.events else self.history.question)
            reply, warned = self.commit(tx, undoable=False), self._stuck
            self._stuck = reply.position is None
            if not (self._stuck and warned):
                yield reply
            if self._stuck:
                return
        self.history.elapse(until)
        later = copy(self._snapshot)
        later.elapse(until)
        self._snapshot = later
        self.keep_time(_HEARTBEAT)

    def keep_time(self, unsaved: int = 1) -> None:
        """Journals a running clock, if it is this many seconds ahead of the save."""
        ahead = self.history.entries and self.history.time - self.history.entries[-1].time >= unsaved
        if ahead and self.game.deadline(self.transaction()) is not None:
            self._write(Reply(Entry(question=self.history.question)))

    async def keep(self, work: Awaitable[Keeping | None]) -> None:
        """Journals what some background work has found. It must check for itself that this isn't stale."""
        if (keeping := await work) and self.history.listening == "on":
            keeping(tx := self.transaction())
            if tx.notes:
                tx.question = self.history.question
                self.commit(tx)

    def withdraw_question(self) -> None:
        self._write(Reply(Entry(question=self.history.question and self.history.question.behind)))

    def follow(self, position: int, lines: list[Line]) -> Reply:
        """More of the reply to an earlier entry."""
        return self._write(Reply(Entry(said=tuple(lines), follows=position, question=self.history.question)))

    def settle_up(self, position: int) -> Reply | None:
        """The rulings of a reply that was cut short."""
        owed = [line for at, line in self.history.owed if at == position]
        return self.follow(position, owed) if owed else None

    def attributed(self, heard: Heard) -> Heard:
        """Spells the speaker as the game does. A typed `Name:` counts only if it is someone's name."""
        seats = self.game.seats(self.transaction())
        names = {bare(name): name for name in seats} | {name: name for name in seats}
        if heard.speaker:
            return heard.but(speaker=names.get(heard.speaker) or names.get(bare(heard.speaker), heard.speaker))
        label, colon, text = heard.text.partition(":")
        if colon and heard.source == "keyboard" and (name := names.get(label) or names.get(bare(label))):
            return heard.but(speaker=name, text=text.strip())
        return heard

    def _superseded(self, tx: Transaction[State]) -> dict[int, Entry]:
        """Dictated words are kept in one entry only, so that striking that one is enough."""
        at = REPLACES.of(tx.gist)
        if at is None or not DICTATED.is_in((entry := self.history.entries[at]).gist):
            return {}
        return {at: Entry(time=entry.time, undoes=entry.undoes, gist=REPLACES.alone(entry.gist), parts=entry.parts)}

    def commit(self, tx: Transaction[State], rewritten: dict[int, Entry] | None = None, **details: Any) -> Reply:
        """Journals a transaction, after which it has happened."""
        if details.get("undoes") is not None:
            note_seen_secrets(self.game, self.history, tx, details["undoes"])
        moved_on = tx.events or tx.undoable or (tx.outcome == "applied" and tx.notes)
        details.setdefault("undoable", bool(moved_on and self.history.entries))
        if details.get("undoes") is not None:
            keep_through_undo(self.game, self.history, tx, details["undoes"])
        script = tx.reply if self.improvising else [line for part in tx.reply for line in written(part)]
        said = [part for part in takewhile(lambda part: isinstance(part, Line), script) if isinstance(part, Line)]
        rest = script[len(said) :]
        entry = Entry(
            outcome=tx.outcome or "cue" if tx.heard else "cue",
            heard=_as_shown(tx),
            story=tx.narration,
            gist=tx.gist,
            commands=tuple(command.model_dump(mode="json") for command in tx.commands),
            events=tuple(event.model_dump(mode="json") for event in tx.events),
            said=tuple(said),
            owed=tuple(part for part in rest if isinstance(part, Ruled)),
            parts=tuple(tx.parts),
            notes=tx.notes,
            question=tx.question,
            **details,
        )
        return self._write(Reply(entry, rest=list(rest), private=tx.private), rewritten)

    def _write(self, reply: Reply, rewritten: dict[int, Entry] | None = None) -> Reply:
        position = len(self.history.entries)
        reply.entry = with_address_word(reply.entry)
        reply.entry = reply.entry.but(time=self.history.time, listening=reply.entry.listening or self._unsaved_stop)
        try:
            self.journal.write({**(rewritten or {}), position: reply.entry})
        except NotSaved as error:
            return self._unsaved(reply.entry, str(error))
        self._unsaved_stop = None
        self.history.add(reply.entry, rewriting=rewritten)
        self._snapshot = self.history.snapshot()
        reply.position, ended = position, self.history.chapter_end
        # A corrected caption may change the game too, which only a fresh backup can show.
        if ended == position or (reply.entry.strikes and ended is not None and ended == self.history.last_accepted()):
            reply.entry = reply.entry.but(said=(*reply.entry.said, *self._back_up()))
        return reply

    def _back_up(self) -> list[Line]:
        """Returns what to say about it."""
        rules = self.game.rules
        try:
            self.journal.back_up(f"{rules.chapter}-{rules.chapters(self.state)}")
        except NotSaved as error:
            return [self.transaction().line("not_backed_up", cause=error)]
        return []

    def _unsaved(self, entry: Entry, cause: str) -> Reply:
        self._cause = cause
        # Whoever asks us to stop is heeded, whatever the disk does.
        if stopping := entry.listening not in (None, "on"):
            self.history.listening = self._unsaved_stop = entry.listening or self.history.listening
            self._snapshot = self.history.snapshot()
        occasion = "stopped_not_saved" if stopping else "not_saved" if entry.heard else "cue_not_saved"
        said = (self.transaction().line(occasion, cause=cause),)
        return Reply(Entry(outcome="refused" if entry.heard else "cue", heard=entry.heard, said=said), hush=stopping)

    def _or_stop(self, opening: Reply) -> Reply:
        if opening.position is None:
            raise BadInput(f"{self.journal.path}: the game can't be saved: {self._cause}.")
        return opening


def written(part: Line | Improvisation) -> list[Line]:
    return [part] if isinstance(part, Line) else list(part.written)


def _for_its_typist(interpreter: Interpreter[Any], response: Response[Any]) -> list[Private]:
    """A refusal that lies in a hand. To say anything of it, or to put it as a guess first, would tell the others."""
    refusal = interpreter.trial(response.intent).refusal if response.guessed and response.intent else None
    if isinstance(refusal, PrivateRefusal):
        return [refusal.reason]
    return response.tx.private if response.refused else []


def _as_shown(tx: Transaction[Any]) -> Heard | None:
    """Nobody else saw what was typed on a phone, and beside its refusal it would tell what the hand lacks."""
    return tx.heard.but(text="…") if tx.heard and tx.heard.seat and tx.private else tx.heard
