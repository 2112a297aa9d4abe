"""Speaks for an NPC or a simulated Guest. A model may finish each sentence; a written line stands behind every one."""

import re
from collections.abc import Sequence
from typing import Any

from agent.games.decade import notes, npc_context, npc_prompt
from agent.games.decade.breaches import PartyBreaches
from agent.games.decade.npc_context import Role
from agent.games.decade.npc_prompt import BOOK
from agent.games.shared.npc_speech import Speaker, Values, cached_prompt, improvise, led_to_detail
from agent.language import details, pronouns
from agent.language.topics import mentions
from agent.llm import quotation
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt
from agent.session.topic_filter import chosen, closest_allowed
from agent.session.transaction import Beat, PublicTransaction
from prompts import fill, fits, load
from rules.decade.cards import FACES, Emotion
from rules.decade.state import View

_GUEST = "guest"  # the manner of a simulated Guest, whose feeling sets its tone
_LONGEST_QUOTE = 14  # words
_OFFERS_REMEMBERED = 24
_LATELY = 8  # lines of talk
_QUESTIONS = ("wellbeing", "identity", "presence", "advice", "opinion", "why", "where", "who", "question", "whether")


def prompt(tx: PublicTransaction, role: Role) -> Prompt:
    return cached_prompt(_speaker(tx, role))


def enter_npcs(tx: PublicTransaction, view: View) -> None:
    for npc in npc_context.voiced(view):
        enter(tx, npc_context.role(tx, view, npc))


def enter(tx: PublicTransaction, role: Role) -> None:
    """An NPC's first line in a Scene. It is a written one, because a model has not yet had time to read the Scene."""
    values = _values(tx, role, role.to or _someone(tx, role))
    if memory := _quotable(tx, role, role.past):
        tx.narrate("act.recall", role.name, **memory)
    elif role.past:
        tx.narrate("act.return", role.name, **values)
    else:
        tx.narrate(f"act.enter_{_manner(tx, role)}", role.name, **values)


def answer(tx: PublicTransaction, role: Role) -> None:
    """An NPC takes up what was said, and every other time invites an emotion that is at stake."""
    speaker, values, kind = _speaker(tx, role), _values(tx, role, role.to), _kind(role.words)
    reminded = details.closest(role.words, role.past, ignoring=speaker.present)
    if (memory := _quotable(tx, role, [reminded])) and memory["you"] == role.to:
        kind, values = "remembered", values | memory
    elif kind == "statement":
        own = f"statement_{_manner(tx, role)}"
        kind = tx.wording.choice([own, own, "statement", *["topic"] * bool(values["topic"])])
    offer = _next_offer(tx, role)
    if (offer and offer[0] == role.to and kind != "remembered") or _has_just_named(role):
        values["you"] = ""
    beats = [led_to_detail(speaker, tx.beat(f"act_openings.{kind}", f"act.{kind}", role.name, **values))]
    if not offer:
        _improvise(tx, role, speaker, beats, _answering(role, speaker), _worded("one"))
        return
    you, emotion = offer
    beat = tx.beat(f"act_offers_openings.{emotion}", f"act_offers.{emotion}", role.name, **_values(tx, role, you))
    if you != role.to:  # Left to itself, a small model puts to one Guest what another has just said.
        question = beat.written.text.replace(f", {you}", "")
        line = beat.written.but(text=f"{tx.part('act.turning', you=you)} {question}")
        beat = Beat(line, line)
    beats.append(beat)
    unsteered = _worded("offer", you=you) + f" {FACES[emotion].sense}."
    _improvise(tx, role, speaker, beats, _answering(role, speaker), unsteered, emotion)


def portray(tx: PublicTransaction, role: Role) -> None:
    """A simulated Guest's turn, which shows its feeling without naming it."""
    you = role.to or _someone(tx, role) or "old friend"
    speaker, values, emotion = _speaker(tx, role), _values(tx, role, you), role.feeling
    mood = _feeling(emotion)["mood"] if emotion else "plain"
    direction, beats = _answering(role, speaker) if role.words else _worded("speak", you=you), []
    if role.words:
        asked = role.words.rstrip().endswith("?") or _kind(role.words) in _QUESTIONS
        heard = f"{'asked' if asked else 'told'}_{mood}"
        beats.append(tx.beat(f"act_openings.{heard}", f"act.{heard}", role.name, **values))
    if not emotion:
        beats.append(tx.beat("act_openings.small_talk", "act.small_talk", role.name, **values))
        _improvise(tx, role, speaker, beats, direction, _worded("one"))
        return
    shows = f"act_shows_facts.{emotion}"
    if not _has_fresh(tx, shows, values):
        shows = f"act_shows.{emotion}"
    beats.append(tx.beat(f"act_shows_openings.{emotion}", shows, role.name, **values))
    feel = _worded("feel", feeling=fill(_feeling(emotion)["is"], values))
    _improvise(tx, role, speaker, beats, f"{feel} {direction}", _worded("show"), emotion)
    if not role.words:
        tx.narrate(f"act.over_{mood}", role.name)


def _worded(template: str, **values: str) -> str:
    return quotation.worded(load(BOOK)["act_prompt"][template], values)


def _answering(role: Role, speaker: Speaker) -> str:
    return _worded("answer_about" if speaker.detail else "answer", you=role.to or "them", detail=speaker.detail)


def _has_just_named(role: Role) -> bool:
    return any(who == role.name and role.to in words for who, words in role.talk[-3:])


def _feeling(emotion: Emotion) -> Values:
    return dict(load(BOOK)["act_feelings"][emotion])


def _kind(words: str) -> str:
    said = words.replace("’", "'").casefold().strip()
    return next((kind for kind, pattern in load(BOOK)["act_kinds"].items() if re.search(pattern, said)), "statement")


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


def _next_offer(tx: PublicTransaction, role: Role) -> tuple[str, Emotion] | None:
    """The staked emotion that has waited longest for an opening: the answered Guest's, or one who is left out."""
    talking = {role.name, *(who for who, _ in role.talk[-_LATELY:])} - {role.to}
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


def _tone(tx: PublicTransaction, role: Role) -> dict[str, Any]:
    return dict(load(BOOK)["act_manners"][_GUEST if role.name in role.stakes else _manner(tx, role)])


def _speaker(tx: PublicTransaction, role: Role) -> Speaker:
    return npc_prompt.speaker(role, _tone(tx, role), tx.avoid)


def _improvise(
    tx: PublicTransaction,
    role: Role,
    speaker: Speaker,
    beats: list[Beat],
    direction: str,
    unsteered: str,
    unnamed: Emotion | None = None,
) -> None:
    guard = Guard(
        role.name,
        unsaid=tuple(_feeling(unnamed)["names"].split() if unnamed else ()),
        recent=(*(reply for _, reply in _tone(tx, role)["examples"]), role.words),
        to=role.to,
        breaches=PartyBreaches(),
    )
    improvise(tx, speaker, direction, beats, unsteered, guard)
