"""Setting up a Scene, playing NPCs in it, and whose turn it is (D16 to D27)."""

from collections import Counter
from typing import Literal

from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import Cards, check_held, counted, deck, holds, named
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.state import LAST_SCENE, Scene, View
from rules.game import Refused


def forming(view: View) -> Scene:
    """The Scene that is being set up."""
    if view.minute >= LAST_SCENE:  # DR21
        raise Refused(
            f'It\'s too late for another Scene. {view.host} can say "Facilitator, skip to midnight".', Reason.LATE
        )
    return view.scene or Scene(starter=str(view.turn))


def _running_or_forming(view: View) -> Scene:
    return view.scene if view.scene and view.phase == "scene" else forming(view)


def stake(ruling: Ruling, command: c.Stake) -> None:
    scene, player = forming(ruling.view), ruling.guest(command.by)
    if player.name in scene.undecided:
        scene = scene.but(joined=(*scene.joined, player.name))
    if player.name not in scene.guests:
        raise Refused(f"It's {scene.starter}'s Scene, and {player.name} isn't in it.", Reason.UNINVITED)
    if len(player.stake) + len(command.cards) > (cap := scene.cap(player.name)):
        more = " Each Guest who joins allows one more." * (player.name == scene.starter or bool(scene.undecided))
        raise Refused(
            f"{player.name} can Stake {counted(cap)} in all, and has Staked {len(player.stake) or 'none'}.{more}",
            Reason.CAP,
        )
    _check_held(ruling, player.name, command.cards)
    ruling.emit(e.CastChanged(scene=scene))
    ruling.move(("hand", player.name), ("stake", player.name), command.cards)


def unstake(ruling: Ruling, command: c.Unstake) -> None:
    staked = ruling.guest(command.by).stake
    if not command.cards or not holds(staked, command.cards):
        raise Refused(f"{command.by} has Staked {named(staked)}.", Reason.NOT_HELD)
    ruling.move(("stake", command.by), ("hand", command.by), command.cards)


def _check_held(ruling: Ruling, name: str, cards: Cards) -> None:
    view = ruling.view
    if not 0 < len(cards) <= view.players[name].hand:
        raise Refused(f"{name} has {counted(view.players[name].hand)} in hand.", Reason.FEW_CARDS)
    if ruling.virtual and holds(ruling.state.faces.hands[name], cards):
        return  # Even if it is out of the mix: a card Kept in an earlier year can come back through the discards.
    if missing := [card for card in cards if card not in view.setup.copies]:
        raise Refused(f"This deck has no {missing[0]}.", Reason.NOT_IN_DECK)
    if ruling.virtual:
        check_held(name, ruling.state.faces.hands[name], cards)
    shown = Counter(card for player in view.players.values() for card in player.stake + player.kept)
    if not holds((Counter(deck(view.setup.copies, len(view.players))) - shown).elements(), cards):
        raise Refused(
            f"The deck hasn't that much {named(list(dict.fromkeys(cards)))}, with what is face up already.",
            Reason.NOT_IN_DECK,
        )


def invite(ruling: Ruling, command: c.Invite) -> None:
    scene = forming(ruling.view)
    if command.by != scene.starter:
        raise Refused(f"It's {scene.starter}'s Scene, so {scene.starter} does the inviting.", Reason.NOT_YOURS)
    names = [ruling.guest(name).name for name in dict.fromkeys(command.guests) if name not in scene.guests]
    if not names:
        raise Refused("They are in the Scene already.", Reason.DONE)
    invited = tuple(dict.fromkeys((*scene.invited, *names)))
    declined = tuple(name for name in scene.declined if name not in names)
    ruling.emit(e.CastChanged(scene=scene.but(invited=invited, declined=declined)))


