"""Which lines the X-card and "forget that" are about. A line in doubt goes too, but the search doesn't stop at it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, TypeVar

from agent.dialogue.safety_requests import kinds_of
from agent.language.cues import cue_words, everyday_words
from agent.language.morphology import lemma
from agent.language.topics import mentions
from agent.language.words import texts
from agent.session.memory import DICTATED, REPLACES, TOPICS
from agent.session.redaction.own_words import Piece, Record
from agent.storage.entries import Entry

Kind = Literal["given", "talk", "unplaced", "aside"]
"""Words given to the game; story; a statement to us that we made nothing of; a reaction, question or stray word."""

Key = TypeVar("Key")

_MOST_ASIDES, _ANSWERED_WITHIN = 8, 3  # lines
_ONE_SPEECH, _ONE_UNKNOWN_SPEECH = 4, 2  # lines
_SAME_SPEECH = 45  # seconds between the lines of a speech, where there is a clock
_AN_ECHO, _A_QUESTIONING_ECHO = 4, 10  # words
_SEARCHED, _LATEST = 1000, 20  # entries, and one speaker's lines
_LIKELY, _SURELY = 0.5, 0.8


def last_moment(record: Record, before: int) -> list[Piece]:
    """The last real contribution, with the reactions to it. If it was ours, what it answered goes as well."""
    found: list[Piece] = []
    passed: list[Piece] = []  # asides before our turn, which go only if it answered something before them
    since_ours: int | None = None  # the lines heard
    for at in reversed(range(before)):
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


def all_since(record: Record, start: int) -> list[Piece]:
    since = range(start, len(record.entries))
    ours = (Piece(record.root(at), ours=True) for at in since if tells_story(record.entries[at]))
    return [*(Piece(at) for at in since if kind_of(record, at)), *ours]


def named_lines(record: Record, words: Collection[str]) -> list[Piece]:
    """The lines that hold these words, with what we said to them."""
    lines: dict[Piece, str] = {}
    for at in range(len(record.entries))[-_SEARCHED:] if words else ():
        entry, ours = record.entries[at], Piece(record.root(at), ours=True)
        lines[Piece(at)] = entry.heard.text if entry.heard and is_a_players(entry) else ""
        lines[ours] = " ".join([lines.get(ours, ""), *(f"{it.speaker} {it.text}" for it in entry.said if it.story)])
    found = holding(words, lines)
    return [each for piece in found for each in ([piece] if piece.ours else with_reply(record, piece.position))]


def named_talk(record: Record, is_theirs: Callable[[str | None], bool], words: Sequence[str]) -> list[Piece]:
    """The same, among one speaker's latest lines."""
    recent = range(len(record.entries))[-_SEARCHED:] if words else ()
    heard = ((at, entry.heard) for at in recent if (entry := record.entries[at]).heard and is_a_players(entry))
    theirs = [(at, line.text) for at, line in heard if line and is_theirs(line.speaker) and record.own_words(line.text)]
    return [piece for at in about(words, dict(theirs[-_LATEST:])) for piece in with_reply(record, at)]


def last_talk(record: Record, is_theirs: Callable[[str | None], bool], before: int) -> list[Piece]:
    """One speaker's last talk, with any asides of theirs since, and our replies to those."""
    found: list[int] = []
    for at in reversed(range(before)):
        entry = record.entries[at]
        if found and _is_long_before(record, at, found[-1]):
            break
        if not entry.heard or not is_theirs(entry.heard.speaker) or not (kind := kind_of(record, at)):
            continue
        if kind == "given" and not (DICTATED.of(entry.gist) or record.own_words(entry.heard.text) or entry.notes):
            continue  # A kiss, say, which is no talk.
        found.append(at)
        if kind == "given" or _says_something(record, entry, kind) or len(found) > _MOST_ASIDES:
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
    undo = entry.undoes is not None and not REPLACES.is_in(entry.gist)
    return bool(entry.heard) and not (undo or entry.redacts or TOPICS.is_in(entry.gist))


def is_unfinished(text: str) -> bool:
    """Whether a pause for breath cut it off."""
    open_words = cue_words("words", "unfinished") | cue_words("words", "leaning") | {"i", "we"}
    trails_off = not text.endswith((".", "!", "?")) and not open_words.isdisjoint(texts(text)[-1:])
    return trails_off or text.endswith((",", "...", "…"))


