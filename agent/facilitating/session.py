"""One game being played: a line comes in, is journalled with all that came of it, and a reply goes out."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import Any, Generic

from pydantic import JsonValue

from agent.facilitating.candidates import Candidate, candidates
from agent.facilitating.game import Game, record_of
from agent.facilitating.housekeeping import keep_house, reorient
from agent.facilitating.interpreting import command_in, is_complete, listen_to
from agent.facilitating.interpreting.breaths import undo_and_more
from agent.facilitating.interpreting.response import Response
from agent.facilitating.past import DICTATED, REPLACES
from agent.facilitating.redaction.own_words import Record
from agent.facilitating.redaction.upgrading import upgraded
from agent.facilitating.reply import Reply
from agent.facilitating.safety import hearing as safety
from agent.facilitating.safety.pause import Pause
from agent.facilitating.secrecy import as_shown, mind_secrets
from agent.facilitating.stage import Improvisation, Ruled, Setting, Turn
from agent.storage.database import uncollected
from agent.storage.entries import Entry, Heard, Line, Listening
from agent.storage.errors import BadInput
from agent.storage.journal import Journal, NotSaved
from agent.understanding.reading import Intent
from agent.understanding.words import plain
from rules.game import State

__all__ = ["Reply", "Session", "written"]

_HEARTBEAT = 30  # seconds of a running clock that a crash may lose


class Session(Generic[State]):
    def __init__(self, game: Game[State], journal: Journal) -> None:
        with uncollected():
            saved = journal.read()
            self.past, self._upgrades = upgraded(game, saved.entries)
        self.game, self.journal = game, journal
        self.setting = Setting(saved.seed, game.script)
        self.pause = Pause(self)
        self._unsaved_stop: Listening | None = None  # it goes into the next entry that can be saved
        self._cause = ""  # of the latest failure to save
        self._fraction = 0.0  # of a second, not yet on the clock
        self._stuck = False  # a tick could not be saved, and the clock waits until it can
        self.improvising = False
        """Whether a model is ready. If not, written lines are put straight into each reply."""

    @property
    def state(self) -> State:
        return self.past.state

    def adjust(self, **changes: Any) -> None:
        self.setting = replace(self.setting, **changes)

    def public(self) -> dict[str, JsonValue]:
        return self.game.rules.public(self.state)

    def turn(self, heard: Heard | None = None, story: str = "") -> Turn[State]:
        return Turn(self.past, self.setting, heard, story)

    def record(self) -> Record:
        return record_of(self.game, self.past, self.past.entries)

    def open(self, prepared: Any) -> Reply:
        turn = self.turn()
        self.game.open(turn, prepared)
        return self._or_stop(self.commit(turn))

    def resume(self) -> Reply:
        turn = self.turn()
        turn.say("welcome_back")
        if self.past.listening == "on":
            reorient(self.game, turn, self.past.question)
        else:
            turn.say(f"still_{self.past.listening}")
            turn.question = self.past.question
        if self.past.chapter_end == len(self.past.entries) - 1:  # We may have been killed before its backup.
            turn.reply += self._back_up()
        return self._or_stop(self.commit(turn, self._upgrades))

    def hear(self, heard: Heard) -> Reply:
        heard = self.attributed(heard)
        listener = listen_to(self.game, self.past, self.setting, heard)
        if reply := safety.first(self, listener):
            return reply
        seats, understood = listener.seats, listener.understood
        seated = not seats or heard.speaker is None or heard.speaker in seats
        seated |= understood.addressed and any(reading.phrase.from_anyone for reading in understood.readings[:1])
        request = chore.means if (chore := listener.housekeeping()) else None
        redone = undo_and_more(listener) if request in (None, "undo") and self.past.listening == "on" else None
        if request in ("undo", "repeat", "quit") and not redone and seated:
            return keep_house(self, request, self.turn(heard))
        if self.past.listening != "on":
            return self.pause.discard(listener)
        if request == "resume" and understood.addressed:
            return Reply(Entry(outcome="answered", heard=heard, said=(self.turn().line("not_paused"),)))
        response = (redone or command_in(listener) or listener.otherwise()) if seated else None
        if reply := safety.by_meaning(self, listener, response):
            return reply
        if not response:
            response = Response(self.turn(heard, heard.text))
            response.turn.outcome, response.turn.question = "talk", self.past.question
        turn = response.turn
        turn.heard = heard  # The journal keeps what was heard, however it was read.
        if turn.topics_added:
            self.pause.keep_topics(turn)
        elif turn.narration:
            self.pause.note_kept(heard)
        reply = self.commit(turn, self._superseded(turn), undoes=response.undoes)
        reply.puzzle = understood.request if response.puzzled and reply.position is not None else ""
        reply.redraw = bool(turn.topics_added) and heard.source == "keyboard" and not heard.page
        return reply

    def press(self, heard: Heard, intent: Intent) -> Reply:
        """A button, whose meaning needs no working out."""
        listener = listen_to(self.game, self.past, self.setting, heard)
        turn = response.turn if (response := listener.attempt(intent)) else listener.refusal("That can't be done now.")
        turn.heard = heard
        return self.commit(turn)

    def candidates(self, reply: Reply) -> list[Candidate]:
        return candidates(self.game, lambda: self.turn(reply.entry.heard), reply.puzzle)

    def guess(self, reply: Reply, meant: Candidate) -> Reply | None:
        """A model's reading of a puzzle, which is only ever put as a question. None if play has moved on."""
        later = self.past.entries[(reply.position or 0) + 1 :]
        if self.past.listening != "on" or any(entry.outcome not in ("talk", "cue") or entry.events for entry in later):
            return None
        turn, speaker = self.turn(), reply.entry.heard and reply.entry.heard.speaker
        turn.ask(
            turn.line("models_guess", command=meant.paraphrase),
            meant.intent,
            to=speaker,
            patience=2,
            behind=self.past.question,
        )
        return self.commit(turn)

    def is_command(self, text: str) -> bool:
        """Whether this would be acted on as it stands, so that listening needn't wait. Safe from any thread."""
        # It is only a trial, so it gets a past that can't change under it, and no models.
        past, setting = copy(self.past), replace(self.setting, spot=None, counsel=None)
        return is_complete(listen_to(self.game, past, setting, Heard(text=text, source="microphone")))

    def patience(self) -> float | None:
        return self.game.patience(self.turn()) if self.past.listening == "on" and not self.pause.is_asking else None

    def lull(self) -> Reply:
        turn = self.turn()
        self.game.lull(turn)
        turn.question = turn.question or (None if turn.commands or turn.closes_question else self.past.question)
        return self.commit(turn)

    def elapse(self, seconds: float) -> Iterator[Reply]:
        """Lets time pass, with a reply for each thing that falls due. A pause adds none."""
        self.pause.taken.elapse(seconds)
        if not self.game.rules.elapse or self.past.listening == "paused":
            return
        whole, self._fraction = divmod(self._fraction + seconds, 1)
        until = self.past.time + int(whole)
        while (wait := self.game.deadline(self.turn())) is not None and self.past.time + wait <= until:
            self.past.elapse(self.past.time + wait)
            turn = self.turn()
            self.game.tick(turn)
            turn.question = turn.question or (None if turn.events else self.past.question)
            reply, warned = self.commit(turn, undoable=False), self._stuck
            self._stuck = reply.position is None
            if not (self._stuck and warned):
                yield reply
            if self._stuck:
                return
        self.past.elapse(until)
        self.keep_time(_HEARTBEAT)

    def keep_time(self, unsaved: int = 1) -> None:
        """Journals a running clock, if it is this many seconds ahead of the save."""
        ahead = self.past.entries and self.past.time - self.past.entries[-1].time >= unsaved
        if ahead and self.game.deadline(self.turn()) is not None:
            self._write(Reply(Entry(question=self.past.question)))

    def follow(self, position: int, lines: list[Line]) -> Reply:
        """More of the reply to an earlier entry."""
        return self._write(Reply(Entry(said=tuple(lines), follows=position, question=self.past.question)))

    def settle_up(self, position: int) -> Reply | None:
        """The rulings of a reply that was cut short."""
        owed = [line for at, line in self.past.owed if at == position]
        return self.follow(position, owed) if owed else None

    def attributed(self, heard: Heard) -> Heard:
        """Spells the speaker as the game does. A typed `Name:` counts only if it is someone's name."""
        names = {plain(name): name for name in self.game.seats(self.turn())}
        if heard.speaker:
            return heard.but(speaker=names.get(plain(heard.speaker), heard.speaker))
        name, colon, text = heard.text.partition(":")
        if colon and heard.source == "keyboard" and plain(name.strip()) in names:
            return heard.but(speaker=names[plain(name.strip())], text=text.strip())
        return heard

    def _superseded(self, turn: Turn[State]) -> dict[int, Entry]:
        """Dictated words are kept in one entry only, so that striking that one is enough."""
        at = turn.gist.get(REPLACES)
        if not isinstance(at, int) or DICTATED not in (entry := self.past.entries[at]).gist:
            return {}
        gist = {key: value for key, value in entry.gist.items() if key == REPLACES}
        return {at: Entry(time=entry.time, undoes=entry.undoes, gist=gist, parts=entry.parts)}

    def commit(self, turn: Turn[State], rewritten: dict[int, Entry] | None = None, **details: Any) -> Reply:
        """Journals a turn, after which it has happened."""
        if details.get("undoes") is not None:
            mind_secrets(self.game, self.past, turn, details["undoes"])
        script = turn.reply if self.improvising else [line for part in turn.reply for line in written(part)]
        said = [part for part in takewhile(lambda part: isinstance(part, Line), script) if isinstance(part, Line)]
        rest = script[len(said) :]
        moved_on = turn.events or turn.undoable or (turn.outcome == "applied" and turn.notes)
        details.setdefault("undoable", bool(moved_on and self.past.entries))
        entry = Entry(
            outcome=turn.outcome or "cue" if turn.heard else "cue",
            heard=as_shown(turn),
            story=turn.narration,
            gist=turn.gist,
            commands=tuple(command.model_dump(mode="json") for command in turn.commands),
            events=tuple(event.model_dump(mode="json") for event in turn.events),
            said=tuple(said),
            owed=tuple(part for part in rest if isinstance(part, Ruled)),
            parts=tuple(turn.parts),
            notes=turn.notes,
            question=turn.question,
            **details,
        )
        return self._write(Reply(entry, rest=list(rest), private=turn.private), rewritten)

    def _write(self, reply: Reply, rewritten: dict[int, Entry] | None = None) -> Reply:
        position = len(self.past.entries)
        reply.entry = reply.entry.but(time=self.past.time, listening=reply.entry.listening or self._unsaved_stop)
        try:
            self.journal.write({**(rewritten or {}), position: reply.entry})
        except NotSaved as error:
            return self._unsaved(reply.entry, str(error))
        self._unsaved_stop = None
        self.past.add(reply.entry, rewriting=rewritten)
        reply.position, ended = position, self.past.chapter_end
        # A corrected caption may change the game too, which only a fresh backup can show.
        if ended == position or (reply.entry.strikes and ended is not None and ended == self.past.last_accepted()):
            reply.entry = reply.entry.but(said=(*reply.entry.said, *self._back_up()))
        return reply

    def _back_up(self) -> list[Line]:
        """Returns what to say about it."""
        rules = self.game.rules
        try:
            self.journal.back_up(f"{rules.chapter}-{rules.chapters(self.state)}")
        except NotSaved as error:
            return [self.turn().line("not_backed_up", cause=error)]
        return []

    def _unsaved(self, entry: Entry, cause: str) -> Reply:
        self._cause = cause
        # Whoever asks us to stop is heeded, whatever the disk does.
        if stopping := entry.listening not in (None, "on"):
            self.past.listening = self._unsaved_stop = entry.listening or self.past.listening
        occasion = "stopped_not_saved" if stopping else "not_saved" if entry.heard else "cue_not_saved"
        said = (self.turn().line(occasion, cause=cause),)
        return Reply(Entry(outcome="refused" if entry.heard else "cue", heard=entry.heard, said=said), hush=stopping)

    def _or_stop(self, opening: Reply) -> Reply:
        if opening.position is None:
            raise BadInput(f"{self.journal.path}: the game can't be saved: {self._cause}.")
        return opening


def written(part: Line | Improvisation) -> list[Line]:
    return [part] if isinstance(part, Line) else [beat.written for beat in part.beats]
