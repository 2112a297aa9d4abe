"""The Host's decisions, the votes and the seats."""

from agent.facilitating import dictation
from agent.facilitating.decade import actors, wording
from agent.facilitating.decade.playing import Play, play
from agent.facilitating.decade.vocabulary import vocabulary_of
from agent.facilitating.stage import Unclear
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from rules.decade import commands as c
from rules.decade.state import View


def open_doors(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.OpenDoors(by=actors.host(turn, view, intent)))


def start_party(turn: Play, view: View, intent: Intent) -> None:
    by = str(intent.slots["by"]) if intent.slots.get("confirmed") else actors.host(turn, view, intent)
    deciding = view.phase == "arrival" and by == view.host
    if deciding and "starter" not in intent.slots and len(view.present) > 1:
        raise Unclear(turn.line("ask_starter").text, "starter", "guest")
    starter = actors.guest(turn, view, intent, "starter", by) if "starter" in intent.slots else by
    if deciding and view.at_the_door and not intent.slots.get("confirmed"):
        actors.confirm(turn, intent.given(by=by), "confirm_start", **wording.have(view.at_the_door))
    else:
        play(turn, c.StartParty(by=by, starter=starter))


def choose_first(turn: Play, view: View, intent: Intent) -> None:
    if view.phase != "resolutions":
        start_party(turn, view, intent)
        return
    by = actors.host(turn, view, intent)
    play(turn, c.ChooseFirst(by=by, player=actors.guest(turn, view, intent, "starter", by)))


def change_host(turn: Play, view: View, intent: Intent) -> None:
    if "host" not in intent.slots:
        raise Unclear(turn.line("ask_new_host").text, "host", "guest")
    host = actors.guest(turn, view, intent, "host")
    by = actors.actor(turn, view, intent, [view.host] if view.phase == "arrival" else view.present)
    if view.phase == "arrival":  # Later it takes a vote.
        actors.check_seat(turn, view, view.host)
    play(turn, c.ChangeHost(by=by, host=host))


def remove(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.Remove(by=actors.host(turn, view, intent), player=str(intent.slots["who"])))


def leave(turn: Play, view: View, intent: Intent) -> None:
    name, said = actors.guest(turn, view, intent, "who"), set(texts(turn.heard.text if turn.heard else ""))
    theirs = [each for each, player in vocabulary_of(view)["guest"].items() if player == intent.slots["who"]]
    if turn.answering or any(set(texts(each)) <= said for each in theirs):
        play(turn, c.Leave(player=name))
    else:  # It may be an NPC with a like name.
        actors.confirm(turn, intent.given(who=name), "confirm_leave", name=name)


def late(turn: Play, view: View, intent: Intent) -> None:
    turn.say("late", name=actors.guest(turn, view, intent, "who"))


def arrive(turn: Play, view: View, intent: Intent) -> None:
    name = actors.guest(turn, view, intent, "who")
    if name in view.at_the_door:
        turn.note("greeting", name)
        turn.say("greeting", name=name)
    else:
        play(turn, c.Seat(player=name))


def new_player(turn: Play, view: View, intent: Intent) -> None:
    name = dictation.name(str(intent.slots["text"]))
    name = next((each for each in view.players if each.casefold() == name.casefold()), name)
    if name not in view.players:
        turn.say("new_player", name=name, beside=view.seated[-1])
    play(turn, c.Seat(player=name))


def call_vote(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.CallVote(matter=actors.dictated(turn, intent) if "text" in intent.slots else "that"))
