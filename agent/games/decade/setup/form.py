"""The whole interview as one form."""

from collections.abc import Iterator, Mapping
from typing import Any

from agent.dialogue.buttons import Button, Field, menu
from agent.games.decade.setup import interview, premises
from agent.games.decade.setup.draft import Draft, DraftPremise
from agent.games.shared import safety
from agent.games.shared.draft_fields import keep
from agent.games.shared.setup_intents import FillIn
from agent.importers.table_file import validated
from agent.session.transaction import PublicTransaction
from rules.decade.cards import MIXES
from rules.game import Refused

_PREMISE = {"who": "Or your own: who you are", "how": "How you met", "where": "Where you gather", "year": "The year"}
_MINUTES = (20, 30, 45, 60)


def offer(tx: PublicTransaction) -> Iterator[Button]:
    if tx.recall("setup") and ((now := interview.progress(tx)).guided or not now.draft.players):
        hint = "List the players in the order that they sit. The first is the Host."
        fields = tuple(_fields(now.draft))
        yield Button("Start the game", "The form is filled in.", FillIn(), fields, look="form", hint=hint)


def _fields(draft: Draft) -> Iterator[Field]:
    for seat in range(draft.most_players):
        yield Field(f"name{seat}", f"Player {seat + 1}", least=0, group="The players")
    if not draft.practice:
        titles = {at: each["title"][0].upper() + each["title"][1:] for at, each in enumerate(premises.samples())}
        yield menu("sample", "A ready-made one", titles, preset=0, group="The Premise")
        yield from (Field(key, label, least=0, group="The Premise") for key, label in _PREMISE.items())
        cards = {"virtual": "Dealt for us", "physical": "A printed deck"}
        yield menu("cards", "Cards", cards, preset=draft.cards or "virtual", group="The table")
        mixes = {name: name.capitalize() for name in MIXES}
        named = next((name for name, mix in MIXES.items() if draft.mix in (None, mix)), "")
        yield menu("mix", "Mix", mixes if named else {"": "Your own"} | mixes, preset=named, group="The table")
        minutes = {each: f"{each} minutes" for each in sorted({*_MINUTES, draft.minutes})}
        yield menu("minutes", "The hour lasts", minutes, preset=draft.minutes, group="The table")
    yield Field("avoid", "Topics to keep out", least=0, group="The table")


def fill_in(tx: PublicTransaction, answers: Mapping[str, Any]) -> None:
    draft = interview.progress(tx).draft
    if not (names := [name for key, name in answers.items() if key.startswith("name")] or draft.names):
        raise Refused("Name at least one player.")
    table = draft.model_dump(mode="json", exclude_none=True) | {
        "players": [{"name": name} for name in names],
        "host": names[0],
        "avoid": safety.add_from_form(tx, answers.get("avoid", "")),
        **{key: answers[key] for key in ("cards", "mix", "minutes") if answers.get(key)},
    }
    if not draft.practice:
        table["premise"] = _premise(draft.premise, answers)
    try:
        keep(tx, interview.Progress(draft=validated(Draft, table), guided=False))
    except ValueError as fault:
        raise Refused(str(fault)) from None


def _premise(dictated: DraftPremise, answers: Mapping[str, Any]) -> dict[str, Any]:
    """Parts that their own lacks are asked for. A year alone moves the ready-made one."""
    own = dictated.model_dump(exclude_none=True) | {key: answers[key] for key in _PREMISE if key in answers}
    return own if own.keys() - {"year"} else premises.samples()[answers["sample"]]["premise"] | own
