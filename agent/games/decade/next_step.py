"""Says whose turn it is and what for, briefly, and teaches each step the first time. It sees the public view only."""

from collections.abc import Mapping

from agent.games.decade import coaching, moments, overheard_facts, wording, years
from agent.games.decade import intents as i
from agent.games.decade.waiting import hears_acting, invited, suitor, to_declare, to_discard, to_stake, unstaked_starter
from agent.session.transaction import PublicTransaction
from rules.decade import claims, midnight, resolutions
from rules.decade.arrival import undealt
from rules.decade.cards import Cards, counted, named
from rules.decade.sheet import FEWEST_FACTS, YEARS
from rules.decade.state import LAST_SCENE, Scene, View
from rules.game import listed

Hands = Mapping[str, Cards]
"""Those that are played face up."""
NOTHING = View()
"""As what came before, it has the prompt said in full."""


def announce(tx: PublicTransaction, before: View, view: View, hands: Hands) -> None:
    if view.motion and view.motion != before.motion:
        opened = not before.motion or before.motion.subject != view.motion.subject
        if opened:
            coaching.say(tx, f"motion_{view.motion.what}", subject=view.motion.subject)
        tx.say("next_vote", name=view.motion.silent[0])
    if view.motion or view.challenge or moments.call(tx):
        return
    match view.phase:
        case "arrival":
            _arrival(tx, before, view, hands)
        case "party" if view.minute < LAST_SCENE:
            _party(tx, before, view, hands)
            if before is not NOTHING and unstaked_starter(view) and _is_starters_move(tx, before, view):
                tx.say("starter_to_stake", name=view.turn)
        case "scene" if tx.in_character:  # They are acting, so the coaching is cut short.
            if before.phase != "scene" and not (view.setup.practice or coaching.has_said(tx, "coach_scene")):
                coaching.say_once(tx, "coach_under_way")
        case "scene" if before.phase != "scene" and not view.setup.practice and len(view.present) > 1:
            if (
                not coaching.say_once(tx, "coach_scene")
                and view.scene
                and set(view.present) - {*view.scene.guests, *view.scene.invited}
            ):
                coaching.say_once(tx, "coach_npcs")
        case "claims":
            _claims(tx, before, view)
        case "midnight":
            _midnight(tx, before, view)
        case "resolutions":
            _resolutions(tx, before, view)


def _arrival(tx: PublicTransaction, before: View, view: View, hands: Hands) -> None:
    alone, opening = len(view.seated) == 1, (before.phase, before.year) != ("arrival", view.year)
    if view.socialising:
        if opening:
            coaching.say(tx, "socialise", host=view.host)
    elif undealt(view) and (opening or before.socialising):
        _coach_arrival(tx, view)
    for name in before.at_the_door:
        if hands.get(name) and name not in view.at_the_door:
            tx.say("open_hand", name=name, cards=named(hands[name]))
        elif name not in view.at_the_door and view.setup.cards == "virtual":
            _coach_hand(tx, name)
    if opening and undealt(view):
        if view.year > 1:
            coaching.say_once(tx, "coach_stopping", date=view.date)  # D45
        years.ask_parting(tx, view)
    elif not view.at_the_door and (opening or before.at_the_door):
        if found := overheard_facts.waiting(tx, view):
            coaching.say(tx, "drafts_waiting", facts=counted(len(found), "fact"))
        if alone:
            coaching.say(tx, "all_arrived_alone")
        elif not coaching.say_once(tx, "all_arrived", host=view.host):
            tx.say("all_arrived_again", host=view.host)
    elif opening:
        tx.say("at_the_door", names=listed(view.at_the_door))


def _coach_hand(tx: PublicTransaction, name: str) -> None:
    where = coaching.hand_screen(tx, name)
    tx.say_once({"phone": "coach_hand_phone", "board": "coach_hand_board"}.get(where, "coach_hand"))


