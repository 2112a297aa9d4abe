"""Speaks for an NPC or a simulated Guest. A model may finish each sentence; a written line stands behind every one."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from agent.facilitating.decade import retelling
from agent.facilitating.decade.part import Part
from agent.facilitating.stage import Beat, Improvisation, Stage
from agent.llm.guard import Guard, mentions
from agent.llm.prompt import Prompt
from prompts import fill, fits, load
from rules.decade.cards import FACES, Emotion
from rules.game import listed

_BOOK = "decade/acting"
_GUEST = "guest"  # the manner of a simulated Guest, whose feeling sets its tone
# Each word costs the small model a twentieth of a second to read.
_WORDS_QUOTED, _WORDS_A_FACT, _WORDS_A_MEMORY = 26, 14, 22
_OWN_FACTS, _OTHERS_FACTS, _MEMORIES = 4, 6, 2
_TERSE = 6  # words: so short a reply makes no sense without the line before it
_TOKENS_A_SENTENCE = 32
_TEMPERATURE = 0.6
_OFFERS_IN_A_ROW = 2
_OFFERS_REMEMBERED = 24
_QUESTIONS = ("wellbeing", "identity", "presence", "advice", "opinion", "why", "where", "who", "question", "whether")

Values = dict[str, str]


def prompt(stage: Stage, part: Part) -> Prompt:
    """The beginning worth caching for this Scene."""
    return Prompt(_system(stage, part), ".", 1)


def enter(stage: Stage, part: Part) -> None:
    """An NPC's first line in a Scene."""
    values = _values(stage, part, part.to or _someone(stage, part))
    if memory := _quotable(stage, part, part.past):
        stage.narrate("act.recall", part.name, **memory)
    elif part.past:
        stage.narrate("act.return", part.name, **values)
    else:
        beat = _beat(stage, part, "act_openings.enter", f"act.enter_{_manner(stage, part)}", values)
        _improvise(stage, part, [beat], _worded("enter", you=values["you"] or "everyone"))


def answer(stage: Stage, part: Part) -> None:
    """An NPC takes up what was said, and two times in three invites an emotion that is at stake."""
    values, kind = _values(stage, part, part.to), _kind(part.words)
    reminded = retelling.closest(part.words, part.past, ignoring=(part.name, *part.sheets))
    if (memory := _quotable(stage, part, [reminded])) and memory["you"] == part.to:
        kind, values = "remembered", values | memory
    elif kind == "statement":
        own = f"statement_{_manner(stage, part)}"
        kind = stage.wording.choice([own, own, "statement", *["topic"] * 2 * bool(values["topic"])])
    offer, direction = _next_offer(stage, part), _worded("answer", me=part.name)
    if offer and offer[0] == part.to:  # Once is enough for their name.
        values["you"] = ""
    beats = [_beat(stage, part, f"act_openings.{kind}", f"act.{kind}", values)]
    if offer:
        you, emotion = offer
        values = _values(stage, part, you)
        beats.append(_beat(stage, part, f"act_offers_openings.{emotion}", f"act_offers.{emotion}", values))
        _improvise(stage, part, beats, direction, _worded("offer", you=you, sense=FACES[emotion].sense), emotion)
    else:
        _improvise(stage, part, beats, direction, _worded("one"))


def portray(stage: Stage, part: Part) -> None:
    """A simulated Guest's turn, which shows its feeling without naming it."""
    you = part.to or _someone(stage, part) or "old friend"
    values, emotion = _values(stage, part, you), part.feeling
    mood = _feeling(emotion)["mood"] if emotion else "plain"
    direction, beats = _worded("answer", me=part.name) if part.words else _worded("speak", you=you), []
    if part.words:
        asked = part.words.rstrip().endswith("?") or _kind(part.words) in _QUESTIONS
        heard = f"{'asked' if asked else 'told'}_{mood}"
        beats.append(_beat(stage, part, f"act_openings.{heard}", f"act.{heard}", values))
    if not emotion:
        beats.append(_beat(stage, part, "act_openings.small_talk", "act.small_talk", values))
        _improvise(stage, part, beats, direction, _worded("one"))
        return
    shows = f"act_shows_facts.{emotion}"
    if not _has_fresh(stage, shows, values):
        shows = f"act_shows.{emotion}"
    beats.append(_beat(stage, part, f"act_shows_openings.{emotion}", shows, values))
    feel = _worded("feel", feeling=fill(_feeling(emotion)["is"], values))
    _improvise(stage, part, beats, f"{feel} {direction}", _worded("show"), emotion)
    if not part.words:
        stage.narrate(f"act.over_{mood}", part.name)


