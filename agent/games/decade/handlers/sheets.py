"""Facts, names and picking up cards."""

import re
from collections.abc import Mapping

from rapidfuzz import fuzz

from agent.dialogue.common_intents import Declined
from agent.dialogue.intent import handler
from agent.games.decade import execution, moments, notes, overheard_facts, pronouns, solo, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.facts import NOBODY, bare, contradicted, name_in, tidied
from agent.games.decade.handlers import challenges, hands
from agent.games.decade.intents import Play
from agent.games.decade.vocabulary import ME
from agent.language import dictation
from agent.language.morphology import parts_of_speech
from agent.language.names import is_named, opens_with
from agent.language.pronouns import SOMEONE, attributed, quoted
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction, Unclear
from rules.decade import commands as c
from rules.decade.arrival import may_overturn, written
from rules.decade.cards import counted
from rules.decade.sheet import FEWEST_FACTS, Fact, Player
from rules.decade.state import View
from rules.game import Refused, listed

_SAME_FACT, _SAME_SUBJECT = 75, 55  # per cent alike


def dictated(tx: PublicTransaction, view: View, said: str | None, name: str, teller: str | None) -> str:
    tx.dictate(text := worded(view, name, who_acts.dictated(tx, said), teller))
    pronouns.note(tx, said or "", name, teller)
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
    on_sheet = tidied(text, names) or text
    first = "".join(said.split()[:1])
    unchanged = on_sheet.casefold() == said.casefold() and first not in view.seats
    if unchanged and (re.match(r"(?i)(?:I|my)\b", first) or "VERB" in parts_of_speech(first.lower())):
        return on_sheet  # In "pay off my debts", their own name would read as somebody else's.
    return attributed(on_sheet, called, view.seats, own_sheet=True)


def dictated_catch(tx: PublicTransaction, view: View, said: str, name: str, teller: str | None) -> str:
    if not wording.ANYONES.match(text := bare(who_acts.dictated(tx, said))):
        return dictated(tx, view, said, name, teller)
    tx.dictate(text := told_by(view, teller, text[0].lower() + text[1:]))
    return text


def told_by(view: View, teller: str | None, text: str) -> str:
    return attributed(text, teller and view.players[teller].called, view.seats)


@handler
def maybe_record(tx: Play, view: View, intent: i.MaybeFact) -> None:
    if not (tx.addressed and intent.sentence) or intent.sentence.endswith("?"):
        raise NotAnAnswer("")
    name, text = str(intent.who), intent.sentence.rstrip(".!")
    teller = who_acts.teller(tx, view, intent)
    tx.dictate(text)
    tx.dictate(on_sheet := worded(view, name, text, teller))
    recording = i.Fact(who=name, text=text, teller=teller or "")
    who_acts.confirm(tx, recording, "confirm_fact", fact=wording.fact(view, name, on_sheet))


@handler
def record(tx: Play, view: View, intent: i.Fact) -> None:
    if not intent.who:
        if tx.recall(notes.LAST_SHEET) not in view.present:
            so_far = intent.but(teller=who_acts.teller(tx, view, intent) or "")
            raise Unclear(tx.line("ask_whose_fact").text, "who", "pc", so_far)
        intent = intent.but(who=tx.recall(notes.LAST_SHEET))
    if intent.text is None:  # Speech breaks at the pause after the name.
        tx.ask(tx.line("ask_fact"), intent, slot="text", values="text", to=who_acts.speaker(tx, view), patience=1)
        tx.outcome = "asked"
        return
    intent = intent.but(text=intent.text.rstrip(".!"))
    who_acts.dictated(tx, intent.text)
    name, by = who_acts.guest(tx, view, intent, intent.who), who_acts.known(tx, view, intent)
    teller = name if intent.who == ME else who_acts.teller(tx, view, intent)
    player, text = view.players[name], dictated(tx, view, intent.text, name, teller)
    old = _clashing(view, player, text, updating=intent.update)
    execution.give(tx, c.RecordFact(by=by, about=name, text=text))
    tx.note(notes.LAST_SHEET, name)
    if not take_name(tx, name, text) and tx.aloud and view.phase != "arrival":
        tx.say("fact_aloud", fact=wording.fact(view, name, text))
    elif not tx.reply and not player.arrived:
        tx.say("fact_at_door", name=name, count=counted(tx.state.view.players[name].facts_earned(view.year), "fact"))
    elif not tx.reply:
        tx.say("noted")
    if not old:
        return
    was, striking = wording.fact(view, name, old.text), c.StrikeFact(by=by, about=name, text=old.text)
    if old.binds(view.year):
        tx.say("clash_resolution", old=was)
    elif not (may_overturn(view, by, player, old) or intent.update):  # D11
        tx.say("clash_stands", old=was)
    elif intent.update and may_overturn(view, by, player, old):
        execution.give(tx, striking)
        tx.dictate(old.text)  # Striking the update brings this back.
        tx.say("fact_struck", fact=was)
    else:
        tx.ask(tx.line("clash", old=was), i.StrikeFact(who=name, text=old.text, confirmed=True), patience=2)


