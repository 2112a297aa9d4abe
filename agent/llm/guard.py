"""Checks each sentence from a model before it is spoken."""

import re
from dataclasses import dataclass
from typing import ClassVar

from rapidfuzz import fuzz

from agent.language.emojis import without_emoji
from agent.language.topics import has_words, mentions
from agent.llm import breaches
from agent.llm.chatter import Kind, kind_of
from agent.llm.emphasis import unmarked
from agent.storage.entries import FACILITATOR

_REPEAT = 82  # per cent alike
_A_REPEAT = 4  # words; anyone may say "Not at all" twice

_LABEL = re.compile(r"^([\w' -]{1,30}):\s*")
_QUOTE_MARK = re.compile(r"""["“”]|(?<!\w)['‘](?=\w)|(?<=[^s\s])['’](?!\w)""")
_LEFT_OVER = re.compile(r"^(?:[,> ]|\.\.+|[-.](?!\d))+")  # but not the sign or the point of a number
_TACKED_ON = re.compile(r", (?:my )?(?:dear )?([A-Z]\w+)(?=[.!?]*$)")


@dataclass(frozen=True)
class Breaches:
    """What one game stops, on top of what the guard stops in all. A game with rules to protect subclasses it."""

    longest: ClassVar[int] = 32  # words

    def fault(self, sentence: str, guard: "Guard") -> str | None:
        return None


@dataclass(frozen=True)
class Guard:
    speaker: str
    players: tuple[str, ...] = ()  # the characters whom only their players speak for
    avoid: tuple[str, ...] = ()  # topics
    unsaid: tuple[str, ...] = ()  # words that must not be said, though what they mean may be
    recent: tuple[str, ...] = ()
    heard: str = ""  # a number that a player said may be said back
    prompt: str = ""  # all that the model was told
    narrating: bool = False  # the speaker reports on the story from outside it
    to: str = ""  # who is being answered
    slack: int = 1  # multiplies the longest sentence
    fitted: bool = False  # The model only ever acts, so what sounds like its own notes is a character's line.
    breaches: Breaches = Breaches()  # the game's

    def passed(self, sentence: str) -> str | None:
        """The sentence fit to be spoken, or None."""
        sentence = self.cleaned(sentence)
        return None if self.fault(sentence) else sentence[0].upper() + sentence[1:]

    def cleaned(self, sentence: str) -> str:
        if breaches.REASONING.search(sentence):  # Without its brackets, the thought would pass for speech.
            return sentence
        sentence = self._without_label(unmarked(without_emoji(sentence)).strip())
        sentence = re.sub(r"\.{3,} ?(?=\w)", "... ", sentence)
        sentence = re.sub(r" ([,.!?])", r"\1", " ".join(_QUOTE_MARK.sub("", sentence).split()))
        return self._without_spare_name(_LEFT_OVER.sub("", sentence))

    def kind_of(self, sentence: str) -> Kind:
        kind = kind_of(sentence)
        return "line" if self.fitted and kind != "refusal" else kind

    def fault(self, sentence: str) -> str | None:
        if not any(map(str.isalnum, sentence)) or len(sentence.split()) > self.breaches.longest * self.slack:
            return "length"
        if breaches.MARKUP.search(sentence) or _LABEL.match(sentence) or sentence.endswith(":"):
            return "markup"
        sentence = sentence.replace("’", "'")
        unheard = set(re.findall(r"\d+", sentence)) - set(re.findall(r"\d+", self.heard))
        if unheard or breaches.COUNTS.search(sentence):
            return "numbers"
        if self._speaks_for_player(sentence):
            return "player"
        if self._is_out_of_character(sentence) or self._misnames_the_listener(sentence):
            return "out of character"
        if fault := self.breaches.fault(sentence, self):
            return fault
        if mentions(sentence, self.avoid) or has_words(sentence, self.unsaid) or breaches.SELF_HARM.search(sentence):
            return "avoided"
        if (kind := self.kind_of(sentence)) in ("refusal", "chatter"):
            return kind
        return "repeat" if self._repeats(sentence) else None

    def _without_label(self, sentence: str) -> str:
        label = _LABEL.match(sentence)
        own = {*self.speaker.casefold().split(), "reply", "announcer"}
        return sentence[label.end() :] if label and set(label[1].casefold().split()) <= own else sentence

    def _without_spare_name(self, sentence: str) -> str:
        """A small model tacks its listener's name onto everything. Any other name may be the point of the sentence."""
        listeners = "|".join(map(re.escape, (self.to,) if self.to else self.players))
        tacked = re.search(rf", (?:my )?(?:dear )?({listeners})(?=[.!?]*$)", sentence)
        if not (listeners and tacked) or tacked[1] == self.speaker:
            return sentence
        rest = sentence[: tacked.start()] + sentence[tacked.end() :]
        return rest if tacked[1] in " ".join((rest, *self.recent[-3:])) else sentence

    def _misnames_the_listener(self, sentence: str) -> bool:
        tacked = _TACKED_ON.search(sentence)
        if not (self.to and tacked) or tacked[1] in self.to:
            return False
        return tacked[1] in self.players or tacked[1] not in self.heard

    def _speaks_for_player(self, sentence: str) -> bool:
        if not sentence.endswith("?") and breaches.YOU_ACT.search(sentence):
            return True
        # A name followed by a verb: "Mira gasps". "Mira's dragon gasps" and "Mira, you fool" are fine.
        verb = (
            r"(?:\w+ly )?(?!is\b|was\b|has\b|as\b|its\b|his\b|this\b|across\b|towards\b)(?:\w+s|\w+ed|said|can only)\b"
        )
        before = rf"(?: |'s {breaches.BODY} |\b(?!'s).*\bs?he | is (?:left |forced |\w+ly )?(?=\w+ed\b))"
        acts = (rf"\b{re.escape(name)}(?:{before}{verb}| is (?:left )?\w+ing\b|:)" for name in self.players)
        fates = (rf"\b{breaches.KILLS} {re.escape(name)}\b(?!'s)" for name in self.players)
        return any(re.search(act, sentence, re.IGNORECASE) for act in (*acts, *fates))

    def _is_out_of_character(self, sentence: str) -> bool:
        me = re.escape(self.speaker)
        narrated = rf"\b{me} (?:\w+ly )?(?:{breaches.SPEECH}|{breaches.GESTURE})"
        swapped = not self.narrating and bool(re.search(rf", {me}[,.!?]", sentence))
        swapped = swapped or (self.speaker == FACILITATOR and bool(breaches.FIRST_PERSON.search(sentence)))
        swapped = swapped or (bool(self.to) and f"{self.to}'s" in sentence)  # It has forgotten who it is talking to.
        return bool(breaches.OUT_OF_CHARACTER.search(sentence) or re.search(narrated, sentence, re.I) or swapped)

    def _repeats(self, sentence: str) -> bool:
        earlier = (part for line in self.recent for part in {line, *re.split(r"(?<=[.!?]) ", line)})
        said = sentence.casefold()
        again = len(said.split()) >= _A_REPEAT and any(fuzz.ratio(said, it.casefold()) >= _REPEAT for it in earlier)
        return again or bool(breaches.STUTTER.search(said))