def _worded(template: str, **values: str) -> str:
    return fill(load(_BOOK)["act_prompt"][template], values)


def _feeling(emotion: Emotion) -> Values:
    return dict(load(_BOOK)["act_feelings"][emotion])


def _kind(words: str) -> str:
    said = words.replace("’", "'").casefold().strip()
    return next((kind for kind, pattern in load(_BOOK)["act_kinds"].items() if re.search(pattern, said)), "statement")


def _manner(stage: Stage, part: Part) -> str:
    """The same in every Scene and every year."""
    manners: dict[str, Any] = {name: manner for name, manner in load(_BOOK)["act_manners"].items() if name != _GUEST}
    for word in re.findall(r"\w+", " ".join((*part.about[:1], part.name)).casefold()):
        if suggested := [name for name, manner in manners.items() if word in manner["words"].split()]:
            return suggested[0]
    return stage.chance("manner", part.name.casefold()).choice(list(manners))


def _allowed(stage: Stage, texts: Iterable[str]) -> list[str]:
    return [text for text in texts if text.strip() and not mentions(text, stage.avoid)]


def _someone(stage: Stage, part: Part) -> str:
    return stage.wording.choice(list(part.sheets)) if part.sheets else ""


def _values(stage: Stage, part: Part, you: str) -> Values:
    def one_of(facts: Sequence[str]) -> str:
        return retelling.closest(part.words, facts) or (stage.wording.choice(facts) if facts else "")

    # A fact that has just been used would sound like a tic.
    lately = " ".join(moment.text for moment in stage.story(12) if moment.ours).casefold()
    yours = _allowed(stage, map(retelling.as_yours, part.sheets.get(you, ())))
    mine = _allowed(stage, map(retelling.as_mine, part.about))
    return {
        "me": part.name,
        "you": you,
        "topic": "" if mentions(part.words, stage.avoid) else retelling.topic(part.words),
        "your_fact": one_of([fact for fact in yours if fact.casefold() not in lately]),
        "my_fact": one_of([fact for fact in mine if fact.casefold() not in lately]),
    }


def _has_fresh(stage: Stage, occasion: str, values: Values) -> bool:
    """Whether one of these lines can be filled in, and its ending hasn't been heard lately."""
    lately = " ".join(moment.text for moment in stage.story(60))
    ways = _allowed(stage, stage.setting.script[occasion])
    return any(fits(way, values) and max(re.split(r"{\w+}", way), key=len) not in lately for way in ways)


def _quotable(stage: Stage, part: Part, memories: Sequence[str]) -> Values:
    """The latest short thing that someone now present told this NPC, unless it has just been quoted."""
    names = "|".join(map(re.escape, part.sheets))
    for memory in reversed(_allowed(stage, memories)):
        told = re.fullmatch(rf'In (?P<when>.+?) (?P<you>{names}) told you: "(?P<quote>.+)"\.?', memory)
        if not told or told["when"] == part.date or not 3 <= len(told["quote"].split()) <= _WORDS_A_FACT:
            continue
        if not any(moment.ours and told["quote"] in moment.text for moment in stage.story(60)):
            return told.groupdict()
    return {}


def _next_offer(stage: Stage, part: Part) -> tuple[str, Emotion] | None:
    """The staked emotion that has waited longest for an opening; among equals, one of the speaker's."""
    staked = {f"{you}/{card}": (you, card) for you, cards in part.stakes.items() for card in cards if you != part.name}
    offered = stage.recall("act/offered") or []  # the latest last, with "" for an answer that made none
    if not staked:
        return None
    latest = offered[-_OFFERS_IN_A_ROW:]
    resting = len(latest) == _OFFERS_IN_A_ROW and all(key in staked for key in latest)
    when = {key: at for at, key in enumerate(offered)}
    key = "" if resting else min(staked, key=lambda key: (when.get(key, -1), staked[key][0] != part.to))
    stage.note("act/offered", [*offered, key][-_OFFERS_REMEMBERED:])
    return staked.get(key)