def _clashing(view: View, player: Player, text: str, *, updating: bool) -> Fact | None:
    subject = _subject(view, player, text)
    player = player.but(facts=tuple(fact for fact in player.facts if _subject(view, player, fact.text) == subject))
    old = overheard_facts.resolution_against(view.but(players=view.players | {player.name: player}), player.name, text)
    old = old or contradicted(text, [fact.text for fact in player.facts])
    return next((fact for fact in reversed(player.facts) if fact.text == old), None) or (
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


def take_name(tx: Play, name: str, fact: str) -> bool:
    """The first name that a character is given is the one that they answer to."""
    view, character = tx.state.view, name_in(fact)
    if not character or view.players[name].character or character.casefold() in map(str.casefold, view.seats):
        return False
    _give_name(tx, name, character)
    return True


def _give_name(tx: Play, name: str, character: str) -> None:
    execution.give(tx, c.NameCharacter(player=name, character=character))
    tx.dictate(character, f"is called {character}")
    tx.say("fact_named", player=name, character=character)


@handler
def name_character(tx: Play, view: View, intent: i.NameCharacter) -> None:
    name = who_acts.guest(tx, view, intent, intent.who)
    if view.players[name].character:
        who_acts.check_seat(tx, view, name)
    if not intent.text:
        raise Unclear(tx.line("ask_character", name=name).text, "text", "text", intent.but(who=name))
    player, character = view.players[name], dictation.name(intent.text.removeprefix(f"{name}'s "))
    _give_name(tx, name, character)
    old = next((fact for fact in player.facts if name_in(fact.text)), None)
    if old and not player.arrived:
        execution.give(tx, c.StrikeFact(by=None, about=name, text=old.text, agreed=True))
    by = who_acts.known(tx, view, intent)
    if not player.arrived and not view.socialising and (old or (by != name and not player.character)):  # DR2
        execution.give(tx, c.RecordFact(by=None, about=name, text=f"is called {character}"))


@handler
def strike(tx: Play, view: View, intent: i.StrikeFact) -> None:
    name, by = who_acts.guest(tx, view, intent, intent.who), who_acts.known(tx, view, intent)
    player, said = view.players[name], intent.text or ""
    on_sheet = worded(view, name, said, who_acts.teller(tx, view, intent))
    if not (fact := _closest(player, said, 100) or _closest(player, on_sheet, _SAME_FACT)):
        raise Refused(
            f"I can't find that on the sheet. To hear it, say \"Facilitator, read {name}'s sheet\".",
            Cause.NO_SUCH_THING,
        )
    binding, agreed = fact.binds(view.year), intent.confirmed
    if not (binding or may_overturn(view, by, player, fact)):
        if not agreed:
            who_acts.confirm(
                tx, intent.but(who=name, text=fact.text), "confirm_strike", fact=wording.fact(view, name, fact.text)
            )
            return
        who_acts.check_seat(tx, view, name)
    execution.give(tx, c.StrikeFact(by=by, about=name, text=fact.text, agreed=agreed))
    if intent.instead:
        _write_down(tx, [(name, intent.instead)])
        tx.dictate(fact.text)  # Striking the change brings this back.
        tx.say("fact_aloud", fact=wording.fact(view, name, intent.instead))
    else:
        tx.say("fact_struck", fact=wording.fact(view, name, fact.text))


@handler
def put_back(tx: Play, view: View, intent: i.RestoreFact) -> None:
    """The winner of a Challenge may let a statement stand after all (D32)."""
    gone = [(name, text) for name, text in tx.recall(notes.LOST) if text and text not in written(view, name)]
    if not gone or not view.outcome:
        raise Refused("The last Challenge took nothing off a sheet.", Cause.NO_SUCH_THING)
    if who_acts.known(tx, view, intent) not in (None, view.outcome.winner):
        raise Refused(f"{view.outcome.winner} won that Challenge, and says what is true.", Cause.NOT_YOURS)
    _write_down(tx, gone[-1:])
    tx.say("fact_aloud", fact=wording.fact(view, *gone[-1]))


@handler
def deal(tx: Play, view: View, intent: i.DealFact) -> None:
    name = who_acts.actor(tx, view, intent, view.at_the_door)
    if len(view.present) > 1:
        raise Refused("It's for the others to make up facts about you.", Cause.NOT_YOURS)
    if not (command := solo.fact_for(tx, view, name)):
        raise Refused("I've run out of facts.", Cause.UNAVAILABLE)
    execution.give(tx, command)


@handler
def pick_up(tx: Play, view: View, intent: i.PickUp) -> None:
    count, everyone = intent.count, intent.everyone and view.at_the_door
    names = view.at_the_door if everyone else [who_acts.actor(tx, view, intent, view.at_the_door)]
    for name in names:
        player, now = view.players[name], tx.state.view
        heard = overheard_facts.about(tx, now, name)
        allowed = [draft for draft in heard if not overheard_facts.resolution_against(now, name, draft.fact)]
        earned = player.facts_earned(view.year)
        if intent.confirmed:
            _write_down(tx, [(name, draft.fact) for draft in allowed])
        elif not (count or everyone or player.arrived) and earned < FEWEST_FACTS <= earned + len(allowed):
            overheard_facts.point_out_clashes(tx, now, heard)
            overheard_facts.record_sources(tx, allowed)
            facts = listed(wording.facts(view, name, [draft.fact for draft in allowed]))
            values = {"name": name, "facts": counted(earned, "fact"), "drafts": facts}
            who_acts.confirm(tx, intent.but(by=name), "drafts_to_pick_up", **values)
            tx.outcome = "refused"
            return
        execution.give(tx, c.PickUp(by=name, count=count))
        if not intent.confirmed:
            overheard_facts.point_out_clashes(tx, now, heard)
    for name, fact in overheard_facts.waiting(tx, tx.state.view):
        if name in names:
            take_name(tx, name, fact)
    execution.carry_on(tx, view)
    if not tx.question:
        overheard_facts.ask_about_a_name(tx, tx.state.view, names)


@handler
def plays(tx: Play, view: View, intent: i.Plays) -> None:
    if not (asked := i.Plays.asked(tx)):
        raise NotAnAnswer("")
    if intent.nobody:
        tx.note(notes.ANSWERED, (*tx.recall(notes.ANSWERED), (asked.called_at, NOBODY)))
        tx.say("declined")
        _after_a_name(tx, asked)
        return
    whose = asked.who if intent.who == ME and not who_acts.speaker(tx, view) else intent.who
    if not whose:
        raise Unclear(tx.line("ask_plays_again").text, "who", "pc", asked)
    name, character = who_acts.guest(tx, view, intent, whose), asked.text or ""
    if view.players[name].character:
        tx.note(notes.ANSWERED, (*tx.recall(notes.ANSWERED), (asked.called_at, name)))
        tx.say("nickname", nickname=character, character=view.players[name].character)
    elif view.players[name].arrived:
        _give_name(tx, name, character)
    else:
        _write_down(tx, [(name, f"is called {character}")])
    _after_a_name(tx, asked)


def _after_a_name(tx: Play, asked: i.Plays) -> None:
    view = tx.state.view
    if asked.reviewing:
        overheard_facts.review(tx, view)
    else:
        overheard_facts.ask_about_a_name(tx, view, [name for name in view.present if name not in view.at_the_door])


@handler
def keep_drafts(tx: Play, view: View, intent: i.KeepDraft) -> None:
    batch, up_to = _on_offer(tx)
    _check_numbers([*(intent.keep or ()), *intent.drop], batch)
    wanted = set(range(1, len(batch) + 1) if intent.keep is None else intent.keep) - set(intent.drop)
    kept = [draft for number, draft in enumerate(batch, 1) if number in wanted and draft[0]]
    _write_down(tx, kept)
    tx.say("drafts_kept" if kept else "drafts_dropped", facts=counted(len(kept), "fact"))
    tx.note(notes.DRAFTS_DONE, up_to)
    overheard_facts.offer(tx, tx.state.view)


@handler
def declined(tx: Play, view: View, intent: Declined) -> None:
    if isinstance(intent.asked_about, i.KeepDraft):
        keep_drafts(tx, view, i.KeepDraft(keep=()))
    elif isinstance(asked := intent.asked_about, i.Plays) and not asked.who:
        plays(tx, view, i.Plays(nobody=True))
    elif isinstance(asked, i.Plays):
        tx.ask(tx.line("ask_who_plays", character=asked.text), asked.but(who=None), slot="who", values="pc", patience=2)
    elif isinstance(intent.asked_about, i.Hand):
        hands.not_aloud(tx, view, intent.asked_about)
    elif isinstance(intent.asked_about, i.Challenge) and moments.call(tx):
        challenges.cancel(tx)
    else:
        tx.say("declined")


@handler
def review(tx: Play, view: View, intent: i.Review) -> None:
    overheard_facts.review(tx, view)


@handler
def edit_draft(tx: Play, view: View, intent: i.EditDraft) -> None:
    (batch, up_to), number = _on_offer(tx), intent.number or 0
    _check_numbers([number], batch)
    text = intent.text or ""
    # Starting with another name moves the fact to that sheet.
    name = next(
        (player for each, player in view.seats.items() if opens_with(each, text) and is_named(each, text)),
        batch[number - 1][0],
    )
    whose = re.sub(r"(?i)^(?:about|for) |['’]s$", "", bare(text))
    names = view.seats | {name_in(fact) or "": player for player, fact in batch if player and name_in(fact)}
    if owner := who_acts.speaker(tx, view) if whose.lower() in ("me", "mine") else _only_a_name(whose, names):
        batch[number - 1] = owner, batch[number - 1][1]
    else:
        batch[number - 1] = name, worded(view, name, text, who_acts.teller(tx, view, intent)) if name else bare(text)
    overheard_facts.read_out(tx, view, batch, [number])
    overheard_facts.ask(tx, batch, up_to)


def _only_a_name(text: str, names: Mapping[str, str]) -> str | None:
    return next((player for name, player in names.items() if texts(name) == texts(text)), None)


def _on_offer(tx: PublicTransaction) -> tuple[overheard_facts.Drafts, int]:
    if not (found := i.KeepDraft.asked(tx)):
        raise Refused('No draft is being read. Ask "what did you overhear?"', Cause.NOT_NOW)
    return list(found.batch), found.up_to


def _check_numbers(numbers: list[int], batch: overheard_facts.Drafts) -> None:
    if not all(1 <= number <= len(batch) for number in numbers):
        raise Refused(f"They are numbered from 1 to {len(batch)}.", Cause.OUT_OF_RANGE)


def _write_down(tx: Play, facts: overheard_facts.Drafts) -> None:
    for name, text in facts:
        view = tx.state.view
        if name in view.present and text.casefold() not in [fact.text.casefold() for fact in view.players[name].facts]:
            execution.give(tx, c.RecordFact(by=None, about=name, text=text, draft=True))
            tx.dictate(text)
            take_name(tx, name, text)
