"""Between the table and the session: says who is speaking, and takes the requests that are no game's."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from agent.dialogue import own_words, seat_permissions
from agent.dialogue import player_requests as i
from agent.dialogue.common_intents import No, Pause, XCard, Yes
from agent.dialogue.enrolment_replies import near_requests, request_about_voices
from agent.dialogue.interpretation import is_complete
from agent.dialogue.player_requests import EVERYONE, line, reply_in, request_in
from agent.language.safety_words import safety_word
from agent.language.words import contains, texts
from agent.session.players import address_choice
from agent.session.players.comforts import ComfortControls
from agent.session.players.enroller import Enroller
from agent.session.players.enrolment import Enrolment, known
from agent.session.players.patience import Patience
from agent.session.players.voiceprints import Voices
from agent.session.session import Session
from agent.session.speech_hints import hint, near_misses
from agent.session.transaction import Reply
from agent.storage.entries import Entry, Heard, Line, Outcome
from agent.storage.journal import NotSaved
from rules.game import Form, Refused, listed

if TYPE_CHECKING:
    from agent.audio.speakers import Voiceprints, VoiceSample


class _Lesson(NamedTuple):
    """A line that a voiceprint may learn from."""

    player: str
    sample: "VoiceSample"
    certain: bool


class SafetyWatch:
    """What is listened for at any time, even before there is a game. Safe from any thread."""

    def is_command(self, text: str) -> bool:
        return False

    def is_urgent(self, text: str) -> bool:
        return bool(safety_word(text)) or isinstance(reply_in(text)[0], Pause | XCard)

    def is_interruption(self, text: str) -> bool:
        return self.is_urgent(text) or reply_in(text)[1] or "stop" in texts(text)

    def near_misses(self, text: str) -> Mapping[str, float]:
        return {}

    def patience_for(self, sample: "VoiceSample") -> float | None:
        return None

    def patience_of(self, player: str) -> float | None:
        return None

    @property
    def prints(self) -> "Voiceprints | None":
        return None

    @property
    def alone(self) -> bool:
        """Whether there is only one player, and so no change of speaker to look for."""
        return False


class PlayerSupport(SafetyWatch):
    def __init__(
        self,
        session: Session[Any],
        controls: ComfortControls | None = None,
        *,
        microphone: bool = False,
        has_a_phone: Callable[[str], bool] | None = None,
    ) -> None:
        """`has_a_phone`, if phones can join: whether a player's own is listening, so that they need no print."""
        self._session, self.controls, self._microphone = session, controls or ComfortControls(), microphone
        self.voices, self.patience = Voices(session.journal), Patience(session.journal)
        self._enroller = Enroller(session, self.voices, microphone=microphone, has_a_phone=has_a_phone)
        self._lesson: _Lesson | None = None

    @property
    def _enrolment(self) -> Enrolment | None:
        return self._enroller.enrolment

    @property
    def dictating(self) -> bool:
        """Whether someone is making something up, and so may stop to think."""
        question, enrolment = self._session.history.question, self._enrolment
        return enrolment.wants_speech if enrolment else question is not None and question.values == "text"

    @property
    def hint(self) -> str:
        return f"{hint(self._session)} {self._enrolment.hint}" if self._enrolment else hint(self._session)

    @property
    def allows_lulls(self) -> bool:
        latest = next((moment for moment in reversed(self._session.history.story) if not moment.ours), None)
        player = self._seats().get(latest.speaker or "") if latest and self.patience.anyone else None
        return not self._enroller.under_way and self.patience.of(player) is None

    def is_command(self, text: str) -> bool:
        """Whether listening needn't wait for more. Safe from any thread, as are the next two."""
        if (enrolment := self._enrolment) and not enrolment.wants_speech and isinstance(reply_in(text)[0], Yes | No):
            return True
        interpreter = self._session.preview(text)
        return is_complete(interpreter) or bool(request_in(text, interpreter.seats))

    def near_misses(self, text: str) -> Mapping[str, float]:
        if self.dictating:
            return {}
        return {**near_requests(text, self._enroller.sharing), **near_misses(self._session, text)}

    def patience_for(self, sample: "VoiceSample") -> float | None:
        return self.patience.of(self.voices.recognise(sample))

    def patience_of(self, player: str) -> float | None:
        return self.patience.of(player)

    @property
    def prints(self) -> "Voiceprints | None":
        return self.voices.prints

    @property
    def alone(self) -> bool:
        return len(self._players()) == 1

    def hear(self, heard: Heard, sample: "VoiceSample | None" = None, *, interrupting: bool = False) -> Reply:
        set_aside = address_choice.set_aside(self._session)
        reply = self._hear(heard, sample, interrupting)
        if set_aside:
            reply.entry = reply.entry.but(said=(set_aside, *reply.entry.said))
        return reply

    def _hear(self, heard: Heard, sample: "VoiceSample | None", interrupting: bool) -> Reply:
        self._learn()  # A replay is never idle.
        # An unlearnt voice may pass for a learnt one.
        if sample and not (heard.speaker or self._enroller.under_way) and (name := self._whose(heard, sample)):
            heard = heard.but(speaker=name, recognised=True)
        try:
            if not safety_word(heard.text) and (
                reply := self._enrol(heard, sample) or self._grant(heard, interrupting)
            ):
                return reply
        except NotSaved as error:
            self._enroller.enrolment = None
            return _reply(heard, [line("not_saved", cause=error)], "refused")
        legal = self._session.game.rules.legal(self._session.state) if sample and self.voices.names else []
        reply = self._session.hear(heard)
        self._enroller.passed_over(reply.entry, by_the_table=bool(sample) and not heard.pushed)
        if sample and self.voices.names and self._session.history.listening == "on":
            if player := self._seats().get(only_one_who_could(reply.entry, legal)):
                self._lesson = _Lesson(player, sample, certain=True)
            elif heard.recognised and heard.speaker and self._knows_everyone():
                self._lesson = _Lesson(heard.speaker, sample, certain=False)
        return reply

    def reserve(self) -> list[Reply]:
        """For someone who can't get the word out in time: the key says it for them, and the rest can wait."""
        session, patient = self._session, self.patience.names
        if not (phrase := session.game.reserved_phrase) or session.history.listening != "on":
            return [_reply(None, [line("nothing_to_reserve")], "cue")]
        speaker = patient[0] if len(patient) == 1 and patient[0] in self._seats() else None
        reply = self.hear(Heard(text=phrase, speaker=speaker, source="keyboard"))
        return [_reply(None, [line("reserved")], "cue")] * (reply.entry.outcome == "asked") + [reply]

    def idle(self) -> Reply | None:
        """What can wait until a reply is on its way: learning from the last line, and the evening's one offer."""
        self._learn()
        with suppress(NotSaved):  # The saved print is as good as it was.
            self.voices.save()
        if set_aside := address_choice.set_aside(self._session):
            return _reply(None, [set_aside], "cue")
        return _reply(None, offer, "cue") if (offer := self._enroller.offer()) else None

    def _learn(self) -> None:
        lesson, self._lesson = self._lesson, None
        if lesson:
            self.voices.adapt(lesson.player, lesson.sample, certain=lesson.certain)

    def _knows_everyone(self) -> bool:
        return set(self._enroller.sharing) <= set(self.voices.names)

    def _whose(self, heard: Heard, sample: "VoiceSample") -> str | None:
        """A voice without a print can pass for one that has one. So until all have, a voice only labels talk."""
        session = self._session
        if (name := self.voices.recognise(sample, session.game.on_stage(session.state))) not in self._seats():
            return None
        if self._knows_everyone():
            return name
        understood = session.interpreter(heard).understood
        return None if understood.addressed or understood.readings or session.history.question else name

    def _seats(self) -> dict[str, str]:
        return dict(self._session.game.seats(self._session.transaction()))

    def _players(self) -> dict[str, str]:
        return dict(self._session.game.players(self._session.state))

    def _enrol(self, heard: Heard, sample: "VoiceSample | None") -> Reply | None:
        if (said := self._enroller.hear(heard, sample, urgent=self.is_urgent)) is None:
            return None
        return _reply(heard.but(speaker=None, recognised=False), said, "asked" if self._enrolment else "answered")

    def _grant(self, heard: Heard, interrupting: bool) -> Reply | None:
        heard = self._session.attributed(heard)
        bare: tuple[type[i.PlayerRequest], ...] = (i.Stop,) * interrupting
        if heard.source == "keyboard":
            bare += (i.Control if self._microphone else i.ScreenReader, i.ForgetVoice)
        interpreter = self._session.interpreter(heard)
        request = request_in(interpreter.line, self._seats(), bare=bare)
        asked = request_about_voices(interpreter) if self._microphone and not request else None
        if asked == "why":
            return _reply(heard, [line("why"), line("privacy")])
        if asked:
            kind = {"enrol": i.Enrol, "forget": i.ForgetVoice, "which": i.Voices}[asked]
            request = kind(player=self._named_in(heard.text), several=asked == "enrol")
        if isinstance(request, i.Patience) and own_words.is_about_play(interpreter):
            return None  # "Has a daughter" is very like "has a stutter".
        if not (request := request or own_words.request(interpreter, i.PlayerRequest.kinds())):
            return None
        if isinstance(request, i.Stop):
            return Reply(Entry(outcome="answered", heard=heard), hush=True)
        try:
            seat_permissions.check_actors(heard.seat, [request.player], self._seats())
        except Refused as refusal:
            return _reply(heard, [Line(text=str(refusal))], "refused")
        if isinstance(request, i.AnswerTo):
            answer, outcome = address_choice.choose(self._session, self.controls, request.word)
            return _reply(heard, [answer], outcome)
        said = self.controls.change(request)
        return _reply(heard, [said] if said else self._see_to(request, heard))

    def _named_in(self, text: str) -> str | None:
        named = {player for name, player in self._seats().items() if contains(text, name)}
        return named.pop() if len(named) == 1 else None

    def _see_to(self, request: i.PlayerRequest, heard: Heard) -> list[Line]:
        players, seats = self._players(), self._seats()
        me = seats.get(heard.speaker or "") or (next(iter(players)) if len(players) == 1 else None)
        whom = heard.seat or request.player or ("" if request.several else me) or ""
        if isinstance(request, i.Patience | i.NoPatience):
            return self._be_patient(request, whom if players and whom else EVERYONE)
        if isinstance(request, i.Voices):
            return [known(self.voices)]
        if not (whom or request.several or isinstance(request, i.Enrol)) and players:
            return [line("whose_voice", name=next(iter(players)))]
        chosen = None if whom in ("", EVERYONE) else [whom]
        if isinstance(request, i.ForgetVoice):
            gone = self.voices.forget(chosen)
            return [line("forgotten", names=listed(gone)) if gone else known(self.voices)]
        if not self._microphone or len(players) < 2:
            return [line("no_microphone" if not self._microphone else "alone" if players else "not_seated")]
        return self._enroller.request(chosen, recheck=isinstance(request, i.Recheck))

    def _be_patient(self, request: i.Patience | i.NoPatience, whom: str) -> list[Line]:
        names = "everyone" if whom == EVERYONE else whom
        if isinstance(request, i.NoPatience):
            self.patience.withdraw(whom, list(self._players()))
            return [line("no_patience", names=names)]
        if (request.seconds or 0) < 0:
            return [line("negative_seconds")]
        seconds = self.patience.grant(whom, request.seconds)
        unknown = whom != EVERYONE and len(self._players()) > 1 and not self.voices.names
        keyed = ["patience_for_all"] * unknown + ["patience_reserving"] * bool(self._session.game.reserved_phrase)
        return [line("patience", names=names, seconds=seconds), *map(line, keyed)]


def _reply(heard: Heard | None, said: list[Line], outcome: Outcome = "answered") -> Reply:
    return Reply(Entry(outcome=outcome, heard=heard, said=tuple(said)))


def only_one_who_could(entry: Entry, legal: list[Form]) -> str:
    """Who gave a command in the first person, if the rules allowed it of nobody else."""
    if not (entry.heard and entry.commands and entry.outcome == "applied" and texts(entry.heard.text)[:1] == ("i",)):
        return ""
    command = entry.commands[0]
    able = {form.by for form in legal if form.kind == command.get("kind")}
    return str(command["by"]) if able == {command.get("by")} and command.get("by") else ""
