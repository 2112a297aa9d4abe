"""Decade's set-up forms."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from agent.dialogue.buttons import Field, Option, choice
from agent.games.decade.setup import premises
from agent.games.decade.setup.draft import MOST_PRACTISING, DraftPlayer, DraftPremise, Progress
from agent.games.decade.vocabulary import vocabulary
from agent.games.shared import roster
from agent.games.shared.setup_form import Filling, Forms, Page, worded
from agent.language.values import read_value
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from prompts import load
from rules.decade.arrival import check_setup
from rules.decade.cards import MIXES, Emotion
from rules.decade.sheet import Setup
from rules.game import Refused

_MINUTES = (20, 30, 45, 60)
_SETTINGS = ("cards", "hands", "method")
_TOLD = ("who", "how", "where")
_field = partial(worded, "decade/forms")


class DecadeForms(Forms[Progress]):
    def has_sheets(self, now: Progress) -> bool:
        return not now.draft.practice  # Its characters are ready-made.

    def is_practice(self, now: Progress) -> bool:
        return now.draft.practice

    def room(self, now: Progress) -> int | None:
        return MOST_PRACTISING if now.draft.practice else None

    def characters(self, now: Progress) -> Mapping[str, str | None]:
        return {each.character: each.name for each in now.draft.players if each.character}

    def seated(self, tx: PublicTransaction, now: Progress, names: Sequence[str]) -> Progress:
        host = now.draft.host if now.host in names else None
        return now.with_players(names).drafting(host=host)

    def about(self, now: Progress, player: str) -> str:
        character = _sheet(now, player).character
        return ", ".join(filter(None, (character and f"as {character}", "the Host" * (player == now.host))))

    def sheet(self, tx: PublicTransaction, now: Progress, player: str) -> Page:
        hint = load("decade/forms")["sheet_hint"]
        return Page(f"{player}'s character", [_field("character", preset=_sheet(now, player).character)], hint)

    def read_sheet(self, tx: PublicTransaction, now: Progress, player: str, form: Filling) -> Progress:
        def free(typed: str) -> str:
            characters = [name for name, whose in self.characters(now).items() if whose != player]
            others = [name for name in now.people if name != player]
            roster.check_free(name := roster.typed_name(typed), others, characters, for_a_character=True)
            return name

        new = _sheet(now, player).but(character=form.words("character", free, _sheet(now, player).character))
        return now.drafting(players=tuple(new if each.name == player else each for each in now.draft.players))

    def table(self, tx: PublicTransaction, now: Progress) -> Page:
        words = load("decade/forms")
        if now.draft.practice:
            return Page("A practice party", hint=words["practice_hint"], label="Start the practice")
        return Page("The party", [*_premise(tx, now), *_seats(now), *_settings(now)], words["table_hint"])

    def read_table(self, tx: PublicTransaction, now: Progress, form: Filling) -> Progress:
        if now.draft.practice:
            return now
        chosen = {key: form.get(key) for key in (*_SETTINGS, "minutes") if form.get(key)}
        named = MIXES.get(form.get("mix"))
        changed = form.get("custom") != _custom(now) or not named  # Choosing a named mix sets their old one aside.
        mix = (form.words("custom", _mix) if changed else None) or (named and dict(named)) or now.draft.mix
        host = form.get("host") if form.get("host") in now.people else now.draft.host
        now = now.with_players(_order(now, form))
        return now.then(premise=_read_premise(now, form), mix=mix, host=host, **chosen)

    def completed(self, tx: PublicTransaction, now: Progress) -> Progress:
        premise = now.draft.premise
        if premise.missing and not now.draft.practice:
            premise = premises.finished(premise, tx.chance("premise", 0), now.offered, tx.avoid)
            tx.say("premise", **dict(premise))
        return now.then(premise=premise, host=now.host or now.people[0])


def _sheet(now: Progress, player: str) -> DraftPlayer:
    return now.draft.players[now.people.index(player)]


def _options(key: str) -> tuple[Option, ...]:
    return tuple(Option(value, *said) for value, said in load("decade/forms")[key].items())


# The Premise


def _premise(tx: PublicTransaction, now: Progress) -> Iterator[Field]:
    own, samples = now.draft.premise, premises.samples(tx.avoid)
    options = tuple(Option(each["title"], each["title"][0].upper() + each["title"][1:]) for each in samples)
    sample = next((each["title"] for each in samples if each["premise"] == dict(own)), None)
    yield _field("sample", options=(Option(None, "None"), *options), least=1, preset=sample)
    yield from (_field(part, preset=str(said) if said and not sample else None) for part, said in own)


def _read_premise(now: Progress, form: Filling) -> DraftPremise:
    old = now.draft.premise
    typed: dict[str, Any] = {
        part: form.words(part, partial(premises.words, part, typed=True), getattr(old, part)) for part in _TOLD
    }
    typed["year"] = form.words("year", _year)
    sample: dict[str, Any] = next(
        (each["premise"] for each in premises.samples() if each["title"] == form.get("sample")), {}
    )
    # A sample takes the place of whatever was left as it stood.
    kept = {part: said for part, said in typed.items() if said and not (sample and said == getattr(old, part))}
    return DraftPremise(**sample | kept)


def _year(typed: str) -> int:
    if not (year := premises.year(typed)):
        raise Refused("Give a year, such as 1996.", Cause.INVALID)
    return year


# The seats


def _seats(now: Progress) -> Iterator[Field]:
    if len(now.people) > 1:
        host = _field("host", preset=now.host or now.people[0], least=1)
        yield replace(host, options=choice("host", "", now.people).options)
    for seat, name in enumerate(now.people if len(now.people) > 2 else ()):  # Two can sit only one way.
        hint = "" if seat else "Then go round to the left."
        yield choice(f"seat{seat}", f"Seat {seat + 1}", now.people, group="Who sits where", preset=name, hint=hint)


def _order(now: Progress, form: Filling) -> list[str]:
    order: dict[str, int] = {}
    for seat in range(len(now.people)):
        if (name := form.get(f"seat{seat}")) in order:
            form.fault(f"seat{seat}", f"{name} is already in seat {order[name] + 1}.")
        elif name in now.people:
            order[name] = seat
    return list(dict.fromkeys([*order, *now.people]))


# The cards and the clock


def _custom(now: Progress) -> str | None:
    mix = now.draft.mix
    if not mix or mix in MIXES.values():
        return None
    return ", ".join(f"{copies} {emotion}" for emotion, copies in mix.items() if copies)


def _settings(now: Progress) -> Iterator[Field]:
    draft, usual = now.draft, Setup()
    named = next((name for name, mix in MIXES.items() if mix == (draft.mix or usual.mix)), None)
    yield _field("mix", options=_options("mix"), preset=named, least=int(bool(named)))
    yield _field("custom", preset=_custom(now))
    for key in _SETTINGS if len(now.people) != 1 else _SETTINGS[:1]:
        yield _field(key, options=_options(key), least=1, preset=getattr(draft, key) or getattr(usual, key))
    minutes = tuple(Option(each, f"{each} minutes") for each in sorted({*_MINUTES, draft.minutes}))
    yield _field("minutes", options=minutes, least=1, preset=draft.minutes)


def _mix(typed: str) -> dict[Emotion, int]:
    if not (cards := read_value(typed, "emotion+", vocabulary({}))):
        raise Refused("Give a number and an emotion each time, as in: 3 Love, 2 Anger, 1 Pity.", Cause.INVALID)
    check_setup(Setup(mix=(mix := dict(Counter(map(Emotion, cards))))))
    return mix