def _clipped(text: str, most: int) -> str:
    words = text.split()
    return " ".join(words[:most]) + "..." * (len(words) > most)


def _about(name: str, fact: str) -> str:
    """A fact as a sentence, whether or not it came with a subject."""
    fact = _clipped(fact, _WORDS_A_FACT).rstrip(".")
    subjectless = retelling.as_yours(fact) and not re.match(r"s?he ", fact, re.IGNORECASE)
    return f"{name} {fact}." if subjectless else f"{name}: {fact}."


def _known(stage: Stage, part: Part) -> tuple[list[str], list[str]]:
    """What the actor knows, as sentences: the few that are cached, and the rest."""
    own = [f"{_clipped(retelling.as_yours(fact) or fact, _WORDS_A_MEMORY).rstrip('.')}." for fact in part.about]
    groups = [
        ([fact[0].upper() + fact[1:] for fact in own], _OWN_FACTS),
        ([_clipped(memory, _WORDS_A_MEMORY) for memory in part.past], _MEMORIES),
    ]
    for name, facts in part.sheets.items():
        told = [_about(name, fact) for fact in facts if not re.search(r"\bname is\b", fact)]
        groups.append((_allowed(stage, told) or [f"{name} is here."], max(1, _OTHERS_FACTS // len(part.sheets))))
    allowed = [(_allowed(stage, texts), most) for texts, most in groups]
    return (
        [text for texts, most in allowed for text in texts[-most:]],
        [text for texts, most in allowed for text in texts[:-most]],
    )


def _system(stage: Stage, part: Part) -> str:
    manner = load(_BOOK)["act_manners"][_GUEST if part.name in part.stakes else _manner(stage, part)]
    return _worded(
        "system",
        avoid=_worded("avoid", topics=listed(stage.avoid, "or")) if stage.avoid else "",
        examples="\n".join(manner["examples"]),
        who=part.who.rstrip("."),
        how=part.how.rstrip("."),
        where=part.where.rstrip("."),
        date=part.date,
        me=part.name,
        manner=manner["is"],
        known=" ".join(_known(stage, part)[0]),
    )


def _beat(stage: Stage, part: Part, opening: str, written: str, values: Values) -> Beat:
    return Beat(*(stage.line(key, **values).but(speaker=part.name, story=True) for key in (opening, written)))


def _user(stage: Stage, part: Part, direction: str) -> str:
    words = [] if mentions(part.words, stage.avoid) else part.words.split()
    lines = [retelling.closest(" ".join(words), _known(stage, part)[1], ignoring=(part.name, *part.sheets))]
    ours = [moment.text for moment in stage.story(3) if moment.ours and moment.speaker == part.name]
    if ours and 0 < len(words) <= _TERSE:
        lines.append(_worded("said", words=ours[-1]))
    if words:  # The end of a long speech is the part that wants an answer.
        lines.append(_worded("heard", name=part.to or _worded("someone"), words=" ".join(words[-_WORDS_QUOTED:])))
    return "\n".join(filter(None, (*lines, direction)))


def _improvise(
    stage: Stage, part: Part, beats: list[Beat], direction: str, unsteered: str = "", unnamed: Emotion | None = None
) -> None:
    system, user = _system(stage, part), _user(stage, part, direction)
    guard = Guard(
        part.name,
        players=tuple(name for name in (*part.sheets, *part.others) if name != part.name),
        avoid=(*stage.avoid, *(_feeling(unnamed)["names"].split() if unnamed else ())),
        recent=(*(moment.text for moment in stage.story(40)), part.words),
        heard=f"{system} {user}",
        at_party=True,
    )
    asked = Prompt(system, user, _TOKENS_A_SENTENCE, _TEMPERATURE, stage.wording.randrange(2**31))
    stage.reply.append(Improvisation(asked, guard, tuple(beats), unsteered))
