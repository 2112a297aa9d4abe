"""Hearts, as the session sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent.dialogue import signs
from agent.dialogue.reading import Intent
from agent.games.api import GAME_OVER
from agent.games.hearts import execution, floor, npc_speech, scenes, tournament_flow, turns, who_acts, wording
from agent.games.hearts.handlers import field_notes, moves
from agent.games.hearts.handlers.queries import ANSWERS
from agent.games.hearts.handlers.table_changes import OVERRULINGS
from agent.games.hearts.own_words import OWN_WORDS
from agent.games.hearts.pages import PAGES
from agent.games.hearts.setup import cast_list, checks, corrections, form, interview, queries
from agent.games.hearts.setup.draft import Draft
from agent.games.hearts.vocabulary import vocabulary, vocabulary_of
from agent.games.shared import draft_fields
from agent.importers.table_file import validated
from agent.language.grammar import Phrase, grammar
from agent.language.matcher import Vocabulary
from agent.llm.prompt import Prompt
from agent.session.transaction import Script, Transaction
from agent.storage.entries import Line
from prompts import fill, load, script
from rules.hearts import RULES
from rules.hearts.events import Announced
from rules.hearts.legal import forms
from rules.hearts.state import State

_FORM_OF = {"doubles": "dice", "dice_total": "dice", "roll": "dice"}
# What a phrase must have before we answer it at a short pause.
_NEEDS = {"time_to_duel": "stat", "earth_to_joey": "target", "another_failure": "target", "special": "option"}
_MAY_GO_ON = ("dice_total", "give", "swap")
_ALSO_IN_SETUP = ("explain", "sheet", "detail", "correct", "avoid", "use_dice")


class Hearts:
    name = "hearts"
    rules = RULES
    pages = PAGES
    own_words = OWN_WORDS
    triggers = "hearts/triggers"
    has_claims = False
    reserved_phrase = ""
    waits: tuple[str, ...] = ("dice", "spend", "give")

    @property
    def script(self) -> Script:
        return script("lines", *(f"hearts/{name}" for name in ("lines", "setup", "story", "tournament", "storyteller")))

    def prepare(self, table: dict[str, Any], mode: str | None, folder: Path) -> tuple[Draft, bool]:
        draft = validated(Draft, table)
        practice = mode == "duel" if mode else len(draft.duels) == 1
        return checks.checked(draft, folder, practice=practice), practice

    def doubts(self, prepared: tuple[Draft, bool]) -> list[str]:
        return prepared[0].doubts

    def open(self, tx: Transaction[State], prepared: tuple[Draft, bool]) -> None:
        interview.start(tx, prepared[0], practice=prepared[1])
        self._ask_or_begin(tx)

    def perform(self, tx: Transaction[State], intent: Intent) -> None:
        view, means = tx.state.view, intent.means
        signs.refuse_negatives(intent)
        if view.phase == "setup" and means != "explain":
            self._set_up(tx, intent)
        elif means in ANSWERS:
            ANSWERS[means](tx, view, intent)
        elif means in ("set_life", "field_add", "field_remove"):
            field_notes.correct(tx, view, intent)
        else:
            turns.take_notes(tx, view)
            self._play(tx, intent)

    def paraphrase(self, tx: Transaction[State], intent: Intent) -> str:
        return wording.paraphrase(tx, intent)

    def awaits(self, tx: Transaction[State], intent: Intent) -> bool:
        view = tx.state.view
        if view.phase == "setup":
            return True
        if intent.means == "done":
            players = [view.pcs[name].player for name in who_acts.candidates(tx, view, intent)]
            return bool(floor.holder(tx) or tournament_flow.epilogue_player(tx) in players)
        if intent.means in ("scene", "end_scene", "epilogue"):
            return view.phase == ("over" if intent.means == "epilogue" else "between")
        kind, speakers = _FORM_OF.get(intent.means, intent.means), (None, *who_acts.candidates(tx, view, intent))
        return any(form.kind == kind and form.by in speakers for form in forms(view))

    def draws_on_secrets(self, state: State, intent: Intent) -> bool:
        return False

    def is_whole(self, intent: Intent) -> bool:
        open_ended = intent.means in _MAY_GO_ON or {"text", "what"} & intent.slots.keys()
        return not open_ended and _NEEDS.get(intent.means) in (None, *intent.slots)

    def overhear(self, tx: Transaction[State]) -> None:
        turns.overhear(tx)

    def taken_back(self, tx: Transaction[State], was: State, events: list[Any]) -> list[Line]:
        heard = [event for event in events if isinstance(event, Announced) and event not in tx.events]
        return [tx.line("winner_heard")] if heard else []

    def lull_after(self, tx: Transaction[State]) -> float | None:
        return turns.lull_after(tx, tx.state.view)

    def lull(self, tx: Transaction[State]) -> None:
        turns.lull(tx)

    def deadline(self, tx: Transaction[State]) -> None:
        """Hearts has no clock."""

    def tick(self, tx: Transaction[State]) -> None:
        """Nor anything that falls due."""

    def seats(self, tx: Transaction[State]) -> Mapping[str, str]:
        if tx.state.view.phase == "setup":
            characters = interview.progress(tx).draft.characters if tx.recall("setup") else ()
            # Until play begins, anyone may speak: their name may be the very thing that we got wrong.
            seats = {tx.heard.speaker: tx.heard.speaker} if tx.heard and tx.heard.speaker else {}
            return seats | {
                name: each.player for each in characters if each.player for name in (each.player, each.name) if name
            }
        return tx.state.view.seats

    def players(self, state: State) -> Mapping[str, str]:
        return {} if state.view.phase == "setup" else {sheet.player: sheet.name for sheet in state.view.present}

    def phrases(self, state: State) -> tuple[Phrase, ...]:
        playing = grammar("phrases", "hearts/phrases")
        if state.view.phase != "setup":
            return playing
        return (*grammar("phrases", "hearts/setup_phrases"), *(p for p in playing if p.means in _ALSO_IN_SETUP))

    def vocabulary(self, tx: Transaction[State]) -> Vocabulary:
        if tx.state.view.phase != "setup":
            return vocabulary_of(tx.state.view.setup)
        now = interview.progress(tx)
        return vocabulary(now.players, [name for name in now.draft.cast if name not in now.players], now.people)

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

    def background_work(self, tx: Transaction[State]) -> None:
        """Its prompts are all that can be got ready."""

    def status(self, tx: Transaction[State]) -> str:
        view, duel = tx.state.view, tx.state.view.duel
        if name := floor.holder(tx):
            return f"{name} has the floor"
        if not duel:
            over = "Epilogue" if tournament_flow.epilogue_player(tx) else GAME_OVER
            return {"setup": "Setting up", "between": "Between Duels", "over": over}[view.phase]
        parts = [f"Drive: {wording.tally(view, [*duel.between, *view.spectators])}", f"Control: {duel.control}"]
        return " | ".join(parts + [f"To win: {duel.announced}"] * bool(duel.announced))

    def _play(self, tx: Transaction[State], intent: Intent) -> None:
        view, means = tx.state.view, intent.means
        if means == "done" or (means == "declined" and "narrated" in intent.slots and view.npc_duellist):
            turns.respond(tx)  # A move that is turned down leaves an ordinary turn, which an NPC answers.
            return
        floor.release(tx, view)
        tx.question = None
        if means == "scene":
            scenes.begin(tx, view, intent, turns.speaker(tx, view))
        elif means == "end_scene":
            scenes.end(tx, view)
        else:
            OVERRULINGS.get(means, moves.carry_out)(tx, intent)

    def _set_up(self, tx: Transaction[State], intent: Intent) -> None:
        now = interview.progress(tx)
        if intent.means in ("answer", "choose"):
            interview.answer(tx, intent, self.vocabulary(tx))
        elif intent.means in ("correct", "spell", "avoid", "meant", "redeal"):
            corrections.correct(tx, intent, self.vocabulary(tx))
        elif intent.means in ("sheet", "detail"):
            queries.answer(tx, intent)
        elif intent.means == "use_dice":
            draft_fields.keep(tx, now.but(draft=now.draft.but(dice=intent.slots["dice"])))
            tx.say(f"dice_{intent.slots['dice']}")
        elif intent.means == "form":
            form.fill_in(tx, intent.slots)
        elif intent.means == "confer":
            draft_fields.confer(tx, now)
            return
        elif intent.slots.get("asking"):
            return
        else:
            tx.say("setup_help" if intent.means == "help" else "setup_where")
        self._ask_or_begin(tx)

    def _ask_or_begin(self, tx: Transaction[State]) -> None:
        if not interview.ask(tx):
            now = interview.progress(tx)
            tx.note("setup", None)
            tx.note("fixed_plan", bool(now.draft.duels) or None)
            execution.play(tx, cast_list.begin(now.draft, tx.chance, practice=now.practice))
