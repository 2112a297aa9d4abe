"""Which entries "X-card" and "forget that" are about."""

from collections.abc import Sequence
from typing import Any

from agent.facilitating.past import Past
from agent.storage.entries import Entry

_DICTATED = ("text", "downside")  # the fields of commands and events that hold such words


def last_dictated(past: Past[Any]) -> int | None:
    """The latest thing said, if it was a free answer to one of our questions. Only undoing it takes it out."""
    position = past.last_accepted()
    if position is None or any(moment.position > position for moment in past.story):
        return None
    question, entry = past.entries[position - 1].question, past.entries[position]
    return position if question and question.values == "text" and not question.patience and not entry.events else None


def last_content(past: Past[Any]) -> list[int]:
    """The last two turns of the story: whoever wants it gone may mean what was said, or what it answered."""
    turns: list[tuple[bool, list[int]]] = []
    for moment in reversed(past.story[-20:]):
        position = _root(past, moment.position) if moment.ours else moment.position
        if not turns or (turns[-1][0], turns[-1][1][0]) != (moment.ours, position):
            turns.append((moment.ours, [position]))
        turns[-1][1].append(moment.position)
    both = len(turns) > 1 and turns[0][0] != turns[1][0]
    return sorted({position for _, positions in turns[: 1 + both] for position in positions})


def last_talk(past: Past[Any]) -> int | None:
    """Anything heard that was not simply a command, whether or not we made sense of it."""
    talk = (at for at, entry in enumerate(past.entries) if entry.heard and (entry.story or entry.outcome != "applied"))
    return max(talk, default=None)


def forgotten(past: Past[Any], talk: int, quoted: list[str]) -> dict[int, Entry]:
    """The entries that hold the talk, our reply to it or its words, as they will be without them."""
    following = next((moment for moment in past.story if moment.position > talk), None)
    replies = (talk, _root(past, following.position) if following and following.ours else talk)
    dictated, rewritten = past.entries[talk].gist.get("dictated"), {}
    for at, entry in enumerate(past.entries[talk:], talk):
        replied = _root(past, at) in replies
        changes: dict[str, object] = {
            key: tuple(line for line in lines if not (line.story and replied) and not _holds(line.text, quoted))
            for key, lines in (("said", entry.said), ("owed", entry.owed))
        }
        if at == talk:
            changes |= {"heard": None, "story": "", "gist": {}}
            if not dictated and any(_holds(str(command), quoted) for command in entry.commands):
                changes |= {"commands": (), "events": ()}
        if entry.question and at == talk and entry.outcome == "asked":
            changes |= {"said": (), "question": entry.question.behind}
        if (changed := without(entry.but(**changes), quoted if dictated else ())) != entry:
            rewritten[at] = changed
    return rewritten


def without(entry: Entry, dictated: Sequence[str]) -> Entry:
    """Words that were dictated into the game are blanked where they stand, since later events build on those."""

    def blanked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: "" if key in _DICTATED and item in dictated else blanked(item) for key, item in value.items()}
        return type(value)(map(blanked, value)) if isinstance(value, list | tuple) else value

    if not dictated:
        return entry
    question = None if entry.question and _holds(str(entry.question), list(dictated)) else entry.question
    return entry.but(commands=blanked(entry.commands), events=blanked(entry.events), question=question)


def _root(past: Past[Any], position: int) -> int:
    follows = past.entries[position].follows
    return position if follows is None else follows


def _holds(text: str, quoted: list[str]) -> bool:
    return any(words in text for words in quoted)
