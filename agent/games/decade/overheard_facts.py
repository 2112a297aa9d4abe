"""Facts picked out of the talk. They are only drafts until the table keeps them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from agent.games.api import BackgroundWork
from agent.games.decade import coaching, disputes, facts, notes, who_acts, wording
from agent.games.decade import intents as i
from agent.games.decade.facts import NOBODY, UNKNOWN, Conversation, Placed, Remark, Turn, contradicted, name_in, repeats
from agent.games.extras import OnDemand, OnMeaning, WantedModels
from agent.language.names import is_named
from agent.language.pronouns import SOMEONE
from agent.language.topics import mentions
from agent.models.catalogue import DEFAULT_READER
from agent.session.history import Moment
from agent.session.memory import DICTATED, MADE_FROM, TO
from agent.session.transaction import PublicTransaction
from rules.decade.cards import counted
from rules.decade.state import View
from rules.game import listed

Drafts = list[tuple[str, str]]
"""Each player, or "" if it isn't known whose it is, and fact."""

MODELS: WantedModels = {
    "fact_reader": OnDemand(DEFAULT_READER, facts.load_reader, "Until then I overhear only the plainest facts."),
    "fact_notes": OnMeaning(lambda _: facts.ModelNotes()),
}

_BATCH = 12
_LONGEST_EVENING, _LATELY, _NEARBY = 3000, 100, 2  # lines


def overhear(tx: PublicTransaction, view: View) -> None:
    """Notes what the line establishes. Whom it was said to is worked out later, when the replies are known."""
    announced = tx.recall(notes.GREETING) if tx.recall(notes.GREETING) in view.at_the_door else None
    at_the_door = view.phase == "arrival" or (view.phase == "party" and announced is not None)
    if view.socialising or view.setup.practice or not (at_the_door or view.phase == "scene"):
        return
    speaker = who_acts.speaker(tx, view)
    guests = view.scene.guests if view.scene and not at_the_door else view.at_the_door
    reader = tx.setting.models.get("fact_reader")
    kind, found, hailed = facts.overheard(tx.narration, view.seats, reader, _topic(tx), _new_names(tx, view))
    if hailed and hailed not in guests and not at_the_door:  # It was said to someone who is only watching.
        found = [each for each in found if each.about != hailed]
    notes.THERE.put(tx.gist, tuple(name for name in guests if name != speaker))
    if found and kind not in ("aside", "retraction"):
        notes.FACTS.put(tx.gist, tuple(found))
    if kind != "said":
        notes.KIND.put(tx.gist, kind)
    if hailed and hailed != speaker:
        notes.HAILED.put(tx.gist, hailed)
    if at_the_door:
        notes.AT_THE_DOOR.put(tx.gist, True)
        notes.ANNOUNCED.put(tx.gist, announced)
        if tx.heard and tx.heard.page and any(facts.is_lasting(fact) for _, fact in notes.FACTS.of(tx.gist)):
            tx.say("overheard")  # Aloud it would interrupt, but a page would otherwise show no sign.
    elif tx.heard and tx.heard.speaker and speaker not in guests:
        playing = view.scene and speaker in view.scene.npcs.values()
        if playing:
            notes.OUTSIDER.put(tx.gist, True)
        else:
            notes.KIND.put(tx.gist, "aside")


def _topic(tx: PublicTransaction) -> str:
    """What the line before asked after."""
    before = tx.story(2)[:-1]
    return next((facts.topic_of(each.text, [fact for _, fact in notes.FACTS.of(each.gist)]) for each in before), "")


def _new_names(tx: PublicTransaction, view: View) -> list[str]:
    if all(player.character for player in view.players.values()):
        return []
    heard = (name_in(fact) for moment in tx.story(_LATELY) for _, fact in notes.FACTS.of(moment.gist))
    return [name for name in dict.fromkeys(heard) if name]


def background_work(tx: PublicTransaction, view: View) -> Iterator[BackgroundWork]:
    if view.phase == "over" or view.setup.practice:
        return
    if fetch := tx.setting.fetchers.get("fact_reader"):
        yield BackgroundWork("fact reader", None, True, lambda _llm: fetch())
    if tx.setting.profile.capable and (model_notes := tx.setting.models.get("fact_notes")) and view.phase != "setup":
        turns = list(_turns(tx, view))
        about = len(turns), sum(turn.position for turn in turns)
        yield BackgroundWork("facts", about, True, partial(model_notes.follow, turns, view.seats))


# What has been heard


def conversation(tx: PublicTransaction, view: View, supposing: dict[str, str] | None = None) -> Conversation:
    """`supposing`: names that are taken to be these players'."""
    nameless = [name for name in view.present if not view.players[name].character]
    nameless = [name for name in nameless if name not in (supposing or {}).values()]
    return Conversation(
        list(_turns(tx, view)), view.seats | (supposing or {}), nameless, dict(tx.recall(notes.ANSWERED))
    )


