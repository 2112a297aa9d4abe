"""Speaks for an NPC or a simulated Guest. A model may finish each sentence; a written line stands behind every one."""

import re
from collections.abc import Sequence
from typing import Any

from agent.games.decade import npc_prompt, paraphrases
from agent.games.decade.npc_role import Role
from agent.language.topics import mentions
from agent.llm import details, quotation
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt
from agent.session.topic_filter import chosen, closest_allowed
from agent.session.transaction import Beat, Improvisation, PublicTransaction
from prompts import fill, fits, load
from rules.decade.cards import FACES, Emotion

_BOOK = "decade/acting"
_GUEST = "guest"  # the manner of a simulated Guest, whose feeling sets its tone
_LONGEST_QUOTE = 14  # words
_TOKENS_A_SENTENCE = 36
_TEMPERATURE = 0.6
_OFFERS_REMEMBERED = 24
_LATELY = 8  # lines of talk
_QUESTIONS = ("wellbeing", "identity", "presence", "advice", "opinion", "why", "where", "who", "question", "whether")

Values = dict[str, str]


def prompt(tx: PublicTransaction, part: Role) -> Prompt:
    """The beginning worth caching: all that is known before the next line is heard."""
    return Prompt(_system(tx, part), "\n".join(npc_prompt.conversation(part, tx.avoid)) or ".", 1)


def enter(tx: PublicTransaction, part: Role) -> None:
    """An NPC's first line in a Scene. It is a written one, because a model has not yet had time to read the Scene."""
    values = _values(tx, part, part.to or _someone(tx, part))
    if memory := _quotable(tx, part, part.past):
        tx.narrate("act.recall", part.name, **memory)
    elif part.past:
        tx.narrate("act.return", part.name, **values)
    else:
        tx.narrate(f"act.enter_{_manner(tx, part)}", part.name, **values)


def answer(tx: PublicTransaction, part: Role) -> None:
    """An NPC takes up what was said, and every other time invites an emotion that is at stake."""
    values, kind = _values(tx, part, part.to), _kind(part.words)
    reminded = details.closest(part.words, part.past, ignoring=(part.name, *part.sheets, "told"))
    if (memory := _quotable(tx, part, [reminded])) and memory["you"] == part.to:
        kind, values = "remembered", values | memory
    elif kind == "statement":
        own = f"statement_{_manner(tx, part)}"
        kind = tx.wording.choice([own, own, "statement", *["topic"] * bool(values["topic"])])
    offer = _next_offer(tx, part)
    if (offer and offer[0] == part.to and kind != "remembered") or _has_just_named(part):
        values["you"] = ""
    first = _beat(tx, part, f"act_openings.{kind}", f"act.{kind}", values)
    opening = details.led_up_to(first.opening.text, _detail(tx, part), part.words)
    beats = [Beat(first.opening.but(text=opening), first.written)]
    if not offer:
        _improvise(tx, part, beats, _answering(tx, part), _worded("one"))
        return
    you, emotion = offer
    beat = _beat(tx, part, f"act_offers_openings.{emotion}", f"act_offers.{emotion}", _values(tx, part, you))
    if you != part.to:  # Left to itself, a small model puts to one Guest what another has just said.
        question = beat.written.text.replace(f", {you}", "")
        line = beat.written.but(text=f"{tx.part('act.turning', you=you)} {question}")
        beat = Beat(line, line)
    beats.append(beat)
    unsteered = _worded("offer", you=you) + f" {FACES[emotion].sense}."
    _improvise(tx, part, beats, _answering(tx, part), unsteered, emotion)


def portray(tx: PublicTransaction, part: Role) -> None:
    """A simulated Guest's turn, which shows its feeling without naming it."""
    you = part.to or _someone(tx, part) or "old friend"
    values, emotion = _values(tx, part, you), part.feeling
    mood = _feeling(emotion)["mood"] if emotion else "plain"
    direction, beats = _answering(tx, part) if part.words else _worded("speak", you=you), []
    if part.words:
        asked = part.words.rstrip().endswith("?") or _kind(part.words) in _QUESTIONS
        heard = f"{'asked' if asked else 'told'}_{mood}"
        beats.append(_beat(tx, part, f"act_openings.{heard}", f"act.{heard}", values))
    if not emotion:
        beats.append(_beat(tx, part, "act_openings.small_talk", "act.small_talk", values))
        _improvise(tx, part, beats, direction, _worded("one"))
        return
    shows = f"act_shows_facts.{emotion}"
    if not _has_fresh(tx, shows, values):
        shows = f"act_shows.{emotion}"
    beats.append(_beat(tx, part, f"act_shows_openings.{emotion}", shows, values))
    feel = _worded("feel", feeling=fill(_feeling(emotion)["is"], values))
    _improvise(tx, part, beats, f"{feel} {direction}", _worded("show"), emotion)
    if not part.words:
        tx.narrate(f"act.over_{mood}", part.name)


def _worded(template: str, **values: str) -> str:
    return quotation.worded(load(_BOOK)["act_prompt"][template], values)


def _answering(tx: PublicTransaction, part: Role) -> str:
    """Told which word to use, a small model answers what was said instead of making small talk."""
    detail = _detail(tx, part)
    return _worded("answer_about" if detail else "answer", you=part.to or "them", detail=detail)


def _detail(tx: PublicTransaction, part: Role) -> str:
    return "" if mentions(part.words, tx.avoid) else details.detail(part.words, _names(part))


def _names(part: Role) -> tuple[str, ...]:
    return (part.name, *part.sheets, *part.others)