def join(ruling: Ruling, command: c.Join) -> None:
    scene, name = forming(ruling.view), ruling.guest(command.by).name
    if name in scene.guests:
        raise Refused(f"{name} is in the Scene already.", Reason.DONE)
    if name not in scene.invited:
        raise Refused(
            f"{name} hasn't been invited. {scene.starter} can do that, or the Host can add one Guest.", Reason.UNINVITED
        )
    declined = tuple(each for each in scene.declined if each != name)
    ruling.emit(e.CastChanged(scene=scene.but(joined=(*scene.joined, name), declined=declined)))


def decline(ruling: Ruling, command: c.Decline) -> None:
    view, name = ruling.view, ruling.guest(command.by).name
    scene = view.scene
    voices = scene.npcs.values() if scene and command.for_safety else ()
    if not scene or name not in (*scene.undecided, *scene.guests, *voices):
        raise Refused(f"{name} has no invitation to answer.", Reason.UNINVITED)
    if not command.for_safety and view.phase == "scene":
        raise Refused('The Scene has begun. If you need to leave it, say "I need to sit this one out".', Reason.LATE)
    if not command.for_safety and name == scene.starter:
        raise Refused('It\'s your own Scene. Say "I pass" to give up the turn.', Reason.YOUR_OWN)
    if not command.for_safety and name == scene.added:  # DR6
        raise Refused(
            "The Host's Guest can't decline. If you need to, say \"I need to sit this one out\".", Reason.INVITED
        )
    drop_challenge(ruling, name)
    drop_out(ruling, name, to="hand")


def drop_challenge(ruling: Ruling, name: str) -> None:
    """An open Challenge lapses when either side steps out."""
    view = ruling.view
    if view.challenge and name in (view.challenge.by, view.challenge.defender):
        if view.motion:
            ruling.emit(e.MotionChanged(motion=None))
        ruling.emit(e.ChallengeVoided())


def drop_out(ruling: Ruling, name: str, to: Literal["hand", "discard"]) -> None:
    """Takes a player out of the Scene, and their Stake with them."""
    view = ruling.view
    if not (scene := view.scene) or name not in (*scene.undecided, *scene.guests, *scene.npcs.values()):
        return
    ruling.move(("stake", name), ("hand", name) if to == "hand" else e.DISCARD, view.players[name].stake)
    if name == scene.starter and view.phase == "party":
        call_off(ruling)
        pass_left(ruling, name, passed=(*view.passed, name))
        return
    scene = scene.but(
        joined=tuple(each for each in scene.joined if each != name),
        added=None if scene.added == name else scene.added,
        waved_in=tuple(each for each in scene.waved_in if each != name),
        declined=tuple(dict.fromkeys((*scene.declined, name))),
        npcs={npc: by for npc, by in scene.npcs.items() if by != name},
    )
    ruling.emit(e.CastChanged(scene=scene))
    for guest in scene.guests if view.phase == "party" else ():
        ruling.move(("stake", guest), ("hand", guest), ruling.view.players[guest].stake[scene.cap(guest) :])


def call_off(ruling: Ruling) -> None:
    """A Scene that never began costs nothing."""
    for name, player in ruling.view.players.items():
        ruling.move(("stake", name), ("hand", name), player.stake)
    if ruling.view.scene:
        ruling.emit(e.CastChanged(scene=None))


def add_guest(ruling: Ruling, command: c.AddGuest) -> None:
    view = ruling.view
    ruling.host_only(command.by, "add a Guest")
    scene, name = _running_or_forming(view), ruling.guest(command.guest).name
    if name in scene.guests:
        raise Refused(f"{name} is in the Scene already.", Reason.DONE)
    if view.phase == "scene":  # DR37
        ruling.emit(e.CastChanged(scene=scene.but(waved_in=(*scene.waved_in, name))))
    elif scene.added:
        raise Refused(f"The Host adds one Guest only, and that is {scene.added}.", Reason.DONE)
    else:
        ruling.emit(e.CastChanged(scene=scene.but(added=name)))