def _turns(tx: PublicTransaction, view: View) -> Iterator[Turn]:
    since, announced, unanswered = tx.recall(notes.YEAR_BEGAN), None, False
    for moment in tx.story(_LONGEST_EVENING):
        if moment.position <= since or DICTATED.is_in(moment.gist):
            continue
        if moment.ours and moment.speaker in view.npcs:
            yield Turn(moment.position, NOBODY, moment.text)
        elif notes.THERE.is_in(moment.gist):
            turn = _turn(view, moment)
            if (now := notes.ANNOUNCED.of(moment.gist)) != announced and now in turn.there:
                turn, announced = replace(turn, hailed=turn.hailed or now), now
            yield turn
        elif unanswered and not moment.ours:  # An earlier release noted nothing of a reply.
            yield Turn(moment.position, view.seats.get(moment.speaker or "", UNKNOWN), moment.text)
        unanswered = notes.FACTS.is_in(moment.gist)


def _turn(view: View, moment: Moment) -> Turn:
    gist, alone = moment.gist, view.people[0] if len(view.people) == 1 else UNKNOWN
    remarks = tuple(Remark(*each) for each in notes.FACTS.of(gist))
    npcs = {name: name for name in view.npcs}
    to_npc = TO.of(gist) or any(facts.player_called(name_in(fact) or "", npcs) for _, fact in remarks)
    return Turn(
        moment.position,
        NOBODY if notes.OUTSIDER.of(gist) else view.seats.get(moment.speaker or "", alone),
        moment.text,
        notes.KIND.of(gist),
        tuple(each for each in remarks if not (to_npc and name_in(each.fact))),
        notes.THERE.of(gist),
        NOBODY if to_npc else notes.HAILED.of(gist),
        notes.AT_THE_DOOR.of(gist),
    )


def _drafts(tx: PublicTransaction, view: View, talk: Conversation) -> list[Placed]:
    done, lost, model_notes = tx.recall(notes.DRAFTS_DONE), disputes.overturned(tx), tx.setting.models.get("fact_notes")
    heard = [each for each in talk.placed() if facts.is_lasting(each.fact)]
    if model_notes:  # Where it has found anything in a line, its reading is the better.
        read = list(model_notes.of(list(_turns(tx, view))))
        theirs = {each.position for each in read}
        heard = [each for each in heard if each.position not in theirs or name_in(each.fact)] + read
        heard.sort(key=lambda each: each.position)
    sheets = {name: [fact.text for fact in view.players[name].facts] for name in view.present}
    sheets[UNKNOWN] = []
    overturned = [each for each in heard if each.position in lost]
    found: list[Placed] = []
    for draft in heard:
        position, name, fact = draft
        if position <= done or name not in sheets or repeats(fact, sheets[name]) or mentions(fact, tx.avoid):
            continue
        if repeats(fact, [each.fact for each in overturned if UNKNOWN in (name, each.player) or each.player == name]):
            continue
        if name and name_in(fact) and view.players[name].character:
            continue
        called = view.players[name].called if name else ""
        if name and not name_in(fact) and is_named(called, fact) and facts.sentence(called, fact) != fact:
            continue  # It was said about them, and to someone else.
        if name:  # "Sold the boat" takes the place of "has a boat".
            found = [each for each in found if not _is_outdated(each, draft)]
        found.append(draft)
        sheets[name].append(fact)
    return found


def _is_outdated(old: Placed, new: Placed) -> bool:
    thing = facts.thing_in(old.fact)
    same_talk = old.player == new.player and 0 < new.position - old.position <= _NEARBY
    return bool(thing and same_talk and re.search(rf"\b(?:the|their) {re.escape(thing)}\b", new.fact))


def waiting(tx: PublicTransaction, view: View) -> Drafts:
    """With the names that have still to be asked about."""
    talk = conversation(tx, view)
    return [*((UNKNOWN, each.name) for each in talk.strangers), *(each[1:] for each in _drafts(tx, view, talk))]


def at_the_door(tx: PublicTransaction, view: View) -> Counter[str]:
    """How many each player has been given in the greetings, while the Guests are arriving."""
    greeting = view.phase == "arrival" and not view.setup.practice
    return Counter(each.player for each in (_drafts(tx, view, conversation(tx, view)) if greeting else ()))


def about(tx: PublicTransaction, view: View, name: str) -> list[Placed]:
    """For one who is picking up cards, and so is likely to be whoever was greeted last."""
    talk = conversation(tx, view)
    if name not in talk.names.values() and (stranger := _latest_stranger(talk, name)):
        naming = Placed(stranger.position, name, f"is called {stranger.name}")
        supposed = _drafts(tx, view, conversation(tx, view, {stranger.name: name}))
        return [naming, *(each for each in supposed if each.player == name)]
    return [each for each in _drafts(tx, view, talk) if each.player == name]


def _latest_stranger(talk: Conversation, name: str) -> facts.Stranger | None:
    return max((each for each in talk.strangers if name in each.maybe), key=lambda each: each.position, default=None)