def _has_just_named(part: Role) -> bool:
    return any(who == part.name and part.to in words for who, words in part.talk[-3:])


def _feeling(emotion: Emotion) -> Values:
    return dict(load(_BOOK)["act_feelings"][emotion])


def _kind(words: str) -> str:
    said = words.replace("’", "'").casefold().strip()
    return next((kind for kind, pattern in load(_BOOK)["act_kinds"].items() if re.search(pattern, said)), "statement")


def _manner(tx: PublicTransaction, part: Role) -> str:
    """The same in every Scene and every year."""
    manners: dict[str, Any] = {name: manner for name, manner in load(_BOOK)["act_manners"].items() if name != _GUEST}
    for word in re.findall(r"\w+", " ".join((*part.about[:1], part.name)).casefold()):
        if suggested := [name for name, manner in manners.items() if word in manner["words"].split()]:
            return suggested[0]
    return tx.chance("manner", part.name.casefold()).choice(list(manners))


def _someone(tx: PublicTransaction, part: Role) -> str:
    return tx.wording.choice(list(part.sheets)) if part.sheets else ""


def _values(tx: PublicTransaction, part: Role, you: str) -> Values:
    def one_of(facts: Sequence[str]) -> str:
        return closest_allowed(part.words, facts, tx.avoid) or chosen(facts, tx.avoid, tx.wording) or ""

    # A fact that has just been used would sound like a tic.
    lately = " ".join(moment.text for moment in tx.story(12) if moment.ours).casefold()
    yours = filter(str.strip, map(paraphrases.as_yours, part.sheets.get(you, ())))
    mine = filter(str.strip, map(paraphrases.as_mine, part.about))
    return {
        "me": part.name,
        "you": you,
        "topic": "" if mentions(part.words, tx.avoid) else paraphrases.topic(part.words),
        "your_fact": one_of([fact for fact in yours if fact.casefold() not in lately]),
        "my_fact": one_of([fact for fact in mine if fact.casefold() not in lately]),
    }


def _has_fresh(tx: PublicTransaction, occasion: str, values: Values) -> bool:
    """Whether one of these lines can be filled in, and its ending hasn't been heard lately."""
    lately = " ".join(moment.text for moment in tx.story(60))
    ways = (way for way in tx.setting.script[occasion] if fits(way, values))
    fresh = (way for way in ways if max(re.split(r"{\w+}", way), key=len) not in lately)
    return any(not mentions(fill(way, values), tx.avoid) for way in fresh)


def _quotable(tx: PublicTransaction, part: Role, memories: Sequence[str]) -> Values:
    """The latest short thing that someone now present told this NPC, unless it has just been quoted."""
    names = "|".join(map(re.escape, part.sheets))
    for memory in reversed(memories):
        told = re.fullmatch(rf'In (?P<when>.+?) (?P<you>{names}) told you: "(?P<quote>.+)"\.?', memory)
        if not told or told["when"] == part.date or not 3 <= len(told["quote"].split()) <= _LONGEST_QUOTE:
            continue
        stale = any(moment.ours and told["quote"] in moment.text for moment in tx.story(60))
        if not stale and not mentions(told["quote"], tx.avoid):
            return told.groupdict()
    return {}


def _next_offer(tx: PublicTransaction, part: Role) -> tuple[str, Emotion] | None:
    """The speaker's staked emotion that has waited longest for an opening. Or that of a Guest who is left out."""
    talking = {part.name, *(who for who, _ in part.talk[-_LATELY:])} - {part.to}
    staked = {
        f"{you}/{card}": (you, card) for you, cards in part.stakes.items() for card in cards if you not in talking
    }
    offered = tx.recall("act/offered") or []  # the latest last, with "" for an answer that made none
    if not staked:
        return None
    when = {key: at for at, key in enumerate(offered)}
    waiting = min(staked, key=lambda key: (when.get(key, -1), staked[key][0] != part.to))
    key = "" if offered and offered[-1] else waiting
    tx.note("act/offered", [*offered, key][-_OFFERS_REMEMBERED:])
    return staked.get(key)


def _style(tx: PublicTransaction, part: Role) -> dict[str, Any]:
    return dict(load(_BOOK)["act_manners"][_GUEST if part.name in part.stakes else _manner(tx, part)])


def _system(tx: PublicTransaction, part: Role) -> str:
    return npc_prompt.system(part, _style(tx, part), tx.avoid)


def _beat(tx: PublicTransaction, part: Role, opening: str, written: str, values: Values) -> Beat:
    return tx.beat(opening, written, part.name, **values)


def _improvise(
    tx: PublicTransaction,
    part: Role,
    beats: list[Beat],
    direction: str,
    unsteered: str = "",
    unnamed: Emotion | None = None,
) -> None:
    system, user = _system(tx, part), npc_prompt.user(part, direction, tx.avoid)
    examples = (reply for _, reply in _style(tx, part)["examples"])
    guard = Guard(
        part.name,
        players=tuple(name for name in (*part.sheets, *part.others) if name != part.name),
        avoid=tx.avoid,
        unsaid=tuple(_feeling(unnamed)["names"].split() if unnamed else ()),
        recent=(*examples, part.words, *(moment.text for moment in tx.story(40))),
        heard=f"{system} {user}",
        at_party=True,
        to=part.to,
        detail=_detail(tx, part),
        cues=frozenset(details.telling(part.words) - details.telling(" ".join(_names(part)))),
    )
    asked = Prompt(system, user, _TOKENS_A_SENTENCE, _TEMPERATURE, tx.wording.randrange(2**31))
    tx.reply.append(Improvisation(asked, guard, tuple(beats), unsteered))
