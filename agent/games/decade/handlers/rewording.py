"""Puts right the words of an earlier fact, Resolution or catch."""

from agent.dialogue.buttons import Button, Field, choice
from agent.dialogue.intent import handler
from agent.games.decade import execution, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.facts import name_in
from agent.games.decade.handlers import resolutions, sheets
from agent.games.decade.intents import Play
from agent.refusals import Cause
from agent.session.memory import DICTATED
from agent.storage.entries import Entry
from rules.decade import commands as c
from rules.decade.arrival import written
from rules.decade.state import View
from rules.game import Refused, listed


def button(view: View, entry: Entry, player: str | None) -> Button | None:
    """For whoever gave the words, or the board. Anyone else would be changing a fact without a Challenge."""
    teller = view.seats.get(entry.heard.speaker or "") if entry.heard else None
    if player and player != teller:
        return None
    given = [(name, text) for name, text in _given(view, entry) if text in written(view, name)]
    if not given:
        return None
    if not given[1:]:
        ((name, text),) = given
        words = Field("text", "The right words", preset=text)
        return i.Reword(by=player, who=name, old=text, teller=teller).button(i.Reword.label, i.Reword.says, words)
    fields = choice("old", "Which", dict.fromkeys(text for _, text in given)), Field("text", "The right words")
    return i.Reword(by=player, teller=teller).button(i.Reword.label, i.Reword.says, *fields)


def _given(view: View, entry: Entry) -> list[tuple[str, str]]:
    """Each with whose it is."""
    found = []
    for command in entry.commands:
        text = str(command.get("new") or command.get("text"))
        if text not in DICTATED.of(entry.gist):  # A simulated Guest's, or one that was struck.
            continue
        if command["kind"] in ("record_fact", "reword", "resolve"):
            found.append((str(command["by" if command["kind"] == "resolve" else "about"]), text))
        elif command["kind"] == "word_downside":
            found += [(each.player, text) for each in view.resolutions if each.downside == text]
    return [each for each in found if each[0] in view.players]


@handler
def reword(tx: Play, view: View, intent: i.Reword) -> None:
    old = intent.old or ""
    if not (name := intent.who or next((each for each in view.players if old in written(view, each)), None)):
        raise Refused("That isn't on a sheet.", Cause.NO_SUCH_THING)
    is_a_catch = any((each.player, each.downside) == (name, old) for each in view.resolutions)
    dictated = sheets.dictated_catch if is_a_catch else sheets.dictated
    new = dictated(tx, view, (intent.text or "").rstrip(".!"), name, who_acts.teller(tx, view, intent))
    if any(each and (each.player, each.text) == (name, old) for each in (*view.resolutions, view.resolution)):
        agreed = resolutions.named_in(view, old, name)
        if others := [each for each in dict.fromkeys(resolutions.named_in(view, new, name)) if each not in agreed]:
            raise Refused(f"{listed(others)} never agreed to be in that Resolution.", Cause.NOT_YOURS)  # DR39
    execution.give(tx, c.Reword(about=name, old=old, new=new))
    if (character := name_in(new)) and name_in(old) == view.players[name].character:
        execution.give(tx, c.NameCharacter(player=name, character=character))
        tx.dictate(character)
    tx.say("reworded", fact=wording.fact(tx.state.view, name, new))
    tx.aside = True
