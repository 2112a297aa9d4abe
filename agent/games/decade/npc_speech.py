"""Speaks for an NPC or a simulated Guest. A written line stands behind whatever a model is asked for."""

import re
from collections.abc import Sequence
from typing import Any

from agent.games.decade import notes, npc_context, npc_prompt
from agent.games.decade.breaches import PartyBreaches
from agent.games.decade.npc_context import Role
from agent.games.decade.npc_prompt import BOOK
from agent.games.shared.motives import Motives, motives_of, written_reply
from agent.games.shared.npc_speech import Speaker, Values, cached_prompt, improvise
from agent.language import details, pronouns
from agent.language.speech_acts import QUESTIONS, Act, act_of
from agent.language.topics import mentions
from agent.llm import quotation
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt
from agent.session.topic_filter import chosen, closest_allowed
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from prompts import fill, fits, load
from rules.decade.cards import FACES, Emotion
from rules.decade.state import View

_GUEST = "guest"  # the manner of a simulated Guest, whose feeling sets its tone
_LONGEST_QUOTE = 14  # words
_OFFERS_REMEMBERED = 24
_LATELY = 8  # lines of talk
_SMALL_TALK: tuple[Act, ...] = ("greeting", "wellbeing", "thanks")  # after which the subject may change


def prompt(tx: PublicTransaction, role: Role) -> Prompt:
    return cached_prompt(tx, _speaker(tx, role))


def enter_npcs(tx: PublicTransaction, view: View) -> None:
    for npc in npc_context.voiced(view):
        enter(tx, npc_context.role(tx, view, npc))


def enter(tx: PublicTransaction, role: Role) -> None:
    """An NPC's first line in a Scene. A small model has not yet had time to read the Scene, so it is a written one."""
    values = _values(tx, role, role.to or _someone(tx, role))
    memory = _quotable(tx, role, role.past)
    occasion = "act.recall" if memory else "act.return" if role.past else f"act.enter_{_manner(tx, role)}"
    written = tx.fiction(occasion, role.name, **memory or values)
    if tx.setting.profile.capable:
        _improvise(tx, role, _worded("arrive"), [written])
    else:
        tx.reply.append(written)


def answer(tx: PublicTransaction, role: Role) -> None:
    """An NPC answers what was said, and now and then invites an emotion that is at stake."""
    act, motives, values = act_of(role.words, duelling=False), _motives(tx, role), _values(tx, role, role.to)
    reminded = details.closest(role.words, role.past, ignoring=(role.name, *role.sheets))
    if (memory := _quotable(tx, role, [reminded])) and memory["you"] == role.to:
        written = tx.fiction("act.remembered", role.name, **memory)
    else:
        values |= {"you": ""} if _has_just_named(role) else {}
        written = written_reply(tx, "party_replies", act, role.name, motives, values)
    capable = tx.setting.profile.capable
    offer = _next_offer(tx, role, to_them=capable or act in _SMALL_TALK)
    if offer and capable:
        invitation = _worded("offer", you=offer[0], sense=FACES[offer[1]].sense)
        _improvise(tx, role, f"{motives.cue(act)} {invitation}", [written], offer[1])
        return
    _improvise(tx, role, motives.cue(act), [written])
    if offer:
        you, emotion = offer
        line = tx.fiction(f"act_offers.{emotion}", role.name, **_values(tx, role, you))
        turning = f"{tx.part('act.turning', you=you)} {line.text.replace(f', {you}', '')}"
        tx.reply.append(line if you == role.to else line.but(text=turning))


def portray(tx: PublicTransaction, role: Role) -> None:
    """A simulated Guest's turn, which shows its feeling without naming it."""
    values, emotion = _values(tx, role, role.to or _someone(tx, role) or "old friend"), role.feeling
    mood, written = _feeling(emotion)["mood"] if emotion else "plain", []
    if role.words:
        heard = "asked" if act_of(role.words, duelling=False) in QUESTIONS else "told"
        written.append(tx.fiction(f"act.{heard}_{mood}", role.name, **values))
    if not emotion:
        _improvise(tx, role, "", written or [tx.fiction("act.small_talk", role.name, **values)])
        return
    shows = f"act_shows_facts.{emotion}"
    written.append(tx.fiction(shows if _has_fresh(tx, shows, values) else f"act_shows.{emotion}", role.name, **values))
    if role.words:
        _improvise(tx, role, _worded("feel", feeling=fill(_feeling(emotion)["is"], values)), written, emotion)
    else:  # There is nothing to answer, and the lesson needs a moment that is plain enough to claim.
        tx.reply += [*written, tx.fiction(f"act.over_{mood}", role.name)]


def _worded(template: str, **values: str) -> str:
    return quotation.worded(load(BOOK)["act_prompt"][template], values)


def _has_just_named(role: Role) -> bool:
    return any(who == role.name and role.to in words for who, words in role.talk[-3:])


