"""Questions about the game. They are answered from the public view, so none gives a hand away."""

from agent.dialogue.common_intents import Help, Where
from agent.dialogue.intent import handler
from agent.games.decade import announcements, claim_advice, next_step, who_acts, wording, years
from agent.games.decade import intents as i
from agent.games.decade.facts import name_in
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.decade import events as e
from rules.decade.arrival import undealt
from rules.decade.cards import FACES, Emotion, counted, named
from rules.decade.legal import forms
from rules.decade.state import THE_HOUR, View, clock
from rules.game import Form, Refused, listed

_FACTS_READ = 12
_OPTIONS_READ = 6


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
    if view.phase in ("party", "scene") and any(player.stake for player in view.players.values()):
        stakes(tx, view, i.Stakes())
    if view.challenge and not view.motion:
        announcements.tell(tx, e.ChallengeMade(challenge=view.challenge), view, view, intent)
    if view.swap:
        announcements.tell(tx, e.SwapChanged(swap=view.swap), view, view, intent)
    if view.objection and view.claim:
        announcements.tell(tx, e.ObjectionChanged(objection=view.objection), view, view, intent)
    elif not intent.asking and view.phase != "scene":
        next_step.announce(tx, next_step.NOTHING, view, {})


@handler
def options(tx: PublicTransaction, view: View, intent: Help) -> None:
    name = who_acts.known(tx, view, intent)
    mine = [form for form in forms(view) if name is None or form.by in (None, name)]
    mine = [form for form in mine if (view.phase, form.kind) != ("party", "make_challenge")]  # Legal, but rare.
    extra = {"arrival": ["fact"], "scene": ["voice_npc"]}.get(view.phase, []) if not view.challenge else []
    ways = {form.kind: _sample(tx, view, form) for form in [*reversed(mine)]}
    kinds = [*dict.fromkeys(form.kind for form in mine), *extra]
    said = [f'"{ways.get(kind) or _sample(tx, view, Form(kind, name))}"' for kind in kinds[:_OPTIONS_READ]]
    if said:
        tx.say("can", options=listed(list(dict.fromkeys(said)), "or"))
    else:
        tx.say("can_nothing")
        where(tx, view, Where())


def _sample(tx: PublicTransaction, view: View, form: Form) -> str:
    def first(*slots: str, otherwise: object) -> object:
        return next((value for slot in slots for value in form.slots.get(slot, ()) if value), otherwise)

    example = first("guest", "starter", "partner", otherwise=wording.example(view, form.by))
    emotion = first("card", "give", otherwise=next(iter(view.setup.copies)))
    kind = "stake_virtual" if (form.kind, view.setup.cards) == ("stake", "virtual") else form.kind
    return tx.part(f"help.{kind}", example=example, emotion=emotion, number=first("bid", "strength", otherwise=1))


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
    facts = [fact.text for fact in player.facts if not name_in(fact.text)]
    name = f"{player.character}, played by {player.name}" if player.character else player.name
    tx.say(
        "sheet" if facts else "sheet_empty",
        name=name if facts else player.called,
        facts="; ".join(facts[-_FACTS_READ:]),
    )
    if facts[:-_FACTS_READ]:
        tx.say("sheet_more", count=counted(len(facts) - _FACTS_READ, "older fact"))


@handler
def recap(tx: PublicTransaction, view: View, intent: i.Recap) -> None:
    year = int(intent.year or 0) or view.year - 1
    year -= (view.setup.premise.year - 1) * (year > view.setup.years)
    if not 1 <= year <= view.year:
        raise Refused(
            f"This is year {view.year}, {view.date}, and we began in {view.setup.premise.year}.", Cause.OUT_OF_RANGE
        )
    years.recap(tx, view, year)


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
        face = FACES[Emotion(topic)]
        tx.say("emotion", emotion=topic, sense=face.sense, opposite=face.opposite)
    else:
        tx.say(f"explain.{topic}")


@handler
def binding(tx: PublicTransaction, view: View, intent: i.Binding) -> None:
    years.binding(tx, view)


@handler
def opinion(tx: PublicTransaction, view: View, intent: i.Opinion) -> None:
    claim_advice.on_request(tx, view, intent.card)
