"""Stakes, invitations, NPCs, and starting and ending a Scene."""

import re
from collections import Counter

from agent.facilitating import dictation
from agent.facilitating.decade import acting, actors, parts, playing, prompting
from agent.facilitating.decade.first_person import attributed, speaks_of_self
from agent.facilitating.decade.orders import hands
from agent.facilitating.decade.orders.sheets import told_by
from agent.facilitating.decade.playing import Play, play
from agent.facilitating.drafting import LONGEST_NAME
from agent.facilitating.stage import NotAnAnswer, Stage
from agent.speaking.cast import COMMENTATOR_VOICE, HIGH_VOICES, LOW_VOICES
from agent.understanding.reading import Intent
from agent.understanding.words import texts
from prompts import load
from rules.decade import commands as c
from rules.decade.cards import holds
from rules.decade.sheet import Npc
from rules.decade.state import View, clock
from rules.game import Frozen, Refused, listed

_LONGEST_NPC = 5  # words
_SAME_NPC, _LIKE_A_NAME = 0.2, 0.6  # errors per letter


def stake(turn: Play, view: View, intent: Intent) -> None:
    invited = view.scene.undecided if view.scene else []
    name = actors.actor(turn, view, intent, [*actors.able_to(view, "stake"), *invited] or [_next_starter(view)])
    commands: list[Frozen] = [c.Stake(by=name, cards=hands.chosen(turn, intent, name))]
    if "guests" in intent.slots:
        commands.append(c.Invite(by=name, guests=tuple(actors.guests(turn, view, intent, "guests", name))))
    play(turn, *commands)


def unstake(turn: Play, view: View, intent: Intent) -> None:
    cards = actors.cards(intent)
    able = [name for name, player in view.players.items() if player.stake and holds(player.stake, cards)]
    name, instead = actors.actor(turn, view, intent, able), actors.cards(intent, "instead")
    if instead:
        hands.check_not_probing(turn, intent, name)
    staked = view.players[name].stake
    cards = cards or (staked[-len(instead) :] if intent.slots.get("latest") else staked)
    play(turn, c.Unstake(by=name, cards=cards), *([c.Stake(by=name, cards=instead)] if instead else []))


def _next_starter(view: View) -> str:
    """Whose Stake it would be, if the last claim is still waiting to be agreed."""
    if view.phase != "claims":
        return view.turn or view.host
    return next((name for name in view.going_left(str(view.turn)) if view.players[name].hand), view.host)


def _starter(turn: Play, view: View, intent: Intent) -> str:
    return actors.known(turn, view, intent) or _next_starter(view)


def stake_nothing(turn: Play, view: View, intent: Intent) -> None:
    name = actors.known(turn, view, intent)
    if view.phase != "party":
        raise Refused("Stakes go down before a Scene starts.")
    if name and name == view.turn and not view.stakeless and not view.players[name].stake:
        raise Refused(f'{name} starts this Scene, so has to Stake a card, or say "I pass".')
    if name and view.scene and name in view.scene.undecided:
        play(turn, c.Join(by=name))
    else:
        turn.say("staked_nothing")


def invite(turn: Play, view: View, intent: Intent) -> None:
    name = _starter(turn, view, intent)
    guests = actors.guests(turn, view, intent, "guests", name) if "guests" in intent.slots else []
    if said := str(intent.slots.get("misheard", "")):
        # Only a few names can follow "invite", so even a poor likeness is worth a question.
        names = [each for each, player in view.seats.items() if player not in (name, *guests)]
        if not said[0].isupper() or " " in said or not (meant := dictation.sounds_like(said, names, _LIKE_A_NAME)):
            raise NotAnAnswer("")
        guests.append(view.seats[meant])
        if not (intent.slots.get("confirmed") or dictation.sounds_like(said, [meant])):
            actors.confirm(turn, intent.given(by=name), "confirm_invite", names=listed(guests))
            return
    play(turn, c.Invite(by=name, guests=tuple(guests)))


def join(turn: Play, view: View, intent: Intent) -> None:
    invited = actors.invited(view)
    everyone = intent.slots.get("everyone") and invited
    joining = invited if everyone else [actors.actor(turn, view, intent, invited, prompted=True)]
    play(turn, *(c.Join(by=name) for name in joining))


def decline(turn: Play, view: View, intent: Intent) -> None:
    for_safety, scene = bool(intent.slots.get("for_safety")), view.scene
    able = [*scene.undecided, *(scene.guests if for_safety else ())] if scene else []
    play(turn, c.Decline(by=actors.actor(turn, view, intent, able, prompted=not for_safety), for_safety=for_safety))


def pass_turn(turn: Play, view: View, intent: Intent) -> None:
    invited = actors.invited(view)
    if view.phase == "midnight":
        name = actors.actor(turn, view, intent, prompting.to_declare(view), prompted=True)
        play(turn, c.DeclareKiss(by=name))
    elif invited and actors.known(turn, view, intent) in (None, *invited):  # "I'll pass" turns an invitation down.
        decline(turn, view, intent)
    else:
        play(turn, c.Pass(by=_starter(turn, view, intent)))


