"""Hearts, as the session sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent.facilitating import drafting, signs
from agent.facilitating.game import GAME_OVER
from agent.facilitating.hearts import (
    actors,
    floor,
    hosting,
    notes,
    orders,
    playing,
    scenes,
    storyteller,
    turns,
    wording,
)
from agent.facilitating.hearts.answers import ANSWERS
from agent.facilitating.hearts.overruling import OVERRULINGS
from agent.facilitating.hearts.own_words import OWN_WORDS
from agent.facilitating.hearts.pages import PAGES
from agent.facilitating.hearts.setup import answers, casting, checking, corrections, form, interview
from agent.facilitating.hearts.setup.draft import Draft
from agent.facilitating.hearts.vocabulary import vocabulary, vocabulary_of
from agent.facilitating.stage import Script, Turn
from agent.llm.prompt import Prompt
from agent.storage.entries import Line
from agent.storage.table_file import validated
from agent.understanding.grammar import Phrase, grammar
from agent.understanding.matching import Vocabulary
from agent.understanding.reading import Intent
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
        return checking.checked(draft, folder, practice=practice), practice

    def doubts(self, prepared: tuple[Draft, bool]) -> list[str]:
        return prepared[0].doubts

    def open(self, turn: Turn[State], prepared: tuple[Draft, bool]) -> None:
        interview.start(turn, prepared[0], practice=prepared[1])
        self._ask_or_begin(turn)

    def perform(self, turn: Turn[State], intent: Intent) -> None:
        view, means = turn.state.view, intent.means
        signs.refuse_negatives(intent)
        if view.phase == "setup" and means != "explain":
            self._set_up(turn, intent)
        elif means in ANSWERS:
            ANSWERS[means](turn, view, intent)
        elif means in ("set_life", "field_add", "field_remove"):
            notes.correct(turn, view, intent)
        else:
            turns.take_notes(turn, view)
            self._play(turn, intent)

    def paraphrase(self, turn: Turn[State], intent: Intent) -> str:
        return wording.paraphrase(turn, intent)

    def awaits(self, turn: Turn[State], intent: Intent) -> bool:
        view = turn.state.view
        if view.phase == "setup":
            return True
        if intent.means == "done":
            players = [view.pcs[name].player for name in actors.candidates(turn, view, intent)]
            return bool(floor.holder(turn) or hosting.epilogue_player(turn) in players)
        if intent.means in ("scene", "end_scene", "epilogue"):
            return view.phase == ("over" if intent.means == "epilogue" else "between")
        kind, speakers = _FORM_OF.get(intent.means, intent.means), (None, *actors.candidates(turn, view, intent))
        return any(form.kind == kind and form.by in speakers for form in forms(view))

    def draws_on_secrets(self, state: State, intent: Intent) -> bool:
        return False

    def is_whole(self, intent: Intent) -> bool:
        open_ended = intent.means in _MAY_GO_ON or {"text", "what"} & intent.slots.keys()
        return not open_ended and _NEEDS.get(intent.means) in (None, *intent.slots)

    def overhear(self, turn: Turn[State]) -> None:
        turns.overhear(turn)

    def taken_back(self, turn: Turn[State], was: State, events: list[Any]) -> list[Line]:
        heard = [event for event in events if isinstance(event, Announced) and event not in turn.events]
        return [turn.line("winner_heard")] if heard else []

    def patience(self, turn: Turn[State]) -> float | None:
        return turns.patience(turn, turn.state.view)

    def lull(self, turn: Turn[State]) -> None:
        turns.lull(turn)

    def deadline(self, turn: Turn[State]) -> None:
        """Hearts has no clock."""

    def tick(self, turn: Turn[State]) -> None:
        """Nor anything that falls due."""

    def seats(self, turn: Turn[State]) -> Mapping[str, str]:
        if turn.state.view.phase == "setup":
            characters = interview.progress(turn).draft.characters if turn.recall("setup") else ()
            # Until play begins, anyone may speak: their name may be the very thing that we got wrong.
            seats = {turn.heard.speaker: turn.heard.speaker} if turn.heard and turn.heard.speaker else {}
            return seats | {
                name: each.player for each in characters if each.player for name in (each.player, each.name) if name
            }
        return turn.state.view.seats

    def players(self, state: State) -> Mapping[str, str]:
        return {} if state.view.phase == "setup" else {sheet.player: sheet.name for sheet in state.view.present}

    def phrases(self, state: State) -> tuple[Phrase, ...]:
        playing = grammar("phrases", "hearts/phrases")
        if state.view.phase != "setup":
            return playing
        return (*grammar("phrases", "hearts/setup_phrases"), *(p for p in playing if p.means in _ALSO_IN_SETUP))

    def vocabulary(self, turn: Turn[State]) -> Vocabulary:
        if turn.state.view.phase != "setup":
            return vocabulary_of(turn.state.view.setup)
        now = interview.progress(turn)
        return vocabulary(now.players, [name for name in now.draft.cast if name not in now.players], now.people)

    def hint(self, turn: Turn[State]) -> str:
        view, hints = turn.state.view, load("hearts/phrases")["hints"]
        names = [*(view.duel.between if view.duel else ()), *(view.pcs or self.seats(turn)), scenes.partner(turn)]
        values = {"names": "".join(f"{name}, " for name in dict.fromkeys(names) if name)}
        rolling = view.duel and view.duel.roll and not view.duel.roll.faces
        return fill(hints["setup" if view.phase == "setup" else "dice" if rolling else "play"], values)

    def voices(self, state: State) -> Mapping[str, str]:
        view = state.view
        met = [name for duel in (*view.finished, view.duel) if duel for name in duel.between]
        return {name: npc.voice for name, npc in view.npcs.items() if name in met or not view.setup.practice}

    def prompts(self, turn: Turn[State]) -> list[Prompt]:
        return storyteller.prompts(turn, turn.state.view, scenes.partner(turn))

    def forethought(self, turn: Turn[State]) -> None:
        """Its prompts are all that can be got ready."""

    def status(self, turn: Turn[State]) -> str:
        view, duel = turn.state.view, turn.state.view.duel
        if name := floor.holder(turn):
            return f"{name} has the floor"
        if not duel:
            over = "Epilogue" if hosting.epilogue_player(turn) else GAME_OVER
            return {"setup": "Setting up", "between": "Between Duels", "over": over}[view.phase]
        parts = [f"Drive: {wording.tally(view, [*duel.between, *view.spectators])}", f"Control: {duel.control}"]
        return " | ".join(parts + [f"To win: {duel.announced}"] * bool(duel.announced))

    def _play(self, turn: Turn[State], intent: Intent) -> None:
        view, means = turn.state.view, intent.means
        if means == "done" or (means == "declined" and "narrated" in intent.slots and view.npc_duellist):
            turns.respond(turn)  # A move that is turned down leaves an ordinary turn, which an NPC answers.
            return
        floor.release(turn, view)
        turn.question = None
        if means == "scene":
            scenes.begin(turn, view, intent, turns.speaker(turn, view))
        elif means == "end_scene":
            scenes.end(turn, view)
        else:
            OVERRULINGS.get(means, orders.carry_out)(turn, intent)

    def _set_up(self, turn: Turn[State], intent: Intent) -> None:
        now = interview.progress(turn)
        if intent.means in ("answer", "choose"):
            interview.answer(turn, intent, self.vocabulary(turn))
        elif intent.means in ("correct", "spell", "avoid", "meant", "redeal"):
            corrections.correct(turn, intent, self.vocabulary(turn))
        elif intent.means in ("sheet", "detail"):
            answers.answer(turn, intent)
        elif intent.means == "use_dice":
            drafting.keep(turn, now.but(draft=now.draft.but(dice=intent.slots["dice"])))
            turn.say(f"dice_{intent.slots['dice']}")
        elif intent.means == "form":
            form.fill_in(turn, intent.slots)
        elif intent.means == "confer":
            drafting.confer(turn, now)
            return
        elif intent.slots.get("asking"):
            return
        else:
            turn.say("setup_help" if intent.means == "help" else "setup_where")
        self._ask_or_begin(turn)

    def _ask_or_begin(self, turn: Turn[State]) -> None:
        if not interview.ask(turn):
            now = interview.progress(turn)
            turn.note("setup", None)
            turn.note("fixed_plan", bool(now.draft.duels) or None)
            playing.play(turn, casting.begin(now.draft, turn.chance, practice=now.practice))
