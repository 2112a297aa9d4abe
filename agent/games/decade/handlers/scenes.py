"""Stakes, invitations, NPCs, and starting and ending a Scene."""

import re
from collections import Counter

from agent.dialogue.intent import Intent, handler
from agent.games.decade import coaching, execution, notes, npc_context, npc_speech, waiting, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.handlers import hands
from agent.games.decade.handlers.sheets import told_by
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import ME
from agent.games.shared.roster import tell_apart
from agent.language import dictation
from agent.language.cues import is_grammar
from agent.language.dictation import LONGEST_NAME
from agent.language.names import namesakes
from agent.language.pronouns import THIRD_PERSON, attributed, speaks_of_self
from agent.language.words import texts
from agent.models.catalogue import HIGH_VOICES, LOW_VOICES
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction, Unclear
from prompts import load
from rules.decade import commands as c
from rules.decade.cards import holds
from rules.decade.sheet import Npc
from rules.decade.state import View, clock
from rules.game import Refused, listed

_LONGEST_NPC = 5  # words
_SAME_NPC, _LIKE_A_NAME = 0.2, 0.6  # errors per letter
_ROLE_AND_NAME = re.compile(r"((?:.+ )?(?:my|his|her|their|\w+'s) (?:[a-z-]+ )*[a-z-]+) ([A-Z][\w ]+)")  # "my ex Joey"
_IS_CALLED = re.compile(
    r"(?i)^(?:(?:s?he|they|who)(?:'s|'re| is| are) )?(?:called|named) |^(?:his|her|their) name(?:'s| is) "
)


@handler
def stake(tx: Play, view: View, intent: i.Stake) -> None:
    invited = view.scene.undecided if view.scene else []
    name = who_acts.actor(tx, view, intent, [*waiting.able_to(view, "stake"), *invited] or [_next_starter(view)])
    execution.give(tx, c.Stake(by=name, cards=hands.chosen(tx, intent, name)))
    scene = tx.state.view.scene
    assert scene
    guests = [each for each in who_acts.guests(tx, view, intent, intent.guests, name) if each not in scene.guests]
    if guests and name == scene.starter:
        execution.give(tx, c.Invite(by=name, guests=tuple(guests)))
    elif unasked := [each for each in guests if each not in scene.undecided]:
        tx.say("starter_invites", name=scene.starter, names=listed(unasked))
    execution.carry_on(tx, view)


@handler
def unstake(tx: Play, view: View, intent: i.Unstake) -> None:
    cards = intent.cards
    able = [name for name, player in view.players.items() if player.stake and holds(player.stake, cards)]
    name, instead = who_acts.actor(tx, view, intent, able), intent.instead
    if instead:
        hands.check_not_probing(tx, intent, name)
    staked = view.players[name].stake
    cards = cards or (staked[-len(instead) :] if intent.latest else staked)
    play(tx, c.Unstake(by=name, cards=cards), *([c.Stake(by=name, cards=instead)] if instead else []))


def _next_starter(view: View) -> str:
    """Whose Stake it would be, if the last claim is still waiting to be agreed."""
    if view.phase != "claims":
        return view.turn or view.host
    return next((name for name in view.going_left(str(view.turn)) if view.players[name].hand), view.host)


def _starter(tx: Play, view: View, intent: Intent) -> str:
    return who_acts.known(tx, view, intent) or _next_starter(view)


@handler
def stake_nothing(tx: Play, view: View, intent: i.StakeNothing) -> None:
    name = who_acts.known(tx, view, intent)
    if view.phase != "party":
        raise Refused("Stakes go down before a Scene starts.", Cause.NOT_NOW)
    if name and name == view.turn and not view.stakeless and not view.players[name].stake:
        raise Refused(f'{name} starts this Scene, so has to Stake a card, or say "I pass".', Cause.INCOMPLETE)
    scene = view.scene
    owing = [each for each in (*scene.undecided, *scene.guests[1:]) if not view.players[each].stake] if scene else []
    name = who_acts.actor(tx, view, intent, owing) if owing else name
    if name in owing:
        tx.note(notes.NO_STAKE, tuple(dict.fromkeys((*tx.recall(notes.NO_STAKE), str(name)))))
    if name and scene and name in scene.undecided:
        play(tx, c.Join(by=name))
    else:
        tx.say("staked_nothing")


