"""Which lines a Challenge was about, so that whatever loses one is neither on a sheet nor offered for one (D29)."""

from agent.games.decade import intents as i
from agent.games.decade import moments, notes, wording
from agent.games.decade.facts import repeats
from agent.session.history import Moment
from agent.session.memory import DICTATED
from agent.session.transaction import PublicTransaction
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.arrival import written
from rules.decade.sheet import Fact
from rules.decade.state import Challenge, Outcome, View
from rules.game import Frozen

_LATELY, _LONGEST_ARGUMENT = 6, 40  # lines


def overturned(tx: PublicTransaction) -> set[int]:
    """The positions of the lines that lost."""
    return {line for _, line in tx.recall(notes.OVERTURNED)}


def follow(tx: PublicTransaction, event: e.Event, before: View, view: View) -> list[Frozen]:
    """Returns the commands that keep the sheets true to it."""
    if isinstance(event, e.ChallengeMade):
        _begin(tx, view, event.challenge)
    elif isinstance(event, e.ChallengeSettled):
        return _settle(tx, view, event.outcome)
    elif isinstance(event, e.ChallengeVoided) and before.outcome and not before.challenge:
        return _void(tx, view)
    return []


def lately(tx: PublicTransaction, since: int) -> list[Moment]:
    """The lines before a Challenge was called, whatever has been said while its bid was being found."""
    until = called.at if (called := moments.call(tx)) else tx.position
    return [each for each in tx.story(_LONGEST_ARGUMENT) if since <= each.position < until][-_LATELY:]


def facts_in(view: View, moment: Moment) -> list[tuple[str, Fact]]:
    """Those that it put on a sheet, and that a Challenge could take off again."""
    sheets = ((name, fact) for name in view.present for fact in view.players[name].facts)
    return [
        (name, fact) for name, fact in sheets if fact.text in DICTATED.of(moment.gist) and not fact.binds(view.year)
    ]


def _begin(tx: PublicTransaction, view: View, challenge: Challenge) -> None:
    """It is against the defender's last turn. If that established nothing, it may be against the one before."""
    since = max(tx.recall(notes.SCENE_BEGAN), *(ended for ended, _ in (*tx.recall(notes.OVERTURNED), (0, 0))))
    disputed: list[Moment] = []
    for moment in reversed(lately(tx, since) if challenge.defender and not challenge.kiss else ()):
        theirs = _may_be(view, moment, challenge.defender)
        if any(map(_establishes, disputed)) and not (theirs and moment.speaker):
            break
        disputed += [moment] * theirs
    tx.note(notes.DISPUTED, tuple(each.position for each in disputed))
    tx.note(notes.DISPUTING, disputed[-1].position if disputed else tx.position)
    tx.note(notes.LOST, None)


def _settle(tx: PublicTransaction, view: View, outcome: Outcome) -> list[Frozen]:
    """Whatever the loser said in arguing it has lost too."""
    disputed, began = tx.recall(notes.DISPUTED), tx.recall(notes.DISPUTING)
    argument = [each for each in tx.story(_LONGEST_ARGUMENT) if began <= each.position < tx.position]
    if outcome.upheld:
        lost = [each for each in argument if _may_be(view, each, outcome.loser)]
    else:
        stood = disputed if any(each.speaker for each in argument) else disputed[-1:]
        lost = [each for each in argument if _may_be(view, each, outcome.loser) and each.position not in stood]
    tx.note(notes.OVERTURNED, (*tx.recall(notes.OVERTURNED), *((tx.position, each.position) for each in lost)))
    said = [fact for each in lost for _, fact in notes.FACTS.of(each.gist)]
    on_sheets = [  # Someone else may have written down what the loser said.
        (moment, name, fact)
        for moment in argument
        for name, fact in facts_in(view, moment)
        if moment in lost or (outcome.upheld and repeats(fact.text, said))
    ]
    tx.note(notes.LOST, tuple(dict.fromkeys((name, fact.text) for _, name, fact in on_sheets)) or None)
    if not on_sheets:
        return []
    moment, name, fact = on_sheets[-1]
    old = wording.fact(view, name, fact.text)
    if outcome.upheld and _was_the_statement(tx, moment, fact):
        tx.say("fact_struck", fact=old)
        return [c.StrikeFact(by=None, about=name, text=fact.text, agreed=True)]
    tx.ask(tx.line("fact_overturned", old=old), i.StrikeFact(who=name, text=fact.text, confirmed=True), patience=3)
    return []


def _was_the_statement(tx: PublicTransaction, moment: Moment, fact: Fact) -> bool:
    """An earlier fact may have nothing to do with this Challenge, so the table is asked about that."""
    disputed = tx.recall(notes.DISPUTED)
    later = [
        each for each in tx.story(_LONGEST_ARGUMENT) if each.position in disputed and each.position > moment.position
    ]
    fresh = fact.source == "party" and moment.position > (tx.recall(notes.SCENE_ENDED) or 0)
    return fresh and not any(map(_establishes, later))


def _void(tx: PublicTransaction, view: View) -> list[Frozen]:
    began, lost = tx.recall(notes.DISPUTING), tx.recall(notes.LOST)
    tx.note(notes.OVERTURNED, tuple(each for each in tx.recall(notes.OVERTURNED) if each[0] < began))
    tx.note(notes.LOST, None)
    gone = [(name, text) for name, text in lost if text and name in view.present and text not in written(view, name)]
    return [c.RecordFact(by=None, about=name, text=text, draft=True) for name, text in gone]


def _may_be(view: View, moment: Moment, player: str | None) -> bool:
    return not moment.ours and view.seats.get(moment.speaker or "", player) == player


def _establishes(moment: Moment) -> bool:
    return notes.FACTS.is_in(moment.gist) or DICTATED.is_in(moment.gist)