def kind_of(record: Record, at: int) -> Kind | None:
    """None for a line that has only the game's words in it."""
    entry = record.entries[at]
    if not entry.heard or not is_a_players(entry):
        return None
    if record.gives_words(at):
        return "given"
    if entry.story:
        return "talk" if _is_story(record, at) and not _is_an_echo(record, at) else "aside"
    if not (own := record.own_words(entry.heard.text)):
        return "aside" if entry.outcome == "talk" else None
    kinds = kinds_of(entry.heard.text)
    stated = entry.outcome in ("refused", "asked") and not entry.heard.text.endswith("?") and len(own) > 1
    return "unplaced" if stated and kinds["story"] + kinds["request"] >= _LIKELY else "aside"


def _is_story(record: Record, at: int) -> bool:
    kinds = kinds_of(record.entries[at].story)
    if record.picked_out(at) or record.drafts(at):
        return kinds["reaction"] < _LIKELY
    return kinds["story"] > kinds["reaction"] + kinds["drop"] and kinds["request"] < _LIKELY


def _is_an_echo(record: Record, at: int) -> bool:
    """As "You sold the boat?" and "My real boat sank" are, of the line before."""
    story = record.entries[at].story
    real = all(not cue_words("safety", cue).isdisjoint(texts(story)) for cue in ("personal", "real"))
    if not real and len(texts(story)) > (_A_QUESTIONING_ECHO if "?" in story else _AN_ECHO):
        return False
    earlier = record.entries[max(0, at - _ANSWERED_WITHIN) : at]
    said = " ".join(text for entry in earlier for text in (entry.story, *(it.text for it in entry.said if it.story)))
    repeated = (own := record.own_words(story)).intersection(texts(said))
    return bool(repeated) and (real or "?" in story or repeated == own)


def _is_long_before(record: Record, at: int, aside: int) -> bool:
    """If so, that aside was the talk that is meant."""
    between = record.entries[at:aside]
    far = any(entry.listening for entry in between) or sum(bool(entry.story) for entry in between) > _ANSWERED_WITHIN
    return far and len(record.own_words(record.entries[aside].story)) > 1


def _says_something(record: Record, entry: Entry, kind: Kind) -> bool:
    """Forgetting can't be put right, so less will do for talk. A question or a refusal has to be about the speaker."""
    text = entry.heard.text if entry.heard else ""
    kinds, own = kinds_of(text), record.own_words(text)
    personal = not cue_words("safety", "personal").isdisjoint(texts(text))
    if not entry.story or text.endswith("?"):
        return entry.outcome != "applied" and personal and len(own) > 1 and kinds["request"] < _LIKELY
    if kind == "talk" or (personal and own - everyday_words() and len(texts(text)) <= _AN_ECHO):
        return True
    return len(own) > 1 and kinds["reaction"] < _SURELY and kinds["request"] < _LIKELY


def _same_speech(record: Record, last: int) -> list[Piece]:
    """The lines that this speaker had just said, with nothing but reactions between."""
    latest, lines = record.entries[last], 1
    speaker = latest.heard and latest.heard.speaker
    found: list[Piece] = []
    between: list[Piece] = []
    for at in reversed(range(last)):
        entry = record.entries[at]
        if entry.events or entry.listening or tells_story(entry) or latest.time - entry.time > _SAME_SPEECH:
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
    line, before = record.entries[last], record.entries[last - 1]
    if not (line.heard and before.heard and before.outcome == "talk" and before.heard.speaker == line.heard.speaker):
        return []
    goes_on = not cue_words("words", "continuing").isdisjoint(texts(line.story)[:1])
    return (
        [last - 1, *_same_sentence(record, last - 1)]
        if before.story and (goes_on or is_unfinished(before.story))
        else []
    )


def holding(words: Collection[str], lines: Mapping[Key, str]) -> list[Key]:
    """Those that hold the most of the words."""
    wanted = set(map(lemma, words))
    counts = {key: len(wanted.intersection(map(lemma, texts(line)))) for key, line in lines.items() if wanted}
    most = max(counts.values(), default=0)
    return [key for key, count in counts.items() if count and count == most]


def about(words: Sequence[str], lines: Mapping[Key, str]) -> list[Key]:
    """The same, or else those that touch the subject. For a few lines only."""
    return holding(words, lines) or [key for key, line in lines.items() if words and mentions(line, (" ".join(words),))]
