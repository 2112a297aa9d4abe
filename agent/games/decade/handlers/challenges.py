"""Challenges, and the Host's powers over them."""

from agent.dialogue.intent import Intent, handler
from agent.games.decade import disputes, execution, moments, notes, npc_context, waiting, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.execution import play
from agent.games.decade.intents import Play
from agent.games.shared.roster import tell_apart
from agent.language import dictation
from agent.language.names import is_named
from agent.language.words import texts
from agent.refusals import Cause, FinalRefusal, NotAnAnswer
from agent.session.history import Moment
from agent.session.memory import DICTATED
from agent.session.transaction import PublicTransaction, Unclear
from agent.storage.entries import Line
from rules.decade import commands as c
from rules.decade.challenge import aimed
from rules.decade.decide import decide
from rules.decade.state import View
from rules.game import Refused

_LONGEST_STRANGER = 3  # words
_LATELY, _A_SCENE, _INTERJECTIONS = 4, 500, 3  # lines
_STALE = 45  # seconds after which a call that was spoken may have been no call at all


@handler
def make(tx: Play, view: View, intent: i.Challenge) -> None:
    if intent.someone and tx.pending and (asked := i.Challenge.asked(tx)):  # "Iris, two cards" answers two questions.
        if tx.pending.slot == "by" and intent.someone not in view.players:
            raise NotAnAnswer("")
        named = {"by" if tx.pending.slot == "by" or intent.someone == asked.by else "target": intent.someone}
        intent, tx.addressed = asked.given({**named, "bid": intent.bid}), True
    target = intent.target or ""
    if intent.stranger and not target:
        tell_apart(intent.stranger, view.seats, intent.but(stranger=None), "target", "opponent")
        _check_stranger(tx, view, intent.stranger)
    if view.phase not in ("party", "scene", "midnight") or view.challenge:
        play(tx, c.MakeChallenge(by=who_acts.host(tx, view, intent), target=target))  # The rules say why not.
    try:
        by = _challenger(tx, view, intent, target)
    except Unclear as who:  # "Undo" then takes back this, and not the command before it.
        tx.ask(Line(text=who.question), intent, slot=who.slot, values=who.values)
        tx.outcome, tx.undoable = "asked", True
        return
    if view.phase != "midnight" and target not in view.players and view.phase != "scene":
        target = ""
    guessed, called = not target, moments.call(tx)
    if guessed and called and called.target:
        target = called.target
    elif view.phase == "midnight":
        target = _kisser(view, by, target)
    elif guessed:
        target = _last_speaker(tx, view, by)
        if target and not _is_open(tx, view, by, target) and _has_another_target(tx, view, by):
            target = ""
    if not target:
        line = tx.line("ask_narrator" if intent.stranger else "ask_target", npc=intent.stranger, name=by)
        _call(tx, line, intent.but(by=by), slot="target", values="opponent")
        return
    challenge, intent = aimed(view, by, target), intent.but(by=by, target=target)
    command = c.MakeChallenge(by=by, target=target, bid=intent.bid or 0, statement=_statement(tx, view, target))
    if intent.bid is None and not challenge.npc:
        decide(tx.state, command.but(bid=1))  # A Challenge that no bid could make is refused now.
        _call(tx, tx.line("ask_challenge_bid", name=by, target=target), intent, slot="bid", values="number")
    elif guessed and challenge.npc and tx.heard and tx.heard.page:  # It takes no bid, and may be over at once.
        decide(tx.state, command)
        _call(tx, tx.line("confirm_challenge", name=by, npc=challenge.npc), intent)
    else:
        play(tx, command)


def _challenger(tx: Play, view: View, intent: i.Challenge, target: str) -> str:
    """DR14: the first to call has it, though their bid is still to come."""
    called = moments.call(tx)
    if called and tx.time - called.time >= _STALE and not (tx.answering or moments.tapper(tx)):
        tx.note(notes.CALL, called := None)
    if called and not who_acts.known(tx, view, intent):
        return called.by
    by = who_acts.actor(tx, view, intent, [name for name in waiting.able_to(view, "make_challenge") if name != target])
    if called and called.by != by:
        raise FinalRefusal(tx.line("called_first", name=called.by).text, Cause.NOT_YOURS)
    return by


def _is_open(tx: Play, view: View, by: str, target: str) -> bool:
    """Their statement may have been Challenged already, and an empty hand can take on only an NPC."""
    try:
        decide(tx.state, c.MakeChallenge(by=by, target=target, bid=1, statement=_statement(tx, view, target)))
    except Refused:
        return False
    return True


def _has_another_target(tx: Play, view: View, by: str) -> bool:
    """On a page, where the button is the only way to name one."""
    theirs = (form.slots["target"] for form in tx.legal if (form.kind, form.by) == ("make_challenge", by))
    return bool(tx.heard and tx.heard.page) and any(_is_open(tx, view, by, str(it)) for each in theirs for it in each)


def _call(tx: Play, line: Line, so_far: i.Challenge, **details: str) -> None:
    """Whoever speaks while the bid is being found, the Challenge stays with the one who was interrupted."""
    first = moments.call(tx) or notes.Call(by=str(so_far.by), time=tx.time, at=tx.position)
    tx.note(notes.CALL, first.but(target=so_far.target))
    tx.ask(line, so_far, to=tx.heard.speaker if tx.heard else None, **details)
    tx.outcome, tx.undoable = "asked", True


def cancel(tx: Play) -> None:
    tx.note(notes.CALL, None)
    tx.note(notes.NUDGED, None)
    tx.say("withdrawn")
    execution.follow_up(tx)


