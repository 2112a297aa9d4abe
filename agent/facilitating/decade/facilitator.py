"""Decade, as the session sees it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from agent.facilitating import drafting, signs
from agent.facilitating.decade import (
    acting,
    actors,
    conversing,
    drafts,
    guests,
    moments,
    parts,
    playing,
    redealing,
    suggesting,
    timekeeping,
    vocabulary,
    wording,
)
from agent.facilitating.decade.answers import ANSWERS
from agent.facilitating.decade.orders import ORDERS, hands, midnight, sheets
from agent.facilitating.decade.own_words import OWN_WORDS
from agent.facilitating.decade.pages import PAGES
from agent.facilitating.decade.playing import Play
from agent.facilitating.decade.setup import form, interview
from agent.facilitating.decade.setup.draft import Draft, begin
from agent.facilitating.game import GAME_OVER, Forethought
from agent.facilitating.stage import NotAnAnswer, Script
from agent.llm.prompt import Prompt
from agent.storage.entries import Line
from agent.storage.table_file import validated
from agent.understanding.grammar import Phrase, grammar
from agent.understanding.matching import Vocabulary
from agent.understanding.reading import Intent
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

    def open(self, turn: Play, prepared: Draft) -> None:
        interview.start(turn, prepared)
        self._ask_or_begin(turn)

    def perform(self, turn: Play, intent: Intent) -> None:
        view, means = turn.state.view, intent.means
        signs.refuse_negatives(intent)
        if view.phase == "setup" and means != "explain":
            self._set_up(turn, intent)
        elif means in ANSWERS:
            ANSWERS[means](turn, view, intent)
        elif means == "your_turn":
            self.overhear(turn)
            conversing.answer(turn, turn.state.view)
            if not turn.reply:
                raise NotAnAnswer("")
        elif means == "me":
            turn.say("your_name")
        elif means == "declined" and intent.slots["what"] == "keep_draft":
            sheets.keep_drafts(turn, view, Intent(means="keep_draft", slots={"keep": []}))
        elif means == "declined":
            turn.say("declined")
        elif view.phase == "scene" and means in moments.NEED_THE_ADDRESS_WORD and not _meant_for_us(turn, intent):
            raise NotAnAnswer("")
        else:
            try:
                ORDERS[means](turn, view, intent)
            except NotHeld as lack:
                raise hands.refusal(turn, lack) from None
            if not turn.reply:  # It only said again what was so.
                turn.say("noted")

    def paraphrase(self, turn: Play, intent: Intent) -> str:
        return wording.paraphrase(turn, intent)

    def awaits(self, turn: Play, intent: Intent) -> bool:
        return turn.state.view.phase == "setup" or moments.awaits(turn, turn.state.view, intent)

    def draws_on_secrets(self, state: State, intent: Intent) -> bool:
        hidden = state.view.setup.cards == "virtual" and not playing.open_hands(state)
        return hidden and intent.means in ("stake", "unstake", "pay_with")

    def is_whole(self, intent: Intent) -> bool:
        open_ended = intent.means in _MAY_GO_ON or {"text", "stranger", "misheard"} & intent.slots.keys()
        return not open_ended and _NEEDS.get(intent.means) in (None, *intent.slots)

    def overhear(self, turn: Play) -> None:
        if turn.narration:
            drafts.overhear(turn, turn.state.view)
            conversing.overhear(turn, turn.state.view)
            midnight.overhear_name(turn, turn.state.view)

    def taken_back(self, turn: Play, was: State, events: list[Any]) -> list[Line]:
        return redealing.taken_back(turn, was, events)

    def patience(self, turn: Play) -> float | None:
        return conversing.patience(turn, turn.state.view)

    def lull(self, turn: Play) -> None:
        conversing.answer(turn, turn.state.view)

    def deadline(self, turn: Play) -> int | None:
        return timekeeping.deadline(turn)

    def tick(self, turn: Play) -> None:
        timekeeping.tick(turn)

    def seats(self, turn: Play) -> Mapping[str, str]:
        if turn.state.view.phase != "setup":
            return turn.state.view.seats
        # Until play begins, anyone may speak: their name may be the very thing that we got wrong.
        names = [*(interview.progress(turn).draft.names if turn.recall("setup") else ())]
        return {name: name for name in (*names, turn.heard and turn.heard.speaker) if name}

    def players(self, state: State) -> Mapping[str, str]:
        view = state.view
        return {} if view.phase == "setup" else {name: view.players[name].called for name in view.people}

    def phrases(self, state: State) -> tuple[Phrase, ...]:
        return _setup_phrases() if state.view.phase == "setup" else grammar("phrases", "decade/phrases")

    def vocabulary(self, turn: Play) -> Vocabulary:
        view = turn.state.view
        return vocabulary.vocabulary(self.seats(turn)) if view.phase == "setup" else vocabulary.vocabulary_of(view)

    def hint(self, turn: Play) -> str:
        return vocabulary.hint(turn.state.view, self.seats(turn))

    def voices(self, state: State) -> Mapping[str, str]:
        cast = load("decade/stock")["practice"]["guests"] if state.view.setup.practice else ()
        return {guest["name"]: guest["voice"] for guest in cast} | {
            name: npc.voice for name, npc in state.view.npcs.items() if npc.voice
        }

    def prompts(self, turn: Play) -> list[Prompt]:
        view = turn.state.view
        return [acting.prompt(turn, parts.part(turn, view, name)) for name in parts.ours(view)]

    def forethought(self, turn: Play) -> Forethought | None:
        return suggesting.forethought(turn, turn.state.view)

    def status(self, turn: Play) -> str:
        view = turn.state.view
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

    def _set_up(self, turn: Play, intent: Intent) -> None:
        if intent.means in ("answer", "choose"):
            interview.answer(turn, intent, self.vocabulary(turn))
        elif intent.means == "spell":
            interview.spell(turn, intent)
        elif intent.means == "avoid":
            interview.avoid(turn, intent)
        elif intent.means == "form":
            form.fill_in(turn, intent.slots)
        elif intent.means == "confer":
            drafting.confer(turn, interview.progress(turn))
            return
        elif intent.slots.get("asking"):
            return
        elif intent.means == "help":
            interview.explain(turn)
        else:
            turn.say("setup_where")
        self._ask_or_begin(turn)

    def _ask_or_begin(self, turn: Play) -> None:
        if interview.ask(turn):
            return
        before, draft = turn.state.view, interview.progress(turn).draft
        turn.note("setup", None)
        playing.give(turn, begin(draft))
        if draft.practice:
            playing.follow_up(turn)
            view = turn.state.view
            guests.introduce(turn, view)
            playing.give(
                turn, *(c.PickUp(by=name) for name in view.at_the_door), c.StartParty(by=view.host, starter=view.host)
            )
        playing.carry_on(turn, before)


def _meant_for_us(turn: Play, intent: Intent) -> bool:
    answers_us = turn.pending is not None and (turn.pending.means, turn.pending.values) == (intent.means, "text")
    return answers_us or actors.addressed(turn) or bool(turn.heard and "fact about" in turn.heard.text.lower())


@cache
def _script() -> Script:
    lines = script("lines", *(f"decade/{name}" for name in ("lines", "setup", "acting", "practice")))
    return lines | {f"paraphrases.{means}": ways for means, ways in load("decade/phrases")["paraphrases"].items()}


@cache
def _setup_phrases() -> tuple[Phrase, ...]:
    also = [phrase for phrase in grammar("phrases", "decade/phrases") if phrase.means in ("explain", "avoid")]
    return (*grammar("phrases", "decade/setup_phrases"), *also)