@handler
def invite(tx: Play, view: View, intent: i.Invite) -> None:
    name = _starter(tx, view, intent)
    guests = who_acts.guests(tx, view, intent, intent.guests, name) if intent.guests else []
    if said := intent.misheard:
        # Only a few names can follow "invite", so even a poor likeness is worth a question.
        names = [each for each, player in view.seats.items() if player not in (name, *guests)]
        if not guests:
            tell_apart(said, names, intent.but(misheard=None), "guests", "guest+")
        if not said[0].isupper() or " " in said or not (meant := dictation.sounds_like(said, names, _LIKE_A_NAME)):
            raise NotAnAnswer("")
        guests.append(view.seats[meant])
        if not (intent.confirmed or (dictation.sounds_like(said, [meant]) and not namesakes(said, names))):
            who_acts.confirm(tx, intent.but(by=name), "confirm_invite", names=listed(guests))
            return
    play(tx, c.Invite(by=name, guests=tuple(guests)))


def _several(tx: Play, view: View, intent: i.Join | i.Decline) -> list[str]:
    """Those who answer an invitation together."""
    invited = waiting.invited(view)
    if intent.everyone or not intent.first:
        return invited if intent.everyone else []
    named = (intent.first, *intent.others)
    others = [name for name in invited if name not in named]
    me = who_acts.actor(tx, view, intent, others) if ME in named else None
    return who_acts.guests(tx, view, intent, named, me)


@handler
def join(tx: Play, view: View, intent: i.Join) -> None:
    joining = _several(tx, view, intent) or [who_acts.actor(tx, view, intent, waiting.invited(view), prompted=True)]
    play(tx, *(c.Join(by=name) for name in joining))


@handler
def decline(tx: Play, view: View, intent: i.Decline) -> None:
    if several := _several(tx, view, intent):
        play(tx, *(c.Decline(by=name) for name in several))
        return
    for_safety, scene = intent.for_safety, view.scene
    if view.phase == "party" and not (scene or for_safety) and who_acts.known(tx, view, intent) == view.turn:
        play(tx, c.Pass(by=view.turn))  # "I'll sit this one out."
        return
    able = [*scene.undecided, *(scene.guests if for_safety else ())] if scene else []
    play(tx, c.Decline(by=who_acts.actor(tx, view, intent, able, prompted=not for_safety), for_safety=for_safety))


@handler
def pass_turn(tx: Play, view: View, intent: i.Pass) -> None:
    invited = waiting.invited(view)
    if view.phase == "midnight":
        name = who_acts.actor(tx, view, intent, waiting.to_declare(view), prompted=True)
        play(tx, c.DeclareKiss(by=name))
    elif invited and who_acts.known(tx, view, intent) in (None, *invited):  # "I'll pass" turns an invitation down.
        play(tx, c.Decline(by=who_acts.actor(tx, view, intent, invited, prompted=True)))
    else:
        play(tx, c.Pass(by=_starter(tx, view, intent)))


@handler
def add_guest(tx: Play, view: View, intent: i.AddGuest) -> None:
    by = who_acts.host(tx, view, intent)
    play(tx, c.AddGuest(by=by, guest=who_acts.guest(tx, view, intent, intent.guest, by)))


@handler
def start(tx: Play, view: View, intent: i.StartScene) -> None:
    by = who_acts.known(tx, view, intent)
    late = [name for name in waiting.to_stake(tx, view) if name != by]
    if late and tx.heard and tx.heard.page and not intent.confirmed and waiting.able_to(view, "start_scene"):
        unanswered = [name for name in late if name in waiting.invited(view)]
        occasion = "confirm_start_without" if unanswered else "confirm_start_scene"
        who_acts.confirm(tx, intent.but(by=by), occasion, **wording.have(unanswered or late))
    else:
        play(tx, c.StartScene(by=by))


@handler
def end(tx: Play, view: View, intent: i.EndScene) -> None:
    by, scene = who_acts.known(tx, view, intent), view.scene
    if intent.confirmed:
        by = None
    elif view.phase == "scene" and scene and by == view.host and by not in scene.guests and view.seconds < scene.ends:
        who_acts.confirm(tx, intent, "confirm_end", ends=clock(scene.ends))
        return
    if waiting.stakes_are_down(tx, view) and any(each.position == tx.position - 1 for each in tx.story(1)):
        execution.give(tx, c.StartScene(by=by))  # They have acted it, and we took that for talk.
        tx.reply.clear()
    play(tx, c.EndScene(by=by))


