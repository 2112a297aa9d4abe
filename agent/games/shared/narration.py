"""The Facilitator as narrator, when it is asked: a place, the opening of a scene, or what becomes of someone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from agent.games.shared.npc_speech import Speaker, improvise, pinned
from agent.games.shared.story import search
from agent.games.shared.story.memories import Memory
from agent.games.shared.story.story import Story
from agent.language.calling import roles
from agent.language.topics import mentions
from agent.language.words import contains, texts
from agent.llm import quotation
from agent.llm.guard import Breaches, Guard
from agent.session.transaction import PublicTransaction
from agent.storage.entries import FACILITATOR, Line
from prompts import load
from rules.game import listed

_KNOWN, _A_FACT = 300, 60  # tokens
_ENOUGH, _LATELY = 12, 6  # words, and moments
_AT = re.compile(r"(?i)\b(?:(?:out(?:side)?|up|down) )?(?:on|in|at|by|under|behind|outside|inside|near) (?=\S)")


@dataclass(frozen=True)
class Narrator:
    tx: PublicTransaction
    story: Story
    setting: str  # "a card tournament at a volcano"
    here: str  # the place, if they name none
    me: str  # the asker's character, if known
    breaches: Breaches
    about: Mapping[str, str]  # a sentence on each of our characters, which may be empty

    def named_in(self, words: str | None) -> list[str]:
        return search.people_in(words or "", self.story.names, self.me)

    def whose_ending(self, words: str | None, everyone: Sequence[str]) -> Sequence[str]:
        """Someone who was only ever spoken of has one too."""
        strangers = search.strangers(self.story.everything, self.story.names)
        named = self.named_in(words) or [name for name in strangers if contains(words or "", name)]
        return named or ([words] if words and (words[0].isupper() or words.startswith("the ")) else everyone)

    def describe(self, words: str | None) -> None:
        if name := self._person(words or ""):
            self.portray(name)
            return
        place = self._place(words or "", bare=True)
        self._tell("place", (), self.tx.fiction("narration.place", FACILITATOR, place=place), place=place)

    def portray(self, name: str) -> None:
        known = self.story.allowed(filter(None, [self.about.get(name)]))
        written = self.tx.fiction("narration.person", FACILITATOR, name=name)
        self._tell("person", known, written, name=name)

    def frame(self, words: str | None, cast: Sequence[str], facts: Sequence[str] = ()) -> None:
        """What lies between them is put in their way."""
        names, story = self.named_in(words), self.story
        place = self._place(words or "", bare=not names)
        names = names if names[1:] else list(dict.fromkeys((*cast, *names)))
        between = story.chosen(search.between(story.everything, names, story.names), 1) if names[1:] else []
        known = [*(each.told for each in between), *story.allowed(facts)][:1]
        occasion = "narration.scene" if names[1:] else "narration.scene_alone"
        written = self.tx.fiction(occasion, FACILITATOR, names=listed(names), place=place)
        if known:
            written = written.but(text=f"{written.text} {self.tx.line('narration.hanging', fact=known[0]).text}")
        self._tell("scene", known, _from(written, between), names=listed(names), place=place)

    def ending(self, name: str, facts: Sequence[str]) -> None:
        """`facts` are sentences about them, the most telling first."""
        story = self.story
        remembered = story.chosen(search.concerning(story.everything, name, story.names), 1)
        known = list(dict.fromkeys((*story.allowed(facts)[:1], *(each.told for each in remembered))))
        about = story.allowed(filter(None, [self.about.get(name)]))
        written = self.tx.fiction("narration.ending", FACILITATOR, name=name)
        written = written.but(text=" ".join((*known[:1], written.text)))
        self._tell("ending", [*about, *known][:2], _from(written, remembered), name=name)

    def clue(self, secret: str, plainness: str, written: Line) -> None:
        self._tell("clue", (), written, secret=secret, plainness=plainness)

    def _person(self, words: str) -> str:
        """Whoever it is, if the words are only a name or a role."""
        said, story = [word for word in texts(words) if word != "the"], self.story
        if said in (["he"], ["she"], ["him"], ["her"]):
            spoke = (moment.speaker for moment in reversed(self.tx.story(_LATELY)) if moment.speaker in self.about)
            return next(spoke, None) or next(reversed(list(self.about)), "")
        ways = {**story.outline.nicknames, **story.names, **{name: name for name in self.about}}
        named = (name for way, name in ways.items() if [word for word in texts(way) if word != "the"] == said)
        return next(named, words if said[-1:] and said[-1] in roles() else "")

    def _place(self, words: str, *, bare: bool) -> str:
        """With `bare`, the words may be the place and nothing else."""
        at = _AT.search(words)
        leads = at and (not bare or not at.start())
        place = words[at.end() :] if at and leads else words if bare else ""
        place = re.sub(r"(?i)^my\b", f"{self.me}'s" if self.me else "your", place.strip(" .,?!"))
        place = f"the {place}" if place.isalpha() and place.islower() else re.sub("^The ", "the ", place)
        vague = place.lower() in ("", "the here", "the it", "this place", "the place", "the venue")
        return self.here if vague or mentions(place, self.tx.avoid) else place

    def _tell(self, task: str, facts: Sequence[str], written: Line, **values: str) -> None:
        tx, book = self.tx, load("npc_prompt")["narrator"]
        so_far = self.story.summaries()[::-1] if tx.setting.profile.capable else []
        known = pinned([quotation.defused(each) for each in so_far], _KNOWN * tx.setting.profile.room, tx.avoid)
        system = {"setting": self.setting, "known": " ".join(reversed(known))}
        speaker = Speaker(FACILITATOR, book["system"], system, book["examples"], _ENOUGH, tx.avoid)
        cue = " ".join((*(quotation.quoted(each, _A_FACT) for each in facts), quotation.worded(book[task], values)))
        # It must name what it was asked about, or a small model tells of something else.
        asked = values.get("name") or values.get("place", self.here)
        needed = "" if asked == self.here else asked.split()[0 if "name" in values and asked[0].isupper() else -1]
        guard = Guard(FACILITATOR, narrating=True, breaches=self.breaches)
        improvise(tx, speaker, cue, [written], guard, needed)


def _from(line: Line, memories: Sequence[Memory]) -> Line:
    """It goes if what it was made from is struck."""
    return line.but(retells=memories[0].positions if memories else None, quotes=True)
