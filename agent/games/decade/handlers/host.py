"""The Host's decisions, the votes and the seats."""

from agent.dialogue.reading import Intent
from agent.games.decade import who_acts, wording
from agent.games.decade.execution import Play, play
from agent.games.decade.vocabulary import vocabulary_of
from agent.language import dictation
from agent.language.words import texts
from agent.session.transaction import Unclear
from rules.decade import commands as c
from rules.decade.state import View


def open_doors(tx: Play, view: View, intent: Intent) -> None:
    play(tx, c.OpenDoors(by=who_acts.host(tx, view, intent)))


def start_party(tx: Play, view: View, intent: Intent) -> None:
    by = str(intent.slots["by"]) if intent.slots.get("confirmed") else who_acts.host(tx, view, intent)
    deciding = view.phase == "arrival" and by == view.host
    if deciding and "starter" not in intent.slots and len(view.present) > 1:
        raise Unclear(tx.line("ask_starter").text, "starter", "guest")
    starter = who_acts.guest(tx, view, intent, "starter", by) if "starter" in intent.slots else by
    if deciding and view.at_the_door and not intent.slots.get("confirmed"):
        who_acts.confirm(tx, intent.given(by=by), "confirm_start", **wording.have(view.at_the_door))
    else:
        play(tx, c.StartParty(by=by, starter=starter))


def choose_first(tx: Play, view: View, intent: Intent) -> None:
    if view.phase != "resolutions":
        start_party(tx, view, intent)
        return
    by = who_acts.host(tx, view, intent)
    play(tx, c.ChooseFirst(by=by, player=who_acts.guest(tx, view, intent, "starter", by)))


def change_host(tx: Play, view: View, intent: Intent) -> None:
    if "host" not in intent.slots:
        raise Unclear(tx.line("ask_new_host").text, "host", "guest")
    host = who_acts.guest(tx, view, intent, "host")
    by = who_acts.actor(tx, view, intent, [view.host] if view.phase == "arrival" else view.present)
    if view.phase == "arrival":  # Later it takes a vote.
        who_acts.check_seat(tx, view, view.host)
    play(tx, c.ChangeHost(by=by, host=host))


def remove(tx: Play, view: View, intent: Intent) -> None:
    play(tx, c.Remove(by=who_acts.host(tx, view, intent), player=str(intent.slots["who"])))


def leave(tx: Play, view: View, intent: Intent) -> None:
    name, said = who_acts.guest(tx, view, intent, "who"), set(texts(tx.heard.text if tx.heard else ""))
    theirs = [each for each, player in vocabulary_of(view)["guest"].items() if player == intent.slots["who"]]
    if tx.answering or any(set(texts(each)) <= said for each in theirs):
        play(tx, c.Leave(player=name))
    else:  # It may be an NPC with a like name.
        who_acts.confirm(tx, intent.given(who=name), "confirm_leave", name=name)


def late(tx: Play, view: View, intent: Intent) -> None:
    tx.say("late", name=who_acts.guest(tx, view, intent, "who"))


def arrive(tx: Play, view: View, intent: Intent) -> None:
    name = who_acts.guest(tx, view, intent, "who")
    if name in view.at_the_door:
        tx.note("greeting", name)
        tx.say("greeting", name=name)
    else:
        play(tx, c.Seat(player=name))


def new_player(tx: Play, view: View, intent: Intent) -> None:
    name = dictation.name(str(intent.slots["text"]))
    name = next((each for each in view.players if each.casefold() == name.casefold()), name)
    if name not in view.players:
        tx.say("new_player", name=name, beside=view.seated[-1])
    play(tx, c.Seat(player=name))


def call_vote(tx: Play, view: View, intent: Intent) -> None:
    play(tx, c.CallVote(matter=who_acts.dictated(tx, intent) if "text" in intent.slots else "that"))