def resolution_against(view: View, name: str, fact: str) -> str | None:
    """A downside may take back some of its Resolution, so a fact that the downside bears out is let be."""
    binding = [each for each in view.resolutions if each.player == name and each.year + 1 >= view.year]
    if repeats(fact, [each.downside for each in binding if each.downside]):
        return None
    return facts.broken_resolution(fact, [each.text for each in view.players[name].facts if each.binds(view.year)])


# What is said of it


def point_out_clashes(tx: PublicTransaction, view: View, drafts: Iterable[Placed]) -> None:
    for draft in drafts:
        if old := resolution_against(view, draft.player, draft.fact):
            record_sources(tx, [draft])
            said = {"fact": wording.fact(view, draft.player, draft.fact), "old": wording.fact(view, draft.player, old)}
            tx.say("heard_against_resolution", **said)


def record_sources(tx: PublicTransaction, drafts: Iterable[Placed]) -> None:
    """A draft is not word for word what was said, so forgetting the line couldn't otherwise find it."""
    MADE_FROM.put(tx.gist, (*MADE_FROM.of(tx.gist), *((each.position, each.fact) for each in drafts)))


def ask_about_a_name(tx: PublicTransaction, view: View, arrived: Sequence[str]) -> None:
    """Of a name that may be one of these players'."""
    talk = conversation(tx, view)
    if len(arrived) == 1 and (stranger := _latest_stranger(talk, arrived[0])):
        plays = i.Plays(text=stranger.name, who=arrived[0], called_at=stranger.position)
        tx.ask(tx.line("ask_if_plays", name=arrived[0], character=stranger.name), plays, patience=2)
    elif talk.strangers and not view.at_the_door:
        _ask_who_plays(tx, talk.strangers[0], reviewing=False)


def _ask_who_plays(tx: PublicTransaction, stranger: facts.Stranger, *, reviewing: bool) -> None:
    plays = i.Plays(text=stranger.name, called_at=stranger.position, reviewing=reviewing)
    tx.ask(tx.line("ask_who_plays", character=stranger.name), plays, slot="who", values="pc", patience=2)


def offer(tx: PublicTransaction, view: View) -> None:
    if found := waiting(tx, view):
        line = tx.line("offer_drafts", facts=counted(len(found), "fact"), them="them" if found[1:] else "it")
        tx.ask(line, i.Review(), patience=3)


def review(tx: PublicTransaction, view: View) -> None:
    talk = conversation(tx, view)
    if talk.strangers:
        _ask_who_plays(tx, talk.strangers[0], reviewing=True)
        tx.outcome = "asked"
        return
    if not (heard := _drafts(tx, view, talk)):
        tx.say("no_drafts")
        return
    up_to, seats = heard[:_BATCH][-1].position, [*view.players, UNKNOWN]
    drafts = [each for each in heard if each.position <= up_to]
    drafts.sort(key=lambda each: (seats.index(each.player), not name_in(each.fact)))
    record_sources(tx, drafts)
    batch = [(each.player, each.fact) for each in drafts]
    read_out(tx, view, batch, range(1, len(batch) + 1))
    ask(tx, batch, up_to)


def read_out(tx: PublicTransaction, view: View, batch: Drafts, numbers: Sequence[int]) -> None:
    characters = {name: called for name, fact in batch if name and (called := name_in(fact))}
    named = {name: view.players[name].but(character=character) for name, character in characters.items()}
    then = view.but(players=view.players | named)
    for number in numbers:
        name, fact = batch[number - 1]
        if not name:
            tx.say("draft_item", number=number, fact=facts.sentence(SOMEONE, fact))
        elif character := name_in(fact):
            tx.say("draft_name", number=number, player=name, character=character)
        else:
            tx.say("draft_item", number=number, fact=wording.fact(then, name, fact))
            if old := resolution_against(view, name, fact):
                tx.say("draft_against_resolution", old=wording.fact(view, name, old))
            elif old := contradicted(fact, [each.text for each in view.players[name].facts]):
                tx.say("draft_clash", old=wording.fact(view, name, old))
    if unplaced := [number for number in numbers if not batch[number - 1][0]]:
        plural = {"are": "are", "them": "them"} if unplaced[1:] else {"are": "is", "them": "it"}
        span = f"{unplaced[0]} to {unplaced[-1]}" if unplaced[2:] else listed(list(map(str, unplaced)))
        coaching.say(tx, "drafts_unplaced", numbers=span, number=unplaced[0], **plural)


def ask(tx: PublicTransaction, batch: Drafts, up_to: int) -> None:
    tx.dictate(*(fact for _, fact in batch))
    occasion = "ask_drafts" if batch[1:] else "ask_draft"
    taught = tx.has_said("ask_drafts") or tx.has_said(occasion) or coaching.by_buttons(tx)
    line = tx.line(f"{occasion}_again" if taught else occasion)
    tx.ask(line, i.KeepDraft(batch=tuple(batch), up_to=up_to))
    tx.outcome = "asked"