def npc_named(tx: PublicTransaction, view: View, text: str, teller: str | None) -> Npc:
    """ "Joey, her ex" is Joey. Without the address word, only what looks like someone will do."""
    name, *about = re.split(
        r"\s*[,:;]\s*| (?=who |called |named )|[.?!] (?=S?[Hh]e\b|They\b)", text.strip(), maxsplit=1
    )
    about = [_IS_CALLED.sub("", each) for each in about]
    first, *more = re.split(r"\s*[,.?!;](?<!Mr\.)(?<!Mrs\.)(?<!Dr\.)\s+", "".join(about), maxsplit=1)
    if first.istitle() and not name.istitle() and len(first.split()) <= _LONGEST_NPC:
        name, about = first.rstrip("?!"), [", ".join((name, *more))]  # "The neighbour, Mrs Pruitt, who is deaf"
    elif (own := _ROLE_AND_NAME.fullmatch(name)) and not is_grammar(own[1].split()[-1]):
        name, about = own[2], [", ".join((own[1], *about))]
    name = re.sub(r"(?i)^(?:the )?(?:role|part) of ", "", name)
    name = re.sub(r"(?i)^(?:an?|the) ", "the ", dictation.without_afterthought(name))
    kin = re.match(r"(?i)(?:the|my|his|her|their|\w+'s) ", name)
    if len(name) > LONGEST_NAME or len(name.split()) > _LONGEST_NPC or THIRD_PERSON.issuperset(texts(name)):
        raise NotAnAnswer(
            'Give the NPC a short name, then a comma and whatever else: "Joey, her old flame".' * tx.addressed
        )
    if not kin and not name[0].isupper() and not tx.addressed:
        raise NotAnAnswer("")
    if teller:
        name = attributed(name, view.players[teller].called, view.seats, own_sheet=True)
    name = name if kin else dictation.titled(name)
    known = dictation.sounds_like(name, list(view.npcs), _SAME_NPC if tx.aloud else 0.0)
    npc = view.npcs.get(known or f"the {name.lower()}", Npc(name=name))
    if not about:
        return npc
    tx.dictate(about[0])
    tx.dictate(described := told_by(view, teller, about[0]))
    return npc.but(about=described)


@handler
def play_npc(tx: Play, view: View, intent: i.PlayNpc) -> None:
    text, teller, scene = intent.text or "", who_acts.teller(tx, view, intent), view.scene
    npc = npc_named(tx, view, text, teller)
    outside = [name for name in view.present if scene and name not in scene.guests]
    if not tx.addressed:
        if who_acts.known(tx, view, intent) not in (None, *waiting.able_to(view, "play_npc")):  # "I play the piano."
            raise NotAnAnswer("")
        if tx.aloud:
            who_acts.confirm(tx, intent, "confirm_npc", npc=npc.name)
            return
    name = who_acts.actor(tx, view, intent, waiting.able_to(view, "play_npc") or outside)
    if not teller:  # They have said "I play".
        npc = npc_named(tx, view, text, name)
    play(tx, c.PlayNpc(by=name, npc=npc))
    if not tx.reply:
        tx.say("npc_taken_plain", name=name, npc=npc.name)


@handler
def voice_npc(tx: Play, view: View, intent: i.VoiceNpc) -> None:
    text, teller = intent.text or "", who_acts.teller(tx, view, intent)
    npc = npc_named(tx, view, text, teller)
    if not teller and speaks_of_self(npc.name):  # A name can't be a quotation.
        npc = npc_named(tx, view, text, who_acts.actor(tx, view, intent, view.people))
    npc = npc.but(voice=npc.voice or _voice(view, npc))
    execution.give(tx, c.PlayNpc(by=None, npc=npc))
    # DR19. It says nothing until it is spoken to, which leaves a person time to take the part.
    if free := [name for name in waiting.able_to(view, "play_npc") if name in view.people]:
        tx.say("npc_first_refusal", npc=npc.name, names=listed(free, "or"))
        coaching.say_once(tx, "coach_npc_refusal", npc=npc.name)
        return
    tx.say("npc_voiced", npc=npc.name)
    if view.phase == "scene":
        npc_speech.enter(tx, npc_context.role(tx, tx.state.view, npc.name))


@handler
def dismiss_npc(tx: Play, view: View, intent: i.DismissNpc) -> None:
    there = list(view.scene.npcs) if view.scene else []
    if not intent.npc and there[1:]:
        raise Unclear(tx.line("ask_npc", names=listed(there, "or")).text, "npc", "npc")
    if not (npc := intent.npc or next(iter(there), None)):
        raise Refused("There's no NPC in this Scene.", Cause.NO_SUCH_THING)
    play(tx, c.DismissNpc(npc=npc))
    tx.say("npc_dismissed", npc=npc)


def _voice(view: View, npc: Npc) -> str:
    """One that suits, and of those the least used."""
    said, words = set(texts(f"{npc.name} {npc.about}")), load("decade/stock")["voices"]
    low = LOW_VOICES
    fitting = HIGH_VOICES if said & set(words["high"]) else low if said & set(words["low"]) else (*low, *HIGH_VOICES)
    used = Counter(each.voice for each in view.npcs.values())
    return min(fitting, key=lambda voice: used[voice])