def _coach_arrival(tx: PublicTransaction, view: View) -> None:
    if len(view.seated) == 1:
        coaching.say_once(tx, "coach_solo_facts")
    elif all(player.facts_earned(view.year) >= FEWEST_FACTS for player in view.players.values()):
        coaching.say(tx, "coach_sheets_ready")
    else:
        if view.setup.method == "collusion":
            coaching.say_once(tx, "coach_collusion")
        coaching.say_once(
            tx, "coach_door" if view.year == 1 else "coach_later_years", example=wording.example(view, view.host)
        )


def _party(tx: PublicTransaction, before: View, view: View, hands: Hands) -> None:
    starter, people = str(view.turn), view.people
    scene, was = view.scene or Scene(starter=starter), before.scene if before.phase == "party" else None
    if was and was.starter != starter:
        was = None
    if (before.phase, before.turn) != ("party", starter) and not view.players[starter].stake and starter in people:
        tx.say("stakeless" if view.stakeless else "your_scene", name=starter)
        if hands.get(starter):
            tx.say("open_hand", name=starter, cards=named(hands[starter]))
        if not view.stakeless:
            emotion, example = next(iter(hands.get(starter) or view.setup.copies)), wording.example(view, starter)
            coaching.say_once(
                tx, "coach_stake" if view.present[1:] else "coach_stake_alone", emotion=emotion, example=example
            )
    elif scene.undecided:
        fresh = [name for name in scene.undecided if not was or name not in was.undecided]
        if fresh:
            tx.say("invited" if starter in people else "invited_by", names=listed(scene.undecided), name=starter)
            if not set(fresh).isdisjoint(people):
                coaching.say_once(tx, "coach_join")
        elif was and was.undecided[0] != scene.undecided[0]:
            tx.say("invited_next", name=scene.undecided[0])
    elif scene.invited and (not was or was.undecided or was.invited != scene.invited):
        _stakes_open(tx, view, scene, hands)
    elif view.players[starter].stake and not (was and before.players[starter].stake) and not scene.invited:
        alone = len(view.present) == 1
        if (
            coaching.say_once(
                tx, "coach_solo_scene" if alone else "coach_invite", example=wording.example(view, starter)
            )
            and alone
        ):
            coaching.say(tx, "ready_to_act" if hears_acting() else "ready")


def _is_starters_move(tx: PublicTransaction, before: View, view: View) -> bool:
    """Whether the last of the others has just Staked or declined."""
    return not to_stake(tx, view) and bool(to_stake(tx, before))


def say_what_a_scene_lacks(tx: PublicTransaction, view: View) -> None:
    if starter := unstaked_starter(view):
        tx.say("starter_to_stake", name=starter)
    if undecided := invited(view):
        tx.say("yet_to_join", **wording.have(undecided))
    if owing := [name for name in to_stake(tx, view) if name not in undecided]:
        tx.say("yet_to_stake", **wording.have(owing))


def _stakes_open(tx: PublicTransaction, view: View, scene: Scene, hands: Hands) -> None:
    if scene.joined:
        tx.say("cap", cards=counted(scene.cap(scene.starter)))
    for name in scene.joined:
        if hands.get(name) and not view.players[name].stake:
            tx.say("open_hand", name=name, cards=named(hands[name]))
    if view.setup.practice:
        coaching.say(tx, "ready_to_act" if hears_acting() else "ready")
    elif not tx.has_said("coach_start"):
        if set(view.present) - set(scene.guests):
            tx.say("coach_start", host=view.host)
        coaching.say_once(tx, "ready_to_act" if hears_acting() else "ready")


def _claims(tx: PublicTransaction, before: View, view: View) -> None:
    if late := view.last_minute and not before.last_minute:
        tx.say("clock_runs" if view.setup.house_rules.unstoppable_clock else "clock_held")
    if view.claim:
        if before is NOTHING:
            tx.say("claimed", name=view.claim.by, cards=named(view.claim.cards))
        if not view.setup.practice or view.claim.by not in view.people:
            coaching.say_once(tx, "coach_agree" if len(view.present) > 2 else "coach_agree_two")
    elif (waiting := claims.claimants(view)) and (late or (view.players, view.phase) != (before.players, before.phase)):
        cards = claims.unclaimed(view, waiting[0])
        tx.say("your_claim", name=waiting[0], cards=named(cards))
        coaching.say_once(tx, "coach_claim", card=cards[0])