def add_guest(turn: Play, view: View, intent: Intent) -> None:
    by = actors.host(turn, view, intent)
    play(turn, c.AddGuest(by=by, guest=actors.guest(turn, view, intent, "guest", by)))


def start(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.StartScene(by=actors.known(turn, view, intent)))


def end(turn: Play, view: View, intent: Intent) -> None:
    by, scene = actors.known(turn, view, intent), view.scene
    if intent.slots.get("confirmed"):
        by = None
    elif view.phase == "scene" and scene and by == view.host and by not in scene.guests and view.seconds < scene.ends:
        actors.confirm(turn, intent, "confirm_end", ends=clock(scene.ends))
        return
    play(turn, c.EndScene(by=by))


def npc_named(stage: Stage, view: View, text: str, teller: str | None) -> Npc:
    """ "Joey, her ex" is Joey. Without the address word, only what looks like someone will do."""
    name, *about = re.split(r"\s*[,:;]\s*| (?=who )", text.strip(), maxsplit=1)
    name = re.sub(r"(?i)^(?:an?|the) ", "the ", re.sub(r"(?i) (?:for (?:us|me)|in this scene|please|now)$", "", name))
    kin = re.match(r"(?i)(?:the|my|his|her|their|\w+'s) ", name)
    if len(name) > LONGEST_NAME or len(name.split()) > _LONGEST_NPC or not texts(name):
        raise NotAnAnswer(
            'Give the NPC a short name, then a comma and whatever else: "Joey, her old flame".'
            * actors.addressed(stage)
        )
    if not kin and not name[0].isupper() and not actors.addressed(stage):
        raise NotAnAnswer("")
    if teller:
        name = attributed(name, view.players[teller].called, view.seats, own_sheet=True)
    name = name if kin else dictation.titled(name)
    known = dictation.sounds_like(name, list(view.npcs), _SAME_NPC if stage.aloud else 0.0)
    npc = view.npcs.get(known or f"the {name.lower()}", Npc(name=name))
    if not about:
        return npc
    stage.dictate(about[0])
    stage.dictate(described := told_by(view, teller, about[0]))
    return npc.but(about=described)


def play_npc(turn: Play, view: View, intent: Intent) -> None:
    text, teller, scene = str(intent.slots["text"]), actors.teller(turn, view, intent), view.scene
    npc = npc_named(turn, view, text, teller)
    outside = [name for name in view.present if scene and name not in scene.guests]
    if not actors.addressed(turn):
        if actors.known(turn, view, intent) not in (None, *actors.able_to(view, "play_npc")):  # "I play the piano."
            raise NotAnAnswer("")
        if turn.aloud:
            actors.confirm(turn, intent, "confirm_npc", npc=npc.name)
            return
    name = actors.actor(turn, view, intent, actors.able_to(view, "play_npc") or outside)
    if not teller:  # They have said "I play".
        npc = npc_named(turn, view, text, name)
    play(turn, c.PlayNpc(by=name, npc=npc))
    if not turn.reply:
        turn.say("npc_taken_plain", name=name, npc=npc.name)


def voice_npc(turn: Play, view: View, intent: Intent) -> None:
    if (
        view.phase == "scene"
        and not actors.addressed(turn)
        and not re.match(r"(?i)you play", turn.heard.text if turn.heard else "")
    ):
        raise NotAnAnswer("")
    text, teller = str(intent.slots["text"]), actors.teller(turn, view, intent)
    npc = npc_named(turn, view, text, teller)
    if not teller and speaks_of_self(npc.name):  # A name can't be a quotation.
        npc = npc_named(turn, view, text, actors.actor(turn, view, intent, view.people))
    npc = npc.but(voice=npc.voice or _voice(view, npc))
    playing.give(turn, c.PlayNpc(by=None, npc=npc))
    # DR19. It says nothing until it is spoken to, which leaves a person time to take the part.
    if free := [name for name in actors.able_to(view, "play_npc") if name in view.people]:
        turn.say("npc_first_refusal", npc=npc.name, names=listed(free, "or"))
        turn.say_once("coach_npc_refusal", npc=npc.name)
        return
    turn.say("npc_voiced", npc=npc.name)
    if view.phase == "scene":
        acting.enter(turn, parts.part(turn, turn.state.view, npc.name))


def dismiss_npc(turn: Play, view: View, intent: Intent) -> None:
    play(turn, c.DismissNpc(npc=str(intent.slots["npc"])))
    turn.say("npc_dismissed", npc=intent.slots["npc"])


def _voice(view: View, npc: Npc) -> str:
    """One that suits, and of those the least used."""
    said, words = set(texts(f"{npc.name} {npc.about}")), load("decade/stock")["voices"]
    low = (*LOW_VOICES, COMMENTATOR_VOICE)
    fitting = HIGH_VOICES if said & set(words["high"]) else low if said & set(words["low"]) else (*low, *HIGH_VOICES)
    used = Counter(each.voice for each in view.npcs.values())
    return min(fitting, key=lambda voice: used[voice])
