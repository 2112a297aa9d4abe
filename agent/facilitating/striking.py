"""Which entries "X-card" and "forget that" are about, and what is left of them."""

from typing import Any

from agent.facilitating.past import DICTATED, Past, takes_any_words
from agent.storage.entries import Entry, Line

# The fields that hold dictated words.
_WORDED = (
    "text",
    "downside",
    "about",
    "character",
    "reason",
    "subject",
    "matter",
    "look",
    "song",
    "why_play",
    "why_win",
)
_FRESH = 3  # accepted lines, after which dictated words are part of the game and no longer "the last thing"


def last_dictated(past: Past[Any]) -> int | None:
    """The latest thing said, if it was a free answer to one of our questions. Only undoing it takes it out."""
    position = past.last_accepted()
    if position is None or past.story_since(position + 1):
        return None
    question, entry = past.entries[position - 1].question, past.entries[position]
    return position if takes_any_words(question) and not entry.events else None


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
    for at in reversed(range(len(past.entries))):
        if (entry := past.entries[at]).heard and (entry.story or entry.outcome != "applied"):
            return None if _is_settled(past, at) else at
    return None


def rewritten(past: Past[Any], struck: list[int], quoted: list[str], *, forgetting: bool) -> dict[int, Entry]:
    """The entries that hold words which are to be deleted, as they will be without them.

    Dictated words always go, and so do our readings of the struck talk. `forgetting` deletes that talk as well, with
    our reply to it and the lines that took up its `quoted` words.
    """
    if not struck:
        return {}
    first, talk = struck[0], [past.entries[at].story for at in struck]
    dictated = [word for at in struck for word in _dictated(past.entries[at])]
    sources = _sources(past, struck, dictated)
    replies = _replies(past, first) if forgetting else ()

    def unforgotten(lines: tuple[Line, ...], at: int) -> tuple[Line, ...]:
        replied = _root(past, at) in replies
        return tuple(line for line in lines if not (line.story and replied) and not _holds(line.text, quoted))

    changed = {}
    for at in range(min([first, *sources]), len(past.entries)):
        entry = past.entries[at]
        if forgetting and at >= first:
            entry = entry.but(said=unforgotten(entry.said, at), owed=unforgotten(entry.owed, at))
        if forgetting and at == first:
            entry = _forgotten(entry, quoted)
        if at in sources:
            entry = entry.but(heard=None, story="", gist={}, said=())
        if dictated:
            entry = _undictated(entry, dictated)
        if at >= first:
            entry = entry.but(said=tuple(line for line in entry.said if not (line.quotes and _quotes(line.text, talk))))
        if entry != past.entries[at]:
            changed[at] = entry
    return changed


def _sources(past: Past[Any], struck: list[int], words: list[str]) -> list[int]:
    """The lines that dictated these words. If we had to ask something first, they came in an earlier line too."""
    return [
        at
        for at in range(max(0, struck[0] - 2 * _FRESH), len(past.entries) if words else 0)
        if at in struck or (past.entries[at].outcome == "asked" and set(_dictated(past.entries[at])) & set(words))
    ]


def _replies(past: Past[Any], talk: int) -> tuple[int, ...]:
    return (talk, *(_root(past, moment.position) for moment in past.story_since(talk + 1)[:1] if moment.ours))


def _forgotten(entry: Entry, quoted: list[str]) -> Entry:
    if any(_holds(str(command), quoted) for command in entry.commands):
        entry = entry.but(commands=(), events=())
    if entry.question and entry.outcome == "asked":
        entry = entry.but(said=(), question=entry.question.behind)
    return entry.but(heard=None, story="", gist={})


def _undictated(entry: Entry, words: list[str]) -> Entry:
    """The words are blanked where they stand: later events build on this entry, and no undo can bring them back."""

    def blanked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: "" if key in _WORDED and item in words else blanked(item) for key, item in value.items()}
        return type(value)(map(blanked, value)) if isinstance(value, list | tuple) else value

    return entry.but(
        commands=blanked(entry.commands),
        events=blanked(entry.events),
        said=tuple(line for line in entry.said if not _holds(line.text, words)),
        question=None if entry.question and _holds(str(entry.question), words) else entry.question,
    )


def _quotes(text: str, talk: list[str]) -> bool:
    quoted = text.partition('"')[2].rpartition('"')[0].rstrip(".")
    return bool(quoted) and any(quoted in words for words in talk)


def _dictated(entry: Entry) -> list[str]:
    words: Any = entry.gist.get(DICTATED, [])
    return list(words)


def _is_settled(past: Past[Any], position: int) -> bool:
    if not _dictated(past.entries[position]):
        return False
    return sum(entry.undoable for entry in past.entries[position + 1 :]) > _FRESH


def _root(past: Past[Any], position: int) -> int:
    follows = past.entries[position].follows
    return position if follows is None else follows


def _holds(text: str, quoted: list[str]) -> bool:
    return any(words in text for words in quoted)