def _check_stranger(tx: PublicTransaction, view: View, name: str) -> None:
    """ "Challenge Joey", for an NPC whom the Guests have been voicing between them (DR18), and not "challenge me"."""
    words = texts(name)
    someone = name[:1].isupper() or words[:1] == ("the",)
    mentioned = any(set(words) <= set(texts(moment.text)) for moment in npc_context.said_in_scene(tx))
    misheard = dictation.sounds_like(name, [*view.seats, *(view.scene.npcs if view.scene else ())])
    if misheard or not someone or len(words) > _LONGEST_STRANGER or not (mentioned or tx.addressed):
        raise NotAnAnswer("")


def _kisser(view: View, by: str, target: str) -> str:
    kissers = [name for name, kiss in view.kisses.items() if kiss.npc and name != by and target in ("", kiss.npc)]
    kissers.sort(key=lambda name: not view.kisses[name].challenged)
    return target if target in view.players else next(reversed(kissers), wording.example(view, by))


def _lately(tx: PublicTransaction, view: View) -> list[Moment]:
    """With any facts that were written down, which are statements like the rest."""
    in_scene = view.phase == "scene"
    told = (each for each in tx.story(_A_SCENE if in_scene else _LATELY) if in_scene or not each.ours)
    since, until = tx.recall(notes.SCENE_BEGAN) * in_scene, called.at if (called := moments.call(tx)) else tx.position
    told = (each for each in told if since <= each.position <= until)
    return [each for each in told if not DICTATED.of(each.gist) or disputes.facts_in(view, each)]


def _last_speaker(tx: PublicTransaction, view: View, by: str) -> str:
    """Empty if we can't tell. An interjection doesn't draw the Challenge away from the statement before it."""
    scene = view.scene if view.phase == "scene" else None
    cast = [*scene.guests, *(player or npc for npc, player in scene.npcs.items())] if scene else view.present
    cast = [name for name in dict.fromkeys(cast) if name != by]
    since_they_spoke: list[tuple[Moment, str]] = []
    for moment in reversed(_lately(tx, view)):
        name = view.seats.get(moment.speaker or "", moment.speaker)
        if not name or (name == by and since_they_spoke) or len(since_they_spoke) == _INTERJECTIONS:
            break
        if name in cast or (name != by and name in view.present and disputes.facts_in(view, moment)):
            since_they_spoke.append((moment, name))
    if since_they_spoke:
        return max(since_they_spoke, key=lambda each: _weight(view, by, each[0]))[1]
    if not cast:
        raise Refused("There's nobody here to Challenge.", Cause.NO_SUCH_THING)
    return "" if cast[1:] else cast[0]


def _weight(view: View, by: str, moment: Moment) -> int:
    """Of lines that weigh the same, the latest is taken."""
    if moment.speaker in npc_context.voiced(view):
        return 2 * is_named(view.players[by].called, moment.text)
    return 2 if notes.FACTS.is_in(moment.gist) or DICTATED.is_in(moment.gist) else 1


def _statement(tx: PublicTransaction, view: View, target: str) -> int | None:
    """Where the defender last spoke. At a keyboard, most of what is said is never typed."""
    if not tx.aloud or view.phase != "scene" or not view.scene:
        return None
    speakers = (None, target, view.scene.npcs.get(target))
    return next(
        (
            moment.position
            for moment in reversed(_lately(tx, view))
            if view.seats.get(moment.speaker or "", moment.speaker) in speakers
        ),
        None,
    )


def _defender(tx: Play, view: View, intent: Intent) -> str:
    return who_acts.actor(tx, view, intent, [str(view.challenge.defender)] if view.challenge else [])


@handler
def give_way(tx: Play, view: View, intent: i.Yield) -> None:
    play(tx, c.Yield(by=_defender(tx, view, intent)))


@handler
def counter(tx: Play, view: View, intent: i.Counter) -> None:
    by, bid = _defender(tx, view, intent), intent.bid
    if bid is None and by in waiting.able_to(view, "counter"):
        raise Unclear(tx.line("ask_bid").text, "bid", "number", intent.but(more=False))
    theirs = view.challenge.bid if view.challenge and intent.more else 0
    play(tx, c.Counter(by=by, bid=theirs + (bid or 0)))


@handler
def oppose(tx: Play, view: View, intent: i.Oppose) -> None:
    play(tx, c.Oppose(by=_defender(tx, view, intent)))


@handler
def void(tx: Play, view: View, intent: i.Void) -> None:
    if called := moments.call(tx):
        if who_acts.known(tx, view, intent) not in (None, called.by, view.host):
            raise Refused(f"It's for {called.by} to withdraw that Challenge, or for the Host.", Cause.NOT_YOURS)
        cancel(tx)
        return
    own = view.challenge.by if view.challenge and intent.own else None
    play(tx, c.Void(by=who_acts.known(tx, view, intent) or own or view.host))
    if not own:
        tx.say_once("coach_consent")  # D33


@handler
def discard_gains(tx: Play, view: View, intent: i.DiscardGains) -> None:
    name = intent.who or (view.outcome and view.outcome.loser)
    if not name:
        raise Refused('Say whose, as in "Facilitator, discard Mark\'s gains".', Cause.INCOMPLETE)
    by, count = who_acts.host(tx, view, intent), intent.count
    play(tx, c.DiscardGains(by=by, player=name, count=count))
    if not tx.reply:
        tx.say("counts", tally=wording.hands(tx.state.view, [str(name)]))
    tx.say_once("coach_consent")


@handler
def me(tx: Play, view: View, intent: i.Me) -> None:
    tx.say("your_name")