def start(ruling: Ruling, command: c.StartScene) -> None:
    view, scene = ruling.view, forming(ruling.view)
    if command.by not in (None, view.host, *scene.guests):
        raise Refused(f"It's {scene.starter}'s Scene, so its Guests or the Host start it.", Reason.NOT_YOURS)
    if not view.players[scene.starter].stake and not view.stakeless:
        raise Refused(f'{scene.starter} has to Stake a card first, or say "I pass".', Reason.NO_STAKE)
    ruling.emit(e.SceneBegan(scene=scene.but(ends=view.seconds + 60 * scene.minutes)))


def play_npc(ruling: Ruling, command: c.PlayNpc) -> None:
    view, by, npc = ruling.view, command.by, command.npc
    if not npc.name.strip():
        raise Refused("Say which NPC.", Reason.BLANK)
    if npc.name.casefold() in map(str.casefold, view.seats):  # D22
        raise Refused(f"{npc.name} is a Guest, and only their own player speaks for them.", Reason.TAKEN)
    if by and view.phase != "scene":
        raise Refused("Take an NPC once the Scene has started.", Reason.EARLY)
    scene = _running_or_forming(view)
    holder = scene.npcs.get(npc.name)
    if holder and holder not in (by, *scene.guests) and not by:  # DR19
        raise Refused(f"{holder} is playing {npc.name}, and people come first.", Reason.TAKEN)
    outsider = by is not None and ruling.guest(by).name not in scene.guests
    if outsider and by in scene.invited and not view.setup.house_rules.decliners_play_npcs:  # DR16
        raise Refused(f"{by} was invited to this Scene, so can't play its NPCs.", Reason.INVITED)
    draws = outsider and (by, npc.name) not in scene.entrances  # D27, DR17
    entrances = (*scene.entrances, (by, npc.name)) if by is not None and draws else scene.entrances
    if view.npcs.get(npc.name) != npc:
        ruling.emit(e.NpcMet(npc=npc))
    ruling.emit(e.CastChanged(scene=scene.but(npcs=scene.npcs | {npc.name: by}, entrances=entrances)))
    if by and draws:
        ruling.draw(by, 1)


def dismiss_npc(ruling: Ruling, command: c.DismissNpc) -> None:
    if not (scene := ruling.view.scene) or command.npc not in scene.npcs:
        raise Refused(f"{command.npc} isn't in this Scene.", Reason.UNKNOWN)
    ruling.emit(e.CastChanged(scene=scene.but(npcs={npc: by for npc, by in scene.npcs.items() if npc != command.npc})))


def end(ruling: Ruling, command: c.EndScene) -> None:
    view, scene = ruling.view, ruling.view.scene
    assert scene
    if command.by not in (None, *scene.guests):
        if command.by != view.host:
            raise Refused("The Scene's own Guests end it, or the Host once its time is up.", Reason.NOT_YOURS)
        if view.seconds < scene.ends:  # D23
            raise Refused("The Scene still has time, so it is for its Guests to end.", Reason.EARLY)
    ruling.emit(e.SceneEnded())


def pass_turn(ruling: Ruling, command: c.Pass) -> None:
    view = ruling.view
    if command.by != view.turn:
        raise Refused(f"It's {view.turn}'s turn.", Reason.NOT_YOURS)
    call_off(ruling)
    pass_left(ruling, command.by, passed=(*view.passed, command.by))


def pass_left(ruling: Ruling, name: str, passed: tuple[str, ...] = ()) -> None:
    """D25. Empty hands are skipped, and if that leaves nobody, the next Scene needs no Stake (DR8)."""
    view = ruling.view
    left = view.going_left(name)
    able = [each for each in left if view.players[each].hand and each not in passed]
    willing = [each for each in left if view.players[each].arrived] or left
    ruling.emit(e.TurnPassed(to=(able or willing)[0], passed=tuple(dict.fromkeys(passed)), stakeless=not able))


def skip_if_unable(ruling: Ruling) -> None:
    """The starter may have left, or lost their last card to a Challenge."""
    view = ruling.view
    starter = view.players[str(view.turn)]
    if starter.presence != "present" or not (starter.hand or starter.stake or view.stakeless):
        call_off(ruling)
        pass_left(ruling, starter.name, view.passed)
