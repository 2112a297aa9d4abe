"""From a speaker to a prompt and an improvisation. Each piece of a prompt has its own room, so the whole fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from agent.language.topics import mentions, might_mention
from agent.llm import quotation
from agent.llm.guard import Guard
from agent.llm.profiles import Profile
from agent.llm.prompt import Prompt
from agent.llm.speech import Speech
from agent.session.topic_filter import closest_allowed
from agent.session.transaction import Improvisation, PublicTransaction
from agent.storage.entries import Line
from prompts import fill, load
from rules.game import listed

YOU = "You"  # labels the speaker's own lines
_AVOIDED, _CONVERSATION, _A_LINE, _A_CUE = 70, 300, 130, 200  # tokens
_AN_ANSWER = 4  # words
_PLAYFUL = 0.6  # a temperature, at which a play isn't a copy of the last
_RECENT = 40  # moments of story that may not be repeated
_TOKENS_A_WORD, _A_SENTENCE = 2, 36  # for the words that are enough, and for finishing the sentence

Values = dict[str, str]


@dataclass(frozen=True)
class Speaker:
    """Who speaks, to whom, knowing what. A game fills it in from its public view."""

    name: str
    template: str  # the system prompt. It stays cached only if a line of talk changes none of its values.
    values: Mapping[str, str]  # quoted, and clear of the topics; `{rules}` and `{avoid}` are filled in here
    examples: Sequence[Sequence[str]] = ()  # exchanges that show a small model the style
    enough: int = 14  # words, from a small model
    avoid: tuple[str, ...] = ()  # topics
    present: tuple[str, ...] = ()  # names, which say nothing about a line
    players: tuple[str, ...] = ()  # the characters whom only their players speak for
    talk: Sequence[tuple[str, str]] = ()  # who said what, to and by the speaker, up to the speaker's last line
    memories: Sequence[str] = ()  # quoted. The one nearest to the words is recalled, and the last wins a tie.
    pinned: Sequence[str] = ()  # the memories that are in the system prompt already
    to: str = ""  # who is being answered
    words: str = ""  # what they said; empty if the speaker speaks first

    @cached_property
    def heard(self) -> str:
        """The words, unless they touch a topic."""
        return "" if mentions(self.words, self.avoid) else self.words


def cached_prompt(tx: PublicTransaction, speaker: Speaker, cue: str = "") -> Prompt:
    """The beginning worth caching: all that is known before the player speaks."""
    return replace(_prompt(tx.setting.profile, speaker, cue), user=turn(cue, speaker.to, "..."), max_tokens=1)


def improvise(
    tx: PublicTransaction,
    speaker: Speaker,
    cue: str,
    written: Sequence[Line],
    guard: Guard,
    needed: str = "",
    *,
    opens_alone: bool = False,
) -> None:
    """`guard` has the game's own limits, and the rest are added here. The last of `written` has any `needed` words."""
    profile = tx.setting.profile
    prompt = _prompt(profile, speaker, cue)
    guard = replace(
        guard,
        players=speaker.players,
        avoid=speaker.avoid,
        recent=(*(reply for _, reply in speaker.examples), *(moment.text for moment in tx.story(_RECENT))),
        heard=guard.heard or prompt.whole,
        prompt=prompt.whole,
        slack=profile.freedom,
        fitted=profile.fitted,
    )
    # It is in enlarging on an answer that a small model goes wrong.
    answering = speaker.words and not (needed or profile.capable)
    enough = min(speaker.enough, _AN_ANSWER) if answering else speaker.enough * profile.freedom
    prompt = replace(
        prompt, max_tokens=enough * _TOKENS_A_WORD + _A_SENTENCE * profile.freedom, seed=tx.wording.randrange(2**31)
    )
    if opens_alone := opens_alone and not profile.capable:
        prompt = replace(prompt, temperature=_PLAYFUL)
    speech = Speech(prompt, guard, enough, needed, opens_alone)
    tx.reply.append(Improvisation(speech, tuple(written)))


def pinned(facts: Sequence[str], room: int, avoid: tuple[str, ...]) -> list[str]:
    """The first that fit and touch no topic. A long game has many, so only those that would be used are checked."""
    while unwanted := {fact for fact in quotation.within(facts, room) if mentions(fact, avoid)}:
        facts = [fact for fact in facts if fact not in unwanted]
    return quotation.within(facts, room)


def system(template: str, values: Mapping[str, str], profile: Profile, avoid: tuple[str, ...] = ()) -> str:
    topics = worded("avoid", topics=quotation.quoted(listed(avoid, "or"), _AVOIDED)) if avoid else ""
    rules = load("npc_prompt")["rules"]["capable" if profile.capable else "fitted" if profile.fitted else "small"]
    return " ".join(fill(template, {**values, "rules": rules, "avoid": topics}).split())


def turn(cue: str, who: str, words: str) -> str:
    """The cue comes first, so that it can be read before they have spoken. The end of a long speech is kept.

    >>> print(turn("Just talk.", "Mira", "Why?"))
    (Just talk.)
    Mira: "Why?"
    """
    parts = [worded("cue", cue=quotation.quoted(cue, _A_CUE))] if cue else []
    if quoted := quotation.quoted(words, _A_LINE, ending=True):
        parts.append(worded("heard", name=quotation.name(who), words=quoted))
    return "\n".join(parts) or turn(worded("first"), "", "")


def worded(template: str, **values: str) -> str:
    return fill(load("npc_prompt")[template], values)


def _prompt(profile: Profile, speaker: Speaker, cue: str) -> Prompt:
    avoid = speaker.avoid
    memory = closest_allowed(speaker.heard, speaker.memories, avoid, (*speaker.present, "earlier"))
    cue = cue if memory in ("", *speaker.pinned) else f"{memory} {cue}".strip()
    shown = () if profile.fitted or profile.capable else speaker.examples
    examples = ((asked, reply) for asked, reply in shown if not might_mention(f"{asked} {reply}", avoid))
    return Prompt(
        system(speaker.template, speaker.values, profile, avoid),
        turn(cue, speaker.to, speaker.heard),
        max_tokens=1,
        temperature=profile.temperature,
        exchanges=(*examples, *_exchanges(speaker, _CONVERSATION * profile.room)),
    )


def _exchanges(speaker: Speaker, room: int) -> list[tuple[str, str]]:
    """The conversation so far as chat turns."""
    talk = [(who, words) for who, words in speaker.talk if not mentions(words, speaker.avoid)]
    found, asked = [], ""
    for own, lines in groupby(talk, lambda line: line[0] == YOU):
        if own:
            reply = quotation.quoted(" ".join(words for _, words in lines), _A_LINE)
            found.append((asked or turn("", "", ""), reply))
        else:
            who, words = zip(*lines, strict=True)
            asked = turn("", who[-1], " ".join(words))
    kept = quotation.window([" ".join(exchange) for exchange in found], room)
    return found[len(found) - len(kept) :]
