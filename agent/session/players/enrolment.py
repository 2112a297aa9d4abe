"""The conversation in which voices are learnt. Nothing that is said for it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from rapidfuzz import fuzz

from agent.dialogue.player_requests import line
from agent.language.words import texts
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
_ACTED = ("shout", "sob")
_A_PHRASE, _ALIKE = 10, 62  # letters, and per cent


@dataclass
class Enrolment:
    voices: Voices
    characters: Mapping[str, str]  # of each player, in seating order
    steps: list[tuple[Step, str]]  # what is still to be asked, and of whom
    asked: list[str] = field(default_factory=list)  # those who have answered for consent, the latest last
    _samples: list["VoiceSample"] = field(default_factory=list)
    _made: set[str] = field(default_factory=set)  # whose prints this conversation has made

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

    @property
    def hint(self) -> str:
        """For speech recognition."""
        return line("hint_take" if self.wants_speech else "hint_answer").text

    def question(self) -> Line:
        step, name = self.steps[0]
        character = line("unnamed").text if self.characters.get(name, name) == name else self.characters[name]
        return line(step, name=name, topic=self._topic, character=character)

    def is_the_line(self, words: str) -> bool:
        """Whether they hold some of what we gave to be acted. Shouts and sobs are often misheard."""
        given, said = (" ".join(texts(each)) for each in (self._topic, words))
        enough = len(said) >= _A_PHRASE and fuzz.partial_ratio(given, said) >= _ALIKE
        return self.steps[0][0] in _ACTED and enough

    def answer(self, *, yes: bool, to_all_takes: bool = False) -> list[Line]:
        step, name = self.steps[0]
        if self.only_offered:
            self.voices.settle()
            self.steps = self.steps[1:] if yes else []
            said = [line("privacy")] * (step == "offer") if yes else [line("declined")]
            return self._go_on(said) if yes else said
        if step == "consent":
            self.asked.append(name)
        if yes:
            self.steps[:1] = [("own", name), *((take, name) for take in _TAKES)]
            return self._go_on([])
        if step in _TAKES:
            if to_all_takes:
                self.steps[1:] = [each for each in self.steps[1:] if each[1] != name]
            return self._next()
        if name in self._made:  # After a mix-up, it may not even be their voice.
            self.voices.forget([name])
        self.pass_over()
        return self._go_on([line("skipped", name=name)])

    def pass_over(self) -> None:
        """Nothing more is asked of this player."""
        name = self.asking
        self.steps = [each for each in self.steps if each[1] != name]

    def withdraw(self) -> list[Line]:
        """The player who is being asked wants no print, new or old."""
        name = self.asking
        gone = self.voices.forget([name])
        self.pass_over()
        return self._go_on([line("forgotten", names=name) if gone else line("skipped", name=name)])

    def go_back(self, named: str | None) -> list[Line]:
        """After a mix-up nobody's answer can be trusted, so each is asked for consent again, by name."""
        step, name = self.steps[0]
        if step != "consent" and name in self._made:
            self.voices.forget([name])
        other = named or next((each for each in self.asked[-1:] if step == "consent"), name)
        # Whoever only spoke in this player's turn waits for their own.
        again = list(dict.fromkeys([other, name])) if step == "consent" or other in self.asked else [name]
        self.steps = [("consent", each) for each in again] + [each for each in self.steps if each[1] not in again]
        return self._go_on([line("mix_up")])

    def ask_next(self, name: str) -> None:
        """Straight after the player who is being asked, if they have yet to be."""
        self.steps[1:] = sorted(self.steps[1:], key=lambda step: step[1] not in (self.asking, name))

    def listen(self, sample: "VoiceSample", words: str) -> list[Line]:
        from agent.audio.speakers import ENOUGH_SECONDS

        step, name = self.steps[0]
        if step in _ACTED and not (self._samples or self.is_the_line(words)):  # It may be a heckler's voice.
            return [line("once_more", name=name, topic=self._topic)]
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
            self._made.add(name)
        return self._next()

    @property
    def _topic(self) -> str:
        step, name = self.steps[0]
        topics = load("players")["topics"].get(step)
        return topics[list(self.characters).index(name) % len(topics)] if topics else ""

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
