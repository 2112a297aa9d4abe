"""Challenges, and the Host's powers over them."""

from agent.dialogue.intent import Intent, handler
from agent.games.decade import intents as i
from agent.games.decade import npc_context, waiting, who_acts, wording
from agent.games.decade.execution import play
from agent.games.decade.intents import Play
from agent.games.shared.roster import tell_apart
from agent.language import dictation
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.history import Moment
from agent.session.transaction import PublicTransaction, Unclear
from rules.decade import commands as c
from rules.decade.challenge import aimed
from rules.decade.state import View
from rules.game import Refused

_LONGEST_STRANGER = 3  # words
_LATELY = 4  # lines


@handler
def make(tx: Play, view: View, intent: i.Challenge) -> None:
    if intent.someone and tx.pending and (asked := i.Challenge.asked(tx)):  # "Iris, two cards" answers two questions.
        if tx.pending.slot == "by" and intent.someone not in view.players:
            raise NotAnAnswer("")
        intent, tx.addressed = asked.given({tx.pending.slot: intent.someone, "bid": intent.bid}), True
    target = intent.target or ""
    if intent.stranger and not target:
        tell_apart(intent.stranger, view.seats, intent.but(stranger=None), "target", "opponent")
        _check_stranger(tx, view, intent.stranger)
    if view.phase not in ("party", "scene", "midnight") or view.challenge:
        play(tx, c.MakeChallenge(by=who_acts.host(tx, view, intent), target=target))  # The rules say why not.
    by = who_acts.actor(tx, view, intent, [name for name in waiting.able_to(view, "make_challenge") if name != target])
    if view.phase == "midnight":
        target = _kisser(view, by, target)
    elif not target or (target not in view.players and view.phase != "scene"):
        target = _last_speaker(tx, view, by, intent)
    challenge, bid = aimed(view, by, target), intent.bid
    biddable = view.players[by].hand and not view.toasted and challenge.defender != by
    if bid is None and biddable and not challenge.npc:
        # Whoever speaks while the bid is being found, the Challenge stays with the one who was interrupted.
        raise Unclear(tx.line("ask_bid").text, "bid", "number", intent.but(by=by, target=target))
    play(tx, c.MakeChallenge(by=by, target=target, bid=bid or 0, statement=_statement(tx, view, target)))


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
    return target if target in view.players else next(reversed(kissers), wording.example(view, by))


def _lately(tx: PublicTransaction, view: View) -> list[Moment]:
    if view.phase == "scene":
        return npc_context.said_in_scene(tx)
    return [moment for moment in tx.story(_LATELY) if not moment.ours]


def _last_speaker(tx: PublicTransaction, view: View, by: str, intent: i.Challenge) -> str:
    scene = view.scene if view.phase == "scene" else None
    cast = [*scene.guests, *(player or npc for npc, player in scene.npcs.items())] if scene else view.present
    cast = [name for name in dict.fromkeys(cast) if name != by]
    for moment in reversed(_lately(tx, view)):
        if not moment.speaker:
            break
        if (name := view.seats.get(moment.speaker, moment.speaker)) in cast:
            return name
    if len(cast) == 1:
        return cast[0]
    if not cast:
        raise Refused("There's nobody here to Challenge.", Cause.NO_SUCH_THING)
    npc = intent.stranger
    raise Unclear(tx.line("ask_narrator" if npc else "ask_target", npc=npc).text, "target", "opponent", intent)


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
