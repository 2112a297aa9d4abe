"""From a speaker to a prompt and an improvisation. Each piece of a prompt has its own room, so the whole fits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from agent.language import details
from agent.language.topics import mentions
from agent.llm import quotation
from agent.llm.guard import Guard
from agent.llm.prompt import Prompt
from agent.session.topic_filter import closest_allowed
from agent.session.transaction import Beat, Improvisation, PublicTransaction
from agent.storage.entries import FACILITATOR
from prompts import fill, load
from rules.game import listed

YOU = "You"  # labels the speaker's own lines
_AVOIDED = 70  # tokens
_RECENT = 40  # moments of story that may not be repeated

Values = dict[str, str]


@dataclass(frozen=True)
class Style:
    """A game's way of prompting. Sizes are in tokens."""

    sentence: int
    temperature: float
    conversation: int
    line: int  # of the conversation
    keeps_ending: bool = False  # of a line that is too long
    memory_words: tuple[str, ...] = ()  # in every memory, so they recall none


@dataclass(frozen=True)
class Speaker:
    """Who speaks, to whom, knowing what. A game fills it in from its public view."""

    name: str
    style: Style
    template: str  # the system prompt. It stays cached only if a line of talk changes none of its values.
    values: Mapping[str, str]  # quoted, and clear of the topics; `{avoid}` is filled in here
    avoid: tuple[str, ...] = ()  # topics
    present: tuple[str, ...] = ()  # names, which say nothing about a line
    players: tuple[str, ...] = ()  # the characters whom only their players speak for
    talk: Sequence[tuple[str, str]] = ()  # who said what, to and by the speaker, up to the speaker's last line
    memories: Sequence[str] = ()  # quoted. The one nearest to the words is recalled, and the last wins a tie.
    pinned: Sequence[str] = ()  # the memories that are in the system prompt already
    to: str = ""  # who is being answered
    words: str = ""  # what they said; empty if the speaker speaks first
    named: tuple[str, ...] = ()  # things that the openings name, so that the model is pointed at something else

    @cached_property
    def heard(self) -> str:
        """The words, unless they touch a topic."""
        return "" if mentions(self.words, self.avoid) else self.words

    @cached_property
    def detail(self) -> str:
        """Told which word to use, a small model answers what was said instead of making small talk."""
        ignored = (*self.present, *self.players, *self.named)
        return "" if self.name == FACILITATOR else details.detail(self.heard, ignored)


def cached_prompt(speaker: Speaker) -> Prompt:
    """The beginning worth caching: all that is known before the direction is."""
    return Prompt(_system(speaker), _user(speaker, "") or ".", 1)


def improvise(
    tx: PublicTransaction, speaker: Speaker, direction: str, beats: Iterable[Beat], unsteered: str, guard: Guard
) -> None:
    """Asks a model for a sentence to each beat. `guard` has the game's own limits, and the rest are added here."""
    system, user = _system(speaker), _user(speaker, direction)
    cues = details.telling(speaker.words) - details.telling(" ".join((*speaker.present, *speaker.players)))
    guard = replace(
        guard,
        players=speaker.players,
        avoid=speaker.avoid,
        recent=(*guard.recent, *(moment.text for moment in tx.story(_RECENT))),
        heard=guard.heard or f"{system} {user}",
        prompt=f"{system} {user}",
        detail=speaker.detail,
        cues=frozenset(() if speaker.named and not speaker.detail else cues),  # The openings may take it all up.
    )
    prompt = Prompt(system, user, speaker.style.sentence, speaker.style.temperature, tx.wording.randrange(2**31))
    tx.reply.append(Improvisation(prompt, guard, tuple(beats), unsteered))


def led_to_detail(speaker: Speaker, beat: Beat) -> Beat:
    opening = details.led_up_to(beat.opening.text, speaker.detail, speaker.heard)
    return Beat(beat.opening.but(text=opening), beat.written)


def pinned(facts: Sequence[str], room: int, avoid: tuple[str, ...]) -> list[str]:
    """The first that fit and touch no topic. A long game has many, so only those that would be used are checked."""
    while unwanted := {fact for fact in quotation.within(facts, room) if mentions(fact, avoid)}:
        facts = [fact for fact in facts if fact not in unwanted]
    return quotation.within(facts, room)


def _system(speaker: Speaker) -> str:
    avoid = _worded("avoid", topics=quotation.quoted(listed(speaker.avoid, "or"), _AVOIDED)) if speaker.avoid else ""
    return fill(speaker.template, {**speaker.values, "avoid": avoid})


def _user(speaker: Speaker, direction: str) -> str:
    """The conversation so far, which is cached, and then whatever is new."""
    style, avoid = speaker.style, speaker.avoid
    talk = [_line(style, who, words) for who, words in speaker.talk if not mentions(words, avoid)]
    memory = closest_allowed(speaker.heard, speaker.memories, avoid, (*speaker.present, *style.memory_words))
    recalled = "" if memory in speaker.pinned else memory
    now = _worded("now", line=_line(style, speaker.to, speaker.heard)) if speaker.heard else ""
    return "\n".join(filter(None, (*quotation.window(talk, style.conversation), recalled, now, direction)))


def _line(style: Style, who: str, words: str) -> str:
    quoted = quotation.quoted(words, style.line, ending=style.keeps_ending)
    return _worded("heard", name=quotation.name(who), words=quoted)


def _worded(template: str, **values: str) -> str:
    return fill(load("npc_prompt")[template], values)
