"""The Host's decisions, the votes and the seats."""

from agent.dialogue.intent import handler
from agent.games.decade import intents as i
from agent.games.decade import notes, who_acts, wording
from agent.games.decade.execution import play
from agent.games.decade.intents import Play
from agent.games.shared import our_name
from agent.language import dictation
from agent.session.transaction import Unclear
from rules.decade import commands as c
from rules.decade.state import View


@handler
def open_doors(tx: Play, view: View, intent: i.OpenDoors) -> None:
    play(tx, c.OpenDoors(by=who_acts.host(tx, view, intent)))


@handler
def start_party(tx: Play, view: View, intent: i.StartParty) -> None:
    if view.phase == "resolutions" and intent.starter:  # "Let Iris go first."
        choose_first(tx, view, i.First(by=intent.by, starter=intent.starter))
    else:
        _start_party(tx, view, intent)


def _start_party(tx: Play, view: View, intent: i.StartParty | i.First) -> None:
    by = intent.by if intent.by and intent.confirmed else who_acts.host(tx, view, intent)
    deciding = view.phase == "arrival" and by == view.host
    if deciding and not intent.starter and len(view.present) > 1:
        raise Unclear(tx.line("ask_starter").text, "starter", "guest")
    starter = who_acts.guest(tx, view, intent, intent.starter, by) if intent.starter else by
    if deciding and view.at_the_door and not intent.confirmed:
        who_acts.confirm(tx, intent.but(by=by), "confirm_start", **wording.have(view.at_the_door))
    else:
        play(tx, c.StartParty(by=by, starter=starter))


@handler
def choose_first(tx: Play, view: View, intent: i.First) -> None:
    if view.phase != "resolutions":
        _start_party(tx, view, intent)
        return
    by = who_acts.host(tx, view, intent)
    play(tx, c.ChooseFirst(by=by, player=who_acts.guest(tx, view, intent, intent.starter, by)))


@handler
def change_host(tx: Play, view: View, intent: i.ChangeHost) -> None:
    if not intent.host:
        raise Unclear(tx.line("ask_new_host").text, "host", "guest")
    host = who_acts.guest(tx, view, intent, intent.host)
    by = who_acts.actor(tx, view, intent, [view.host] if view.phase == "arrival" else view.present)
    if view.phase == "arrival":  # Later it takes a vote.
        who_acts.check_seat(tx, view, view.host)
    play(tx, c.ChangeHost(by=by, host=host))


@handler
def remove(tx: Play, view: View, intent: i.Remove) -> None:
    play(tx, c.Remove(by=who_acts.host(tx, view, intent), player=intent.who))


@handler
def leave(tx: Play, view: View, intent: i.Leave) -> None:
    name = who_acts.guest(tx, view, intent, intent.who)
    if tx.answering or intent.named_exactly:
        play(tx, c.Leave(player=name))
    else:  # It may be an NPC with a like name.
        who_acts.confirm(tx, intent.but(who=name), "confirm_leave", name=name)


@handler
def late(tx: Play, view: View, intent: i.Late) -> None:
    tx.say("late", name=who_acts.guest(tx, view, intent, intent.who))


@handler
def arrive(tx: Play, view: View, intent: i.Arrive) -> None:
    name = who_acts.guest(tx, view, intent, intent.who)
    if name in view.at_the_door:
        tx.note(notes.GREETING, name)
        tx.say("greeting", name=name)
    else:
        play(tx, c.Seat(player=name))


@handler
def new_player(tx: Play, view: View, intent: i.NewPlayer) -> None:
    name = dictation.name(intent.text or "")
    name = next((each for each in view.players if each.casefold() == name.casefold()), name)
    if name not in view.players:
        our_name.check(name)
        tx.say("new_player", name=name, beside=view.seated[-1])
    play(tx, c.Seat(player=name))


@handler
def call_vote(tx: Play, view: View, intent: i.CallVote) -> None:
    play(tx, c.CallVote(matter=who_acts.dictated(tx, intent.text) if intent.text is not None else "that"))
