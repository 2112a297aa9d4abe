"""A solo Duel's own opponent and place, which may be given at any question of its set-up."""

from agent.games.hearts.setup import match, stock
from agent.games.hearts.setup.draft import DraftNpc, Progress
from agent.games.hearts.setup.people import person, pronouns_in
from agent.games.shared.draft_fields import among
from agent.games.shared.interview import Ask, Given
from agent.games.shared.setup_intents import Value
from agent.language.dictation import titled
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from rules.game import Refused

SLOTS = ("opponent", "opponent_deck", "opponent_card", "place")
_OPEN_TO_IT = ("ready_made", "name")  # Elsewhere, "in" and "on" are as likely to belong to a deck or a card.


def of(now: Progress) -> DraftNpc | None:
    return next((npc for npc in now.draft.npcs if npc.role == "rival"), None)


def is_solo_duel(now: Progress) -> bool:
    return now.practice and now.guided and len(now.draft.characters) == 1


def is_due(now: Progress, ask: Ask) -> bool:
    """Only of a player who has begun to make things up."""
    inventing = bool(now.own or now.draft.world.venue) or "own_opponent" in now.settled
    return is_solo_duel(now) and inventing and not of(now) and "opponent" not in now.settled


def more_is_due(now: Progress, ask: Ask) -> bool:
    npc = of(now)
    return bool(is_solo_duel(now) and npc and not (npc.deck and now.draft.world.venue)) and "match" not in now.settled


def question(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    if not (npc := of(now)):
        return tx.line("ask_opponent_there" if now.draft.world.venue else "ask_opponent")
    lacking = "venue" if npc.deck else "deck" if now.draft.world.venue else "both"
    return tx.line(f"ask_match_{lacking}", name=npc.name)


def picked(now: Progress, ask: Ask, words: str) -> tuple[tuple[Value, ...], str]:
    """At a question about something else, and with the words that are left over for it."""
    if not (now.practice and now.guided and ask.question in _OPEN_TO_IT):
        return (), words
    found = match.match_in(words)
    values = _values(found) if is_solo_duel(now) else _values(match.Match(place=found.place))
    if not values and is_solo_duel(now) and found.wants_one:
        values = (Value(slot="opponent", text=""),)
    return (values, found.rest) if values else ((), words)


def read(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    npc = of(now)
    if answer.choice:
        if answer.choice in ("yes", "own") and not npc:
            raise NotAnAnswer(tx.line("need_opponent").text)
        return now.settle(answer.question)
    found = match.match_in(answer.text, asked="opponent" if not npc else "place" if npc.deck else "deck")
    if npc:  # We know who, so anything else about them is more of their manner.
        now, found.opponent = _amended(now, manner=", ".join(filter(None, (npc.manner, found.opponent)))), ""
    if answer.text.endswith("?") or not (values := _values(found)):
        raise NotAnAnswer(tx.line("not_an_answer", question=question(tx, now, answer).text).text)
    for value in values:
        now = take(tx, now, value)
    return now.settle("match") if npc else now


def take(tx: PublicTransaction, now: Progress, value: Value) -> Progress:
    """One of `SLOTS`. What was heard is said back as the Duel opens."""
    text = value.text
    if value.slot == "place":
        return now.drafting(world=now.draft.world.but(venue=_uncapitalised(text)))
    if value.slot == "opponent":
        return _with_opponent(tx, now, text) if text else now.settle("own_opponent")
    if not of(now):
        now = now.drafting(npcs=(*now.draft.npcs, DraftNpc(name=stock.unnamed("rival"), role="rival")))
    if value.slot == "opponent_card":
        return _amended(now, favourite_card=titled(text))
    return _amended(now, deck=_uncapitalised(text))


def _with_opponent(tx: PublicTransaction, now: Progress, words: str) -> Progress:
    name, manner = person(words)
    name, old = name or stock.unnamed("rival"), of(now)
    if among(name, list(now.players)):
        raise Refused(f"{name} is your own duellist. Try another name.", Cause.NAME_TAKEN)
    npc = (old or DraftNpc(name=name)).but(
        name=name, role="rival", manner=_uncapitalised(manner) or None, pronouns=pronouns_in(words) or None
    )
    return now.drafting(npcs=(*(each for each in now.draft.npcs if each is not old), npc)).but(last_named=name)


def _amended(now: Progress, **changes: object) -> Progress:
    return now.drafting(npcs=tuple(npc.but(**changes) if npc is of(now) else npc for npc in now.draft.npcs))


def _values(found: match.Match) -> tuple[Value, ...]:
    said = (found.opponent, found.deck, found.card, found.place)
    return tuple(Value(slot=slot, text=text) for slot, text in zip(SLOTS, said, strict=True) if texts(text))


def _uncapitalised(words: str) -> str:
    """A sentence's capital is no part of a description, but a name's is."""
    first, _, rest = words.partition(" ")
    common = first in ("A", "An", "The", "My", "Some") or (rest and rest.islower())
    return words[:1].lower() + words[1:] if common else words