def _midnight(tx: PublicTransaction, before: View, view: View) -> None:
    changed = (before.phase, before.kisses, before.toasted, before.present) != (
        view.phase,
        view.kisses,
        view.toasted,
        view.present,
    )
    if view.swap or not changed:
        return
    if before.phase != "midnight":
        tx.say_once("coach_kiss")
    if waiting := to_declare(view):
        name = waiting[0]
        if wooing := suitor(view, name):
            tx.say("kiss_back", name=name, suitor=wooing)
        elif name in view.kisses:
            tx.say("kiss_negated" if view.kisses[name].npc else "kiss_again", name=name)
        else:
            tx.say("next_kiss" if before.phase == "midnight" else "your_kiss", name=name)
    elif view.toasted:
        _after_the_toast(tx, view, first=not before.toasted or bool(midnight.undeclared(before)))


def _after_the_toast(tx: PublicTransaction, view: View, *, first: bool) -> None:
    pairs = [
        (name, partner)
        for name in view.present
        if (partner := midnight.partner_of(view, name)) and view.players[name].kept and view.players[partner].kept
        if name in view.people and (name < partner or partner not in view.people)
    ]
    for name, partner in pairs if first else ():
        tx.say("may_swap", names=listed([name, partner]))
        coaching.say_once(tx, "coach_swap", give=view.players[name].kept[0], take=view.players[partner].kept[-1])
    choosing = to_discard(view)
    for name in midnight.lonely(view) if first else ():
        if name not in choosing:
            tx.say("lonely_only", name=name, card=view.players[name].kept[0])
    if choosing:
        tx.say("lonely", name=choosing[0], cards=listed(list(dict.fromkeys(view.players[choosing[0]].kept)), "or"))
    elif first or view.year == 1:
        coaching.say(tx, "then_resolutions")


def _resolutions(tx: PublicTransaction, before: View, view: View) -> None:
    made = view.resolution
    if made and made.consents:
        tx.say("ask_consent", names=listed(made.consents))
    elif made and before.resolution and before.resolution.consents:
        tx.say("consented")
    elif made and before.resolution and moments.tapper(tx):
        if sum(made.pledges.values()) >= 2 * made.strength:
            tx.say("enough_pledged")
        elif not moments.to_pledge(view):
            tx.say("all_answered")
    elif made:
        if not coaching.say_once(tx, "coach_pledge") and (before is NOTHING or made.player not in view.people):
            coaching.say(tx, "any_pledges", name=made.player, strength=made.strength)
    elif _owes_a_catch(before, view):
        # The next turn is announced once it has been worded.
        line = tx.line("ask_catch", worder=view.resolutions[-1].worder)
        tx.ask(line, i.Catch(), slot="text", values="text", to=view.resolutions[-1].worder, patience=4)
    elif view.turn:
        tx.say("your_resolution", name=view.turn, points=counted(view.players[view.turn].points, "point"))
        coaching.say_once(tx, "coach_resolution")
    else:
        for made in (view.resolutions[at] for at in resolutions.unworded(view)):
            coaching.say(tx, "catch_owed", worder=made.worder, text=wording.fact(view, made.player, made.text))
        last = view.year == YEARS
        coaching.say(
            tx, "farewell" if last else "practice_resolved" if view.setup.practice else "all_resolved", date=view.date
        )
        if not last and not view.setup.practice:
            overheard_facts.offer(tx, view)


def _owes_a_catch(before: View, view: View) -> bool:
    just_settled = before.phase == "resolutions" and len(view.resolutions) > len(before.resolutions)
    return just_settled and len(view.resolutions) - 1 in resolutions.unworded(view)
