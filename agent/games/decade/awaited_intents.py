"""Whether a phrase that wasn't addressed to us fits this moment. If it doesn't, it is talk."""

from agent.dialogue.reading import Intent
from agent.games.decade import npc_turns, overheard_facts, who_acts
from agent.games.decade.handlers import consent
from agent.session.transaction import PublicTransaction
from rules.decade import claims, midnight, resolutions
from rules.decade.sheet import YEARS
from rules.decade.state import View

_BY_PHASE = {
    "arrival": ("pick_up", "start_party"),
    "party": ("stake", "stake_nothing", "invite", "join", "decline", "pass", "add_guest", "start_scene", "challenge"),
    "scene": ("end_scene", "challenge", "add_guest"),
    "claims": ("claim", "discard"),
    "midnight": ("discard", "swap", "resolutions", "challenge"),
    "resolutions": ("resolve", "pledge", "settle"),
}
# In a Scene these are as likely to be story, even when they are typed.
NEED_THE_ADDRESS_WORD = (
    "leave",
    "arrive",
    "remove",
    "new_player",
    "name_character",
    "strike_fact",
    "maybe_fact",
    "late",
    "fact",
    "call_vote",
)


def awaits(tx: PublicTransaction, view: View, intent: Intent) -> bool:
    means = intent.means
    if means in ("keep_draft", "edit_draft"):
        return overheard_facts.on_offer(tx) is not None
    if means == "me" or "someone" in intent.slots:
        return tx.pending is not None and tx.pending.slot in ("by", "target") and means in ("me", tx.pending.means)
    if "place" in intent.slots:
        return tx.pending is not None and (tx.pending.means, tx.pending.slot) == ("object", "card")
    if means == "your_turn":
        return npc_turns.lull_after(tx, view) is not None or (view.phase == "scene" and bool(tx.narration))
    if means in ("agree", "refuse") and (intent.slots.get("bare") or not who_acts.addressed(tx)):
        return consent.is_awaited(tx, view, intent)
    if who_acts.addressed(tx):
        return True
    if view.challenge:
        return means in ("yield", "counter", "oppose", "void")
    last_claim = view.claim is not None and not claims.claimants(view)
    special = {
        "object": bool(view.claim or view.objection or (view.reversible and view.phase != "scene")),
        "parting": view.year == YEARS and view.phase == "arrival",
        "play_npc": bool(who_acts.able_to(view, "play_npc")),
        "unstake": view.phase == "party" and view.scene is not None,
        "second": view.objection is not None,
        "pick_up": bool(view.at_the_door) and view.phase in ("arrival", "party", "claims"),
        "catch": bool(resolutions.unworded(view) or (view.resolution and view.resolution.pledges)),
    }
    if means in ("kiss", "kiss_each_other"):
        return bool(who_acts.able_to(view, "declare_kiss")) or (view.phase == "claims" and view.last_minute)
    if means == "pass" and view.phase == "midnight":
        return bool(midnight.undeclared(view))
    if intent.slots.get("echo"):  # "Me too" is an answer only from someone who was asked.
        return bool(who_acts.invited(view)) and consent.is_awaited(tx, view, intent)
    moving_on = last_claim and means in ("stake", "invite", "pass")
    return special.get(means, moving_on or means in _BY_PHASE.get(view.phase, ()))
