"""Facts picked out of the talk. They are only drafts until the table keeps them."""

from agent.games.decade import intents as i
from agent.games.decade import notes, who_acts, wording
from agent.games.decade.facts import contradicted, name_in, overheard, repeats
from agent.language.names import is_named
from agent.language.topics import mentions
from agent.session.memory import DICTATED
from agent.session.transaction import PublicTransaction
from rules.decade.cards import counted
from rules.decade.state import View

Drafts = list[tuple[str, str]]
"""Each player and fact."""

_BATCH = 12
_LONGEST_EVENING = 3000  # lines
_NEARBY = 2  # lines
_WHOEVER_ANSWERS = "?"  # "You" is whoever speaks next, or failing that, spoke last.


def overhear(tx: PublicTransaction, view: View) -> None:
    if view.socialising or view.phase not in ("arrival", "scene") or view.setup.practice:
        return
    speaker = who_acts.speaker(tx, view)
    there = [name for name in (view.scene.guests if view.scene else view.at_the_door) if name != speaker]
    found = overheard(tx.narration, view.seats, speaker, _addressee(tx, view, speaker, there))
    if view.phase == "arrival":  # D8, D10
        found = [(name, fact) for name, fact in found if name in (*there, _WHOEVER_ANSWERS)]
    if found:
        notes.FACTS.put(tx.gist, tuple(found))
        notes.THERE.put(tx.gist, tuple(there))


def _addressee(tx: PublicTransaction, view: View, speaker: str | None, there: list[str]) -> str | None:
    if len(there) == 1:
        return there[0]
    if view.phase == "arrival" and tx.recall(notes.GREETING) in there:
        return tx.recall(notes.GREETING)
    if speaker:
        return _WHOEVER_ANSWERS
    greeted = (name for moment in reversed(tx.story(_NEARBY + 1)) for name, _ in notes.FACTS.of(moment.gist)[-1:])
    return next(greeted, None) if view.phase == "arrival" else None


def _heard(tx: PublicTransaction, view: View) -> list[tuple[int, str, str]]:
    done, found = tx.recall(notes.DRAFTS_DONE), []
    sheets = {name: [fact.text for fact in view.players[name].facts] for name in view.present}
    story = [each for each in tx.story(_LONGEST_EVENING) if each.position > done and not DICTATED.is_in(each.gist)]
    for at, moment in enumerate(story):
        for name, fact in notes.FACTS.of(moment.gist):
            if name == _WHOEVER_ANSWERS:
                nearby = [*story[at + 1 : at + 1 + _NEARBY], *reversed(story[max(0, at - 1) : at])]
                speakers = (view.seats.get(each.speaker or "") for each in nearby)
                name = next((speaker for speaker in speakers if speaker in notes.THERE.of(moment.gist)), None) or ""
            if name not in sheets or repeats(fact, sheets[name]) or mentions(fact, tx.avoid):
                continue
            if not name_in(fact) and is_named(view.players[name].called, fact):
                continue  # It was said about them, and to someone else.
            if not name_in(fact) or not (view.players[name].character or any(map(name_in, sheets[name]))):
                found.append((moment.position, name, fact))
                sheets[name].append(fact)
    return found


def waiting(tx: PublicTransaction, view: View) -> Drafts:
    return [(name, fact) for _, name, fact in _heard(tx, view)]


def offer(tx: PublicTransaction, view: View) -> None:
    if found := waiting(tx, view):
        line = tx.line("offer_drafts", facts=counted(len(found), "fact"), them="them" if found[1:] else "it")
        tx.ask(line, i.Review(), patience=3)


def review(tx: PublicTransaction, view: View) -> None:
    if not (heard := _heard(tx, view)):
        tx.say("no_drafts")
        return
    up_to = heard[:_BATCH][-1][0]
    seats = list(view.players)
    batch = sorted(((name, fact) for at, name, fact in heard if at <= up_to), key=lambda each: seats.index(each[0]))
    for number, draft in enumerate(batch, 1):
        read_out(tx, view, number, draft)
    ask(tx, batch, up_to)


def read_out(tx: PublicTransaction, view: View, number: int, draft: tuple[str, str]) -> None:
    name, fact = draft
    tx.say("draft_item", number=number, fact=wording.fact(view, name, fact))
    if old := contradicted(fact, [each.text for each in view.players[name].facts]):
        tx.say("draft_clash", old=wording.fact(view, name, old))


def ask(tx: PublicTransaction, batch: Drafts, up_to: int) -> None:
    tx.dictate(*(fact for _, fact in batch))
    line = tx.line("ask_drafts_again" if tx.has_said("ask_drafts") else "ask_drafts")
    tx.ask(line, i.KeepDraft(batch=tuple(batch), up_to=up_to))
    tx.outcome = "asked"
