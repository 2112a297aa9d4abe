"""Questions about the game. They are answered from the public view, so none gives a hand away."""

from agent.dialogue.common_intents import Help, Where
from agent.dialogue.intent import handler
from agent.games.decade import (
    announcements,
    claim_advice,
    moments,
    next_step,
    overheard_facts,
    waiting,
    waiting_line,
    who_acts,
    wording,
    years,
)
from agent.games.decade import intents as i
from agent.games.decade.facts import name_in
from agent.games.decade.story import story_of
from agent.games.shared.story import answers
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.decade import events as e
from rules.decade import midnight
from rules.decade.arrival import undealt
from rules.decade.cards import FACES, Emotion, counted, named
from rules.decade.legal import forms
from rules.decade.sheet import FEWEST_FACTS
from rules.decade.state import LAST_SCENE, THE_HOUR, View, clock
from rules.game import Form, Refused, listed

_FACTS_READ = 12
_OPTIONS_READ = 3


@handler
def where(tx: PublicTransaction, view: View, intent: Where) -> None:
    if intent.score:
        scores(tx, view, i.Scores())
        return
    if view.phase in ("arrival", "over") or view.toasted:
        tx.say(
            f"where_{view.phase}" if view.phase in ("arrival", "over") else "where_toasted",
            date=view.date,
            year=view.year,
        )
    else:
        tx.say("where", clock=clock(view.seconds), date=view.date, year=view.year)
    if view.year > 1 and undealt(view):
        years.catch_up(tx, view)
        years.gather(tx, view)
    if view.phase == "scene" and view.scene:
        tx.say("where_scene" if view.scene.guests[1:] else "where_scene_alone", names=listed(view.scene.guests))
    if view.phase == "party" and view.turn and view.players[view.turn].stake:
        tx.say("where_turn", name=view.turn)
    if view.phase in ("party", "scene") and any(player.stake for player in view.players.values()):
        _say_stakes(tx, view)
    if (called := moments.call(tx)) and not intent.asking:
        tx.say("held.call", names=called.by)
    if view.challenge and not view.motion:
        announcements.tell(tx, e.ChallengeMade(challenge=view.challenge), view, view, intent)
    if view.swap:
        announcements.tell(tx, e.SwapChanged(swap=view.swap), view, view, intent)
    if view.objection and view.claim:
        announcements.tell(tx, e.ObjectionChanged(objection=view.objection), view, view, intent)
    elif not intent.asking and view.phase != "scene":
        next_step.announce(tx, next_step.NOTHING, view, {})
        if waiting.unstaked_starter(view):
            tx.say("starter_to_stake", name=view.turn)


@handler
def hold_up(tx: PublicTransaction, view: View, intent: i.HoldUp) -> None:
    if view.phase == "party" and not moments.hold(tx, view) and not view.challenge:
        next_step.say_what_a_scene_lacks(tx, view)
    if not tx.reply:
        tx.say("waiting_for", what=(line := waiting_line.waiting_line(tx, view)) + "." * (line[-1] != "?"))


@handler
def options(tx: PublicTransaction, view: View, intent: Help) -> None:
    """What play is waiting for, if that is the speaker's to give. Otherwise whom it is waiting for."""
    name = who_acts.known(tx, view, intent)
    if moments.call(tx):
        where(tx, view, Where())
        return
    mine = [form for form in forms(view) if name is None or form.by in (None, name)]
    if view.phase == "arrival" and not view.socialising and set(view.at_the_door) - {name}:
        mine.insert(sum(form.kind == "pick_up" for form in mine), Form("fact", name))
    if view.phase == "scene" and not view.challenge and len(view.people) == 1:
        mine.append(Form("voice_npc", name))
    if (
        waiting.hears_acting()
        and view.scene
        and name in (None, *view.scene.guests)
        and waiting.stakes_are_down(tx, view)
    ):
        tx.say("can_act")
        return
    if pressing := [form for form in mine if not _can_wait(view, form)]:
        _offer(tx, view, pressing)
        return
    where(tx, view, Where())
    _offer(tx, view, [form for form in mine if form.kind in ("skip_to_midnight", "add_guest")][:1])


def _can_wait(view: View, form: Form) -> bool:
    if view.phase == "scene":
        return form.kind == "add_guest"
    if form.kind == "object":
        return not view.claim
    if form.kind == "skip_to_midnight":
        return view.minute < LAST_SCENE
    if form.kind == "declare_kiss":
        return bool(midnight.undeclared(view)) and form.by not in midnight.undeclared(view)
    if form.kind in ("invite", "pass"):
        return bool(view.scene and view.scene.invited)
    return form.kind in ("add_guest", "make_challenge")


def _offer(tx: PublicTransaction, view: View, open_now: list[Form]) -> None:
    firsts = [next(form for form in open_now if form.kind == kind) for kind in dict.fromkeys(f.kind for f in open_now)]
    if said := [f'"{_sample(tx, view, form)}"' for form in firsts[:_OPTIONS_READ]]:
        tx.say("can", options=listed(list(dict.fromkeys(said)), "or"))


def _sample(tx: PublicTransaction, view: View, form: Form) -> str:
    def first(*slots: str, otherwise: object) -> object:
        return next((value for slot in slots for value in form.slots.get(slot, ()) if value), otherwise)

    example = first("guest", "starter", "partner", otherwise=wording.example(view, form.by))
    emotion = first("card", "give", otherwise=next(iter(view.setup.copies)))
    kind = "stake_virtual" if (form.kind, view.setup.cards) == ("stake", "virtual") else form.kind
    if form.kind == "pick_up" and view.players[str(form.by)].facts_earned(view.year) < FEWEST_FACTS:
        kind = "pick_up_count"
    number, theirs = first("bid", "strength", otherwise=1), first("take", otherwise=emotion)
    return tx.part(f"help.{kind}", example=example, emotion=emotion, number=number, theirs=theirs)


