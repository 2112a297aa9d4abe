"""Answers questions about the story. Everything is said aloud, so it is kept short."""

import re
from collections.abc import Sequence

from agent.games.shared.story import intents as i
from agent.games.shared.story import search
from agent.games.shared.story.memories import MATTERS, Memory
from agent.games.shared.story.parts import OPEN, Part
from agent.games.shared.story.story import Story
from agent.language.sounds import numbers
from agent.language.words import texts
from agent.refusals import NotAnAnswer
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from rules.game import listed

_ABOUT_ONE, _ABOUT_TWO, _MOST_NAMES = 2, 3, 8
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PARTS = frozenset({"scene", "that", "this", "last", "previous", "year", "party", "tonight", "night", "evening"})
_DUELS = frozenset({"duel", "duels", "match", "round", "fight", "final"})


def tell(tx: PublicTransaction, memories: Sequence[Memory]) -> None:
    tx.reply += [Line(text=each.told, retells=each.positions) for each in memories]


def tell_with_dates(tx: PublicTransaction, story: Story, memories: Sequence[Memory], now: str = "") -> None:
    for memory in memories:
        if (part := story.part_of(memory)) and part.date != now:
            tx.say("memory.date", date=(now := part.date))
        tell(tx, [memory])


def answer(tx: PublicTransaction, story: Story, intent: i.StoryQuery, me: str, now: str = "") -> None:
    """`me` is the asker's character, if that is known, and `now` the date that needn't be said."""
    words, everything = (intent.text or "").strip(" ?."), story.everything
    people = search.people_in(words, story.names, me)
    if isinstance(intent, i.RecapPart):
        _recap(tx, story, _part_named(story, words, people))
    elif isinstance(intent, i.Secrets):
        _tell_found(tx, story, _secrets(story, words, people), _ABOUT_TWO, now, "memory.no_secrets")
    elif isinstance(intent, i.Between) or (len(people) > 1 and " and " in words):
        people += [name for name in search.strangers(everything, story.names) if name.lower() in words.lower()]
        npcs = {name for part in story.parts for name, _ in part.npcs}
        found = search.between(everything, people, story.names, npcs) if people else []
        _tell_found(tx, story, found, _ABOUT_TWO, now, "memory.nothing_between")
    elif words:
        found = search.about(everything, words, story.names, me)
        # Once they have been told who it is, a passing mention adds nothing.
        found = [each for each in found if each.weight >= MATTERS or not tx.reply]
        if not (found or tx.reply) and is_for_us(tx, story):
            found = story.chosen(search.in_other_words(everything, words, story.names), _ABOUT_ONE)
            if found:
                tx.say("memory.nearest")
        _tell_found(tx, story, found, _ABOUT_ONE, now, "memory.unknown")
    elif names := story.allowed(search.strangers(everything, story.names))[:_MOST_NAMES]:
        tx.reply.append(tx.line("memory.names", names=listed(names)).but(retells=(0, tx.position)))
    else:
        _nothing(tx, story, "memory.no_names")


def add_about(tx: PublicTransaction, story: Story, name: str, now: str = "") -> None:
    """After a character's sheet: the main thing that the story has added to it."""
    sheet = [each for each in story.facts if name in search.people_in(each.words, story.names)]
    disputed = {by.position for by in story.corrections if any(by.mends(it) or by.overrules(it) for it in sheet)}
    own = (each for each in story.everything if each.kind not in ("fact", "ruled") and each.place[0] not in disputed)
    fresh = (each for each in search.concerning(own, name, story.names) if not any(map(each.repeats, sheet)))
    tell_with_dates(tx, story, story.chosen(fresh, 1), now)


def names_a_part(words: str) -> bool:
    """As "the story" and "everything" don't."""
    return not words or bool(ordinal_in(words) or (_DUELS | _PARTS).intersection(texts(words)))


def ordinal_in(words: str) -> int | None:
    """
    >>> [ordinal_in(each) for each in ("the second Scene", "year 3", "1998", "the opening match", "the last one")]
    [2, 3, 1998, 1, None]
    """
    for word in texts(re.sub(r"(?<!year )(?<!duel )(?<!scene )\bone\b", "", words, flags=re.IGNORECASE)):
        if word in (*_ORDINALS, "opening"):
            return 1 if word == "opening" else _ORDINALS.index(word) + 1
        if found := numbers(word):
            return found[0]
    return None


def is_for_us(tx: PublicTransaction, story: Story) -> bool:
    """What is typed is, unless it may be a line of the acting."""
    acting = any(part.end == OPEN and part.cast for part in story.parts[-1:])
    return tx.addressed or bool(tx.heard and (tx.heard.pushed or (tx.heard.source == "keyboard" and not acting)))


def _tell_found(
    tx: PublicTransaction, story: Story, found: Sequence[Memory], most: int, now: str, otherwise: str
) -> None:
    if chosen := story.chosen(found, most):
        tell_with_dates(tx, story, chosen, now)
    else:
        _nothing(tx, story, otherwise)


def _nothing(tx: PublicTransaction, story: Story, occasion: str) -> None:
    """A question that wasn't put to us, about something that isn't in the story, is the table's own."""
    if not (tx.reply or is_for_us(tx, story)):
        raise NotAnAnswer("")
    if not tx.reply:
        tx.say(occasion)


def _secrets(story: Story, words: str, people: list[str]) -> list[Memory]:
    found = [each for each in story.everything if each.kind == "secret" and each.weight >= MATTERS]
    if people:
        found = [each for each in found if search.subject(each, story.names) in people]
    elif words:
        return search.about(found, words, story.names)
    found.sort(key=lambda each: (each.worth, each.place), reverse=True)
    greatest = {search.subject(each, story.names): each for each in reversed(found)}
    return sorted(found, key=lambda each: each not in greatest.values())  # one of everyone's, before anyone's second


def _part_named(story: Story, words: str, people: list[str]) -> Part | None:
    said, kinds = set(texts(words)), {part.kind for part in story.parts}
    kind = "duel" if said & _DUELS else "scene" if "scene" in said else ""
    parts = [part for part in story.parts if part.kind == kind or kind not in kinds]
    parts = [part for part in parts if part.kind == "duel" or story.account(part).said or part.cast]
    parts = [part for part in parts if {*people} <= {*part.cast} or not part.cast]
    if place := ordinal_in(words):
        parts = [part for part in parts if part.date == parts[-1].date]
        return parts[place - 1] if place <= len(parts) else None
    ended = [part for part in parts if part.end != OPEN or not part.cast]
    return next(reversed(parts if said & {"this", "final"} else ended or parts), None)


def _recap(tx: PublicTransaction, story: Story, part: Part | None) -> None:
    if not part:
        _nothing(tx, story, "memory.no_such_part")
    elif told := story.summary(part):
        tx.say("memory.part", title=part.title)
        tell(tx, told)
    else:
        tx.say("memory.nothing_in" if story.account(part).said else "memory.unheard", title=part.title)
