"""Facts picked out of the talk. They are only drafts until the table keeps them."""

from typing import Any

from agent.facilitating.decade import actors, wording
from agent.facilitating.decade.facts.contradicting import contradicted, repeats
from agent.facilitating.decade.facts.overhearing import overheard
from agent.facilitating.decade.facts.phrasing import name_in
from agent.facilitating.past import DICTATED
from agent.facilitating.stage import Stage
from agent.understanding.reading import Intent
from agent.understanding.topics import mentions
from rules.decade.cards import counted
from rules.decade.state import View

Drafts = list[tuple[str, str]]
"""Each player and fact."""

_BATCH = 12
_LONGEST_EVENING = 3000  # lines
_NEARBY = 2  # lines
_WHOEVER_ANSWERS = "?"  # "You" is whoever speaks next, or failing that, spoke last.


def overhear(stage: Stage, view: View) -> None:
    if view.socialising or view.phase not in ("arrival", "scene") or view.setup.practice:
        return
    speaker = actors.speaker(stage, view)
    there = [name for name in (view.scene.guests if view.scene else view.at_the_door) if name != speaker]
    found = overheard(stage.narration, view.seats, speaker, _addressee(stage, view, speaker, there))
    if view.phase == "arrival":  # D8, D10
        found = [(name, fact) for name, fact in found if name in (*there, _WHOEVER_ANSWERS)]
    if found:
        stage.gist |= {"facts": [[name, fact] for name, fact in found], "there": list(there)}


def _addressee(stage: Stage, view: View, speaker: str | None, there: list[str]) -> str | None:
    if len(there) == 1:
        return there[0]
    if view.phase == "arrival" and stage.recall("greeting") in there:
        return str(stage.recall("greeting"))
    if speaker:
        return _WHOEVER_ANSWERS
    greeted = (moment.gist["facts"][-1][0] for moment in reversed(stage.story(_NEARBY + 1)) if "facts" in moment.gist)
    return next(greeted, None) if view.phase == "arrival" else None


def _heard(stage: Stage, view: View) -> list[tuple[int, str, str]]:
    done, found = stage.recall("drafts_done") or 0, []
    sheets = {name: [fact.text for fact in view.players[name].facts] for name in view.present}
    story = [each for each in stage.story(_LONGEST_EVENING) if each.position > done and DICTATED not in each.gist]
    for at, moment in enumerate(story):
        for name, fact in moment.gist.get("facts", ()):
            if name == _WHOEVER_ANSWERS:
                nearby = [*story[at + 1 : at + 1 + _NEARBY], *reversed(story[max(0, at - 1) : at])]
                speakers = (view.seats.get(each.speaker or "") for each in nearby)
                name = next((speaker for speaker in speakers if speaker in moment.gist["there"]), None)
            if name not in sheets or repeats(fact, sheets[name]) or mentions(fact, stage.avoid):
                continue
            if not name_in(fact) or not (view.players[name].character or any(map(name_in, sheets[name]))):
                found.append((moment.position, name, fact))
                sheets[name].append(fact)
    return found


def waiting(stage: Stage, view: View) -> Drafts:
    return [(name, fact) for _, name, fact in _heard(stage, view)]


def offer(stage: Stage, view: View) -> None:
    if found := waiting(stage, view):
        line = stage.line("offer_drafts", facts=counted(len(found), "fact"), them="them" if found[1:] else "it")
        stage.ask(line, Intent(means="review"), patience=3)


def review(stage: Stage, view: View, _: Intent | None = None) -> None:
    if not (heard := _heard(stage, view)):
        stage.say("no_drafts")
        return
    up_to = heard[:_BATCH][-1][0]
    seats = list(view.players)
    batch = sorted(((name, fact) for at, name, fact in heard if at <= up_to), key=lambda each: seats.index(each[0]))
    for number, draft in enumerate(batch, 1):
        read_out(stage, view, number, draft)
    ask(stage, batch, up_to)


def read_out(stage: Stage, view: View, number: int, draft: tuple[str, str]) -> None:
    name, fact = draft
    stage.say("draft_item", number=number, fact=wording.fact(view, name, fact))
    if old := contradicted(fact, [each.text for each in view.players[name].facts]):
        stage.say("draft_clash", old=wording.fact(view, name, old))


def ask(stage: Stage, batch: Drafts, up_to: int) -> None:
    stage.dictate(*(fact for _, fact in batch))
    line = stage.line("ask_drafts_again" if stage.has_said("ask_drafts") else "ask_drafts")
    stage.ask(line, Intent(means="keep_draft", slots={"batch": [list(each) for each in batch], "up_to": up_to}))
    stage.outcome = "asked"


def on_offer(stage: Stage) -> tuple[Drafts, int] | None:
    if not stage.pending or stage.pending.means != "keep_draft":
        return None
    slots: Any = stage.pending.slots
    return [(name, fact) for name, fact in slots["batch"]], slots["up_to"]
