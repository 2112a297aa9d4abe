"""What an actor knows when it speaks for an NPC or a simulated Guest. All of it is public."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.decade.cards import Cards, Emotion


@dataclass(frozen=True)
class Role:
    name: str  # "the bartender", "Joey"
    about: tuple[str, ...]  # the NPC's description, or the simulated Guest's sheet
    who: str  # the Premise
    how: str
    where: str
    date: str  # this New Year's Eve: "1998"
    sheets: Mapping[str, tuple[str, ...]]  # the facts about each other character in the Scene, oldest first
    others: tuple[str, ...] = ()  # every other name that a player answers to
    stakes: Mapping[str, Cards] = field(default_factory=dict)  # by character
    past: tuple[str, ...] = ()  # from earlier Scenes, oldest first: 'In 1996 Vonda told you: "..."'
    years: tuple[str, ...] = ()  # what came of each earlier year, oldest first: 'In 1996: Adam got a show'
    talk: tuple[tuple[str, str], ...] = ()  # who said what, to and by the actor in this Scene, up to its last line
    feeling: Emotion | None = None  # what a simulated Guest is portraying
    to: str = ""  # the character who is being answered; empty if we can't tell who spoke
    words: str = ""  # what they said; empty if the actor speaks first
