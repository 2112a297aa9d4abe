"""Facts, names and picking up cards."""

import re
from typing import Any

from rapidfuzz import fuzz

from agent.facilitating import dictation
from agent.facilitating.decade import actors, drafts, playing, solo, wording
from agent.facilitating.decade.facts.contradicting import contradicted
from agent.facilitating.decade.facts.phrasing import bare, name_in, tidied
from agent.facilitating.decade.first_person import SOMEONE, attributed, quoted
from agent.facilitating.decade.playing import Play
from agent.facilitating.decade.vocabulary import ME
from agent.facilitating.stage import NotAnAnswer, Stage, Unclear
from agent.understanding.addressing import find_address
from agent.understanding.names import is_named, opens_with
from agent.understanding.reading import Intent
from rules.decade import commands as c
from rules.decade.arrival import may_overturn
from rules.decade.cards import counted
from rules.decade.sheet import FEWEST_FACTS, Fact, Player
from rules.decade.state import View
from rules.game import Refused, listed

_SAME_FACT, _SAME_SUBJECT = 75, 55  # per cent alike


def dictated(stage: Stage, view: View, intent: Intent, name: str, teller: str | None) -> str:
    stage.dictate(text := worded(view, name, actors.dictated(stage, intent), teller))
    return text


def worded(view: View, name: str, text: str, teller: str | None) -> str:
    """As it will stand on this player's sheet."""
    names = [each for each, player in view.seats.items() if player == name]
    said = re.sub(r"(?i)^that (?=(?:I|my|we|our)\b)", "", bare(text))
    if teller != name:
        return tidied(told_by(view, teller, said), names) or text
    called = view.players[name].called
    if re.match(r"(?i)(?:s?he|they|you)\b.*\b(?:me|my)\b", said):  # On a sheet, "he" would be its owner.
        return quoted(said, called)
    return attributed(tidied(text, names) or text, called, view.seats, own_sheet=True)


def told_by(view: View, teller: str | None, text: str) -> str:
    return attributed(text, teller and view.players[teller].called, view.seats)


def maybe_record(turn: Play, view: View, intent: Intent) -> None:
    """ "Facilitator, Mark is married" is probably a fact for his sheet."""
    address = find_address(turn.heard.text if turn.heard else "")
    if not address or address.request.endswith("?"):
        raise NotAnAnswer("")
    name, text = str(intent.slots["who"]), address.request.rstrip(".!")
    teller = actors.teller(turn, view, intent)
    turn.dictate(text)
    turn.dictate(on_sheet := worded(view, name, text, teller))
    recording = Intent(means="fact", slots={"who": name, "text": text, "teller": teller or ""})
    actors.confirm(turn, recording, "confirm_fact", fact=wording.fact(view, name, on_sheet))


def record(turn: Play, view: View, intent: Intent) -> None:
    if "who" not in intent.slots:
        if turn.recall("last_sheet") not in view.present:
            so_far = intent.given(teller=actors.teller(turn, view, intent) or "")
            raise Unclear(turn.line("ask_whose_fact").text, "who", "pc", so_far)
        intent = intent.given(who=turn.recall("last_sheet"))
    if "text" not in intent.slots:  # Speech breaks at the pause after the name.
        turn.ask(turn.line("ask_fact"), intent, slot="text", values="text", to=actors.speaker(turn, view), patience=1)
        turn.outcome = "asked"
        return
    intent = intent.given(text=str(intent.slots["text"]).rstrip(".!"))
    actors.dictated(turn, intent)
    name, by = actors.guest(turn, view, intent, "who"), actors.known(turn, view, intent)
    teller = name if intent.slots["who"] == ME else actors.teller(turn, view, intent)
    player, text = view.players[name], dictated(turn, view, intent, name, teller)
    old = _clashing(view, player, text, updating=bool(intent.slots.get("update")))
    playing.give(turn, c.RecordFact(by=by, about=name, text=text))
    turn.note("last_sheet", name)
    if not take_name(turn, name, text) and turn.aloud and view.phase != "arrival":
        turn.say("fact_aloud", fact=wording.fact(view, name, text))
    elif not turn.reply and not player.arrived:
        turn.say(
            "fact_at_door", name=name, count=counted(turn.state.view.players[name].facts_earned(view.year), "fact")
        )
    elif not turn.reply:
        turn.say("noted")
    if not old:
        return
    was, striking = wording.fact(view, name, old.text), c.StrikeFact(by=by, about=name, text=old.text)
    if old.binds(view.year):
        turn.say("clash_resolution", old=was)
    elif not (may_overturn(view, by, player, old) or intent.slots.get("update")):  # D11
        turn.say("clash_stands", old=was)
    elif intent.slots.get("update") and may_overturn(view, by, player, old):
        playing.give(turn, striking)
        turn.dictate(old.text)  # Striking the update brings this back.
        turn.say("fact_struck", fact=was)
    else:
        slots: Any = {"who": name, "text": old.text, "confirmed": True}
        turn.ask(turn.line("clash", old=was), Intent(means="strike_fact", slots=slots), patience=2)


