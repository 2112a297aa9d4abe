"""Which entries "X-card" and "forget that" are about."""

from typing import Any

from agent.facilitating.past import Past
from agent.storage.entries import Entry

_WORDED = ("text", "downside", "about", "character", "reason", "subject", "matter")  # fields that hold dictated words
_FRESH = 3  # accepted lines, after which dictated words are part of the game and no longer "the last thing"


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
    return sorted({at for _, positions in turns[: 1 + both] for at in positions if not _is_settled(past, at)})


def last_talk(past: Past[Any]) -> int | None:
    """Anything heard that was not simply a command, whether or not we made sense of it."""
    talk = (at for at, entry in enumerate(past.entries) if entry.heard and (entry.story or entry.outcome != "applied"))
    latest = max(talk, default=None)
    return None if latest is None or _is_settled(past, latest) else latest


def forgotten(past: Past[Any], talk: int, quoted: list[str]) -> dict[int, Entry]:
    """The entries that hold the talk, our reply to it or its words, as they will be without them."""
    following = next((moment for moment in past.story if moment.position > talk), None)
    replies = (talk, _root(past, following.position) if following and following.ours else talk)
    rewritten = {}
    for at, entry in enumerate(past.entries[talk:], talk):
        replied = _root(past, at) in replies
        changes: dict[str, object] = {
            key: tuple(line for line in lines if not (line.story and replied) and not _holds(line.text, quoted))
            for key, lines in (("said", entry.said), ("owed", entry.owed))
        }
        if at == talk:
            changes |= {"heard": None, "story": "", "gist": {}}
            if any(_holds(str(command), quoted) for command in entry.commands):
                changes |= {"commands": (), "events": ()}
        if entry.question and at == talk and entry.outcome == "asked":
            changes |= {"said": (), "question": entry.question.behind}
        if (changed := entry.but(**changes)) != entry:
            rewritten[at] = changed
    return rewritten


def undictated(past: Past[Any], struck: list[int], rewritten: dict[int, Entry]) -> dict[int, Entry]:
    """Adds to `rewritten` the entries that hold words which the struck ones dictated into the game.

    The words are blanked where they stand: later events build on those entries, and no undo can bring the words back.
    """
    if not (words := [word for at in struck for word in _dictated(past.entries[at])]):
        return rewritten

    def blanked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: "" if key in _WORDED and item in words else blanked(item) for key, item in value.items()}
        return type(value)(map(blanked, value)) if isinstance(value, list | tuple) else value

    # If we had to ask something first, the words came in an earlier line too.
    lately = range(max(0, struck[0] - 2 * _FRESH), len(past.entries))
    sources = [
        at
        for at in lately
        if at in struck or (past.entries[at].outcome == "asked" and set(_dictated(past.entries[at])) & set(words))
    ]
    rewritten = dict(rewritten)
    for at in range(sources[0], len(past.entries)):
        entry = rewritten.get(at, past.entries[at])
        if at in sources:
            entry = entry.but(heard=None, story="", gist={}, said=())
        rewritten[at] = entry.but(
            commands=blanked(entry.commands),
            events=blanked(entry.events),
            said=tuple(line for line in entry.said if not _holds(line.text, words)),
            question=None if entry.question and _holds(str(entry.question), words) else entry.question,
        )
    return rewritten


def unquoted(past: Past[Any], struck: list[int], rewritten: dict[int, Entry]) -> dict[int, Entry]:
    """Adds the entries in which we read the struck talk back."""
    talk, rewritten = [past.entries[at].story for at in struck], dict(rewritten)
    for at in range(min(struck, default=len(past.entries)), len(past.entries)):
        entry = rewritten.get(at, past.entries[at])
        said = tuple(line for line in entry.said if not (line.quotes and _quotes(line.text, talk)))
        if said != entry.said:
            rewritten[at] = entry.but(said=said)
    return rewritten


def _quotes(text: str, talk: list[str]) -> bool:
    quoted = text.partition('"')[2].rpartition('"')[0].rstrip(".")
    return bool(quoted) and any(quoted in words for words in talk)


def _dictated(entry: Entry) -> list[str]:
    words: Any = entry.gist.get("dictated", [])
    return list(words)


def _is_settled(past: Past[Any], position: int) -> bool:
    since = sum(entry.undoable for entry in past.entries[position + 1 :])
    return bool(_dictated(past.entries[position])) and since > _FRESH


def _root(past: Past[Any], position: int) -> int:
    follows = past.entries[position].follows
    return position if follows is None else follows


def _holds(text: str, quoted: list[str]) -> bool:
    return any(words in text for words in quoted)
