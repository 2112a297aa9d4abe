"""Setting up a Scene, and playing it."""

from collections.abc import Iterator

from agent.dialogue.buttons import Button, Field, Look, choice
from agent.games.decade import coaching, simulated_guests, waiting
from agent.games.decade import intents as i
from agent.games.decade.buttons import arrival
from agent.games.decade.buttons.making import big_if, legal, offer, one_card
from agent.games.decade.intents import Play
from rules.decade.cards import counted
from rules.decade.scene import forming
from rules.decade.state import LAST_SCENE, Scene, View


def before(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    yield from arrival.picking_up(tx, view, me)
    late = view.minute >= LAST_SCENE
    if not late:
        scene = forming(view)
        yield from _answering(scene, me)
        yield from _staking(tx, view, scene, me)
        yield from _starting(tx, view, scene, me)
        yield from _casting(view, me, "plain" if len(view.present) == 1 else "minor")
    if me in (None, view.host):
        taught = view.setup.practice and coaching.has_said(tx, "lesson.done")
        look: Look = "big" if late else "plain" if taught or view.stakeless else "minor"
        yield offer(i.Skip(by=me), look, hint="No more Scenes: on to the kisses")


def _answering(scene: Scene, me: str | None) -> Iterator[Button]:
    if me in scene.undecided:
        yield offer(i.Join(by=me), "big", hint=f"{scene.starter} has invited you")
        yield offer(i.Decline(by=me), "big")


def _staking(tx: Play, view: View, scene: Scene, me: str | None) -> Iterator[Button]:
    if not me:
        return
    player, owes = view.players[me], me in waiting.to_stake(tx, view) and me not in scene.undecided
    if form := legal(view, "stake", me):
        room, first = len(form.slots["count"]), me == scene.starter and not player.stake
        hand = choice("cards", "", sorted(tx.state.faces.hands.get(me, ())), most=room)
        cards = one_card(view.setup.copies) if view.setup.cards == "physical" else hand
        why = "the Scene needs one" if me == waiting.unstaked_starter(view) else "what you mean to act"
        hint = f"Up to {counted(room, 'more card' if player.stake else 'card')}: {why}"
        yield offer(i.Stake(by=me), big_if(first or owes), cards, hint=hint)
    if owes:
        yield offer(i.StakeNothing(by=me), "plain")
    if player.stake:
        yield offer(i.Unstake(by=me), "minor")


def _starting(tx: Play, view: View, scene: Scene, me: str | None) -> Iterator[Button]:
    starter, down = view.players[scene.starter], waiting.stakes_are_down(tx, view)
    if me == scene.starter and (
        others := [name for name in view.present if name not in (*scene.guests, *scene.undecided)]
    ):
        guests, hint = choice("guests", "", others, most=len(others), preset=[]), "Each who joins allows one more Stake"
        asked = scene.invited or scene.added or scene.npcs
        yield offer(i.Invite(by=me), big_if((starter.stake or view.stakeless) and not asked), guests, hint=hint)
    if legal(view, "start_scene", None) and (me in (None, scene.starter) or (down and me in scene.guests)):
        leads = me in (None, scene.starter) or starter.simulated
        hint = "" if scene.guests[1:] or not view.present[1:] else f"With {scene.starter} alone"
        yield offer(i.StartScene(by=me), big_if((down and leads) or not view.present[1:]), hint=hint)
    if me == scene.starter:
        yield offer(i.Pass(by=me), "minor" if starter.stake else "plain", hint="Give up your turn to start a Scene")


def during(tx: Play, view: View, me: str | None) -> Iterator[Button]:
    assert view.scene
    if legal(view, "end_scene", me):
        taught = view.setup.practice and simulated_guests.lesson(tx) == simulated_guests.FINISH
        over = taught or view.seconds >= view.scene.ends or not view.present[1:] or not me
        yield offer(i.EndScene(by=me), big_if(over), hint="When the Staked emotions have been shown")
    if me and legal(view, "play_npc", me):
        who = Field("text", "Who?", hint="Such as: the waiter")
        yield offer(i.PlayNpc(by=me), "plain", who, hint="A bystander, for a card")
    yield from _casting(view, me, "plain" if len(view.present) == 1 else "minor")


def _casting(view: View, me: str | None, look: Look) -> Iterator[Button]:
    if form := legal(view, "add_guest", me):
        cast = me and view.phase == "party" and view.scene and view.scene.invited and not view.scene.undecided
        guest = choice("guest", "", form.slots["guest"])
        yield offer(i.AddGuest(by=me), "plain" if cast else "minor", guest, hint="The Host's pick")
    yield offer(i.VoiceNpc(by=me), look, Field("text", "Who?", hint="Such as: Joey, her bitter ex"))