def _clashing(view: View, player: Player, text: str, *, updating: bool) -> Fact | None:
    subject = _subject(view, player, text)
    player = player.but(facts=tuple(fact for fact in player.facts if _subject(view, player, fact.text) == subject))
    old = contradicted(text, [fact.text for fact in player.facts])
    return next((fact for fact in player.facts if fact.text == old), None) or (
        _closest(player, text, _SAME_SUBJECT) if updating else None
    )


def _subject(view: View, player: Player, fact: str) -> str | None:
    """Who else a fact is about: "Vonda lives in Paris" is no news of where Adam lives."""
    others = [name for name, whose in view.seats.items() if whose != player.name]
    return next((name for name in (*others, SOMEONE) if re.match(rf"{re.escape(name)}\b", fact)), None)


def _closest(player: Player, text: str, alike: int) -> Fact | None:
    def likeness(fact: Fact) -> tuple[float, float]:
        return fuzz.token_set_ratio(text.casefold(), fact.text.casefold()), fuzz.ratio(text, fact.text)

    best = max(player.facts, key=likeness, default=None)
    return best if best and likeness(best)[0] >= alike else None


def take_name(turn: Play, name: str, fact: str) -> bool:
    """The first name that a character is given is the one that they answer to."""
    view, character = turn.state.view, name_in(fact)
    if not character or view.players[name].character or character.casefold() in map(str.casefold, view.seats):
        return False
    _christen(turn, name, character)
    return True


def _christen(turn: Play, name: str, character: str) -> None:
    playing.give(turn, c.NameCharacter(player=name, character=character))
    turn.dictate(character, f"is called {character}")
    turn.say("fact_named", player=name, character=character)


def name_character(turn: Play, view: View, intent: Intent) -> None:
    name = actors.guest(turn, view, intent if "who" in intent.slots else intent.given(who="me"), "who")
    player, character = view.players[name], dictation.name(str(intent.slots["text"]))
    if player.character:
        actors.check_seat(turn, view, name)
    _christen(turn, name, character)
    old = next((fact for fact in player.facts if name_in(fact.text)), None)
    if old and not player.arrived:
        playing.give(turn, c.StrikeFact(by=None, about=name, text=old.text, agreed=True))
    by = actors.known(turn, view, intent)
    if not player.arrived and not view.socialising and (old or (by != name and not player.character)):  # DR2
        playing.give(turn, c.RecordFact(by=None, about=name, text=f"is called {character}"))


