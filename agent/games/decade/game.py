"""Decade, as the session sees it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from agent.dialogue import signs
from agent.dialogue.reading import Intent
from agent.games.api import GAME_OVER, BackgroundWork
from agent.games.decade import (
    awaited_intents,
    claim_advice,
    deadlines,
    execution,
    npc_context,
    npc_speech,
    npc_turns,
    overheard_facts,
    simulated_guests,
    undone_draws,
    vocabulary,
    who_acts,
    wording,
)
from agent.games.decade.execution import Play
from agent.games.decade.handlers import ORDERS, hands, midnight, sheets
from agent.games.decade.handlers.queries import ANSWERS
from agent.games.decade.own_words import OWN_WORDS
from agent.games.decade.pages import PAGES
from agent.games.decade.setup import form, interview
from agent.games.decade.setup.draft import Draft, begin
from agent.games.shared import draft_fields
from agent.importers.table_file import validated
from agent.language.grammar import Phrase, grammar
from agent.language.matcher import Vocabulary
from agent.llm.prompt import Prompt
from agent.session.transaction import NotAnAnswer, Script
from agent.storage.entries import Line
from prompts import load, script
from rules.decade import RULES
from rules.decade import commands as c
from rules.decade.cards import NotHeld, named
from rules.decade.state import THE_HOUR, State, clock

# Each of these may be followed by more in the same breath: another card, a name, or a bid.
_MAY_GO_ON = (
    "stake",
    "invite",
    "claim",
    "discard",
    "swap",
    "thin",
    "pay_with",
    "keep_draft",
    "set_mix",
    "object",
    "join",
)
_NEEDS = {"challenge": "bid", "counter": "bid", "pledge": "count", "start_party": "starter"}


class Decade:
    name = "decade"
    rules = RULES
    pages = PAGES
    own_words = OWN_WORDS
    triggers = ""
    has_claims = True
    reserved_phrase = "Facilitator, challenge!"
    waits: tuple[str, ...] = ("stake", "join", "yield", "make_claim", "second", "declare_kiss", "pledge")

    @property
    def script(self) -> Script:
        return _script()

    def prepare(self, table: dict[str, Any], mode: str | None, folder: Path) -> Draft:
        return validated(Draft, table)

    def doubts(self, prepared: Draft) -> list[str]:
        return []

    def open(self, tx: Play, prepared: Draft) -> None:
        interview.start(tx, prepared)
        self._ask_or_begin(tx)

    def perform(self, tx: Play, intent: Intent) -> None:
        view, means = tx.state.view, intent.means
        signs.refuse_negatives(intent)
        if view.phase == "setup" and means != "explain":
            self._set_up(tx, intent)
        elif means in ANSWERS:
            ANSWERS[means](tx, view, intent)
        elif means == "your_turn":
            self.overhear(tx)
            npc_turns.answer(tx, tx.state.view)
            if not tx.reply:
                raise NotAnAnswer("")
        elif means == "me":
            tx.say("your_name")
        elif means == "declined" and intent.slots["what"] == "keep_draft":
            sheets.keep_drafts(tx, view, Intent(means="keep_draft", slots={"keep": []}))
        elif means == "declined":
            tx.say("declined")
        elif view.phase == "scene" and means in awaited_intents.NEED_THE_ADDRESS_WORD and not _meant_for_us(tx, intent):
            raise NotAnAnswer("")
        else:
            try:
                ORDERS[means](tx, view, intent)
            except NotHeld as lack:
                raise hands.refusal(tx, lack) from None
            if not tx.reply:  # It only said again what was so.
                tx.say("noted")

    def paraphrase(self, tx: Play, intent: Intent) -> str:
        return wording.paraphrase(tx, intent)

    def awaits(self, tx: Play, intent: Intent) -> bool:
        return tx.state.view.phase == "setup" or awaited_intents.awaits(tx, tx.state.view, intent)

    def draws_on_secrets(self, state: State, intent: Intent) -> bool:
        hidden = state.view.setup.cards == "virtual" and not execution.open_hands(state)
        return hidden and intent.means in ("stake", "unstake", "pay_with")

    def is_whole(self, intent: Intent) -> bool:
        open_ended = intent.means in _MAY_GO_ON or {"text", "stranger", "misheard"} & intent.slots.keys()
        return not open_ended and _NEEDS.get(intent.means) in (None, *intent.slots)

    def overhear(self, tx: Play) -> None:
        if tx.narration:
            overheard_facts.overhear(tx, tx.state.view)
            npc_turns.overhear(tx, tx.state.view)
            midnight.overhear_name(tx, tx.state.view)

    def taken_back(self, tx: Play, was: State, events: list[Any]) -> list[Line]:
        return undone_draws.taken_back(tx, was, events)

    def lull_after(self, tx: Play) -> float | None:
        return npc_turns.lull_after(tx, tx.state.view)

    def lull(self, tx: Play) -> None:
        npc_turns.answer(tx, tx.state.view)

    def deadline(self, tx: Play) -> int | None:
        return deadlines.deadline(tx)

    def tick(self, tx: Play) -> None:
        deadlines.tick(tx)

    def seats(self, tx: Play) -> Mapping[str, str]:
        if tx.state.view.phase != "setup":
            return tx.state.view.seats
        # Until play begins, anyone may speak: their name may be the very thing that we got wrong.
        names = [*(interview.progress(tx).draft.names if tx.recall("setup") else ())]
        return {name: name for name in (*names, tx.heard and tx.heard.speaker) if name}

    def players(self, state: State) -> Mapping[str, str]:
        view = state.view
        return {} if view.phase == "setup" else {name: view.players[name].called for name in view.people}

    def phrases(self, state: State) -> tuple[Phrase, ...]:
        return _setup_phrases() if state.view.phase == "setup" else grammar("phrases", "decade/phrases")

    def vocabulary(self, tx: Play) -> Vocabulary:
        view = tx.state.view
        return vocabulary.vocabulary(self.seats(tx)) if view.phase == "setup" else vocabulary.vocabulary_of(view)

    def hint(self, tx: Play) -> str:
        return vocabulary.hint(tx.state.view, self.seats(tx))

    def voices(self, state: State) -> Mapping[str, str]:
        cast = load("decade/stock")["practice"]["guests"] if state.view.setup.practice else ()
        return {guest["name"]: guest["voice"] for guest in cast} | {
            name: npc.voice for name, npc in state.view.npcs.items() if npc.voice
        }

    def prompts(self, tx: Play) -> list[Prompt]:
        view = tx.state.view
        return [npc_speech.prompt(tx, npc_context.part(tx, view, name)) for name in npc_context.ours(view)]

    def background_work(self, tx: Play) -> BackgroundWork | None:
        return claim_advice.background_work(tx, tx.state.view)

    def status(self, tx: Play) -> str:
        view = tx.state.view
        if view.phase in ("setup", "over"):
            return "Setting up" if view.phase == "setup" else GAME_OVER
        now = {
            "party": f"{view.turn}'s Scene",
            "scene": f"Scene until {clock(view.scene.ends if view.scene else 0)}",
            "resolutions": f"Resolutions: {wording.points(view, view.present)}",
        }.get(view.phase, view.phase.capitalize())
        stakes = "; ".join(f"{name}: {named(player.stake)}" for name, player in view.players.items() if player.stake)
        when = f"{view.date} {clock(view.seconds)}" if view.phase in THE_HOUR else f"Year {view.year}, {view.date}"
        return " | ".join([when, now, stakes or f"Hands: {wording.hands(view, view.present)}"])

    def _set_up(self, tx: Play, intent: Intent) -> None:
        if intent.means in ("answer", "choose"):
            interview.answer(tx, intent, self.vocabulary(tx))
        elif intent.means == "spell":
            interview.spell(tx, intent)
        elif intent.means == "avoid":
            interview.avoid(tx, intent)
        elif intent.means == "form":
            form.fill_in(tx, intent.slots)
        elif intent.means == "confer":
            draft_fields.confer(tx, interview.progress(tx))
            return
        elif intent.slots.get("asking"):
            return
        elif intent.means == "help":
            interview.explain(tx)
        else:
            tx.say("setup_where")
        self._ask_or_begin(tx)

    def _ask_or_begin(self, tx: Play) -> None:
        if interview.ask(tx):
            return
        before, draft = tx.state.view, interview.progress(tx).draft
        tx.note("setup", None)
        execution.give(tx, begin(draft))
        if draft.practice:
            execution.follow_up(tx)
            view = tx.state.view
            simulated_guests.introduce(tx, view)
            execution.give(
                tx, *(c.PickUp(by=name) for name in view.at_the_door), c.StartParty(by=view.host, starter=view.host)
            )
        execution.carry_on(tx, before)


def _meant_for_us(tx: Play, intent: Intent) -> bool:
    answers_us = tx.pending is not None and (tx.pending.means, tx.pending.values) == (intent.means, "text")
    return answers_us or who_acts.addressed(tx) or bool(tx.heard and "fact about" in tx.heard.text.lower())


@cache
def _script() -> Script:
    lines = script("lines", *(f"decade/{name}" for name in ("lines", "setup", "acting", "practice")))
    return lines | {f"paraphrases.{means}": ways for means, ways in load("decade/phrases")["paraphrases"].items()}


@cache
def _setup_phrases() -> tuple[Phrase, ...]:
    also = [phrase for phrase in grammar("phrases", "decade/phrases") if phrase.means in ("explain", "avoid")]
    return (*grammar("phrases", "decade/setup_phrases"), *also)
