"""How far a game's set-up has got, by talk and by forms."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar, get_args

from agent.games.shared import roster
from agent.games.shared.draft_fields import DraftPlayer, Topics
from agent.refusals import Cause
from rules.game import Frozen, Name, Refused, Verbatim


class Draft(Frozen):
    """All that the simplest game's table file holds."""

    game: Verbatim = ""
    players: tuple[DraftPlayer, ...] = ()
    avoid: Topics | None = None


class Progress(Frozen):
    """The `setup` note, and so part of the save format. These methods suit a draft that has `players` and `avoid`."""

    for_the_pages: ClassVar[tuple[str, ...]] = ("talking", "gathering", "more_coming", "ready", "starting")

    draft: Any
    guided: bool  # we began with nobody at the table, as opposed to with a table file
    conferring: bool = False  # the table is talking it over
    described: Verbatim | None = None  # the option that was just explained, which "I'll take that" chooses
    last_asked: tuple[Verbatim, int] | None = None  # what "no, I meant..." corrects
    talking: bool = False  # the latest answer was said, so someone is listening for the next question
    gathering: bool = False  # pages are in use, so play waits to be started
    more_coming: bool = False  # the players so far joined on pages, and nobody has said that they are all
    ready: tuple[Name, ...] = ()  # the players who have sent their forms
    starting: bool = False  # the table has asked to start, and we are waiting for the rest of those

    @property
    def people(self) -> list[str]:
        return [player.name for player in self.draft.players]

    @property
    def seats(self) -> dict[str, str]:
        return {name: name for name in self.people}

    @property
    def names(self) -> list[str]:
        """All that anyone is called so far."""
        return self.people

    def drafting(self, **answers: object) -> Self:
        return self.but(draft=self.draft.but(**answers))

    def answering(self) -> Self:
        """Without what lasts only until the next answer."""
        return self.but(conferring=False, described=None, last_asked=None, talking=True)

    def expecting_topics(self, more: bool) -> Self:
        """For a game that goes on to ask whether anyone has another."""
        return self

    def spelled(self, name: str) -> str:
        """Whose name this is the spelling of."""
        if not (old := roster.respelled(name, self.people, within=1.0)):
            raise Refused('Say whose name it is, as in: "Zoe is spelled Z, O, E".', Cause.INCOMPLETE)
        return old

    @property
    def unconfirmed(self) -> list[str]:
        """The players, while they can be given afresh with nothing lost."""
        return self.people if self.guided and not self.ready else []

    def with_players(self, names: Sequence[str]) -> Self:
        """Those who were seated keep what they have."""
        kind = get_args(type(self.draft).model_fields["players"].annotation)[0]
        old = {player.name: player for player in self.draft.players}
        return self.drafting(players=tuple(old.get(name) or kind(name=name) for name in names))

    def unseated(self) -> Self:
        return self.drafting(players=())

    def renamed(self, old: str, new: str) -> Self:
        players = (player.but(name=new) if player.name == old else player for player in self.draft.players)
        return self.drafting(players=tuple(players)).but(ready=roster.renamed(self.ready, old, new))


P = TypeVar("P", bound=Progress)