def strike(turn: Play, view: View, intent: Intent) -> None:
    name, by = actors.guest(turn, view, intent, "who"), actors.known(turn, view, intent)
    player, said = view.players[name], str(intent.slots["text"])
    on_sheet = worded(view, name, said, actors.teller(turn, view, intent))
    if not (fact := _closest(player, said, 100) or _closest(player, on_sheet, _SAME_FACT)):
        raise Refused(f"I can't find that on the sheet. To hear it, say \"Facilitator, read {name}'s sheet\".")
    binding, agreed = fact.binds(view.year), bool(intent.slots.get("confirmed"))
    if not (binding or may_overturn(view, by, player, fact)):
        if not agreed:
            actors.confirm(
                turn, intent.given(who=name, text=fact.text), "confirm_strike", fact=wording.fact(view, name, fact.text)
            )
            return
        actors.check_seat(turn, view, name)
    playing.give(turn, c.StrikeFact(by=by, about=name, text=fact.text, agreed=agreed))
    turn.say("fact_struck", fact=wording.fact(view, name, fact.text))


def deal(turn: Play, view: View, intent: Intent) -> None:
    name = actors.actor(turn, view, intent, view.at_the_door)
    if len(view.present) > 1:
        raise Refused("It's for the others to make up facts about you.")
    if not (command := solo.fact_for(turn, view, name)):
        raise Refused("I've run out of facts.")
    playing.give(turn, command)


def pick_up(turn: Play, view: View, intent: Intent) -> None:
    count, everyone = actors.number(intent, "count"), intent.slots.get("everyone") and view.at_the_door
    for name in view.at_the_door if everyone else [actors.actor(turn, view, intent, view.at_the_door)]:
        player = view.players[name]
        heard = [(about, fact) for about, fact in drafts.waiting(turn, view) if about == name]
        earned = player.facts_earned(view.year)
        if intent.slots.get("confirmed"):
            _write_down(turn, heard)
        elif not (count or everyone or player.arrived) and earned < FEWEST_FACTS <= earned + len(heard):
            facts = listed(wording.facts(view, name, [fact for _, fact in heard]))
            values = {"name": name, "facts": counted(earned, "fact"), "drafts": facts}
            actors.confirm(turn, intent.given(by=name), "drafts_to_pick_up", **values)
            turn.outcome = "refused"
            return
        playing.give(turn, c.PickUp(by=name, count=count))
    playing.carry_on(turn, view)


def keep_drafts(turn: Play, view: View, intent: Intent) -> None:
    batch, up_to = _on_offer(turn)
    slots: Any = intent.slots
    _check_numbers([*slots.get("keep", ()), *slots.get("drop", ())], batch)
    wanted = set(slots.get("keep", range(1, len(batch) + 1))) - set(slots.get("drop", ()))
    kept = [draft for number, draft in enumerate(batch, 1) if number in wanted]
    _write_down(turn, kept)
    turn.say("drafts_kept" if kept else "drafts_dropped", facts=counted(len(kept), "fact"))
    turn.note("drafts_done", up_to)
    drafts.offer(turn, turn.state.view)


def edit_draft(turn: Play, view: View, intent: Intent) -> None:
    (batch, up_to), number = _on_offer(turn), actors.number(intent, "number") or 0
    _check_numbers([number], batch)
    text = str(intent.slots["text"])
    # Starting with another name moves the fact to that sheet.
    name = next(
        (player for each, player in view.seats.items() if opens_with(each, text) and is_named(each, text)),
        batch[number - 1][0],
    )
    batch[number - 1] = name, worded(view, name, text, actors.teller(turn, view, intent))
    drafts.read_out(turn, view, number, batch[number - 1])
    drafts.ask(turn, batch, up_to)


def _on_offer(stage: Stage) -> tuple[drafts.Drafts, int]:
    if not (found := drafts.on_offer(stage)):
        raise Refused('No draft is being read. Ask "what did you overhear?"')
    return found


def _check_numbers(numbers: list[int], batch: drafts.Drafts) -> None:
    if not all(1 <= number <= len(batch) for number in numbers):
        raise Refused(f"They are numbered from 1 to {len(batch)}.")


def _write_down(turn: Play, facts: drafts.Drafts) -> None:
    for name, text in facts:
        view = turn.state.view
        if name in view.present and text.casefold() not in [fact.text.casefold() for fact in view.players[name].facts]:
            playing.give(turn, c.RecordFact(by=None, about=name, text=text, draft=True))
            turn.dictate(text)
            take_name(turn, name, text)
