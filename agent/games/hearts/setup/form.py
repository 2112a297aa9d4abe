"""Hearts' set-up on the pages, and the table's form."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from agent.dialogue.buttons import Field, Option
from agent.games.hearts.setup import dealing, fields, opponent, seats, sheet_form
from agent.games.hearts.setup.draft import MOST_DUELS, DraftWorld, Progress
from agent.games.hearts.setup.sheet_form import field
from agent.games.shared import roster
from agent.games.shared.setup_form import Filling, Forms, Page
from agent.games.shared.setup_intents import Value
from agent.session.transaction import PublicTransaction
from prompts import fill, load

_PRACTICE_SEATS = 2
_SETTINGS = ("duel_count", "dice", "talk")


class HeartsForms(Forms[Progress]):
    def has_sheets(self, now: Progress) -> bool:
        return True

    def is_practice(self, now: Progress) -> bool:
        return now.practice

    def room(self, now: Progress) -> int | None:
        return _PRACTICE_SEATS if now.practice else None

    def characters(self, now: Progress) -> Mapping[str, str | None]:
        return {name: now.players.get(name) for name in now.draft.cast}

    def seated(self, tx: PublicTransaction, now: Progress, names: Sequence[str]) -> Progress:
        return seats.with_players(tx, now, names)

    def can_start(self, now: Progress) -> bool:
        return bool(now.people or now.players)

    def about(self, now: Progress, player: str) -> str:
        own = (now.draft.characters[seat] for seat in seats.of(now, player))
        return "; ".join(", with ".join(filter(None, (each.name, each.deck))) for each in own if each.name)

    def sheet(self, tx: PublicTransaction, now: Progress, player: str) -> Page:
        return sheet_form.page(tx, seats.for_everyone(tx, now), player)

    def read_sheet(self, tx: PublicTransaction, now: Progress, player: str, form: Filling) -> Progress:
        return sheet_form.read(tx, seats.for_everyone(tx, now), player, form)

    def table(self, tx: PublicTransaction, now: Progress) -> Page:
        words, draft = load("hearts/forms"), now.draft
        settings = [
            field(key, options=tuple(Option(*each) for each in words[key].items()), least=1, preset=preset)
            for key, preset in (("dice", draft.dice or "virtual"), ("talk", draft.talk))
        ]
        if now.practice:
            hint = words["practice_hint" if self.can_start(now) else "first_practice_hint"]
            return Page("A practice Duel", [*_match(now), *settings], hint, "Start the Duel")
        if not draft.duels:
            counts = tuple(Option(count, str(count)) for count in range(1, MOST_DUELS + 1))
            fewest = dealing.fewest_duels(seats.for_everyone(tx, now))
            hint = fill(words["fewest_duels"], {"count": fewest}) if fewest > 1 else words["long_evening"]
            hint = f"{hint} {words['extra_duels']}"
            settings.insert(0, field("duel_count", options=counts, least=1, preset=draft.duel_count, hint=hint))
        world = [field(key, preset=answer) for key, answer in draft.world]
        return Page("The tournament", [*world, *settings], words["table_hint"], "Start the tournament")

    def read_table(self, tx: PublicTransaction, now: Progress, form: Filling) -> Progress:
        world = now.draft.world
        asked = ["venue"] if now.practice else DraftWorld.model_fields
        world = world.but(**{key: form.words(key, partial(fields.typed, key), getattr(world, key)) for key in asked})
        now = now.drafting(world=world, **{key: form.get(key) for key in _SETTINGS if form.get(key)})
        if opponent.is_solo_duel(now):
            return _with_opponent(tx, now, form)
        for slot in (slot for slot, said in _opponent(now).items() if form.get(slot) not in (None, said)):
            form.fault(slot, "Two players duel each other. Clear this, or the second player's name.")
        return now

    def completed(self, tx: PublicTransaction, now: Progress) -> Progress:
        return dealing.completed(tx, now)


def _opponent(now: Progress) -> dict[str, str | None]:
    npc = opponent.of(now)
    said = (", ".join(filter(None, (npc.name, npc.manner))), npc.deck, npc.favourite_card) if npc else (None,) * 3
    return dict(zip(opponent.SLOTS, said, strict=False))


def _match(now: Progress) -> Iterator[Field]:
    if opponent.is_solo_duel(now):
        yield from (field(slot, preset=said) for slot, said in _opponent(now).items())
    yield field("venue", label="Where you duel", group="The match", preset=now.draft.world.venue)


def _with_opponent(tx: PublicTransaction, now: Progress, form: Filling) -> Progress:
    if all(form.get(slot) == said for slot, said in _opponent(now).items()):
        return now
    now = now.drafting(npcs=tuple(npc for npc in now.draft.npcs if npc != opponent.of(now)))
    for slot in _opponent(now):
        if words := form.words(slot, lambda typed: typed.strip(" .")):
            with form.beside(slot):
                now = opponent.take(tx, now, Value(slot=slot, text=words))
    if npc := opponent.of(now):
        form.own_words += filter(None, (npc.name, npc.manner, npc.deck, npc.favourite_card))
        with form.beside("opponent"):
            roster.check_free(roster.typed_name(npc.name), players=now.people, for_a_character=True)
    return now
