"""Facts picked out of the talk. They are only drafts until the table keeps them."""

from typing import Any

from agent.facilitating.decade import actors, wording
from agent.facilitating.decade.facts.contradicting import contradicted, repeats
from agent.facilitating.decade.facts.overhearing import overheard
from agent.facilitating.decade.facts.phrasing import name_in
from agent.facilitating.stage import Stage
from agent.llm.guard import mentions
from agent.understanding.reading import Intent
from rules.decade.cards import counted
from rules.decade.state import View

Drafts = list[tuple[str, str]]
"""Each player and fact."""

_BATCH = 12
_LONGEST_EVENING = 3000  # lines
_STILL_GREETING = 3  # lines


def overhear(stage: Stage, view: View) -> None:
    if view.socialising or view.phase not in ("arrival", "scene") or view.setup.practice:
        return
    speaker = actors.speaker(stage, view)
    found = overheard(stage.narration, view.seats, speaker, _addressee(stage, view, speaker))
    found = [(name, fact) for name, fact in found if not (name_in(fact) and view.players[name].character)]
    if view.phase == "arrival":  # D8, D10
        found = [(name, fact) for name, fact in found if name != speaker and name in view.at_the_door]
    if found:
        stage.gist["facts"] = [[name, fact] for name, fact in found]


def _addressee(stage: Stage, view: View, speaker: str | None) -> str | None:
    there = view.scene.guests if view.scene else view.at_the_door
    others = [name for name in there if name != speaker]
    if len(others) == 1:
        return others[0]
    if view.phase == "arrival" and stage.recall("greeting") in others:
        return str(stage.recall("greeting"))
    for moment in reversed(stage.story(_STILL_GREETING + 1)[:-1]):
        before = moment.gist["facts"][-1][0] if moment.gist.get("facts") and not view.scene else moment.speaker
        if view.seats.get(before or "") in others and not moment.gist.get("dictated"):
            return view.seats[str(before)]
    return None


def _heard(stage: Stage, view: View) -> list[tuple[int, str, str]]:
    done, found = stage.recall("drafts_done") or 0, []
    sheets = {name: [fact.text for fact in view.players[name].facts] for name in view.present}
    for moment in stage.story(_LONGEST_EVENING):
        for name, fact in moment.gist.get("facts", ()) if moment.position > done else ():
            renames = name_in(fact) and name in sheets and any(map(name_in, sheets[name]))
            if name in sheets and not (renames or repeats(fact, sheets[name]) or mentions(fact, stage.avoid)):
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
    line = stage.line("ask_drafts_again" if stage.has_said("ask_drafts") else "ask_drafts")
    stage.ask(line, Intent(means="keep_draft", slots={"batch": [list(each) for each in batch], "up_to": up_to}))
    stage.outcome = "asked"


def on_offer(stage: Stage) -> tuple[Drafts, int] | None:
    if not stage.pending or stage.pending.means != "keep_draft":
        return None
    slots: Any = stage.pending.slots
    return [(name, fact) for name, fact in slots["batch"]], slots["up_to"]
