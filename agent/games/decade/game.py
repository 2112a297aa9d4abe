"""Decade, as the session sees it."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from agent.dialogue.buttons import Button
from agent.dialogue.intent import Intent, handlers_in
from agent.games.api import GAME_OVER, BackgroundWork, Game
from agent.games.decade import (
    board,
    buttons,
    claim_advice,
    deadlines,
    execution,
    moments,
    notes,
    npc_context,
    npc_speech,
    npc_turns,
    overheard_facts,
    undone_draws,
    vocabulary,
    waiting,
    waiting_line,
    who_acts,
    wording,
)
from agent.games.decade import intents as i
from agent.games.decade.handlers import (
    challenges,
    claims,
    consent,
    going_on,
    hands,
    host,
    ideas,
    midnight,
    narration,
    people,
    queries,
    resolutions,
    rewording,
    scenes,
    settings,
    sheets,
    story,
    talk,
)
from agent.games.decade.intents import Play
from agent.games.decade.judge import model_grades
from agent.games.decade.keepsake.chronicle import chronicle
from agent.games.decade.redaction import REDACTION
from agent.games.decade.setup import answers
from agent.games.decade.setup.draft import Draft
from agent.games.decade.setup.interview import INTERVIEW, start
from agent.games.decade.story import story_of
from agent.games.extras import ModelTest, Theme, WantedModels
from agent.games.shared import our_name
from agent.games.shared.keepsake.book import Book
from agent.games.shared.keepsake.steps import Step
from agent.games.shared.story import notes as story_notes
from agent.games.shared.story import weights, writing
from agent.importers.table_file import validated
from agent.language.matcher import Vocabulary
from agent.llm.prompt import Prompt
from agent.refusals import NotAnAnswer
from agent.session.history import Past
from agent.session.memory import keys_in
from agent.storage.entries import Entry, Line
from prompts import load
from rules.decade import RULES
from rules.decade.cards import MOST_PLAYERS, named
from rules.decade.state import THE_HOUR, State, clock
from rules.game import Refused


class Decade(Game[State]):
    name = "decade"
    author = "Jessica Hammer"
    rules = RULES
    interview = INTERVIEW
    memory = (*keys_in(notes), *keys_in(story_notes))
    redaction = REDACTION
    unprinted_lines = ("open_hand",)  # Said aloud at some tables, but a hand all the same.
    reserved_phrase = "Facilitator, challenge!"
    handlers = handlers_in(
        scenes,
        challenges,
        hands,
        claims,
        consent,
        midnight,
        resolutions,
        sheets,
        rewording,
        going_on,
        host,
        settings,
        talk,
        queries,
        people,
        ideas,
        story,
        narration,
    )
    setup_handlers = handlers_in(answers, queries.explain)
    line_files = ("lines", "setup", "acting", "practice")

    def prepare(self, table: dict[str, Any], mode: str | None, folder: Path) -> Draft:
        our_name.check_table(draft := validated(Draft, table))
        return draft

    def open(self, tx: Play, prepared: Draft) -> None:
        start(tx, prepared)

    def carry_out(self, tx: Play, intent: Intent) -> None:
        view = tx.state.view
        if isinstance(intent, i.Action) and intent.is_story(tx, view):
            raise NotAnAnswer("")
        if view.phase == "scene":
            weights.weigh(tx)
        held, given = moments.hold(tx, view), len(tx.commands)
        try:
            super().carry_out(tx, intent)
            if held and not isinstance(intent, i.GoOn):
                moments.check_not_cutting(tx, view, held, tx.commands[given:])
        except Refused as refused:
            raise hands.refusal(tx, intent, refused) from None
        if moments.call(tx) and i.Challenge.asked(tx):  # Whatever this was, the bid is still wanted.
            tx.aside = True
        if not (tx.reply or intent.informs or view.phase == "setup"):  # It only said again what was so.
            tx.say("noted")

    def play_buttons(self, tx: Play, player: str | None) -> Iterator[Button]:
        return buttons.offered(tx, player)

    def awaited(self, tx: Play) -> list[str]:
        view = tx.state.view
        names = (*waiting.to_speak(tx, view), *waiting_line.awaited(tx, view).players)
        return [name for name in dict.fromkeys(names) if name in view.people]

    def latecomer(self, tx: Play, name: str) -> Intent | None:
        view = tx.state.view
        has_room = view.phase != "over" and len(view.seated) < MOST_PLAYERS
        return i.NewPlayer(text=name) if has_room else None

    def people(self, tx: Play) -> list[str]:
        """One who has stepped away keeps their seat, and comes back by it."""
        view = tx.state.view
        return [name for name in view.seated if not view.players[name].simulated] or super().people(tx)

    def rewording(self, tx: Play, entry: Entry, player: str | None) -> Button | None:
        return rewording.button(tx.state.view, entry, player)

    def display(self, tx: Play, player: str | None) -> dict[str, Any]:
        return board.display(tx, player)

    def hides_hands(self, state: State) -> bool:
        return state.view.setup.cards == "virtual" and not execution.open_hands(state)

    def holds_secret(self, state: State, player: str) -> bool:
        return self.hides_hands(state) and player in state.view.players and state.view.players[player].hand > 0

    def on_stage(self, state: State) -> Collection[str]:
        view = state.view
        if view.phase != "scene" or not view.scene or view.motion:
            return ()
        if view.challenge:
            return [name for name in (view.challenge.by, view.challenge.defender) if name]
        return *view.scene.guests, *filter(None, view.scene.npcs.values())

    def is_acting(self, tx: Play) -> bool:
        view = tx.state.view
        return view.phase == "scene" and not (view.challenge or view.motion)

    def is_watching(self, tx: Play) -> bool:
        return who_acts.speaker(tx, view := tx.state.view) in waiting.able_to(view, "play_npc")

    def in_conversation(self, tx: Play) -> Collection[str]:
        lately = [moment.speaker for moment in tx.story(2)]
        return [name for name in npc_context.ours(tx.state.view) if name in lately]

    def calls_on_us(self, tx: Play, line: str) -> bool:
        return bool(npc_turns.called_in(tx.state.view, line))

    def overhear(self, tx: Play) -> None:
        talk.overhear(tx)
        if tx.state.view.phase == "scene":
            weights.weigh(tx)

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

    def names(self, state: State) -> Mapping[str, str]:
        return state.view.seats

    def players(self, state: State) -> Mapping[str, str]:
        view = state.view
        return {} if view.phase == "setup" else {name: view.players[name].called for name in view.people}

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
        return [npc_speech.prompt(tx, npc_context.role(tx, view, name)) for name in npc_context.ours(view)]

    def background_work(self, tx: Play) -> list[BackgroundWork]:
        view = tx.state.view
        pressing = *overheard_facts.background_work(tx, view), claim_advice.background_work(tx, view)
        return [*filter(None, pressing), *writing.background_work(tx, story_of)]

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

    def theme(self) -> Theme:
        from agent.games.decade.theme import THEME  # Only now, since it loads the library that prints the kit.

        return THEME

    def book(self, steps: list[Step[Any]], name: str, past: Past) -> Book:
        return chronicle(steps, name, past)

    def how_far(self, state: State) -> str:
        return f"Year {state.view.year} of {state.view.setup.years}, {state.view.date}"

    printable = "Decade's deck and sheets"

    def pdf(self, state: State | None, players: int) -> bytes:
        from agent.games.decade.kit.kit_file import kit_pdf

        return kit_pdf(state.view if state else None, players)

    def models(self) -> WantedModels:
        return {**overheard_facts.MODELS, **claim_advice.MODELS}

    def model_test(self) -> ModelTest:
        return ModelTest(**load("decade/model_test"), judging=model_grades.JUDGING_TEST)


GAME = Decade()
