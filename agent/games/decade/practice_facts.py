"""A practice keeps no drafts to go through, so what survives a Challenge goes straight onto a sheet."""

import re
from collections.abc import Iterator

from agent.games.decade import facts, npc_context, overheard_facts
from agent.games.decade.facts import Placed
from agent.language.pronouns import attributed
from agent.language.topics import mentions
from agent.session.history import Moment
from agent.session.transaction import PublicTransaction
from prompts import fill, load
from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.arrival import written
from rules.decade.state import View

_TO_THEIR_FACE = re.compile(r"(?i)(?:^|[.!?,;:] |\b(?:and|but) )(your?(?:['’]\w+)? [^.!?;]{3,200})(?=[.!;]|$)")


def follow(tx: PublicTransaction, event: e.Event, view: View) -> Iterator[c.RecordFact]:
    if not isinstance(event, e.ChallengeSettled) or event.outcome.upheld or view.phase != "scene":
        return
    teller, about = str(event.outcome.winner), str(event.outcome.loser)
    if event.outcome.challenge.npc or not (said := _statement(tx, view, teller)):
        return
    for draft in (_asserted if said.ours else _accused)(said, view, teller, about):
        if not (facts.repeats(draft.fact, written(view, draft.player)) or mentions(draft.fact, tx.avoid)):
            overheard_facts.record_sources(tx, [draft])
            yield c.RecordFact(by=None, about=draft.player, text=draft.fact, draft=True)
            return


def _statement(tx: PublicTransaction, view: View, teller: str) -> Moment | None:
    """Their last line before this answer."""
    earlier = (each for each in reversed(npc_context.said_in_scene(tx)) if each.position < tx.position)
    simulated = view.players[teller].simulated
    theirs = (each for each in earlier if view.seats.get(each.speaker or "", teller) == teller)
    return next((each for each in theirs if each.ours == simulated and not each.given), None)


def _asserted(said: Moment, view: View, teller: str, about: str) -> list[Placed]:
    lines = load("decade/practice")["guest"]["asserts"]
    pairs = zip(lines, load("decade/stock")["guests"]["asserted"], strict=True)
    you = {"you": view.players[about].called}
    return [Placed(said.position, about, fact) for line, fact in pairs if fill(line, you) == said.text]


def _accused(said: Moment, view: View, teller: str, about: str) -> list[Placed]:
    """The fact reader isn't loaded for a practice, so it goes by the clauses that open with "you". The last first."""
    names = [name for name, player in view.seats.items() if player == about]
    hail = rf",\s*(?:{'|'.join(map(re.escape, names))})$"
    clauses = (re.sub(hail, "", each.strip()) for each in reversed(_TO_THEIR_FACE.findall(said.text)))
    told = (attributed(each, view.players[teller].called, view.seats) for each in clauses)
    return [Placed(said.position, about, facts.tidied(each, names)) for each in told]
