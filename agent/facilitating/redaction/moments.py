"""Which lines the X-card and "forget that" are about. A line in doubt goes too, but the search doesn't stop at it."""

from collections.abc import Callable
from typing import Literal

from agent.facilitating.past import REPLACES, TOPICS
from agent.facilitating.redaction.own_words import Piece, Record, telling
from agent.facilitating.safety.requests import kinds_of
from agent.storage.entries import Entry
from agent.understanding.cues import cue_words
from agent.understanding.words import texts

Kind = Literal["given", "talk", "unplaced", "aside"]
"""Words given to the game; story; a statement to us that we made nothing of; a reaction, question or stray word."""

_MOST_ASIDES, _ANSWERED_WITHIN = 8, 3  # lines
_ONE_SPEECH, _ONE_UNKNOWN_SPEECH = 4, 2  # lines
_ONE_BREATH = 45  # seconds between the lines of a speech, where there is a clock
_LIKELY, _SURELY = 0.5, 0.8


def last_moment(record: Record) -> list[Piece]:
    """The last real contribution, with the reactions to it. If it was ours, what it answered goes as well."""
    found: list[Piece] = []
    passed: list[Piece] = []  # asides before our turn, which go only if it answered something before them
    since_ours: int | None = None  # the lines heard
    for at in reversed(range(len(record.entries))):
        entry = record.entries[at]
        if tells_story(entry) and (ours := Piece(record.root(at), ours=True)) not in found:
            if since_ours:
                break
            found.append(ours)
            since_ours = 0
        if not entry.heard:
            continue
        kind, answered = kind_of(record, at), since_ours == 0
        if since_ours is not None:
            since_ours += 1
            if since_ours > _ANSWERED_WITHIN or (kind in ("given", "unplaced") and Piece(at, True) not in found):
                break
        if kind == "aside":
            if answered and entry.story:  # Our answer to a reaction is no more the moment than the reaction was.
                since_ours = None
            (found if since_ours is None else passed).append(Piece(at))
            if sum(not piece.ours for piece in found) >= _MOST_ASIDES:
                break
        elif kind:
            return sorted([*found, *passed, Piece(at), *(_same_speech(record, at) if kind == "talk" else ())])
    return sorted(found)


def last_talk(record: Record, is_theirs: Callable[[str | None], bool]) -> list[Piece]:
    """One speaker's last talk, with any asides of theirs since, and our replies to those."""
    found: list[int] = []
    for at in reversed(range(len(record.entries))):
        heard = record.entries[at].heard
        if not heard or not is_theirs(heard.speaker) or not (kind := kind_of(record, at)):
            continue
        found.append(at)
        if kind in ("given", "talk") or _says_something(record, at) or len(found) > _ANSWERED_WITHIN:
            found += _same_sentence(record, at)
            break
    return sorted(piece for at in found for piece in with_reply(record, at))


def with_reply(record: Record, at: int) -> list[Piece]:
    """A line, and the story that we told before anyone spoke again."""
    found = {Piece(at): None}
    for later in range(at, len(record.entries)):
        entry = record.entries[later]
        if later > at and entry.heard and (entry.story or not record.entries[at].story or len(found) > 1):
            break
        if tells_story(entry):
            found[Piece(record.root(later), ours=True)] = None
    return list(found)


def tells_story(entry: Entry) -> bool:
    return any(line.story for line in (*entry.said, *entry.owed))


def is_a_players(entry: Entry) -> bool:
    """Whether it holds a line in a player's own words, as opposed to our label for one."""
    undo = entry.undoes is not None and REPLACES not in entry.gist
    return bool(entry.heard) and not (undo or entry.redacts or entry.listening or TOPICS in entry.gist)


def kind_of(record: Record, at: int) -> Kind | None:
    """None for a line that has only the game's words in it."""
    entry = record.entries[at]
    if not entry.heard or not is_a_players(entry):
        return None
    if record.gives_words(at):
        return "given"
    if entry.story:
        return "talk" if _is_story(entry.story, noted=bool(record.picked_out(at) or record.drafts(at))) else "aside"
    if not _own_words(record, entry.heard.text):
        return None
    kinds = kinds_of(entry.heard.text)
    return "unplaced" if _is_statement(record, entry) and kinds["story"] + kinds["request"] >= _LIKELY else "aside"


def _says_something(record: Record, at: int) -> bool:
    """Forgetting can't be put right, so less will do to make a line the one that is meant."""
    entry = record.entries[at]
    kinds = kinds_of(entry.heard.text if entry.heard else "")
    return _is_statement(record, entry) and kinds["request"] < _LIKELY and kinds["reaction"] < _SURELY


def _is_statement(record: Record, entry: Entry) -> bool:
    text = entry.heard.text if entry.heard and entry.outcome in ("talk", "refused", "asked") else ""
    return not text.endswith("?") and len(_own_words(record, text)) > 1


def _own_words(record: Record, text: str) -> set[str]:
    return {word for word in telling(text) - record.game_words if word.isalpha()}


def _is_story(text: str, *, noted: bool) -> bool:
    """`noted`: a card or a fact was picked out of it."""
    kinds = kinds_of(text)
    if noted:
        return kinds["reaction"] < _LIKELY
    return kinds["story"] > kinds["reaction"] + kinds["drop"] and kinds["request"] < _LIKELY


def _same_speech(record: Record, last: int) -> list[Piece]:
    """The lines that this speaker had just said, with nothing but reactions between."""
    latest, lines = record.entries[last], 1
    speaker = latest.heard and latest.heard.speaker
    found: list[Piece] = []
    between: list[Piece] = []
    for at in reversed(range(last)):
        entry = record.entries[at]
        if entry.events or entry.listening or tells_story(entry) or latest.time - entry.time > _ONE_BREATH:
            break
        if not entry.heard or not (kind := kind_of(record, at)):
            continue
        between.append(Piece(at))
        if kind == "talk" and entry.heard.speaker == speaker:
            found, between, latest, lines = found + between, [], entry, lines + 1
        elif kind != "aside":
            break
        if lines == (_ONE_SPEECH if speaker else _ONE_UNKNOWN_SPEECH) or len(between) > _ANSWERED_WITHIN:
            break
    return found


def _same_sentence(record: Record, last: int) -> list[int]:
    """A pause for breath may have cut it into several lines."""
    line, before = record.entries[last], record.entries[last - 1]
    if not (line.heard and before.heard and before.outcome == "talk" and before.heard.speaker == line.heard.speaker):
        return []
    goes_on = not cue_words("words", "continuing").isdisjoint(texts(line.story)[:1])
    cut = before.story.endswith((",", "...", "…")) or not cue_words("words", "unfinished").isdisjoint(
        texts(before.story)[-1:]
    )
    return [last - 1, *_same_sentence(record, last - 1)] if before.story and (goes_on or cut) else []
