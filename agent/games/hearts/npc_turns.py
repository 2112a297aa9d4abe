"""What has been said to an NPC in a Duel. Only a play passes the turn: anything else is answered, or is an aside."""

from itertools import takewhile
from typing import NamedTuple

from agent.games.hearts import notes, scenes
from agent.games.hearts.who_acts import candidates
from agent.language.speech_acts import kind_of_turn
from agent.session.history import Moment
from agent.session.memory import ANSWERED_UP_TO, DICTATED
from agent.session.transaction import PublicTransaction
from rules.hearts.state import View

_BREATHS = 8  # moments of story


class Talk(NamedTuple):
    npc: str
    you: str
    asks: bool


def has_played(tx: PublicTransaction, view: View) -> bool:
    """Whether the NPC duellist has a play to answer. Whatever describes a sprung trap is one."""
    if not (view.duel and (npc := view.npc_duellist)):
        return False
    you = view.duel.opponent(npc.name)
    kinds = {kind_of_turn(moment.text) for moment in _unanswered(tx) if you in _speakers(tx, view, moment)}
    return "play" in kinds or (tx.recall(notes.TRAP_SPRUNG) and bool(kinds - {"aside", "question"}))


def talk(tx: PublicTransaction, view: View) -> Talk | None:
    """The last line, if an NPC should answer it: one that it was called in, or its opponent's."""
    duel, moments = view.duel, _unanswered(tx)
    if not duel or duel.awaited or not moments or notes.floor_holder(tx) or has_played(tx, view):
        return None
    line, speakers = moments[-1].text, _speakers(tx, view, moments[-1])
    kind, name = kind_of_turn(line), scenes.spoken_to(tx, view, line)
    duelling = [each for each in speakers if each in duel.between]
    if not name and view.npc_duellist and duelling and kind != "aside":
        name = view.npc_duellist.name
    if not name or name in view.pcs or not speakers:
        return None
    return Talk(name, (duelling or speakers)[0], line.rstrip().endswith("?"))


def _unanswered(tx: PublicTransaction) -> list[Moment]:
    since = max(tx.recall(ANSWERED_UP_TO), tx.recall(notes.DUEL_OPENED))
    theirs = takewhile(lambda moment: moment.position > since and not moment.ours, reversed(tx.story(_BREATHS)))
    return [moment for moment in theirs if not DICTATED.of(moment.gist)][::-1]


def _speakers(tx: PublicTransaction, view: View, moment: Moment) -> list[str]:
    known = moment.speaker is None or moment.speaker in view.seats
    return candidates(tx, view, moment.speaker) if known else []
