"""What the game is waiting for, in the few words at the top of every page."""

from agent.games.decade import waiting
from agent.session.transaction import PublicTransaction
from rules.decade import claims, midnight
from rules.decade.cards import counted, named
from rules.decade.state import View
from rules.game import listed


def waiting_line(tx: PublicTransaction, view: View) -> str:
    if view.motion:
        return f"Votes from {listed(view.motion.silent)}"
    if challenge := view.challenge:
        return f"{challenge.defender or challenge.npc} answers {challenge.by}'s Challenge"
    match view.phase:
        case "arrival" if view.socialising:
            return f"Chat, until {view.host} opens the doors"
        case "arrival":
            door = view.at_the_door
            return f"Facts and cards for {listed(door)}" if door else f"{view.host} starts the party"
        case "party" if view.scene and view.scene.undecided:
            return f"{listed(view.scene.undecided)}: join or decline"
        case "party":
            return f"{view.turn} sets up a Scene" if view.turn else "Mingle until midnight"
        case "scene":
            return "The Scene is on"
        case "claims" if view.objection:
            return f"Is the objection to {view.objection.card} seconded?"
        case "claims" if view.claim:
            return f"Does {view.claim.by} keep {named(view.claim.cards)}?"
        case "claims":
            return f"Claims from {listed(claims.claimants(view))}"
        case "midnight":
            return _at_midnight(view)
        case "resolutions" if made := view.resolution:
            return f"Consent from {listed(made.consents)}" if made.consents else "Any pledges against it?"
        case "resolutions" if view.turn:
            return f"{view.turn} makes a Resolution, with {counted(view.players[view.turn].points, 'point')}"
    return {"setup": "Setting up", "resolutions": "Close the year when you are ready"}.get(view.phase, "The end")


def _at_midnight(view: View) -> str:
    if view.swap:
        return f"{view.swap.partner}: agree to the swap?"
    if undeclared := waiting.to_declare(view):
        return f"Kisses from {listed(undeclared)}"
    if lonely := midnight.lonely(view):
        return f"A discard from {listed(lonely)}"
    return "Any swaps, then Resolutions" if view.toasted else "Any last Challenge?"
