"""The conversation in which voices are learnt. Nothing that is said for it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from agent.dialogue.player_requests import line
from agent.session.players.voiceprints import Voices
from agent.storage.entries import Line
from prompts import load
from rules.game import listed

if TYPE_CHECKING:
    from agent.audio.speakers import VoiceSample

Step = Literal["offer", "offer_recheck", "consent", "own", "shout", "sob", "character", "recheck", "changed"]
_A_SENTENCE = 1.5  # seconds of speech
# What follows the everyday voice, with the seconds of speech that are enough. Each can be skipped.
_TAKES: dict[Step, float] = {"shout": 1.1, "sob": 1.5, "character": 3.0}


@dataclass
class Enrolment:
    voices: Voices
    characters: Mapping[str, str]  # of each player, in seating order
    steps: list[tuple[Step, str]]  # what is still to be asked, and of whom
    _samples: list["VoiceSample"] = field(default_factory=list)

    @property
    def only_offered(self) -> bool:
        return self.steps[0][0] in ("offer", "offer_recheck")

    @property
    def asking(self) -> str:
        """The player whom the question is for. Empty if it is for the table."""
        return self.steps[0][1]

    @property
    def wants_speech(self) -> bool:
        return not self.only_offered and self.steps[0][0] != "consent"

    def question(self) -> Line:
        step, name = self.steps[0]
        topics, character = load("players")["topics"].get(step), self.characters.get(name, name)
        topic = topics[list(self.characters).index(name) % len(topics)] if topics else ""
        return line(step, name=name, topic=topic, character=character if character != name else line("unnamed").text)

    def answer(self, *, yes: bool) -> list[Line]:
        step, name = self.steps[0]
        if self.only_offered:
            self.voices.settle()
            self.steps = self.steps[1:] if yes else []
            said = [line("privacy")] * (step == "offer") if yes else [line("declined")]
            return self._go_on(said) if yes else said
        if yes:
            self.steps[:1] = [("own", name), *((take, name) for take in _TAKES)]
            return self._go_on([])
        if step in _TAKES:
            return self._next()
        self.steps = [each for each in self.steps if each[1] != name]
        return self._go_on([line("skipped", name=name)])

    def listen(self, sample: "VoiceSample") -> list[Line]:
        from agent.audio.speakers import ENOUGH_SECONDS

        step, name = self.steps[0]
        self._samples.append(sample)
        if step == "recheck" and sample.seconds >= _A_SENTENCE:
            if self.voices.recognise(sample) != name:
                self.steps[0] = "changed", name
                return [self.question()]
            self.voices.adapt(name, sample)
            self.voices.save()
        elif sum(each.seconds for each in self._samples) < _TAKES.get(step, ENOUGH_SECONDS):
            return [line("more", name=name)]
        else:
            if step == "own":  # Asked for afresh, so the old print is not wanted.
                self.voices.forget([name])
            self.voices.enrol(name, self._samples)
        return self._next()

    def _next(self) -> list[Line]:
        _, name = self.steps.pop(0)
        finished = not self.steps or self.asking != name
        return self._go_on([line("learnt", name=name)] * finished)

    def _go_on(self, said: list[Line]) -> list[Line]:
        self._samples = []
        if self.steps:
            return [*said, self.question()]
        some = self.voices.names and not set(self.characters) <= set(self.voices.names)
        return [*said, known(self.voices), *[line("not_everyone")] * bool(some)]


def known(voices: Voices) -> Line:
    return line(("known_none", "known_one", "known")[min(2, len(voices.names))], names=listed(voices.names))
