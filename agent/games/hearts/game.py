"""Hearts, as the session sees it."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from agent.dialogue.buttons import Button
from agent.dialogue.common_intents import Declined
from agent.dialogue.intent import Intent, handlers_in
from agent.games.api import GAME_OVER, BackgroundWork, Game, Recording
from agent.games.extras import ModelTest, Theme, WantedModels
from agent.games.hearts import (
    as_told,
    board,
    buttons,
    interruptions,
    move_offers,
    newcomers,
    notes,
    npc_speech,
    open_questions,
    scenes,
    turns,
    who_acts,
    wording,
)
from agent.games.hearts import intents as i
from agent.games.hearts.first_names import on_first_name_terms
from agent.games.hearts.handlers import field_notes, moves, narration, queries, story, table_changes
from agent.games.hearts.keepsake.episode_guide import episode_guide
from agent.games.hearts.page_wording import naming_buttons
from agent.games.hearts.redaction import REDACTION
from agent.games.hearts.setup import answers, checks, corrections
from agent.games.hearts.setup.draft import Draft
from agent.games.hearts.setup.interview import INTERVIEW, start
from agent.games.hearts.story import story_of
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.shared import setup_reading
from agent.games.shared.keepsake.book import Book
from agent.games.shared.keepsake.steps import Step
from agent.games.shared.story import notes as story_notes
from agent.games.shared.story import weights, writing
from agent.games.shared.story.intents import Retell
from agent.importers.table_file import validated
from agent.language.matcher import Vocabulary
from agent.llm.prompt import Prompt
from agent.session.history import Past
from agent.session.memory import keys_in
from agent.session.transaction import Improvisation, Transaction
from agent.storage.entries import Line
from prompts import fill, load
from rules.hearts import RULES
from rules.hearts.events import Announced
from rules.hearts.state import State


class Hearts(Game[State]):
    name = "hearts"
    title = "These Cards Have Hearts"
    author = "Rosie Tourmaline"
    rules = RULES
    interview = INTERVIEW
    memory = (*keys_in(notes), *keys_in(story_notes))
    redaction = REDACTION
    handlers = handlers_in(moves, table_changes, field_notes, queries, story, narration, newcomers)
    setup_handlers = handlers_in(corrections, answers)
    setup_phrases = "hearts/setup_phrases"
    line_files = ("lines", "setup", "story", "tournament", "secrets", "storyteller")

    def prepare(self, table: dict[str, Any], mode: str | None, folder: Path) -> tuple[Draft, bool]:
        draft = validated(Draft, table)
        practice = mode == "duel" if mode else len(draft.duels) == 1
        return checks.checked(draft, folder, practice=practice), practice

    def doubts(self, prepared: tuple[Draft, bool]) -> list[str]:
        return prepared[0].doubts

    def recordings(self, prepared: tuple[Draft, bool]) -> list[Recording]:
        return [
            Recording(f"characters, entry {at}", each.player or each.name, each.voice)
            for at, each in enumerate(prepared[0].characters, 1)
            if each.voice
        ]

    def open(self, tx: Transaction[State], prepared: tuple[Draft, bool]) -> None:
        with on_first_name_terms(tx), naming_buttons(tx):
            start(tx, prepared[0], practice=prepared[1])

    def perform(self, tx: Transaction[State], intent: Intent) -> None:
        with on_first_name_terms(tx), naming_buttons(tx):
            super().perform(tx, intent)

    def carry_out(self, tx: Transaction[State], intent: Intent) -> None:
        view = tx.state.view
        if view.phase == "setup":
            super().carry_out(tx, intent)
            return
        weights.weigh(tx)
        interruptions.wait_for_owner(tx, view, intent)
        if not (intent.informs or isinstance(intent, i.FieldNote | Retell)):
            turns.take_notes(tx, view)
        asked = intent.asked_about if isinstance(intent, Declined) else None
        if isinstance(asked, i.Declaration) and asked.narrated and view.npc_duellist:
            intent = i.Done()  # A move that is turned down leaves an ordinary turn, which an NPC answers.
        if not interruptions.passes_by(intent):
            interruptions.end_moment(tx, view, intent)
        if intent.informs or isinstance(intent, i.FieldNote):
            self._handlers(tx.state)[type(intent)](tx, as_told.view(tx, view), intent)
        else:
            super().carry_out(tx, intent)
        interruptions.carry_on(tx, tx.state.view)
        open_questions.keep(tx, view)

    def play_buttons(self, tx: Transaction[State], player: str | None) -> Iterator[Button]:
        return buttons.offered(self, tx, player)

    def awaited(self, tx: Transaction[State]) -> list[str]:
        return buttons.awaited(tx)

    def latecomer(self, tx: Transaction[State], name: str) -> Intent | None:
        return None if tx.recall(notes.ENDED) else i.Join(text=name, exact=True)

    def display(self, tx: Transaction[State], player: str | None) -> dict[str, Any]:
        return board.display(tx, player)

    def on_stage(self, state: State) -> Collection[str]:
        view = state.view
        return [sheet.player for sheet in view.present if view.duel and sheet.name in view.duel.between]

    def is_watching(self, tx: Transaction[State]) -> bool:
        duel = tx.state.view.duel
        return bool(duel and set(duel.between).isdisjoint(who_acts.candidates(tx, tx.state.view)))

    def is_acting(self, tx: Transaction[State]) -> bool:
        duel = tx.state.view.duel
        speaking = notes.floor_holder(tx) or notes.epilogue_player(tx) or scenes.partner(tx)
        if not (duel and duel.awaited):
            return bool(duel or speaking)
        return duel.awaited.by not in who_acts.candidates(tx, tx.state.view)

    def in_conversation(self, tx: Transaction[State]) -> Collection[str]:
        opponent = tx.state.view.npc_duellist
        return [name for name in (opponent and opponent.name, scenes.partner(tx), notes.epilogue_player(tx)) if name]

    def calls_on_us(self, tx: Transaction[State], line: str) -> bool:
        view = tx.state.view
        return view.phase != "setup" and scenes.spoken_to(tx, view, line) not in (None, *view.pcs)

    def answer_in(self, tx: Transaction[State], asked: Intent, words: str, *, theirs: bool) -> Intent | None:
        if isinstance(asked, i.Flavour) and theirs and setup_reading.is_ready():
            return answers.flavour_in(tx, asked, words)
        return super().answer_in(tx, asked, words, theirs=theirs)

    def overhear(self, tx: Transaction[State]) -> None:
        view = tx.state.view
        with on_first_name_terms(tx), naming_buttons(tx):
            turns.overhear(tx)
        if view.phase != "setup":
            open_questions.keep_through_talk(tx, view)
            weights.weigh(tx)

    def taken_back(self, tx: Transaction[State], was: State, events: list[Any]) -> list[Line]:
        heard = [event for event in events if isinstance(event, Announced) and event not in tx.events]
        return [tx.line("winner_heard")] if heard else []

    def lull_after(self, tx: Transaction[State]) -> float | None:
        return turns.lull_after(tx, tx.state.view)

    def lull(self, tx: Transaction[State]) -> None:
        with on_first_name_terms(tx), naming_buttons(tx):
            turns.lull(tx)

    def names(self, state: State) -> Mapping[str, str]:
        return state.view.seats

    def players(self, state: State) -> Mapping[str, str]:
        return {} if state.view.phase == "setup" else {sheet.player: sheet.name for sheet in state.view.present}

    def vocabulary(self, tx: Transaction[State]) -> Vocabulary:
        view = tx.state.view
        return INTERVIEW.progress(tx).vocabulary if view.phase == "setup" else vocabulary_of(view.setup)

    def hint(self, tx: Transaction[State]) -> str:
        view, hints = tx.state.view, load("hearts/phrases")["hints"]
        names = [*(view.duel.between if view.duel else ()), *(view.pcs or self.seats(tx)), scenes.partner(tx)]
        values = {"names": "".join(f"{name}, " for name in dict.fromkeys(names) if name)}
        rolling = view.duel and view.duel.roll and not view.duel.roll.faces
        return fill(hints["setup" if view.phase == "setup" else "dice" if rolling else "play"], values)

    def voices(self, state: State) -> Mapping[str, str]:
        view = state.view
        met = [name for duel in (*view.finished, view.duel) if duel for name in duel.between]
        return {name: npc.voice for name, npc in view.npcs.items() if name in met or not view.setup.practice}

    def prompts(self, tx: Transaction[State]) -> list[Prompt]:
        return npc_speech.prompts(tx, tx.state.view, scenes.partner(tx))

    def next_speech(self, tx: Transaction[State]) -> Improvisation | None:
        return npc_speech.next_play(tx, tx.state.view)

    def background_work(self, tx: Transaction[State]) -> list[BackgroundWork]:
        return writing.background_work(tx, story_of)

    def status(self, tx: Transaction[State]) -> str:
        view, duel = tx.state.view, tx.state.view.duel
        if name := notes.floor_holder(tx):
            return f"{name} has the floor"
        if not duel:
            over = "Epilogue" if notes.epilogue_player(tx) else GAME_OVER
            return {"setup": "Setting up", "between": "Between Duels", "over": over}[view.phase]
        parts = [f"Drive: {wording.tally(view, [*duel.between, *view.spectators])}", f"Control: {duel.control}"]
        return " | ".join(parts + [f"To win: {duel.announced}"] * bool(duel.announced))

    def theme(self) -> Theme:
        return Theme(Path(__file__).with_name("templates"))

    def book(self, steps: list[Step[Any]], name: str, past: Past) -> Book:
        return episode_guide(steps, name, past)

    def models(self) -> WantedModels:
        return move_offers.MODELS

    def model_test(self) -> ModelTest:
        return ModelTest(**load("hearts/model_test"))


GAME = Hearts()