def _feeling(emotion: Emotion) -> Values:
    return dict(load(BOOK)["act_feelings"][emotion])


def _motives(tx: PublicTransaction, role: Role) -> Motives:
    """A simulated Guest has its feeling instead."""
    return Motives() if role.name in role.stakes else motives_of(tx, role.name, **load(BOOK)["act_motives"]["dealt"])


def _manner(tx: PublicTransaction, role: Role) -> str:
    """The same in every Scene and every year."""
    manners: dict[str, Any] = {name: manner for name, manner in load(BOOK)["act_manners"].items() if name != _GUEST}
    for word in re.findall(r"\w+", " ".join((*role.about[:1], role.name)).casefold()):
        if suggested := [name for name, manner in manners.items() if word in manner["words"].split()]:
            return suggested[0]
    return tx.chance("manner", role.name.casefold()).choice(list(manners))


def _someone(tx: PublicTransaction, role: Role) -> str:
    return tx.wording.choice(list(role.sheets)) if role.sheets else ""


def _values(tx: PublicTransaction, role: Role, you: str) -> Values:
    def one_of(facts: Sequence[str]) -> str:
        return closest_allowed(role.words, facts, tx.avoid) or chosen(facts, tx.avoid, tx.wording) or ""

    # A fact that has just been used would sound like a tic.
    lately = " ".join(moment.text for moment in tx.story(12) if moment.ours).casefold()
    yours = filter(str.strip, map(pronouns.as_yours, role.sheets.get(you, ())))
    mine = filter(str.strip, map(pronouns.as_mine, role.about))
    return {
        "me": role.name,
        "you": you,
        "topic": "" if mentions(role.words, tx.avoid) else details.topic(role.words),
        "your_fact": one_of([fact for fact in yours if fact.casefold() not in lately]),
        "my_fact": one_of([fact for fact in mine if fact.casefold() not in lately]),
    }


def _has_fresh(tx: PublicTransaction, occasion: str, values: Values) -> bool:
    """Whether one of these lines can be filled in, and its ending hasn't been heard lately."""
    lately = " ".join(moment.text for moment in tx.story(60))
    ways = (way for way in tx.setting.script[occasion] if fits(way, values))
    fresh = (way for way in ways if max(re.split(r"{\w+}", way), key=len) not in lately)
    return any(not mentions(fill(way, values), tx.avoid) for way in fresh)


def _quotable(tx: PublicTransaction, role: Role, memories: Sequence[str]) -> Values:
    """The latest short thing that someone now present told this NPC, unless it has just been quoted."""
    names = "|".join(map(re.escape, role.sheets))
    for memory in reversed(memories):
        told = re.fullmatch(rf'In (?P<when>.+?) (?P<you>{names}) told you: "(?P<quote>.+)"\.?', memory)
        if not told or told["when"] == role.date or not 3 <= len(told["quote"].split()) <= _LONGEST_QUOTE:
            continue
        stale = any(moment.ours and told["quote"] in moment.text for moment in tx.story(60))
        if not stale and not mentions(told["quote"], tx.avoid):
            return told.groupdict()
    return {}


def _next_offer(tx: PublicTransaction, role: Role, *, to_them: bool) -> tuple[str, Emotion] | None:
    """The staked emotion that has waited longest for an opening: a Guest's who is left out, or the answered one's."""
    lately = (*role.active, *(who for who, _ in role.talk[-_LATELY:]))
    talking = {role.name, role.to, *lately} - {role.to if to_them else ""}
    if not to_them and len(role.talk) < _LATELY:  # It is too soon to tell.
        return None
    staked = {
        f"{you}/{card}": (you, card) for you, cards in role.stakes.items() for card in cards if you not in talking
    }
    offered = tx.recall(notes.OFFERED)
    if not staked:
        return None
    when = {key: at for at, key in enumerate(offered)}
    waiting = min(staked, key=lambda key: (when.get(key, -1), staked[key][0] != role.to))
    key = "" if offered and offered[-1] else waiting
    tx.note(notes.OFFERED, (*offered, key)[-_OFFERS_REMEMBERED:])
    return staked.get(key)


def _speaker(tx: PublicTransaction, role: Role) -> Speaker:
    manner = load(BOOK)["act_manners"][_GUEST if role.name in role.stakes else _manner(tx, role)]
    return npc_prompt.speaker(tx, role, manner["is"], _motives(tx, role).standing(tx))


def _improvise(
    tx: PublicTransaction, role: Role, cue: str, written: list[Line], unnamed: Emotion | None = None
) -> None:
    unsaid = tuple(_feeling(unnamed)["names"].split() if unnamed else ())
    improvise(
        tx, _speaker(tx, role), cue, written, Guard(role.name, unsaid=unsaid, to=role.to, breaches=PartyBreaches())
    )
