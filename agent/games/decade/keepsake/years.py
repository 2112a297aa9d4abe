"""Sorts a campaign of Decade into its years: who said what in which Scene, and what they Kept."""

from collections import Counter
from dataclasses import dataclass, field

from agent.games.shared.keepsake.book import Passage, Remark, Ruling, Section, capitalised
from agent.games.shared.keepsake.excerpts import add, stress_last
from agent.games.shared.keepsake.steps import Step
from agent.storage.entries import FACILITATOR
from rules.decade import events as e
from rules.decade.cards import Emotion
from rules.decade.state import Outcome, Scene, View, clock
from rules.game import listed

_BIDDING = ("guest.challenges/", "guest.yields/", "guest.counters/")  # The beat tells it.


@dataclass
class SceneSection(Section):
    felt: dict[str, list[Emotion]] = field(default_factory=dict)
    start: int = 0  # the position in the journal

    def __bool__(self) -> bool:
        return super().__bool__() or bool(self.felt)


@dataclass
class Year:
    start: int
    view: View  # as the year closed
    arrival: Passage = field(default_factory=list)
    scenes: list[SceneSection] = field(default_factory=list)
    toast: Passage = field(default_factory=list)
    farewells: Passage = field(default_factory=list)

    def shown(self, by: str | None = None) -> Counter[Emotion]:
        """What was Kept in Scenes, before any was swapped or lost at midnight."""
        felt = (cards for scene in self.scenes for who, cards in scene.felt.items() if by in (None, who))
        return Counter(card for cards in felt for card in cards)


def years_of(steps: list[Step[View]]) -> list[Year]:
    reader = _Reader({name: player.called for name, player in steps[-1].view.players.items()})
    for step in steps:
        reader.read(step)
    return reader.years


class _Reader:
    def __init__(self, called: dict[str, str]) -> None:
        self.called = called  # A character may be named late, and goes by that name throughout.
        self.years: list[Year] = []
        self._challenge: tuple[Passage, Ruling] | None = None

    def read(self, step: Step[View]) -> None:
        passage = self._passage(step.before)
        if step.narration and passage is not None and (who := self._voice(step)) is not None:
            add(passage, Remark(capitalised(who), step.narration))
        passage, before = passage if step.before.phase == "scene" else None, step.before
        for event, view in step.events:
            self._follow(step.position, event, before, view)
            before = view
        if step.view.phase == "scene":
            passage = self._passage(step.view)
        for line in step.said if step.stands else ():
            if line.story and passage is not None and not line.key.startswith(_BIDDING):
                who = "" if line.speaker == FACILITATOR else self.called.get(line.speaker, line.speaker)
                add(passage, Remark(capitalised(who), line.text, ours=True))
            elif line.quotes:
                self._credit(line.text)

    def _passage(self, view: View) -> Passage | None:
        """Where talk belongs now. Between Scenes it is mostly about the game, and is left out."""
        if not self.years:
            return None
        year = self.years[-1]
        if view.phase == "resolutions" and view.year == view.setup.years and not (view.turn or view.resolution):
            return year.farewells
        if view.phase == "scene":
            return year.scenes[-1].passage
        if view.phase == "midnight" and view.toasted:
            return year.toast
        return year.arrival if view.phase == "arrival" else None

    def _voice(self, step: Step[View]) -> str | None:
        """Empty for an unknown voice, and None for someone who has no part in this."""
        view = step.before
        people = [name for name in view.present if not view.players[name].simulated]
        speaker = step.speaker or (people[0] if len(people) == 1 else None)
        if speaker is None:
            return ""
        if not (name := view.seats.get(speaker)):
            return None
        if view.phase == "scene" and view.scene and name not in view.scene.guests:
            return next((npc for npc, player in reversed(view.scene.npcs.items()) if player == name), None)
        return self.called[name]

    def _follow(self, position: int, event: e.Event, before: View, view: View) -> None:
        if isinstance(event, e.YearBegan):
            self.years.append(Year(position, view))
        if not self.years:
            return
        year = self.years[-1]
        year.view = view
        match event:
            case e.SceneBegan():
                year.scenes.append(SceneSection(self._billing(event.scene), clock(view.seconds), start=position))
            case e.CastChanged(scene=Scene() as scene) if view.phase == "scene":
                year.scenes[-1].title = self._billing(scene)
            case e.ChallengeMade() if view.phase == "scene":
                stress_last(year.scenes[-1].passage, 0.75)
            case e.ChallengeSettled():
                self._challenge = None
                if view.phase == "scene":
                    self._challenge = year.scenes[-1].passage, Ruling(self._challenged(event.outcome))
                    year.scenes[-1].passage.append(self._challenge[1])
            case e.ChallengeVoided() if self._challenge and not before.challenge:
                passage, beat = self._challenge
                passage[:] = [item for item in passage if item is not beat]
            case e.ClaimKept() if year.scenes:
                year.scenes[-1].felt.setdefault(self.called[event.claim.by], []).extend(event.claim.cards)
            case e.ClaimLost(why="reversed") if year.scenes:
                felt, who = year.scenes[-1].felt, self.called[event.claimant]
                felt[who].remove(event.card)
                if not felt[who]:
                    del felt[who]

    def _billing(self, scene: Scene) -> str:
        guests = listed([self.called[name] for name in scene.guests]) or self.called[scene.starter]
        alone = ", alone" * (len(scene.guests) == 1)
        return f"{guests}, with {listed(list(scene.npcs))}" if scene.npcs else f"{guests}{alone}"

    def _challenged(self, outcome: Outcome) -> str:
        challenge = outcome.challenge
        by, other = self.called[challenge.by], challenge.npc or self.called.get(challenge.defender or "", "")
        return f"{by} challenges {other or 'it'}, and {'prevails' if outcome.upheld else 'is overruled'}."

    def _credit(self, suggestion: str) -> None:
        """The judge quotes the words in which it heard an emotion."""
        quoted = suggestion.partition('"')[2].rpartition('"')[0].rstrip(".")
        for scene in self.years[-1].scenes[-1:] if quoted and self.years else ():
            for item in scene.passage:
                if isinstance(item, Remark) and quoted in item.text:
                    item.weight = max(item.weight, 1)
