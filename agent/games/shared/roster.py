"""The names of those at the table: how they are given, how many there may be, and how else they are said."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agent.dialogue.intent import Intent
from agent.games.shared import our_name
from agent.language import dictation
from agent.language.names import bare, namesakes, with_letters_said
from agent.language.words import texts
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction, Unclear
from rules.game import Refused, listed


class Seating(NamedTuple):
    names: list[str]  # everyone so far
    new: list[str]
    more: bool  # they may be going round the table, a name or two at a time


@dataclass(frozen=True)
class Roster:
    most: int
    fewest: int = 1  # with fewer than this, more are expected
    when_full: str = ""  # advice for a table with too many
    game_words: tuple[str, ...] = ()  # a name shouldn't sound like one of these either

    def add(self, tx: PublicTransaction, seated: Sequence[str], text: str | None) -> Seating:
        """The players named in `text`, after those who are `seated`. None means that nobody else is coming."""
        if text is None:
            if not seated:
                raise Refused(tx.line("need_names").text, Cause.INCOMPLETE)
            return Seating(list(seated), [], more=False)
        if tx.heard and tx.heard.speaker:
            text = re.sub(r"\bme\b", tx.heard.speaker, text, flags=re.IGNORECASE)
        new = dictation.people(text, typed=not tx.aloud)
        if (dropped := dictation.hesitant_name(text)) and dropped not in (*seated, *new):
            tx.say("hesitant_name", name=dropped)
        names = [*seated, *new]
        for name in new:
            self.warn_of_sound_alike(tx, name, names[: names.index(name)])
        more = (len(new) == 1 or len(names) < self.fewest) and len(names) < self.most
        return Seating(names, new, more and not {"just", "only"} & set(texts(text)))

    def check(self, names: Sequence[str]) -> None:
        if twice := next((name for at, name in enumerate(names) if bare(name) in map(bare, names[:at])), None):
            raise Refused(
                f"Two of you have the same name. Add an initial or a nickname, as in {twice} B.", Cause.NAME_TAKEN
            )
        if len(names) > self.most:
            raise Refused(f"The game has room for {self.most} players. {self.when_full}".strip(), Cause.OUT_OF_RANGE)

    def warn_of_sound_alike(self, tx: PublicTransaction, name: str, others: Iterable[str]) -> None:
        rivals = {_said(each): each for each in (*others, *self.game_words)}
        if tx.aloud and (alike := dictation.sounds_like(_said(name), list(rivals))):
            tx.say("sound_alike", name=name, alike=rivals[alike])


def typed_name(typed: str) -> str:
    """As it was typed, but with capitals if it has none.

    >>> typed_name("mary jo"), typed_name("de Souza"), typed_name("J.R."), typed_name("Ana.")
    ('Mary Jo', 'de Souza', 'J.R.', 'Ana')
    """
    name = re.sub(r"(?<=\w\w)\.$", "", " ".join(typed.split()).strip('"“”!?, '))
    if len(name) > dictation.LONGEST_NAME:
        raise Refused(f"A name can be {dictation.LONGEST_NAME} characters at most.", Cause.OUT_OF_RANGE)
    if not texts(name):
        raise Refused("A name needs a word that can be said.", Cause.INVALID)
    if re.search(r"[,:;&]", name):
        raise Refused("Give just one name, with no commas or colons.", Cause.INVALID)
    our_name.check(name)
    return dictation.titled(name) if name.islower() else name


def check_free(
    name: str, players: Iterable[str], characters: Iterable[str] = (), *, for_a_character: bool = False
) -> None:
    """Lines and seats are known by name, so no two may differ only in case, accents or punctuation."""
    if same := next((each for each in players if bare(each) == bare(name)), None):
        seated = f"{same} is already at the table. Add an initial or a nickname, as in {same} B."
        raise Refused(f"{same} is a player's name. Try another." if for_a_character else seated, Cause.NAME_TAKEN)
    if same := next((each for each in characters if bare(each) == bare(name)), None):
        raise Refused(f"There is already a character called {same}. Try another.", Cause.NAME_TAKEN)


def _said(name: str) -> str:
    return next(iter(with_letters_said(name)), name)


def respelled(spelling: str, names: Sequence[str], within: float, latest: str = "") -> str:
    """Whose name has been spelled: the most like it if that is near enough, or else the `latest` to be given.

    >>> respelled("Zoe", ["Ana", "Zoey"], 0.6), respelled("Siobhan", ["Ana", "Zoey"], 0.6, latest="Ana")
    ('Zoey', 'Ana')
    """
    return dictation.sounds_like(spelling, sorted(names, key=lambda name: name != latest), within) or latest


def tell_apart(said: str, names: Iterable[str], so_far: Intent, slot: str, values: str) -> None:
    """Asks which is meant, if several people have that first name."""
    if sharing := namesakes(said, names):
        raise Unclear(f"{listed(sharing, 'or')}?", slot, values, so_far)


def renamed(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if name == old else name for name in names)


def with_short_forms(names: Mapping[str, str], parts: Callable[[str], Iterable[str]]) -> dict[str, str]:
    """Whom each name stands for, and so do its `parts` and its spoken initials, unless they could be someone else.

    >>> with_short_forms({"Annie Mae": "Ana", "Mae West": "Ben"}, str.split)
    {'Annie': 'Ana', 'West': 'Ben', 'Annie Mae': 'Ana', 'Mae West': 'Ben'}
    """
    owners: dict[str, set[str]] = {}
    for name, owner in names.items():
        for part in (*parts(name), *with_letters_said(name)):
            owners.setdefault(part, set()).add(owner)
    return {part: found.pop() for part, found in owners.items() if len(found) == 1} | dict(names)
