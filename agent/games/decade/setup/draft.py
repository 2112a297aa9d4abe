"""A campaign before it begins: what a table file says, and what the interview adds. None means not yet asked."""

from itertools import islice
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from agent.games.shared import draft_fields, progress
from agent.games.shared.draft_fields import Mention, Name, Text, Texts, Topics, among, spelled_as
from agent.language.topics import might_mention
from agent.storage.errors import did_you_mean
from prompts import load
from rules.decade import commands as c
from rules.decade.arrival import check_players, check_setup
from rules.decade.cards import FEWEST_PLAYERS, MIXES, MOST_COPIES, MOST_PLAYERS, Emotion
from rules.decade.sheet import (
    FEWEST_FACTS,
    SHORTEST_HOUR,
    CardKind,
    Fact,
    Hands,
    HouseRules,
    Method,
    Player,
    Premise,
    Setup,
    Suggestions,
)
from rules.game import Frozen, OwnWords, Refused, Verbatim, listed

MOST_PRACTISING = 3


def mix_of(value: Any) -> Any:
    """
    >>> mix_of("love = 3, Anger=1") == mix_of({"love": 3, "anger": 1}) == {Emotion.LOVE: 3, Emotion.ANGER: 1}
    True
    """
    if isinstance(value, str) and "=" in value:
        pairs = (item.partition("=") for item in value.split(",") if item.strip())
        value = {name.strip(): int(n) if n.strip().isdecimal() and len(n) < 9 else n for name, _, n in pairs}
    if isinstance(value, str):
        if not (mix := among(value.rstrip("."), MIXES)):
            raise ValueError(f'"{value}" is not {listed(list(MIXES), "or")}.{did_you_mean(value, MIXES)}')
        return dict(MIXES[mix])
    if value is None:
        return None
    if not isinstance(value, dict):
        raise ValueError(f"this should be {listed(list(MIXES), 'or')}, or copies such as {{ love = 3, anger = 2 }}.")
    for name, copies in value.items():
        if name.capitalize() not in list(Emotion):
            raise ValueError(f'"{name}" is not one of the twelve emotions.{did_you_mean(name, Emotion)}')
        if type(copies) is not int or not 0 <= copies <= MOST_COPIES:
            raise ValueError(f"{name.capitalize()} should be from 0 to {MOST_COPIES} copies for each player.")
    return {Emotion(name.capitalize()): copies for name, copies in value.items()}


class DraftPremise(Frozen):
    who: Annotated[Text | None, OwnWords("who")] = None
    how: Annotated[Text | None, OwnWords("how")] = None
    where: Annotated[Text | None, OwnWords("where")] = None
    year: Annotated[int, Field(ge=1, le=9999)] | None = None

    @property
    def missing(self) -> list[str]:
        return [part for part, answer in self if not answer]


class DraftPlayer(draft_fields.DraftPlayer):
    character: Name | None = None
    facts: Texts = ()


class Draft(Frozen):
    game: Annotated[Literal["decade"], spelled_as("decade")] = "decade"
    practice: bool = False
    host: Mention | None = None
    cards: Annotated[CardKind | None, spelled_as(*get_args(CardKind))] = None
    hands: Annotated[Hands | None, spelled_as(*get_args(Hands))] = None
    mix: Annotated[dict[Emotion, int] | None, BeforeValidator(mix_of)] = None
    method: Annotated[Method | None, spelled_as(*get_args(Method))] = None
    suggestions: Annotated[Suggestions, spelled_as(*get_args(Suggestions))] = "always"
    minutes: Annotated[int, Field(ge=SHORTEST_HOUR, le=60)] = 60
    avoid: Topics | None = None
    house_rules: HouseRules = HouseRules()
    premise: DraftPremise = DraftPremise()
    players: tuple[DraftPlayer, ...] = ()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def most_players(self) -> int:
        return MOST_PRACTISING if self.practice else MOST_PLAYERS

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len(self.players) > self.most_players:
            what = "A practice" if self.practice else "Decade"
            raise ValueError(f"players: {what} has room for {self.most_players}, and there are {len(self.players)}.")
        if self.practice and self.cards == "physical":
            raise ValueError("cards: a practice deals virtual cards, since its simulated Guests need hands.")
        if self.host and self.players and not among(self.host, self.names):
            raise ValueError(f'host: no player is called "{self.host}".{did_you_mean(self.host, self.names)}')
        try:
            check_setup(Setup() if self.mix is None else Setup(mix=self.mix))
            if self.players:
                check_players(_sheet(player) for player in self.players)
        except Refused as refusal:
            raise ValueError(str(refusal)) from None
        return self


class Progress(progress.Progress):
    draft: Draft
    following_up: Verbatim = ""  # the question that the last answer led to
    offered: int = 0  # invented Premises turned down

    @property
    def host(self) -> str | None:
        return among(self.draft.host or "", self.people)

    def then(self, question: str = "", /, **answers: object) -> Self:
        return self.drafting(**answers).but(following_up=question)

    def expecting_topics(self, more: bool) -> Self:
        return self.then("avoid_more" * more)

    def renamed(self, old: str, new: str) -> Self:
        return super().renamed(old, new).drafting(host=new if self.draft.host == old else self.draft.host)


def begin(draft: Draft) -> c.Begin:
    """Whatever was neither given nor asked takes its default."""
    if draft.practice:
        draft = _for_practice(draft)
    given = {key: value for key, value in draft if key in Setup.model_fields and value is not None}
    host = among(draft.host or "", draft.names) or draft.names[0]
    setup = Setup(**given | {"host": host, "premise": Premise(**dict(draft.premise))})
    return c.Begin(setup=setup, players=(*map(_sheet, draft.players), *_simulated(draft)))


def _sheet(player: DraftPlayer) -> Player:
    facts = tuple(Fact(text=text) for text in dict.fromkeys(player.facts) if text)
    return Player(name=player.name, character=player.character or "", facts=facts)


def _for_practice(draft: Draft) -> Draft:
    stock = load("decade/stock")["practice"]
    sheets = zip(draft.players, stock["sheets"], strict=False)
    players = tuple(
        player if len(player.facts) >= FEWEST_FACTS else player.but(facts=_fit(facts, draft))
        for player, facts in sheets
    )
    draft = draft.but(cards="virtual", hands="open", method="door", mix=draft.mix or dict(MIXES["beginner"]))
    return draft.but(players=players, premise=DraftPremise(**stock["premise"]))


def _fit(facts: list[str], draft: Draft) -> tuple[str, ...]:
    """Those that touch no topic to avoid, made up to as many as the rules need."""
    kept = [fact for fact in facts if not might_mention(fact, draft.avoid or ())]
    spare = (fact for fact in load("decade/stock")["solo"]["first"] if not might_mention(fact, draft.avoid or ()))
    return (*kept, *islice(spare, max(0, FEWEST_FACTS - len(kept))))


def _simulated(draft: Draft) -> list[Player]:
    taken = {name.casefold() for player in draft.players for name in (player.name, player.character) if name}
    guests = [guest for guest in load("decade/stock")["practice"]["guests"] if guest["name"].casefold() not in taken]
    wanted = max(2, FEWEST_PLAYERS - len(draft.players)) * draft.practice
    return [
        _sheet(DraftPlayer(name=guest["name"], facts=_fit(guest["facts"], draft))).but(simulated=True)
        for guest in guests[:wanted]
    ]