def _whom(tx: PublicTransaction, view: View, intent: i.QueryAbout) -> list[str]:
    """An unknown "I" hears everyone's, which is quicker than being asked who they are."""
    if not intent.who or (intent.who == "me" and not who_acts.speaker(tx, view)):
        return view.present
    return who_acts.guests(tx, view, intent, [intent.who])


@handler
def counts(tx: PublicTransaction, view: View, intent: i.Counts) -> None:
    tx.say("counts", tally=wording.hands(view, _whom(tx, view, intent)))
    if not intent.who:
        tx.say("piles", draw=view.draw, discard=view.discard)


@handler
def scores(tx: PublicTransaction, view: View, intent: i.Scores) -> None:
    if len(names := _whom(tx, view, intent)) > 1:
        tx.say("points", tally=wording.points(view, names))
    else:
        player = view.players[names[0]]
        tx.say("kept_pile", name=player.name, cards=named(player.kept), points=counted(player.points, "point"))


@handler
def stakes(tx: PublicTransaction, view: View, intent: i.Stakes) -> None:
    if intent.who and len(names := _whom(tx, view, intent)) == 1 and (stake := view.players[names[0]].stake):
        tx.say("stake_of", name=names[0], cards=named(stake))
        return
    if scene := view.scene:
        tx.say("where_scene" if scene.guests[1:] else "where_scene_alone", names=listed(scene.guests))
    _say_stakes(tx, view)


def _say_stakes(tx: PublicTransaction, view: View) -> None:
    staked = [f"{name}, {named(player.stake)}" for name, player in view.players.items() if player.stake]
    tx.say("stakes" if staked else "no_stakes", stakes="; ".join(staked))


@handler
def time(tx: PublicTransaction, view: View, intent: i.Time) -> None:
    if view.phase == "scene" and view.scene:
        tx.say("time_in_scene", clock=clock(view.seconds), ends=clock(view.scene.ends))
    else:
        left = counted(-(-(60 * view.setup.minutes - view.played) // 60), "minute")
        tx.say(
            "time" if view.phase in THE_HOUR and not view.toasted else "time_stopped",
            clock=clock(view.seconds),
            left=left,
        )


@handler
def sheet(tx: PublicTransaction, view: View, intent: i.Sheet) -> None:
    player = view.players[who_acts.guest(tx, view, intent, intent.who)]
    facts, story = [fact.text for fact in player.facts if not name_in(fact.text)], story_of(tx)
    pronoun, heard = story.pronouns.get(player.called, "they"), []
    if view.phase == "arrival" or not facts:
        heard = [each for each in overheard_facts.about(tx, view, player.name) if not name_in(each.fact)]
    if player.character and (facts or heard):
        tx.say("memory.played_by", name=player.name, character=player.character)
    if facts:
        tx.say("sheet", facts=wording.description(view, player.name, facts[-_FACTS_READ:], pronoun))
    if heard := heard[-_FACTS_READ:]:
        overheard_facts.record_sources(tx, heard)
        tx.say("memory.overheard", facts=wording.description(view, player.name, (it.fact for it in heard), pronoun))
    elif not facts:
        tx.say("sheet_empty", name=player.called)
    if facts[:-_FACTS_READ]:
        tx.say("sheet_more", count=counted(len(facts) - _FACTS_READ, "older fact"))
    if len(facts) < _FACTS_READ:
        answers.add_about(tx, story, player.called, str(view.date))


@handler
def recap(tx: PublicTransaction, view: View, intent: i.Recap) -> None:
    year = int(intent.year or 0) or max(1, view.year - 1)
    year -= (view.setup.premise.year - 1) * (year > view.setup.years)
    if not 1 <= year <= view.year:
        raise Refused(
            f"This is year {view.year}, {view.date}, and we began in {view.setup.premise.year}.", Cause.OUT_OF_RANGE
        )
    if intent.year:
        years.recap(tx, view, year)
    else:
        years.whole_story(tx, view)


@handler
def premise(tx: PublicTransaction, view: View, intent: i.Premise) -> None:
    tx.say("premise", **dict(view.setup.premise))
    tx.say("host_and_deck", date=view.date, host=view.host)


@handler
def deck(tx: PublicTransaction, view: View, intent: i.Deck) -> None:
    tx.say("deck", mix=wording.mix(view.setup.copies))


@handler
def explain(tx: PublicTransaction, view: View, intent: i.Explain) -> None:
    if (topic := intent.topic) in list(Emotion):
        define(tx, view, i.Define(cards=(Emotion(topic),)))
    else:
        tx.say(f"explain.{topic}")


@handler
def define(tx: PublicTransaction, view: View, intent: i.Define) -> None:
    cards = list(dict.fromkeys(intent.cards))
    for card in cards:
        face = FACES[card]
        tx.say("emotion_sense" if cards[1:] else "emotion", emotion=card, sense=face.sense, opposite=face.opposite)
    if not cards:
        tx.say("explain.emotions")


@handler
def binding(tx: PublicTransaction, view: View, intent: i.Binding) -> None:
    years.binding(tx, view)


@handler
def opinion(tx: PublicTransaction, view: View, intent: i.Opinion) -> None:
    claim_advice.on_request(tx, view, intent.card)
