"""Talk, which may start a Scene, or hold a fact, a line to an NPC or a name at midnight."""

from agent.dialogue.intent import handler
from agent.games.decade import execution, next_step, notes, npc_context, npc_turns, overheard_facts, waiting, who_acts
from agent.games.decade import intents as i
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import vocabulary_of
from agent.language.words import texts
from agent.refusals import NotAnAnswer
from agent.session.transaction import Improvisation, PublicTransaction
from agent.storage.entries import Line
from rules.decade import commands as c
from rules.decade.state import View


def overhear(tx: Play) -> None:
    if tx.narration:
        _take_as_the_answer(tx, tx.state.view)
        _start_scene(tx, tx.state.view)
        overheard_facts.overhear(tx, tx.state.view)
        if npc_turns.called_in(tx.state.view, tx.narration):  # It answers, instead of making an entrance.
            tx.reply[:] = [part for part in tx.reply if not _is_acted(part)]
        if not any(map(_is_acted, tx.reply)):
            npc_turns.overhear(tx, tx.state.view)
        _overhear_name(tx, tx.state.view)


def _take_as_the_answer(tx: PublicTransaction, view: View) -> None:
    """Simulated Guests keep talking to someone, so with them there is always a next line to wait for."""
    if who_acts.speaker(tx, view) in (None, tx.recall(notes.CALLED_ON)) and not npc_context.simulated(view):
        tx.note(notes.CALLED_ON, None)


def _is_acted(part: Line | Improvisation) -> bool:
    return isinstance(part, Improvisation) or part.story


def _start_scene(tx: Play, view: View) -> None:
    """The acting begins it, and this line is its first."""
    speaker = who_acts.speaker(tx, view)
    if view.phase != "party" or not view.scene or speaker not in (None, *view.scene.guests):
        return
    # People chat aloud while they wait, but hardly type to those in the same room, except to act.
    typed = bool(tx.heard and tx.heard.page) and waiting.hears_acting() and not tx.out_of_character
    if not (typed or tx.in_character or npc_turns.called_in(view, tx.narration)):
        return
    if waiting.stakes_are_down(tx, view):
        tx.in_character |= typed
        execution.play(tx, c.StartScene(by=speaker))
    elif typed:
        next_step.say_what_a_scene_lacks(tx, view)


@handler
def your_turn(tx: Play, view: View, intent: i.YourTurn) -> None:
    overhear(tx)
    npc_turns.answer(tx, tx.state.view)
    if not tx.reply:
        raise NotAnAnswer("")


def _overhear_name(tx: PublicTransaction, view: View) -> None:
    """A bare name may answer "whom do you kiss?", or may only be called across the table, so it is asked about."""
    undeclared = waiting.to_declare(view) if view.phase == "midnight" and not view.challenge else []
    if not undeclared or who_acts.speaker(tx, view) not in (None, undeclared[0]) or tx.narration.endswith("?"):
        return
    named = (player for said, player in vocabulary_of(view)["pc"].items() if texts(said) == texts(tx.narration))
    if (partner := next(named, None)) and partner != undeclared[0]:
        line = tx.line("confirm_kiss", name=undeclared[0], partner=partner)
        tx.ask(line, i.Kiss(by=undeclared[0], text=partner), to=undeclared[0], patience=2)
