"""Which lines of talk a Challenge was about, so that whatever loses one is never offered as a fact (D29)."""

from agent.games.decade import intents as i
from agent.games.decade import notes, wording
from agent.session.history import Moment
from agent.session.memory import DICTATED
from agent.session.transaction import PublicTransaction
from rules.decade.state import Challenge, Outcome, View

_LATELY, _LONGEST_ARGUMENT = 6, 40  # lines


def overturned(tx: PublicTransaction) -> set[int]:
    """The positions of the lines that lost."""
    return {line for _, line in tx.recall(notes.OVERTURNED)}


def begin(tx: PublicTransaction, view: View, challenge: Challenge) -> None:
    """It is against the defender's last turn. If that established nothing, it may be against the one before."""
    since = max(tx.recall(notes.SCENE_BEGAN), *(ended for ended, _ in (*tx.recall(notes.OVERTURNED), (0, 0))))
    lately = [each for each in tx.story(_LATELY) if since <= each.position < tx.position]
    disputed: list[Moment] = []
    for moment in reversed(lately if challenge.defender and not challenge.kiss else ()):
        theirs = _may_be(view, moment, challenge.defender)
        if any(map(_establishes, disputed)) and not (theirs and moment.speaker):
            break
        disputed += [moment] * theirs
    tx.note(notes.DISPUTED, tuple(each.position for each in disputed))
    tx.note(notes.DISPUTING, disputed[-1].position if disputed else tx.position)


def settle(tx: PublicTransaction, view: View, outcome: Outcome) -> None:
    """Whatever the loser said in arguing it has lost too."""
    disputed, began = tx.recall(notes.DISPUTED), tx.recall(notes.DISPUTING)
    argument = [each for each in tx.story(_LONGEST_ARGUMENT) if began <= each.position < tx.position]
    if outcome.upheld:
        lost = [each for each in argument if _may_be(view, each, outcome.loser)]
    else:
        stood = disputed if any(each.speaker for each in argument) else disputed[-1:]
        lost = [each for each in argument if _may_be(view, each, outcome.loser) and each.position not in stood]
    tx.note(notes.OVERTURNED, (*tx.recall(notes.OVERTURNED), *((tx.position, each.position) for each in lost)))
    written = {text for each in lost for text in DICTATED.of(each.gist)}
    for name, player in view.players.items():
        if fact := next((each for each in player.facts if each.text in written and not each.binds(view.year)), None):
            line = tx.line("fact_overturned", old=wording.fact(view, name, fact.text))
            tx.ask(line, i.StrikeFact(who=name, text=fact.text, confirmed=True), patience=3)
            return


def void(tx: PublicTransaction) -> None:
    began = tx.recall(notes.DISPUTING)
    tx.note(notes.OVERTURNED, tuple(each for each in tx.recall(notes.OVERTURNED) if each[0] < began))


def _may_be(view: View, moment: Moment, player: str | None) -> bool:
    return not moment.ours and view.seats.get(moment.speaker or "", player) == player


def _establishes(moment: Moment) -> bool:
    return notes.FACTS.is_in(moment.gist) or DICTATED.is_in(moment.gist)
